"""NumPy's reductions, and its norms."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from . import indices, ir, tensors, ufuncs
from .casts import cast, real_type
from .indices import Shape
from .ir import DType
from .tensors import Tensor
from .traced import BOOL, FLOAT, INT, Traced, call, implements, lift, read_as

NAMED = dict(
    add=np.add, mul=np.multiply, min=np.minimum, max=np.maximum, minnum=np.fmin,
    maxnum=np.fmax, xor=np.bitwise_xor,
) | {"and": np.bitwise_and, "or": np.bitwise_or}  # fmt: skip

_LOGICAL = {np.logical_and: "and", np.logical_or: "or", np.logical_xor: "xor"}

UNNAMED = (np.logaddexp, np.logaddexp2, np.hypot)
"""Associative, but the dialect has no name for them."""


def named_combiner(combine: Any) -> Any:
    if isinstance(combine, np.ufunc):
        return combine
    if combine not in NAMED:
        raise ir.error(ValueError, f"{combine!r} is not one of {', '.join(NAMED)}")
    return NAMED[combine]


def _require_order(dtype: DType) -> None:
    if dtype.kind == "c":
        raise ir.refusal("complex numbers have no order; compare their abs() or .real")


def combiner_name(ufunc: Any, dtype: DType) -> str:
    """The dialect's."""
    name = ({ufunc: name for name, ufunc in NAMED.items()} | _LOGICAL).get(ufunc)
    if name is None:
        raise ir.refusal(
            f"np.{ufunc.__name__} does not reduce under wf.jit; if the order does not "
            "matter, give wf.reduce or wf.scan a function"
        )
    if dtype.kind in "fc" and name in _LOGICAL.values():
        raise ir.error(TypeError, f"the combiner {name!r} does not take {dtype}")
    if name not in ("add", "mul"):
        _require_order(dtype)
    if dtype.kind == "f":
        return name
    name = name.removesuffix("num")
    if dtype == BOOL:
        return {"add": "or", "max": "or", "mul": "and", "min": "and"}.get(name, name)
    return f"u{name}" if dtype.kind == "u" and name in ("min", "max") else name


def neutral(ufunc: Any, dtype: DType) -> Any:
    if ufunc.identity is not None:
        return np.array(ufunc.identity).astype(dtype)[()]
    _require_order(dtype)
    is_least = ufunc in (np.maximum, np.fmax)
    if dtype.kind == "f" and ufunc in (np.fmax, np.fmin):
        return math.nan
    if dtype.kind == "f":
        return -math.inf if is_least else math.inf
    if dtype == BOOL:
        return not is_least
    return np.iinfo(dtype).min if is_least else np.iinfo(dtype).max


def axes_of(x: Traced, axis: Any) -> tuple[int, ...]:
    if axis is None:
        return tuple(range(x.ndim))
    if not x.ndim and axis in (0, -1):
        return ()
    return normalize_axis_tuple(axis, x.ndim)


def _require_elements(x: Traced, axes: Sequence[int], what: str) -> None:
    for axis in axes:
        message = f"{what} of an empty array, which has no identity"
        ir.require(indices.less(0, x.extents[axis]), ValueError, message)


def remaining(shape: Shape, axes: Sequence[int], keepdims: bool = False) -> Shape:
    return tuple(
        1 if axis in axes else extent
        for axis, extent in enumerate(shape)
        if keepdims or axis not in axes
    )


def axes_clause(shape: Shape, axes: Sequence[int]) -> str | None:
    """How an op names `axes`, or None if there is nothing to fold along them."""
    long = tensors.long_axes(shape)
    folded = [i for i, axis in enumerate(long) if axis in axes]
    if not folded:
        return None
    return "" if len(folded) == len(long) else f" axes {folded}"


def alone(combiner: str, tensor: Tensor, shape: Shape) -> Tensor:
    """Each element as the one term of a fold, whose identity changes -0 or a NaN."""
    tensor = replace(tensor, shape=shape)
    identity = {"add": 0.0, "minnum": math.inf, "maxnum": -math.inf}.get(combiner)
    if identity is None or tensor.dtype.kind not in "fc":
        return tensor
    return lift(NAMED[combiner](identity, Traced(tensor))).read()


