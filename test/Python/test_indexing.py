"""Slices, index arrays, masks, and writes through views."""

import itertools

import numpy as np
import pytest
from agreement import assert_agrees
from expressions import check, check_error, check_or_error, sample

import warpfold as wf

LAYOUTS = {
    "plain": lambda: sample((4, 5)),
    "transposed": lambda: sample((5, 4)).T,
    "flipped and stepped": lambda: sample((8, 15))[::-2, ::3],
    "one row": lambda: sample((1, 5)),
    "one element": lambda: sample((1, 1)),
    "empty": lambda: sample((0, 5)),
}


@pytest.mark.parametrize("step", [1, 2, -1, -3])
def test_bounds_that_are_arguments(step):
    @wf.jit
    def slices(x, start, stop):
        y = x.copy()
        y[start:stop:step] = x[start:stop:step][::-1] + 1
        return y, x[start:stop:step], x[start::step], x[:stop:step]

    bounds = (-9, -5, -2, -1, 0, 1, 4, 5, 9)
    for size, start, stop in itertools.product((0, 1, 5), bounds, bounds):
        assert_agrees(slices, np.arange(size), start, stop)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_basic_indexing(layout):
    check_or_error(
        """
        m[1:], m[:-1, ::2], m[::-1, -2::-2], m[9:], m[3:1], m[-9:9, :1]
        m[..., None, 0], m[None], m[...], m[()], m[:, -1], m[::n, n:]
        m[0], m[-1, 0], m[n - 2][:, None]
        m[n]
        m - m[:, :1], m[:, -1:] * m, m[:, n - 2 : n - 1] + m
        """,
        m=LAYOUTS[layout](),
        n=2,
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_writes_through_views(layout):
    check(
        """
        v = m[1:, ::2]; v += 1; v.copy()
        w = m.T[::-1]; w[0] = 7; w[1:] *= 2; m.copy()
        m[:, 1:] = m[:, :-1]; m.copy()
        m[::-1] -= m; m.copy()
        m[..., 0] = m[..., -1]; m[:, None][:, 0, -1:] += 3; v.copy()
        c = m + 0; c[:1] = 9; m.copy()
        np.flip(m, 1)[:, :2].fill(n); np.fill_diagonal(m, 0.5); m.copy()
        """,
        m=LAYOUTS[layout](),
        n=2,
    )


def test_what_is_a_copy_and_what_a_view():
    check(
        """
        e = x[0]; e += 1; x[0] = 5; e
        z = x[1, ...]; z += 1; x[1]
        g = x[[0, 1]]; g += 1; x.copy()
        r = m[k[0]]; r += 1; m.copy()
        r = m[np.array(1)]; r += 1; m.copy()
        y = np.zeros(6); y.reshape(2, 3)[1] = 1; y.reshape(3, 2).T[0] += 2; y
        a = np.asarray(x); a[2] = 0; b = np.array(x); b[3] = 0; x.copy()
        f = m.flatten(); f[0] = 9; x.conj()[4] = 1; x.astype(float)[5] = 1; m.copy()
        np.einsum("ij->ji", m)[0] = 3; np.split(x, 2)[1][0] = 8; m.copy()
        x.ravel()[0] = 3; x.reshape(2, 3).ravel()[1] = 4; x.copy()
        s += 1; s[...] *= 2; s[()]
        """,
        x=sample(6),
        m=sample((3, 4)),
        k=np.array([2]),
        s=np.array(1.5),
    )


@pytest.mark.parametrize("dtype", ["i1", "u4", "i8"])
def test_index_arrays(dtype):
    check(
        """
        x[k], x[k[:, None] // (k + 1)], x[k[:0]], x[[-1, 0]], x[[]], x[k[1]]
        c[k], c[:, k], c[..., k], c[k, k], c[k, :, k], c[:, k, 1], c[0, :, k]
        c[k[:, None], k, 0], c[k, ..., k], c[None, k, -1], c[k[0], 1:, k[1]]
        x[:1][k * 0], x[-1 - k.astype(int)], np.arange(9)[k], x[x.argmax()]
        np.take(c, k), c.take(k, 1), np.take(x, 2), np.take_along_axis(x, k, 0)
        np.take_along_axis(c, c.argmax(1, keepdims=True), 1)
        """,
        x=sample(6),
        c=sample((3, 4, 5)),
        k=np.array([2, 0, 1, 2], dtype),
    )


def test_writes_at_positions():
    check(
        """
        x[x.argmin()] = 0; m[k[0], k[1]] += 1; m[:, k[1]] = x[:3]; m.copy()
        x[[0, -1]] = 7; x[[1, 1]] += 1; x.copy()
        x[i] += 1; x[i - 1], x[i] ** i
        m[[0, k[0]]] = m[[k[0], 0]]; m[:, [0, 2]] *= 2; m[[0, 1], [1, 2]] = 4, 5; m
        """,
        x=sample(6),
        m=sample((3, 4)),
        k=np.array([2, -1]),
        i=np.array(1),
    )


@pytest.mark.parametrize("size", [0, 1, 9])
def test_masked_updates(size):
    check(
        """
        x[x < -4] = 0; x[y > 2] += 1; x[x > y] = y[x > y]; x.copy()
        p = x > 0; x[p] = 1 / (1 + np.exp(-x[p])); x[~p] *= y[~p] - n; x.copy()
        m[p] = 2, 3, 4; m[y < 0, 1] -= 1; m[m > 3] /= 2; m.T[:, p] += 1; m.copy()
        m[p] -= m[p].max(1, keepdims=True); m.T[:, ~p] = np.eye(3, 1); m.copy()
        x[abs(y) > y.mean()] = -y[abs(y) > y.mean()]; x.copy()
        k = np.zeros_like(x, int); k[p] = y[p]; k
        s = y[p]; y += 1; s *= 2; x[p] = s; x
        """,
        x=sample(size),
        y=sample(size, seed=1),
        m=sample((size, 3)),
        n=2,
    )


def test_masked_reductions():
    check(
        """
        p = x > 0; x[p].sum(), x[p].mean(), np.std(x[p], ddof=1), x[p].prod()
        x[p].max(), np.min(abs(y[p])), (y[p] > 0).any(), x[x > 99].sum()
        len(x[p]), x[p].size, m[p].shape, sum(y[p]), (x[p] * y[p]).astype(int).sum()
        x[p] @ y[p], np.linalg.norm(x[p] - y[p]), m[m < 0].var()
        m[p].mean(0), m[p].max(axis=0), m.T[:, p].sum(1), m[p, 0].sum()
        ((m[p] - m[0]) ** 2).sum(1).mean(), np.where(y[p] > 0, x[p], 0).sum()
        """,
        x=sample(9),
        y=sample(9, seed=1),
        m=sample((9, 3)),
    )


@pytest.mark.parametrize(
    ("kind", "case", "match"),
    [
        (IndexError, "x[4]", "out of bounds"),
        (IndexError, "x[-n]", "out of bounds"),
        (IndexError, "x[k]", "out of range"),
        (IndexError, "x[-k]", "out of range"),
        (IndexError, "x[:1][k - 8]", "out of range"),
        (IndexError, "x[k[1]] = 0; x", "out of range"),
        (IndexError, "x[0, 0]", "too many indices"),
        (IndexError, "x[1.0]", "only integers"),
        (IndexError, "x[k > 0] = 0; x", "does not match"),
        (ValueError, "x[x > 99].max()", "empty selection"),
        (ValueError, "x[::0]", "cannot be zero"),
        (ValueError, "x[1:] = x; x", "broadcast"),
        (ValueError, "np.broadcast_to(x, (2, 4))[0] = 1; x", "read-only"),
        (TypeError, "x[x > 0]", "depends on data"),
        (TypeError, "x[x > 0][0]", "depends on data"),
        (TypeError, "x[x > 0].argmax()", "depends on data"),
        (TypeError, "x[x > 0] = x[x > 1]; x", "depends on data"),
        (TypeError, "x[x > x[::-1]] = x[x[::-1] > x]; x", "depends on data"),
        (TypeError, "x[x > 0] = x; x", "depends on data"),
        (TypeError, "x[: k[0]]", "size depends on values"),
        (TypeError, "m.ravel()[0] = 1; m", "may or may not reach m"),
    ],
)
def test_errors(kind, case, match):
    check_error(
        kind, case, match, x=sample(4), m=sample((2, 3)), k=np.array([0, 9]), n=5
    )
