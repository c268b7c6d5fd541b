"""The hooks into Triton. Importing this installs those for AMD's GPUs."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from pathlib import Path
from typing import Any

from triton._C.libtriton import amd
from triton.backends.amd.compiler import HIPOptions

_TORCH_TAG = "TORCH_COMPILE_CACHE_KEY_TAG"

# The files, by name, that Triton's options hold from now on.
_rocm: dict[str, str] = {}
_initialize = HIPOptions.__post_init__
_set_constant = amd.set_bool_control_constant


def _post_init(options: Any) -> None:
    """Triton overwrites the keys ocml and ockl of `extern_libs`, so passing them has no effect."""
    _initialize(options)
    libraries = dict(options.extern_libs) | _rocm
    object.__setattr__(options, "extern_libs", tuple(libraries.items()))


def _set_bool_control_constant(module: Any, name: str, value: bool) -> None:
    """Triton defines the constants itself. A control module only tells the cache keys apart."""
    is_fast = name == "__oclc_unsafe_math_opt" and "oclc_unsafe_math_on" in _rocm
    _set_constant(module, name, value or is_fast)


HIPOptions.__post_init__ = _post_init
amd.set_bool_control_constant = _set_bool_control_constant


def _tag_torch_caches(libdevice: Path) -> None:
    """torch.compile keeps whole graphs under keys that leave the library out."""
    config: Any = sys.modules.get("torch.compiler.config")
    users = getattr(config, "cache_key_tag", os.environ.get(_TORCH_TAG, ""))
    digest = hashlib.sha256(libdevice.read_bytes()).hexdigest()[:16]
    tag = re.sub(r"clbuiltins-\w{16}$", "", users) + f"clbuiltins-{digest}"
    os.environ[_TORCH_TAG] = tag
    if hasattr(config, "cache_key_tag"):
        config.cache_key_tag = tag


def use(libdevice: Path, rocm: dict[str, Path]) -> None:
    """The variables also reach the processes in which torch.compile runs Triton."""
    _rocm.clear()
    _rocm.update({name: str(path) for name, path in rocm.items()})
    os.environ["TRITON_LIBDEVICE_PATH"] = str(libdevice)
    _tag_torch_caches(libdevice)
