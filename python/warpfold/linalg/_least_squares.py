"""A problem of least squares, and what the true residual says about an `x`."""

from typing import Any, NamedTuple

import numpy as np

from ._vectors import Scalar, Vector, divisor, epsilon, norm, wide


class Norms(NamedTuple):
    """Of an `x` and its `r`. The `slope` is `|A^H r| / |r|`, which squares no scale."""

    x: Scalar
    r: Scalar
    slope: Scalar


class Goal(NamedTuple):
    """`|r| <= small_r + atol |A| |x|`, or else `slope <= atol |A|`."""

    atol: Scalar
    small_r: Scalar

    def errors(self, norms: Norms, anorm: Scalar) -> tuple[Scalar, Scalar]:
        """Each side is met where its error is at most 1."""
        slack = self.atol * anorm
        return norms.r / divisor(self.small_r + slack * norms.x), norms.slope / divisor(
            slack
        )

    def error(self, norms: Norms, anorm: Scalar) -> Scalar:
        return np.minimum(*self.errors(norms, anorm))


class Check(NamedTuple):
    """The truth about an `x`. `u` and `v` are `r` and `A^H r`, scaled to 1."""

    norms: Norms
    undamped_r: Scalar
    u: Vector
    v: Vector


class Problem:
    """`A x = b`, in which damping is more rows: `damp x = damp x0`."""

    def __init__(self, A: Any, b: Vector, x0: Vector, damp: Scalar | None) -> None:
        self.A, self.rows, self.b_norm = A, len(b), norm(b)
        self.damp = None if damp is None else float(damp)
        self.b = self._with_damping(wide(b), wide(x0))

    def _with_damping(self, top: Vector, x: Vector) -> Vector:
        return top if self.damp is None else np.concatenate([top, self.damp * x])

    def _undamped(self, u: Vector) -> Vector:
        return u if self.damp is None else u[: self.rows]

    def forward(self, x: Vector) -> Vector:
        return self._with_damping(self.A @ x, x)

    def adjoint(self, u: Vector) -> Vector:
        v = (self.A.T @ self._undamped(u).conj()).conj()
        return v if self.damp is None else v + self.damp * u[self.rows :]

    def check(self, x: Vector) -> Check:
        r = self.b - self.forward(wide(x))
        r_norm = norm(r)
        u = r * (1 / divisor(r_norm))
        v = self.adjoint(u)
        norms = Norms(norm(x), r_norm, slope=norm(v))
        v = v * (1 / divisor(norms.slope))
        return Check(
            norms, norm(self._undamped(r)), u.astype(x.dtype), v.astype(x.dtype)
        )


class Best(NamedTuple):
    """The best `x` so far, and the checks in a row that failed to halve its error."""

    x: Vector
    norms: Norms
    undamped_r: Scalar
    failures: Scalar

    def after(
        self, x: Vector, now: Check, is_first: Scalar, goal: Goal, anorm: Scalar
    ) -> "Best":
        error, old_error = goal.error(now.norms, anorm), goal.error(self.norms, anorm)
        # Near the least residual, only the slope still tells two x apart.
        is_level = abs(now.norms.r - self.norms.r) <= 4 * epsilon(x) * self.norms.r
        is_better = np.where(is_level, error < old_error, now.norms.r < self.norms.r)
        wins = is_first | is_better
        halves = is_first | (is_better & (error < old_error / 2))
        pairs = zip(now.norms, self.norms, strict=True)
        return Best(
            x=np.where(wins, x, self.x),
            norms=Norms(*(np.where(wins, new, old) for new, old in pairs)),
            undamped_r=np.where(wins, now.undamped_r, self.undamped_r),
            failures=np.where(halves, 0, self.failures + 1),
        )
