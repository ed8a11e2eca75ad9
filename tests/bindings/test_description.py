"""api.json and the module's layouts, against the headers, the libraries and the C compiler.

tools/package.sh runs the tests of this folder on the shared install in GESSO_PREFIX.
"""

import ctypes
import json
import keyword
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import gesso

PREFIX = Path(os.environ["GESSO_PREFIX"])
API = json.loads((PREFIX / "share/gesso/api.json").read_text())
HEADERS = sorted((PREFIX / "include/gesso").glob("*.h"))
SOURCE = "".join(header.read_text() for header in HEADERS)


def run_c(statements):
    includes = "".join(f"#include <gesso/{header.name}>\n" for header in HEADERS)
    source = f"{includes}#include <stdio.h>\nint main(void) {{\n{''.join(statements)}}}"
    with tempfile.TemporaryDirectory() as folder:
        command = ["cc", "-Werror", f"-I{PREFIX}/include", "-x", "c", "-", "-o", f"{folder}/probe"]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.check_output(f"{folder}/probe", text=True).split()


def evaluate_in_c(expressions):
    statements = [f'printf("%.17g\\n", (double)({text}));\n' for text in expressions]
    return dict(zip(expressions, map(float, run_c(statements)), strict=True))


def spell(kind):
    if kind["kind"] == "named":
        return "const " * kind["const"] + kind["name"]
    if kind["kind"] == "pointer":
        return f"__typeof__({spell(kind['to'])}) *" + "const" * kind["const"]
    if kind["kind"] == "array":
        return f"__typeof__({spell(kind['of'])})[{kind['length']}]"
    parameters = [spell(one["type"]) for one in kind["parameters"]] + ["..."] * kind["variadic"]
    return f"__typeof__({spell(kind['returns'])}) ({', '.join(parameters) or 'void'})"


def names(section):
    return {item["name"] for item in API[section]}


def strings_in(value):
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


def words(text):
    return " ".join(word for word in text.split() if word != "*")


class Description(unittest.TestCase):
    def test_it_has_its_versions(self):
        self.assertEqual((API["format_version"], API["version"]), (1, gesso.version()))

    def test_the_functions_are_those_that_each_library_exports(self):
        libraries = {header["name"]: header["library"] for header in API["headers"]}
        for library in set(libraries.values()):
            table = subprocess.check_output(
                ["nm", "-D", "--defined-only", PREFIX / f"lib/lib{library}.so"], text=True
            )
            described = {f["name"] for f in API["functions"] if libraries[f["header"]] == library}
            self.assertEqual(described, set(re.findall(r" T (gso_\w+)", table)))

    def test_no_type_or_constant_is_left_out(self):
        self.assertEqual(names("structs"), set(re.findall(r"typedef struct (\w+)", SOURCE)))
        self.assertEqual(names("enums"), set(re.findall(r"typedef enum (\w+)", SOURCE)))
        self.assertEqual(names("callbacks"), set(re.findall(r"typedef [^;{]*?\(\*(\w+)", SOURCE)))
        self.assertEqual(names("constants"), set(re.findall(r"#define (\w+) [\d(-]", SOURCE)))

    def test_no_comment_is_left_out(self):
        described = words(" ".join(strings_in(API)))
        for comment in re.findall(r"/\*(?! clang-format| NOLINT)(.*?)\*/", SOURCE, re.S):
            self.assertTrue(words(comment) in described, comment)

    def test_comments_go_with_what_they_describe(self):
        docs = {item["name"]: item["doc"] for item in API["functions"] + API["structs"]}
        self.assertIn("NULL is allowed", docs["gso_error"])
        self.assertEqual(docs["gso_gltf_free"], "NULL is ignored.")
        self.assertEqual(docs["gso_texture_save"], docs["gso_target_save"])
        self.assertIn("area: the part of it to draw in", gesso.RenderDesc.__doc__)

    def test_types_are_the_compilers(self):
        pairs = [(f["name"], {**f, "kind": "function"}) for f in API["functions"]]
        pairs += [(f"*({f['name']})0", {**f, "kind": "function"}) for f in API["callbacks"]]
        for struct in API["structs"]:
            for field in struct["fields"] or []:
                if field["type"]["kind"] != "union":
                    pairs.append((f"(({struct['name']} *)0)->{field['name']}", field["type"]))
        checks = [f"_Generic(&{it}, __typeof__({spell(kind)}) *: 1)" for it, kind in pairs]
        self.assertEqual(set(evaluate_in_c(checks).values()), {1})

    def test_values_are_the_compilers(self):
        values = API["constants"] + [value for enum in API["enums"] for value in enum["values"]]
        for name, value in evaluate_in_c([value["name"] for value in values]).items():
            self.assertEqual(ctypes.c_float(getattr(gesso, name[4:])).value, value, name)

    def test_layouts_are_the_compilers(self):
        wanted = {}
        for struct in filter(lambda struct: struct["fields"], API["structs"]):
            name = struct["name"]
            kind = getattr(gesso, "".join(map(str.capitalize, name.split("_")[1:])))
            wanted[f"sizeof({name})"] = ctypes.sizeof(kind)
            wanted[f"_Alignof({name})"] = ctypes.alignment(kind)
            for field in (field["name"] for field in struct["fields"]):
                member = getattr(kind, field + "_" * keyword.iskeyword(field))
                wanted[f"offsetof({name}, {field})"] = member.offset
                wanted[f"sizeof((({name} *)0)->{field})"] = member.size
        self.assertGreater(len(wanted), 3000)
        self.assertEqual(evaluate_in_c(list(wanted)), wanted)

    def test_every_function_can_be_bound(self):
        for name in names("functions"):
            self.assertTrue(callable(getattr(gesso, name[4:])), name)
            self.assertTrue(getattr(gesso, f"_{name}").symbol, name)
