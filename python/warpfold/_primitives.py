"""What Warpfold adds to NumPy. Each has one meaning, traced or not."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from . import _array, _calls, _order, _trees
from ._jit import jit
from ._tracing import combiners, control, ir, loops, statements, ufuncs
from ._tracing.joins import settled
from ._tracing.traced import call

Combiner = str | np.ufunc | Callable[[Any, Any], Any]


def _is_tracing() -> bool:
    return ir.active.get() is not None


def _is_numpys(*trees: Any) -> bool:
    leaves: list[Any] = []
    _trees.flatten(trees, leaves)
    return all(isinstance(x, np.ndarray) or not _calls.is_array(x) for x in leaves)


def reduce(combine: Combiner, xs: Any, identity: Any = None, axis: Any = None) -> Any:
    """Folds an array, or a tuple of arrays, along `axis` or over all of it.

    `combine` is a name such as "add", or an associative function of two states. A
    state is a scalar or a tuple of scalars, and `identity` is one.
    """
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


def segment_reduce(
    combine: Combiner, xs: Any, offsets: Any, identity: Any = None
) -> Any:
    """Folds the elements from each offset up to the next, as `reduce` would."""
    if _is_tracing():
        return combiners.segment_reduce(combine, xs, offsets, identity)
    if not _is_numpys(xs, offsets):
        return _compiled_segment_reduce(combine, xs, offsets, identity)
    is_tuple = isinstance(xs, tuple)
    arrays = list(np.broadcast_arrays(*(xs if is_tuple else (xs,))))
    if arrays[0].ndim != 1 or np.ndim(offsets) != 1:
        raise ValueError("segment_reduce takes vectors")
    bounds = np.asarray(offsets)
    if bounds.size and bounds.dtype.kind not in "iu":
        raise TypeError(f"offsets must be integers, not {bounds.dtype}")
    gaps = np.diff(bounds.astype(np.int64), prepend=0, append=len(arrays[0]))
    if not bounds.size or gaps.min() < 0:
        raise IndexError(
            f"offsets must not decrease, and must lie between 0 and {len(arrays[0])}"
        )
    vectors = [x[bounds[0] : bounds[-1]] for x in arrays]
    results = _order.fold_runs(combine, vectors, gaps[1:-1], identity, is_tuple)
    return tuple(results) if is_tuple else results[0]


_compiled_reduce = jit(reduce, static_argnames=("identity", "axis"))
_compiled_segment_reduce = jit(segment_reduce, static_argnames="identity")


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
