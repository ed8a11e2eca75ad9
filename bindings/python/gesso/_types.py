"""The ctypes classes behind the API's types, and how Python's values become them.

An object that points to Python's memory holds that in `_kept`. A struct within another has no
memory of its own, so the outermost object holds for it, by the address of the field.
"""

from __future__ import annotations

import ctypes
import functools
import operator
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

Fields = list[tuple[str, Any]]

# The struct module's codes, in families whose members differ only in size.
NUMBER_FAMILIES = {"floats": "efd", "signed integers": "bhilq", "unsigned integers": "BHILQ"}


def _kept_by(value: Any) -> dict[int, Any]:
    while value._b_base_ is not None:
        value = value._b_base_
    kept: dict[int, Any] = vars(value).setdefault("_kept", {})
    return kept


def keep(owner: Any, kept: Any, offset: int = 0) -> Any:
    _kept_by(owner)[ctypes.addressof(owner) + offset] = kept
    return owner


def memory_behind(pointer: Any) -> Any:
    """The object that a pointer was made from."""
    return _kept_by(pointer).get(ctypes.addressof(pointer), pointer)


def _store(owner: Any, offset: int, kind: Any, value: Any) -> None:
    """Copies, as C does, and takes over what the copied bytes point to."""
    source = convert(kind, value)
    start, size = ctypes.addressof(source), ctypes.sizeof(kind)
    target = ctypes.addressof(owner) + offset
    moved = {at - start: kept for at, kept in _kept_by(source).items() if 0 <= at - start < size}
    ctypes.memmove(target, start, size)
    _kept_by(owner).update({target + at: kept for at, kept in moved.items()})


def readable(value: Any) -> Any:
    return value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else value


class _Record:
    """What structs and unions share."""

    _kinds_: ClassVar[dict[str, Any]] = {}  # without the reserved fields
    _release_: ClassVar[Any] = None

    @classmethod
    def _define_(cls: Any, fields: Fields) -> None:
        cls._fields_ = fields
        cls._kinds_ = {name: kind for name, kind in fields if not name.startswith("reserved")}

    def __init__(self, *values: Any, **fields: Any) -> None:
        if len(values) > len(self._kinds_):
            raise TypeError(f"{type(self).__name__} has only {len(self._kinds_)} fields")
        if "given" in self._kinds_ and (values or fields):
            self.given = True
        for name, value in (*zip(self._kinds_, values), *fields.items()):  # noqa: B905
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        owner = type(self)
        if name not in owner._kinds_:
            raise AttributeError(f"{owner.__name__} has no field {name!r}")
        try:
            _store(self, getattr(owner, name).offset, owner._kinds_[name], value)
        except (TypeError, ValueError, OverflowError) as error:
            raise TypeError(f"{owner.__name__}.{name}: {error}") from None

    if not TYPE_CHECKING:  # which would take any name for a field

        def __getattribute__(self, name):
            return readable(super().__getattribute__(name))

    def __iter__(self) -> Any:
        return (getattr(self, name) for name in self._kinds_)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._kinds_)
        return f"{type(self).__name__}({fields})"


class Struct(_Record, ctypes.Structure):
    """Takes its fields by name or in order. Those that are left out are zero."""

    def __bool__(self) -> bool:
        """False for a null handle."""
        return bool(getattr(self, "id")) if next(iter(self._kinds_)) == "id" else True  # noqa: B009

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __enter__(self) -> Any:
        if not self._release_:
            raise TypeError(f"a {type(self).__name__} has nothing to free")
        return self

    def __exit__(self, *_: object) -> None:
        self._release_(self)


def union(fields: Fields) -> Any:
    kind: Any = type("Union", (_Record, ctypes.Union), {})
    kind._define_(fields)
    return kind


class _Array:
    def __setitem__(self: Any, index: int, value: Any) -> None:
        offset = range(len(self))[operator.index(index)] * ctypes.sizeof(self._type_)
        _store(self, offset, self._type_, value)

    def __getitem__(self: Any, index: Any) -> Any:
        return readable(ctypes.Array.__getitem__(self, index))

    def __eq__(self: Any, other: Any) -> bool:
        return isinstance(other, (ctypes.Array, list, tuple)) and list(self) == list(other)

    def __repr__(self: Any) -> str:
        return repr(list(self))


