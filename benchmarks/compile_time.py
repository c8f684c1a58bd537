"""Times source to PTX for one sum: `warpfold compile` against nvcc with CUB.

Each time is that of the whole process, and the median of several runs. It needs
no GPU.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

MLIR_SUM = """
func.func @sum(%x: tensor<?xf32>) -> f32 {
  %sum = wf.reduce add %x : tensor<?xf32>
  return %sum : f32
}
"""

CUB_SUM = """
#include <cub/device/device_reduce.cuh>

cudaError_t sum(void *scratch, size_t &bytes, const float *x, float *sum, int n) {
  return cub::DeviceReduce::Sum(scratch, bytes, x, sum, n);
}
"""


def time_compiler(command: list[str], file_name: str, text: str, runs: int) -> float:
    """The median seconds that `command` takes over a file that holds `text`."""
    samples = []
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory, file_name)
        source.write_text(text)
        output = source.with_suffix(".ptx")
        for _ in range(runs):
            start = time.perf_counter()
            subprocess.run([*command, source, "-o", output], check=True)
            samples.append(time.perf_counter() - start)
    return statistics.median(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpfold", default="build/bin/warpfold")
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()

    warpfold = [options.warpfold, "compile", "--arch", options.arch]
    nvcc = [options.nvcc, "-ptx", "-arch", options.arch]
    ours = time_compiler(warpfold, "sum.mlir", MLIR_SUM, options.runs)
    peer = time_compiler(nvcc, "sum.cu", CUB_SUM, options.runs)
    print(f"warpfold {ours:.3f} s, nvcc {peer:.3f} s, ratio {peer / ours:.1f}")


if __name__ == "__main__":
    main()
