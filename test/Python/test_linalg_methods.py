"""GMRES, MINRES and LSQR, and complex systems, judged by SciPy and by dense algebra."""

import numpy as np
import pytest
import scipy.sparse as sp
import scipy.sparse.linalg as sl
from test_linalg import chain, grid, insulated, jacobi, random

import warpfold as wf
from warpfold.linalg import Reason, bicgstab, cg, gmres, lsqr, minres

f32, f64, c128 = np.float32, np.float64, np.complex128
both_solvers = pytest.mark.parametrize("solver", [gmres, minres])


def norm(v):
    peak = np.abs(v).max(initial=0)
    return peak and float(peak) * np.linalg.norm(v.astype(c128) / peak)


def residual(A, b, x):
    return b.astype(c128) - A.astype(c128) @ x.astype(c128)


def solve(solver, A, b, x0=None, *, rtol=1e-9, maxiter=1000, **options):
    """Solves, and checks all that is promised whether or not a solve converges."""
    x0 = np.zeros_like(b) if x0 is None else x0
    x, info, report = solver(
        A, b, x0, rtol=rtol, maxiter=maxiter, **options, full_output=True
    )
    truth, first = (norm(residual(A, b, each)) / norm(b) for each in (x, x0))
    assert x.dtype == b.dtype and np.isfinite(x).all()
    # The two residuals differ by the rounding of A x in float64.
    assert report.residual == pytest.approx(truth, rel=1e-3, abs=1e-12)
    assert report.residual <= max(first * (1 + 1e-12), rtol)
    assert (info == 0) == (report.reason is Reason.CONVERGED)
    assert info != 0 or report.residual <= rtol
    return x, report


def assert_solves(solver, A, b, x0=None, *, rtol=1e-9, **options):
    x, report = solve(solver, A, b, x0, rtol=rtol, **options)
    assert report.reason is Reason.CONVERGED
    exact = np.linalg.solve(A.toarray().astype(c128), b)
    # No system here has a condition number above 1000, once its rows are scaled.
    assert norm(x - exact) <= 1000 * rtol * norm(exact)
    return report


def windy(side):
    return grid(chain(side, -1.6, 2.0, -0.4))


def indefinite(side):
    return sp.csr_array(grid(chain(side)) - 0.7 * sp.eye_array(side * side))


# GMRES and MINRES


@pytest.mark.parametrize("restart", [1, 7, 500])
def test_gmres_takes_scipys_iterations(restart):
    A, b, steps = windy(9), random(81), []
    report = assert_solves(gmres, A, b, restart=restart)
    count = {"callback": steps.append, "callback_type": "pr_norm"}
    sl.gmres(A, b, rtol=1e-9, restart=restart, **count)
    assert report.iterations == pytest.approx(len(steps), abs=1)


def test_gmres_counts_cycles_and_gives_scipys_iterate():
    A, b = windy(9), random(81)
    x, info, report = gmres(A, b, 0 * b, restart=4, maxiter=3, full_output=True)
    assert (info, report.iterations, report.reason) == (3, 12, Reason.MAXITER)
    np.testing.assert_allclose(x, sl.gmres(A, b, restart=4, maxiter=3)[0], atol=1e-12)
    assert gmres(A, b, 0 * b, restart=4, maxiter=2**63 - 1)[1] == 0


def test_gmres_keeps_its_basis_orthogonal():
    # With one pass of Gram-Schmidt, this takes several cycles.
    A = sp.diags_array(np.geomspace(1, 1e10, 60), format="csr")
    _, report = solve(gmres, A, np.ones(60), rtol=1e-5, restart=60, maxiter=1)
    assert report.reason is Reason.CONVERGED


def test_gmres_takes_outlying_eigenvalues_in_one_cycle():
    # Even modified Gram-Schmidt takes three times as many iterations.
    outliers = np.geomspace(1e5, 1e12, 5)
    A = sp.diags_array(np.append(outliers, np.linspace(1, 2, 300)), format="csr")
    _, report = solve(gmres, A, np.ones(305), rtol=1e-11, restart=60)
    assert report.reason is Reason.CONVERGED and report.iterations < 60


