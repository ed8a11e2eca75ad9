"""A thumbnail with a watermark, through ctypes and a shared build of Gesso.

usage: thumbnail.py LIBRARY_FOLDER PHOTO WATERMARK OUTPUT
"""

import sys
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char,
    c_char_p,
    c_float,
    c_int,
    c_uint64,
    c_void_p,
)

RESIZE_FIT = 1

# Zero is every field's default, and Gesso only reads a desc. So a binding may end one after the
# last field that it needs, with zeroed space to spare.
REST = ("rest", c_uint64 * 128)


class Error(Structure):
    _fields_ = [("code", c_int), ("message", c_char * 1024)]


class DefaultDesc(Structure):
    _fields_ = [REST]


class Graph(Structure):
    _fields_ = [("id", c_uint64)]


class Picture(Structure):
    _fields_ = [("id", c_uint64), ("graph", Graph)]


class OptionalFloat(Structure):
    _fields_ = [("value", c_float), ("given", c_bool)]


class ResizeDesc(Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("filter", c_int), ("mode", c_int), REST]


class LayerDesc(Structure):
    _fields_ = [
        ("source", Picture),
        ("x", c_int),
        ("y", c_int),
        ("transform", c_float * 6),
        ("mode", c_int),
        ("op", c_int),
        ("opacity", OptionalFloat),
        REST,
    ]


class Thumbnailer:
    """Keeps one context for any number of pictures."""

    def __init__(self, library_folder: str) -> None:
        self.gesso = CDLL(f"{library_folder}/libgesso.so")
        self.gesso.gso_last_error.restype = POINTER(Error)
        self.gesso.gso_graph_create.restype = Graph
        for name in ("load", "resize", "layer"):
            getattr(self.gesso, f"gso_picture_{name}").restype = Picture

        create = CDLL(f"{library_folder}/libgesso-headless.so").gso_headless_create
        create.restype = c_void_p
        error = Error()
        self.context = c_void_p(create(byref(DefaultDesc()), byref(error)))
        if not self.context:
            raise RuntimeError(error.message.decode(errors="replace"))
        self.graph = self.gesso.gso_graph_create(self.context, None)

    def make(self, photo: str, watermark: str, output: str) -> None:
        gesso, context = self.gesso, self.context
        gesso.gso_graph_clear(context, self.graph)
        picture = gesso.gso_picture_load(context, self.graph, c_char_p(photo.encode()))
        fit = ResizeDesc(width=512, height=512, mode=RESIZE_FIT)
        picture = gesso.gso_picture_resize(context, picture, byref(fit))
        mark = gesso.gso_picture_load(context, self.graph, c_char_p(watermark.encode()))
        layer = LayerDesc(source=mark, x=16, y=16, opacity=OptionalFloat(0.5, True))
        picture = gesso.gso_picture_layer(context, picture, byref(layer))
        # A failure anywhere above comes out here.
        if gesso.gso_picture_save(context, picture, c_char_p(output.encode()), None):
            message = gesso.gso_last_error(context).contents.message
            raise RuntimeError(message.decode(errors="replace"))

    def close(self) -> None:
        self.gesso.gso_context_destroy(self.context)


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    thumbnailer = Thumbnailer(sys.argv[1])
    try:
        thumbnailer.make(sys.argv[2], sys.argv[3], sys.argv[4])
    except RuntimeError as error:
        sys.exit(str(error))
    finally:
        thumbnailer.close()


if __name__ == "__main__":
    main()
