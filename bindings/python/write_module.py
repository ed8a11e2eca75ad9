"""Writes the `__init__.py` of the Python package, from the API's description.

usage: write_module.py API.json OUTPUT
"""

from __future__ import annotations

import json
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# For each C type, that of ctypes, and Python's.
SCALARS = {
    "bool": ("c_bool", "bool"),
    "char": ("c_char", "bytes"),
    "double": ("c_double", "float"),
    "float": ("c_float", "float"),
    "int": ("c_int", "int"),
    "size_t": ("c_size_t", "int"),
    "unsigned": ("c_uint", "int"),
    **{
        f"{sign}int{bits}_t": (f"c_{sign}int{bits}", "int")
        for sign in ("", "u")
        for bits in (8, 16, 32, 64)
    },
}

# From any other function, a null handle is a failure.
MAY_FIND_NOTHING = {
    "gso_node_find",
    "gso_scene_find",
    "gso_scene_find_data_id",
    "gso_scope_current",
}

PREAMBLE = '''"""Gesso {version} through ctypes, generated from its headers."""

from __future__ import annotations

import ctypes as _c
import enum as _enum
import typing as _typing

from . import _calls, _types
from ._calls import GessoError as GessoError

_Any = _typing.Any
'''


def plain_name(name: str) -> str:
    name = name[4:] if name.lower().startswith("gso_") else name
    return f"{name}_" if keyword.iskeyword(name) else name


