"""Times the Python interface on a GPU, with each peer in the same run.

Needs PyTorch, CuPy and JAX. A figure is the median of five runs, in which the sides
take turns, and each side's results are checked against the others'.

  python-device  a function's device time, in a replayed graph, against the same
                 program written in the dialect
  python-cg      an iteration of CG, as the difference between two solves: the loop in
                 python_programs.py, and `wf.linalg.cg`
  python-host    the host's time for a cached call on each library's array, against
                 `torch.sum`
  python-start   the import and the first solve of a new process, against their targets
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import python_programs as programs

import warpfold as wf

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
os.environ["JAX_ENABLE_X64"] = "1"
# The peers are no needs of the project, so the type checker does not know them.
torch: Any = import_module("torch")

ROOT = Path(__file__).resolve().parents[1]
RUNS = 5
SIDES = [32, 64, 128, 256, 512, 1024, 2048]

Run = Callable[[], float]
"""Gives microseconds."""


@dataclass
class Result:
    case: str
    peer: str
    peer_runs: list[float]
    our_runs: list[float]


def take_turns(runs: Mapping[str, Run]) -> dict[str, list[float]]:
    turns = [{name: run() for name, run in runs.items()} for _ in range(RUNS)]
    return {name: [turn[name] for turn in turns] for name in runs}


def replayed(call: Callable[[], Any], calls: int) -> Run:
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(calls):
            call()

    def run() -> float:
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        graph.replay()
        start.record()
        graph.replay()
        stop.record()
        stop.synchronize()
        return 1e3 * float(start.elapsed_time(stop)) / calls

    return run


def device_suite() -> Iterator[Result]:
    def rand(*shape: int, dtype: Any = torch.float32) -> Any:
        return torch.rand(shape, device="cuda", dtype=dtype)

    reduce, blas, poisson, spmv = (
        wf.compile(ROOT / f"kernels/{name}.mlir")
        for name in ("reduce", "blas", "poisson", "spmv")
    )
    fused = wf.compile(ROOT / "benchmarks/fused.mlir")
    x, y = rand(1 << 26), rand(1 << 26)
    grid, source = x.view(8192, 8192), y.view(8192, 8192)
    A = wf.matrix(programs.laplacian(2048), device="cuda")
    u, v = (rand(A.shape[0], dtype=torch.float64) for _ in range(2))
    cases: dict[str, tuple[Any, Any, tuple[Any, ...]]] = {
        "sum/2^14": (programs.total, reduce.sum_f32, (x[: 1 << 14],)),
        "sum/2^20": (programs.total, reduce.sum_f32, (x[: 1 << 20],)),
        "sum/2^26": (programs.total, reduce.sum_f32, (x,)),
        "dot": (programs.dot, lambda x, y: blas.dot_f32(len(x), x, 1, y, 1), (x, y)),
        "stats": (programs.stats, fused.stats, (x,)),
        "rows/8192x8192": (programs.row_sums, fused.row_sums, (grid,)),
        "columns/8192x8192": (programs.column_sums, fused.column_sums, (grid,)),
        "poisson": (
            programs.poisson,
            poisson.residual_max_f32,
            (grid, source, 3.0, 5.0),
        ),
        "spmv/5pt": (programs.spmv, spmv.spmv_packed_f64, (A, u, 2.0, -1.0, v)),
    }
    for case, (ours, theirs, arguments) in cases.items():
        torch.testing.assert_close(ours(*arguments), theirs(*arguments))
        times = take_turns(
            {
                "ours": replayed(partial(ours, *arguments), 50),
                "mlir": replayed(partial(theirs, *arguments), 50),
            }
        )
        yield Result(case, "mlir", times["mlir"], times["ours"])


def solvers(side: int) -> dict[str, Callable[[int], Any]]:
    """Each takes that many iterations from zero, and gives `x`."""
    cupy, jax = import_module("cupy"), import_module("jax")
    sparse = import_module("cupyx.scipy.sparse")
    cupy_cg = import_module("cupyx.scipy.sparse.linalg").cg
    jax_cg = import_module("jax.scipy.sparse.linalg").cg

    arrays, shape = programs.laplacian(side)
    host_b = np.random.default_rng(1).standard_normal(shape[0])
    # Or the residual would grow at first, and a solver would return its start.
    host_b -= host_b.mean()
    A, b = wf.matrix((arrays, shape), device="cuda"), cupy.asarray(host_b)
    zeros = cupy.zeros_like(b)
    csr = sparse.csr_matrix(tuple(map(cupy.asarray, arrays)), shape)
    on_jax = [jax.numpy.asarray(a) for a in (*programs.laplacian_ell(side), host_b)]
    written = wf.compile(ROOT / "kernels/solvers.mlir").cg_f64

    def on_ell(values: Any, columns: Any, b: Any, count: int) -> Any:
        return jax_cg(lambda x: (values * x[columns]).sum(0), b, tol=0, maxiter=count)[
            0
        ]

    jitted = jax.jit(on_ell)
    return {
        "loop": lambda count: programs.cg(A, b, 0.0, count)[0],
        "linalg": lambda count: wf.linalg.cg(A, b, rtol=1e-14, maxiter=count)[0],
        "mlir": lambda count: written(A, b, zeros, 1e-14, count)[0],
        "jax": lambda count: jitted(*on_jax, count).block_until_ready(),
        "cupy": lambda count: cupy_cg(csr, b, rtol=0, maxiter=count)[0],
    }


def per_iteration(solve: Callable[[int], Any], few: int, many: int) -> float:
    def seconds(count: int) -> float:
        start = time.perf_counter()
        solve(count)
        torch.cuda.synchronize()
        return time.perf_counter() - start

    seconds(few)
    return 1e6 * (seconds(many) - seconds(few)) / (many - few)


def cg_suite() -> Iterator[Result]:
    for side in SIDES:
        # None has converged by then.
        few, many = 8, 8 + min(2 * side, 280)
        sides = solvers(side)
        solutions = [wf.asarray(solve(many), device="cpu") for solve in sides.values()]
        for each in solutions:
            np.testing.assert_allclose(each, solutions[0], rtol=1e-6, atol=1e-6)
        times = take_turns(
            {name: partial(per_iteration, s, few, many) for name, s in sides.items()}
        )
        for ours in ("loop", "linalg"):
            for peer in ("mlir", "jax", "cupy"):
                yield Result(f"{ours}/5pt/{side}^2", peer, times[peer], times[ours])


def on_host(function: Callable[[Any], Any], x: Any) -> float:
    """So few calls that the stream's queue never fills."""
    calls, samples = 200, []
    for _ in range(9):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            function(x)
        samples.append(time.perf_counter() - start)
    return 1e6 * median(samples) / calls


