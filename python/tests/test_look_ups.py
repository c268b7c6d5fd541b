"""The wheel's look-ups and cuts."""

import unittest
from functools import partial

import clbuiltins

AVX2 = "CPU64_Library_AVX2"


class LookUps(unittest.TestCase):
    def test_host_is_a_target(self):
        self.assertIn(clbuiltins.host(), clbuiltins.selectors())
        self.assertEqual(
            clbuiltins.lib_descs(" Host"), clbuiltins.lib_descs(clbuiltins.host())
        )

    def test_symbols_are_found_in_link_order(self):
        self.assertEqual(clbuiltins.find_symbol("_Z3sinDv8_f", AVX2), "avx2.x86-64")
        self.assertEqual(
            clbuiltins.find_symbol("_Z3sinDv8_f", AVX2, "fast"), "fast.avx2.x86-64"
        )
        self.assertIsNone(clbuiltins.find_symbol("sinf", AVX2))

    def test_a_cut_has_c_names_only_on_request(self):
        names = ["_Z3sinf", "sinf", "mine"]
        self.assertEqual(clbuiltins.cut(names, "gfx90a").undefined, ["sinf", "mine"])
        cut = clbuiltins.cut(iter(names), "gfx90a", libm=True)
        self.assertEqual((cut.bitcode[:2], cut.undefined), (b"BC", ["mine"]))

    def test_math_symbols_agree_with_the_mappings(self):
        wide = clbuiltins.math_symbol("llvm.exp.v4f64", AVX2)
        self.assertEqual(clbuiltins.math_symbol("exp", AVX2, lanes=4), wide)
        row = ("exp", wide.symbol, 4, "_ZGV_LLVM_N4v")
        self.assertIn(row, clbuiltins.vector_mappings(AVX2))
        self.assertEqual(clbuiltins.cut([wide.symbol], AVX2).undefined, [])
        self.assertTrue(clbuiltins.math_symbol("llvm.sqrt.f32", AVX2).is_instruction)
        for name, lanes in [
            ("expl", None),
            ("exp", 0),
            ("exp", -1),
            ("exp", (1 << 32) + 4),
        ]:
            self.assertIsNone(clbuiltins.math_symbol(name, AVX2, lanes=lanes))

    def test_each_accuracy_has_its_own_symbols(self):
        symbols = {
            clbuiltins.math_symbol("exp", AVX2, one) for one in clbuiltins.accuracies()
        }
        self.assertEqual(len(symbols), len(clbuiltins.accuracies()))

    def test_reproducible_math_has_its_files_or_is_refused(self):
        for target, first in [("gfx90a", "gcn"), (AVX2, "avx2.x86-64")]:
            libraries = clbuiltins.lib_descs(target, "reproducible")
            self.assertEqual(libraries[0].name, f"reproducible.{first}")
            self.assertEqual({one.read_bytes()[:2] for one in libraries}, {b"BC"})
        calls = [
            clbuiltins.lib_descs,
            clbuiltins.vector_mappings,
            partial(clbuiltins.cut, []),
            partial(clbuiltins.find_symbol, "_Z3sinf"),
            partial(clbuiltins.math_symbol, "sinf"),
        ]
        for call in calls:
            for target, cause in [("cypress", "no double"), ("gfx803", "subnormal")]:
                self.assertRaisesRegex(ValueError, cause, call, target, "reproducible")

    def test_bad_input_names_its_cause(self):
        self.assertRaisesRegex(TypeError, "list", clbuiltins.cut, "_Z3sinf", AVX2)
        self.assertRaisesRegex(ValueError, "NUL", clbuiltins.cut, ["_Z3sinf\0x"], AVX2)
        self.assertRaisesRegex(
            ValueError, "try gfx900", clbuiltins.math_symbol, "sin", "gfx90z"
        )
        self.assertRaisesRegex(ValueError, "precise", clbuiltins.use_in_numba, "quick")
