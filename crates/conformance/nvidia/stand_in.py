"""Runs Triton, torch.compile and JAX on an NVIDIA GPU, on the file of `export-libdevice`.

Usage: stand_in.py DIR NVIDIAS_LIBDEVICE [CHECK...]. DIR is the exported folder. NVIDIA's file is
only the peer; move the installed copies away to show that nothing else needs them. The check
`wheel` imports clbuiltins.
"""

import ast
import importlib.util
import inspect
import math
import multiprocessing
import os
import re
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy

TYPES = {"fp32": "float32", "fp64": "float64"}
BLOCK = 256
COUNT = 1 << 16
# Both libraries may err by this much, in ulp. Any other function must give the same bits.
APPROXIMATE = (
    r"a?(sin|cos|tan)(h|pi|2)?|exp(2|10|m1)?|log(2|10|1p)?|r?(cbrt|hypot|norm[34]d)|rsqrt|pow"
    r"|erfc?(inv|x)?|normcdf(inv)?|[lt]gamma|cyl_bessel_i[01]|[jy][01n]|fast_.*"
)
ULP = 16
# These cancel at their zeros, where CUDA promises only an absolute error.
ABSOLUTE = {"float32": 4.4e-6, "float64": 1e-11}
CANCELS = r"[jy][01n]|lgamma"
# The special functions, each with the interval on which it is timed.
TIMED = {
    **dict.fromkeys(["j0", "j1", "y0", "y1", "jn", "yn"], (0.1, 20.0)),
    **dict.fromkeys(["cyl_bessel_i0", "cyl_bessel_i1"], (-12.0, 12.0)),
    "erfinv": (-0.99, 0.99),
    "erfcinv": (0.01, 1.99),
    "erfcx": (-4.0, 12.0),
    "normcdf": (-5.0, 5.0),
    "normcdfinv": (0.01, 0.99),
    "rcbrt": (-100.0, 100.0),
    **dict.fromkeys(["rhypot", "norm3d", "rnorm3d", "norm4d", "rnorm4d"], (-10, 10)),
}
# For precise math: CUDA's figures for float, plus the half ulp from which they count.
LIMITS = {
    **dict.fromkeys(["j0", "j1", "y0", "y1"], 9.5),
    **dict.fromkeys(["cyl_bessel_i0", "cyl_bessel_i1"], 6.5),
    "erfinv": 2.5,
    "erfcinv": 4.5,
    "erfcx": 4.5,
    "normcdf": 5.5,
    "normcdfinv": 5.5,
    "rcbrt": 1.5,
    "rsqrt_rn": 0.5,
}


class Overload(NamedTuple):
    name: str
    parameters: list[str]
    result: str


def overloads() -> list[Overload]:
    """Read from the tables in the source of Triton's libdevice module."""
    from triton.language.extra.cuda import libdevice

    def types(node: ast.AST) -> list[str]:
        names = re.findall(r"dtype\('(\w+)'\)", ast.unparse(node))
        return [TYPES.get(name, name) for name in names]

    return [
        Overload(function.name, types(key), types(value)[0])
        for function in ast.parse(inspect.getsource(libdevice)).body
        if isinstance(function, ast.FunctionDef)
        for table in ast.walk(function)
        if isinstance(table, ast.Dict)
        for key, value in zip(table.keys, table.values)
        if key
    ]


