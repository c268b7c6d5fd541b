"""OpenCL C builtin libraries as LLVM bitcode, for LLVM 15 and later. Data only: no native code."""

from __future__ import annotations

import json
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

__all__ = [
    "LibraryDescriptor",
    "lib_descs",
    "rocm_device_lib_path",
    "rocm_path",
    "selectors",
    "use_in_triton",
]

_DATA = Path(__file__).resolve().parent / "data"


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


@cache
def _selector_of_name() -> dict[str, str]:
    names = {selector.lower(): selector for selector in _table()}
    for row in _table().values():
        for gpu in row["gpus"]:
            names |= dict.fromkeys([gpu["name"], *gpu["aliases"]], gpu["selector"])
    return names


def selectors() -> list[str]:
    """The names of all selectors."""
    return list(_table())


def lib_descs(selector: str) -> list[LibraryDescriptor]:
    """The libraries of a selector, or of a GPU's selector, in link order.

    A GPU's name may carry features, as in `gfx90a:xnack+`; they do not change the list.
    GPU_Library_HSAIL also needs the `oclc_*.bc` modules of `rocm_device_lib_path()`.
    Raises ValueError, with the nearest names, for a name that is not known.
    """
    names = _selector_of_name()
    name = selector.strip().lower().partition(":")[0][:80]
    if name not in names:
        nearest = get_close_matches(name, names, n=5) or selectors()
        raise ValueError(f"unknown selector or GPU {name!r}; try {', '.join(nearest)}")
    return [
        LibraryDescriptor(one["name"], _DATA / one["file"], int(one["hash"], 16))
        for one in _table()[names[name]]["libraries"]
    ]


def rocm_path() -> Path:
    """A root with `amdgcn/bitcode` below it, for `ROCM_PATH` or `--rocm-path`."""
    return _DATA / "rocm"


def rocm_device_lib_path() -> Path:
    """The folder of ocml.bc, ockl.bc and the rest, for `--rocm-device-lib-path`."""
    return rocm_path() / "amdgcn" / "bitcode"


def use_in_triton() -> None:
    """Makes Triton's AMD back end link these ocml.bc and ockl.bc in place of its own.

    Call it before compiling. Triton's cache keys hold the files' hashes, so none go stale.
    """
    from triton.backends.amd.compiler import HIPOptions

    # Triton overwrites these two keys of `extern_libs`, so passing them has no effect.
    original = HIPOptions.__post_init__
    if original.__module__ == __name__:
        return
    ours = {n: str(rocm_device_lib_path() / f"{n}.bc") for n in ("ocml", "ockl")}

    def post_init(options: Any) -> None:
        original(options)
        libraries = dict(options.extern_libs) | ours
        object.__setattr__(options, "extern_libs", tuple(libraries.items()))

    HIPOptions.__post_init__ = post_init
