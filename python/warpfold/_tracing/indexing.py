"""`x[key]` and `x[key] = value`."""

from __future__ import annotations

import operator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from . import distances, indices, ir, tensors, ufuncs
from .casts import require_cast
from .indices import Extent, Index, greatest, least
from .ir import Value
from .scatters import Targets
from .selections import Mask, Selection
from .tensors import Span
from .traced import (
    BOOL,
    Traced,
    as_extent,
    as_index,
    call,
    implements,
    lift,
    read_as,
    scalar,
)
from .views import Reshape, Slice, gather

MAX_WRITTEN_INDICES = 16

_BEYOND_ANY_END = 2**62


def along(axis: int, part: Any) -> tuple[Any, ...]:
    """The key that has `part` for one axis."""
    return (slice(None),) * axis + (part,)


def _lower(bound: Extent | None, floor: int, extent: Extent) -> Extent:
    """A slice's bound needs no limit on the side where it only makes that empty."""
    if bound is None:
        return floor
    wrapped = greatest(bound + extent, floor)
    return indices.choose(indices.less(bound, 0), wrapped, bound)


def _upper(bound: Extent | None, ceiling: Extent, extent: Extent) -> Extent:
    if bound is None:
        return ceiling
    return indices.choose(indices.less(bound, 0), bound + extent, least(bound, ceiling))


def _as_place(at: Any) -> Extent:
    """A huge `uint64` lies beyond the end, and does not count from there."""
    if isinstance(at, Traced) and at.dtype == np.uint64:
        at = np.minimum(at, _BEYOND_ANY_END)
    return as_index(at)


def _span(key: slice, extent: Extent) -> Span:
    ends = key.start, key.stop
    start, stop = (None if at is None else _as_place(at) for at in ends)
    step = 1 if key.step is None else as_extent(key.step, "a slice's step")
    ir.require(indices.unequal(step, 0), ValueError, "slice step cannot be zero")
    if start in (None, 0) and stop in (None, extent) and step == 1:
        return Span(0, extent)

    is_backwards = indices.less(step, 0)
    low = _lower(start, 0, extent)
    high = _upper(start, extent - 1, extent)
    first = indices.choose(is_backwards, high, low)
    distance = indices.choose(
        is_backwards,
        high - _lower(stop, -1, extent),
        _upper(stop, extent, extent) - low,
    )
    stride = indices.magnitude(step)
    length, _ = indices.divided(greatest(distance, 0) + (stride - 1), stride)
    if isinstance(length, int) and length < 2:
        return Span(first if length else 0, length)
    end = 0 if stop is None and start == -1 else stop
    width = None if step != 1 or end is None else distances.between(start or 0, end)
    if not indices.is_on_host(length):
        if width is not None and stop is not None:
            (most,) = tensors.room_for((extent,))
            room = indices.choose(indices.less(width, 0), most, width)
            length = indices.at_most(length, room)
        length = indices.at_most(length, extent)
    if width == 1 and isinstance(length, Index):
        length = replace(length, at_most_one=True)
    return Span(first, length, step)


def _position(index: Extent, extent: Extent, axis: int) -> Extent:
    """From the start. One that the host cannot check stays as it is if out of range."""
    wraps = indices.less(index, 0)
    if not tensors.is_on_host((index, extent)):
        wraps = indices.both(wraps, indices.less(-1, index + extent))
        return indices.choose(wraps, index + extent, index)
    which = f"index {index}" if isinstance(index, int) else "the index"
    size = f" with size {extent}" if isinstance(extent, int) else ""
    is_within = indices.less(greatest(index, -1 - index), extent)
    ir.require(is_within, IndexError, f"{which} is out of bounds for axis {axis}{size}")
    return indices.choose(wraps, index + extent, index)


def _is_mask(part: Any) -> bool:
    return isinstance(part, Traced) and part.dtype == BOOL


def _is_index_array(part: Any) -> bool:
    return isinstance(part, Traced) and part.ndim > 0


def _axes_taken(part: Any) -> int:
    if part is None or part is ...:
        return 0
    return int(part.ndim) if _is_mask(part) else 1


def _parts(key: Any, rank: int) -> list[Any]:
    """With a slice for each axis that is left over. An ellipsis stays before those."""
    parts = [
        part if part is ... or isinstance(part, slice | None) else _index_operand(part)
        for part in (key if isinstance(key, tuple) else (key,))
    ]
    taken = sum(map(_axes_taken, parts))
    ellipses = [i for i, part in enumerate(parts) if part is ...]
    if len(ellipses) > 1:
        raise ir.error(IndexError, "an index can only have a single ellipsis ('...')")
    if taken > rank:
        message = f"too many indices: the array is {rank}-dimensional, but has {taken}"
        raise ir.error(IndexError, message)
    after = ellipses[0] + 1 if ellipses else len(parts)
    return parts[:after] + [slice(None)] * (rank - taken) + parts[after:]


