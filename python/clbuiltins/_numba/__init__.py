"""Hooks into Numba's CPU target, which send its math calls to our functions."""

from __future__ import annotations

import platform
import sys
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir
from numba.core import cgutils, codegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.np.ufunc import ufuncbuilder
from numba.np.ufunc_db import get_ufunc_info

from .._native import Plan
from . import ufunc_warnings
from .functions import Functions

# LLVM first turns a power with a simple constant exponent into an instruction.
_POWERS = {"llvm.pow.f32", "llvm.pow.f64"}
_SUFFIXES = {"float": "f", "double": ""}
# As for clang: vectorize sums in their own order, and do not interleave a loop with a call.
_VECTORIZER_OPTIONS = ["-force-ordered-reductions", "-small-loop-cost=10"]
_X86_SELECTORS = [
    f"CPU64_Library_{level}" for level in ["AVX512", "AVX2", "FMA4", "AVX", "Generic"]
]

_accuracy: str | None = None


def _choose_plan(accuracy: str) -> Plan:
    """The best level among the features that Numba compiles for, which its settings can limit."""
    host = Plan("host", accuracy, libm=False)
    if host.selector not in _X86_SELECTORS:
        return host
    _, _, features = cpu_target.target_context.codegen().magic_tuple()
    enabled = set(features.split(","))
    plans = (Plan(selector, accuracy, libm=False) for selector in _X86_SELECTORS)
    return next(plan for plan in plans if enabled.issuperset(plan.features))


def _call_fmod(module: ir.Module) -> None:
    """Replaces `frem`, which the back end would turn into a call of the system's fmod."""
    for block in [block for function in module.functions for block in function.blocks]:
        for old in [one for one in block.instructions if one.opname == "frem"]:
            if str(old.type) in _SUFFIXES:
                fmod = _declare(module, "fmod", old.operands)
                block.replace(old, ir.CallInstr(block, fmod, old.operands))


def _prefer_whole_registers(module: ir.Module) -> None:
    """For Intel's processors, LLVM would vectorize to 256 bits, and half fill our functions."""
    for function in module.functions:
        if not function.is_declaration:
            # llvmlite's own `add` refuses an attribute with a value.
            set.add(function.attributes, '"prefer-vector-width"="512"')


def _lower_cbrt(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Numba's own np.cbrt is a power, with fast math."""
    return builder.call(_declare(builder.module, "cbrt", arguments), arguments)


def _declare(module: ir.Module, name: str, arguments: Any) -> ir.Function:
    """The function of C for the arguments' type."""
    element = arguments[0].type
    ty = ir.FunctionType(element, [element] * len(arguments))
    return cgutils.get_or_insert_function(module, ty, name + _SUFFIXES[str(element)])


def _before(owner: type, method: str, hook: Callable[..., None]) -> None:
    original = getattr(owner, method)

    def hooked(*arguments: Any) -> Any:
        hook(*arguments)
        return original(*arguments)

    setattr(owner, method, hooked)


def _patch(math: Functions, accuracy: str) -> None:
    # An instruction's last bit may not be the power's.
    late = set() if accuracy == "reproducible" else _POWERS

    def prepare(library: Any, module: ir.Module) -> None:
        _call_fmod(module)
        has_math = not math.callers.isdisjoint(module.globals)
        if has_math and "+avx512f" in math.plan.features:
            _prefer_whole_registers(module)

    def refuse(library: Any) -> None:
        if math.needed_by(library):
            raise RuntimeError(
                "numba.pycc cannot export a function that calls one which was compiled with "
                "clbuiltins' math; build it in a process without use_in_numba()"
            )

    stock_loop = ufuncbuilder.build_ufunc_wrapper

    def build_loop(
        library: Any, context: Any, name: str, signature: Any, objmode: bool, cres: Any
    ) -> Any:
        loop = stock_loop(library, context, name, signature, objmode, cres)
        if not math.needed_by(library):
            return loop
        return loop._replace(
            name=ufunc_warnings.wrap(loop.library, loop.name, signature)
        )

    ufuncbuilder.build_ufunc_wrapper = build_loop
    for option in _VECTORIZER_OPTIONS:
        llvm.set_option("clbuiltins", option)
    get_ufunc_info(np.cbrt).update({"f->f": _lower_cbrt, "d->d": _lower_cbrt})
    jit = codegen.JITCodeLibrary
    _before(jit, "add_ir_module", prepare)
    _before(jit, "add_llvm_module", lambda _, module: math.redirect(module, late))
    _before(jit, "_optimize_final_module", lambda it: math.redirect(it._final_module))
    _before(jit, "_finalize_final_module", math.serve)
    _before(codegen.AOTCodeLibrary, "_finalize_final_module", refuse)

    # This goes into the cache's keys. A symbol names the level, the accuracy and the release.
    stock_tuple = codegen.JITCPUCodegen.magic_tuple
    codegen.JITCPUCodegen.magic_tuple = lambda it: (
        *stock_tuple(it),
        math.symbols["exp"],
    )


def use(accuracy: str) -> None:
    global _accuracy
    if sys.platform != "linux" or platform.machine() not in ("x86_64", "aarch64"):
        raise RuntimeError("use_in_numba() needs Linux on x86-64 or AArch64")
    with global_compiler_lock:
        if _accuracy is None:
            _patch(Functions(_choose_plan(accuracy)), accuracy)
            _accuracy = accuracy
        elif _accuracy != accuracy:
            raise RuntimeError(f"Numba already uses {_accuracy} math in this process")
