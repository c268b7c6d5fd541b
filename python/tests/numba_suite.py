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
# They expect the very bits of the system's libm, and get one ulp of room here.
LAST_BIT = {
    "numba.tests.test_mathlib.TestMathLib.test_expm1",
    "numba.tests.test_mathlib.TestMathLib.test_log10",
}
assert_equal = support.TestCase.assertPreciseEqual


def assert_equal_or_adjacent(test, first, second, **options):
    if test.id() in LAST_BIT and options.get("prec") == "exact":
        options.update(prec="double", ulps=1)
    assert_equal(test, first, second, **options)


support.TestCase.assertPreciseEqual = assert_equal_or_adjacent
clbuiltins.use_in_numba()
names = [f"numba.tests.{module}" for module in sys.argv[1:] or MODULES]
result = unittest.TextTestRunner().run(unittest.TestLoader().loadTestsFromNames(names))
sys.exit(not result.wasSuccessful())
