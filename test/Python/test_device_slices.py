"""Slices whose bounds come from a loop's counter or from an array's values."""

import re

import numpy as np
import pytest
import scipy.sparse
from agreement import assert_agrees

import warpfold as wf

rng = np.random.default_rng(7)


def gmres(A, b, m, restarts):
    x = np.zeros_like(b)
    V = np.zeros((m + 1, len(b)))
    for _ in range(restarts):
        H, g = np.zeros((m + 1, m)), np.zeros(m + 1)
        cs, sn = np.zeros(m), np.zeros(m)
        r = b - A @ x
        g[0] = np.linalg.norm(r)
        V[0] = r / g[0]
        k = 0
        for j in range(m):
            w = A @ V[j]
            h = V[: j + 1] @ w
            w = w - V[: j + 1].T @ h
            H[: j + 1, j] = h
            H[j + 1, j] = np.linalg.norm(w)
            if H[j + 1, j] > 0:
                V[j + 1] = w / H[j + 1, j]
            for i in range(j):
                H[i, j], H[i + 1, j] = (
                    cs[i] * H[i, j] + sn[i] * H[i + 1, j],
                    cs[i] * H[i + 1, j] - sn[i] * H[i, j],
                )
            d = np.hypot(H[j, j], H[j + 1, j])
            cs[j], sn[j] = H[j, j] / d, H[j + 1, j] / d
            H[j, j], H[j + 1, j] = d, 0
            g[j], g[j + 1] = cs[j] * g[j], -sn[j] * g[j]
            k = j + 1
            if abs(g[k]) < 1e-9:
                break
        y = g[:k].copy()
        for i in range(k - 1, -1, -1):
            y[i] = (y[i] - H[i, i + 1 : k] @ y[i + 1 : k]) / H[i, i]
        x = x + y @ V[:k]
    return x


def lanczos(A, v, m):
    Q, alpha, beta = np.zeros((m + 1, len(v))), np.zeros(m), np.zeros(m)
    Q[0] = v / np.linalg.norm(v)
    for j in range(m):
        w = A @ Q[j]
        alpha[j] = Q[j] @ w
        for _ in range(2):
            w -= (Q[: j + 1] @ w) @ Q[: j + 1]
        beta[j] = np.linalg.norm(w)
        Q[j + 1] = w / beta[j]
    return alpha, beta, Q


def banded(n, above=-1.0):
    return scipy.sparse.diags([-1.0, 4.0, above], [-1, 0, 1], (n, n), format="csr")


def test_gmres_holds_its_basis_once():
    A, b = banded(300, -2.0), rng.normal(size=300)
    solve = assert_agrees(gmres, A, b, 6, 3, ulps=10_000)
    assert np.linalg.norm(b - A @ solve(A, b, 60, 1)) < 1e-8
    basis = 8 * 7 * 300
    writes = re.findall(r"writes \w+: (\d+) bytes", solve.explain(A, b, 6, 3))
    assert writes.count(str(basis)) == 1


def test_rows_are_read_where_they_lie():
    def orthogonalize(V, w):
        h = np.zeros(len(V))
        for i in range(len(V)):
            h[i] = V[i] @ w
            w = w - h[i] * V[i]
        return h, w

    args = rng.normal(size=(3, 5000)) / 70, rng.normal(size=5000)
    assert "scratch: 40000" not in assert_agrees(orthogonalize, *args).explain(*args)


def test_a_transposed_basis_is_read_as_it_lies():
    def f(V, w, j):
        basis = V[: j[0]].T
        return basis @ (w @ basis)

    args = rng.normal(size=(5, 300)), rng.normal(size=300), np.array([3])
    plain = wf.jit(lambda V, w, j: (V[: j[0]] @ w) @ V[: j[0]])
    assert assert_agrees(f, *args)(*args).tobytes() == plain(*args).tobytes()


