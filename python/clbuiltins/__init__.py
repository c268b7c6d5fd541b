"""OpenCL C builtin libraries as LLVM bitcode, for LLVM 15 and later."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ._native import Cut, MathSymbol, Plan, VectorMapping

__all__ = [
    "Cut",
    "LibraryDescriptor",
    "MathSymbol",
    "VectorMapping",
    "accuracies",
    "cut",
    "demangle",
    "find_symbol",
    "host",
    "lib_descs",
    "libdevice_path",
    "mangle",
    "math_symbol",
    "rocm_device_lib_path",
    "rocm_path",
    "selectors",
    "use_in_numba",
    "use_in_triton",
    "vector_mappings",
]

_DATA = Path(__file__).resolve().parent / "data"
# The first and the last release that the hooks of `_numba` are tested with.
_NUMBA_RELEASES = ((0, 63), (0, 68))


@dataclass(frozen=True)
class LibraryDescriptor:
    """One bitcode module. `hash` is the XXH64 of its bytes, for cache keys."""

    name: str
    path: Path
    hash: int

    def read_bytes(self) -> bytes:
        """The bitcode."""
        return self.path.read_bytes()


@cache
def _table() -> dict[str, Any]:
    rows = json.loads((_DATA / "selectors.json").read_text())
    return {row["selector"]: row for row in rows}


def _accuracy(text: str) -> str:
    chosen = text.strip().lower()[:80]
    if chosen not in accuracies():
        raise ValueError(f"unknown accuracy {chosen!r}; try {', '.join(accuracies())}")
    return chosen


@lru_cache
def _plan(target: str, accuracy: str = "precise", libm: bool = False) -> Plan:
    return Plan(target, _accuracy(accuracy), libm)


def host() -> str:
    """The fastest selector that this machine runs. Other functions take "host" for it."""
    return _plan("host").selector


def selectors() -> list[str]:
    """The names of all selectors."""
    return list(_table())


def accuracies() -> list[str]:
    """The names of all accuracies."""
    return sorted(_table()["GPU_Library_HSAIL"]["accuracies"])


def lib_descs(selector: str, accuracy: str = "precise") -> list[LibraryDescriptor]:
    """The libraries of a selector, or of a GPU's selector, in link order.

    A GPU's name may carry features, as in `gfx90a:xnack+`; they do not change the list.
    GPU_Library_HSAIL also needs the `oclc_*.bc` modules of `rocm_device_lib_path()` behind it;
    for another accuracy its list ends with the one that goes with that.
    Raises ValueError for a name that is not known, and for an accuracy that the target refuses.
    """
    lists = _table()[_plan(selector, accuracy).selector]["accuracies"]
    return [
        LibraryDescriptor(one["name"], _DATA / one["file"], int(one["hash"], 16))
        for one in lists[_accuracy(accuracy)]
    ]


def mangle(signature: str, selector: str) -> str:
    """The linker name of a builtin such as `sin(float4)`, under a selector or a GPU's selector.

    Raises ValueError, with the nearest signatures, unless the selector defines that builtin.
    """
    plan = _plan(selector)
    text = signature.lstrip("\ufeff").strip()
    if plan.library_of(text):
        return text
    try:
        symbol, _ = plan.signature(text)
    except ValueError as error:
        cause = str(error)
    else:
        if plan.library_of(symbol):
            return symbol
        cause = f"no builtin is {text[:80]!r}"
    raise ValueError(f"{cause}; try {' or '.join(_nearest(text[:80], selector))}")


def _nearest(signature: str, selector: str) -> list[str]:
    """The most similar overloads of that name, or else the most similar names."""
    name = signature.partition("(")[0].strip()
    texts = {demangle(symbol, selector) for symbol in _plan(selector).symbols()}
    if overloads := [text for text in texts if text.startswith(f"{name}(")]:
        return get_close_matches(signature, overloads, cutoff=0)
    return get_close_matches(name, {text.partition("(")[0] for text in texts}, cutoff=0)


def demangle(symbol: str, selector: str) -> str:
    """A builtin's name and types in OpenCL C. Other names come back unchanged."""
    plan = _plan(selector)
    is_mangled_builtin = symbol.startswith("_Z") and plan.library_of(symbol)
    return plan.signature(symbol)[1] if is_mangled_builtin else symbol


