"""MINRES: Lanczos's process, and a QR factorization of its tridiagonal matrix."""

from typing import NamedTuple

import numpy as np

from ._rounds import Progress, Round
from ._vectors import (
    Operator,
    Scalar,
    Vector,
    axpy,
    dot,
    epsilon,
    noise,
    norm,
    scale_for,
    times,
    wide,
)


class Gram(NamedTuple):
    """The inner products of the last two directions, with no pass over them."""

    newer: Scalar
    both: Scalar
    older: Scalar

    def after(self, near: Scalar, far: Scalar) -> "Gram":
        """`v - near p - far last_p` follows, for a `v` that is orthonormal to them."""
        with_newer = near * self.newer + far * self.both
        with_older = near * self.both + far * self.older
        return Gram(
            1 + abs(near * with_newer + far * with_older), -with_newer, self.newer
        )


def minres(
    A: Operator, M: Operator, r: Vector, z: Vector, this: Round
) -> tuple[Vector, Progress]:
    phi = first_phi = np.sqrt(dot(r, z).real)
    u, v = times(1 / phi, r), times(1 / phi, z)
    d = last_u = p = last_p = np.zeros_like(r)
    beta = s = far = stretch = np.float64(0)
    longest: Scalar = np.float64(0)
    c = last_c = gamma = np.float64(1)
    gram, progress = Gram(*[np.float64(0)] * 3), this.start()
    while progress.goes_on:
        alpha, next_beta, next_u, next_v = _lanczos(A, M, u, v, times(beta, last_u))

        # The earlier rotations meet the new column, which gives the direction.
        near = (c * last_c * beta + s * alpha) / gamma
        diagonal = c * alpha - s * last_c * beta
        p, last_p = axpy(-far, last_p, axpy(-near, p, v)), p
        gram, far = gram.after(near, far), s * next_beta / gamma
        last_u, u, v, beta = u, next_u, next_v, next_beta

        # A new one clears the column's end.
        gamma = np.hypot(diagonal, beta)
        last_c, c, s = c, diagonal / gamma, beta / gamma

        stretch = np.fmax(stretch, np.hypot(alpha, beta))
        length = abs(c) * np.sqrt(gram.newer) / gamma
        pays = _pays(c * c, stretch * length, epsilon(r))
        d = np.where(pays, axpy(c * phi / gamma, p, d), d)
        longest = np.where(pays, np.maximum(longest, abs(phi) * length), longest)

        phi = np.where(pays, -s * phi, phi)
        if this.z_weight is None:
            error = this.r_weight * abs(phi)
        else:
            # With M, phi is neither of the two norms that count.
            r, z = axpy(c * phi, u, times(s * s, r)), axpy(c * phi, v, times(s * s, z))
            error = this.error(r, z)
        progress = this.reach(progress, error, moved=pays, max_growth=np.inf)
    # A round that starts from a null vector learns the size of A only after a step.
    gain = 1 - (phi / first_phi) ** 2
    pays = _pays(gain, stretch * longest / first_phi / 2, epsilon(r))
    return d, progress._replace(diverged=~pays)


def _pays(gain: Scalar, length: Scalar, eps: float) -> Scalar:
    """Along a null vector, steps grow long and gain less than they round.

    `gain` is a share of `|r|^2`, and `length` is a step's, in units of `|r| / |A|`.
    """
    return length < 100 + gain / (8 * eps)


def _lanczos(
    A: Operator, M: Operator, u: Vector, v: Vector, behind: Vector
) -> tuple[Scalar, Scalar, Vector, Vector]:
    """`alpha`, `beta`, and the next `u` and `v = M u`, for which `u . v = 1`."""
    q = A(v) - behind
    alpha = dot(v, q).real
    # The unit keeps the scale of A from being squared.
    peak = np.max(abs(q), initial=np.finfo(q.dtype).tiny)
    unit = scale_for(wide(peak))
    q = times(unit, axpy(-alpha, u, q))
    Mq = M(q)
    length = np.sqrt(dot(q, Mq).real)
    inverse = np.where(length > 0, 1 / length, 0)
    return alpha, length / unit, times(inverse, q), times(inverse, Mq)


def seems_hermitian(A: Operator, like: Vector) -> Scalar:
    u, v = noise(like, seed=1), noise(like, seed=2)
    Au, Av = A(u), A(v)
    gap = abs(dot(u, Av) - dot(Au, v))
    return np.logical_not(gap > epsilon(like) ** 0.5 * (norm(Au) + norm(Av)))
