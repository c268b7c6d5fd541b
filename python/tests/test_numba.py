"""`use_in_numba()`. What needs a process of its own runs as a script."""

import math
import os
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path
from unittest import mock

import clbuiltins
import numba
import numpy as np

clbuiltins.use_in_numba()

X = np.linspace(0.05, 0.95, 211)
CALLS = """math.sin(x) math.cos(x) math.tan(x) math.asin(x) math.acos(x) math.atan(x) math.sinh(x)
    math.cosh(x) math.tanh(x) math.asinh(x) math.atanh(x) math.exp(x) math.expm1(x) math.log(x)
    math.log2(x) math.log10(x) math.log1p(x) math.erf(x) math.erfc(x) math.gamma(x) math.lgamma(x)
    math.atan2(x,y) math.hypot(x,y) x**y np.exp2(x) np.cbrt(x) np.fmod(x,y) np.arccosh(x+y+y)""".split()  # noqa: SIM905


def is_vectorized(function):
    """Whether it calls one of our vector functions."""
    lines = function.inspect_llvm(function.signatures[0]).splitlines()
    return any("call" in line and "> @__clbm_" in line for line in lines)


def run(script, **environment):
    with tempfile.TemporaryDirectory() as folder:
        return run_in(Path(folder), script, **environment)


def run_in(folder, script, *arguments, **environment):
    path = folder / "script.py"
    if not path.exists():
        path.write_text(script)
    command = [sys.executable, str(path), *arguments]
    return subprocess.check_output(
        command, env=os.environ | environment, text=True
    ).split()


class Values(unittest.TestCase):
    def test_loops_vectorize_and_keep_their_values(self):
        # One function for all, since each compile takes a while.
        loops = "".join(
            f"  for i in range(len(xs)):\n    x = xs[i]; y = ys[i]; out[{row}, i] = {call}\n"
            for row, call in enumerate(CALLS)
        )
        scope = {"math": math, "np": np}
        exec(f"def every(out, xs, ys):\n{loops}  return out", scope)  # noqa: S102
        for dtype in (np.float32, np.float64):
            every = numba.njit(scope["every"])
            xs, ys = X.astype(dtype), (1 + X[::-1] / 9).astype(dtype)
            got = every(np.empty((len(CALLS), len(X)), dtype), xs, ys)
            ir = every.inspect_llvm(every.signatures[0])
            lines = [
                line
                for line in ir.splitlines()
                if "call" in line and "> @__clbm_" in line
            ]
            names = {line.partition("@__clbm_")[2].partition("_")[0] for line in lines}
            self.assertEqual(len(names), len(CALLS), names)
            for i in range(len(X)):
                alone = every(
                    np.empty((len(CALLS), 1), dtype), xs[i : i + 1], ys[i : i + 1]
                )
                np.testing.assert_array_equal(alone[:, 0], got[:, i])
            expected = scope["every"](np.empty(got.shape), xs.tolist(), ys.tolist())
            np.testing.assert_allclose(got, expected, 8 * np.finfo(dtype).eps, 1e-15)

    def test_every_kind_of_function_gives_the_same_bits(self):
        @numba.njit
        def loop(x):
            out = np.empty_like(x)
            for i in range(len(x)):
                out[i] = math.tan(x[i])
            return out

        @numba.guvectorize(["void(f8[:], f8[:])"], "(n)->(n)")
        def general(x, out):
            for i in range(len(x)):
                out[i] = math.tan(x[i])

        x = np.linspace(-9, 9, 5003)
        expression = numba.njit(lambda x: np.tan(x))
        forms = [
            expression,
            general,
            numba.njit(parallel=True)(lambda x: np.tan(x)),
            numba.vectorize(lambda x: math.tan(x)),
            numba.vectorize(["f8(f8)"], target="parallel")(lambda x: math.tan(x)),
        ]
        for form in forms:
            np.testing.assert_array_equal(form(x), loop(x))
            np.testing.assert_array_equal(form(x[::-2]), loop(x)[::-2])
        self.assertTrue(is_vectorized(loop) and is_vectorized(expression))
        self.assertTrue(is_vectorized(forms[2]))
        self.assertNotEqual(list(loop(x)), [math.tan(one) for one in x])

    def test_a_sum_vectorizes_and_keeps_its_order(self):
        @numba.njit
        def total(x):
            result = 0.0
            for i in range(len(x)):
                result += math.exp(x[i])
            return result

        self.assertEqual(total(X), np.cumsum(numba.njit(lambda x: np.exp(x))(X))[-1])
        self.assertTrue(is_vectorized(total))

    def test_simple_powers_stay_instructions(self):
        power = numba.njit(lambda x: x**2.0 + x**0.5)
        self.assertEqual(power(4.0), 18)
        self.assertNotIn("@__clbm_", power.inspect_llvm(power.signatures[0]))

    def test_numpy_warns_of_what_the_results_show(self):
        power = numba.vectorize(["f8(f8, f8)"])(lambda x, y: x**y)
        cases = [
            (0, 1.5, None),
            (math.nan, 1.5, None),
            (math.inf, 1.5, None),
            (-1, 1.5, "invalid"),
            (0, -1.5, "divide"),
            (1e300, 1.5, "overflow"),
        ]
        for x, y, cause in cases:
            for step in (1, 2):
                bases, out = np.ones(5001), np.empty(5001 * step)[::step]
                bases[2500] = x
                with warnings.catch_warnings(record=True) as caught:
                    warnings.simplefilter("always")
                    power(bases, y, out=out)
                causes = [str(one.message).split()[0] for one in caught]
                self.assertEqual(causes, [cause] if cause else [], (x, y))


