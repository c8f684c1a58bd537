"""Solvers of `A x = b` with the interface of `scipy.sparse.linalg`."""

from typing import Any

import numpy as np

from .._float_mode import in_default_mode
from .._jit import jit
from .._primitives import _is_tracing
from . import _methods
from ._rounds import Method, Reason, Report, System, solve
from ._vectors import Operator, Vector

__all__ = ["Reason", "Report", "bicgstab", "cg"]


def cg(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: None = None,
    full_output: bool = False,
) -> tuple[Any, ...]:
    """Solve `A x = b` by conjugate gradients, for a symmetric definite `A`.

    `A`, and `M`, which approximates its inverse, are matrices or functions of a vector.
    Returns `(x, info)`, and a `Report` too with `full_output`. `info` is 0 only if
    `|b - A x| <= max(rtol |b|, atol)`, computed anew, and `M (b - A x)` is as small
    beside `M b`. Otherwise `x` is the best that was checked.
    """
    return _call(_methods.cg, A, b, x0, rtol, atol, maxiter, M, callback, full_output)


def bicgstab(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: None = None,
    full_output: bool = False,
) -> tuple[Any, ...]:
    """Solve `A x = b` by BiCGStab, for any square `A`. All else is as for `cg`."""
    return _call(
        _methods.bicgstab, A, b, x0, rtol, atol, maxiter, M, callback, full_output
    )


def _call(
    method: Method,
    A: Any,
    b: Any,
    x0: Any,
    rtol: float,
    atol: float,
    maxiter: int | None,
    M: Any,
    callback: None,
    full_output: bool,
) -> tuple[Any, ...]:
    if callback is not None:
        raise TypeError(
            "a callback cannot run inside the compiled loop; "
            "full_output=True gives the iterations and the residual"
        )
    is_known = not _is_tracing() and isinstance(atol, int | float)
    if atol is None or (is_known and atol < 0):
        raise ValueError(f"atol must be a number that is not negative, but is {atol}")
    if hasattr(A, "rmatvec") or hasattr(M, "rmatvec"):
        raise TypeError(
            "a LinearOperator cannot be compiled; "
            "pass the function or the matrix that it was made from"
        )
    b, x0 = (np.asarray(v) if isinstance(v, list | tuple) else v for v in (b, x0))
    x, info, report = _solve(method, A, b, x0, rtol, atol, maxiter, M)
    # A bare info stays on its device, so that the call need not wait.
    if not _is_tracing() and (full_output or isinstance(x, np.ndarray)):
        info, report = int(info), _to_numbers(report)
    return (x, info, report) if full_output else (x, info)


@in_default_mode
def _to_numbers(report: Report) -> Report:
    reason = Reason(int(report.reason))
    return Report(int(report.iterations), float(report.residual), reason)


@jit
def _solve(
    method: Method,
    A: Any,
    b: Any,
    x0: Any,
    rtol: float,
    atol: float,
    maxiter: int | None,
    M: Any,
) -> tuple[Vector, Any, Report]:
    b = _vector(b, "b")
    n = b.shape[0]
    times_A = _operator(A, "A", n)
    times_M = None if M is None else _operator(M, "M", n)
    if b.dtype not in (np.float32, np.float64):
        b = b.astype(np.result_type(b.dtype, np.float64))
    b = b.astype(np.result_type(b.dtype, (A(b) if callable(A) else A).dtype))

    if x0 is None:
        x = np.zeros_like(b)
    elif not isinstance(x0, str):
        x = _vector(x0, "x0")
        if x.shape[0] != n:
            raise ValueError("x0 and b differ in length")
    elif x0 == "Mb":
        x = b if times_M is None else times_M(b)
    else:
        raise ValueError(f"x0 must be a vector, None or 'Mb', but is {x0!r}")

    maxiter = 10 * n if maxiter is None else maxiter
    system = System(times_A, times_M, b)
    x, report = solve(method, system, x.astype(b.dtype), rtol, atol, maxiter)
    is_broken = (report.reason == Reason.BREAKDOWN) | (
        report.reason == Reason.NOT_FINITE
    )
    failure = np.where(is_broken, -10, np.maximum(report.iterations, 1))
    return x, np.where(report.reason == Reason.CONVERGED, 0, failure), report


def _vector(array: Any, name: str) -> Vector:
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must have the shape (n,) or (n, 1)")
    return array


def _operator(operand: Any, name: str, n: int) -> Operator:
    def apply(v: Vector) -> Vector:
        result = operand(v)
        if result.ndim != 1 or result.shape[0] != n:
            raise ValueError(f"{name} must return a vector as long as its argument")
        return result

    if callable(operand):
        return apply
    if len(operand.shape) != 2 or operand.shape[0] != n or operand.shape[1] != n:
        raise ValueError(f"{name} must be square, with a row for each element of b")
    return lambda v: operand @ v
