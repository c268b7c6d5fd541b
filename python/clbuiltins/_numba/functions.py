"""Our math functions in Numba's modules and in its process.

A user's module only declares them, with their vector forms, which LLVM's vectorizers then call. Each
function is compiled once for the process, when a module first needs it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import llvmlite.binding as llvm

from .._native import Plan, VectorMapping

# Numba's own functions that have C's meaning.
_SYNONYMS = {"numba_gamma": "tgamma", "numba_gammaf": "tgammaf"}
_PURE = "nounwind readnone speculatable willreturn"


class Functions:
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
        # The names of the math functions, and of the compiled ones that call them.
        self.callers = set(self.symbols)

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
        names = (function.name for function in _module_of(library).functions)
        return {self.scalar_of[name] for name in names if name in self.scalar_of}

    def serve(self, library: Any) -> None:
        """Makes ready what a finished library calls."""
        if needed := self.needed_by(library):
            functions = _module_of(library).functions
            self.callers.update(one.name for one in functions if "@__clbm_" in str(one))
        if new := needed - self.loaded:
            self._load(
                [name for one in new for name in self._family(one)], library.codegen
            )
            self.loaded |= new

    def _load(self, names: list[str], target: Any) -> None:
        """Compiles functions, and shows them to Numba's linker."""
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


def _module_of(library: Any) -> Any:
    """A library from the cache has its IR only in the form that others link."""
    return library._shared_module or library._final_module


def _shim(name: str, symbol: str, element: str, arity: int) -> str:
    arguments = ", ".join(f"{element} %x{index}" for index in range(arity))
    return f"""define linkonce_odr {element} @"{name}"({arguments}) alwaysinline {_PURE} {{
        %y = call {element} @{symbol}({arguments})
        ret {element} %y
    }}"""
