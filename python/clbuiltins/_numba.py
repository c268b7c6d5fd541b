"""Sends the math calls of Numba's CPU target to our functions.

A user's module only declares them, with their vector forms, which LLVM's vectorizers then call. Each
function is compiled once for the process, when a module first needs it.
"""

from __future__ import annotations

import platform
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir
from numba.core import cgutils, codegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.np.ufunc import ufuncbuilder
from numba.np.ufunc_db import get_ufunc_info

from . import _numba_warnings
from ._native import Plan, VectorMapping

# Numba's own functions that have C's meaning.
_SYNONYMS = {"numba_gamma": "tgamma", "numba_gammaf": "tgammaf"}
# LLVM first turns a power with a simple constant exponent into an instruction.
_POWERS = {"llvm.pow.f32", "llvm.pow.f64"}
_SUFFIXES = {"float": "f", "double": ""}
_PURE = "nounwind readnone speculatable willreturn"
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
    _, cpu, features = cpu_target.target_context.codegen().magic_tuple()
    enabled = set(features.split(","))
    # On other processors LLVM vectorizes to 256 bits, which would half fill AVX-512's functions.
    if not cpu.startswith("znver"):
        enabled.discard("+avx512f")
    plans = (Plan(selector, accuracy, libm=False) for selector in _X86_SELECTORS)
    return next(plan for plan in plans if enabled.issuperset(plan.features))


class _Math:
    """Our functions for one plan, and the machine code of those that are in use."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.symbols: dict[str, str] = {}
        self.variants: dict[str, list[VectorMapping]] = defaultdict(list)
        for row in plan.vector_mappings():
            self.variants[row.scalar].append(row)
        for name in self.variants:
            if found := plan.math_symbol(name):
                self.symbols[name] = found.symbol
        self.symbols |= {own: self.symbols[name] for own, name in _SYNONYMS.items()}
        self.scalar_of = {
            name: symbol
            for symbol in self.symbols.values()
            for name in self._family(symbol)
        }
        self.loaded: set[str] = set()
        self.engines: list[Any] = []

    def _family(self, symbol: str) -> list[str]:
        return [symbol, *(row.vector for row in self.variants[symbol])]

    def redirect(self, module: Any, skipped: Iterable[str] = ()) -> None:
        """Gives each of a module's math declarations a body that calls ours."""
        texts: dict[str, str] = {}
        for function in module.functions:
            symbol = self.symbols.get(function.name)
            if symbol and function.is_declaration and function.name not in skipped:
                element = "float" if "_f32_" in symbol else "double"
                arity = self.variants[symbol][0].abi_prefix.count("v")
                # A user's own function may have a name of C and another type.
                types = [str(ty) for ty in function.global_value_type.elements]
                if types == [element] * (arity + 1):
                    function.name = f"clbuiltins.{function.name}"
                    texts[symbol] = self._declarations(symbol, element, arity)
                    texts[function.name] = _shim(function.name, symbol, element, arity)
        if texts:
            shims = llvm.parse_assembly("\n".join([*texts.values(), self._kept(texts)]))
            shims.triple, shims.data_layout = module.triple, module.data_layout
            module.link_in(shims)

    def _declarations(self, symbol: str, element: str, arity: int) -> str:
        def declaration(name: str, ty: str) -> str:
            return f"declare {ty} @{name}({', '.join([ty] * arity)}) {_PURE}"

        rows = self.variants[symbol]
        forms = ",".join(f"{row.abi_prefix}_{symbol}({row.vector})" for row in rows)
        lines = [declaration(row.vector, f"<{row.lanes} x {element}>") for row in rows]
        scalar = declaration(symbol, element)
        return "\n".join([*lines, f'{scalar} "vector-function-abi-variant"="{forms}"'])

    def _kept(self, names: Iterable[str]) -> str:
        """Keeps the declarations of the vector forms, which nothing calls yet."""
        rows = [row for name in names for row in self.variants.get(name, [])]
        items = ", ".join(f"ptr @{row.vector}" for row in rows)
        array = f"[{len(rows)} x ptr] [{items}]"
        return (
            f'@llvm.compiler.used = appending global {array}, section "llvm.metadata"'
        )

    def needed_by(self, library: Any) -> set[str]:
        # A library from the cache has its IR only in the form that others link.
        module = library._shared_module or library._final_module
        names = (function.name for function in module.functions)
        return {self.scalar_of[name] for name in names if name in self.scalar_of}

    def load(self, scalars: set[str], target: Any) -> None:
        """Compiles those of the functions that are new, and shows them to Numba's linker."""
        names = [name for one in scalars - self.loaded for name in self._family(one)]
        if not names:
            return
        _, cpu, features, *_ = target.magic_tuple()
        # Numba's own code model would take two instructions to read each constant.
        machine = llvm.Target.from_triple(self.plan.triple).create_target_machine(
            cpu, features, opt=2, reloc="pic", codemodel="small", jit=True
        )
        module = llvm.parse_bitcode(self.plan.cut(names).bitcode)
        module.data_layout = str(machine.target_data)
        for name in names:
            module.get_function(name).linkage = "external"
        # The libraries are optimised already, so inlining is all that is left.
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        passes.run(module, llvm.create_pass_builder(machine, options))
        engine = llvm.create_mcjit_compiler(module, machine, use_lmm=True)
        engine.finalize_object()
        for name in names:
            llvm.add_symbol(name, engine.get_function_address(name))
        self.engines.append(engine)
        self.loaded |= scalars


def _shim(name: str, symbol: str, element: str, arity: int) -> str:
    arguments = ", ".join(f"{element} %x{index}" for index in range(arity))
    return f"""define linkonce_odr {element} @"{name}"({arguments}) alwaysinline {_PURE} {{
        %y = call {element} @{symbol}({arguments})
        ret {element} %y
    }}"""


def _call_fmod(module: ir.Module) -> None:
    """Replaces `frem`, which the back end would turn into a call of the system's fmod."""
    for block in [block for function in module.functions for block in function.blocks]:
        for old in [one for one in block.instructions if one.opname == "frem"]:
            if str(old.type) in _SUFFIXES:
                fmod = _declare(module, "fmod", old.operands)
                block.replace(old, ir.CallInstr(block, fmod, old.operands))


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


def _patch(math: _Math) -> None:
    def load(library: Any) -> None:
        math.load(math.needed_by(library), library.codegen)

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
            name=_numba_warnings.wrap(loop.library, loop.name, signature)
        )

    ufuncbuilder.build_ufunc_wrapper = build_loop
    for option in _VECTORIZER_OPTIONS:
        llvm.set_option("clbuiltins", option)
    get_ufunc_info(np.cbrt).update({"f->f": _lower_cbrt, "d->d": _lower_cbrt})
    jit = codegen.JITCodeLibrary
    _before(jit, "add_ir_module", lambda _, module: _call_fmod(module))
    _before(jit, "add_llvm_module", lambda _, module: math.redirect(module, _POWERS))
    _before(jit, "_optimize_final_module", lambda it: math.redirect(it._final_module))
    _before(jit, "_finalize_final_module", load)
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
            _patch(_Math(_choose_plan(accuracy)))
            _accuracy = accuracy
        elif _accuracy != accuracy:
            raise RuntimeError(f"Numba already uses {_accuracy} math in this process")
