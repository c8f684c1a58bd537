"""Prints solvers of `wf.linalg` as entries, for hosts in C and C++."""

import argparse
import itertools
import re
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

import warpfold as wf
from warpfold import linalg

HEADER = """\
// Generated from python/warpfold/linalg, by
//
//     python scripts/export_solvers.py {arguments}
//
// Each entry returns x, which may be the buffer of x0, and the iterations that
// it took. Then lsqr returns SciPy's istop and |b - A x|, and the others
// |b - A x| / |b|, computed anew from that x."""

# The type of the elements, and the alias of a packed matrix of them.
TYPES = {
    "f32": ("float32", "!matrix32"),
    "f64": ("float64", "!matrix64"),
    "c64": ("complex64", "!complex_matrix64"),
    "c128": ("complex128", "!complex_matrix128"),
}


def jacobi(A: Any) -> Callable[[Any], Any]:
    """An entry of the diagonal that is too small to invert counts as 1."""
    inverse = 1 / A.diagonal()
    inverse = np.where(np.isfinite(inverse), inverse, 1)
    return lambda r: inverse * r


def run(solver: Any, A: Any, b: Any, x0: Any, rtol: Any, **options: Any) -> Any:
    x0[:], _, report = solver(A, b, x0, rtol=rtol, **options, full_output=True)
    return report.iterations, report.residual.astype(b.real.dtype)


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
    return fit.itn, fit.istop, fit.r1norm.astype(b.real.dtype)


SOLVERS: dict[str, Callable[..., Any]] = {
    entry.__name__: entry for entry in (cg, pcg, bicgstab, minres, gmres, lsqr)
}


def trace(entry: Callable[..., Any], layout: str, dtype: np.dtype[Any]) -> str:
    indices = np.arange(3, dtype=np.int32)
    A = wf.matrix(((np.ones(2, dtype), indices[:2], indices), (2, 2)), layout)
    counts = (0, 1) if entry is gmres else (0,)
    b, x0 = np.ones(2, dtype), np.ones(2, dtype)
    return wf.jit(entry).mlir(A, b, x0, b.real.dtype.type(0), *counts)


def without_places(source: str) -> str:
    """No path of this machine, and no number that moves with Python's lines."""
    source = re.sub(r" loc\(.*\)$", "", source, flags=re.MULTILINE)
    source = re.sub(r'"\[\w+\] .*?:\d+: ', '"', source)
    numbers: dict[str, int] = {}
    return re.sub(
        r"%\d+", lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", source
    )


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solvers", nargs="+", choices=SOLVERS)
    parser.add_argument("--types", nargs="+", choices=TYPES, default=["f64", "f32"])
    layouts = ["packed", "csr"]
    parser.add_argument("--layouts", nargs="+", choices=layouts, default=layouts)
    return parser.parse_args()


def main() -> None:
    options, aliases, entries = parse_options(), {}, []
    for layout, kind, solver in itertools.product(
        options.layouts, options.types, options.solvers
    ):
        dtype, alias = TYPES[kind]
        source = without_places(trace(SOLVERS[solver], layout, np.dtype(dtype)))
        if packed := re.search(r"!wf.matrix<packed, .*?, i32>", source):
            aliases[alias] = packed[0]
            source = source.replace(packed[0], alias)
        # An entry serves every matrix, and not only those like the sample.
        source = re.sub(r" \{wf.in_order = \w+\}", "", source)
        name = f"{solver}_{layout}_{kind}".replace("_packed", "")
        entries.append(source.replace(f"@{solver}(", f"@{name}("))

    print(HEADER.format(arguments=" ".join(sys.argv[1:])))
    if aliases:
        print("\n// Entries without csr in their names take these matrices.")
    for alias, matrix in sorted(aliases.items()):
        print(f"{alias} = {matrix}")
    print("", *entries, sep="\n", end="")


if __name__ == "__main__":
    main()
