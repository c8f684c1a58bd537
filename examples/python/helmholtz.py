"""A wave from a point, through a lens: a complex system that has no matrix."""

from typing import Any

import numpy as np

import warpfold as wf


@wf.jit
def wave(k: Any, source: Any, margin: int) -> tuple[Any, Any]:
    """Solves -laplace(u) - k^2 u = source, on a square grid of spacing 1."""
    # The margin absorbs ever more towards the edge, so that little is reflected.
    i = np.arange(len(k))
    depth = np.maximum(1 - np.minimum(i, i[::-1]) / margin, 0) ** 2
    diagonal = 4 - k**2 * (1 + 1j * (depth[:, None] + depth))

    def helmholtz(v: Any) -> Any:
        u = np.pad(v.reshape(k.shape), 1)
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        return (diagonal * u[1:-1, 1:-1] - around).ravel()

    u, info = wf.linalg.gmres(helmholtz, source.ravel(), rtol=1e-8, restart=50)
    return u.reshape(k.shape), info


def lens(side: int) -> tuple[Any, Any]:
    """The wave numbers, and the source."""
    y, x = np.indices((side, side)) / side - 0.5
    source = np.zeros((side, side))
    source[side // 2, side // 4] = 1
    return np.where(np.hypot(x, y) < 0.15, 0.9, 0.6), source


if __name__ == "__main__":
    u, info = wave(*lens(96), 12)
    assert info == 0
    behind = abs(u[48, 62:])
    print(
        f"the focus is at x = {62 + behind.argmax()}, of amplitude {behind.max():.3f}"
    )