def test_a_side_that_changes_nothing_copies_nothing():
    def f(x, b, n):
        kept = np.zeros_like(x)
        for k in range(n):
            if k % 2:
                x = x + b
            if k % 3:
                x = x * b
            if k > 2:
                kept = kept / 2
            y = np.cumsum(x) / 5000
            if k > 1:
                y = y - b
            kept = kept + y[::-1]
        return x, kept

    def stencil(x, n):
        for k in range(n):
            if k % 2:
                x = np.roll(x, 1) + x
        return x

    def stencil_after(x, n):
        for k in range(n):
            if k % 2:
                x = x + 1
            x = np.roll(x, 1) + x
        return x

    x, b = rng.normal(size=(2, 5000))
    assert "else" not in assert_agrees(f, x, b, 6).explain(x, b, 6)
    assert_agrees(stencil, x, 5)
    assert_agrees(stencil_after, x, 5)


def test_an_update_under_two_conditions():
    def f(x, n):
        x = x.copy()
        for k in range(n):
            is_late = k > 1
            if x.sum() > 0:  # noqa: SIM102
                if is_late:
                    x[k] = -k
        return x

    assert_agrees(f, np.ones(6), 5)


def test_lanczos():
    assert_agrees(lanczos, banded(200), rng.normal(size=200), 12, ulps=10_000)


def test_bounds_wrap_and_clamp_as_in_numpy():
    @wf.jit
    def f(x, bounds):
        start, stop = bounds
        y, z = x.copy(), x.copy()
        y[start:stop] = -y[start:stop]
        z[stop:start:-2] += 100
        part = x[start:stop]
        return y, z, part.sum(), part.size, x[stop::-3] @ x[stop::-3], x[:stop].sum()

    for start in (-9, -7, -2, 0, 3, 7, 9):
        for stop in (-9, -8, -1, 0, 4, 7, 2**62):
            assert_agrees(f, np.arange(7.0), np.array([start, stop]))


def test_a_huge_unsigned_bound_does_not_count_from_the_end():
    def f(x, bounds):
        return x[: bounds[0]].sum(), x[bounds[0] :].sum(), x[bounds[1]]

    x = np.arange(7.0)
    jitted = assert_agrees(f, x, np.array([2**64 - 1, 2], np.uint64))
    with pytest.raises(IndexError, match="out of range for 7 elements"):
        jitted(x, np.array([2, 2**64 - 1], np.uint64))


def test_rows_columns_and_elements():
    @wf.jit
    def f(m, at):
        i, j = at
        row, old = m[i], m[:, j].copy()
        m[:, j] *= 2
        m[i, j] = -1
        m[i][:j] = 0
        m[[0, -1]] += 1
        m[i], m[j] = m[j].copy(), m[i].copy()
        return row * 1, old, m[:i, j:].sum(), m[i:].max(axis=0)

    for at in ((0, 0), (1, 3), (-1, -2), (-4, 2)):
        assert_agrees(f, rng.normal(size=(4, 5)), np.array(at))


