"""Compiles the core as the package is built. Without a compiler, the package does without it."""

import os
import platform
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

HERE = Path(__file__).parent
LIBRARY = "provoco_engine/search/libcore.so"
FLAGS = ["-std=c++17", "-O3", "-shared", "-fPIC", "-fvisibility=hidden"]
if platform.machine() == "x86_64":
    FLAGS.append("-mpopcnt")  # Every such processor since 2008 has it.


class CompileCore(BuildHookInterface):  # type: ignore[type-arg]  # Versions differ in how many.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        is_editable = version == "editable"
        target = HERE.parent / LIBRARY if is_editable else Path(self._folder.name, "libcore.so")
        target.unlink(missing_ok=True)  # A stale one must not outlive a failed build.
        compiler = shlex.split(os.environ.get("CXX", "c++"))
        try:
            subprocess.run([*compiler, *FLAGS, HERE / "core.cpp", "-o", target], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            self.app.display_warning(f"The computer will search in Python, more slowly: {error}")
            return
        if not is_editable:
            build_data["force_include"][str(target)] = LIBRARY
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
