"""Runs Numba's own tests of math and ufuncs with our math: numba_suite.py [MODULE...]"""

import sys
import unittest

import clbuiltins

MODULES = [
    "test_mathlib",
    "test_cmath",
    "test_complex",
    "test_array_exprs",
    "test_ufuncs",
    "npyufunc.test_vectorize_decor",
    "npyufunc.test_ufuncbuilding",
    "npyufunc.test_errors",
    "npyufunc.test_caching",
]

clbuiltins.use_in_numba()
names = [f"numba.tests.{module}" for module in sys.argv[1:] or MODULES]
result = unittest.TextTestRunner().run(unittest.TestLoader().loadTestsFromNames(names))
sys.exit(not result.wasSuccessful())