CACHED = """
import hashlib, math, sys, clbuiltins, numba, numpy as np
if sys.argv[1] != "stock":
    clbuiltins.use_in_numba(sys.argv[1])
@numba.njit(cache=True)
def serial(x): return np.tan(x)
@numba.njit(cache=True, parallel=True)
def parallel(x): return np.sinh(x)
@numba.vectorize(["f8(f8)"], cache=True)
def ufunc(x): return math.erfc(x)
x = np.linspace(-9, 9, 999)
for function in (serial, parallel, ufunc):
    print(hashlib.md5(function(x)).hexdigest())
print(len(serial.stats.cache_hits) + len(parallel.stats.cache_hits))
"""

LEVEL = """
import math, clbuiltins, numba, numpy as np
early = numba.njit(lambda x: np.exp(x))
early(np.ones(99))
clbuiltins.use_in_numba()
late = numba.njit(lambda x: np.sin(x) + early(x))
assert abs(late(np.ones(99)) - math.sin(1) - math.e).max() < 1e-15
ir = late.inspect_llvm(late.signatures[0])
print(*(name for name in clbuiltins.selectors() if name.startswith("CPU64")
        and clbuiltins.math_symbol("sin", name).symbol in ir))
"""

WIDTHS = """
import math, clbuiltins, numba, numpy as np
from numba.core.codegen import JITCodeLibrary
clbuiltins.use_in_numba()
texts, finalize = [], JITCodeLibrary.finalize
JITCodeLibrary.finalize = lambda it: (finalize(it), texts.append(it.get_llvm_str()))
one = numba.njit(lambda x: math.sin(x))
@numba.njit
def loop(x):
    for i in range(len(x)): x[i] = one(x[i])
for function in [loop, numba.njit(lambda x: np.sin(x)), numba.njit(parallel=True)(lambda x: np.sin(x)),
                 numba.vectorize(lambda x: math.sin(x)), numba.njit(lambda x: x * x)]:
    texts.clear()
    function(np.ones(99))
    print(any("store <8 x double>" in text for text in texts))
"""

SAME_BITS = """
import hashlib, clbuiltins, numba, numpy as np
clbuiltins.use_in_numba("reproducible")
x = np.arange(1, 9999) / 777
every = numba.njit(lambda x, y: (np.exp(x) * x + np.log(x) * np.tan(x), x**2.0, x**y))
mixed, constant, variable = every(x, 2.0)
assert (constant == variable).all()
print(hashlib.md5(mixed).hexdigest())
"""


class Processes(unittest.TestCase):
    def test_the_cache_keeps_each_math_apart(self):
        ways = ["stock", "precise", "fast"]
        with tempfile.TemporaryDirectory() as folder:
            cold = [run_in(Path(folder), CACHED, way) for way in ways]
            warm = [run_in(Path(folder), CACHED, way) for way in ways]
        self.assertEqual([words.pop() for words in cold + warm], list("000222"))
        self.assertEqual(cold, warm)
        self.assertEqual(len({word for words in cold for word in words}), 9)

    @unittest.skipUnless("AVX" in clbuiltins.host(), "needs AVX")
    def test_the_level_follows_numbas_settings(self):
        for settings in [{"NUMBA_CPU_NAME": "generic"}, {"NUMBA_ENABLE_AVX": "0"}]:
            self.assertEqual(run(LEVEL, **settings), ["CPU64_Library_Generic"])

    @unittest.skipUnless("AVX" in clbuiltins.host(), "needs AVX")
    def test_reproducible_math_is_the_same_at_each_level(self):
        self.assertEqual(run(SAME_BITS), run(SAME_BITS, NUMBA_CPU_NAME="generic"))

    @unittest.skipUnless(clbuiltins.host() == "CPU64_Library_AVX512", "needs AVX-512")
    def test_intels_processors_fill_their_registers(self):
        self.assertEqual(
            run(WIDTHS, NUMBA_CPU_NAME="skylake-avx512"), ["True"] * 4 + ["False"]
        )

    def test_other_releases_and_accuracies_are_refused(self):
        for version in ["0.60.0", "0.99.0rc1", "0+unknown"]:
            with mock.patch("numba.__version__", version):
                self.assertRaisesRegex(
                    RuntimeError, "supports Numba", clbuiltins.use_in_numba
                )
        self.assertRaisesRegex(RuntimeError, "precise", clbuiltins.use_in_numba, "fast")
        clbuiltins.use_in_numba("Precise")