def _index_operand(part: Any) -> Traced:
    if isinstance(part, list) and not part:
        part = np.zeros(0, int)
    index = None if isinstance(part, str) else lift(part).made()
    if index is None or index.dtype.kind in "fc":
        raise ir.error(
            IndexError,
            "only integers, slices, ..., None and integer arrays are valid indices",
        )
    return index


def _view(x: Traced, parts: list[Any]) -> Traced:
    """Basic indexing."""
    spans: list[Span] = []
    shape: list[Extent] = []
    for part in parts:
        if part is None:
            shape.append(1)
        elif isinstance(part, slice):
            spans.append(_span(part, x.extents[len(spans)]))
            shape.append(spans[-1].length)
        elif part is not ...:
            extent = x.extents[len(spans)]
            at = _position(_as_place(part), extent, len(spans))
            if extent == 1 and not indices.is_on_host(at):
                # The tensor lacks this axis, so no slice would check it.
                message = f"the index is out of range for axis {len(spans)} with size 1"
                ir.require(indices.equal(at, 0), IndexError, message)
            spans.append(Span(0 if extent == 1 else at, 1))
    view = x.through(Slice(tuple(spans)), tuple(span.length for span in spans))
    return view.through(Reshape(tuple(shape)), tuple(shape))


def _advanced(parts: list[Any]) -> tuple[list[int], bool]:
    """Which parts are arrays or integers, and whether these stand side by side."""
    chosen = [i for i, part in enumerate(parts) if isinstance(part, Traced)]
    return chosen, chosen[-1] - chosen[0] == len(chosen) - 1


def _gathered(x: Traced, parts: list[Any]) -> Traced:
    """Indexing with integer arrays, beside which an integer counts as one."""
    chosen, are_adjacent = _advanced(parts)
    arrays = [parts[i] for i in chosen]
    axes = [sum(part is not ... for part in parts[:i]) for i in chosen]
    basic = [slice(None) if isinstance(part, Traced) else part for part in parts]
    source = _view(x, basic).read()
    try:
        inner = tensors.broadcast_shapes(*(array.extents for array in arrays))
    except ValueError as mismatch:
        raise IndexError(*mismatch.args) from None
    others = [axis for axis in range(len(source.shape)) if axis not in axes]
    first = axes[0] if are_adjacent else 0
    outer = [source.shape[axis] for axis in others]
    subscripts = [
        tensors.broadcast_to(array.read(), inner) if array.ndim else array.read()
        for array in arrays
    ]

    def element(at: list[Extent]) -> Value:
        within = at[first : first + len(inner)]
        position = dict(zip(others, at[:first] + at[first + len(inner) :], strict=True))
        for axis, array in zip(axes, subscripts, strict=True):
            index = as_index(scalar(tensors.element_at(array, within), array.dtype))
            position[axis] = _position(index, source.shape[axis], axis)
        return gather(source, [position[axis] for axis in sorted(position)])

    # NumPy lays the indexed axes out first.
    ir.current().has_transposed |= first > 0
    shape = (*outer[:first], *inner, *outer[first:])
    return Traced(tensors.generate(x.dtype, shape, element))


def _masked(x: Traced, parts: list[Any]) -> tuple[Traced, Mask]:
    """The view that a key's mask selects from, and that mask."""
    chosen, are_adjacent = _advanced(parts)
    at, *others = [i for i in chosen if _is_mask(parts[i]) or parts[i].ndim]
    if others or not are_adjacent:
        raise ir.refusal("a mask goes only with slices, and with integers next to it")
    mask = parts[at]
    view = _view(x, parts[:at] + [slice(None)] * mask.ndim + parts[at + 1 :])
    first = sum(isinstance(part, slice | None) for part in parts[:at])
    for own, masked in zip(mask.extents, view.extents[first:], strict=False):
        message = "the boolean index does not match the indexed array"
        ir.require(indices.equal(own, masked), IndexError, message)
    later = (1,) * (view.ndim - first - mask.ndim)
    return view, Mask(replace(mask.read(), shape=mask.extents + later), mask.ndim)


@implements(operator.getitem)
def _getitem(x: Traced, key: Any) -> Traced:
    if x.is_weak:
        name = x.python_type.__name__
        raise ir.error(TypeError, f"{name!r} object is not subscriptable")
    parts = _parts(key, x.ndim)
    if any(map(_is_mask, parts)):
        view, mask = _masked(x, parts)
        return Selection(Traced(view.read(), is_array=True), mask, ir.users_place())
    if any(map(_is_index_array, parts)):
        return _gathered(x, parts)
    view = _view(x, parts)
    if not view.ndim and not any(part is ... for part in parts):
        return Traced(view.read())
    is_copy = any(isinstance(part, Traced) and part.is_array for part in parts)
    return Traced(view.read(), is_array=True) if is_copy else view


def _destination(x: Any) -> Traced:
    if not isinstance(x, Traced):
        raise ir.refusal(
            "this array is not traced, so a traced value cannot be written to it"
        )
    if not x.is_array:
        raise ir.error(TypeError, "a scalar does not support item assignment")
    return x


