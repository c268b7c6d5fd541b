"""Fills the wheel from the `clbuiltins` command, so that it matches the crate.

The command is the one that $CLBUILTINS names, and the C API's library the one that
$CLBUILTINS_LIBRARY names. Otherwise cargo builds them from this checkout.
"""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROCM_FOLDER = "rocm/amdgcn/bitcode"
# HSAIL's three libraries are stored only once, in the ROCm folder and under ROCm's
# names.
ROCM_NAMES = {"gcn": "opencl", "hsail-amd-ci": "ocml", "hsail": "ockl"}


def place(name: str, exported: Path, data: Path) -> str:
    """Copies a library into `data`, unless the ROCm folder has it, and gives its path there."""
    in_rocm = f"{ROCM_FOLDER}/{ROCM_NAMES.get(name, name)}.bc"
    if (data / in_rocm).exists():
        return in_rocm
    shutil.copy(exported / f"{name}.bc", data / "bitcode")
    return f"bitcode/{name}.bc"


class ExportLibraries(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = TemporaryDirectory()
        data, exported = (Path(self.folder.name, name) for name in ["data", "exported"])
        (data / "bitcode").mkdir(parents=True)
        selectors = json.loads(self.clbuiltins("list", "--json"))
        self.clbuiltins("export-rocm", str(data / ROCM_FOLDER))
        for selector in selectors:
            for accuracy, libraries in selector["accuracies"].items():
                option = f"--accuracy={accuracy}"
                self.clbuiltins("export", selector["selector"], option, str(exported))
                for library in libraries:
                    library["file"] = place(library["name"], exported, data)
        (data / "selectors.json").write_text(json.dumps(selectors))
        shutil.copy(self.native_library(), data / "native.so")
        for accuracy in {name for one in selectors for name in one["accuracies"]}:
            self.export_stand_ins(accuracy, data)
        # ctypes loads it, so one wheel serves every Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        build_data["force_include"][str(data)] = "clbuiltins/data"
        for licence in Path(self.root).parent.glob("LICENSE*"):
            build_data["extra_metadata"][str(licence)] = licence.name

    def export_stand_ins(self, accuracy: str, data: Path) -> None:
        """Writes libdevice, and ocml.bc if that accuracy has one of its own."""
        option, root = f"--accuracy={accuracy}", data / "stand-ins" / accuracy
        self.clbuiltins("export-libdevice", option, str(root))
        with TemporaryDirectory() as folder:
            self.clbuiltins("export-rocm", option, folder)
            ocml = Path(folder, "ocml.bc")
            if ocml.read_bytes() != (data / ROCM_FOLDER / ocml.name).read_bytes():
                shutil.copy(ocml, root)

    def native_library(self) -> str:
        """The C API as a shared library."""
        if built := os.environ.get("CLBUILTINS_LIBRARY"):
            return built
        command = ["cargo", "build", "--release", "--package", "clbuiltins-capi"]
        command.append("--message-format=json-render-diagnostics")
        report = subprocess.check_output(command, cwd=Path(self.root).parent, text=True)
        files = [json.loads(line).get("filenames", []) for line in report.splitlines()]
        return next(
            file
            for names in reversed(files)
            for file in names
            if file.endswith((".so", ".dylib", ".dll"))
        )

    def finalize(self, version: str, build_data: dict[str, Any], path: str) -> None:
        self.folder.cleanup()

    def clbuiltins(self, *arguments: str) -> str:
        built = os.environ.get("CLBUILTINS")
        command = [built] if built else ["cargo", "run", "--quiet", "--"]
        checkout = Path(self.root).parent
        return subprocess.check_output([*command, *arguments], cwd=checkout, text=True)
