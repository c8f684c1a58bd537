"""The suite `cpu`: times calls from Python against NumPy and SciPy, in the same run.

A figure is the median of nine runs, in which the sides take turns: each pauses, warms
up and is timed. Results are checked against the peer's. The bytes of a case are the
least that it must move, and `copy` shows how fast all cores move bytes.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
import python_programs as programs

import warpfold as wf

# SciPy is no need of the project, so the type checker does not know it.
sparse: Any = import_module("scipy.sparse")
scipy_cg: Any = import_module("scipy.sparse.linalg").cg

RUNS = 9
LEAST_SECONDS = 0.03
ELEMENTS = 1 << 25
LARGE_SIDE, SMALL_SIDE = 708, 32
CORES = len(os.sched_getaffinity(0))


@dataclass
class Case:
    name: str
    peer: str
    theirs: Callable[[], Any]
    ours: Callable[[], Any]
    bytes: int
    steps: int = 1
    """Times and bytes are for one of so many."""


@wf.jit
def product(A: Any, x: Any) -> Any:
    return A @ x


@wf.jit
def copy_into(y: Any, x: Any) -> None:
    y[:] = x


def seconds(call: Callable[[], Any]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def repeated(call: Callable[[], Any]) -> float:
    """The mean of as many calls as fill `LEAST_SECONDS`."""
    times = [seconds(call)]
    while sum(times) < LEAST_SECONDS:
        times.append(seconds(call))
    return mean(times)


def rested(call: Callable[[], Any]) -> float:
    """OpenBLAS's threads spin for a while after use, and an idle core starts slowly."""
    time.sleep(0.3)
    repeated(call)
    return repeated(call)


def dense_cases() -> Iterator[Case]:
    x = np.random.default_rng(1).random(ELEMENTS, np.float32)
    y = np.empty_like(x)

    with ThreadPoolExecutor(CORES) as pool:

        def copy_with_numpy() -> None:
            list(pool.map(np.copyto, *(np.array_split(a, CORES) for a in (y, x))))

        yield Case(
            "copy", "numpy", copy_with_numpy, partial(copy_into, y, x), 2 * x.nbytes
        )
    yield Case("sum", "numpy", x.sum, partial(programs.total, x), x.nbytes)
    yield Case(
        "stats",
        "numpy",
        lambda: (x.sum(), x.min(), x.max(), (x * x).sum()),
        partial(programs.stats, x),
        x.nbytes,
    )


def cg_case(name: str, A: Any, ours: Any, b: Any, steps: int) -> Case:
    """No solve has converged after those `steps`."""
    return Case(
        name,
        "scipy",
        lambda: scipy_cg(A, b, rtol=1e-30, maxiter=steps)[0],
        lambda: programs.cg(ours, b, 0.0, steps)[0],
        A.data.nbytes + 10 * b.nbytes,
        steps,
    )


def system(side: int) -> tuple[Any, Any]:
    A = sparse.csr_array(*programs.laplacian(side))
    return A, np.random.default_rng(1).standard_normal(A.shape[0])


def sparse_cases() -> Iterator[Case]:
    A, b = system(LARGE_SIDE)
    moved = A.data.nbytes + A.indices.nbytes + A.indptr.nbytes + 2 * b.nbytes
    yield Case("spmv/csr", "scipy", partial(A.dot, b), partial(product, A, b), moved)
    yield cg_case("cg/packed", A, wf.matrix(A), b, 50)
    A, b = system(SMALL_SIDE)
    yield cg_case("cg/small/csr", A, A, b, 100)
    yield cg_case("cg/small/packed", A, wf.matrix(A), b, 100)


def measure(case: Case) -> dict[str, Any]:
    if (expected := case.theirs()) is not None:
        np.testing.assert_allclose(case.ours(), expected, rtol=1e-5, atol=1e-8)
    turns = [(rested(case.theirs), rested(case.ours)) for _ in range(RUNS)]
    theirs, ours = ([1e6 * t[side] / case.steps for t in turns] for side in (0, 1))
    print(
        f"{case.name:18}{case.peer:7}{median(theirs):10.1f}{median(ours):10.1f}"
        f"{median(theirs) / median(ours):8.2f}{case.bytes / median(ours) / 1e3:8.1f}",
        flush=True,
    )
    return {
        "suite": "cpu",
        "case": case.name,
        "cores": CORES,
        "peer": case.peer,
        "peer_us": median(theirs),
        "ours_us": median(ours),
        "peer_runs_us": theirs,
        "ours_runs_us": ours,
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--json", type=Path, help="write the rows here too")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as cache:
        os.environ["WARPFOLD_CACHE_DIR"] = cache
        A, b = system(SMALL_SIDE)
        for name, solve in (("the loop", programs.cg), ("wf.linalg.cg", wf.linalg.cg)):
            print(f"first call of {name}: {seconds(partial(solve, A, b)):.2f} s")
        print(f"{CORES} cores: the peer's microseconds, ours, their ratio, our GB/s")
        rows = [measure(c) for cases in (dense_cases, sparse_cases) for c in cases()]
    if options.json:
        options.json.write_text(json.dumps(rows, indent=2) + "\n")


if __name__ == "__main__":
    main()
