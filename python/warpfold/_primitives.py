"""What Warpfold adds to NumPy. Each has one meaning, traced or not."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from . import _array, _calls, _order, _trees
from ._jit import jit
from ._tracing import combiners, control, ir, loops, scans, scatters, statements, ufuncs
from ._tracing.joins import settled
from ._tracing.traced import Traced, call

Combiner = str | np.ufunc | Callable[[Any, Any], Any]


def _is_tracing() -> bool:
    return ir.active.get() is not None


def _is_numpys(*trees: Any) -> bool:
    leaves: list[Any] = []
    _trees.flatten(trees, leaves)
    return all(isinstance(x, np.ndarray) or not _calls.is_array(x) for x in leaves)


def _counted(combine: Combiner, xs: Any) -> Any:
    """A sum of bools counts them, as in NumPy."""
    is_array = isinstance(xs, np.ndarray | Traced)
    if combine in ("add", np.add) and (xs.dtype == bool if is_array else xs is True):
        return xs * np.int64(1)
    return xs


def reduce(combine: Combiner, xs: Any, identity: Any = None, axis: Any = None) -> Any:
    """Folds an array, or a tuple of arrays, along `axis` or over all of it.

    `combine` is a name such as "add", or an associative function of two states. A
    state is a scalar or a tuple of scalars, and `identity` is one.
    """
    xs = _counted(combine, xs)
    if _is_tracing():
        return combiners.reduce(combine, xs, identity, axis)
    if not _is_numpys(xs):
        return _compiled_reduce(combine, xs, identity, axis)
    is_tuple = isinstance(xs, tuple)
    arrays = list(np.broadcast_arrays(*(xs if is_tuple else (xs,))))
    rank = arrays[0].ndim
    axes = range(rank) if axis is None else sorted(normalize_axis_tuple(axis, rank))
    arrays = [np.moveaxis(x, axes, range(-len(axes), 0)) for x in arrays]
    shape = arrays[0].shape[: rank - len(axes)]
    lengths = np.full(math.prod(shape), math.prod(arrays[0].shape[len(shape) :]))
    vectors = [x.ravel() for x in arrays]
    folds = _order.fold_runs(combine, vectors, lengths, identity, is_tuple)
    results = tuple(x.reshape(shape)[()] for x in folds)
    return results if is_tuple else results[0]


def scan(
    combine: Combiner,
    xs: Any,
    identity: Any = None,
    axis: Any = 0,
    *,
    exclusive: bool = False,
) -> Any:
    """For each element along `axis`, what `reduce` gives for it and those before it.

    An `exclusive` scan leaves the element itself out, so it starts with the identity.
    """
    xs = _counted(combine, xs)
    if _is_tracing():
        return scans.scan(combine, xs, identity, axis, exclusive)
    if not _is_numpys(xs):
        return _compiled_scan(combine, xs, identity, axis, exclusive=exclusive)
    is_tuple = isinstance(xs, tuple)
    arrays = list(np.broadcast_arrays(*(xs if is_tuple else (xs,))))
    axis = normalize_axis_index(axis, arrays[0].ndim)
    rows = [np.moveaxis(x, axis, -1) for x in arrays]
    prefixes = _order.scan_rows(combine, rows, identity, is_tuple, exclusive)
    results = tuple(np.moveaxis(x, -1, axis) for x in prefixes)
    return results if is_tuple else results[0]


def segment_reduce(
    combine: Combiner, xs: Any, offsets: Any, identity: Any = None
) -> Any:
    """Folds the elements or rows from each offset up to the next, as `reduce` would."""
    xs = _counted(combine, xs)
    if _is_tracing():
        return combiners.segment_reduce(combine, xs, offsets, identity)
    if not _is_numpys(xs, offsets):
        return _compiled_segment_reduce(combine, xs, offsets, identity)
    is_tuple = isinstance(xs, tuple)
    arrays = list(np.broadcast_arrays(*(xs if is_tuple else (xs,))))
    if arrays[0].ndim not in (1, 2) or np.ndim(offsets) != 1:
        raise ValueError("segment_reduce takes vectors or rows, by a vector")
    bounds = np.asarray(offsets)
    if bounds.size and bounds.dtype.kind not in "iu":
        raise TypeError(f"offsets must be integers, not {bounds.dtype}")
    gaps = np.diff(bounds.astype(np.int64), prepend=0, append=len(arrays[0]))
    if not bounds.size or gaps.min() < 0:
        raise IndexError(
            f"offsets must not decrease, and must lie between 0 and {len(arrays[0])}"
        )
    # Column after column.
    vectors = [x[bounds[0] : bounds[-1]].T.ravel() for x in arrays]
    width = arrays[0].shape[1:]
    lengths = np.tile(gaps[1:-1], math.prod(width))
    folds = _order.fold_runs(combine, vectors, lengths, identity, is_tuple)
    results = [x.reshape(*width, len(bounds) - 1).T.copy() for x in folds]
    return tuple(results) if is_tuple else results[0]


_compiled_reduce = jit(reduce, static_argnames=("identity", "axis"))
_compiled_scan = jit(scan, static_argnames=("identity", "axis"))
_compiled_segment_reduce = jit(segment_reduce, static_argnames="identity")


def scatter(
    combine: Combiner, values: Any, index: Any, size: Any, identity: Any = None
) -> Any:
    """Folds each of `values`, or each row, into the one of `size` bins at `index`.

    A bin takes its values in the order of their positions, as `reduce` would.
    """
    values = _counted(combine, values)
    if _is_tracing():
        return scatters.scatter(combine, values, index, size, identity)
    if not _is_numpys(values, index):
        return _compiled_scatter(combine, values, index, size, identity)
    is_tuple = isinstance(values, tuple)
    keys, bins = np.asarray(index), operator.index(size)
    arrays = list(np.broadcast_arrays(*(values if is_tuple else (values,))))
    shape = arrays[0].shape or keys.shape
    if keys.size and keys.dtype.kind not in "iu":
        raise TypeError(f"an index holds integers, not {keys.dtype}")
    if bins < 0:
        raise ValueError("the number of bins is negative")
    if shape[: keys.ndim] != keys.shape:
        raise ValueError("the values' shape does not start with that of the index")
    if (bad := keys[(keys < 0) | (keys >= bins)]).size:
        raise IndexError(f"index {bad[0]} is out of range for {bins} bins")
    rest, flat = shape[keys.ndim :], keys.ravel().astype(np.intp)
    width, order = math.prod(rest), np.argsort(flat, kind="stable")
    rows = (np.broadcast_to(x, shape).reshape(keys.size, width) for x in arrays)
    columns = [x[order].T.ravel() for x in rows]
    lengths = np.tile(np.bincount(flat, minlength=bins), width)
    folds = _order.fold_runs(combine, columns, lengths, identity, is_tuple)
    results = tuple(x.reshape(width, bins).T.reshape(bins, *rest).copy() for x in folds)
    return results if is_tuple else results[0]


_compiled_scatter = jit(scatter, static_argnames="identity")


def while_loop(
    cond_fun: Callable[[Any], Any], body_fun: Callable[[Any], Any], init_val: Any
) -> Any:
    """The state after `while cond_fun(state): state = body_fun(state)`."""
    state = init_val

    def body() -> None:
        nonlocal state
        state = body_fun(settled(state))

    if _is_tracing():
        loops.loop(lambda: cond_fun(settled(state)), body)
    else:
        while cond_fun(state):
            body()
    return settled(state)


def fori_loop(
    lower: Any, upper: Any, body_fun: Callable[[Any, Any], Any], init_val: Any
) -> Any:
    """The state after `for i in range(lower, upper): state = body_fun(i, state)`."""
    state = init_val

    def body(i: Any) -> None:
        nonlocal state
        state = body_fun(i, settled(state))

    if _is_tracing():
        statements.for_(statements.Indexed.range(lower, upper, 1), body, lambda: False)
    else:
        for i in range(lower, upper):
            body(i)
    return settled(state)


def cond(
    pred: Any,
    true_fun: Callable[..., Any],
    false_fun: Callable[..., Any],
    *operands: Any,
) -> Any:
    """`true_fun(*operands) if pred else false_fun(*operands)`."""
    if not _is_tracing():
        return (true_fun if pred else false_fun)(*operands)
    return control.choice(
        pred, lambda: true_fun(*operands), lambda: false_fun(*operands), may_fold=False
    )


def asarray(x: Any, dtype: Any = None, *, device: Any = None) -> Any:
    """`x` on `device`: "cpu", "cuda" or "cuda:N". It is copied only if it must be."""
    if _is_tracing():
        return call(np.asarray, x, dtype)
    return _array.asarray(x, dtype, device=device)


def _elementwise(name: str) -> Any:
    def function(*operands: Any) -> Any:
        return ufuncs.real_function(name, *operands)

    function.__name__ = function.__qualname__ = name
    return jit(function)


fma = _elementwise("fma")
"""`a * b + c`, rounded once."""
erf = _elementwise("erf")
erfc = _elementwise("erfc")
