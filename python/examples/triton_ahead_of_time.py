"""Compiles a Triton kernel for gfx942 with our math, on any machine: triton_ahead_of_time.py OUT"""

import sys
from pathlib import Path

import clbuiltins
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language.extra import libdevice


@triton.jit
def activation(values: tl.tensor) -> None:
    places = values + tl.arange(0, 64)
    x = tl.load(places)
    y = libdevice.tanh(x) + libdevice.erfinv(x) + libdevice.pow(x, x) + libdevice.j0(x)
    z = libdevice.log1p(x.to(tl.float64)) + libdevice.sin(x.to(tl.float64))
    tl.store(places, y + z.to(tl.float32))


if len(sys.argv) != 2:
    sys.exit(__doc__)
clbuiltins.use_in_triton()
source = ASTSource(activation, signature={"values": "*fp32"})
kernel = triton.compile(source, target=GPUTarget("hip", "gfx942", 64))
Path(sys.argv[1]).write_bytes(kernel.asm["hsaco"])
