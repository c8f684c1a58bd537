"""`np.linalg.solve`, by Gaussian elimination with partial pivoting."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import indices, ir, statements, tensors
from .casts import cast
from .traced import FLOAT, Traced, call, implements, lift, truth


def _for(start: Any, stop: Any, step: int, body: Callable[[Any], None]) -> None:
    statements.for_(statements.Indexed.range(start, stop, step), body, lambda: False)


def _solve_in_place(m: Any, x: Any, n: Any) -> None:
    """With the first `n` rows and columns of `m`, and the first `n` rows of `x`."""

    def eliminate(k: Any) -> None:
        p = k + abs(m[k:n, k]).argmax()
        row, right = m[p].copy(), x[p].copy()
        ir.require(truth(row[k] != 0), np.linalg.LinAlgError, "Singular matrix")
        m[p], x[p] = m[k], x[k]
        m[k], x[k] = row, right
        below = slice(k + 1, n)
        factors = m[below, k, None] / row[k]
        x[below] -= factors * right
        m[below, below] -= factors * row[below]

    def substitute(k: Any) -> None:
        later = slice(k + 1, n)
        x[k] = (x[k] - m[k, later] @ x[later]) / m[k, k]

    _for(0, n, 1, eliminate)
    _for(n - 1, -1, -1, substitute)


@implements(np.linalg.solve)
def _solve(a: Any, b: Any) -> Any:
    m, x = call(np.asarray, a), call(np.asarray, b)
    square = "Last 2 dimensions of the array must be square"
    ir.require(m.ndim >= 2, np.linalg.LinAlgError, square)
    ir.require(x.ndim > 0, ValueError, "the right side is a scalar")
    if m.ndim > 2 or x.ndim > 2:
        raise ir.refusal("under wf.jit, np.linalg.solve takes one matrix; use a loop")
    if np.dtype(np.float16) in (m.dtype, x.dtype):
        raise ir.error(TypeError, "array type float16 is unsupported in linalg")
    rows, columns = m.extents
    ir.require(indices.equal(rows, columns), np.linalg.LinAlgError, square)
    mismatch = "the right side does not have as many rows as the matrix"
    ir.require(indices.equal(rows, x.extents[0]), ValueError, mismatch)

    dtype = np.result_type(
        *(FLOAT if t.dtype.kind in "biu" else t.dtype for t in (m, x))
    )
    sides = lift(x if x.ndim == 2 else x[:, None])
    # The size may come from the device, and then a loop carries room for its bound.
    matrix, solution = (
        Traced(tensors.padded(cast(t.read(), dtype)), is_array=True) for t in (m, sides)
    )
    _solve_in_place(matrix, solution, x.shape[0])
    result = tensors.unpadded(solution.read(), sides.extents)
    return Traced(tensors.reshape(result, x.extents))


@implements(np.linalg.inv)
def _inv(a: Any) -> Any:
    m = call(np.asarray, a)
    size = m.shape[-1] if m.ndim else 1
    return _solve(m, call(np.eye, size, dtype=m.dtype))
