"""Linear finite elements for -div(a grad u) + u = f, assembled by scatters."""

from typing import Any

import numpy as np
import scipy.sparse

import warpfold as wf


@wf.jit
def assemble(
    points: Any, triangles: Any, slots: Any, entries: int, a: Any, f: Any
) -> tuple[Any, Any]:
    """The matrix's values and the right side. `a` and `f` are per triangle."""
    corners = points[triangles]
    edges = np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)
    area = abs(edges[:, 0, 0] * edges[:, 1, 1] - edges[:, 0, 1] * edges[:, 1, 0]) / 2
    stiffness = np.einsum("tid,tjd,t->tij", edges, edges, a / (4 * area))
    mass = area[:, None, None] * (1 + np.eye(3)) / 12

    values, load = np.zeros(entries), np.zeros(len(points))
    np.add.at(values, slots, stiffness + mass)
    np.add.at(load, triangles, (f * area / 3)[:, None])
    return values, load


def pattern(triangles: Any) -> tuple[Any, Any]:
    """A CSR matrix for the mesh, and where each element's entries lie in its values."""
    n = triangles.max() + 1
    keys = triangles[:, :, None] * n + triangles[:, None, :]
    places, slots = np.unique(keys, return_inverse=True)
    ones = scipy.sparse.csr_array((np.ones(len(places)), np.divmod(places, n)))
    return ones, slots.reshape(keys.shape)


def unit_square(side: int) -> tuple[Any, Any]:
    """Points and triangles."""
    points = np.indices((side, side)).reshape(2, -1).T / (side - 1)
    first = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1, 1)
    return points, (first + [[0, 1, side], [1, side + 1, side]]).reshape(-1, 3)


if __name__ == "__main__":
    points, triangles = unit_square(65)
    ones, slots = pattern(triangles)
    A, x = wf.matrix(ones), points[triangles, 0].mean(axis=1)
    # The matrix is packed once, and takes new values for each coefficient.
    for contrast in (1.0, 100.0):
        a = np.where(x < 0.5, 1, contrast)
        values, load = assemble(points, triangles, slots, ones.nnz, a, x)
        A.refresh(values)
        u, info = wf.linalg.cg(A, load, rtol=1e-8)
        assert info == 0
        print(f"contrast {contrast}: u runs from {u.min():.4f} to {u.max():.4f}")
