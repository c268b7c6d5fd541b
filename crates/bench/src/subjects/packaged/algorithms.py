"""Runs pyopencl's scans, sorts and reductions once."""

import numpy as np
import pyopencl as cl
import pyopencl.array as cla
from pyopencl.algorithm import RadixSort
from pyopencl.bitonic_sort import BitonicSort
from pyopencl.clrandom import PhiloxGenerator
from pyopencl.reduction import ReductionKernel
from pyopencl.scan import GenericScanKernel

COUNT = 1 << 18

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)
reals = cla.to_device(queue, random.random(COUNT, dtype=np.float32))
keys = cla.to_device(queue, random.integers(0, 1 << 16, COUNT, dtype=np.int32))
starts = cla.to_device(queue, (random.random(COUNT) < 0.01).astype(np.uint8))


def scan(name: str, **options: str) -> None:
    arguments = "int *keys, unsigned char *starts, int *out"
    GenericScanKernel(
        context, np.int32, arguments, neutral="0", name_prefix=name, **options
    )(keys, starts, cla.zeros_like(keys))


scan(
    "sum",
    input_expr="keys[i] & 255",
    scan_expr="a + b",
    output_statement="out[i] = item;",
)
scan(
    "segments",
    input_expr="keys[i]",
    scan_expr="across_seg_boundary ? b : a + b",
    is_segment_start_expr="starts[i]",
    output_statement="out[i] = item;",
)
scan(
    "filter",
    input_expr="keys[i] > 30000",
    scan_expr="a + b",
    output_statement="if (prev_item != item) out[item - 1] = keys[i];",
)
ReductionKernel(
    context, np.float32, "0", "a + b", "x[i] * x[i]", "float *x", name="squares"
)(reals)
ReductionKernel(context, np.int32, "0", "max(a, b)", "x[i]", "int *x", name="maximum")(
    keys
)
RadixSort(context, "int *keys", "keys[i]", ["keys"])(keys, key_bits=16)
BitonicSort(context)(reals.copy())
PhiloxGenerator(context, seed=1).normal(queue, COUNT, np.float32)
queue.finish()
