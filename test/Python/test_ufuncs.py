"""Elementwise functions and operators, for each type."""

import itertools
import math

import numpy as np
import pytest
from expressions import DTYPES, check, check_error, check_or_error, is_valid, sample

from warpfold._tracing.formulas import FORMULAS

UFUNCS = [getattr(np, name) for name in FORMULAS if hasattr(np, name)]
UNARY = [f"np.{u.__name__}(x)" for u in UFUNCS if u.nin == 1 and u is not np.reciprocal]
BINARY = [f"np.{u.__name__}(x, y)" for u in UFUNCS if u.nin == 2 and u is not np.power]


def special_values(dtype):
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind == "f":
        limits = np.finfo(dtype)
        sizes = [0.0, limits.smallest_subnormal, 0.5, 1, 2.5, 3, limits.max, math.inf]
        return np.array([math.nan, *sizes, *(-size for size in sizes)], dtype)
    limits = np.iinfo(dtype)
    values = [limits.min, -7, -1, 0, 1, 2, 7, limits.bits, limits.max]
    return np.array([value for value in values if value >= limits.min], dtype)


def check_valid(cases, **arguments):
    check([case for case in cases if is_valid([case], arguments)], **arguments)


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_each_ufunc_at_special_values(dtype):
    x, y = (grid.ravel() for grid in np.meshgrid(*[special_values(dtype)] * 2))
    power = "x ** y" if dtype.kind != "i" else "x ** np.maximum(y, 0)"
    check_valid([*UNARY, *BINARY, power], x=x, y=y)


def test_signs_of_zero():
    cases = ["x % y", "x // y", "-x", "abs(x)", "np.ceil(x - 0.5)", "np.modf(x)[0]"]
    check(
        [f"np.signbit({case})" for case in cases],
        x=np.array([0.0, -0.0, 4, -4, 0.0]),
        y=np.array([2.0, 2, -2, 2, -1]),
    )


def test_promotion_between_arrays():
    arrays = {f"x{dtype.str[1:]}": sample(5, dtype, dtype.num) for dtype in DTYPES}
    pairs = list(itertools.combinations(arrays, 2))
    check([f"{a} * {b}" for a, b in pairs], **arrays)


def test_signed_and_unsigned_compare_by_value():
    x, y = np.meshgrid(*(special_values(np.dtype(code)) for code in ("i8", "u8")))
    check("x < y, y < x, x == y, x != y, x >= y, y >= x", x=x, y=y)


@pytest.mark.parametrize("dtype", ["?", "i1", "u4", "f4"])
def test_python_numbers_are_weak(dtype):
    operands = ["3", "n", "s", "True", "np.int16(3)"]
    cases = [f"x {op} {other}" for op in ("+", "/", "%", "<") for other in operands]
    cases += [
        "n - x",
        "s * x",
        "x ** 2",
        "x ** n",
        "x < -1",
        "x == 1000",
        "x > n * 999",
    ]
    cases += ["np.where(x, x, -n)", "np.clip(x, -999, n * 999)", "np.add(n, s) * x"]
    check_valid(cases, x=sample(6, dtype), n=3, s=0.5)


def test_python_numbers_keep_their_own_arithmetic():
    cases = [f"m {op} n" for op in ("-", "*", "/", "//", "%", "&", "<<", ">>", "<=")]
    cases += ["s // n", "m % s", "m ** n", "n ** -2", "divmod(m, n)", "-m", "abs(m)"]
    cases += ["(m < n) + (m < n)", "(m < n) & True", "x * (m / n)", "x * s ** 2"]
    cases += ["2 ** (n + 59)", "m ** 22", "n * 2**61", "s * 2**70", "m < 2**70"]
    check(cases, m=-7, n=3, s=1.5, x=sample(3, "f4"))


@pytest.mark.parametrize("dtype", ["?", "i1", "u8", "f2", "f8"])
def test_conversions(dtype):
    cases = [f"x.astype('{target}')" for target in DTYPES]
    check(cases, x=np.array([0, 1, 2.75, 100]).astype(dtype))


def test_out_where_and_dtype():
    check(
        """
        np.add(x, y, out=x) is x
        np.multiply(x, 2, x)
        np.divide(x, y, out=np.zeros_like(x), where=y != 0)
        np.add(k, k, dtype=np.float32)
        np.multiply(k, 2.5, out=k, casting="unsafe")
        np.clip(y, -1, 1, out=y)
        np.negative(y[0], out=x[2:])
        x32 += x; x32
        """,
        x=sample(6),
        y=sample(6, seed=1),
        k=sample(6, int),
        x32=sample(6, "f4"),
    )


