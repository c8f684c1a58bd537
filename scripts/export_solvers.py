"""Prints kernels/solvers.mlir: the solvers of `wf.linalg`, for hosts in C and C++."""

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
//     python scripts/export_solvers.py > kernels/solvers.mlir
//
// Krylov solvers for A x = b. Each returns x, which may be the buffer of x0, the
// iterations that it took, and |b - A x| / |b|, computed anew from that x.
// Entries without csr in their names take the matrices that these two lines say.

!matrix32 = !wf.matrix<packed, f32, i32>
!matrix64 = !wf.matrix<packed, f64, i32>
"""


def jacobi(A: Any) -> Callable[[Any], Any]:
    """An entry of the diagonal that is too small to invert counts as 1."""
    inverse = 1 / A.diagonal()
    inverse = np.where(np.isfinite(inverse), inverse, 1)
    return lambda r: inverse * r


METHODS = {
    "cg": (linalg.cg, None),
    "pcg": (linalg.cg, jacobi),
    "bicgstab": (linalg.bicgstab, None),
}


def trace(method: str, layout: str, dtype: np.dtype[Any]) -> str:
    solver, preconditioner = METHODS[method]

    @wf.jit
    def entry(A: Any, b: Any, x0: Any, rtol: Any, max_iterations: Any) -> Any:
        M = preconditioner(A) if preconditioner else None
        goal = {"rtol": rtol, "atol": 0.0, "maxiter": max_iterations}
        x0[:], _, report = solver(A, b, x0, **goal, M=M, full_output=True)
        return report.iterations, report.residual.astype(b.dtype)

    indices = np.arange(3, dtype=np.int32)
    A = wf.matrix(((np.ones(2, dtype), indices[:2], indices), (2, 2)), layout)
    return entry.mlir(A, np.ones(2, dtype), np.ones(2, dtype), dtype.type(0), 0)


def without_places(source: str) -> str:
    """No path of this machine, and no number that moves with Python's lines."""
    source = re.sub(r" loc\(.*\)$", "", source, flags=re.MULTILINE)
    source = re.sub(r'"\[\w+\] .*?:\d+: ', '"', source)
    numbers: dict[str, int] = {}
    return re.sub(
        r"%\d+", lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", source
    )


def main() -> None:
    print(HEADER, end="")
    for layout, bits, method in itertools.product(("packed", "csr"), (64, 32), METHODS):
        name = f"{method}_{layout}_f{bits}".replace("_packed", "")
        source = without_places(trace(method, layout, np.dtype(f"float{bits}")))
        source = source.replace(f"!wf.matrix<packed, f{bits}, i32>", f"!matrix{bits}")
        # An entry serves every matrix, and not only those like the sample.
        source = re.sub(r" \{wf.in_order = \w+\}", "", source)
        print("\n" + source.replace("@entry", f"@{name}"), end="")


if __name__ == "__main__":
    main()
