"""Reductions and products."""

import math

import numpy as np
import pytest
import scipy.sparse
from expressions import check, check_error, check_or_error, sample

import warpfold as wf

FOLDS = ["sum", "prod", "min", "max", "any", "all", "mean", "var", "argmin", "argmax"]
NAN_FOLDS = ["nansum", "nanprod", "nanmin", "nanmax", "nanmean", "nanstd"]


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "u8", "f2", "f4"])
def test_types(dtype):
    cases = [f"np.{fold}(m, 1)" for fold in FOLDS]
    check([*cases, "np.count_nonzero(m)", "m @ m[0]"], m=sample((4, 3), dtype))


@pytest.mark.parametrize("shape", [(), (1, 1), (3, 1, 4), (0, 3)], ids=str)
def test_axes(shape):
    axes = ("None", "0", "-1, keepdims=True", "(0, -1)", "()")
    cases = [f"np.{fold}(x, {axis})" for fold in ("sum", "argmax") for axis in axes]
    check_or_error([*cases, "x.max()", "x.std()"], x=sample(shape))


def test_nan_and_infinity():
    m = np.array([[1, math.nan, -3], [math.nan] * 3, [math.inf, 2, -math.inf]])
    cases = [f"np.{fold}(m, 1)" for fold in FOLDS + NAN_FOLDS]
    check([*cases, "np.nanvar(m, 1, ddof=2)", "np.linalg.norm(m, axis=1)"], m=m)


def test_options():
    check(
        """
        m.sum(0, np.float32), k.sum(dtype=np.int8), k.mean(dtype=np.float32)
        m.sum(1, initial=n), m.max(initial=9), m[:0].min(0, initial=1)
        m.sum(where=m > 0), m.mean(0, where=k > 0), m.min(1, where=m[0] > 0, initial=9)
        m.var(ddof=n), np.std(m, 0, correction=1), m.std(where=k > 0), np.ptp(m, 0)
        m.sum(0, out=np.empty(5)), np.add.reduce(m), np.bitwise_xor.reduce(k, None)
        np.average(m, 0, m[:, 0] + 9), np.average(k, weights=m + 9), np.average(k)
        np.cov(m), np.cov(m[0], k[0]), np.corrcoef(k, rowvar=False), np.cov(m[0])
        np.linalg.norm(m, n + 1, 1), np.linalg.norm(m[0], n * np.inf)
        np.zeros(np.prod(m.shape)), np.sum([m[0], m[1]], 0)
        np.maximum.reduce([n, k[0, 0]])
        """,
        m=sample((4, 5)),
        k=sample((4, 5), "i2", 1),
        n=2,
    )


def test_a_mean_of_halves_does_not_overflow():
    check("x.mean()", x=np.full(70_000, 3, np.float16))


def test_norms():
    orders = ("None", "1", "np.inf", "-np.inf")
    cases = [f"np.linalg.norm({x}, {order})" for x in ("m", "k") for order in orders]
    cases += [f"np.linalg.norm(m, {order}, 0, True)" for order in (0, 2, 3)]
    cases += ["np.linalg.vector_norm(m, ord=1), np.linalg.matrix_norm(m[None])"]
    check(cases, m=sample((4, 5), "f4"), k=sample(5, "i1"))


@pytest.mark.parametrize("shape", [(4, 3), (1, 3), (4, 1), (4, 0)], ids=str)
def test_dense_products(shape):
    check(
        """
        m @ x, y @ m, x @ x, m.T @ m, m @ m.T, m[None] @ x, m.dot(x), np.dot(2, x)
        np.inner(m, m), np.outer(x, y), np.vdot(m, m), np.vecdot(m.T, y, axis=-1)
        np.tensordot(m, m), np.tensordot(m, y, (0, 0)), np.subtract.outer(y, x)
        np.einsum("i,ij,j", y, m, x), np.einsum("...j,...j->...", m, m), np.kron(m, x)
        np.matvec(m, x), np.vecmat(y, m), np.linalg.multi_dot([y, m, x])
        np.einsum("ij,kj->ki", m, m + 1), np.einsum("ij->j", m), np.einsum("ji", m)
        """,
        m=sample(shape),
        x=sample(shape[1], "f4"),
        y=sample(shape[0], "i4"),
    )


@pytest.mark.parametrize("shape", [(2, 3, 3), (1, 3, 3), (2, 0, 0)], ids=str)
def test_products_of_more_than_four_axes(shape):
    check(
        """
        c @ c, c @ c[0], c[:1] @ c, np.tensordot(c, c, ([0, 2], [0, 1]))
        np.einsum("bii->bi", c), np.einsum("ii", c[0]), np.einsum("bij,cjk->", c, c)
        """,
        c=sample(shape),
    )


