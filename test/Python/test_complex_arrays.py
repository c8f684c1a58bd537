"""Complex arrays, numbers and matrices on their way to compiled code and back."""

import subprocess
import sys

import libraries
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

import warpfold as wf

library = libraries.fixture_of()
torch_library = libraries.fixture_of("torch-cpu", "torch")
with_views = libraries.fixture_of("numpy", "torch-cpu", "torch", "cupy")

SCALE = """
func.func @scale(%a: !z, %x: tensor<?x!z>) -> (tensor<?x!z>, !z) {
  %y = wf.map %x : tensor<?x!z> -> tensor<?x!z> {
  ^bb0(%xi: !z):
    %yi = complex.mul %a, %xi : !z
    wf.yield %yi : !z
  }
  return %y, %a : tensor<?x!z>, !z
}
"""
PRODUCT = """
func.func @product(%A: !wf.matrix<LAYOUT, !z, i32>, %x: tensor<?x!z>) -> tensor<?x!z> {
  %y = wf.spmv %A, %x : !wf.matrix<LAYOUT, !z, i32>, tensor<?x!z>
  return %y : tensor<?x!z>
}
"""
MATRIX = scipy.sparse.csr_array([[1j, 0, 2 - 1j], [0, 0, 0], [2 + 1j, 3, 4j]])
X = np.array([1 + 2j, -3j, 4])


def source(text, dtype=np.complex128):
    return f"!z = complex<f{4 * np.dtype(dtype).itemsize}>" + text


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_arrays_and_numbers(library, dtype):
    scale, x = wf.compile(source(SCALE, dtype)).scale, X.astype(dtype)
    for a in (2 - 1j, dtype(2 - 1j), library.put(np.array(2 - 1j, dtype))):
        y, same = scale(a, library.put(x))
        assert_array_equal(library.get(y), (2 - 1j) * x, strict=True)
        assert library.get(same) == 2 - 1j
    assert library.get(scale(3, library.put(x))[1]) == 3


def test_arrays_as_numpy_may_lay_them_out():
    shifted = np.zeros(2 * len(X) + 2)
    start = 1 if shifted.ctypes.data % 16 == 0 else 0
    shifted = shifted[start:][: 2 * len(X)].view(complex)
    field = np.zeros(len(X), [("t", float), ("z", complex)])["z"]
    shifted[:] = field[:] = X
    for x in (shifted, field, X[::-1], X.astype(">c16")):
        assert_array_equal(wf.compile(source(SCALE)).scale(1j, x)[0], 1j * x)


def test_a_conjugate_that_torch_has_yet_to_take(torch_library):
    mirrored = torch_library.put(X).conj()
    y, _ = wf.compile(source(SCALE)).scale(1, mirrored)
    assert_array_equal(torch_library.get(y), X.conj())
    assert wf.jit(lambda z, c: z.sum() * c)(mirrored, mirrored[0]) == 7 - 9j
    with pytest.raises(ValueError, match="no conjugation pending"):
        wf.jit(lambda z: z.fill(1j))(mirrored)


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_views_of_each_library(with_views, dtype):
    def f(stepped, turned, part):
        stepped *= 1j
        return stepped.sum(0), turned[0] @ turned.T, part * 2

    m = (np.arange(35).reshape(5, 7) * (2 - 1j)).astype(dtype)
    wholes = [with_views.put(m) for _ in range(3)]
    ours = wf.jit(f)(wholes[0][1:, 1::2], wholes[1].T[1:], wholes[2].imag)
    old = m.copy()
    for actual, expected in zip(ours, f(m[1:, 1::2], old.T[1:], old.imag), strict=True):
        assert_array_equal(with_views.get(actual), expected, strict=True)
    assert_array_equal(with_views.get(wholes[0]), m)


@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_the_matrices_of_each_library(library, form):
    def f(A, Z):
        return A @ Z, A.T @ Z, A.conj().T @ Z[:, 0], Z.T @ A

    Z = np.outer(X, [1, 2j])
    ours = wf.jit(f)(library.put_matrix(MATRIX.asformat(form)), library.put(Z))
    for actual, expected in zip(ours, f(MATRIX, Z), strict=True):
        assert_array_equal(library.get(actual), expected, strict=True)


@pytest.mark.parametrize("layout", ["csr", "packed", "ell", "sell"])
def test_matrices(layout):
    product = wf.compile(source(PRODUCT).replace("LAYOUT", layout)).product
    A = wf.matrix(MATRIX, layout)
    assert A.dtype == np.complex128
    assert_array_equal(product(A, X), MATRIX @ X)
    if layout in ("csr", "packed"):
        A.refresh(1j * MATRIX.data)
        assert_array_equal(product(A, X), 1j * MATRIX @ X)


@pytest.mark.parametrize("form", ["mtx", "csr", "csc", "coo", "bsr", "dia"])
def test_files_as_scipy_saves_them(tmp_path, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f.mlir").write_text(source(PRODUCT).replace("LAYOUT", "csr"))
    A = MATRIX + MATRIX.conj().T
    if form == "mtx":
        scipy.io.mmwrite(path := "A.mtx", A, symmetry="hermitian")
    else:
        scipy.sparse.save_npz(path := "A.npz", A.asformat(form))
    np.save("x.npy", X)
    command = f"run f.mlir --entry product {path} x.npy -o y.npy"
    subprocess.run([sys.executable, "-m", "warpfold", *command.split()], check=True)
    assert_array_equal(np.load("y.npy"), A @ X, strict=True)


def test_mistakes():
    scale = wf.compile(source(SCALE)).scale
    with pytest.raises(TypeError, match=r"complex<f64>.*but is tensor<3xf64>"):
        scale(1, X.real)
    with pytest.raises(TypeError, match="convert it to complex128"):
        scale(1, X.astype(np.clongdouble))
