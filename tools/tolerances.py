"""Draws the pictures that the named tolerances are measured on. docs/testing.md has the method.

usage: tolerances.py PROGRAMS FOLDER [object | color]

PROGRAMS is a build's bin folder, and GESSO_CORPUS names the corpus. The pictures go to FOLDER/2d
and FOLDER/3d, for `gesso compare`. With a last argument, each has that fault.
"""

import base64
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

MODELS = """
    AlphaBlendModeTest BoxVertexColors CesiumMan CesiumMilkTruck ClearCoatTest ClearcoatWicker
    DamagedHelmet Duck Fox GlamVelvetSofa MetalRoughSpheresNoTextures NegativeScaleTest
    OrientationTest TransmissionRoughnessTest
""".split()
SIZES = (256, 512)
LIGHTING: dict[str, list[str]] = {
    "plain": [],
    "shadows": ["--sky", "40,120", "--shadows", "--ambient-occlusion"],
}
EXAMPLES = {
    "2d": ["canvas_tour", "character_screen", "paths_tour", "svg_tour"],
    "3d": ["decals", "materials", "pond", "scene_tour", "transparency", "wind"],
}

CUBE_SIDE = 0.02  # of the diagonal of the model's box
CUBE_FACES = ["0132", "4675", "0451", "2376", "0264", "1573"]
DOT = '<circle cx="50%" cy="50%" r="0.8%" fill="#a05030"/>'

Command = list[Any]


def read_model(path: Path) -> Any:
    """Its JSON. The binary chunk of a .glb becomes a data: URI."""
    data = path.read_bytes()
    if path.suffix == ".gltf":
        return json.loads(data)
    (length,) = struct.unpack_from("<I", data, 12)
    model = json.loads(data[20 : 20 + length])
    model["buffers"][0]["uri"] = data_uri(data[28 + length :])
    return model


def data_uri(data: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def append(model: Any, key: str, item: Any) -> int:
    model.setdefault(key, []).append(item)
    return len(model[key]) - 1


def add_cube(model: Any, bounds: Any) -> None:
    """Within the corner of the model's box that faces the camera, so the framing is the same."""
    low, high = bounds["min"], bounds["max"]
    side = CUBE_SIDE * sum((high[axis] - low[axis]) ** 2 for axis in range(3)) ** 0.5
    low = [max(low[axis], high[axis] - side) for axis in range(3)]
    corners = [int(face[place]) for face in CUBE_FACES for place in (0, 1, 2, 0, 2, 3)]
    values = [
        (high if corner & 4 >> axis else low)[axis] for corner in corners for axis in range(3)
    ]
    data = struct.pack(f"<{len(values)}f", *values)
    buffer = append(model, "buffers", {"uri": data_uri(data), "byteLength": len(data)})
    view = append(model, "bufferViews", {"buffer": buffer, "byteLength": len(data)})
    accessor = {"bufferView": view, "componentType": 5126, "count": len(corners), "type": "VEC3"}
    paint = {"baseColorFactor": [0.35, 0.08, 0.03, 1], "metallicFactor": 0}
    primitive = {
        "attributes": {"POSITION": append(model, "accessors", accessor)},
        "material": append(model, "materials", {"pbrMetallicRoughness": paint}),
    }
    mesh = append(model, "meshes", {"primitives": [primitive]})
    model["scenes"][model.get("scene", 0)]["nodes"].append(append(model, "nodes", {"mesh": mesh}))


def change_color(model: Any) -> None:
    for material in model.get("materials", []):
        paint = material.setdefault("pbrMetallicRoughness", {})
        color = paint.setdefault("baseColorFactor", [1, 1, 1, 1])
        color[color.index(max(color[:3]))] *= 0.8


def spoil_model(gesso: Path, path: Path, fault: str, work: Path) -> Path:
    model = read_model(path)
    if fault == "object":
        facts = subprocess.check_output([gesso, "inspect", path, "--json"])
        add_cube(model, json.loads(facts)["bounds"])
    else:
        change_color(model)
    spoilt = Path(shutil.copytree(path.parent, work / path.stem)) / "spoilt.gltf"
    spoilt.write_text(json.dumps(model))
    return spoilt


def model_commands(gesso: Path, corpus: Path, out: Path, fault: str, work: Path) -> list[Command]:
    commands: list[Command] = []
    for name in MODELS:
        path = next(corpus.glob(f"**/gltf/models/{name}/{name}.gl*"))
        path = spoil_model(gesso, path, fault, work) if fault else path
        for size in SIZES:
            for lighting, flags in LIGHTING.items():
                picture = out / f"{name}-{lighting}-{size}.png"
                options = [f"--size={size}x{size}", *flags]
                commands.append([gesso, "render", path, *options, "-o", picture])
    return commands


def svg_commands(gesso: Path, corpus: Path, out: Path, fault: str, work: Path) -> list[Command]:
    paths = []
    for source in sorted(corpus.glob("svg/**/*.svg")):
        text = source.read_bytes()
        if fault == "object":
            text = (DOT.encode() + b"</svg>").join(text.rsplit(b"</svg>", 1))
        elif fault == "color":
            text = text.replace(b'"green"', b'"#008a00"')
        paths.append(work / "-".join(source.relative_to(corpus / "svg").parts))
        paths[-1].write_bytes(text)
    return [
        [gesso, "image", *paths, f"--svg-size={size}x{size}", "--format=png", f"-o={out}/{size}/"]
        for size in SIZES
    ]


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["object"], ["color"]):
        sys.exit(__doc__)
    programs, out, fault = Path(sys.argv[1]), Path(sys.argv[2]), "".join(sys.argv[3:])
    corpus = Path(os.environ["GESSO_CORPUS"])
    for kind, names in EXAMPLES.items():
        (out / kind).mkdir(parents=True, exist_ok=True)
        for name in [] if fault else names:
            example = programs.resolve() / "examples" / name
            subprocess.check_call([example, f"{name}.png"], cwd=out / kind)
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(os.cpu_count()) as pool:
        commands = svg_commands(programs / "gesso", corpus, out / "2d", fault, Path(work))
        commands += model_commands(programs / "gesso", corpus, out / "3d", fault, Path(work))
        list(pool.map(subprocess.check_call, commands))


if __name__ == "__main__":
    main()
