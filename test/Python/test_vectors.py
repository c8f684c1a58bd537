"""Several vectors that share a sparse matrix, or offsets."""

import numpy as np
import pytest
import scipy.sparse
from agreement import assert_agrees
from numpy.testing import assert_array_equal

import warpfold as wf

random = np.random.default_rng(3)


def sample(rows=40, columns=30):
    dense = random.standard_normal((rows, columns))
    dense[1:] *= random.random((rows - 1, columns)) < 0.3
    return scipy.sparse.csr_array(dense)


@wf.jit
def product(A, X):
    return A @ X


@pytest.mark.parametrize("layout", ["packed", "csr", "sell", "ell"])
def test_each_column_has_the_bits_that_it_has_alone(layout):
    A = wf.matrix(sample(), layout)
    for width in (2, 5, 200):
        X = random.standard_normal((30, width))
        assert_array_equal(A @ X, np.stack([A @ x.copy() for x in X.T], axis=1))


@pytest.mark.parametrize(
    "X",
    [
        np.ones((30, 0)),
        random.random((4, 30)).T,
        random.integers(-9, 9, (60, 9))[::2, ::3],
    ],
    ids=["none", "transposed", "stepped integers"],
)
def test_any_array_of_two_axes_multiplies(X):
    assert_agrees(product, sample(), X)


def test_a_matrix_of_one_column_takes_one_row():
    assert_agrees(product, sample(5, 1), random.random((1, 3)))


def test_shapes_must_fit():
    with pytest.raises(ValueError, match="not aligned"):
        product(sample(), np.ones((31, 2)))
    with pytest.raises(ValueError, match="1 or 2 axes"):
        product(sample(), np.ones((30, 2, 2)))


def test_maps_around_a_product_are_one_launch():
    def layer(A, X, bias, degrees):
        return np.maximum(A @ (2 * X) / degrees[:, None] + bias, 0)

    arguments = sample(), random.random((30, 6)), random.random(6), np.arange(1.0, 41)
    assert assert_agrees(layer, *arguments).explain(*arguments).count("launch ") == 1


def test_a_loop_carries_several_vectors():
    def smooth(A, X):
        for _ in range(X.shape[1]):
            X = X - 0.1 * (A @ X)
        return X, np.linalg.norm(X, axis=0)

    assert_agrees(smooth, sample(30, 30), random.random((30, 3)))


@pytest.mark.parametrize("rows", [1, 700])
def test_segments_of_rows(rows):
    def fold(X, neighbours, offsets):
        def both(a, b):
            return a[0] + b[0], np.maximum(a[1], b[1])

        taken = X[neighbours]
        return wf.segment_reduce(both, (taken, X[:1] - taken), offsets, (0, -9))

    X, neighbours = random.standard_normal((9, 3)), random.integers(-9, 9, rows)
    offsets = np.array([0, 0, rows // 9, rows])
    jitted = assert_agrees(fold, X, neighbours, offsets, ulps=0)
    assert rows == 1 or jitted.explain(X, neighbours, offsets).count("launch ") == 1


def test_numpy_folds_each_column_alone():
    X, offsets = random.standard_normal((50, 3)), np.array([2, 2, 9, 47])
    alone = [wf.segment_reduce("add", x, offsets) for x in X.T]
    assert_array_equal(wf.segment_reduce("add", X, offsets), np.stack(alone, axis=1))
    with pytest.raises(ValueError, match="vectors or rows"):
        wf.segment_reduce("add", X[None], offsets)
