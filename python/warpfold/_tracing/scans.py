"""`wf.scan`, and NumPy's cumulative functions."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from . import reductions, tensors, ufuncs
from .combiners import Fold
from .traced import BOOL, Traced, call, implements, lift


def scan(combine: Any, xs: Any, identity: Any, axis: Any, is_exclusive: bool) -> Any:
    fold = Fold(combine, xs, identity)
    axis = normalize_axis_index(axis, len(fold.shape))
    long = tensors.long_axes(fold.shape)
    if axis not in long:
        return (fold.of_nothing if is_exclusive else fold.each_alone)(fold.shape)
    clause = f" axis {long.index(axis)}" + " exclusive" * bool(is_exclusive)
    return fold.emit("wf.scan", clause, "", fold.shape)


def _result_type(function: Any, x: Traced, axis: Any, dtype: Any) -> Any:
    """NumPy decides, and raises its own errors."""
    return function(np.ones((1,) * x.ndim, x.dtype), axis=axis, dtype=dtype).dtype


def _prefixes(ufunc: Any, x: Any, axis: Any, is_exclusive: bool = False) -> Any:
    if ufunc in reductions.UNNAMED:
        return scan(ufunc, x, ufunc.identity, axis, is_exclusive)
    name = reductions.combiner_name(ufunc, x.dtype)
    named = reductions.NAMED[name] if x.dtype == BOOL else ufunc
    result = scan(named, x, None, axis, is_exclusive)
    if ufunc in (np.fmin, np.fmax) and x.dtype.kind == "f":
        # The dialect's folds give an infinity where all is NaN.
        result = ufuncs.where(_prefixes(np.logical_and, x != x, axis), math.nan, result)
    return result


@implements(np.ufunc.accumulate)
def _accumulate(ufunc: Any, array: Any, axis: Any = 0, dtype: Any = None) -> Any:
    x = lift(array)
    dtype = _result_type(ufunc.accumulate, x, axis, dtype)
    (axis,) = reductions.axes_of(x, axis)
    return _prefixes(ufunc, x.astype(dtype), axis)


def _cumulate(
    function: Any, ufunc: Any, a: Any, axis: Any = None, dtype: Any = None
) -> Any:
    x: Any = lift(a)
    dtype = _result_type(function, x, axis, dtype)
    if axis is None or not x.ndim:
        x, axis = x.ravel(), 0
    return _prefixes(ufunc, x.astype(dtype), axis)


def _cumulate_numbers(
    function: Any, ufunc: Any, a: Any, *args: Any, **options: Any
) -> Any:
    x = lift(a)
    if x.dtype.kind == "f":
        x = ufuncs.where(x == x, x, ufunc.identity)
    return call(function, x, *args, **options)


def _cumulative(
    function: Any,
    ufunc: Any,
    a: Any,
    /,
    *,
    axis: Any = None,
    dtype: Any = None,
    include_initial: bool = False,
) -> Any:
    x: Any = lift(a)
    function = partial(function, include_initial=include_initial)
    x = call(np.atleast_1d, x.astype(_result_type(function, x, axis, dtype)))
    (axis,) = reductions.axes_of(x, axis)
    if include_initial:
        # One more term fuses with the scan, where one more result would be a copy.
        shape = (*x.extents[:axis], 1, *x.extents[axis + 1 :])
        x = call(np.concatenate, [x, Traced(tensors.zeros(x.dtype, shape))], axis)
    return _prefixes(ufunc, x, axis, include_initial)


for _name, _ufunc in {"sum": np.add, "prod": np.multiply}.items():
    _plain = getattr(np, f"cum{_name}")
    implements(_plain)(partial(_cumulate, _plain, _ufunc))
    implements(getattr(np, f"nancum{_name}"))(
        partial(_cumulate_numbers, _plain, _ufunc)
    )
    _standard = getattr(np, f"cumulative_{_name}")
    implements(_standard)(partial(_cumulative, _standard, _ufunc))