@functools.lru_cache(maxsize=256)
def array(element: Any, length: int) -> Any:
    return type("Array", (_Array, ctypes.Array), {"_type_": element, "_length_": length})


class Pointer:
    """Has the fields of the struct that it points to, and can be indexed."""

    def __getattr__(self: Any, name: str) -> Any:
        if name not in getattr(self._type_, "_kinds_", ()):
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        return getattr(self.contents, name)

    def __setattr__(self: Any, name: str, value: Any) -> None:
        setattr(self.contents, name, value)

    def __getitem__(self: Any, index: Any) -> Any:
        item = ctypes._Pointer.__getitem__(self, index)
        return list(map(readable, item)) if isinstance(index, slice) else readable(item)

    def __iter__(self) -> Any:
        raise TypeError("a pointer has no length: take a slice of it, such as [:count]")

    def __enter__(self) -> Any:
        return self

    def __exit__(self: Any, *_: object) -> None:
        self._type_._release_(self)


@functools.cache
def pointer(target: Any, const: bool) -> Any:
    members = {"_type_": target, "_is_const_": const}
    return type(f"{target.__name__}Pointer", (Pointer, ctypes._Pointer), members)


class _Pending(threading.local):
    """What callbacks leave for the call that is under way."""

    def __init__(self) -> None:
        self.depth = 0
        self.error: BaseException | None = None  # an exception cannot pass through C
        self.lent: list[Any] = []  # what they have pointed their outputs at


pending = _Pending()

# Gesso may keep a callback for longer than its desc lives, so none is ever freed.
_callbacks: dict[tuple[Any, Any], Any] = {}


@functools.cache
def callback(returns: Any, *parameters: Any, failure: int = 0) -> Any:
    # ctypes returns only numbers from a callback. A handle is returned as its id is.
    is_handle = returns is not None and issubclass(returns, Struct)
    is_function = returns is not None and issubclass(returns, _Callback)
    plain = ctypes.c_uint64 if is_handle else ctypes.c_void_p if is_function else returns
    base: Any = ctypes.CFUNCTYPE(plain, *parameters)
    members = {"_flags_": base._flags_, "_argtypes_": parameters, "_restype_": plain}
    return type("Callback", (_Callback, base), {**members, "_failure_": failure})


class _Callback:
    @classmethod
    def wrap(cls: Any, function: Callable[..., Any]) -> Any:
        def call(*arguments: Any) -> Any:
            try:
                result = function(*map(readable, arguments))
                pending.lent += [_kept_by(one) for one in arguments if isinstance(one, Pointer)]
                return cls._restype_ and convert(cls._restype_, getattr(result, "id", result)).value
            except BaseException as error:
                pending.error = pending.error or error
                return cls._failure_

        if (cls, function) not in _callbacks:
            _callbacks[cls, function] = cls(call)
        return _callbacks[cls, function]


def _family_of(code: str) -> str:
    return next((name for name, codes in NUMBER_FAMILIES.items() if code in codes), "")


def _number_in(kind: Any) -> Any:
    """The one type that a number, a vector or a matrix is made of, or None."""
    if issubclass(kind, ctypes.Array):
        return _number_in(kind._type_)
    if issubclass(kind, _Record):
        kinds = {_number_in(field[1]) for field in getattr(kind, "_fields_", ())}
        return kinds.pop() if len(kinds) == 1 else None
    return kind if issubclass(kind, ctypes._SimpleCData) and _family_of(kind._type_) else None


def _check_elements(view: memoryview, element: Any) -> None:
    number = _number_in(element)
    if number is None:
        raise TypeError(f"expected a {element.__name__}, or a list of them")
    family, size = _family_of(number._type_), ctypes.sizeof(number)
    if (_family_of(view.format.lstrip("@=<")), view.itemsize) != (family, size):
        raise TypeError(f"the buffer must hold {8 * size}-bit {family}, not {view.format!r}")


