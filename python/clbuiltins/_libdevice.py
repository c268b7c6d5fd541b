"""The stand-in for NVIDIA's libdevice."""

from __future__ import annotations

import os
from pathlib import Path

_ROOTS = Path(__file__).resolve().parent / "data" / "cuda"


def libdevice_path(accuracy: str = "precise") -> Path:
    """The file that takes the place of NVIDIA's `libdevice.10.bc`.

    It lies in CUDA's layout, so `libdevice_path().parents[2]` serves as JAX's `CUDA_ROOT`.
    Raises ValueError for an accuracy that is not known.
    """
    known = sorted(root.name for root in _ROOTS.iterdir())
    chosen = accuracy.strip().lower()[:80]
    if chosen not in known:
        raise ValueError(f"unknown accuracy {chosen!r}; try {', '.join(known)}")
    return _ROOTS / chosen / "nvvm" / "libdevice" / "libdevice.10.bc"


def use_libdevice_in_triton(accuracy: str) -> None:
    """The variable also reaches the processes in which torch.compile runs Triton."""
    os.environ["TRITON_LIBDEVICE_PATH"] = str(libdevice_path(accuracy))
