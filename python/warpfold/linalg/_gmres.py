"""Restarted GMRES, preconditioned on the left. A round is a series of cycles."""

from typing import NamedTuple

import numpy as np

from ._rounds import Method, Progress, Round
from ._vectors import Operator, Scalar, Vector, dot, epsilon, norm, times, wide


class Cycle(NamedTuple):
    """`step` has `length` vectors in it. `stretch` is the most that one grew by."""

    step: Vector
    step_norm: Scalar
    length: Scalar
    stretch: Scalar


def with_basis(V: Vector) -> Method:
    """GMRES whose cycles all keep their basis in the rows of `V`."""

    def gmres(
        A: Operator, M: Operator, r: Vector, z: Vector, this: Round
    ) -> tuple[Vector, Progress]:
        d, error, steps_left = np.zeros_like(r), this.first_error, this.max_steps
        z_norm, aim, stretch = norm(z), this.goal, np.float64(0)
        most = np.minimum(len(V), steps_left)
        while most > 0 and error > this.goal:
            cycle = _cycle(lambda v: M(A(v)), V, z, z_norm, aim / error, most)
            next_r = r - A(cycle.step)
            next_z = M(next_r)
            # On a singular system, a step can be so long that its gain is rounding.
            stretch = np.maximum(stretch, cycle.stretch)
            rounding = epsilon(r) * (stretch * cycle.step_norm + 4 * z_norm)
            pays = norm(next_z) < z_norm - np.minimum(rounding, 0.99 * z_norm)
            d = np.where(pays, d + cycle.step, d)
            r, z = np.where(pays, next_r, r), np.where(pays, next_z, z)
            error, z_norm = this.error(r, z), norm(z)

            # A cycle sees only M r. If that met the aim and r did not, aim lower.
            aim = np.where(cycle.length < most, aim / 4, aim)
            steps_left = steps_left - cycle.length
            most = np.minimum(np.where(pays, len(V), cycle.length // 2), steps_left)
        return d, Progress(steps_left, error, diverged=np.False_, goes_on=np.False_)

    return gmres


def _cycle(
    A: Operator, V: Vector, r: Vector, r_norm: Scalar, aim: Scalar, most: Scalar
) -> Cycle:
    """Shortens `r` by the factor `aim`, or as far as `most` vectors can.

    Arnoldi's process gives `A V = V H`, and the rotations in `Q` give `Q H = R`.
    """
    Q = np.eye(len(V) + 1, dtype=wide(r).dtype)
    R, first_h = np.zeros_like(Q), np.zeros(len(V), r.dtype)
    w, beta, stretch, j = r, r_norm, np.float64(0), np.int64(0)
    is_new: Scalar = np.True_
    goes_on = np.True_
    while goes_on:
        if is_new:
            V[j] = v = times(1 / beta, w)
            w = A(v)
        h, w, beta, overlaps = _orthogonalize(w, V[: j + 1])
        if is_new & overlaps:
            # The next turn orthogonalizes it again, and twice is enough.
            is_new, first_h[: j + 1] = np.False_, h
        else:
            rho, size = _rotate(Q, R, j, first_h[: j + 1] + h, beta)
            is_new, first_h = np.True_, np.zeros_like(first_h)
            is_independent = rho > 4 * epsilon(r) * size
            stretch, j = np.fmax(stretch, size), j + is_independent
            goes_on = is_independent & (abs(Q[j, 0]) > aim) & (j < most)

    y, y_norm = np.zeros_like(Q[0]), np.float64(0)
    for k in range(j - 1, -1, -1):
        y[k] = part = (r_norm * Q[k, 0] - R[k, :j] @ y[:j]) / R[k, k]
        y_norm = np.hypot(y_norm, abs(part))
    return Cycle(y[:j].astype(r.dtype) @ V[:j], y_norm, j, stretch)


def _orthogonalize(w: Vector, basis: Vector) -> tuple[Vector, Vector, Scalar, Scalar]:
    """Classical Gram-Schmidt.

    Gives the parts of `w` in `basis`, the rest, its norm, and whether it overlaps yet.
    """
    h = basis.conj() @ w
    w = w - h @ basis
    beta = norm(w)
    # The sum of the basis comes from the same pass, and shows what that has missed.
    return h, w, beta, abs(dot(basis.sum(axis=0), w)) > epsilon(w) ** 0.5 * beta


def _rotate(
    Q: Vector, R: Vector, j: Scalar, h: Vector, beta: Scalar
) -> tuple[Scalar, Scalar]:
    """Takes column `j` of `H`, which is `h` and then `beta`, into `Q` and `R`.

    Gives its diagonal entry in `R`, and its greatest.
    """
    column = Q[:, : j + 1] @ h
    rho = np.hypot(abs(column[j]), beta)
    c, s = column[j] / rho, beta / rho
    R[:, j] = column = np.where(np.arange(len(R)) == j, rho, column)
    Q[j], Q[j + 1] = c.conj() * Q[j] + s * Q[j + 1], c * Q[j + 1] - s * Q[j]
    return rho, abs(column).max()
