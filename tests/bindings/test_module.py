"""The Python module, as a program uses it."""

import base64
import gc
import json
import struct
import subprocess
import sys
import tempfile
import unittest
import weakref
from pathlib import Path

import gesso
import numpy as np

EXAMPLES = Path(__file__).parents[2] / "demos/examples"
TRIANGLE = [(0, 0, 0), (2, 0, 0), (0, 3, 0)]


class Structs(unittest.TestCase):
    def test_fields_take_plain_values(self):
        desc = gesso.RenderDesc(
            camera={"eye": (1, 2, 3), "view": np.arange(16)},
            exposure=0,
            ambient=(0, 0, 0, 1),
            fog={"density": 0.5},
        )
        self.assertEqual(desc.camera.eye, gesso.Vec3(1, 2, 3))
        self.assertEqual(desc.camera.view.m[15], 15)
        self.assertEqual(list(desc.exposure), [0, True])
        self.assertEqual(list(desc.ambient), [gesso.Color(a=1), True])
        self.assertFalse(desc.environment_intensity.given)
        self.assertEqual(desc.fog.density, 0.5)
        self.assertEqual(gesso.NodeDesc(name=Path("é")).name, "é")
        self.assertEqual(gesso.Device(name="é").name, "é")

    def test_mistakes_name_the_field(self):
        for fields, message in [
            ({"widht": 1}, "TextureDesc has no field 'widht'"),
            ({"reserved": [1]}, "no field 'reserved'"),
            ({"width": 1.5}, "TextureDesc.width: .*float"),
            ({"width": 2**31}, "does not fit"),
            ({"label": "a\0b"}, "null character"),
            ({"reload": 7}, "expected a function"),
        ]:
            with self.assertRaisesRegex((TypeError, AttributeError), message):
                gesso.TextureDesc(**fields)
        with self.assertRaisesRegex(TypeError, "Color has 4 values, not 3"):
            gesso.RenderDesc(background_color=(1, 0, 0))
        with self.assertRaisesRegex(TypeError, "expected a Target, not a Texture"):
            gesso.RenderDesc(target=gesso.Texture(1))
        with self.assertRaisesRegex(TypeError, "must hold 32-bit floats"):
            gesso.MeshDesc(positions=np.zeros((3, 3)))

    def test_what_is_pointed_to_lives_as_long_as_any_copy(self):
        values = np.ones(4, np.float32)
        alive = weakref.ref(values)
        binding = gesso.bind_values("u_" + "tint", gesso.VALUE_VEC4, values, 1)
        binding.name = "u_" + "colour"
        desc = gesso.MaterialDesc(bindings=[binding])
        outer = gesso.InstanceDesc(root=gesso.NodeDesc(name="kept".upper()))
        copy = gesso.InstanceDesc(root=outer.root)
        outer.root.name = "replaced".upper()
        del values, binding
        gc.collect()
        litter = [gesso.NodeDesc(name="xxxx") for _ in range(100)]
        self.assertEqual((copy.root.name, outer.root.name), ("KEPT", "REPLACED"), len(litter))
        self.assertEqual(desc.bindings[0].name, "u_colour")
        self.assertIsNotNone(alive())
        del desc
        gc.collect()
        self.assertIsNone(alive())


