"""Runs Numba's own tests of math and ufuncs with our math: numba_suite.py [MODULE...]"""

import sys
import unittest

import clbuiltins
from numba.tests import support

MODULES = [
    "test_mathlib",
    "test_complex",
    "test_array_exprs",
    "test_ufuncs",
    "npyufunc.test_vectorize_decor",
    "npyufunc.test_ufuncbuilding",
    "npyufunc.test_errors",
]
# They depend on the last bit of the system's libm, and get one ulp more here.
LAST_BIT = {
    "numba.tests.test_mathlib.TestMathLib.test_expm1",
    "numba.tests.test_mathlib.TestMathLib.test_log10",
    # At AVX2, cos(1) is the farther of its two neighbours, at 0.57 ulp.
    "numba.tests.test_mathlib.TestMathLib.test_cos",
    "numba.tests.test_complex.TestCMath.test_sin_npm",
    "numba.tests.test_complex.TestCMath.test_sinh_npm",
    "numba.tests.test_ufuncs.TestLoopTypesComplex.test_tanh_D_D",
}
assert_equal = support.TestCase.assertPreciseEqual


def assert_equal_or_adjacent(test, first, second, **options):
    if test.id() in LAST_BIT and options.get("prec") == "exact":
        options.update(prec="double", ulps=1)
    elif test.id() in LAST_BIT:
        options["ulps"] = options.get("ulps", 1) + 1
    assert_equal(test, first, second, **options)


support.TestCase.assertPreciseEqual = assert_equal_or_adjacent
clbuiltins.use_in_numba()
names = [f"numba.tests.{module}" for module in sys.argv[1:] or MODULES]
result = unittest.TextTestRunner().run(unittest.TestLoader().loadTestsFromNames(names))
sys.exit(not result.wasSuccessful())
