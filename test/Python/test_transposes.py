"""Products with the transpose of a sparse matrix."""

import libraries
import numpy as np
import pytest
import scipy.sparse
from agreement import assert_agrees
from numpy.testing import assert_array_equal

import warpfold as wf

library = libraries.fixture_of()
X = np.arange(30.0)


def sample():
    """Whole numbers, so that sums are exact."""
    random = np.random.default_rng(5)
    dense = random.integers(1, 9, (30, 20)) * (random.random((30, 20)) < 0.2)
    return scipy.sparse.csr_array(dense.astype(float))


@wf.jit
def transposed(A, x):
    return A.T @ x


@pytest.mark.parametrize("layout", ["packed", "csr", "sell", "ell"])
def test_a_transpose_follows_its_matrix(library, layout):
    source, x = sample(), library.put(X)
    A = wf.matrix(source, layout, device=library.device)
    At = A.T
    assert (At.shape, At.nnz, At.T, A.conj()) == ((20, 30), source.nnz, A, A)
    assert_array_equal(library.get(At @ x), source.T @ X)

    source.data = np.arange(float(source.nnz))
    A.refresh(library.put(source.data))
    assert_array_equal(library.get(At @ x), source.T @ X)


@pytest.mark.parametrize("form", ["csr", "csc"])
def test_a_librarys_matrix_is_transposed_where_it_lies(library, form):
    A = library.put_matrix(sample().asformat(form))
    assert_array_equal(library.get(transposed(A, library.put(X))), sample().T @ X)


def test_csc_is_the_transpose_of_csr():
    assert "wf.transpose" not in transposed.mlir(sample().tocsc(), X)
    assert_array_equal(transposed(sample().T, X[:20]), sample() @ X[:20])


def test_changes_in_place_are_seen():
    A = sample()
    transposed(A, X)
    A.data *= 3
    A.indices[:] = (A.indices + 7) % 20
    assert_array_equal(transposed(A, X), A.T @ X)
    A.indices[3] = 20
    with pytest.raises(IndexError, match="column 20 is out of range"):
        transposed(A, X)


def test_all_spellings():
    def spell(A, x, m):
        views = A.transpose(), A.conj().T, A.T.conjugate().T.T
        return [B @ x for B in views], x @ A, m @ A, A.T.shape, A.T.diagonal()

    m = np.arange(90.0).reshape(3, 30)
    assert_agrees(spell, sample(), X, m)
    A = wf.matrix(sample())
    for result in (X @ A, A.H @ X, A.getH() @ X, A.transpose().dot(X)):
        assert_array_equal(result, sample().T @ X)
    with pytest.raises(ValueError, match="not aligned"):
        A.T @ X[:20]


@pytest.mark.parametrize("dtype", ["?", "i1", "f4"])
def test_other_types(dtype):
    assert_agrees(transposed, sample().astype(dtype), (X % 3).astype(dtype))


def test_a_loop_does_not_sort_again():
    def descend(A, b, turns):
        x = np.zeros(A.shape[1])
        for _ in range(turns):
            At = A.T
            x = x + 0.001 * (At @ (b - A @ x))
        return x

    arguments = sample(), X, 5
    plan = assert_agrees(descend, *arguments).explain(*arguments)
    before, each_turn = plan.split("each turn")
    assert "move_keys" in before and "move_keys" not in each_turn
    packed = wf.matrix(sample()), X, 5
    assert "reads  A.T" in wf.jit(descend).explain(*packed)


def test_an_entry_takes_a_matrix_as_it_is_stored():
    module = wf.compile("""
        !M = !wf.matrix<csr, f64, i32>
        func.func @f(%A: !M, %x: tensor<?xf64>) -> tensor<?xf64> {
          %y = wf.spmv %A, %x : !M, tensor<?xf64>
          return %y : tensor<?xf64>
        }""")
    assert_array_equal(module.f(sample().T, X), sample().T @ X)
    with pytest.raises(TypeError, match="use wf.transpose"):
        module.f(wf.matrix(sample(), "csr").T, X)
    with pytest.raises(ValueError, match="follows its matrix"):
        wf.matrix(sample()).T.refresh(sample().data)
