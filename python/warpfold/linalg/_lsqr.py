"""LSQR, in rounds that start from the true residual and end with it."""

from typing import NamedTuple

import numpy as np

from ._least_squares import Best, Check, Goal, Norms, Problem
from ._vectors import Scalar, Vector, axpy, epsilon, finite_or, norm, times


class Fit(NamedTuple):
    """What SciPy's `lsqr` returns. The norms of `r` and `x` are computed anew."""

    x: Vector
    istop: Scalar
    itn: Scalar
    r1norm: Scalar
    r2norm: Scalar
    anorm: Scalar
    acond: Scalar
    arnorm: Scalar
    xnorm: Scalar
    var: Vector


class Limits(NamedTuple):
    conlim: Scalar
    iterations: Scalar


class Findings(NamedTuple):
    """What the recurrence has found so far, if it is to be believed."""

    iterations: Scalar
    anorm: Scalar
    acond: Scalar
    var: Vector
    has_met_goal: Scalar

    def is_within(self, limits: Limits) -> Scalar:
        return (self.acond < limits.conlim) & (self.iterations < limits.iterations)


def lsqr(
    problem: Problem,
    x: Vector,
    atol: Scalar,
    btol: Scalar,
    limits: Limits,
    calc_var: bool,
) -> Fit:
    eps, zero = epsilon(x), np.float64(0)
    asked = Goal(atol, btol * problem.b_norm)
    goal = Goal(np.maximum(atol, eps), np.maximum(btol, eps) * problem.b_norm)
    x = np.where(problem.b.any(), x, 0)
    best = Best(x, Norms(zero, zero, zero), zero, failures=np.int64(0))
    found = Findings(np.int64(0), zero, zero, np.zeros_like(x.real), np.False_)
    goes_on = np.True_
    while goes_on:
        now, is_first = problem.check(x), found.iterations == 0
        best = best.after(x, now, is_first, goal, found.anorm)
        has_hope = np.isfinite(now.norms.slope) & (now.norms.slope > 0)
        has_hope = has_hope & (best.failures < 4) & found.is_within(limits)
        goes_on = has_hope & (goal.error(best.norms, found.anorm) > 1)

        # A recurrence that has drifted across the goal aims lower next time.
        aim = Goal(*(np.where(is_first, part, part / 2) for part in goal))
        allowed = limits._replace(iterations=np.where(goes_on, limits.iterations, 0))
        d, found = _round(problem, x, now, found, aim, allowed, calc_var)
        x = finite_or(x + d, x)

    (xnorm, rnorm, slope), anorm = best.norms, found.anorm
    solves, fits = asked.errors(best.norms, anorm)
    nearly_solves, nearly_fits = goal.errors(best.norms, anorm)
    is_rounding = slope <= 4 * eps * anorm * (1 + anorm * xnorm / rnorm)
    stops = [
        (found.iterations == 0) & (slope == 0),
        solves <= 1,
        fits <= 1,
        found.acond >= limits.conlim,
        nearly_solves <= 1,
        (nearly_fits <= 1) | (found.has_met_goal & is_rounding),
        best.failures >= 4,
    ]
    return Fit(
        x=best.x,
        istop=np.select(stops, list(range(len(stops))), len(stops)),
        itn=found.iterations,
        r1norm=best.undamped_r,
        r2norm=rnorm,
        anorm=anorm,
        acond=found.acond,
        arnorm=slope * rnorm,
        xnorm=xnorm,
        var=found.var,
    )


def _round(
    problem: Problem,
    x: Vector,
    start: Check,
    found: Findings,
    goal: Goal,
    limits: Limits,
    calc_var: bool,
) -> tuple[Vector, Findings]:
    """A correction of `x`."""
    (_, r_norm, alpha), _, u, v = start
    d, w, diagonal = np.zeros_like(x), v, alpha
    size = inverse_size = np.float64(0)
    is_first, goes_on = found.iterations == 0, found.is_within(limits)
    while goes_on:
        # Golub and Kahan's process gives a bidiagonal matrix of alphas and betas.
        u, beta = _normalized(axpy(-alpha, u, problem.forward(v)))
        size = np.hypot(size, np.hypot(alpha, beta))
        v, alpha = _normalized(axpy(-beta, v, problem.adjoint(u)))

        # A rotation clears the new beta.
        rho = np.hypot(diagonal, beta)
        c, s = diagonal / rho, beta / rho
        direction = times(1 / rho, w)
        d, w = axpy(c * r_norm, direction, d), axpy(-s * alpha, direction, v)
        diagonal, r_norm = -c * alpha, s * r_norm

        inverse_size = np.hypot(inverse_size, norm(direction))
        anorm = np.maximum(found.anorm, size)
        meets_goal = goal.error(Norms(norm(x + d), r_norm, abs(diagonal)), anorm) <= 1
        found = Findings(
            found.iterations + 1,
            anorm,
            np.maximum(found.acond, size * inverse_size),
            found.var + is_first * abs(direction) ** 2 if calc_var else found.var,
            found.has_met_goal | meets_goal,
        )
        goes_on = ~meets_goal & found.is_within(limits)
    return d, found


def _normalized(v: Vector) -> tuple[Vector, Scalar]:
    length = norm(v)
    return times(finite_or(1 / length, 0), v), length