def test_gmres_says_that_short_cycles_stagnate():
    A, b = sp.csr_array(np.roll(np.eye(9), 1, axis=0)), np.eye(9)[0]
    assert solve(gmres, A, b, restart=8)[1].reason is Reason.STALLED
    assert assert_solves(gmres, A, b, restart=9).iterations == 9


def test_minres_takes_the_iterations_of_full_gmres():
    A, b = indefinite(7), random(49)
    full = assert_solves(gmres, A, b, restart=49)
    assert assert_solves(minres, A, b).iterations == pytest.approx(full.iterations, 0.1)


def test_minres_shifts_and_checks():
    A, b = grid(chain(7)), random(49)
    x, info = minres(A, b, rtol=1e-10, shift=0.7, check=True)
    assert info == 0 and norm(residual(indefinite(7), b, x)) <= 1e-10 * norm(b)
    with pytest.raises(ValueError, match="non-symmetric matrix"):
        minres(windy(7), b, check=True)


def test_minres_finds_tiny_eigenvalues_of_both_signs():
    positive = np.append(1e-10, np.linspace(0.5, 1, 40))
    A = sp.diags_array(np.append(positive, -positive), format="csr")
    assert solve(minres, A, np.ones(82), rtol=1e-4)[1].reason is Reason.CONVERGED


@both_solvers
def test_a_preconditioner_saves_iterations(solver):
    weights = sp.diags_array(np.geomspace(1, 20, 64))
    A, b = sp.csr_array(weights @ grid(chain(8)) @ weights), random(64)
    plain, helped = solve(solver, A, b)[1], solve(solver, A, b, M=jacobi(A))[1]
    assert helped.reason is Reason.CONVERGED
    assert 2 * helped.iterations < plain.iterations


@both_solvers
def test_penalty_rows_do_not_hide_the_others(solver):
    A, b = chain(25).tolil(), np.ones(25)
    A[0, 0], b[0] = 1e30, 0.7e30
    assert_solves(solver, sp.csr_array(A), b, M=jacobi(sp.csr_array(A)))


def test_minres_breaks_down_on_a_negative_preconditioner():
    A = chain(9)
    assert solve(minres, A, random(9), M=-jacobi(A))[1].reason is Reason.BREAKDOWN


@both_solvers
def test_recovers_from_a_start_that_dwarfs_the_solution(solver):
    A, b = indefinite(4).astype(f32), np.full(16, 3e-5, f32)
    assert_solves(solver, A, b, random(16).astype(f32), rtol=1e-5)


@both_solvers
@pytest.mark.parametrize("dtype", [f32, f64])
@pytest.mark.parametrize("side", [3, 10])
def test_singular_systems(solver, dtype, side):
    A, b, eps = insulated(side).astype(dtype), random(side * side), np.finfo(dtype).eps
    _, report = solve(solver, A, (b - b.mean()).astype(dtype), rtol=float(eps) / 100)
    assert report.reason is Reason.STALLED and report.residual < 20 * eps

    x, report = solve(solver, A, b.astype(dtype))
    assert report.reason is not Reason.CONVERGED
    assert report.residual == pytest.approx(abs(b.mean()) * side / norm(b), rel=1e-4)
    assert norm(x) < 1e4

    x, report = solve(solver, A * dtype(0.3), np.full(side * side, 1 / 7, dtype))
    assert report.residual == pytest.approx(1) and norm(x) < 1e4


SCALES = [(f32, 1e22, 1e22), (f32, 1e-30, 1e-30), (f32, 1, 1e35), (f32, 1e25, 1)]
SCALES += [(f64, 1, 1e-200), (f64, 1e250, 1e250), (f64, 1e-250, 1), (f64, 1e200, 1)]


