"""Means and variances."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from . import indices, ir, ufuncs
from .reductions import axes_of, inexact, skipping_nan
from .traced import FLOAT, INT, Traced, call, from_index, implements, lift


def _count(x: Traced, axis: Any, keepdims: bool, where: Any) -> Any:
    if where is True:
        count = indices.product(x.extents[i] for i in axes_of(x, axis))
        return lift(from_index(count)).astype(INT)
    return call(np.broadcast_to, where, x.shape).sum(axis, keepdims=keepdims)


def _divided(total: Any, count: Any) -> Any:
    wide = np.promote_types(total.dtype, np.float32)  # A count need not fit float16.
    return (total.astype(wide) / count.astype(wide)).astype(total.dtype)


@implements(np.mean)
def _mean(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    keepdims: bool = False,
    where: Any = True,
) -> Any:
    x = inexact(a)
    total = x.sum(axis, dtype, keepdims=keepdims, where=where)
    return _divided(total, _count(x, axis, keepdims, where))


@implements(np.var)
def _var(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    ddof: Any = 0,
    keepdims: bool = False,
    where: Any = True,
    correction: Any = None,
) -> Any:
    x = inexact(a)
    deviation = x - _mean(x, axis, dtype, keepdims=True, where=where)
    terms = (deviation * deviation.conj()).real
    squares = terms.sum(axis, dtype, keepdims=keepdims, where=where)
    fewer = ddof if correction is None else correction
    freedom = np.maximum(_count(x, axis, keepdims, where) - fewer, 0)
    return _divided(squares, freedom)


@implements(np.nanvar)
def _nanvar(a: Any, axis: Any = None, *args: Any, **options: Any) -> Any:
    x = lift(a)
    variance = skipping_nan(np.var)(x, axis, *args, **options)
    if x.dtype.kind not in "fc":
        return variance
    # Without a degree of freedom it is NaN, where np.var is infinite.
    counted = (x == x) & options.get("where", True)
    count = _count(x, axis, options.get("keepdims", False), counted)
    fewer = options.get("correction", options.get("ddof", 0))
    return ufuncs.where(count > fewer, variance, math.nan)[()]


implements(np.std)(lambda *args, **kwargs: np.sqrt(call(np.var, *args, **kwargs)))
implements(np.nanstd)(lambda *args, **kwargs: np.sqrt(_nanvar(*args, **kwargs)))
implements(np.nanmean)(skipping_nan(np.mean))


@implements(np.cov)
def _cov(m: Any, y: Any = None, rowvar: bool = True, *, ddof: Any = 1) -> Any:
    parts = [call(np.atleast_2d, each) for each in (m, y) if each is not None]
    if not rowvar and any(x.extents[0] == 1 for x in parts):
        raise ir.refusal("under wf.jit, rowvar=False needs several observations")
    rows = parts if rowvar else [x.T for x in parts]
    x = call(np.concatenate, rows, dtype=ufuncs.promoted(FLOAT, *rows))
    x = x - x.mean(1, keepdims=True)
    return (x @ x.T.conj() / np.maximum(x.shape[1] - ddof, 0)).squeeze()


@implements(np.corrcoef)
def _corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    c = _cov(x, y, rowvar)
    if not c.ndim:
        return c / c
    spread = np.sqrt(c.diagonal().real)
    c = c / spread[:, None] / spread
    return c if c.dtype.kind == "c" else np.clip(c, -1, 1)


@implements(np.average)
def _average(
    a: Any, axis: Any = None, weights: Any = None, *, keepdims: bool = False
) -> Any:
    x = inexact(a)
    if weights is None:
        return _mean(x, axis, keepdims=keepdims)
    w = call(np.asarray, weights)
    w = w.astype(ufuncs.promoted(x, w))
    if w.ndim != x.ndim:
        if w.ndim != 1 or not isinstance(axis, int):
            raise ir.error(TypeError, "weights have the array's shape, or that of axis")
        w = w[:, *[None] * (x.ndim - 1 - normalize_axis_index(axis, x.ndim))]
        w = w[(None,) * (x.ndim - w.ndim)]
    for i in axes_of(x, axis):
        message = "there must be a weight for each element"
        ir.require(indices.equal(w.extents[i], x.extents[i]), ValueError, message)
    return (x * w).sum(axis, keepdims=keepdims) / w.sum(axis, keepdims=keepdims)