@pytest.mark.parametrize(
    ("entries", "dtype"), [("f4", "f8"), ("f8", "i4"), ("i8", "f4"), ("?", "?")]
)
def test_sparse_products_promote(entries, dtype):
    A = scipy.sparse.csr_array(sample((4, 5), entries))
    check("A @ x, A @ x[:, None], A.diagonal()", A=A, x=sample(5, dtype))


@pytest.mark.parametrize("case", ["np.dot(A, x)", "A * x", "A.sum()"])
def test_what_a_sparse_matrix_lacks(case):
    A = scipy.sparse.csr_array(sample((4, 4)))
    check_error(TypeError, case, "has only A @ x", A=A, x=sample(4))


@pytest.mark.parametrize("shape", [(4, 5), (1, 5), (0, 1)], ids=str)
def test_own_combiners(shape):
    check(
        """
        wf.reduce("max", m, axis=1), wf.reduce("add", k, 3), wf.reduce(np.fmin, m, 9)
        wf.reduce(np.hypot, m, 0, axis=0)
        wf.reduce(lambda a, b: (a[0] + b[0], a[1] | b[1]), (m, k), (0, 0), (0, 1))
        """,
        m=sample(shape),
        k=sample(shape, "u1"),
    )


@pytest.mark.parametrize("offsets", [[0, 2, 2, 7], [1, 3], [0]], ids=str)
def test_segments(offsets):
    check(
        """
        wf.segment_reduce("add", x, o), wf.segment_reduce("min", k, o, 4)
        wf.segment_reduce(lambda a, b: (a[0] * b[0], a[1] ^ b[1]), (x, k), o, (1, 0))
        wf.segment_reduce("max", x, o.astype(np.uint8)) - o[1:]
        """,
        x=sample(7),
        k=sample(7, "u4"),
        o=np.array(offsets),
    )


@pytest.mark.parametrize(
    ("kind", "case", "match"),
    [
        (ValueError, "x[:0].max()", "empty"),
        (ValueError, "x[9:].argmin()", "empty"),
        (ValueError, "x.sum(1)", "axis 1"),
        (ValueError, "x.max(where=x > 0)", "initial"),
        (ValueError, "m @ x", "not aligned"),
        (ValueError, "x @ 2", "scalar"),
        (ValueError, "wf.reduce('sum', x)", "not one of"),
        (TypeError, "x.sum(len(x) - 4)", "static_argnames"),
        (TypeError, "np.median(x)", "np.median is not supported"),
        (TypeError, "np.subtract.reduce(x)", "does not reduce"),
        (TypeError, "np.linalg.norm(m, 2)", "only 'fro'"),
        (TypeError, "x.sum(axes=0)", "axes"),
        (TypeError, "wf.reduce('xor', x)", "does not take float64"),
        (TypeError, "wf.reduce(lambda a, b: a + b, x)", "identity"),
        (TypeError, "wf.reduce(lambda a, b: a + x.sum(), x, 0)", "scalars alone"),
    ],
)
def test_errors(kind, case, match):
    check_error(kind, case, match, x=sample(4), m=sample((2, 3)))


def test_a_lone_term_meets_the_identity():
    column = np.array([[-0.0], [np.nan]])
    f = wf.jit(lambda x: (x.sum(1), wf.reduce("minnum", x, axis=1)))
    sums, least = f(column)
    assert sums[0] == 0 and not np.signbit(sums[0])
    assert least[1] == np.inf


def log_softmax(x):
    shifted = x - x.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def layer_norm(x, w):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1)[..., None] + 0.1) * w


def cross_entropy(x, labels):
    return -log_softmax(x)[np.arange(len(x)), labels].mean()


@pytest.mark.parametrize(
    "function, shape, others",
    [
        (log_softmax, (2, 5, 7), []),
        (log_softmax, (1, 7), []),
        (layer_norm, (1, 1, 7), [np.arange(7.0)]),
        (layer_norm, (2, 5, 7), [np.arange(7.0)]),
        (cross_entropy, (5, 7), [np.array([0, 6, -1, 3, 3])]),
    ],
)
def test_a_row_and_its_folds_are_one_pass(function, shape, others):
    x = np.random.default_rng(0).random(shape)
    f = wf.jit(function)
    np.testing.assert_allclose(f(x, *others), function(x, *others), atol=1e-13)
    assert "feeds it" not in f.explain(x, *others)
