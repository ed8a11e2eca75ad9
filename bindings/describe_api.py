"""Describes the public headers as JSON. docs/languages.md has the format.

usage: describe_api.py C_COMPILER OUTPUT HEADER...
"""

from __future__ import annotations

import hashlib
import json
import operator
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from comments import Comments
from pycparser import CParser, c_ast  # type: ignore

FORMAT_VERSION = 1

# The parser needs only to know that these names are types.
SYSTEM_HEADERS = {
    "stdbool.h": ["bool"],
    "stddef.h": ["size_t"],
    "stdint.h": [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)],
}
SYNTAX_MACROS = {"GSO_API", "GSO_BEGIN_DECLARATIONS", "GSO_END_DECLARATIONS"}
LIBRARIES = {"headless.h": "gesso-headless", "window.h": "gesso-window"}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "<<": operator.lshift}
PROBE = "value_of_"

Json = dict[str, Any]


def find_constants(header: Path) -> dict[str, int]:
    """The macros that stand for a value, and their lines."""
    lines = enumerate(header.read_text("utf-8").split("\n"), 1)
    matches = ((re.match(r"#define (GSO_\w+) ", text), line) for line, text in lines)
    return {match[1]: line for match, line in matches if match and match[1] not in SYNTAX_MACROS}


def parse(compiler: str, headers: list[Path]) -> Any:
    """Each constant becomes a variable, so that the compiler expands it."""
    source = "".join(f"#include <gesso/{header.name}>\n" for header in headers)
    for header in headers:
        source += "".join(f"double {PROBE}{name} = {name};\n" for name in find_constants(header))
    with tempfile.TemporaryDirectory() as stand_ins:
        for name, types in SYSTEM_HEADERS.items():
            Path(stand_ins, name).write_text("".join(f"typedef int {kind};" for kind in types))
        folders = {stand_ins, *(str(header.parent.parent) for header in headers)}
        command = [compiler, "-E", "-std=c11", "-nostdinc", "-undef", "-x", "c", "-"]
        command += [f"-I{folder}" for folder in sorted(folders)]
        return CParser().parse(subprocess.check_output(command, input=source, encoding="utf-8"))