@pytest.mark.parametrize("dtype, of_A, of_b", SCALES)
def test_scale_does_not_matter(dtype, of_A, of_b):
    A, b = (grid(chain(5)) * of_A).astype(dtype), (random(25) * of_b).astype(dtype)
    for solver in (gmres, minres):
        assert_solves(solver, A, b, rtol=1e-5)
        if dtype is f64:
            assert_solves(solver, A, b, M=jacobi(A))
    fit = lsqr(A, b, atol=0.0, btol=1e-5)
    assert fit.istop == 1 and norm(residual(A, b, fit.x)) <= 1e-5 * norm(b)


@both_solvers
def test_systems_with_nothing_to_do(solver):
    def outcome(A, b, x0, maxiter=9):
        x, info, report = solver(A, b, x0, maxiter=maxiter, full_output=True)
        return x.tolist(), np.sign(info), report.iterations, report.reason

    empty, ones, converged = np.zeros(0), np.ones(3), Reason.CONVERGED
    assert outcome(sp.csr_array((0, 0)), empty, empty) == ([], 0, 0, converged)
    assert outcome(chain(3), 0 * ones, np.nan * ones) == ([0] * 3, 0, 0, converged)
    assert outcome(chain(3), chain(3) @ ones, ones) == ([1] * 3, 0, 0, converged)
    assert outcome(chain(3), ones, ones, 0) == ([1] * 3, 1, 0, Reason.MAXITER)
    assert outcome(0 * chain(3), ones, ones) == ([1] * 3, -1, 0, Reason.BREAKDOWN)
    assert outcome(chain(3), np.inf * ones, ones) == ([1] * 3, -1, 0, Reason.NOT_FINITE)


def test_gmres_takes_one_unknown_inside_a_compiled_loop():
    @wf.jit
    def halve(u, times):
        for _ in range(times):
            u, _ = gmres(lambda v: 2 * v, u)
        return u

    assert halve(np.array([8.0]), 3) == [1]


# Complex systems


@pytest.mark.parametrize("solver", [cg, bicgstab, gmres, minres])
def test_complex_systems(solver):
    A = grid(chain(6, -0.6 + 0.8j, 2.1 + 0j, -0.6 - 0.8j))
    if solver in (bicgstab, gmres):
        A = sp.csr_array(A + sp.diags_array(1j * np.linspace(0, 2, 36)))
    report = assert_solves(solver, A, random(36) + 1j * random(36, seed=1))
    assert report.iterations <= 50


def test_either_side_makes_the_solution_complex():
    A, b = windy(4).astype(f32), random(16).astype(f32)
    assert_solves(gmres, A, (1 + 2j) * b, rtol=1e-5)
    x, info = cg(chain(16, -1j, 3 + 0j, 1j).astype(np.complex64), b)
    assert info == 0 and x.dtype == np.complex64


def test_no_imaginary_part_is_dropped():
    A, b = chain(9), random(9)
    x, info = bicgstab(A, b, M=1j * jacobi(A))
    assert info == 0 and norm(residual(A, b, x)) <= 1e-5 * norm(b)
    with pytest.raises(TypeError, match="b must be complex too"):
        bicgstab(A, b, M=lambda r: 1j * r)


# LSQR


def scattered(rows, columns, dtype=f64):
    return sp.random_array((rows, columns), density=0.3, rng=0, dtype=dtype).tocsr()


def assert_is_true(fit, A, b, atol=1e-6, btol=1e-6):
    r = residual(A, b, fit.x)
    arnorm = norm(A.conj().T @ r)
    assert (fit.r1norm, fit.xnorm) == pytest.approx((norm(r), norm(fit.x)), abs=1e-6)
    assert fit.arnorm == pytest.approx(arnorm, rel=1e-3, abs=1e-12)
    assert fit.istop != 1 or fit.r1norm <= btol * norm(b) + atol * fit.anorm * fit.xnorm
    assert fit.istop != 2 or fit.arnorm <= atol * fit.anorm * fit.r1norm


