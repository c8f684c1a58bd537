"""Scans, scatters, slices, several vectors and complex numbers, with each other."""

import numpy as np
import pytest
import scipy.sparse as sp
from agreement import assert_agrees, assert_same_array

import warpfold as wf

rng = np.random.default_rng(3)


def complexes(*shape, dtype=np.complex128):
    return (rng.normal(size=shape) + 1j * rng.normal(size=shape)).astype(dtype)


def test_complex_scans():
    def f(z, m):
        return np.cumsum(z), np.cumprod(m / abs(m), axis=0)

    assert_agrees(f, complexes(70_000), complexes(9, 20), ulps=10**5)


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_complex_scatters(dtype):
    def f(z, rows, k):
        sums, totals = np.zeros(300, z.dtype), np.zeros((300, 3), z.dtype)
        np.add.at(sums, k, z)
        np.subtract.at(totals, k, rows)
        last = sums.copy()
        last[k] = z
        return sums, totals, last

    z, rows = complexes(5000, dtype=dtype), complexes(5000, 3, dtype=dtype)
    assert_agrees(f, z, rows, rng.integers(300, size=5000))


@pytest.mark.parametrize("layout", ["csr", "packed", "sell"])
def test_complex_transposes_take_several_vectors(layout):
    def f(A, X, Y):
        return A @ X, A.conj().T @ Y, A.T @ Y[:, 0]

    A = sp.random_array((40, 30), density=0.3, rng=0, dtype=complex).tocsr()
    X, Y = complexes(30, 5), complexes(40, 3)
    results = wf.jit(f)(wf.matrix(A, layout), X, Y)
    for ours, theirs in zip(results, f(A, X, Y), strict=True):
        assert_same_array(ours, theirs)


def test_four_axes():
    def f(z, at):
        y = z.copy()
        y[at[0], :, at[1]] *= 1j
        return np.cumsum(y, axis=2), y[: at[1]].sum(axis=(0, 2))

    assert_agrees(f, complexes(3, 4, 5, 6), np.array([1, 2]))


def test_a_slice_takes_scans_scatters_and_products():
    def f(A, V, k):
        for j in range(1, len(V)):
            V[j] = np.cumsum(V[j - 1], axis=0) / 9
            V[j] += A.T @ V[j] / 9
            np.add.at(V[j], k, V[:j].sum(axis=0))

    A = sp.random_array((20, 20), density=0.3, rng=0).tocsr()
    assert_agrees(f, A, rng.normal(size=(4, 20, 3)), rng.integers(20, size=20))


def test_a_slice_of_halves():
    def f(h, at):
        h[at[0]] = h[: at[1]].max(axis=0)
        h[at[1], at[0]] = 0.1

    assert_agrees(f, rng.normal(size=(5, 4)).astype(np.float16), np.array([1, 3]))


def test_a_complex_system_is_solved():
    def f(a, b):
        return np.linalg.solve(a, b)

    assert_agrees(f, complexes(6, 6), complexes(6), ulps=10**4)


@pytest.mark.parametrize(
    "use",
    [
        lambda x, k, A: wf.segment_reduce("add", x, k),
        lambda x, k, A: A @ x,
    ],
)
def test_a_size_from_the_device_is_refused_where_the_host_needs_it(use):
    f = wf.jit(lambda x, k, A: use(x[: k[0]], k, A))
    with pytest.raises(TypeError, match=r"combinations.py:\d+: .* size depends on"):
        f(np.ones(4), np.full(4, 4), sp.eye_array(4, format="csr"))
