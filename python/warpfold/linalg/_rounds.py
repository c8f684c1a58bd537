"""What the methods share: rounds that start from the true residual and end with it."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np

from ._vectors import (
    Operator,
    Scalar,
    Vector,
    divisor,
    dot,
    epsilon,
    finite_or,
    norm,
    scale_for,
    times,
    wide,
)


class Reason(IntEnum):
    """Why a solver stopped."""

    CONVERGED = 0
    MAXITER = 1
    STALLED = 2
    BREAKDOWN = 3
    NOT_FINITE = 4

    def __str__(self) -> str:
        return self.name.lower()


class Report(NamedTuple):
    """How a solve went. `residual` is `|b - A x| / |b|`, computed anew from its `x`."""

    iterations: Scalar
    residual: Scalar
    reason: Scalar


class Progress(NamedTuple):
    """How a round has gone, if its recurrence is to be believed."""

    steps_left: Scalar
    lowest_error: Scalar
    diverged: Scalar
    goes_on: Scalar


class Round(NamedTuple):
    """When a recurrence stops. The weights turn its `|r|` and `|M r|` into errors."""

    number: Scalar
    r_weight: Scalar
    z_weight: Scalar | None
    first_error: Scalar
    goal: Scalar
    max_steps: Scalar

    def start(self) -> Progress:
        return Progress(self.max_steps, self.first_error, np.False_, self.max_steps > 0)

    def error(self, r: Vector, z: Vector) -> Scalar:
        error = self.r_weight * np.sqrt(dot(r, r).real)
        if self.z_weight is None:
            return error
        return np.maximum(error, self.z_weight * np.sqrt(dot(z, z).real))

    def advance(
        self, last: Progress, r: Vector, z: Vector, moved: Scalar, max_growth: Scalar
    ) -> Progress:
        return self.reach(last, self.error(r, z), moved, max_growth)

    def reach(
        self, last: Progress, error: Scalar, moved: Scalar, max_growth: Scalar
    ) -> Progress:
        steps_left = last.steps_left - moved
        lowest = np.where(error < last.lowest_error, error, last.lowest_error)
        bounded = error <= max_growth * lowest
        goes_on = moved & bounded & (error > self.goal) & (steps_left > 0)
        return Progress(steps_left, lowest, ~bounded, goes_on)


Method: TypeAlias = Callable[
    [Operator, Operator, Vector, Vector, Round], tuple[Vector, Progress]
]


class Check(NamedTuple):
    """The truth about an `x`. `unit` has scaled `r` and `z = M r` to about 1."""

    residual: Scalar
    error: Scalar
    r: Vector
    z: Vector
    unit: Scalar


class System:
    """`A x = b`. An *error* is the greater of `|r| / |b|` and `|M r| / |M b|`."""

    def __init__(self, A: Operator, M: Operator | None, b: Vector) -> None:
        self.A, self.M, self.b = A, M, b
        self.peak = wide(np.max(np.abs(b), initial=0))
        # Taking b halfway to 1 keeps both b and x from the ends of the range.
        self.scale = scale_for(np.sqrt(self.peak))
        to_one = scale_for(self.peak)
        level_b = to_one * wide(b)
        level_norm = np.sqrt(dot(level_b, level_b).real)
        self.b_norm = divisor(level_norm * (self.scale / to_one))
        Mb = self.precondition((self.scale * wide(b)).astype(b.dtype))
        self.Mb_norm = divisor(norm(Mb))

    def precondition(self, r: Vector) -> Vector:
        if self.M is None:
            return r
        z = self.M(r)
        if np.iscomplexobj(z) and not np.iscomplexobj(r):
            raise TypeError("M gives complex vectors, so b must be complex too")
        return z.astype(r.dtype)

    def check(self, x: Vector) -> Check:
        wide_r = self.scale * wide(self.b) - self.A(self.scale * wide(x))
        r = wide_r.astype(x.dtype)
        z = self.precondition(r)
        r_norm, z_norm = norm(wide_r), norm(z)
        error = residual = r_norm / self.b_norm
        if self.M is not None:
            error = np.maximum(residual, z_norm / self.Mb_norm)
        unit = scale_for(np.sqrt(r_norm) * np.sqrt(z_norm))
        r, z = times(unit, r), times(unit, z)
        return Check(residual, error, r, z, unit)

    def weights(self, now: Check) -> tuple[Scalar, Scalar | None]:
        z_weight = None if self.M is None else 1 / (now.unit * self.Mb_norm)
        return 1 / (now.unit * self.b_norm), z_weight

    def corrected(self, x: Vector, d: Vector, now: Check) -> Vector:
        step = wide(d) * (1 / now.unit) * (1 / self.scale)
        return finite_or((wide(x) + step).astype(x.dtype), x)


class Best(NamedTuple):
    """The best `x` so far, and the checks in a row that failed to halve its error."""

    x: Vector
    residual: Scalar
    error: Scalar
    first_residual: Scalar
    failures: Scalar

    def after(
        self, x: Vector, now: Check, is_first: Scalar, tolerance: Scalar
    ) -> "Best":
        is_no_worse = now.residual <= np.maximum(self.first_residual, tolerance)
        wins = is_first | ((now.error < self.error) & is_no_worse)
        return Best(
            x=np.where(wins, x, self.x),
            residual=np.where(wins, now.residual, self.residual),
            error=np.where(wins, now.error, self.error),
            first_residual=np.where(is_first, now.residual, self.first_residual),
            failures=np.where(
                wins & (now.error < self.error / 2), 0, self.failures + 1
            ),
        )


def solve(
    method: Method,
    system: System,
    x: Vector,
    rtol: Scalar,
    atol: Scalar,
    maxiter: Scalar,
) -> tuple[Vector, Report]:
    x = np.where(system.peak == 0, 0, x)
    tolerance = np.maximum(rtol, system.scale * atol / system.b_norm)
    unknown = np.float64(np.inf)
    best = Best(x, unknown, unknown, unknown, failures=np.int64(0))
    number = iterations = np.int64(0)
    floor: Scalar = np.float64(0)
    has_moved: Scalar = np.False_
    goes_on = np.True_
    while goes_on:
        now = system.check(x)
        best = best.after(x, now, number == 0, tolerance)
        has_hope = np.isfinite(now.error) & (best.failures < 4)
        goes_on = (best.error > tolerance) & has_hope & (iterations < maxiter)

        # A recurrence that has drifted across the tolerance aims lower next time, but
        # none is good for more than the digits of its type.
        goal = np.where(number == 0, tolerance, tolerance / 2)
        goal = np.maximum(goal, np.maximum(floor, 8 * epsilon(x) * now.error))
        max_steps = np.where(goes_on, maxiter - iterations, 0)
        this = Round(number, *system.weights(now), now.error, goal, max_steps)
        d, progress = method(system.A, system.precondition, now.r, now.z, this)

        # A round that diverged is dropped, and the next stops short of where it turned.
        x = np.where(progress.diverged, x, system.corrected(x, d, now))
        has_turned = progress.diverged & (progress.lowest_error < now.error / 4)
        floor = np.where(has_turned, 2 * progress.lowest_error, 0)
        steps = max_steps - progress.steps_left
        has_moved = np.where(goes_on, steps > 0, has_moved)
        number, iterations = number + 1, iterations + steps

    reason = np.where(has_moved, Reason.STALLED, Reason.BREAKDOWN)
    reason = np.where(iterations >= maxiter, Reason.MAXITER, reason)
    reason = np.where(np.isfinite(best.error), reason, Reason.NOT_FINITE)
    reason = np.where(best.error <= tolerance, Reason.CONVERGED, reason)
    return best.x, Report(iterations, best.residual, reason)
