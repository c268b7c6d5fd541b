"""Times Numba with and without our math, and prints JSON.

measure.py ARRAYS.json   Races the functions, whose arguments that file holds, and the programs.
measure.py PROGRAM WAY   Times the first two compiles of a process; WAY is `stock` or `ours`.
"""

import json
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import clbuiltins
import numba
import numpy as np
import programs

ROUNDS = 30
SIZES = [4096, 1 << 20]
CALLS = {
    "cbrt": "np.cbrt",
    "fmod": "np.fmod",
    "tgamma": "math.gamma",
    "exp2": "np.exp2",
}


def race(runs: list[Callable[[], Any]], elements: int) -> list[float]:
    """The seconds for an element in each one's fastest run."""
    fastest = [math.inf] * len(runs)
    for _ in range(ROUNDS if elements < 1e5 else 5):
        for index, run in enumerate(runs):
            # Otherwise it would pay for the pages that the one before it gave back.
            run()
            start = time.perf_counter()
            run()
            fastest[index] = min(fastest[index], time.perf_counter() - start)
    return [seconds / elements for seconds in fastest]


def compiled(function: Any, arguments: list[Any], **options: str) -> partial[Any]:
    run = partial(numba.njit(**options)(function), *arguments)
    run()
    return run


def loop(case: dict[str, Any]) -> Callable[[], Any]:
    inputs = [np.array(values, dtype=case["type"]) for values in case["arguments"]]
    names = "xy"[: len(inputs)]
    call = CALLS.get(case["name"], f"math.{case['name']}")
    scope = {"math": math, "np": np}
    text = f"""def loop(out, {", ".join(names)}):
        for i in range(len(out)):
            out[i] = {call}({", ".join(f"{name}[i]" for name in names)})
        return out"""
    exec(text, scope)  # noqa: S102
    return compiled(scope["loop"], [np.empty_like(inputs[0]), *inputs])


def draw(size: int) -> list[Any]:
    return list(np.random.default_rng(5).random((3, size)))


def build(cases: list[dict[str, Any]]) -> tuple[list[Any], list[Any]]:
    whole = [compiled(row[1], draw(1), **row[3]) for row in programs.ALL]
    return [loop(case) for case in cases], [run.func for run in whole]


def compare(cases: list[dict[str, Any]]) -> dict[str, Any]:
    stock_loops, stock_programs = build(cases)
    clbuiltins.use_in_numba()
    our_loops, our_programs = build(cases)
    functions = []
    for ours, stock in zip(our_loops, stock_loops):
        expected = stock()
        tolerance = 64 * np.finfo(expected.dtype).eps
        np.testing.assert_allclose(ours(), expected, tolerance, tolerance)
        functions.append(race([ours, stock], len(expected)))
    rows = []
    for size in SIZES:
        for program, ours, stock in zip(programs.ALL, our_programs, stock_programs):
            title, _, in_numpy, _, counts = program
            runs = [partial(one, *draw(size)) for one in (ours, stock, in_numpy)]
            np.testing.assert_allclose(runs[0](), runs[2](), 1e-9, 1e-9)
            times = race(list(runs), size)
            rows.append(
                {"title": title, "size": size, "counts": counts, "times": times}
            )
    versions = f"Numba {numba.__version__} and NumPy {np.__version__}"
    return {"versions": versions, "functions": functions, "programs": rows}


def first_calls(program: int, way: str) -> list[float]:
    """The CPU time of the process's first compile, with the switch, and of the next program's."""
    times = []
    start = time.process_time()
    if way == "ours":
        clbuiltins.use_in_numba()
    for index in (program, (program + 1) % 3):
        _, function, _, options, _ = programs.ALL[index]
        compiled(function, draw(1), **options)
        times.append(time.process_time() - start)
        start = time.process_time()
    return times


if len(sys.argv) == 2:
    print(json.dumps(compare(json.loads(Path(sys.argv[1]).read_text()))))
else:
    print(json.dumps(first_calls(int(sys.argv[1]), sys.argv[2])))
