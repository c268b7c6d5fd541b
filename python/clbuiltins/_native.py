"""Binds the C API, `clbuiltins.h`, which the wheel carries as a shared library."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure, c_char_p, c_int, c_size_t, c_uint, c_void_p
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

_LIBM = 1 << 16
ACCURACIES = {"precise": 1 << 5, "fast": 1 << 6, "reproducible": 1 << 7}


class Cut(NamedTuple):
    """A module with some symbols and what they need, and the names that it lacks."""

    bitcode: bytes
    undefined: list[str]


class MathSymbol(NamedTuple):
    """What to call in place of an intrinsic, and whether that may as well stay."""

    symbol: str
    is_instruction: bool


class VectorMapping(NamedTuple):
    """A row for LLVM's TargetLibraryInfo. The prefix is like `_ZGV_LLVM_N8v`."""

    scalar: str
    vector: str
    lanes: int
    abi_prefix: str


def _struct(**fields: Any) -> Any:
    return type("Struct", (Structure,), {"_fields_": list(fields.items())})


_TEXTS = POINTER(c_char_p)
_MAPPING = _struct(scalar=c_char_p, vector=c_char_p, abi_prefix=c_char_p, lanes=c_uint)
_PLAN = _struct(
    selector=c_int,
    code_object_version=c_uint,
    triple=c_char_p,
    cpu=c_char_p,
    features=c_char_p,
    module_count=c_size_t,
    modules=c_void_p,
    module_names=_TEXTS,
    clang_args=_TEXTS,
    clang_prelude=c_char_p,
    selector_name=c_char_p,
)
# For each clbuiltins_NAME_new, what it returns and what it takes.
_OBJECTS: dict[str, tuple[Any, list[Any]]] = {
    "plan": (_PLAN, [c_char_p, c_uint, c_uint]),
    "cut": (
        _struct(start=c_void_p, size=c_size_t, undefined=_TEXTS),
        [c_void_p, _TEXTS, c_size_t],
    ),
    "signature": (_struct(symbol=c_char_p, text=c_char_p), [c_void_p, c_char_p]),
    "symbols": (_struct(names=_TEXTS), [c_void_p]),
    "math_symbol": (
        _struct(symbol=c_char_p, is_instruction=c_int),
        [c_void_p, c_char_p, c_uint],
    ),
    "mappings": (_struct(count=c_size_t, rows=POINTER(_MAPPING)), [c_void_p]),
}


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(Path(__file__).resolve().parent / "data" / "native.so"))
    library.clbuiltins_last_error.restype = c_char_p
    for name, (result, parameters) in _OBJECTS.items():
        new = getattr(library, f"clbuiltins_{name}_new")
        new.restype = POINTER(result)
        new.argtypes = parameters
    return library


def _new(name: str, *arguments: Any) -> Any:
    pointer = getattr(_library(), f"clbuiltins_{name}_new")(*arguments)
    if not pointer:
        raise ValueError(_library().clbuiltins_last_error().decode())
    return pointer


def _free(name: str, pointer: Any) -> None:
    getattr(_library(), f"clbuiltins_{name}_free")(pointer)


def _encoded(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"the name {text[:80]!r} holds a NUL")
    return text.encode()


def _decoded(texts: Any) -> list[str]:
    return [text.decode() for text in takewhile(lambda text: text is not None, texts)]


class Plan:
    """A target's libraries at one accuracy. Failures raise ValueError."""

    def __init__(self, target: str, accuracy: str, libm: bool) -> None:
        options = ACCURACIES[accuracy] | (_LIBM if libm else 0)
        self._plan = _new("plan", _encoded(target), options, 0)
        weakref.finalize(self, _free, "plan", self._plan).atexit = False
        facts = self._plan.contents
        self.selector: str = facts.selector_name.decode()
        self.triple: str = facts.triple.decode()
        self.features: list[str] = facts.features.decode().replace(",", " ").split()

    @contextmanager
    def _make(self, name: str, *arguments: Any) -> Iterator[Any]:
        pointer = _new(name, self._plan, *arguments)
        try:
            yield pointer.contents
        finally:
            _free(name, pointer)

    def cut(self, symbols: Iterable[str]) -> Cut:
        names = [_encoded(symbol) for symbol in symbols]
        with self._make("cut", (c_char_p * len(names))(*names), len(names)) as cut:
            return Cut(ctypes.string_at(cut.start, cut.size), _decoded(cut.undefined))

    def signature(self, text: str) -> tuple[str, str]:
        """The linker name, and the name and types in OpenCL C."""
        with self._make("signature", _encoded(text)) as signature:
            return signature.symbol.decode(), signature.text.decode()

    def library_of(self, symbol: str) -> str | None:
        place = _library().clbuiltins_find_symbol(self._plan, _encoded(symbol))
        return None if place < 0 else self._plan.contents.module_names[place].decode()

    def symbols(self) -> list[str]:
        with self._make("symbols") as symbols:
            return _decoded(symbols.names)

    def math_symbol(self, name: str, lanes: int | None = None) -> MathSymbol | None:
        if lanes is not None and not 0 < lanes < 1 << 32:
            return None
        try:
            with self._make("math_symbol", _encoded(name), lanes or 0) as found:
                return MathSymbol(found.symbol.decode(), bool(found.is_instruction))
        except ValueError:
            return None

    def vector_mappings(self) -> list[VectorMapping]:
        with self._make("mappings") as table:
            return [
                VectorMapping(
                    row.scalar.decode(),
                    row.vector.decode(),
                    row.lanes,
                    row.abi_prefix.decode(),
                )
                for row in table.rows[: table.count]
            ]
