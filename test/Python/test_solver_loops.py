"""However a solver's loop is spelled, it costs what it does in the dialect."""

import re

import numpy as np
import pytest
import scipy.sparse
from agreement import assert_agrees
from numpy.linalg import norm

import warpfold as wf


def cg_with_a_condition(A, b):
    x, r, p = np.zeros_like(b), b, b
    rr, k = r @ r, 0
    while rr > 1e-16 * (b @ b) and k < 100:
        q = A @ p
        alpha = rr / (p @ q)
        x, r = x + alpha * p, r - alpha * q
        rr, old = r @ r, rr
        p = r + rr / old * p
        k += 1
    return x, k


def cg_with_a_break(A, b):
    x, r, p = np.zeros(len(b)), b.copy(), b.copy()
    for k in range(100):  # noqa: B007
        q, rr = A @ p, r @ r
        alpha = rr / (p @ q)
        x += alpha * p
        r -= alpha * q
        if norm(r) / norm(b) < 1e-8:
            break
        p = r + (r @ r) / rr * p
    return x, k


def cg_with_a_first_turn_of_its_own(A, b):
    x, r = np.zeros_like(b), b.copy()
    p = previous = None
    for k in range(100):
        if norm(r) < 1e-8:
            return x, k
        rho = r @ r
        p = r + rho / previous * p if k > 0 else r.copy()
        q = A @ p
        alpha = rho / (p @ q)
        x += alpha * p
        r -= alpha * q
        previous = rho
    return x, -1


def bicgstab(A, b):
    x, r, p, rho = np.zeros_like(b), b, b, b @ b
    for k in range(100):
        v = A @ p
        alpha = rho / (b @ v)
        s = r - alpha * v
        if norm(s) < 1e-8:
            return x + alpha * p, k
        t = A @ s
        omega = (t @ s) / (t @ t)
        x, r = x + alpha * p + omega * s, s - omega * t
        if norm(r) < 1e-8:
            return x, k
        rho, old = b @ r, rho
        p = r + rho / old * alpha / omega * (p - omega * v)
    return x, -1


@pytest.mark.parametrize(
    ("solver", "launches", "writes"),
    [
        (cg_with_a_condition, 3, 4),
        (cg_with_a_break, 3, 4),
        (cg_with_a_first_turn_of_its_own, 3, 4),
        (bicgstab, 5, 6),
    ],
)
def test_a_solver_costs_what_it_does_in_the_dialect(solver, launches, writes):
    A = scipy.sparse.diags([-1, 4.0, -1], [-1, 0, 1], (125, 125), "csr")
    b = np.linspace(1, 2, 125)
    plan = assert_agrees(solver, A, b, ulps=10**6).explain(wf.matrix(A), b)
    # This matrix's tiles are in order.
    plan = re.sub(
        r"(( +)if the matrix's tiles .*\n(\2 .*\n)+)\2else:\n(\2 .*\n)+", r"\1", plan
    )
    turn = re.search(r"( *)each turn.*\n(\1 .*\n)+", plan)[0]
    assert turn.count("launch") == launches
    assert len(re.findall("writes .*: 1000 bytes", turn)) == writes
    assert solver is bicgstab or "reads  b" not in turn