def _borrow(value: Any, element: Any, is_written: bool) -> Any:
    """The memory of a buffer, such as a NumPy array."""
    view = memoryview(value)
    if element is not None:
        _check_elements(view, element)
    if is_written and (view.readonly or not view.c_contiguous):
        raise TypeError("the buffer must be writable and contiguous")
    kind: Any = ctypes.c_char * view.nbytes
    if view.readonly or not view.c_contiguous:
        data = value if isinstance(value, bytes) else view.tobytes()
        return keep(
            kind.from_address(ctypes.c_void_p.from_buffer_copy(ctypes.c_char_p(data)).value), data
        )
    return kind.from_buffer(view)


def _point(kind: Any, memory: Any) -> Any:
    return keep(kind.from_buffer_copy(ctypes.c_void_p(ctypes.addressof(memory))), memory)


def _to_pointer(kind: Any, value: Any) -> Any:
    element = kind._type_
    if isinstance(value, ctypes._Pointer) and value._type_ is element:
        return keep(kind.from_buffer_copy(value), value)
    if isinstance(value, element) or (isinstance(value, ctypes.Array) and value._type_ is element):
        return _point(kind, value)
    is_struct = issubclass(element, Struct)
    if isinstance(value, (_Record, ctypes._Pointer, str)) or (is_struct and not element._kinds_):
        raise TypeError(f"expected a {element.__name__}, not a {type(value).__name__}")
    if not isinstance(value, (dict, list, tuple)):
        return _point(kind, _borrow(value, element, not kind._is_const_))
    if is_struct and not isinstance(value, list):
        return _point(kind, convert(element, value))
    return _point(kind, convert(array(element, len(value)), value))


def _to_address(kind: Any, value: Any) -> Any:
    if isinstance(value, int):
        return kind(value)
    if isinstance(value, (ctypes._Pointer, ctypes.c_void_p, _Callback)):
        return keep(kind.from_buffer_copy(value), value)
    return _point(kind, _borrow(value, None, is_written=kind is Destination))


def _to_text(value: Any) -> bytes:
    text = os.fspath(value)
    data: bytes = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
    if b"\0" in data:
        raise ValueError("the text has a null character")
    return data


def _to_array(kind: Any, value: Any) -> Any:
    result = kind()
    if kind._type_ is ctypes.c_char:
        result.value = _to_text(value)
        return result
    if len(value) > len(result):
        raise TypeError(f"expected at most {len(result)} elements, not {len(value)}")
    for index, element in enumerate(value):
        result[index] = element
    return result


def _to_record(kind: Any, value: Any) -> Any:
    names = [name for name in kind._kinds_ if name != "given"]
    if isinstance(value, dict):
        return kind(**value)
    if names == ["value"]:
        return kind(value)
    if isinstance(value, (_Record, str)) or not hasattr(value, "__len__"):
        raise TypeError(f"expected a {kind.__name__}, not a {type(value).__name__}")
    first = kind._kinds_[names[0]]
    is_matrix = len(names) == 1 and issubclass(first, ctypes.Array)
    length = first._length_ if is_matrix else len(names)
    if len(value) != length:
        raise TypeError(f"a {kind.__name__} has {length} values, not {len(value)}")
    return kind(value) if is_matrix else kind(*value)


def _to_number(kind: Any, value: Any) -> Any:
    if kind in (ctypes.c_float, ctypes.c_double):
        return kind(value)
    number = kind(value if kind is ctypes.c_bool else operator.index(value))
    if number.value != value:
        raise OverflowError(f"{value!r} does not fit a {kind.__name__}")
    return number


def convert(kind: Any, value: Any) -> Any:
    """An instance of exactly that type. None is its zero."""
    if isinstance(value, kind):
        return value
    if value is None:
        return kind()
    if kind is ctypes.c_char_p:
        return _point(kind, ctypes.create_string_buffer(_to_text(value)))
    if issubclass(kind, ctypes.c_void_p):
        return _to_address(kind, value)
    if issubclass(kind, Pointer):
        return _to_pointer(kind, value)
    if issubclass(kind, _Array):
        return _to_array(kind, value)
    if issubclass(kind, _Record):
        return _to_record(kind, value)
    if issubclass(kind, _Callback):
        if not callable(value):
            raise TypeError(f"expected a function, not a {type(value).__name__}")
        return kind.wrap(value)
    return _to_number(kind, value)


class Destination(ctypes.c_void_p):
    """A parameter of type `void *`, which the function may write through."""