def _fold(op: str, tensor: Tensor, axes: Sequence[int], keepdims: bool) -> Traced:
    shape = remaining(tensor.shape, axes, keepdims)
    if (clause := axes_clause(tensor.shape, axes)) is None:
        return Traced(alone(op.removeprefix("wf.reduce "), tensor, shape))
    text = f"{op} {tensor.value}{clause} : {tensor.value.type}"
    dtype = real_type(tensor.dtype) if op == "wf.nrm2" else tensor.dtype
    return Traced(Tensor(ir.emit(text, tensors.type_of(dtype, shape)), dtype, shape))


def _fold_by(ufunc: Any, tensor: Tensor, axes: Sequence[int], keepdims: bool) -> Any:
    dtype = tensor.dtype
    if ufunc not in UNNAMED:
        return _fold(f"wf.reduce {combiner_name(ufunc, dtype)}", tensor, axes, keepdims)
    shape = remaining(tensor.shape, axes, keepdims)
    if (clause := axes_clause(tensor.shape, axes)) is None:
        return ufunc(neutral(ufunc, dtype), Traced(replace(tensor, shape=shape)))
    text = f"wf.reduce {tensor.value}{clause} : {tensor.value.type}"
    text += f" identities [{ir.literal(ufunc.identity, dtype)}] {{}}"
    combiner = ufuncs.region(ufunc, dtype, dtype)
    return Traced(
        Tensor(ir.emit(text, tensors.type_of(dtype, shape), combiner), dtype, shape)
    )


