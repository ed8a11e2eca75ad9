"""Finding the libraries, calling their functions, and raising their errors."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gesso

from . import _libraries, _types

if not _libraries.ARE_SHARED:
    raise ImportError(
        "this build of Gesso has static libraries, which Python cannot load: "
        "configure it with -DBUILD_SHARED_LIBS=ON"
    )


class GessoError(Exception):
    """A call failed. `code` is a Result, such as ERROR_FILE."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(code, message)
        self.code = gesso.Result(code)
        self.message = message

    def __str__(self) -> str:
        return self.message


@functools.cache
def load_library(name: str) -> ctypes.CDLL:
    if name not in _libraries.PATHS:
        raise GessoError(gesso.ERROR_UNSUPPORTED, f"this build of Gesso has no library {name}")
    return ctypes.CDLL(str(Path(__file__).resolve().parent / _libraries.PATHS[name]))


def _points_to(kind: Any, target: Any) -> bool:
    return issubclass(kind, _types.Pointer) and kind._type_ is target


def _raise_error(arguments: list[Any]) -> None:
    """The message is in the call's own error, or else in its context."""
    owners = {one._type_: one for one in arguments if isinstance(one, _types.Pointer)}
    if gesso.Error in owners:
        error = owners[gesso.Error]
    elif gesso.Context in owners:
        error = gesso.last_error(owners[gesso.Context])
    else:
        error = gesso.last_error(gesso.window_context(owners[gesso.Window]))
    raise GessoError(error.code, error.message)


def _output_value(argument: Any) -> Any:
    if not isinstance(argument, _types.Pointer):
        return argument
    memory = _types.memory_behind(argument)
    return memory.value if isinstance(memory, ctypes._SimpleCData) else memory


class Function:
    """`failure` is "result", "null" or "". The last `output_count` arguments are returned."""

    def __init__(
        self,
        library: str,
        name: str,
        signature: Callable[[], tuple[Any, _types.Fields]],
        failure: str,
        output_count: int,
        is_variadic: bool,
    ) -> None:
        self.library = library
        self.name = name
        self.signature = functools.cache(signature)
        self.failure = failure
        self.output_count = output_count
        self.is_variadic = is_variadic

    @functools.cached_property
    def symbol(self) -> Any:
        symbol = load_library(self.library)[self.name]
        symbol.restype, parameters = self.signature()
        symbol.argtypes = [kind for _, kind in parameters]
        return symbol

    def convert(self, name: str, kind: Any, value: Any, is_output: bool) -> Any:
        if is_output and value is None and issubclass(kind, _types.Pointer):
            value = kind._type_()
        try:
            return _types.convert(kind, value)
        except (TypeError, ValueError, OverflowError) as error:
            raise TypeError(f"{self.name[4:]}(): {name}: {error}") from None

    def __call__(self, *values: Any) -> Any:
        first_output = len(values) - self.output_count
        given: list[Any] = []
        arguments = []
        for name, kind in self.signature()[1]:
            if _points_to(kind, gesso.Error):
                arguments.append(_types.convert(kind, gesso.Error()))
            else:
                given.append(
                    self.convert(name, kind, values[len(given)], len(given) >= first_output)
                )
                arguments.append(given[-1])
        if self.is_variadic:  # the text stays text, and is not taken for a format
            arguments.insert(-1, b"%s")
        return self.finish(self.invoke(arguments), arguments, given[first_output:])

    def invoke(self, arguments: list[Any]) -> Any:
        pending = _types.pending
        pending.depth += 1
        try:
            return self.symbol(*arguments)
        finally:
            pending.depth -= 1
            if pending.depth == 0:
                pending.lent.clear()

    def finish(self, result: Any, arguments: list[Any], outputs: list[Any]) -> Any:
        error, _types.pending.error = _types.pending.error, None
        if arguments and isinstance(arguments[0], _types.Pointer):
            self.forget_if_released(arguments[0])
        if error:
            raise error
        if (self.failure == "result" and result) or (self.failure == "null" and not result):
            _raise_error(arguments)
        if self.failure == "result":
            values = tuple(map(_output_value, outputs))
            return values[0] if len(values) == 1 else values or None
        if isinstance(result, _types.Struct) and self.failure != "null":
            # A binding points to its name and its data. No pointer field has the offset 1.
            borrowed = [one for one in arguments if not isinstance(one, _types.Struct)]
            _types.keep(result, borrowed, offset=1)
        return _types.readable(result)

    def forget_if_released(self, pointer: Any) -> None:
        """Using it again is then refused, and does not crash."""
        if getattr(pointer._type_, "_release_", None) is self:
            ctypes.memset(ctypes.addressof(pointer), 0, ctypes.sizeof(pointer))
