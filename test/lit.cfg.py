"""Configures lit. Run one test with `lit -v build/test/Dialect/ops.mlir`."""

import ctypes
import os
import shlex
import shutil
import sys
from pathlib import Path

import lit.formats

source = Path(config.source_dir)
build = Path(config.build_dir)

config.name = "Warpfold"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Differential", "Execution", "Fuzz", "Gpu", "Inputs", "Runtime"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
path = [build / "bin", config.llvm_tools_dir, os.environ["PATH"], toolkit / "bin"]
config.environment["PATH"] = os.pathsep.join(map(str, path))
config.environment["CUDA_HOME"] = str(toolkit)


def command(*words):
    return shlex.join(map(str, words))


strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{source}/runtime/include"]
config.substitutions += [
    ("%{source}", command(source)),
    ("%{build}", command(build)),
    ("%{kernels}", command(source / "kernels")),
    ("%{cc}", command(config.c_compiler, *strict)),
    ("%{cxx}", command(config.cxx_compiler, *strict)),
    ("%{runtime}", command(build / "runtime/libwarpfold.a", "-lboost_context")),
    ("%{npy}", command(sys.executable, source / "test/Inputs/npy.py")),
]


def has_gpu():
    """Asks the driver, so that a fault in the runtime cannot skip a test."""
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


config.available_features.add("gpu" if has_gpu() else "no-gpu")
if shutil.which("ptxas", path=config.environment["PATH"]):
    config.available_features.add("ptxas")
if (toolkit / "nvvm/libdevice/libdevice.10.bc").exists():
    config.available_features.add("libdevice")
