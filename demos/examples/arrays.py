"""A model's colour, depth and ids as NumPy arrays, from one render.

usage: arrays.py MODEL OUTPUT.npz
"""

import sys
from typing import Any

import gesso
import numpy as np
from numpy.typing import NDArray

WIDTH = 320
HEIGHT = 240


def create_texture(ctx: Any, pixel_format: gesso.Format) -> gesso.Texture:
    desc = gesso.TextureDesc(format=pixel_format, width=WIDTH, height=HEIGHT)
    return gesso.texture_create(ctx, desc)


def read(ctx: Any, texture: gesso.Texture, dtype: type, *channels: int) -> NDArray[Any]:
    pixels: NDArray[Any] = np.empty((HEIGHT, WIDTH, *channels), dtype)
    gesso.texture_read(ctx, texture, pixels, pixels.nbytes)
    return pixels


def file_node_of(ctx: Any, node: gesso.Node) -> gesso.Metadata:
    """A node with several primitives has a child for each, which is not in the file."""
    metadata = gesso.node_metadata(ctx, node, gesso.GLTF_NODE)
    if metadata.index >= 0:
        return metadata
    return gesso.node_metadata(ctx, gesso.node_get_info(ctx, node).parent, gesso.GLTF_NODE)


def render(ctx: Any, path: str) -> dict[str, NDArray[Any]]:
    scene = gesso.scene_create(ctx)
    gesso.model_instantiate(ctx, gesso.model_load(ctx, path), scene)
    bounds = gesso.scene_get_info(ctx, scene).bounds
    target = gesso.target_create(ctx, gesso.TargetDesc(width=WIDTH, height=HEIGHT))
    outputs = gesso.DataOutputs(
        depth=create_texture(ctx, gesso.FORMAT_R32F), ids=create_texture(ctx, gesso.FORMAT_R32UI)
    )
    camera = gesso.camera_frame(gesso.Camera(), bounds, WIDTH / HEIGHT)
    desc = gesso.RenderDesc(target=target, camera=camera, data_outputs=outputs)
    gesso.scene_render(ctx, scene, desc)

    # The scene's own ids become the file's: a node's index plus 1, as `gesso render` writes.
    scene_ids = read(ctx, outputs.ids, np.uint32)
    ids = np.zeros_like(scene_ids)
    for scene_id in np.unique(scene_ids[scene_ids > 0]):
        node = gesso.scene_find_data_id(ctx, scene, scene_id)
        ids[scene_ids == scene_id] = file_node_of(ctx, node).index + 1
    return {
        "color": read(ctx, gesso.target_texture(ctx, target), np.uint8, 4),  # premultiplied sRGB
        "depth": read(ctx, outputs.depth, np.float32),
        "ids": ids,
    }


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        with gesso.headless_create() as ctx:
            arrays = render(ctx, sys.argv[1])
    except gesso.GessoError as error:
        sys.exit(str(error))
    np.savez(sys.argv[2], **arrays)
    for node_id in np.unique(arrays["ids"][arrays["ids"] > 0]):
        depths = arrays["depth"][arrays["ids"] == node_id]
        print(f"node {node_id - 1}: {depths.size} pixels, {depths.min():.3g} away at the nearest")


if __name__ == "__main__":
    main()