def kernel(parameters: str, *lines: str) -> Any:
    """Triton reads a kernel's source from its file."""
    path = Path(tempfile.mkdtemp()) / "generated.py"
    head = "import triton\nimport triton.language as tl\n"
    head += "from triton.language.extra import libdevice\n@triton.jit\n"
    index = f"i = tl.program_id(0).to(tl.int64) * {BLOCK} + tl.arange(0, {BLOCK})"
    path.write_text("\n    ".join([f"{head}def k({parameters}):", index, *lines]))
    spec = importlib.util.spec_from_file_location("generated", path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.k


def on_card(array: Any) -> Any:
    import torch

    return torch.from_numpy(array).cuda()


def arguments(overload: Overload) -> list[Any]:
    """Special values against each other, then any bits and moderate numbers."""
    random, count = numpy.random.default_rng(1), COUNT
    columns = []
    for position, name in enumerate(overload.parameters):
        dtype = numpy.dtype(name)
        column = numpy.frombuffer(random.bytes(count * dtype.itemsize), dtype).copy()
        if dtype.kind == "f":
            info = numpy.finfo(dtype)
            special = [
                0,
                1,
                0.5,
                2,
                2.5,
                3,
                info.max,
                info.tiny,
                info.tiny / 8,
                math.inf,
            ]
            special += [-float(x) for x in special] + [math.nan]
            column[count // 4 :] = random.normal(size=count - count // 4)
            column[count // 2 :] *= 10
        else:
            special = [0, 1, 2, 3, 7, numpy.iinfo(dtype).max, numpy.iinfo(dtype).min]
            column[count // 2 :] = random.integers(0, 30, count // 2)
        crossed = numpy.resize(
            numpy.repeat(numpy.array(special, dtype), 21**position), 9261
        )
        column[: len(crossed)] = crossed
        is_order = overload.name in ("jn", "yn") and position == 0
        columns.append(column % 30 - 1 if is_order else column)
    return columns


def evaluate(file: str, flushes: bool, overload: Overload, columns: list[Any]) -> Any:
    names = [f"a{index}" for index in range(len(columns))]
    loads = ", ".join(f"tl.load({name} + i)" for name in names)
    call = f"tl.store(out + i, libdevice.{overload.name}({loads}))"
    out = on_card(numpy.zeros(COUNT, overload.result))
    launch = kernel(", ".join(["out", *names]), call)[(COUNT // BLOCK,)]
    launch(
        out,
        *map(on_card, columns),
        extern_libs={"libdevice": file},
        enable_reflect_ftz=flushes,
    )
    return out.cpu().numpy()


def agree(overload: Overload, ours: Any, theirs: Any) -> Any:
    same = ours.view(f"u{ours.itemsize}") == theirs.view(f"u{ours.itemsize}")
    if ours.dtype.kind == "f":
        same |= numpy.isnan(ours) & numpy.isnan(theirs)
    if re.fullmatch(APPROXIMATE, overload.name):
        limit = ULP * numpy.spacing(abs(theirs))
        if re.fullmatch(CANCELS, overload.name):
            limit = numpy.maximum(8 * limit, ABSOLUTE[overload.result])
        same |= (abs(ours - theirs) <= limit) & (ours != theirs)
    return same


def is_subnormal(x: Any) -> Any:
    return (x.dtype == "float32") & (x != 0) & (abs(x) < 2.0**-126)


def flushed(x: Any) -> Any:
    return numpy.where(is_subnormal(x), x * 0, x).astype(x.dtype)


def differences(
    overload: Overload, columns: list[Any], ours: Any, theirs: Any, right: Any
) -> str:
    wrong = numpy.flatnonzero(~right)
    cases = [
        f"\n    {[column[i].item() for column in columns]}: {ours[i]!r}, not {theirs[i]!r}"
        for i in wrong[:: len(wrong) // 4 + 1]
    ]
    return f"{overload}: {len(wrong)} differ{''.join(cases)}" if cases else ""


def compare(files: list[str], overload: Overload) -> list[str]:
    """Where ours differs from NVIDIA's, with subnormals kept and with them flushed."""
    import scipy.special

    numpy.seterr(all="ignore")
    columns = arguments(overload)
    ours, theirs = (evaluate(file, False, overload, columns) for file in files)
    right = agree(overload, ours, theirs)
    # NVIDIA's hypot overflows early, its jn is NaN at small arguments, its yn is +inf at -0, and
    # its integer power loses digits.
    arbiters = {"hypot": numpy.hypot, "pow": numpy.power, "jn": scipy.special.jv}
    if arbiter := (arbiters | {"yn": scipy.special.yv}).get(overload.name):
        exact = arbiter(*(column.astype("float64") for column in columns)).astype(
            ours.dtype
        )
        right |= agree(overload, ours, exact) | (ours == exact)
    reports = [differences(overload, columns, ours, theirs, right)]

    # Flushing, NVIDIA's gives junk for some subnormals. Ours may instead take them as zeros.
    ours, theirs = (evaluate(file, True, overload, columns) for file in files)
    on_zeros = flushed(evaluate(files[0], False, overload, list(map(flushed, columns))))
    right = agree(overload, ours, theirs) | agree(overload, ours, on_zeros)
    return [*reports, differences(overload, columns, ours, theirs, right)]


def in_parallel(function: Callable[[Any], Any], items: list[Any]) -> list[Any]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(mp_context=context) as pool:
        return list(pool.map(function, items))


def check_triton(files: list[str]) -> bool:
    """Every overload of Triton's libdevice module, beside NVIDIA's."""
    every = overloads()
    reports = in_parallel(partial(compare, files), every)
    failures = [report for both in reports for report in both if report]
    print(*failures, f"{len(every)} overloads, {len(failures)} failures", sep="\n")
    return not failures


def worst_error(file: str, name: str) -> float:
    """In ulp, over all floats, against the double function. From 12 on, J and Y count in ulp of
    their amplitude."""
    exact = "1 / tl.sqrt(wide)" if name == "rsqrt_rn" else f"libdevice.{name}(wide)"
    amplitude = "tl.sqrt(0.6366 / tl.maximum(tl.abs(wide), 12))"
    size = f"tl.where(tl.abs(wide) < 12, tl.abs(exact), {amplitude})"
    measure = kernel(
        "worst",
        "x = i.to(tl.int32).to(tl.float32, bitcast=True)",
        "wide = x.to(tl.float64)",
        f"y = libdevice.{name}(x)",
        f"exact = {exact}",
        f"size = {size if re.fullmatch(CANCELS, name) else 'tl.abs(exact)'}",
        "unit = tl.minimum(tl.maximum(libdevice.ilogb(size), -126), 127) - 23",
        "error = libdevice.ldexp(tl.abs(y - exact), -unit).to(tl.float32)",
        "error = tl.where(error == error, error, float('inf'))",
        "same = (y == exact.to(tl.float32)) | ((y != y) & (exact != exact))",
        "error = tl.max(tl.where(same, 0, error))",
        "tl.atomic_max(worst + tl.program_id(0) % 4096, error, sem='relaxed')",
    )
    worst = on_card(numpy.zeros(4096, "float32"))
    measure[(2**32 // BLOCK,)](
        worst, extern_libs={"libdevice": file}, enable_reflect_ftz=False
    )
    return float(worst.max())


def check_every_float(files: list[str]) -> bool:
    errors = dict(
        zip(LIMITS, in_parallel(partial(worst_error, files[0]), list(LIMITS)))
    )
    for name, error in errors.items():
        print(f"{name}: {error:.2f} ulp, of {LIMITS[name]}")
    return all(error <= LIMITS[name] for name, error in errors.items())


def seconds(file: str, overload: Overload) -> float:
    """Each work-item makes 256 calls, along a quarter of the interval from a start of its own."""
    import triton.testing

    (low, high), count = TIMED[overload.name], 1 << 21
    random = numpy.random.default_rng(1)
    starts = random.uniform(low, low + (high - low) * 0.75, (4, count))
    names = [f"x{i}" for i, name in enumerate(overload.parameters) if name != "int32"]
    order = ["order"] * (len(overload.parameters) - len(names))
    loop = kernel(
        "p, order",
        *(f"{x} = tl.load(p + {row * count} + i)" for row, x in enumerate(names)),
        f"total = tl.zeros_like({names[0]})",
        "for _ in range(256):",
        f"    total += libdevice.{overload.name}({', '.join(order + names)})",
        *(f"    {x} += {(high - low) / 1024}" for x in names),
        f"tl.store(p + {4 * count} + i, total)",
    )
    data = on_card(numpy.resize(starts.astype(overload.result), 5 * count))
    launch = partial(loop[(count // BLOCK,)], data, 5, extern_libs={"libdevice": file})
    return float(triton.testing.do_bench(launch, 5, 25, return_mode="min")) / 1000


def compile_timed(files: list[str], overload: Overload) -> None:
    for file in files:
        seconds(file, overload)


def check_speed(files: list[str]) -> bool:
    """NVIDIA's time over ours."""
    timed = [overload for overload in overloads() if overload.name in TIMED]
    in_parallel(partial(compile_timed, files), timed)
    ratios: dict[str, list[float]] = {name: [] for name in TYPES.values()}
    for overload in timed:
        ours, theirs = (seconds(file, overload) for file in files)
        ratios[overload.result].append(theirs / ours)
        print(f"{overload.name} {overload.result}: {theirs / ours:.2f}")
    means = {
        name: float(numpy.exp(numpy.log(all).mean())) for name, all in ratios.items()
    }
    print("geometric means:", means)
    return min(means.values()) >= 1


def check_torch(files: list[str]) -> bool:
    """A transformer layer with dropout learns one batch, and without dropout matches eager mode."""
    import torch

    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(
        64, 4, 128, 0.1, "gelu", batch_first=True
    ).cuda()
    compiled = torch.compile(layer, fullgraph=True)
    x, target = torch.randn(2, 8, 16, 64, device="cuda")
    optimizer = torch.optim.Adam(layer.parameters(), 1e-2)
    losses = []
    for _ in range(100):
        optimizer.zero_grad()
        loss = torch.nn.functional.mse_loss(compiled(x), target)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    drops = not torch.equal(compiled(x), compiled(x))
    layer.eval()
    difference = (compiled(x) - layer(x)).abs().max().item()
    print(f"loss {losses[0]:.3f} to {losses[-1]:.3f}; {difference:.1e} from eager mode")
    return bool(drops and losses[-1] < losses[0] / 2 and difference < 1e-4)


def compiled_erfinv(uses_ours: bool) -> bytes:
    import torch

    if uses_ours:
        import clbuiltins

        clbuiltins.use_in_triton()
    x = torch.linspace(-0.99, 0.99, COUNT, device="cuda")
    return bytes(torch.compile(torch.erfinv)(x).cpu().numpy().tobytes())


def check_wheel(files: list[str]) -> bool:
    """use_in_triton() takes effect although torch.compile's cache holds NVIDIA's code."""
    results = []
    for file, uses_ours in [(files[0], False), (files[1], False), (files[1], True)]:
        if not uses_ours:
            os.environ["TORCHINDUCTOR_CACHE_DIR"] = tempfile.mkdtemp()
        os.environ["TRITON_LIBDEVICE_PATH"] = file
        results += in_parallel(compiled_erfinv, [uses_ours])
    os.environ["TRITON_LIBDEVICE_PATH"] = files[0]
    ours, theirs, switched = results
    print(f"the libraries differ: {ours != theirs}; it gives ours: {switched == ours}")
    return bool(theirs != ours == switched)


def check_jax(files: list[str]) -> bool:
    """JAX's math in both types, against NumPy's and SciPy's doubles."""
    import jax
    import scipy.special

    jax.config.update("jax_enable_x64", True)
    names = "sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arctanh exp exp2 expm1 log"
    names += " log1p log2 cbrt sqrt rint arctan2 power fmod hypot"
    pairs = [(getattr(jax.numpy, name), getattr(numpy, name)) for name in names.split()]
    for name in ["erf", "erfc", "erfinv", "ndtr", "gamma", "i0"]:
        pairs.append((getattr(jax.scipy.special, name), getattr(scipy.special, name)))
    worst = 0.0
    for dtype in TYPES.values():
        data = numpy.random.default_rng(1).uniform(0.01, 0.99, (2, 4096)).astype(dtype)
        for function, reference in pairs:
            inputs = data[: reference.nin if hasattr(reference, "nin") else 1]
            result, exact = (
                jax.jit(function)(*inputs),
                reference(*inputs.astype("float64")),
            )
            error = abs(numpy.asarray(result) - exact) / numpy.maximum(abs(exact), 1e-3)
            worst = max(
                worst,
                float(numpy.nan_to_num(error, nan=1).max() / numpy.finfo(dtype).eps),
            )
    platform = jax.devices()[0].platform
    print(
        f"{len(pairs)} functions on the {platform}; the worst is {worst:.1f} epsilon off"
    )
    # The last bits of a tangent tell the libraries apart.
    tan = Overload("tan", ["float32"], "float32")
    x = numpy.linspace(-9, 9, COUNT, dtype="float32")
    result = numpy.asarray(jax.jit(jax.numpy.tan)(x))
    ours, theirs = (
        (evaluate(file, False, tan, [x]) == result).mean() for file in files
    )
    print(f"its tangents are ours in {ours:.1%} of cases, and NVIDIA's in {theirs:.1%}")
    return bool(platform == "gpu" and worst < 64 and ours == 1 > theirs)


CHECKS = {
    "triton": check_triton,
    "every-float": check_every_float,
    "speed": check_speed,
    "torch": check_torch,
    "jax": check_jax,
    "wheel": check_wheel,
}

if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(CHECKS):
        sys.exit(f"{__doc__}The checks: {', '.join(CHECKS)}.")
    root = Path(sys.argv[1]).resolve()
    ours = str(root / "nvvm/libdevice/libdevice.10.bc")
    os.environ.update(TRITON_LIBDEVICE_PATH=ours, CUDA_ROOT=str(root))
    os.environ.update(TORCHINDUCTOR_CACHE_DIR=tempfile.mkdtemp())
    os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE="false")
    chosen = sys.argv[3:] or list(CHECKS)
    failed = [name for name in chosen if not CHECKS[name]([ours, sys.argv[2]])]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
