"""The extreme eigenvalues of a Hermitian matrix, by Lanczos's method."""

from typing import Any

import numpy as np
import scipy.linalg
import scipy.sparse

import warpfold as wf


@wf.jit
def lanczos(A: Any, start: Any, steps: int) -> tuple[Any, Any]:
    """The two diagonals of a tridiagonal matrix whose eigenvalues approach A's."""
    V = np.empty((steps, len(start)), start.dtype)
    alpha, beta = np.empty(steps), np.empty(steps)
    w, length = start, np.linalg.norm(start)
    for j in range(steps):
        V[j] = v = w / length
        w = A @ v
        alpha[j] = np.vdot(v, w).real
        # Against the whole basis and twice, or eigenvalues would come back as copies.
        for _ in range(2):
            w = w - (V[: j + 1].conj() @ w) @ V[: j + 1]
        beta[j] = length = np.linalg.norm(w)
    return alpha, beta[:-1]


def oscillator(n: int) -> Any:
    """-u'' + x^2 u on a grid. Its least eigenvalues are near 1, 3, 5 and so on."""
    x, h = np.linspace(-6, 6, n, retstep=True)
    bands = [-1 / h**2, 2 / h**2 + x**2, -1 / h**2]
    return scipy.sparse.diags_array(bands, offsets=[-1, 0, 1], shape=(n, n)).tocsr()


if __name__ == "__main__":
    start = np.random.default_rng(0).standard_normal(200)
    diagonals = lanczos(wf.matrix(oscillator(200)), start, 150)
    print(scipy.linalg.eigvalsh_tridiagonal(*diagonals)[:3].round(2))
