"""`wf.scan`, and NumPy's cumulative functions."""

import math

import libraries
import numpy as np
import pytest
from agreement import assert_agrees
from expressions import check, check_error, check_or_error, sample
from numpy.testing import assert_array_equal
from test_order import fold, uneven

import warpfold as wf

library = libraries.fixture_of()


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "f2"])
def test_types(dtype):
    check_or_error(
        """
        np.cumsum(m, 1), m.cumprod(0), m.cumsum(1, np.float32), np.nancumsum(m, 1)
        np.add.accumulate(m), np.maximum.accumulate(m), np.fmin.accumulate(m)
        np.logical_xor.accumulate(m), np.add.accumulate(m, 0, m.dtype)
        np.bitwise_or.accumulate(m)
        """,
        m=sample((4, 3), dtype),
    )


@pytest.mark.parametrize("shape", [(), (1,), (3, 1, 4), (0, 3)], ids=str)
def test_axes(shape):
    axes = ("None", "1", "-1", "(0,)")
    cases = ["np.cumsum(x, {})", "np.add.accumulate(x, {})"]
    cases.append("np.cumulative_prod(x, axis={}, include_initial=True)")
    check_or_error([c.format(axis) for c in cases for axis in axes], x=sample(shape))


def test_nan_and_infinity():
    m = np.array([[1, math.nan, -3], [math.nan, math.nan, 2], [math.inf, 2, -math.inf]])
    check(
        """
        m.cumsum(1), np.nancumsum(m, 1), np.nancumprod(m, axis=1)
        np.minimum.accumulate(m, 1), np.fmax.accumulate(m, 1)
        """,
        m=m,
    )


def test_views_and_outputs():
    check(
        """
        x[::-1].cumsum()[::-1], m.T.cumsum(0), x.cumsum().cumsum(), x.cumsum()[-1]
        o = np.zeros(len(k) + 1, int); np.cumsum(k, out=o[1:]); o
        x.cumsum() / x.sum(), np.cumulative_sum(k, include_initial=True)
        np.cumsum(x, out=x)
        """,
        x=sample(9),
        m=sample((3, 5)),
        k=sample(6, "i4"),
    )


def test_in_a_loop():
    def integrate(x, n):
        for _ in range(n):
            x = np.cumsum(x) / x.size
        return x

    assert_agrees(integrate, sample(70_000), 3)


def test_errors():
    x = sample(5)
    check_error(TypeError, "np.subtract.accumulate(x)", "subtract", x=x)
    check_error(TypeError, "wf.scan(lambda a, b: a + b, x)", "identity", x=x)
    check_error(TypeError, "wf.scan('add', (x, x))", "one array", x=x)
    check_error(IndexError, "wf.scan('add', x, axis=1)", "axis 1", x=x)


def test_each_prefix_is_its_fold(library):
    x = uneven(70_001, np.float32)
    sums, total = wf.jit(lambda x: (x.cumsum(), x.sum()))(library.put(x))
    sums = library.get(sums)
    assert sums[-1] == library.get(total)
    assert_array_equal(sums, wf.scan("add", x))
    for length in (*range(1, 70), 8192, 8193, 32_768 + 8192 + 5):
        assert sums[length - 1] == fold(list(x[:length]), np.add, np.float32(0))


@pytest.mark.parametrize("exclusive", [False, True])
def test_a_recurrence(library, exclusive):
    def then(first, second):
        return first[0] * second[0], first[1] * second[0] + second[1]

    def run(gains, inputs):
        return wf.scan(then, (gains, inputs), (1, 0), 1, exclusive=exclusive)[1]

    jitted = wf.jit(run)
    for shape in ((3, 41), (3, 1)):
        gains, inputs = sample(shape, int) % 4 - 2, sample(shape, int, seed=1)
        states = [np.zeros(3, int)]
        for gain, term in zip(gains.T, inputs.T, strict=True):
            states.append(gain * states[-1] + term)
        expected = np.transpose(states[:-1] if exclusive else states[1:])
        assert_array_equal(run(gains, inputs), expected)
        result = jitted(library.put(gains), library.put(inputs))
        assert_array_equal(library.get(result), expected)


def test_named_combiners_traced_or_not(library):
    m = sample((5, 3))
    peaks = np.maximum.accumulate(np.vstack([np.full(3, -math.inf), m[:-1]]))
    for x in (m, library.put(m)):
        got = wf.scan("max", x, exclusive=True), wf.scan(np.add, x, 2, axis=-1)
        got = [y if x is m else library.get(y) for y in got]
        assert_array_equal(got[0], peaks)
        assert_array_equal(got[1], 2 + m.cumsum(1))


def test_a_scan_of_a_slice_whose_size_comes_from_the_device(library):
    def f(x, k):
        y = x.copy()
        for i in range(k[0]):
            y[i // 2 : i] += x[i // 2 : i].cumsum()
        return y, np.maximum.accumulate(x[: k[0]])[-1]

    x, k = sample(30, int), np.array([7])
    results = wf.jit(f)(library.put(x), library.put(k))
    for ours, theirs in zip(results, f(x, k), strict=True):
        assert_array_equal(library.get(ours), theirs)


def test_maps_fuse_with_a_scan():
    fused = wf.jit(lambda x: np.sqrt(np.cumsum(x * x)) - x)
    assert fused.explain(sample(1000)).count("launch ") == 1


@pytest.mark.parametrize("ufunc", [np.logaddexp, np.hypot])
def test_an_associative_ufunc_without_a_name(ufunc):
    def folds(m):
        return ufunc.accumulate(m, 1), ufunc.reduce(m), ufunc.reduce(m[:1])

    assert_agrees(folds, np.linspace(0.5, 900, 15).reshape(3, 5))


def test_a_sum_of_bools_counts():
    def counts(mask):
        return wf.scan("add", mask), wf.reduce("add", mask)

    mask = np.array([True, False, True])
    for prefixes, total in (counts(mask), wf.jit(counts)(mask)):
        assert (prefixes.tolist(), total) == ([1, 1, 2], 2)
