"""The order of a fold is fixed, so ten lines of NumPy give the same bits."""

import libraries
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import warpfold as wf

library = libraries.fixture_of()
pytestmark = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def fold(states, combine, identity):
    while len(states) > 1:
        pairs = [combine(a, b) for a, b in zip(states[0::2], states[1::2])]  # noqa: B905
        states = pairs + states[2 * len(pairs) :]
    return combine(identity, states[0]) if states else identity


def total(terms):
    """Along the first axis."""
    return fold(list(terms), np.add, terms.dtype.type(0))


def uneven(shape, dtype, seed=0):
    """Numbers of many sizes, so that most of their sums round."""
    random = np.random.default_rng(seed)
    return (random.normal(size=shape) * random.lognormal(size=shape)).astype(dtype)


def test_a_sum_and_a_dot_product(library, dtype):
    both = wf.jit(lambda x, y: (x.sum(), x @ y))
    for length in (0, 7, 1000, 4097, 70001):
        x, y = uneven(length, dtype), uneven(length, dtype, seed=1)
        results = both(library.put(x), library.put(y))
        assert [library.get(result) for result in results] == [total(x), total(x * y)]


def test_sums_along_axes(library, dtype):
    sums = wf.jit(lambda m: (m.sum(axis=0), m.sum(axis=1), m.sum()))
    for shape in ((3, 5001), (130, 67), (2049, 6)):
        m = uneven(shape, dtype)
        columns, rows, whole = map(library.get, sums(library.put(m)))
        assert_array_equal(columns, total(m))
        assert_array_equal(rows, total(m.T))
        assert whole == total(m.ravel())


def test_a_dense_product(library, dtype):
    m, x = uneven((37, 1500), dtype), uneven(1500, dtype, seed=1)
    result = wf.jit(lambda m, x: m @ x)(library.put(m), library.put(x))
    assert_array_equal(library.get(result), total((m * x).T))


@pytest.mark.parametrize("layout", ["packed", "csr", "sell", "ell"])
def test_a_sparse_product_follows_each_row_as_it_is_stored(library, dtype, layout):
    offsets = np.cumsum([0, *range(70), 5000, 0, 300], dtype=np.int32)
    columns = np.random.default_rng(0).integers(900, size=offsets[-1], dtype=np.int32)
    values, x = uneven(len(columns), dtype), uneven(900, dtype, seed=1)
    arrays = tuple(map(library.put, (values, columns, offsets)))
    A = wf.matrix((arrays, (len(offsets) - 1, len(x))), layout)

    result = wf.jit(lambda A, x: A @ x)(A, library.put(x))
    rows = np.split(values * x[columns], offsets[1:-1])
    assert_array_equal(library.get(result), [total(row) for row in rows])
