"""The comments of a header, which the C parser does not see, by the line of what they describe."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass


@dataclass
class Comment:
    text: str
    is_used: bool = False

    def take(self) -> str:
        self.is_used = True
        return self.text


def clean(comment: str) -> str:
    """Keeps its line breaks, and the indentation of a sample."""
    first, *rest = comment[2:-2].strip().split("\n")
    lines = [re.sub(r"^\s*\* ?", "", line) for line in rest]
    return textwrap.dedent("\n".join([first, *lines])).strip()


class Comments:
    """Lines count from 1."""

    def __init__(self, source: str) -> None:
        self.above: dict[int, Comment] = {}  # by the line that follows it
        self.beside: dict[int, Comment] = {}
        self.code = ["", *re.sub(r"/\*.*?\*/", self._blank, source, flags=re.S).split("\n")]

    def _blank(self, match: re.Match[str]) -> str:
        line = match.string.count("\n", 0, match.start()) + 1
        breaks = match.group().count("\n")
        before = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
        comment = Comment(clean(match.group()))
        if before.strip():
            self.beside[line] = comment
        elif not comment.text.startswith(("clang-format", "NOLINT")):
            self.above[line + breaks + 1] = comment
        return "\n" * breaks

    def _first_line(self, line: int) -> int:
        """A declaration may begin above its name."""
        while re.match(r"(?!#).*[\w*]\s*$", self.code[line - 1]):
            line -= 1
        return line

    def of_header(self) -> str:
        return self.above[min(self.above)].take()

    def of_line(self, line: int) -> str:
        """What stands above and beside something of one line, or the opening of a block."""
        return self._join(self.above.get(line), self.beside.get(line))

    def of_declaration(self, line: int) -> str:
        last = next(n for n in range(line, len(self.code)) if ";" in self.code[n])
        return self._join(self.above.get(self._first_line(line)), self.beside.get(last))

    def of_function(self, line: int) -> str:
        """Functions with no blank line between them share the comment above the first."""
        first = self._first_line(line)
        while self.code[first - 1].strip():
            first -= 1
        return self.of_declaration(line) or self._join(self.above.get(first))

    def unused(self) -> list[str]:
        comments = sorted([*self.above.items(), *self.beside.items()], key=lambda pair: pair[0])
        return [comment.text for _, comment in comments if not comment.is_used]

    @staticmethod
    def _join(*comments: Comment | None) -> str:
        return "\n".join(comment.take() for comment in comments if comment)
