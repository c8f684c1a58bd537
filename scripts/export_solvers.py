"""Prints a file of kernels/ with solvers of `wf.linalg`, for hosts in C and C++."""

import argparse
import itertools
import re
from collections.abc import Callable
from typing import Any

import numpy as np

import warpfold as wf
from warpfold import linalg

HEADER = """\
// Generated from python/warpfold/linalg. To bring it up to date:
//
//     python scripts/export_solvers.py {name} > kernels/{name}.mlir
//
{summary}
// Entries without csr in their names take the matrices that these two lines say.

!matrix32 = !wf.matrix<packed, f32, i32>
!matrix64 = !wf.matrix<packed, f64, i32>
"""
SQUARE = """\
// Krylov solvers for A x = b. Each returns x, which may be the buffer of x0, the
// iterations that it took, and |b - A x| / |b|, computed anew from that x."""
LEAST_SQUARES = """\
// Minimizes |b - A x|. Each entry returns x, which may be the buffer of x0, the
// iterations that it took, SciPy's istop, and |b - A x|, computed anew from that x."""


def jacobi(A: Any) -> Callable[[Any], Any]:
    """An entry of the diagonal that is too small to invert counts as 1."""
    inverse = 1 / A.diagonal()
    inverse = np.where(np.isfinite(inverse), inverse, 1)
    return lambda r: inverse * r


def run(solver: Any, A: Any, b: Any, x0: Any, rtol: Any, **options: Any) -> Any:
    x0[:], _, report = solver(A, b, x0, rtol=rtol, **options, full_output=True)
    return report.iterations, report.residual.astype(b.dtype)


def cg(A: Any, b: Any, x0: Any, rtol: Any, max_iterations: Any) -> Any:
    return run(linalg.cg, A, b, x0, rtol, maxiter=max_iterations)


def pcg(A: Any, b: Any, x0: Any, rtol: Any, max_iterations: Any) -> Any:
    return run(linalg.cg, A, b, x0, rtol, maxiter=max_iterations, M=jacobi(A))


def bicgstab(A: Any, b: Any, x0: Any, rtol: Any, max_iterations: Any) -> Any:
    return run(linalg.bicgstab, A, b, x0, rtol, maxiter=max_iterations)


def minres(A: Any, b: Any, x0: Any, rtol: Any, max_iterations: Any) -> Any:
    return run(linalg.minres, A, b, x0, rtol, maxiter=max_iterations)


def gmres(A: Any, b: Any, x0: Any, rtol: Any, max_cycles: Any, restart: Any) -> Any:
    return run(linalg.gmres, A, b, x0, rtol, maxiter=max_cycles, restart=restart)


def lsqr(A: Any, b: Any, x0: Any, tol: Any, max_iterations: Any) -> Any:
    fit = linalg.lsqr(A, b, atol=tol, btol=tol, iter_lim=max_iterations, x0=x0)
    x0[:] = fit.x
    return fit.itn, fit.istop, fit.r1norm.astype(b.dtype)


FILES: dict[str, tuple[str, list[Callable[..., Any]]]] = {
    "solvers": (SQUARE, [cg, pcg, bicgstab]),
    "gmres": (SQUARE, [gmres]),
    "minres": (SQUARE, [minres]),
    "lsqr": (LEAST_SQUARES, [lsqr]),
}


def trace(entry: Callable[..., Any], layout: str, dtype: np.dtype[Any]) -> str:
    indices = np.arange(3, dtype=np.int32)
    A = wf.matrix(((np.ones(2, dtype), indices[:2], indices), (2, 2)), layout)
    counts = (0, 1) if entry is gmres else (0,)
    b, x0 = np.ones(2, dtype), np.ones(2, dtype)
    return wf.jit(entry).mlir(A, b, x0, dtype.type(0), *counts)


def without_places(source: str) -> str:
    """No path of this machine, and no number that moves with Python's lines."""
    source = re.sub(r" loc\(.*\)$", "", source, flags=re.MULTILINE)
    source = re.sub(r'"\[\w+\] .*?:\d+: ', '"', source)
    numbers: dict[str, int] = {}
    return re.sub(
        r"%\d+", lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", source
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", choices=FILES, default="solvers")
    file = parser.parse_args().file
    summary, entries = FILES[file]
    print(HEADER.format(name=file, summary=summary), end="")
    for layout, bits, entry in itertools.product(("packed", "csr"), (64, 32), entries):
        name = f"{entry.__name__}_{layout}_f{bits}".replace("_packed", "")
        source = without_places(trace(entry, layout, np.dtype(f"float{bits}")))
        source = source.replace(f"!wf.matrix<packed, f{bits}, i32>", f"!matrix{bits}")
        # An entry serves every matrix, and not only those like the sample.
        source = re.sub(r" \{wf.in_order = \w+\}", "", source)
        print("\n" + source.replace(f"@{entry.__name__}(", f"@{name}("), end="")


if __name__ == "__main__":
    main()