class Calls(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.log = []
        logger = {"write": lambda user, level, message: cls.log.append(message)}
        desc = gesso.HeadlessDesc(device=gesso.test_device(), context={"logger": logger})
        cls.ctx = gesso.headless_create(desc)
        cls.addClassCleanup(gesso.context_destroy, cls.ctx)
        del desc, logger
        gc.collect()

    def test_failures_are_exceptions(self):
        for code, message, call in [
            (gesso.ERROR_FILE, "missing.glb", lambda: gesso.model_load(self.ctx, "missing.glb")),
            (gesso.ERROR_FILE, "missing.png", lambda: gesso.image_load({"path": "missing.png"})),
            (gesso.ERROR_FORMAT, "glTF data", lambda: gesso.gltf_parse({"data": b"[", "size": 1})),
            (gesso.ERROR_LIMIT, "5%s", lambda: gesso.context_fail(self.ctx, 6, "5%s")),
        ]:
            with self.assertRaisesRegex(gesso.GessoError, message) as raised:
                call()
            self.assertIs(raised.exception.code, code)
        self.assertEqual(self.log[-1], "5%s")
        self.assertFalse(gesso.scene_find(self.ctx, gesso.scene_create(self.ctx), "nobody"))

    def test_outputs_are_returned(self):
        for positions in (
            TRIANGLE,
            np.float32(TRIANGLE),
            np.array(TRIANGLE, np.float32, order="F"),
        ):
            desc = gesso.MeshDesc(vertex_count=3, positions=positions, indices=[0, 1, 2])
            desc.index_count = 3
            mesh = gesso.mesh_create(self.ctx, desc)
            self.assertEqual(list(gesso.mesh_get_info(self.ctx, mesh).bounds.max), [2, 3, 0])
            geometry = gesso.mesh_get_geometry(self.ctx, mesh)
            self.assertEqual(list(map(tuple, geometry.positions[:3])), TRIANGLE)
        self.assertEqual(gesso.profile_parse("gles30"), gesso.PROFILE_GLES30)
        self.assertEqual(gesso.mesh_get_lods(self.ctx, mesh)[1], 0)
        self.assertIsInstance(gesso.context_capabilities(self.ctx).renderer, str)
        self.assertEqual(gesso.vec3_cross((1, 0, 0), (0, 1, 0)), gesso.Vec3(0, 0, 1))

    def test_a_buffer_that_cannot_be_written_is_refused(self):
        texture = gesso.texture_create(self.ctx, {"width": 2, "height": 1, "data": b"abcdefgh"})
        pixels = bytearray(8)
        gesso.texture_read(self.ctx, texture, pixels, 8)
        self.assertEqual(pixels, b"abcdefgh")
        for unfit in (bytes(8), np.zeros(16, np.uint8)[::2]):
            with self.assertRaisesRegex(TypeError, r"texture_read\(\): data: .*writable"):
                gesso.texture_read(self.ctx, texture, unfit, 8)

    def test_an_exception_in_a_callback_comes_out_of_the_call(self):
        gesso.buffer_create(self.ctx, {"size": 4})
        with self.assertRaises(ZeroDivisionError):
            gesso.usage_visit(self.ctx, lambda user, usage: usage.count / 0, None)

    def test_a_callback_can_fill_in_a_struct(self):
        text = b'{"asset": {"version": "2.0", "copyright": "mine"}, "extensionsUsed": ["A_b"]}'

        def open_file(user, path, file):
            file.data, file.size = bytearray(text), len(text)
            return path == "a.gltf"

        with gesso.gltf_parse({"path": "a.gltf", "files": {"open": open_file}}) as gltf:
            info = gesso.gltf_get_info(gltf)
            self.assertEqual((info.copyright, info.extensions_used[:1]), ("mine", ["A_b"]))
        self.assertFalse(gltf)

    def test_a_destroyed_context_is_refused(self):
        with gesso.headless_create({"device": gesso.test_device()}) as ctx:
            pass
        with self.assertRaises(gesso.GessoError):
            gesso.scene_create(ctx)

    def test_named_tolerances(self):
        dark, light = (gesso.Image(1, 1, pixels=bytes([grey, 0, 0, 255])) for grey in (10, 15))
        desc = gesso.CompareDesc(dark, light, gesso.tolerance_3d())
        self.assertEqual(gesso.image_compare(desc).largest_channel, 5)
        desc.tolerance = gesso.tolerance_2d()
        with self.assertRaisesRegex(gesso.GessoError, "1 of 1 pixels differ"):
            gesso.image_compare(desc)


def two_squares():
    """Node 1 is a red one at z = 0. Node 2 is a small blue one at z = 0.5, of two primitives."""
    corners = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]
    data = base64.b64encode(struct.pack("<12f", *corners)).decode()
    primitive = {"attributes": {"POSITION": 0}, "mode": 5}
    unlit = {"KHR_materials_unlit": {}}
    return {
        "asset": {"version": "2.0"},
        "nodes": [{}, {"mesh": 0}, {"mesh": 1, "scale": [0.3] * 3, "translation": [0, 0, 0.5]}],
        "meshes": [
            {"primitives": [{**primitive, "material": 0}]},
            {"primitives": [{**primitive, "material": 1}] * 2},
        ],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": color}, "extensions": unlit}
            for color in ([0.5, 0, 0, 1], [0, 0, 0.5, 1])
        ],
        "buffers": [{"uri": f"data:application/octet-stream;base64,{data}", "byteLength": 48}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
    }


class Example(unittest.TestCase):
    def test_colour_depth_and_ids_agree_with_the_geometry(self):
        with tempfile.TemporaryDirectory() as folder:
            model, output = Path(folder, "squares.gltf"), Path(folder, "arrays.npz")
            model.write_text(json.dumps(two_squares()))
            subprocess.check_output([sys.executable, EXAMPLES / "arrays.py", model, output])
            color, depth, ids = map(dict(np.load(output)).get, ("color", "depth", "ids"))
        self.assertEqual((color.shape, depth.dtype, ids.dtype), ((240, 320, 4), "f4", "u4"))
        self.assertEqual(np.unique(ids).tolist(), [0, 2, 3])
        np.testing.assert_array_equal(depth > 0, ids > 0)
        for node_id, channel in ((2, 0), (3, 2)):
            usual = np.median(color[ids == node_id], axis=0)
            self.assertEqual((usual[:3].argmax(), usual[3]), (channel, 255))

        camera = gesso.camera_frame({}, ((-1, -1, 0), (1, 1, 0.5)), 320 / 240)
        eye = np.array(list(camera.eye))
        ahead = list(camera.look_at) - eye
        ahead /= np.linalg.norm(ahead)
        right = np.cross(ahead, (0, 1, 0)) / np.hypot(ahead[0], ahead[2])
        rows, columns = np.mgrid[:240, :320, :1][:2] + 0.5
        pitch = np.tan(np.pi / 8) / 120
        rays = ahead + pitch * ((columns - 160) * right + (120 - rows) * np.cross(right, ahead))
        heights = (eye + rays * depth[..., None])[..., 2]
        np.testing.assert_allclose(heights[ids == 2], 0, atol=1e-3)
        np.testing.assert_allclose(heights[ids == 3], 0.5, atol=1e-3)