@pytest.mark.parametrize(
    "A, istop",
    [
        pytest.param(scattered(60, 20), 2, id="tall"),
        pytest.param(scattered(20, 60), 1, id="wide"),
        pytest.param(insulated(6), 2, id="singular"),
        pytest.param(scattered(60, 20, c128), 2, id="complex"),
    ],
)
def test_lsqr_gives_the_shortest_best_x(A, istop):
    b = random(A.shape[0]).astype(A.dtype)
    fit, peer = (f(A, b, atol=1e-10, btol=1e-10) for f in (lsqr, sl.lsqr))
    assert_is_true(fit, A, b, 1e-10, 1e-10)
    assert fit.istop == istop and fit.itn == pytest.approx(peer[2], abs=1)
    np.testing.assert_allclose(fit.x, np.linalg.pinv(A.toarray()) @ b, atol=1e-7)


@pytest.mark.parametrize("limit, istop", [({"iter_lim": 5}, 7), ({"conlim": 5.0}, 3)])
def test_lsqr_stops_at_a_limit_with_scipys_results(limit, istop):
    A, b, x0 = scattered(60, 20), random(60), random(20, seed=1)
    options = {"damp": 0.5, "calc_var": True, "x0": x0, "iter_lim": 40} | limit
    fit, peer = lsqr(A, b, **options), sl.lsqr(A, b, **options)
    assert fit.istop == istop and type(fit.itn) is int and type(fit.anorm) is float
    # SciPy only estimates r1norm, and its xnorm leaves x0 out.
    r1norm, xnorm = norm(residual(A, b, peer[0])), norm(peer[0])
    expected = *peer[:3], r1norm, *peer[4:8], xnorm, peer[9]
    for name, ours, theirs in zip(fit._fields, fit, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-9, err_msg=name)


@pytest.mark.parametrize("dtype", [f32, f64])
@pytest.mark.parametrize("misfit, istop", [(0, 4), (1e-3, 5), (1, 5)])
def test_lsqr_says_when_the_type_is_the_limit(dtype, misfit, istop):
    A = scattered(60, 20).astype(dtype)
    b = (A @ random(20) + misfit * random(60, seed=1)).astype(dtype)
    fit = lsqr(A, b, atol=0.0, btol=0.0, iter_lim=200)
    assert_is_true(fit, A, b)
    assert fit.istop == istop and fit.x.dtype == dtype
    exact = np.linalg.pinv(A.toarray().astype(f64)) @ b
    assert norm(fit.x - exact) <= 100 * np.finfo(dtype).eps * norm(exact)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (3, 2)])
def test_lsqr_takes_a_matrix_without_entries(shape):
    fit = lsqr(sp.csr_array(shape), np.ones(shape[0]))
    assert fit.x.tolist() == [0] * shape[1]
    assert fit[1:4] == (0, 0, np.sqrt(shape[0]))


def test_lsqr_claims_nothing_of_what_is_not_finite():
    fit = lsqr(scattered(4, 3), np.array([1, np.nan, 1, 1]))
    assert (fit.istop, fit.itn) == (7, 0) and not fit.x.any()


@pytest.mark.parametrize(
    "solver, arguments, error, message",
    [
        (gmres, {"restart": 0}, ValueError, "restart must be"),
        (gmres, {"restart": 2.5}, TypeError, "restart must be an integer"),
        (gmres, {"callback_type": "r"}, ValueError, "callback_type"),
        (minres, {"show": True}, TypeError, "show"),
        (minres, {"shift": 1j}, TypeError, "shift must be real"),
        (lsqr, {"A": lambda v: v}, TypeError, "no transpose"),
        (lsqr, {"b": np.ones(5)}, ValueError, "a row for each element of b"),
        (lsqr, {"x0": np.ones(5)}, ValueError, "each column of A"),
    ],
)
def test_refuses(solver, arguments, error, message):
    with pytest.raises(error, match=message):
        solver(**{"A": chain(4), "b": np.ones(4), **arguments})