@implements(np.ufunc.reduce)
def reduce_by(
    ufunc: Any,
    a: Any,
    axis: Any = 0,
    dtype: Any = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    x = lift(a)
    axes = axes_of(x, axis)
    dtype = ufunc.reduce(np.ones(1, x.dtype), dtype=dtype).dtype
    x = Traced(cast(x.read(), dtype))
    if ufunc.identity is None and initial is None:
        if where is not True:
            raise ir.error(ValueError, f"with where, {ufunc.__name__} needs an initial")
        _require_elements(x, axes, ufunc.__name__)
    if where is not True:
        mask = Traced(tensors.broadcast_to(lift(where).read(), x.extents))
        x = ufuncs.where(mask, x, neutral(ufunc, dtype))
    result = _fold_by(ufunc, x.read(), axes, keepdims)
    if _is_shape(a) and where is True and not result.ndim:
        # On the host, so that np.prod(x.shape) may be an extent.
        result = functools.reduce(ufunc, (lift(n).astype(dtype) for n in a))
    if ufunc in (np.fmin, np.fmax) and dtype.kind == "f":
        # The dialect's folds give an infinity where all is NaN.
        is_all_nan = reduce_by(np.logical_and, x != x, axes, keepdims=keepdims)
        result = ufuncs.where(is_all_nan, math.nan, result)[()]
    if initial is None:
        return result
    return ufunc(Traced(read_as(lift(initial), dtype)), result)


def _is_shape(a: Any) -> bool:
    is_tuple = isinstance(a, tuple) and len(a) > 0
    return is_tuple and all(lift(n).python_type is int for n in a)


def _with_dtype(ufunc: np.ufunc) -> Callable[..., Any]:
    return lambda a, axis=None, dtype=None, **options: call(
        np.ufunc.reduce, ufunc, a, axis, dtype, **options
    )


def _without_dtype(ufunc: np.ufunc) -> Callable[..., Any]:
    return lambda a, axis=None, **options: _with_dtype(ufunc)(a, axis, **options)


def skipping_nan(function: Any) -> Callable[..., Any]:
    return lambda a, *args, where=True, **options: call(
        function, a, *args, where=(lift(a) == a) & where, **options
    )


implements(np.sum)(_with_dtype(np.add))
implements(np.prod)(_with_dtype(np.multiply))
implements(np.max, np.amax)(_without_dtype(np.maximum))
implements(np.min, np.amin)(_without_dtype(np.minimum))
implements(np.any)(_without_dtype(np.logical_or))
implements(np.all)(_without_dtype(np.logical_and))
implements(np.nansum)(skipping_nan(np.sum))
implements(np.nanprod)(skipping_nan(np.prod))
implements(np.nanmax)(_without_dtype(np.fmax))
implements(np.nanmin)(_without_dtype(np.fmin))


def _place_of(name: str, a: Any, axis: Any = None, *, keepdims: bool = False) -> Traced:
    x = lift(a)
    axes = axes_of(x, axis if axis is None else operator.index(axis))
    _require_order(x.dtype)
    _require_elements(x, axes, f"arg{name}")
    shape = remaining(x.extents, axes, keepdims)
    if (clause := axes_clause(x.extents, axes)) is None:
        return Traced(tensors.zeros(INT, shape))
    tensor = cast(x.read(), np.dtype(np.uint8)) if x.dtype == BOOL else x.read()
    sign = "u" * (tensor.dtype.kind == "u")
    text = f"wf.arg_reduce {sign}{name} {tensor.value}{clause} : {tensor.value.type}"
    types = [tensors.type_of(dtype, shape) for dtype in (tensor.dtype, INT)]
    _, place = ir.emit_many(text, types)
    return Traced(Tensor(place, INT, shape))


implements(np.argmax)(functools.partial(_place_of, "max"))
implements(np.argmin)(functools.partial(_place_of, "min"))


@implements(np.count_nonzero)
def _count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return (lift(a) != 0).sum(axis, keepdims=keepdims)


@implements(np.ptp)
def _ptp(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return lift(a).max(axis, keepdims=keepdims) - lift(a).min(axis, keepdims=keepdims)


def inexact(a: Any) -> Any:
    x = lift(a)
    return x.astype(x.dtype if x.dtype.kind in "fc" else FLOAT)


@implements(np.linalg.vector_norm)
def _vector_norm(
    x: Any, *, axis: Any = None, keepdims: bool = False, ord: Any = 2
) -> Any:
    size = abs(inexact(x))
    if isinstance(ord, Traced) and ord.constant is None:
        return _any_norm(size, axis, keepdims, ord.astype(size.dtype))
    match ord if ord is None else float(ord):
        case 2 | None:
            axes = axes_of(size, axis)
            # The fold squares the parts of a complex number, and so saves its root.
            has_fold = axes_clause(size.extents, axes) is not None
            terms = lift(x) if has_fold and lift(x).dtype.kind == "c" else size
            return _fold("wf.nrm2", terms.read(), axes, keepdims)
        case math.inf:
            return size.max(axis, keepdims=keepdims, initial=0)
        case order if order == -math.inf:
            return size.min(axis, keepdims=keepdims)
        case 0:
            return (size != 0).sum(axis, size.dtype, keepdims=keepdims)
        case order:
            return (size**order).sum(axis, keepdims=keepdims) ** (1 / order)


def _any_norm(size: Any, axis: Any, keepdims: bool, order: Any) -> Any:
    """Of an order that is known only at the call. All these folds are one pass."""
    general = (size**order).sum(axis, keepdims=keepdims) ** (1 / order)
    special = [
        size.max(axis, keepdims=keepdims, initial=0),
        size.min(axis, keepdims=keepdims, initial=math.inf),
        _vector_norm(size, axis=axis, keepdims=keepdims, ord=0),
    ]
    is_special = [order == math.inf, order == -math.inf, order == 0]
    return call(np.select, is_special, special, general)[()]


@implements(np.linalg.norm)
def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    axes = axes_of(lift(x), axis)
    if ord is None or len(axes) == 1:
        return _vector_norm(x, axis=axes, keepdims=keepdims, ord=ord)
    if len(axes) != 2:
        raise ir.error(ValueError, "improper number of dimensions to norm")
    if ord in ("fro", "f"):
        return _vector_norm(x, axis=axes, keepdims=keepdims)
    if ord not in (1, -1, math.inf, -math.inf):
        raise ir.refusal("of a matrix's norms, only 'fro', 1 and inf are supported")
    summed, compared = axes if abs(ord) == 1 else axes[::-1]
    sums = _vector_norm(x, axis=summed, keepdims=True, ord=1)
    extreme = math.copysign(math.inf, ord)
    norm = _vector_norm(sums, axis=compared, keepdims=True, ord=extreme)
    return norm if keepdims else norm.squeeze(axes)[()]


@implements(np.linalg.matrix_norm)
def _matrix_norm(x: Any, *, keepdims: bool = False, ord: Any = "fro") -> Any:
    return _norm(x, ord, (-2, -1), keepdims)
