"""Lloyd's algorithm for k-means, with the whole loop in one call."""

from typing import Any

import numpy as np

import warpfold as wf


@wf.jit
def kmeans(points: Any, centers: Any, max_turns: int = 100) -> tuple[Any, Any]:
    """The centers, and that of each point. A center without points stays put."""
    labels = np.full(len(points), -1)
    for _ in range(max_turns):
        nearest = ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        if (nearest == labels).all():
            break
        labels = nearest
        sums, counts = np.zeros_like(centers), np.zeros_like(centers[:, :1])
        np.add.at(sums, labels, points)
        np.add.at(counts, labels, 1)
        centers = np.where(counts > 0, sums / np.maximum(counts, 1), centers)
    return centers, labels


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    points = rng.choice([[0, 0], [6, 0], [3, 5]], 30_000) + rng.normal(size=(30_000, 2))
    print(kmeans(points, points[:3])[0].round(1))
