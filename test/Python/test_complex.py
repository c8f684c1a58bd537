"""Complex numbers under wf.jit, against the same functions in NumPy."""

import math

import numpy as np
import pytest
import scipy.sparse as sp
from agreement import assert_agrees

import warpfold as wf

c64, c128 = np.complex64, np.complex128
both_types = pytest.mark.parametrize("dtype", [c64, c128])


def random(*shape, dtype=c128, seed=0):
    parts = np.random.default_rng(seed).standard_normal((2, *shape))
    return (parts[0] + 1j * parts[1]).astype(dtype)


@both_types
def test_arithmetic_and_functions(dtype):
    names = "exp exp2 expm1 log log2 log10 log1p sqrt sin cos tan sinh cosh tanh sign"
    names += " square reciprocal conjugate negative rint absolute angle"

    def f(z, w):
        arithmetic = z + w, z - w, z * w, z / w, z**w, z**3, z**-1, z**0.5, 2**z
        return arithmetic, [getattr(np, name)(z) for name in names.split()]

    assert_agrees(f, random(9, dtype=dtype), random(9, dtype=dtype, seed=1))


def test_infinities_nan_and_the_sides_of_a_cut():
    def f(z, cut):
        tests = np.isnan(z), np.isinf(z), np.isfinite(z), z == z, z != 0, z.astype(bool)
        kinds = np.iscomplex(z), np.isreal(z), np.logical_not(z)
        return tests, kinds, abs(z), np.nan_to_num(z), np.sqrt(cut), np.angle(cut, True)

    parts = [0.0, 1.0, 1e300, -np.inf, np.nan]
    z = np.array([complex(a, b) for a in parts for b in parts])
    assert_agrees(f, z, np.array([complex(-4, 0.0), complex(-4, -0.0)]))


def test_promotion():
    def f(z, single, double, k, number, wide):
        weak = single * 1j, k * 1j, z * number, single + number, z * 2.5, number * 2
        strong = z * single, z * double, z + k, z * wide, np.where(k > 0, z, 0)
        casts = z.astype(c128), k.astype(c64), z.astype(np.float64), z.astype(np.int32)
        return weak, strong, casts, np.array([1, 2j]) * z[0], np.full(2, number)

    reals = (np.arange(3, dtype=dtype) for dtype in (np.float32, np.float64, np.int32))
    assert_agrees(f, random(3, dtype=c64), *reals, 1 - 2j, c128(3j))


def test_pythons_numbers():
    def f(a, t):
        made = complex(t, 2), complex(a), complex(a, a), complex(t, math.inf)
        return made, a.real, a.imag, a.conjugate(), abs(a), a**-2, t / a, bool(a)

    jitted = assert_agrees(f, 3 + 4j, 0.5)
    assert type(jitted(1j, 1.0)[3]) is complex
    assert jitted.mlir(1j, 1.0) == jitted.mlir(2j, 1.0)
    with pytest.raises(ZeroDivisionError):
        jitted(0j, 1.0)


def test_the_parts_are_views():
    def f(z, m):
        before = z.real
        z.imag = 2 * z.real
        z.real[1:] += 1
        m.T.imag[0] = 7
        m.real *= 3
        return before, z[z.imag > 0].real.sum(), np.real(m[0, 1]), np.imag(z.real)

    assert_agrees(f, random(5), random(3, 4, dtype=c64))


@both_types
def test_reductions(dtype):
    def f(m):
        sums = m.sum(), m.prod(axis=0), m.mean(axis=1), m[:1].sum(axis=0), m.any()
        spreads = (
            m.var(),
            m.std(axis=0, ddof=1),
            np.nanvar(m),
            np.cov(m),
            np.corrcoef(m),
        )
        norms = [np.linalg.norm(m[0], order) for order in (None, 1, np.inf)]
        return sums, spreads, norms, np.linalg.norm(m[:, None], axis=1), m.trace()

    assert_agrees(f, random(3, 5, dtype=dtype))


def test_a_norm_does_not_overflow():
    norm = wf.jit(lambda z: np.linalg.norm(z))
    assert norm(np.array([3e300, 4e300j])) == pytest.approx(5e300)


def test_products_conjugate_where_numpy_does():
    def f(m, z, x):
        plain = m @ z, z @ z, np.dot(z, x), np.inner(z, z), np.outer(z, z)
        conjugated = np.vdot(z, m[0]), np.vecdot(m, z), m.conj().T @ m[:, 0]
        newer = (np.matvec(m, z), np.vecmat(z, m.T)) if hasattr(np, "matvec") else ()
        lines = np.correlate(z, m[0, :2]), np.convolve(z, x), np.polyval(z, m[0])
        return plain, conjugated, newer, lines, np.interp(x - 0.3, x, z)

    assert_agrees(f, random(3, 4), random(4, seed=1), np.arange(4.0))


@pytest.mark.parametrize("layout", ["csr", "packed"])
def test_sparse_products(layout):
    def f(Z, R, K, z, x):
        return Z @ z, Z @ x, R @ z, K @ z, Z.T @ z, Z.diagonal()

    Z = sp.csr_array(np.triu(random(6, 6, dtype=c64), -1))
    matrices, vectors = (
        [Z, Z.real, (9 * Z.real).astype(int)],
        [random(6), np.arange(6.0)],
    )
    ours = wf.jit(f)(*(wf.matrix(A, layout) for A in matrices), *vectors)
    for actual, expected in zip(ours, f(*matrices, *vectors), strict=True):
        assert actual.dtype == expected.dtype
        np.testing.assert_allclose(actual, expected, rtol=1e-13)


def test_loops_and_branches_carry_them():
    def f(c, z, turns):
        orbit, total = np.zeros(len(c)), 0j
        for i in range(turns):
            orbit = orbit * orbit + c
            total += z[i] if z[i].real > 0 else c64(1j)
        return orbit, total

    assert_agrees(f, random(4) / 4, random(6, dtype=c64), 6, ulps=200)


def test_folds_with_a_combiner():
    def f(z, offsets):
        farthest = wf.reduce(lambda a, b: b if abs(b) > abs(a) else a, z, 0j)
        return farthest, wf.segment_reduce("mul", z, offsets), wf.reduce("add", z, 1j)

    assert_agrees(f, random(7), np.array([0, 3, 3, 7]))


@pytest.mark.parametrize(
    "f",
    [
        lambda z: z < 0,
        lambda z: np.maximum(z, 0),
        lambda z: z.max(),
        lambda z: z.argmin(),
        lambda z: z[z != 0].max(),
        lambda z: np.clip(z, 0, 1),
        lambda z: z // 2,
        lambda z: np.arcsin(z),
        lambda z: wf.erf(z),
        lambda z: math.sqrt(z[0]),
        lambda z: float(z[0]),
        lambda z: z.view(np.float64),
        lambda z: z.real.fill(1j),
        lambda z: np.add(z.real, z, out=z.real),
        lambda z: z.astype(np.clongdouble),
        lambda z: np.bincount([0, 1, 1], z, minlength=2),
        lambda z: np.nan_to_num(z.real, nan=z[0]),
    ],
)
def test_refuses_at_the_line(f):
    with pytest.raises(TypeError, match=f"complex.py:{f.__code__.co_firstlineno}: "):
        wf.jit(f)(random(3, dtype=c64))