class Describer:
    def __init__(self, headers: list[Path]) -> None:
        self.headers = headers
        self.comments = {header.name: Comments(header.read_text("utf-8")) for header in headers}
        self.header = ""  # of the declaration in hand
        self.values: dict[str, Any] = {}
        self.enums: list[Json] = []
        self.structs: dict[str, Json] = {}
        self.callbacks: list[Json] = []
        self.functions: list[Json] = []

    def evaluate(self, node: Any) -> Any:
        if isinstance(node, c_ast.Constant):
            is_real = node.type in ("float", "double")
            return float(node.value.rstrip("f")) if is_real else int(node.value.rstrip("uUlL"), 0)
        if isinstance(node, c_ast.ID):
            return self.values[node.name]
        if isinstance(node, c_ast.UnaryOp) and node.op == "-":
            return -self.evaluate(node.expr)
        if isinstance(node, c_ast.BinaryOp) and node.op in OPERATORS:
            return OPERATORS[node.op](self.evaluate(node.left), self.evaluate(node.right))
        sys.exit(f"{node.coord}: this kind of constant cannot be described yet")

    def type_of(self, node: Any) -> Json:
        if isinstance(node, c_ast.ArrayDecl):
            length = self.evaluate(node.dim)
            return {"kind": "array", "of": self.type_of(node.type), "length": length}
        if isinstance(node, c_ast.FuncDecl):
            return {"kind": "function", **self.signature_of(node)}
        const = {"const": "const" in node.quals}
        if isinstance(node, c_ast.PtrDecl):
            return {"kind": "pointer", "to": self.type_of(node.type), **const}
        if isinstance(node.type, c_ast.Union):
            return {"kind": "union", "fields": self.fields_of(node.type)}
        is_builtin = isinstance(node.type, c_ast.IdentifierType)
        name = " ".join(node.type.names) if is_builtin else node.type.name
        return {"kind": "named", "name": name, **const}

    def signature_of(self, node: Any) -> Json:
        listed = node.args.params
        named = [parameter for parameter in listed if isinstance(parameter, c_ast.Decl)]
        return {
            "returns": self.type_of(node.type),
            "parameters": [{"name": one.name, "type": self.type_of(one.type)} for one in named],
            "variadic": isinstance(listed[-1], c_ast.EllipsisParam),
        }

    def fields_of(self, node: Any) -> list[Json]:
        fields = []
        for field in node.decls:
            if field.bitsize or not field.name:
                sys.exit(f"{field.coord}: a bit-field or a nameless member cannot be described")
            doc = self.comments[self.header].of_declaration(field.coord.line)
            fields.append({"name": field.name, "type": self.type_of(field.type), "doc": doc})
        return fields

    def entry(self, name: str, doc: str, **rest: Any) -> Json:
        return {"name": name, "header": self.header, "doc": doc, **rest}

    def add_enum(self, name: str, node: Any) -> None:
        comments = self.comments[self.header]
        values = []
        value = -1
        for member in node.values.enumerators:
            value = self.evaluate(member.value) if member.value else value + 1
            self.values[member.name] = value
            doc = comments.of_line(member.coord.line)
            values.append({"name": member.name, "value": value, "doc": doc})
        self.enums.append(self.entry(name, comments.of_line(node.coord.line), values=values))

    def add_struct(self, node: Any) -> None:
        """One that was declared earlier moves to where it is defined."""
        doc = self.comments[self.header].of_line(node.coord.line)
        if node.decls:
            earlier = self.structs.pop(node.name, {"doc": ""})["doc"]
            doc = "\n".join(filter(None, [earlier, doc]))
            self.structs[node.name] = self.entry(node.name, doc, fields=self.fields_of(node))
        elif node.name not in self.structs:
            self.structs[node.name] = self.entry(node.name, doc, fields=None)

    def add(self, node: Any) -> None:
        comments, line = self.comments[self.header], node.coord.line
        inner = getattr(node.type, "type", node.type)
        if isinstance(node.type, c_ast.FuncDecl):
            signature = self.signature_of(node.type)
            self.functions.append(self.entry(node.name, comments.of_function(line), **signature))
        elif isinstance(inner, c_ast.FuncDecl):
            signature = self.signature_of(inner)
            self.callbacks.append(self.entry(node.name, comments.of_declaration(line), **signature))
        elif isinstance(inner, c_ast.Struct):
            self.add_struct(inner)
        elif isinstance(inner, c_ast.Enum):
            self.add_enum(node.name, inner)
        else:
            sys.exit(f"{node.coord}: this kind of declaration cannot be described yet")

    def list_constants(self) -> list[Json]:
        constants = []
        for header in self.headers:
            self.header = header.name
            for name, line in find_constants(header).items():
                doc = self.comments[header.name].of_line(line)
                constants.append(self.entry(name, doc, value=self.values[name]))
        return constants

    def describe_header(self, header: Path) -> Json:
        """Comes last, since its notes are the comments that nothing else has taken."""
        return {
            "name": header.name,
            "library": LIBRARIES.get(header.name, "gesso"),
            "sha256": hashlib.sha256(header.read_bytes()).hexdigest(),
            "doc": self.comments[header.name].of_header(),
            "notes": self.comments[header.name].unused(),
        }

    def describe(self, tree: Any) -> Json:
        for node in tree.ext:
            self.header = Path(node.coord.file).name
            if self.header in self.comments:
                self.add(node)
            elif node.name.startswith(PROBE):
                self.values[node.name[len(PROBE) :]] = self.evaluate(node.init)
        constants = self.list_constants()
        version = (self.values[f"GSO_VERSION_{part}"] for part in ("MAJOR", "MINOR", "PATCH"))
        return {
            "format_version": FORMAT_VERSION,
            "version": ".".join(map(str, version)),
            "headers": [self.describe_header(header) for header in self.headers],
            "constants": constants,
            "enums": self.enums,
            "structs": list(self.structs.values()),
            "callbacks": self.callbacks,
            "functions": self.functions,
        }


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    headers = sorted(map(Path, sys.argv[3:]), key=lambda header: header.name)
    description = Describer(headers).describe(parse(sys.argv[1], headers))
    Path(sys.argv[2]).write_text(json.dumps(description, indent=1) + "\n")


if __name__ == "__main__":
    main()
