"""Keeps NumPy's floating-point warnings right for ufuncs that use our math.

NumPy reads the processor's exception flags after a ufunc's loop. Vector functions compute both sides
of a choice, so they raise flags that do not apply and miss some that do. The loop therefore runs block
by block, and afterwards has the flags that its results call for.
"""

from __future__ import annotations

import math
import platform
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

# Few enough elements that their results are still in the cache.
_BLOCK = 2048
# <fenv.h>'s constants.
_INVALID, _DIVIDE, _OVERFLOW, _UNDERFLOW = (
    (1, 4, 8, 16) if platform.machine() == "x86_64" else (1, 2, 4, 8)
)
_ALL = _INVALID | _DIVIDE | _OVERFLOW | _UNDERFLOW

_INT, _SIZE, _ADDRESS = ir.IntType(32), ir.IntType(64), cgutils.voidptr_t
_REALS = {types.float32: ir.FloatType(), types.float64: ir.DoubleType()}
_LOOP = ir.FunctionType(
    ir.VoidType(),
    [_ADDRESS.as_pointer(), _SIZE.as_pointer(), _SIZE.as_pointer(), _ADDRESS],
)
_DRIVER = ir.FunctionType(ir.VoidType(), [*_LOOP.args, _LOOP.as_pointer()])


class _Column:
    """One block of an argument or of the result, which is of floats."""

    def __init__(self, builder: Any, element: Any, start: Any, step: Any) -> None:
        self.builder, self.element, self.start, self.step = (
            builder,
            element,
            start,
            step,
        )

    def magnitude(self, index: Any) -> Any:
        offset = self.builder.mul(index, self.step)
        address = self.builder.gep(self.start, [offset])
        pointer = self.builder.bitcast(address, self.element.as_pointer())
        fabs = self.builder.module.declare_intrinsic("llvm.fabs", [self.element])
        return self.builder.call(fabs, [self.builder.load(pointer, align=1)])

    def is_finite(self, index: Any) -> Any:
        return self.builder.fcmp_ordered(
            "<", self.magnitude(index), self.element(math.inf)
        )

    def is_number(self, index: Any) -> Any:
        return self.builder.fcmp_ordered("ord", self.magnitude(index), self.element(0))

    def is_zero(self, index: Any) -> Any:
        return self.builder.fcmp_ordered("==", self.magnitude(index), self.element(0))


def _fenv(builder: Any, name: str, flags: Any) -> Any:
    ty = ir.FunctionType(_INT, [_INT])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, ty, name), [flags]
    )


def _flags_of(builder: Any, inputs: list[_Column], result: _Column, index: Any) -> Any:
    """A NaN from numbers is invalid, and an infinity from finite numbers a pole or an overflow."""
    is_infinite = result.is_number(index)
    is_invalid = builder.not_(is_infinite)
    has_zero = cgutils.false_bit
    for column in inputs:
        is_invalid = builder.and_(is_invalid, column.is_number(index))
        is_infinite = builder.and_(is_infinite, column.is_finite(index))
        has_zero = builder.or_(has_zero, column.is_zero(index))
    divided = cgutils.is_true(builder, _fenv(builder, "fetestexcept", _INT(_DIVIDE)))
    cause = builder.select(
        builder.or_(has_zero, divided), _INT(_DIVIDE), _INT(_OVERFLOW)
    )
    otherwise = builder.select(is_infinite, cause, _INT(0))
    return builder.select(is_invalid, _INT(_INVALID), otherwise)


def _may_be_unusual(builder: Any, result: _Column, count: Any) -> Any:
    """False if the results are adjacent and all finite. This loop vectorizes."""
    size = _SIZE(8 if result.element == ir.DoubleType() else 4)
    is_dense = builder.icmp_signed("==", result.step, size)
    dense = _Column(builder, result.element, result.start, size)
    finite = cgutils.alloca_once_value(builder, _SIZE(0))
    with builder.if_then(is_dense), cgutils.for_range(builder, count) as loop:
        one = builder.zext(dense.is_finite(loop.index), _SIZE)
        builder.store(builder.add(builder.load(finite), one), finite)
    return builder.icmp_signed("!=", builder.load(finite), count)


def _judge(builder: Any, columns: list[_Column], count: Any, flags: Any) -> None:
    """Adds those that a block's results call for to the variable `flags`."""
    *inputs, result = columns
    with (
        builder.if_then(_may_be_unusual(builder, result, count)),
        cgutils.for_range(builder, count) as loop,
        builder.if_then(builder.not_(result.is_finite(loop.index))),
    ):
        found = _flags_of(builder, inputs, result, loop.index)
        builder.store(builder.or_(builder.load(flags), found), flags)


@cache
def _driver(codegen: Any, elements: tuple[Any, ...]) -> tuple[str, Any]:
    """The name and library of a function that runs a loop on arrays of these types, the result's last."""
    library = codegen.create_library("clbuiltins")
    module = library.create_ir_module("clbuiltins")
    driver = ir.Function(
        module, _DRIVER, ".".join(["clbuiltins.ufunc", *map(str, elements)])
    )
    arrays, length, strides, data, inner = driver.args
    builder = ir.IRBuilder(driver.append_basic_block())

    places = [_SIZE(place) for place in range(len(elements))]
    bases = [builder.load(builder.gep(arrays, [place])) for place in places]
    steps = [builder.load(builder.gep(strides, [place])) for place in places]
    total = builder.load(length)
    flags = cgutils.alloca_once_value(
        builder, _fenv(builder, "fetestexcept", _INT(_ALL))
    )
    block_arrays = cgutils.alloca_once(builder, _ADDRESS, len(elements))
    with cgutils.for_range_slice(builder, _SIZE(0), total, _SIZE(_BLOCK)) as (first, _):
        rest = builder.sub(total, first)
        count = builder.select(
            builder.icmp_signed("<", rest, _SIZE(_BLOCK)), rest, _SIZE(_BLOCK)
        )
        columns = []
        for element, place, base, step in zip(elements, places, bases, steps):
            start = builder.gep(base, [builder.mul(first, step)])
            builder.store(start, builder.gep(block_arrays, [place]))
            if element:
                columns.append(_Column(builder, element, start, step))
        block_length = cgutils.alloca_once_value(builder, count)
        builder.call(inner, [block_arrays, block_length, strides, data])
        if elements[-1]:
            _judge(builder, columns, count, flags)

    wanted, raised = builder.load(flags), _fenv(builder, "fetestexcept", _INT(_ALL))
    with builder.if_then(builder.icmp_signed("!=", wanted, raised)):
        _fenv(builder, "feclearexcept", _INT(_ALL))
        _fenv(builder, "feraiseexcept", wanted)
    builder.ret_void()
    library.add_ir_module(module)
    library.finalize()
    return driver.name, library


def wrap(library: Any, inner_name: str, signature: Any) -> str:
    """Adds a loop round a ufunc's own to its library, and returns that loop's name."""
    operands = [*signature.args, signature.return_type]
    driver_name, _ = _driver(library.codegen, tuple(map(_REALS.get, operands)))
    module = library.create_ir_module("clbuiltins")
    inner = ir.Function(module, _LOOP, inner_name)
    outer = ir.Function(module, _LOOP, f"clbuiltins.{inner_name}")
    builder = ir.IRBuilder(outer.append_basic_block())
    builder.call(ir.Function(module, _DRIVER, driver_name), [*outer.args, inner])
    builder.ret_void()
    library.add_ir_module(module)
    return outer.name