@pytest.mark.parametrize("dtype", ["i4", "f4"])
def test_routines(dtype):
    check_or_error(
        """
        np.clip(x, 0, None), x.clip(max=y), np.clip(x, 0.5, 2), np.clip(2.0, x, 3)
        x.round(), np.round(x, 1), np.round(x * 9, -1), np.fix(x)
        np.isclose(x, y, atol=2), np.allclose(x, x + 1e-9)
        np.array_equal(x, x + 0), np.array_equal(x, y), np.array_equal(x, x[1:])
        np.nan_to_num(x / (y - y)), np.isposinf(x / 0.0), np.isneginf(x / 0.0)
        np.select([x < 0, y < 0], [x, 1.5], 7), np.sinc(x)
        np.polyval([2, 0.5, -1], x), np.polyval(y[:3], x), np.polyval([1, 2], x[0])
        np.cross(m, m[::-1]), np.cross(x[:3], [1, 0, 2]), np.cross(m.T, x[:3], axis=0)
        np.diff(m, 2, 0), np.diff(x, prepend=0), np.diff(m, append=m[:, :1])
        np.gradient(x), np.gradient(m, 0.5, 2), np.gradient(m, axis=1)
        np.trapezoid(x), np.trapezoid(x, y), np.trapezoid(m, dx=0.1, axis=0)
        [np.convolve(x, y[:4], mode) for mode in ("full", "same", "valid")]
        [np.convolve([1, 2], y, mode) for mode in ("full", "same", "valid")]
        np.correlate(x, y[:4], "same"), np.correlate(x[:4], y, "full")
        np.unravel_index(m.argmax(), m.shape)
        np.ldexp(x, 3), np.frexp(x), x.view(np.uint32), x.real, x.imag
        np.cross(x, y)
        np.gradient(x[:1])
        """,
        x=sample(7, dtype),
        y=sample(7, dtype, 1),
        m=sample((4, 3), dtype),
    )


@pytest.mark.parametrize("table", [[], [1], [-2, 0, 0, 1, 2.5, 3, 4]], ids=str)
def test_searches(table):
    check_or_error(
        """
        np.searchsorted(t, x), t.searchsorted(x, "right"), np.searchsorted(t, 1)
        np.interp(x[1:], t, t * t), np.interp(0.5, t, t, left=9)
        np.interp(x, [0, 1, 2], [5, 3, 4], right=-1)
        """,
        t=np.array(table, float),
        x=np.array([math.nan, -9, 0, 0.5, 1, 2.75, 4, math.inf]),
    )


@pytest.mark.parametrize(
    ("kind", "case", "match"),
    [
        (TypeError, "k += 0.5; k", "cannot cast float64 to int8"),
        (TypeError, "-(x > 0)", "boolean negative"),
        (TypeError, "x & 1", "bitwise_and"),
        (TypeError, "x == None", "None"),
        (TypeError, "x * 1j < 0", "complex"),
        (TypeError, "np.gcd(k, k)", "np.gcd is not supported"),
        (TypeError, "np.where(x > 0)", "depends on data"),
        (TypeError, "np.add(x, 1, where=x > 0)", "where without out"),
        (OverflowError, "k + 300", "out of bounds for int8"),
        (OverflowError, "k + n", "out of bounds for int8"),
        (ValueError, "k ** -1", "negative integer power"),
        (ValueError, "x + x[1:]", "broadcast"),
        (ValueError, "x += x[:, None]; x", "fewer axes"),
        (ValueError, "k ** k", "negative integer power"),
        (OverflowError, "k + int(x[0] * 999)", "out of bounds for int8"),
        (OverflowError, "n ** 8", "64 bits"),
        (OverflowError, "2 ** n", "64 bits"),
        (OverflowError, "1 << n", "64 bits"),
        (OverflowError, "int(x[0] * 1e9) * 10**11", "64 bits"),
        (OverflowError, "n % 2**64", "64 bits"),
        (ZeroDivisionError, "1 / (n - 300)", "division by zero"),
    ],
)
def test_errors(kind, case, match):
    check_error(kind, case, match, x=sample(4), k=np.int8([1, -1]), n=300)
