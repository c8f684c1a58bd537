"""`wf.scatter`, and what NumPy does through an index that may repeat."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import indices, ir, tensors, ufuncs
from .casts import cast
from .combiners import Fold
from .indices import Extent, Index, Shape
from .ir import Value
from .tensors import Tensor
from .traced import (
    BOOL,
    FLOAT,
    INT,
    Traced,
    as_extent,
    as_index,
    call,
    from_index,
    implements,
    lift,
    read_as,
    scalar,
)
from .views import Transpose

_UNTOUCHED = {
    np.add: -0.0, np.multiply: 1.0, np.minimum: math.inf, np.maximum: -math.inf,
    np.fmin: math.nan, np.fmax: math.nan, np.logaddexp: -math.inf,
}  # fmt: skip
"""The identity that changes no bit of a float, not even of -0 or a NaN."""

_WRAPPING = (np.add, np.multiply, np.bitwise_and, np.bitwise_or, np.bitwise_xor)
_LOGICAL = {
    np.logical_and: np.bitwise_and,
    np.logical_or: np.bitwise_or,
    np.logical_xor: np.bitwise_xor,
}


def _as_rows(tensor: Tensor, count: Extent, row: Shape) -> Tensor:
    return tensors.as_rows(tensors.reshape(tensor, (count, *row)))


def _with_room(tensor: Tensor, filler: Any) -> Tensor:
    """Rows of `filler` follow those of `tensor`, up to the bound of their count."""
    room = tensors.room_for(tensor.shape)
    filled = tensors.broadcast(
        Tensor(ir.constant(filler, tensor.dtype), tensor.dtype), room
    )
    return tensors.insert(tensor, filled, [tensors.Span(0, n) for n in tensor.shape])


def scatter(combine: Any, values: Any, index: Any, size: Any, identity: Any) -> Any:
    keys, bins = lift(index).made(), as_extent(size, "the number of bins")
    if keys.dtype.kind not in "iu":
        raise ir.error(TypeError, f"an index holds integers, not {keys.dtype}")
    indices.require_size(bins, "the number of bins is negative")
    parts = [
        lift(x).made() for x in (values if isinstance(values, tuple) else [values])
    ]
    fold = Fold(
        combine, tuple(parts) if isinstance(values, tuple) else parts[0], identity
    )
    shape = fold.shape or keys.extents
    message = "the values' shape does not start with that of the index"
    ir.require(len(shape) >= keys.ndim, ValueError, message)
    for own, wanted in zip(shape, keys.extents, strict=False):
        ir.require(indices.equal(own, wanted), ValueError, message)

    rest = shape[keys.ndim :]
    fold.inputs = [tensors.broadcast(x, shape) for x in fold.inputs]
    words, room = cast(keys.read(), keys.dtype if keys.dtype == "i4" else INT), bins
    if not tensors.is_on_host((*keys.extents, *shape)):
        # Neutral values at its end change no bit of the first bin.
        fold.inputs = list(map(_with_room, fold.inputs, fold.neutrals()))
        words, room = _with_room(words, 0), indices.greatest(bins, 1)
        # Each has room for the size that both have, but maybe for no more.
        common = tuple(map(indices.least, words.shape, fold.inputs[0].shape))
        words = tensors.unpadded(words, common)
        fold.inputs = [tensors.unpadded(x, (*common, *rest)) for x in fold.inputs]
    count = indices.product(words.shape)
    row = tensors.long_extents((indices.product(rest),))
    fold.inputs = [_as_rows(x, count, row) for x in fold.inputs]
    by, into = _as_rows(words, count, ()).value, indices.value_of(room)
    clause = f" by {by} into {into}"
    folded = fold.emit("wf.scatter", clause, f" by {by.type}", (Index(into), *row))

    def shaped(x: Traced) -> Traced:
        whole = tensors.reshape(x.read(), (room, *rest))
        return Traced(tensors.unpadded(whole, (bins, *rest)))

    return tuple(map(shaped, folded)) if fold.is_tuple else shaped(folded)


@implements(np.bincount)
def _bincount(x: Any, /, weights: Any = None, minlength: Any = 0) -> Any:
    if lift(minlength).constant == 0:
        raise ir.refusal(
            "the size of np.bincount depends on data; give a minlength that exceeds "
            "each value"
        )
    keys = lift(x).made()
    if keys.ndim != 1 or (weights is not None and lift(weights).ndim != 1):
        raise ir.error(ValueError, "np.bincount takes vectors")
    terms = 1 if weights is None else lift(weights).made().astype(FLOAT, casting="safe")
    keys = keys.astype(INT) if keys.dtype == BOOL else keys
    return scatter("add", terms, keys, minlength, None)


def _flat_index(arrays: list[Traced], extents: Shape) -> Any:
    """Each array counts along one of `extents`, from its end if it is negative."""
    flat, is_within = 0, np.True_
    for array, extent in zip(arrays, map(from_index, extents), strict=True):
        at = array.astype(INT)
        wrapped = ufuncs.where((at < 0) & (at >= -extent), at + extent, at)
        if len(arrays) == 1:
            return wrapped
        # The gather names an index that is out of range along its own axis.
        flat = flat * extent + call(np.arange, extent)[at]
        is_within = is_within & (wrapped >= 0) & (wrapped < extent)
    return ufuncs.where(is_within, flat, -1)


@dataclass
class Targets:
    """What `x[key]` names, where the key has arrays of integers."""

    front: Traced
    """A view of `x`, with the axes that those index first."""
    arrays: list[Traced]
    inner: Shape
    """What they broadcast to."""
    first: int
    """Where that stands among the axes of `x[key]`."""

    @staticmethod
    def of(view: Traced, arrays: dict[int, Traced], first: int) -> Targets:
        axes = (*arrays, *(axis for axis in range(view.ndim) if axis not in arrays))
        front = view.through(Transpose(axes), tuple(view.extents[a] for a in axes))
        try:
            inner = tensors.broadcast_shapes(*(x.extents for x in arrays.values()))
        except ValueError as mismatch:
            raise IndexError(*mismatch.args) from None
        return Targets(front, list(arrays.values()), inner, first)

    def _rows(self, values: Tensor) -> Tensor:
        """`values`, broadcast to `x[key]`, with the axes of the indices first."""
        outer, first = self.front.extents[len(self.arrays) :], self.first
        shape = (*outer[:first], *self.inner, *outer[first:])
        end = first + len(self.inner)
        axes = [*range(first, end), *range(first), *range(end, len(shape))]
        return tensors.transpose(tensors.broadcast_to(values, shape), axes)

    def _scatter(self, combine: Any, values: Any, identity: Any = None) -> Traced:
        bins = self.front.extents[: len(self.arrays)]
        index, size = _flat_index(self.arrays, bins), from_index(indices.product(bins))
        folded = scatter(combine, values, index, size, identity).read()
        return Traced(tensors.reshape(folded, (*bins, *folded.shape[1:])))

    def assign(self, source: Traced) -> None:
        """The last value for each place wins, so only positions need be sorted."""
        old, count = self.front.read(), indices.product(self.inner)
        values, rank = read_as(source, old.dtype), len(self.arrays)
        if not values.shape:
            is_hit = self._scatter("or", True)[(..., *[None] * (len(old.shape) - rank))]
            self.front.write(ufuncs.where(is_hit, Traced(values), self.front).read())
            return
        rows = self._rows(values)
        (room,) = tensors.room_for((count,)) or (count,)
        positions = call(np.arange, from_index(room), dtype=np.int32).read()
        positions = tensors.unpadded(positions, (count,))
        last = self._scatter("max", Traced(tensors.reshape(positions, self.inner)))
        rows, winners = tensors.reshape(rows, (count, *old.shape[rank:])), last.read()

        def element(at: list[Extent]) -> Value:
            winner = as_index(scalar(tensors.element_at(winners, at), winners.dtype))
            return tensors.either(
                indices.less(-1, winner),
                lambda: tensors.element_at(rows, [winner, *at[rank:]]),
                lambda: tensors.element_at(old, at),
            )

        self.front.write(tensors.generate(old.dtype, old.shape, element))

    def update(self, ufunc: Any, operands: list[Traced]) -> None:
        """`ufunc.at`. The values of a place are folded first, and then meet it."""
        ufunc, values = _as_fold(ufunc, self.front, operands)
        rows = Traced(self._rows(values.read()))
        if values.dtype.kind == "f":
            folded = self._scatter(lambda a, b: ufunc(a, b), rows, _UNTOUCHED[ufunc])
        else:
            folded = self._scatter(ufunc, rows)
        self.front.write(read_as(ufunc(self.front, folded), self.front.dtype))


def _as_fold(ufunc: Any, x: Traced, operands: list[Traced]) -> tuple[Any, Traced]:
    """An associative ufunc and its terms, which do to `x` what `ufunc.at` does."""
    name = f"np.{ufunc.__name__}.at"
    if ufunc not in (np.subtract, *_UNTOUCHED, *_WRAPPING, *_LOGICAL):
        raise ir.refusal(
            f"{name} applies its values one after the other; if their grouping does "
            "not matter, give wf.scatter a function"
        )
    (values,) = operands
    if ufunc in _LOGICAL and x.dtype == BOOL:
        return _LOGICAL[ufunc], values.astype(BOOL)
    wide = ufuncs.promoted(x, values)
    wide = ufuncs.apply(ufunc, [lift(wide.type(1))] * 2).dtype
    is_integral = x.dtype.kind in "iu" and wide.kind in "iu"
    if not (
        wide == x.dtype
        or wide.kind == x.dtype.kind == "f"
        or (is_integral and ufunc in (np.subtract, *_WRAPPING))
    ):
        raise ir.refusal(
            f"{name} would convert {wide} to {x.dtype} after each value; convert the "
            "values first, with astype"
        )
    terms = Traced(read_as(values, x.dtype if is_integral else wide))
    return (np.add, -terms) if ufunc is np.subtract else (ufunc, terms)
