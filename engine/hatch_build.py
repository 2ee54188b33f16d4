"""Compiles the search as the package is built. Without a compiler, its files run as they are."""

import platform
import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools import Distribution, Extension
from setuptools.errors import CCompilerError, ExecError, PlatformError

ENGINE = Path(__file__).parent
DIRECTIVES = {
    "annotation_typing": False,  # The annotations are for mypy, and the .pxd files for Cython.
    "infer_types": True,
    # Uncompiled, Python checks every index, and the tests hold the two to the same results.
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
}
SHARED = "provoco_engine._cython"  # Cython's own support code, compiled once for all the modules
FLAGS = ["-O3", "-g0"]
if platform.machine() == "x86_64":
    FLAGS.append("-mpopcnt")  # Every such processor since 2008 has it.


def compile_into(folder: Path, sources: list[Path], scratch: str) -> None:
    extensions = [
        Extension(
            ".".join(each.relative_to(ENGINE).with_suffix("").parts),
            [str(each)],
            extra_compile_args=FLAGS,
        )
        for each in sources
    ]
    translated = cythonize(  # type: ignore[no-untyped-call]
        [*extensions, Extension(SHARED, [], extra_compile_args=FLAGS)],
        shared_utility_qualified_name=SHARED,
        build_dir=scratch,
        include_path=[str(ENGINE)],
        compiler_directives=DIRECTIVES,
        quiet=True,
    )
    build = Distribution({"ext_modules": translated}).get_command_obj("build_ext")
    build.build_lib, build.build_temp, build.parallel = str(folder), scratch, True
    build.ensure_finalized()
    build.run()


class CompileSearch(BuildHookInterface):  # type: ignore[type-arg]  # Versions differ in how many.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compiled = runpy.run_path(str(ENGINE / "provoco_engine/compiled.py"))
        self._scratch, folder = tempfile.TemporaryDirectory(), compiled["FOLDER"]
        built = Path(self._scratch.name, "built")
        try:
            compile_into(built, compiled["MODULES"], self._scratch.name)
        except (CCompilerError, ExecError, PlatformError) as error:
            self.app.display_warning(f"The computer's search will be slower, uncompiled: {error}")
            return
        if version == "editable":
            shutil.rmtree(folder.parent, ignore_errors=True)
            shutil.copytree(built, folder)
        else:
            build_data["force_include"][str(built)] = str(folder.relative_to(ENGINE))
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
