"""Each example agrees with itself in plain NumPy, and with a known answer."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse as sp
import scipy.sparse.linalg as sl
from agreement import assert_agrees

from warpfold import linalg

EXAMPLES = Path(__file__).parents[2] / "examples/python"


def example(name):
    return SimpleNamespace(**runpy.run_path(EXAMPLES / f"{name}.py"))


def test_lanczos_finds_the_least_eigenvalues():
    module = example("lanczos")
    A, start = module.oscillator(60), np.random.default_rng(0).standard_normal(60)
    lanczos = assert_agrees(module.lanczos, A, start, 20, ulps=10**4)
    found = scipy.linalg.eigvalsh_tridiagonal(*lanczos(A, start, 55))
    np.testing.assert_allclose(found[:3], np.linalg.eigvalsh(A.toarray())[:3], 1e-6)


def test_helmholtz_gives_the_wave_of_a_direct_solver(monkeypatch):
    module = example("helmholtz")
    k, source = module.lens(16)
    u, info = module.wave(k, source, 4)
    assert info == 0

    depth = np.pad(np.zeros(8), 4, "linear_ramp", end_values=1) ** 2
    line = sp.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(16, 16))
    mass = k**2 * (1 + 1j * np.add.outer(depth, depth))
    A = sp.csc_array(sp.kronsum(line, line) - sp.diags_array(mass.ravel()))
    np.testing.assert_allclose(u.ravel(), sl.spsolve(A, source.ravel()), atol=1e-6)

    monkeypatch.setattr(linalg, "_solve_in_cycles", linalg._solve_in_cycles.__wrapped__)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(
            u, module.wave.__wrapped__(k, source, 4)[0], atol=1e-7
        )


def test_assembly_integrates_a_linear_function_exactly():
    module = example("assembly")
    points, triangles = module.unit_square(6)
    A, slots = module.pattern(triangles)
    a, f = np.full(50, 3.0), np.linspace(0, 1, 50)
    arguments = points, triangles, slots, A.nnz, a, f
    A.data, load = assert_agrees(module.assemble, *arguments)(*arguments)
    u = points @ [2, 1]
    assert u @ A @ u == pytest.approx(3 * 5 + 8 / 3)
    assert load.sum() == pytest.approx(0.5)


def test_kmeans_finds_clusters_and_leaves_an_idle_center():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=300)
    points = np.array([[0, 0], [20, 0], [10, 20]])[truth] + rng.normal(size=(300, 2))
    start = np.array([[5.0, 0], [6, 0], [5, 9], [99, 99]])
    centers, labels = assert_agrees(example("kmeans").kmeans, points, start)(
        points, start
    )
    assert (labels == truth).all()
    means = [points[truth == label].mean(axis=0) for label in range(3)]
    np.testing.assert_allclose(centers, [*means, start[3]])


def test_a_graph_layer_is_its_dense_formula():
    module, rng = example("graph_layer"), np.random.default_rng(0)
    A = module.random_graph(40, 60)
    X, W, b = (rng.standard_normal(shape, np.float32) for shape in [(40, 5), (5, 3), 3])
    hidden = assert_agrees(module.layer, A, X, W, b)(A, X, W, b)
    looped = A.toarray() + np.eye(40)
    S = np.diag(looped.sum(axis=1) ** -0.5)
    np.testing.assert_allclose(hidden, (S @ looped @ S @ X @ W + b).clip(0), atol=1e-5)
