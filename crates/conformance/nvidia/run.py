"""Runs a bundle from `conformance nvidia prepare` on this machine's NVIDIA GPU. It needs CuPy alone.

Usage: run.py BUNDLE. It writes BUNDLE/results.json and BUNDLE/results.bin for `conformance nvidia report`.
"""

import json
import sys
from pathlib import Path
from typing import Any

import cupy
import numpy


def run(bundle: Path, job: dict[str, Any], module: Any) -> tuple[list[bytes], float]:
    """Returns the job's output buffers and its shortest time in seconds."""
    buffers = [
        cupy.asarray(numpy.fromfile(bundle / buffer["file"], numpy.uint8))
        if buffer["file"]
        else cupy.zeros(buffer["size"], numpy.uint8)
        for buffer in job["buffers"]
    ]
    arguments = (*buffers, *map(numpy.uint64, job["scalars"]))
    kernel = module.get_function(job["kernel"])
    times = []
    for _ in range(job["repeats"]):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        kernel((job["groups"],), (job["group_size"],), arguments)
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end) / 1000)
    outputs = zip(buffers, job["buffers"])
    return [data.get().tobytes() for data, buffer in outputs if buffer["output"]], min(
        times
    )


def main(bundle: Path) -> None:
    modules: dict[str, Any] = {}
    replies = {}
    with open(bundle / "results.bin", "wb") as data:
        for key, job in json.loads((bundle / "jobs.json").read_text()).items():
            if job["ptx"] not in modules:
                modules[job["ptx"]] = cupy.RawModule(path=str(bundle / job["ptx"]))
            outputs, seconds = run(bundle, job, modules[job["ptx"]])
            replies[key] = {"offset": data.tell(), "seconds": seconds}
            data.writelines(outputs)
    card = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    (bundle / "results.json").write_text(json.dumps({"card": card, "replies": replies}))
    print(f"{len(replies)} kernels ran on the {card}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