def class_name(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_")[1:])


def docstring(text: str, indent: str = "    ") -> list[str]:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return [textwrap.indent(f'"""{escaped}"""', indent)] if text else []


def pointee(kind: Json) -> str:
    """The name of what a pointer points to, or ""."""
    return str(kind["to"].get("name", "")) if kind["kind"] == "pointer" else ""


def is_public(field: Json) -> bool:
    return not field["name"].startswith("reserved")


class Writer:
    def __init__(self, api: Json) -> None:
        self.api = api
        self.structs = {struct["name"]: struct for struct in api["structs"]}
        self.enums = {enum["name"] for enum in api["enums"]}
        self.callbacks = {callback["name"]: callback for callback in api["callbacks"]}
        self.libraries = {header["name"]: header["library"] for header in api["headers"]}

    def ctype(self, kind: Json) -> str:
        if kind["kind"] == "array":
            return f"_types.array({self.ctype(kind['of'])}, {kind['length']})"
        if kind["kind"] == "union":
            return f"_types.union({self.field_list(kind['fields'])})"
        if kind["kind"] == "pointer":
            return self.pointer_ctype(kind["to"])
        name = kind["name"]
        if name in self.callbacks:
            return self.callback_ctype(self.callbacks[name])
        if name in self.structs:
            return class_name(name)
        return (
            "None" if name == "void" else "_c." + SCALARS["int" if name in self.enums else name][0]
        )

    def pointer_ctype(self, target: Json) -> str:
        if target["kind"] == "function":
            return self.callback_ctype(target)
        if target.get("name") == "char" and target["const"]:
            return "_c.c_char_p"
        if target.get("name") == "void":
            return "_c.c_void_p"
        return f"_types.pointer({self.ctype(target)}, const={target.get('const', False)})"

    def callback_ctype(self, signature: Json) -> str:
        kinds = [signature["returns"], *(one["type"] for one in signature["parameters"])]
        is_result = signature["returns"].get("name") == "gso_result"
        failure = ", failure=ERROR_CANCELLED" if is_result else ""
        return f"_types.callback({', '.join(map(self.ctype, kinds))}{failure})"

    def field_list(self, fields: list[Json]) -> str:
        pairs = (f"({plain_name(one['name'])!r}, {self.ctype(one['type'])})" for one in fields)
        return f"[{', '.join(pairs)}]"

    def parameter_list(self, function: Json) -> str:
        pairs = []
        for parameter in function["parameters"]:
            kind = parameter["type"]
            is_written = pointee(kind) == "void" and not kind["to"]["const"]
            ctype = "_types.Destination" if is_written else self.ctype(kind)
            pairs.append(f"({plain_name(parameter['name'])!r}, {ctype})")
        return f"[{', '.join(pairs)}]"

    def annotation(self, kind: Json) -> str:
        """Of a value that is read. What is given may take many forms."""
        name = kind.get("name", "")
        if pointee(kind) == "char" or kind.get("of", {}).get("name") == "char":
            return "str | None" if kind["kind"] == "pointer" else "str"
        if name in self.structs:
            return class_name(name)
        if name in SCALARS or name in self.enums:
            return SCALARS.get(name, SCALARS["int"])[1]
        return "None" if name == "void" else "_Any"

    def enum(self, enum: Json) -> list[str]:
        name = class_name(enum["name"])
        members = [(plain_name(value["name"]), value) for value in enum["values"]]
        lines = ["", "", f"class {name}(_enum.IntEnum):", *docstring(enum["doc"])]
        for member, value in members:
            lines += [f"    {member} = {value['value']}", *docstring(value["doc"])]
        return [*lines, "", "", *(f"{member} = {name}.{member}" for member, _ in members)]

    def struct(self, struct: Json) -> list[str]:
        fields = list(filter(is_public, struct["fields"] or []))
        notes = [f"{plain_name(one['name'])}: {one['doc']}" for one in fields if one["doc"]]
        doc = "\n\n".join(filter(None, [struct["doc"], "\n".join(notes)])) or struct["name"]
        lines = ["", "", f"class {class_name(struct['name'])}(_types.Struct):", *docstring(doc)]
        return lines + [
            f"    {plain_name(f['name'])}: {self.annotation(f['type'])}" for f in fields
        ]

    def is_output(self, parameter: Json) -> bool:
        kind = parameter["type"]
        is_opaque = self.structs.get(pointee(kind), {}).get("fields", []) is None
        if kind["kind"] == "array":
            return kind["of"].get("const") is False
        return pointee(kind) not in ("", "void") and not kind["to"]["const"] and not is_opaque

    def failure_of(self, function: Json) -> str:
        """Which value tells that it failed, if any."""
        returned = function["returns"]
        if returned.get("name") == "gso_result":
            return "result"
        fields = self.structs.get(returned.get("name"), {}).get("fields") or [{"name": ""}]
        takes = {pointee(parameter["type"]) for parameter in function["parameters"]}
        may_be_null = fields[0]["name"] == "id" or pointee(returned) == "void"
        if "gso_error" in takes or (may_be_null and takes & {"gso_context", "gso_window"}):
            return "" if function["name"] in MAY_FIND_NOTHING else "null"
        return ""

    def split_parameters(self, function: Json) -> tuple[list[Json], list[Json]]:
        """Those that the caller gives, and the last ones, which a call with a result fills in."""
        inputs = [one for one in function["parameters"] if pointee(one["type"]) != "gso_error"]
        outputs: list[Json] = []
        while self.failure_of(function) == "result" and inputs and self.is_output(inputs[-1]):
            outputs.insert(0, inputs.pop())
        return inputs, outputs

    def return_annotation(self, function: Json, outputs: list[Json]) -> str:
        if self.failure_of(function) != "result":
            return self.annotation(function["returns"])
        kinds = [self.annotation(one["type"].get("to", one["type"])) for one in outputs]
        return f"tuple[{', '.join(kinds)}]" if len(kinds) > 1 else "".join(kinds) or "None"

    def function(self, function: Json) -> list[str]:
        name = plain_name(function["name"])
        inputs, outputs = self.split_parameters(function)
        required = len(inputs)
        if inputs and pointee(inputs[-1]["type"]).endswith("_desc"):
            required -= 1
        names = [plain_name(one["name"]) for one in inputs + outputs]
        declared = [f"{one}: _Any{' = None' * (i >= required)}" for i, one in enumerate(names)]
        returns = self.return_annotation(function, outputs)
        return [
            "",
            "",
            f"_{function['name']} = _calls.Function(",
            f"    {self.libraries[function['header']]!r}, {function['name']!r},",
            f"    lambda: ({self.ctype(function['returns'])},",
            f"        {self.parameter_list(function)}),",
            f"    failure={self.failure_of(function)!r}, output_count={len(outputs)},",
            f"    is_variadic={function['variadic']})",
            "",
            "",
            f"def {name}({', '.join(declared)}) -> {returns}:",
            *docstring(function["doc"]),
            f"    _result: {returns} = _{function['name']}({', '.join(names)})",
            "    return _result",
        ]

    def releasers(self) -> list[str]:
        """What ends a `with` block, for the things that no context owns."""
        lines = []
        for function in self.api["functions"]:
            owner, _, verb = function["name"].rpartition("_")
            takes = [pointee(one["type"]) for one in function["parameters"]]
            if verb in ("destroy", "free") and takes == [owner]:
                lines.append(f"{class_name(owner)}._release_ = _{function['name']}")
        return lines

    def module(self) -> str:
        lines = [PREAMBLE.format(version=self.api["version"])]
        for constant in self.api["constants"]:
            lines.append(f"{plain_name(constant['name'])} = {constant['value']!r}")
            lines += docstring(constant["doc"], "")
        for section, write in (("enums", self.enum), ("structs", self.struct)):
            lines += [line for item in self.api[section] for line in write(item)]
        lines += ["", ""]
        for name, struct in self.structs.items():
            if struct["fields"]:
                lines.append(f"{class_name(name)}._define_({self.field_list(struct['fields'])})")
        lines += [line for function in self.api["functions"] for line in self.function(function)]
        lines += ["", "", *self.releasers(), ""]
        return "\n".join(lines)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    api = json.loads(Path(sys.argv[1]).read_text())
    Path(sys.argv[2]).write_text(Writer(api).module(), "utf-8")


if __name__ == "__main__":
    main()