def test_a_window_has_room_for_its_own_width():
    @wf.jit
    def f(x, taps, k):
        y = np.zeros(len(x) // k)
        for i in range(len(y)):
            y[i] = x[i * k : (i + 1) * k] @ taps
        return y

    args = rng.normal(size=700), rng.normal(size=7), 7
    assert_agrees(f, *args)
    assert "700 members" not in f.explain(*args)


def test_the_old_array_outlives_an_update():
    @wf.jit
    def f(x, n):
        a, b, total = x.copy(), -x, 0.0
        for i in range(n):
            before = a.copy()
            a[i] = before[::-1].sum()
            total += before @ a
            a, b = b.copy(), a.copy()
        return a, b, total

    for n in (0, 1, 4):
        assert_agrees(f, rng.normal(size=5), n)


def test_a_slice_passes_through_a_branch():
    @wf.jit
    def f(V, w):
        for j in range(len(V)):
            h = V[:j] @ w
            if h.sum() > 0:
                h += V[:j].mean(axis=1)
            w = w - h @ V[:j] / 10
        return w

    assert_agrees(f, rng.normal(size=(6, 9)), rng.normal(size=9))


def test_a_prefix_has_the_bits_of_a_host_slice():
    def folds(x, j):
        return x[:j].sum(), np.linalg.norm(x[:j]), x[:j].sum(0), x[:, :j].sum()

    f, x = wf.jit(folds), rng.normal(size=(700, 300)).astype(np.float32)
    on_device = wf.jit(lambda x, j: folds(x, j[0] + j[1]))
    for j in (0, 1, 129, 700):
        for ours, theirs in zip(on_device(x, np.array([j, 0])), f(x, j), strict=True):
            assert ours.tobytes() == theirs.tobytes()


def test_a_bad_index_or_size_raises_at_its_line():
    @wf.jit
    def f(m, at):
        y = m.copy()
        y[at[0]] = 1.0
        y[0, : at[1]] = m[1]
        return y

    m, line = np.zeros((3, 2)), f.__wrapped__.__code__.co_firstlineno
    with pytest.raises(IndexError, match=rf"index -4 .* 3 el.* line {line + 3}"):
        f(m, np.array([-4, 2]))
    with pytest.raises(ValueError, match=rf"could not broadcast.* line {line + 4}"):
        f(m, np.array([0, 1]))


def returned(x):
    return x[: x.argmax()]


def growing(x):
    y = x[:2]
    for j in range(len(x)):
        y = x[:j] * y.sum()
    return y.sum()


def flattened(x):
    return np.outer(x, x)[: x.argmax()].ravel().sum()


@pytest.mark.parametrize("function", [returned, growing, flattened])
def test_a_size_that_the_host_would_need_is_refused(function):
    with pytest.raises(TypeError, match=r"slices.py:\d+: .* size depends on values"):
        wf.jit(function)(np.arange(20.0))


def test_solve():
    solve = wf.jit(lambda a, b: np.linalg.solve(a, b))
    for n in (0, 2, 8, 70):
        a = rng.normal(size=(n, n)) * (1 - np.eye(n))
        assert_agrees(solve, a, rng.normal(size=n), ulps=10**5)
    assert_agrees(solve, np.array([[0, 2], [3, 1]]), np.eye(2, 3, dtype=np.float32))
    with pytest.raises(np.linalg.LinAlgError, match=r"Singular.*slices.py, line"):
        solve(np.ones((3, 3)), np.ones(3))
    with pytest.raises(np.linalg.LinAlgError, match="must be square"):
        solve(np.ones((3, 2)), np.ones(3))


def test_solve_takes_a_size_from_the_device():
    @wf.jit
    def f(a, b, sizes):
        k, x = sizes.max(), np.zeros_like(b)
        x[:k] = np.linalg.solve(a[:k, :k], b[:k])
        return x

    for k in (0, 1, 5):
        args = rng.normal(size=(7, 6)), rng.normal(size=6), np.array([0, k])
        assert_agrees(f, *args, ulps=10**4)


def test_inverse_and_an_error_of_the_users_own():
    def inverse(a):
        a[np.diag_indices(len(a))] += 1
        if a[0, 0] <= 0:
            raise np.linalg.LinAlgError("not definite")
        return np.linalg.inv(a)

    jitted = assert_agrees(inverse, np.array([[1.0, 2], [3, 4]]))
    with pytest.raises(np.linalg.LinAlgError, match="not definite"):
        jitted(-np.eye(2))


def test_a_mismatch_shows_the_sizes_that_differ():
    with pytest.raises(ValueError, match=r"(4 != 3|3 != 4) where x has 5 elements"):
        wf.jit(lambda x: x[1:] + x[:-2])(np.ones(5))


def test_an_inner_branch_keeps_what_an_outer_one_yields():
    def f(x, n):
        if x[0] > 0:
            return x * 2
        y = x + 1
        for _ in range(n):
            y = y * y
        if y[0] > 1:
            y = y - x
        return y

    for first in (1.0, -0.5, -3.0):
        assert_agrees(f, np.array([first, 2, 3]), 2)