def host_suite() -> Iterator[Result]:
    for power in (10, 20):
        x = torch.rand(1 << power, device="cuda")
        torch.testing.assert_close(programs.total(x), torch.sum(x))
        arrays = {
            "torch": x,
            "cupy": import_module("cupy").from_dlpack(x),
            "wf": wf.asarray(x.cpu(), device="cuda"),
        }
        times = take_turns(
            {name: partial(on_host, programs.total, a) for name, a in arrays.items()}
            | {"peer": partial(on_host, torch.sum, x)}
        )
        for name in arrays:
            yield Result(f"{name}/sum/2^{power}", "torch", times["peer"], times[name])


def start_twice(solver: str) -> list[dict[str, float]]:
    """First with empty caches, the driver's too, and then with what that left."""
    with tempfile.TemporaryDirectory() as directory:
        caches = {
            "WARPFOLD_CACHE_DIR": f"{directory}/warpfold",
            "CUDA_CACHE_PATH": f"{directory}/cuda",
        }
        command = [sys.executable, str(ROOT / "benchmarks/python_start.py"), solver]
        return [
            json.loads(subprocess.check_output(command, env=os.environ | caches))
            for _ in range(2)
        ]


def start_suite() -> Iterator[Result]:
    def against(target: float, case: str, times: list[float]) -> Result:
        return Result(case, "target", [1e6 * target] * RUNS, [1e6 * t for t in times])

    for solver, name in (("cg", "loop"), ("linalg", "linalg")):
        first, cached = zip(*(start_twice(solver) for _ in range(RUNS)), strict=True)
        yield against(1, f"{name}/first", [each["solve"] for each in first])
        yield against(0.1, f"{name}/cached", [each["solve"] for each in cached])
    for case in ("import", "import and use"):
        yield against(0.2, case, [each[case] for each in cached])


SUITES = {
    "python-device": device_suite,
    "python-cg": cg_suite,
    "python-host": host_suite,
    "python-start": start_suite,
}


def with_spread(runs: list[float]) -> str:
    return f"{median(runs):10.2f} ±{(max(runs) - min(runs)) / 2 / median(runs):4.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--suite", action="append", choices=SUITES)
    parser.add_argument("--json", type=Path, help="write the rows here too")
    options = parser.parse_args()

    gpu, rows = torch.cuda.get_device_name(), []
    print(f"{gpu}: the peer's microseconds, ours, and their ratio")
    for suite in options.suite or SUITES:
        for result in SUITES[suite]():
            theirs, ours = median(result.peer_runs), median(result.our_runs)
            print(
                f"{suite:14}{result.case:20}{result.peer:7}"
                f"{with_spread(result.peer_runs)}{with_spread(result.our_runs)}"
                f"{theirs / ours:8.2f}",
                flush=True,
            )
            rows.append(
                {
                    "suite": suite,
                    "case": result.case,
                    "gpu": gpu,
                    "peer": result.peer,
                    "peer_us": theirs,
                    "ours_us": ours,
                    "peer_runs_us": result.peer_runs,
                    "ours_runs_us": result.our_runs,
                }
            )
            if options.json:
                options.json.write_text(json.dumps(rows, indent=2) + "\n")


if __name__ == "__main__":
    main()