def find_symbol(symbol: str, target: str, accuracy: str = "precise") -> str | None:
    """The name of the library whose definition of a linker name wins, if any has one."""
    return _plan(target, accuracy).library_of(symbol)


def cut(
    symbols: Iterable[str], target: str, accuracy: str = "precise", libm: bool = False
) -> Cut:
    """One small module with these linker names and all that they need, control constants too.

    With `libm` it also defines C's names, such as `sinf`, and the vector function ABI's.
    """
    if isinstance(symbols, str):
        raise TypeError("cut() takes a list of symbols, not one string")
    return _plan(target, accuracy, libm).cut(symbols)


def math_symbol(
    name: str, target: str, accuracy: str = "precise", lanes: int | None = None
) -> MathSymbol | None:
    """Our symbol for an intrinsic such as `llvm.sin.v8f64` or a name of C such as `sinf`, if any.

    With `lanes`, it is that of the same function on vectors so long. `cut` defines it.
    """
    return _plan(target, accuracy).math_symbol(name, lanes)


def vector_mappings(target: str, accuracy: str = "precise") -> list[VectorMapping]:
    """The vector forms of each scalar math function, from two lanes to a whole register."""
    return _plan(target, accuracy).vector_mappings()


def use_in_numba(accuracy: str = "precise") -> None:
    """Makes Numba compile float32 and float64 math to our vector functions, from now on.

    Raises ValueError for an accuracy that is not known, and RuntimeError for a release of Numba
    that is not supported or a second call with another accuracy.
    """
    chosen = _accuracy(accuracy)
    import numba

    release = tuple(map(int, re.findall(r"\d+", numba.__version__)[:2]))
    first, last = _NUMBA_RELEASES
    if not first <= release <= last:
        raise RuntimeError(
            f"use_in_numba() supports Numba {first[0]}.{first[1]} to {last[0]}.{last[1]}, "
            f"and this is {numba.__version__}"
        )
    from . import _numba

    _numba.use(chosen)


def rocm_path() -> Path:
    """A root with `amdgcn/bitcode` below it, for `ROCM_PATH` or `--rocm-path`."""
    return _DATA / "rocm"


def rocm_device_lib_path() -> Path:
    """The folder of ocml.bc, ockl.bc and the rest, for `--rocm-device-lib-path`."""
    return rocm_path() / "amdgcn" / "bitcode"


def libdevice_path(accuracy: str = "precise") -> Path:
    """The file that takes the place of NVIDIA's `libdevice.10.bc`.

    It lies in CUDA's layout, so `libdevice_path().parents[2]` serves as JAX's `CUDA_ROOT`.
    Raises ValueError for an accuracy that is not known.
    """
    return _DATA / "stand-ins" / _accuracy(accuracy) / "nvvm/libdevice/libdevice.10.bc"


def use_in_triton(accuracy: str = "precise") -> None:
    """Makes Triton and torch.compile link our ocml.bc, ockl.bc and libdevice, not their own.

    Call it before compiling. Their caches keep the libraries apart, so none go stale.
    Raises ValueError for an accuracy that is not known.
    """
    libdevice = libdevice_path(accuracy)
    paths = [library.path for library in lib_descs("GPU_Library_HSAIL", accuracy)]
    rocm = {
        path.stem: path
        for path in paths
        if path.stem.startswith(("ocml", "ockl", "oclc"))
    }
    if (merged := libdevice.parents[2] / "ocml.bc").exists():
        rocm["ocml"] = merged
    from . import _triton

    _triton.use(libdevice, rocm)
