"""The order of a fold is fixed, so ten lines of NumPy give the same bits."""

import libraries
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import warpfold as wf

library = libraries.fixture_of()
writable = libraries.fixture_of(
    *(name for name in libraries.ON_CPU | libraries.ON_GPU if "jax" not in name)
)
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


@pytest.mark.parametrize("combine", ["add", np.add, lambda a, b: a + b])
def test_folds_outside_jit(dtype, combine):
    m = uneven((37, 11, 5), dtype)
    assert wf.reduce(combine, m, 0) == total(m.ravel())
    assert_array_equal(wf.reduce(combine, m, 0, axis=0), total(m))
    across = m.transpose(0, 2, 1).reshape(-1, 11)
    for axes in (0, 2), (2, 0):
        assert_array_equal(wf.reduce(combine, m, 0, axis=axes), total(across))

    offsets = np.cumsum([3, *range(20), 0, 1001, 0])
    sums = [total(run) for run in np.split(m.ravel(), offsets)[1:-1]]
    assert_array_equal(wf.segment_reduce(combine, m.ravel(), offsets, 0), sums)


def test_folds_outside_jit_have_the_bits_of_those_inside(dtype):
    def folds(x, halves, special):
        def compose(f, g):
            return f[0] * g[0], f[1] * g[0] + g[1]

        extremes = ("min", "max", "minnum", "maxnum")
        return (
            *wf.reduce(compose, (1 + x / 64, x), (1, 0)),
            wf.reduce("add", x, 0.3),
            wf.reduce("add", halves),
            *(wf.reduce(name, special, axis=1) for name in ("add", *extremes)),
        )

    x = uneven(301, dtype)
    special = np.array([[0, -0.0], [-0.0, 0], [-0.0, -0.0], [np.nan] * 2], dtype)
    arguments = x, x.astype(np.float16), special
    for plain, jitted in zip(folds(*arguments), wf.jit(folds)(*arguments), strict=True):
        assert_array_equal(plain, jitted, strict=True)
        assert_array_equal(
            np.signbit(plain[plain == 0]), np.signbit(jitted[plain == 0])
        )


def test_a_sliding_window_is_a_dot_product(dtype):
    a, v = uneven(200, dtype), uneven(7, dtype, seed=1)
    both = wf.jit(lambda a, v: (np.correlate(a, v, "full"), np.convolve(a, v)))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(a, 6), 7)
    for result, weights in zip(both(a, v), (v, v[::-1]), strict=True):
        assert_array_equal(result, total((windows * weights).T))


def test_selected_terms_keep_their_places(dtype):
    m = uneven((20, 99), dtype)
    f = wf.jit(lambda x: x[x > 0].sum())
    assert_array_equal([f(row) for row in m], total(np.maximum(m, 0).T))


def test_a_row_has_the_same_bits_alone(writable, dtype):
    @wf.jit
    def standardize(x):
        x -= x.sum(-1, keepdims=True) / 1024
        squares = (x * x).sum(-1, keepdims=True)
        x /= squares
        return squares

    for length in (100, 4097, 16384, 32769):
        m = uneven((2, length), dtype)
        row = writable.put(m[:1].copy())
        squares = standardize(row)
        assert_array_equal(writable.get(squares), standardize(m)[:1])
        assert_array_equal(writable.get(row), m[:1])
