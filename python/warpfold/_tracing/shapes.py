"""NumPy's functions that give views."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple
from numpy.lib.stride_tricks import sliding_window_view

from . import indices, ir, tensors, ufuncs
from .indexing import along
from .indices import Extent, Index, Shape
from .ir import Value
from .tensors import Tensor
from .traced import (
    Traced,
    as_extent,
    as_shape,
    as_tuple,
    call,
    from_index,
    implements,
    lift,
)
from .views import ReadOnly, Reshape, Transpose

implements(np.shape)(lambda a: getattr(a, "shape", None) or lift(a).shape)
implements(np.ndim)(lambda a: len(call(np.shape, a)))
implements(np.isscalar)(lambda x: isinstance(x, Traced) and not x.is_array)


@implements(np.size)
def _size(a: Any, axis: int | None = None) -> Any:
    return lift(a).size if axis is None else lift(a).shape[axis]


@implements(np.can_cast)
def _can_cast(from_: Any, to: Any, casting: Any = "safe") -> bool:
    return np.can_cast(ufuncs.promoted(from_), to, casting)


@implements(np.transpose)
def _transpose(a: Any, axes: Any = None) -> Traced:
    x = lift(a)
    order = normalize_axis_tuple(range(x.ndim)[::-1] if axes is None else axes, x.ndim)
    if len(order) != x.ndim:
        raise ir.error(ValueError, "axes don't match array")
    if list(order) == sorted(order):
        return x
    ir.current().has_transposed = True
    return x.through(Transpose(order), tuple(x.extents[axis] for axis in order))


@implements(np.swapaxes)
def _swapaxes(a: Any, axis1: int, axis2: int) -> Traced:
    order = list(range(lift(a).ndim))
    i, j = (normalize_axis_index(axis, len(order)) for axis in (axis1, axis2))
    order[i], order[j] = j, i
    return _transpose(a, order)


implements(np.matrix_transpose, np.linalg.matrix_transpose)(
    lambda x: _swapaxes(x, -1, -2)
)


@implements(np.moveaxis)
def _moveaxis(a: Any, source: Any, destination: Any) -> Traced:
    # NumPy tells the order, with an array whose extents are its axes.
    model = np.empty(range(lift(a).ndim))
    return _transpose(a, np.moveaxis(model, source, destination).shape)


def _is_contiguous(x: Traced) -> bool:
    return x.storage.is_contiguous and all(isinstance(n, Reshape) for n in x.lenses)


def _is_fortran(order: str) -> bool:
    if order not in ("C", "F"):
        raise ir.refusal(f"the order {order!r} depends on strides; use 'C' or 'F'")
    return order == "F"


@implements(np.reshape)
def _reshape(a: Any, shape: Any, order: str = "C") -> Traced:
    if _is_fortran(order):
        return _transpose(_reshape(_transpose(a), as_tuple(shape)[::-1]))
    x = lift(a)
    extents = _completed(as_shape(shape), x.extents)
    old, new = tensors.long_extents(x.extents), tensors.long_extents(extents)
    if _is_contiguous(x) or len(old) <= 1 or old == new:
        return x.through(Reshape(extents), extents)
    return x.perhaps_view(tensors.reshape(x.read(), extents))


def _completed(shape: Shape, old: Shape) -> Shape:
    """With an extent in place of a -1, so that it has as many elements as `old`."""
    size = indices.product(old)
    message = f"cannot reshape {indices.spelled(old)} into {indices.spelled(shape)}"
    known = [extent for extent in shape if extent != -1]
    for extent in known:
        indices.require_size(extent, message)
    if len(known) < len(shape) - 1:
        raise ir.error(ValueError, "can only specify one unknown dimension")
    if len(known) < len(shape):
        rest = indices.product(known)
        ir.require(indices.less(0, rest), ValueError, message)
        missing, _ = indices.divided(size, rest)
        shape = tuple(missing if extent == -1 else extent for extent in shape)
    ir.require(indices.equal(indices.product(shape), size), ValueError, message)
    return shape


@implements(np.ravel)
def _ravel(a: Any, order: str = "C") -> Traced:
    x = _transpose(a) if _is_fortran(order) else lift(a)
    shape = (indices.product(x.extents),)
    if _is_contiguous(x) or not x.is_array:
        return x.through(Reshape(shape), shape)
    # Unlike a reshape, it copies even a vector that is not contiguous.
    return x.perhaps_view(tensors.reshape(x.read(), shape))


@implements(np.expand_dims)
def expand_dims(a: Any, axis: Any) -> Any:
    x = call(np.asarray, a)
    rank = x.ndim + len(as_tuple(axis))
    added = normalize_axis_tuple(axis, rank)
    return x[*(None if i in added else slice(None) for i in range(rank)), ...]


@implements(np.squeeze)
def _squeeze(a: Any, axis: Any = None) -> Any:
    x = lift(a)
    if axis is None:
        axis = [
            i for i, n in enumerate(x.extents) if n == 1 or indices.is_at_most_one(n)
        ]
        for i, extent in enumerate(x.extents):
            if i not in axis and isinstance(extent, Index):
                message = "an axis is 1 only for some sizes; name the axis to squeeze"
                ir.require(indices.unequal(extent, 1), ValueError, message)
    axes = normalize_axis_tuple(axis, x.ndim)
    for i in axes:
        message = "cannot squeeze an axis whose size is not 1"
        ir.require(indices.equal(x.extents[i], 1), ValueError, message)
    key = (0 if i in axes else slice(None) for i in range(x.ndim))
    return x[*key, ...] if axes else x


implements(np.atleast_1d)(lambda a: call(np.array, a, copy=None, ndmin=1))
implements(np.atleast_2d)(lambda a: call(np.array, a, copy=None, ndmin=2))


@implements(np.broadcast_to)
def _broadcast_to(array: Any, shape: Any) -> Traced:
    x, extents = call(np.asarray, array), as_shape(shape)
    if len(extents) < x.ndim:
        raise ir.error(ValueError, "cannot broadcast to a shape with fewer axes")
    for extent in extents:
        indices.require_size(extent, "negative dimensions are not allowed")
    lens = ReadOnly(lambda whole: tensors.broadcast_to(whole, extents))
    lens.get(x.read())  # For its checks.
    return lift(x).through(lens, extents)


@implements(np.broadcast_shapes)
def _broadcast_shapes(*shapes: Any) -> tuple[Any, ...]:
    return tuple(map(from_index, tensors.broadcast_shapes(*map(as_shape, shapes))))


@implements(np.broadcast_arrays)
def _broadcast_arrays(*args: Any) -> tuple[Traced, ...]:
    shape = _broadcast_shapes(*(lift(x).shape for x in args))
    return tuple(_broadcast_to(x, shape) for x in args)


@implements(np.flip)
def _flip(m: Any, axis: Any = None) -> Any:
    x = call(np.asarray, m)
    axes = range(x.ndim) if axis is None else normalize_axis_tuple(axis, x.ndim)
    return x[tuple(slice(None, None, -1 if i in axes else 1) for i in range(x.ndim))]


implements(np.flipud)(lambda m: _flip(m, 0))
implements(np.fliplr)(lambda m: _flip(m, 1))


@implements(np.rot90)
def _rot90(m: Any, k: int = 1, axes: tuple[int, int] = (0, 1)) -> Any:
    for _ in range(operator.index(k) % 4):
        m = _swapaxes(_flip(m, axes[1]), *axes)
    return m


@implements(np.array_split)
def _array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    x, cuts = lift(ary), indices_or_sections
    axis = normalize_axis_index(axis, x.ndim)
    if not isinstance(cuts, tuple | list):
        count = operator.index(cuts)
        if count < 1:
            raise ir.error(ValueError, "the number of sections must be positive")
        each, rest = divmod(x.shape[axis], count)
        cuts = [i * each + np.minimum(i, rest) for i in range(1, count)]
    bounds = itertools.pairwise([None, *cuts, None])
    return [x[along(axis, slice(*pair))] for pair in bounds]


@implements(np.split)
def _split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    parts = _array_split(ary, indices_or_sections, axis)
    if not isinstance(indices_or_sections, tuple | list):
        is_even = indices.equal(parts[0].extents[axis], parts[-1].extents[axis])
        ir.require(is_even, ValueError, "the split is not an equal division")
    return parts


implements(np.hsplit)(lambda ary, cuts: _split(ary, cuts, min(lift(ary).ndim - 1, 1)))
implements(np.vsplit)(lambda ary, cuts: _split(ary, cuts))

if hasattr(np, "unstack"):  # Since NumPy 2.1.
    implements(np.unstack)(lambda x, *, axis=0: tuple(_moveaxis(x, axis, 0)))


def _seen_at(x: Traced, shape: Shape, source: Callable[..., list[Extent]]) -> Traced:
    """A view that cannot be written, whose positions `source` maps to those of `x`."""

    def read(whole: Tensor) -> Tensor:
        def element(position: list[Extent]) -> Value:
            return tensors.element_at(whole, source(*position))

        return tensors.generate(whole.dtype, shape, element)

    return x.through(ReadOnly(read), shape)


@implements(np.diagonal)
def diagonal(a: Any, offset: Any = 0, axis1: int = 0, axis2: int = 1) -> Traced:
    x, k = _moveaxis(a, (axis1, axis2), (-2, -1)), as_extent(offset, "an offset")
    *outer, rows, columns = x.extents
    top, left = indices.greatest(0 - k, 0), indices.greatest(k, 0)
    length = indices.greatest(indices.least(rows - top, columns - left), 0)
    return _seen_at(
        x, (*outer, length), lambda *at: [*at[:-1], at[-1] + top, at[-1] + left]
    )


@implements(np.trace)
def _trace(
    a: Any, offset: Any = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None
) -> Any:
    return diagonal(a, offset, axis1, axis2).sum(-1, dtype)


implements(np.linalg.diagonal)(lambda x, *, offset=0: diagonal(x, offset, -2, -1))
implements(np.linalg.trace)(lambda x, *, offset=0: _trace(x, offset, -2, -1))


@implements(sliding_window_view)
def _sliding_window_view(x: Any, window_shape: Any, axis: Any = None) -> Traced:
    x, window = lift(x), as_shape(window_shape)
    axes = normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    if len(axes) != len(window):
        raise ir.error(ValueError, "the window needs an extent for each axis")
    shape = list(x.extents)
    for i, width in zip(axes, window, strict=True):
        indices.require_size(width, "the window has a negative extent")
        indices.require_size(shape[i] - width, "the window is larger than the array")
        shape[i] -= width - 1

    def source(*at: Extent) -> list[Extent]:
        within = dict(zip(axes, at[x.ndim :], strict=True))
        return [at[i] + within.get(i, 0) for i in range(x.ndim)]

    return _seen_at(x, (*shape, *window), source)
