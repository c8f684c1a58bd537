"""NumPy's numerical routines, written in NumPy."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from . import indices, ir, loops
from .indexing import along
from .ir import DType
from .reductions import inexact
from .traced import as_tuple, call, implements, lift
from .ufuncs import promoted, where


def _array(a: Any) -> Any:
    return call(np.asarray, a)


def _within(bound: Any, dtype: DType) -> Any:
    """A Python integer that the type cannot hold bounds nothing."""
    x = lift(bound)
    if not x.is_weak or x.dtype.kind not in "iu" or dtype.kind not in "iu":
        return x
    own, other = np.iinfo(x.dtype), np.iinfo(dtype)
    raised = call(operator.call, np.maximum, x, max(own.min, other.min))
    return call(operator.call, np.minimum, raised, min(own.max, other.max))


@implements(np.clip)
def _clip(
    a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None
) -> Any:
    x = _array(a)
    low, high = (min if a_min is None else a_min), (max if a_max is None else a_max)
    dtype = promoted(x, *(lift(bound) for bound in (low, high) if bound is not None))
    x = x.astype(dtype)
    x = x if low is None else np.maximum(x, _within(low, dtype))
    x = x if high is None else np.minimum(x, _within(high, dtype))
    return x[()]


@implements(np.round, np.around)
def _round(a: Any, decimals: int = 0) -> Any:
    x, scale = _array(a), 10.0 ** abs(operator.index(decimals))
    if decimals < 0:
        return (np.rint(x / scale) * scale).astype(x.dtype)
    if x.dtype.kind in "iu":
        return +x
    return np.rint(x * scale) / scale if decimals else np.rint(x)


@implements(np.isclose)
def _isclose(
    a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False
) -> Any:
    x: Any = lift(a)
    y = lift(b) * 1.0
    is_close = (abs(x - y) <= atol + rtol * abs(y)) & np.isfinite(y) | (x == y)
    return is_close | np.isnan(x) & np.isnan(y) if equal_nan else is_close


@implements(np.allclose)
def _allclose(*args: Any, **kwargs: Any) -> Any:
    return call(np.isclose, *args, **kwargs).all().item()


@implements(np.array_equal)
def _array_equal(a1: Any, a2: Any, equal_nan: bool = False) -> Any:
    a, b = _array(a1), _array(a2)
    if a.ndim != b.ndim:
        return False
    common = tuple(slice(np.minimum(*n)) for n in zip(a.shape, b.shape, strict=True))
    x, y = (a, b) if a.extents == b.extents else (a[common], b[common])
    is_equal = ((x == y) | np.isnan(x) & np.isnan(y) if equal_nan else x == y).all()
    for m, n in zip(a.shape, b.shape, strict=True):
        is_equal &= m == n
    return is_equal.item()


@implements(np.nan_to_num)
def _nan_to_num(
    x: Any, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None
) -> Any:
    x = _array(x)
    if x.dtype.kind == "c":
        z, stand_ins = x.copy(), {"nan": nan, "posinf": posinf, "neginf": neginf}
        z.real, z.imag = (_nan_to_num(part, **stand_ins) for part in (x.real, x.imag))
        return z[()]
    if x.dtype.kind != "f":
        return x.copy()[()]
    top = np.finfo(x.dtype).max
    result = where(x == math.inf, top if posinf is None else posinf, x)
    result = where(x == -math.inf, -top if neginf is None else neginf, result)
    return where(np.isnan(x), nan, result).astype(x.dtype, casting="same_kind")[()]


implements(np.isposinf)(lambda x: _array(x) >= math.inf)
implements(np.isneginf)(lambda x: _array(x) <= -math.inf)
implements(np.fix)(lambda x: np.trunc(_array(x)))


@implements(np.sinc)
def _sinc(x: Any) -> Any:
    angle = math.pi * _array(x)
    return where(angle == 0, 1, np.sin(angle) / angle)[()]


@implements(np.select)
def _select(
    condlist: Sequence[Any], choicelist: Sequence[Any], default: Any = 0
) -> Any:
    if len(condlist) != len(choicelist) or not condlist:
        raise ir.error(ValueError, "np.select needs a choice for each condition")
    dtype = promoted(*map(lift, (*choicelist, default)))
    result = lift(default).astype(dtype)
    for condition, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        result = where(condition, choice, result)
    return result


@implements(np.polyval)
def _polyval(p: Any, x: Any) -> Any:
    coefficients, x = _array(p), _array(x)
    if isinstance(coefficients.extents[0], indices.Index):
        terms = x.astype(promoted(coefficients, x))[..., None]
        powers = call(np.arange, coefficients.shape[0], dtype=terms.dtype)[::-1]
        return call(np.matmul, terms**powers, coefficients)
    y = call(np.zeros_like, x)
    for coefficient in map(_array, p):
        y = y * x + coefficient.astype(coefficients.dtype)
    return y


@implements(np.cross, np.linalg.cross)
def _cross(a: Any, b: Any, *, axis: int = -1) -> Any:
    x, y = (call(np.moveaxis, each, axis, -1) for each in (a, b))
    for each in (x, y):
        message = "np.cross takes vectors of 3 elements"
        ir.require(indices.equal(each.extents[-1], 3), ValueError, message)
    product = (
        x[..., [1, 2, 0]] * y[..., [2, 0, 1]] - x[..., [2, 0, 1]] * y[..., [1, 2, 0]]
    )
    return call(np.moveaxis, product, -1, axis)


@implements(np.diff)
def _diff(
    a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None
) -> Any:
    x = _array(a)
    axis = normalize_axis_index(axis, x.ndim)
    if n < 0:
        raise ir.error(ValueError, f"the order must not be negative, but is {n}")
    if n and (prepend is not None or append is not None):
        edge = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
        parts = [_array(part) for part in (prepend, x, append) if part is not None]
        parts = [p if p.ndim else call(np.broadcast_to, p, edge) for p in parts]
        x = call(np.concatenate, parts, axis)
    differ = operator.ne if x.dtype == bool else operator.sub
    for _ in range(n):
        x = differ(x[along(axis, slice(1, None))], x[along(axis, slice(-1))])
    return x


def _slope(f: Any, spacing: Any, axis: int) -> Any:
    if lift(spacing).ndim:
        raise ir.refusal("under wf.jit, np.gradient takes a number for each spacing")
    message = "np.gradient needs at least 2 elements along each axis"
    ir.require(indices.less(1, f.extents[axis]), ValueError, message)
    n = f.shape[axis]
    here = call(np.arange, n)
    after, before = np.minimum(here + 1, n - 1), np.maximum(here - 1, 0)
    steps = (after - before).astype(f.dtype)[:, *[None] * (f.ndim - 1 - axis)]
    rise = f[along(axis, after)] - f[along(axis, before)]
    return (rise / (steps * spacing)).astype(f.dtype)


@implements(np.gradient)
def _gradient(f: Any, *spacings: Any, axis: Any = None) -> Any:
    f = inexact(f)
    axes = normalize_axis_tuple(range(f.ndim) if axis is None else axis, f.ndim)
    if len(spacings) <= 1:
        spacings = (spacings or (1.0,)) * len(axes)
    if len(spacings) != len(axes):
        raise ir.error(TypeError, "np.gradient takes one spacing, or one for each axis")
    slopes = tuple(_slope(f, *pair) for pair in zip(spacings, axes, strict=True))
    return slopes[0] if len(slopes) == 1 else slopes


@implements(np.trapezoid)
def _trapezoid(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
    y = _array(y)
    axis = normalize_axis_index(axis, y.ndim)
    if x is not None and lift(x).ndim == 1:
        dx = _diff(x)[:, *[None] * (y.ndim - 1 - axis)]
    elif x is not None:
        dx = _diff(x, axis=axis)
    sides = y[along(axis, slice(1, None))] + y[along(axis, slice(-1))]
    return (dx * sides / 2.0).sum(axis)


@implements(np.convolve)
def _convolve(a: Any, v: Any, mode: str = "full") -> Any:
    x, weights = call(np.atleast_1d, a), call(np.atleast_1d, v)
    if x.ndim != 1 or weights.ndim != 1 or mode not in ("full", "same", "valid"):
        raise ir.error(ValueError, "expected two vectors and 'full', 'same' or 'valid'")
    for vector in (x, weights):
        ir.require(indices.less(0, vector.extents[0]), ValueError, "a vector is empty")
    n, m = lift(x.size), lift(weights.size)
    shorter, longer = np.minimum(n, m), np.maximum(n, m)
    first, length = {
        "full": (0, n + m - 1),
        "same": ((shorter - 1) // 2, longer),
        "valid": (shorter - 1, longer - shorter + 1),
    }[mode]
    # The terms follow `a`, as in the definition.
    at = call(np.arange, length)[:, None] + (first - m + 1) + call(np.arange, m)
    terms = x[np.clip(at, 0, n - 1)] * weights[::-1]
    return terms.sum(1, terms.dtype, where=(at >= 0) & (at < n))


@implements(np.correlate)
def _correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    if mode == "same":
        # Where `v` is the longer, NumPy finds the middle from the other end.
        excess = _array(a).extents[0] - _array(v).extents[0]
        indices.require_size(excess, "for 'same', put the longer vector first")
    return _convolve(a, _array(v)[::-1].conj(), mode)


def _sorts_before(a: Any, b: Any) -> Any:
    return (a < b) | (b != b) & (a == a)


@implements(np.searchsorted)
def _searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    table, values = _array(a), _array(v)
    if table.ndim != 1 or side not in ("left", "right"):
        raise ir.error(ValueError, "expected a vector, and the side 'left' or 'right'")
    low, width = call(np.zeros_like, values, int), table.size

    def halve() -> None:
        nonlocal low, width
        half = (width + 1) // 2
        probe = table[low + (half - 1)]
        is_beyond = (
            _sorts_before(probe, values)
            if side == "left"
            else ~_sorts_before(values, probe)
        )
        low, width = where(is_beyond, low + half, low), width - half

    loops.loop(lambda: width > 0, halve)
    return low[()]


@implements(np.interp)
def _interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = (_array(each) for each in (x, xp, fp))
    x, xp, fp = (each.astype(promoted(each, np.float64)) for each in (x, xp, fp))
    message = "xp and fp must have one length, of at least 1"
    is_usable = indices.both(
        indices.equal(xp.extents[0], fp.extents[0]), indices.less(0, xp.extents[0])
    )
    ir.require(is_usable, ValueError, message)
    i = np.maximum(_searchsorted(xp, x, "right") - 1, 0)
    j = np.minimum(i + 1, xp.size - 1)
    line = (fp[j] - fp[i]) / (xp[j] - xp[i]) * (x - xp[i]) + fp[i]
    cases = [x < xp[0], x > xp[-1], x == xp[i]]
    ends = [fp[0] if left is None else left, fp[-1] if right is None else right]
    return _select(cases, [*ends, fp[i]], line)[()]


@implements(np.unravel_index)
def _unravel_index(indices: Any, shape: Any) -> tuple[Any, ...]:
    extents = as_tuple(shape)
    flat = _array(indices)
    # By way of a gather, in which an index outside the shape is an error.
    size = math.prod(extents)
    rest = call(np.arange, size)[where(flat < 0, size, flat.astype(int))]
    position = []
    for extent in reversed(extents):
        rest, at = divmod(rest, extent)
        position.append(at)
    return tuple(reversed(position))
