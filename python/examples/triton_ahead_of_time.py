"""Compiles a Triton kernel with our libraries, on any machine: triton_ahead_of_time.py OUT

OUT ends in .hsaco for AMD's gfx942, or in .cubin for NVIDIA's sm_90.
"""

import sys
from pathlib import Path

import clbuiltins
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language.extra import libdevice

TARGETS = {
    ".hsaco": GPUTarget("hip", "gfx942", 64),
    ".cubin": GPUTarget("cuda", 90, 32),
}


@triton.jit
def activation(values: tl.tensor) -> None:
    places = values + tl.arange(0, 64)
    x = tl.load(places)
    tl.device_assert(tl.abs(x) < 1, "erfinv needs a number between -1 and 1")
    y = libdevice.tanh(x) + libdevice.erfinv(x) + libdevice.pow(x, x) + libdevice.j0(x)
    z = libdevice.log1p(x.to(tl.float64)) + libdevice.sin(x.to(tl.float64))
    tl.device_print("y", y)
    tl.store(places, y + z.to(tl.float32))


output = Path(sys.argv[-1])
if len(sys.argv) != 2 or output.suffix not in TARGETS:
    sys.exit(__doc__)
clbuiltins.use_in_triton()
source = ASTSource(activation, signature={"values": "*fp32"})
kernel = triton.compile(source, target=TARGETS[output.suffix], options={"debug": True})
output.write_bytes(kernel.asm[output.suffix[1:]])