@implements(operator.setitem)
def _setitem(x: Traced, key: Any, value: Any) -> None:
    parts, source = _parts(key, _destination(x).ndim), lift(value)
    if any(map(_is_mask, parts)):
        view, mask = _masked(x, parts)
        _copyto(view, mask.spread(source), "unsafe", Traced(mask.tensor))
    elif any(map(_is_index_array, parts)):
        _set_each(x, parts, source.made())
    else:
        view, source = _view(x, parts), source.made()
        # `x[key] += y` has updated the view already, and now assigns it to itself.
        if source.storage is not view.storage or source.lenses != view.lenses:
            view.write(tensors.broadcast_to(read_as(source, x.dtype), view.extents))


def _set_each(x: Traced, parts: list[Any], source: Traced) -> None:
    """A few indices, such as `[0, -1]`, are taken one after the other."""
    chosen, are_adjacent = _advanced(parts)
    count, *more = tensors.broadcast_shapes(*(parts[i].extents for i in chosen))
    if more or not isinstance(count, int) or count > MAX_WRITTEN_INDICES:
        return _targets(x, parts).assign(source)
    axis = sum(part is not ... for part in parts[: chosen[0]]) if are_adjacent else 0
    shape = _gathered(x, parts).extents
    values = Traced(tensors.broadcast_to(read_as(source, x.dtype), shape))
    lines = {i: call(np.broadcast_to, parts[i], count) for i in chosen}
    keys = [
        [lines[i][turn] if i in lines else part for i, part in enumerate(parts)]
        for turn in range(count)
    ]
    for turn, key in enumerate(keys):
        _view(x, key).write(values[along(axis, turn)].read())


def _targets(x: Traced, parts: list[Any]) -> Targets:
    chosen, are_adjacent = _advanced(parts)
    arrays = {sum(part is not ... for part in parts[:i]): parts[i] for i in chosen}
    basic = [slice(None) if isinstance(part, Traced) else part for part in parts]
    return Targets.of(_view(x, basic), arrays, min(arrays) if are_adjacent else 0)


@implements(np.ufunc.at)
def _at(ufunc: np.ufunc, x: Traced, key: Any, *operands: Any) -> None:
    parts = _parts(key, _destination(x).ndim)
    if any(map(_is_index_array, parts)) and not any(map(_is_mask, parts)):
        _targets(x, parts).update(ufunc, [lift(each).made() for each in operands])
    else:
        x[key] = ufunc(x[key], *operands)


@implements(np.copyto)
def _copyto(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    target, source = _destination(dst), lift(src)
    own = ufuncs.promoted(source, target) if source.is_weak else source.dtype
    require_cast(own, target.dtype, casting)
    tensor = read_as(source, target.dtype)
    if where is not True:
        whole = Traced(tensors.broadcast_to(tensor, target.extents))
        tensor = ufuncs.where(
            where, whole if tensor.shape else Traced(tensor), target
        ).read()
    target.write(tensors.broadcast_to(tensor, target.extents))


@implements(np.fill_diagonal)
def _fill_diagonal(a: Any, val: Any) -> None:
    x = _destination(a)
    if x.ndim != 2 or lift(val).ndim:
        raise ir.refusal("under wf.jit, np.fill_diagonal takes a matrix and a number")
    _copyto(x, val, "unsafe", call(np.eye, *x.shape, dtype=bool))


@implements(np.ix_)
def _ix(*args: Any) -> tuple[Any, ...]:
    lines = [lift(line) for line in args]
    if any(line.ndim != 1 for line in lines):
        raise ir.error(ValueError, "Cross index must be 1 dimensional")
    if any(line.dtype == BOOL for line in lines):
        raise ir.refusal("under wf.jit, np.ix_ takes integers, and no mask")
    return tuple(call(np.meshgrid, *lines, indexing="ij", sparse=True))


@implements(np.diag_indices)
def _diag_indices(n: Any, ndim: int = 2) -> tuple[Any, ...]:
    return (call(np.arange, n),) * ndim


@implements(np.take)
def _take(a: Any, indices: Any, axis: int | None = None) -> Any:
    x = lift(a).ravel() if axis is None else lift(a)
    index = _index_operand(indices)
    index = index.astype(int) if index.dtype == BOOL else index
    return x[along(normalize_axis_index(axis or 0, x.ndim), index)].copy()


@implements(np.take_along_axis)
def _take_along_axis(arr: Any, indices: Any, axis: int | None = -1) -> Any:
    x, index = lift(arr).ravel() if axis is None else lift(arr), lift(indices)
    if index.ndim != x.ndim:
        raise ir.error(ValueError, "the array and its indices differ in their axes")
    key = list(call(np.indices, x.shape, sparse=True))
    key[normalize_axis_index(axis or 0, x.ndim)] = index
    return x[tuple(key)]
