"""A thumbnail with a watermark. docs/languages.md says where the module is.

usage: thumbnail.py PHOTO WATERMARK OUTPUT
"""

import sys

import gesso


def make_thumbnail(photo: str, watermark: str, output: str) -> None:
    with gesso.headless_create() as ctx:
        graph = gesso.graph_create(ctx)
        picture = gesso.picture_load(ctx, graph, photo)
        fit = gesso.ResizeDesc(width=512, height=512, mode=gesso.RESIZE_FIT)
        picture = gesso.picture_resize(ctx, picture, fit)
        mark = gesso.picture_load(ctx, graph, watermark)
        layer = gesso.LayerDesc(source=mark, x=16, y=16, opacity=0.5)
        gesso.picture_save(ctx, gesso.picture_layer(ctx, picture, layer), output)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        make_thumbnail(*sys.argv[1:])
    except gesso.GessoError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
