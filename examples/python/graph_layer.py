"""A layer of a graph convolutional network: a sparse product with several vectors."""

from typing import Any

import numpy as np
import scipy.sparse

import warpfold as wf


@wf.jit
def layer(A: Any, features: Any, weights: Any, bias: Any) -> Any:
    """relu(S (A + I) S features weights + bias), where S evens out the degrees."""
    degrees = 1 + A @ np.ones_like(features[:, 0])
    scale = 1 / np.sqrt(degrees)[:, None]
    messages = scale * (features @ weights)
    return np.maximum(scale * (A @ messages + messages) + bias, 0)


def random_graph(nodes: int, links: int) -> Any:
    ends = np.random.default_rng(0).integers(nodes, size=(2, links))
    A = scipy.sparse.csr_array((np.ones(links, np.float32), ends), (nodes, nodes))
    return A + A.T


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    shapes = (10_000, 16), (16, 8), 8
    arrays = (rng.standard_normal(shape, np.float32) for shape in shapes)
    hidden = layer(wf.matrix(random_graph(10_000, 50_000)), *arrays)
    print(f"{hidden.shape}, of which {np.mean(hidden > 0):.0%} are active")
