"""Selections and slices of the device as indices, and as values to be written."""

import numpy as np
import pytest
from agreement import assert_agrees

import warpfold as wf

rng = np.random.default_rng(16)


def compacted(x, k, m):
    keep, y, rows = x > 0, np.zeros_like(x), np.zeros_like(m)
    y[: keep.sum()] = x[keep]
    rows[(np.cumsum(keep) - 1)[keep]] = m[keep]
    return y, rows


def binned(x, k, m):
    keep, sums, least = x > 0, np.zeros(4), np.full(4, 9.0)
    np.add.at(sums, k[keep], x[keep])
    np.minimum.at(least, k[keep], x[keep])
    return np.bincount(k[keep], minlength=4), sums, least


def updated(x, k, m):
    y, count = np.ones(4), (x > 0).sum()
    y[k[x > 0]] += x[x > 0]
    y[k[:count]] -= x[:count]
    return y


@pytest.mark.parametrize("function", [compacted, binned, updated])
def test_agrees_for_any_count(function):
    for x in (rng.normal(size=37), -np.ones(5), np.ones(5), np.ones(0)):
        k, m = rng.integers(4, size=len(x)), rng.normal(size=(len(x), 3))
        assert_agrees(function, x, k, m)


def test_a_bad_index_counts_only_if_it_is_selected():
    count = wf.jit(lambda k, keep: np.bincount(k[keep], minlength=2))
    k = np.array([1, 7, 1])
    assert count(k, k < 2).tolist() == [0, 2]
    with pytest.raises(IndexError, match="index 7 is out of range for 2 bins"):
        count(k, k > 0)


def test_a_loop_over_elements_assembles_blocks():
    def assemble(elements, x):
        f, K = np.zeros_like(x), np.zeros((len(x), len(x)))
        for nodes in elements:
            f[nodes] += x[nodes]
            K[np.ix_(nodes, nodes)] += np.outer(x[nodes], x[nodes])
        return f, K

    x = rng.normal(size=7)
    assert_agrees(assemble, rng.integers(-7, 7, size=(4, 3)), x)
