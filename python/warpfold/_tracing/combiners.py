"""`wf.reduce` and `wf.segment_reduce`, which may have the user's own combiner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from . import indices, ir, reductions, tensors, ufuncs
from .casts import cast
from .indices import Shape
from .ir import Block, Value
from .reductions import named_combiner
from .tensors import Tensor, as_vector
from .traced import INT, Traced, lift, read_as, scalar


class Fold:
    """What is folded and how, and what becomes of the results."""

    def __init__(self, combine: Any, xs: Any, identity: Any) -> None:
        self.is_tuple = isinstance(xs, tuple)
        arrays = [lift(x) for x in (xs if self.is_tuple else (xs,))]
        self.shape = tensors.broadcast_shapes(*(x.extents for x in arrays))
        self.inputs = [tensors.broadcast_to(x.read(), self.shape) for x in arrays]
        self.identities = identity if isinstance(identity, tuple) else (identity,)
        self.is_named = isinstance(combine, str) or combine in reductions.NAMED.values()
        self.combine = named_combiner(combine) if self.is_named else combine
        if self.is_named and self.is_tuple:
            raise ir.error(TypeError, "a named combiner folds one array, not a tuple")
        if (
            len(self.identities) != len(arrays)
            or identity is None
            and not self.is_named
        ):
            raise ir.error(TypeError, "a combiner needs an identity for each array")

    def emit(self, op: str, clause: str, after_types: str, shape: Shape) -> Any:
        names = ", ".join(x.value.name for x in self.inputs)
        types = ", ".join(x.value.type for x in self.inputs)
        text = f"{names}{clause} : {types}{after_types}"
        results = [tensors.type_of(x.dtype, shape) for x in self.inputs]
        if self.is_named:
            name = reductions.combiner_name(self.combine, self.inputs[0].dtype)
            values = [ir.emit(f"{op} {name} {text}", results[0])]
        else:
            starts = zip(self.identities, self.inputs, strict=True)
            literals = ", ".join(ir.literal(_known(i), x.dtype) for i, x in starts)
            text = f"{op} {text} identities [{literals}] {{}}"
            values = ir.emit_many(text, results, self._region())
        pairs = zip(values, self.inputs, strict=True)
        return self.finish([Tensor(value, x.dtype, shape) for value, x in pairs])

    def finish(self, folded: Sequence[Tensor]) -> Any:
        results = tuple(map(Traced, folded))
        if self.is_named and self.identities[0] is not None:
            start = Traced(read_as(lift(self.identities[0]), results[0].dtype))
            return self.combine(start, results[0])
        return results if self.is_tuple else results[0]

    def _combined(self, *values: Value) -> list[Value]:
        """Of the values of two states."""
        dtypes = [x.dtype for x in self.inputs]
        scalars, count = tuple(map(scalar, values, dtypes * 2)), len(dtypes)
        if self.is_tuple:
            parts = self.combine(scalars[:count], scalars[count:])
        else:
            parts = (self.combine(*scalars),)
        if not isinstance(parts, tuple | list) or len(parts) != count:
            raise ir.error(TypeError, "a combiner returns a value for each array")
        results = []
        for part, dtype in zip(map(lift, parts), dtypes, strict=True):
            if part.ndim or not np.can_cast(
                ufuncs.promoted(part, dtype), dtype, "same_kind"
            ):
                raise ir.error(TypeError, f"the combiner turns {dtype} into {part!r}")
            results.append(read_as(part, dtype).value)
        return results

    def _region(self) -> Block:
        with ir.inside(Block(ir.current().block, is_scalar=True)) as body:
            types = [ir.scalar_type(x.dtype) for x in self.inputs] * 2
            body.yields += self._combined(*(ir.add_argument(body, t) for t in types))
        return body

    def each_alone(self, shape: Shape) -> Any:
        """Where the folded axes have one element, and so are not in the tensors."""
        inputs = [replace(x, shape=shape) for x in self.inputs]
        if self.is_named:
            name = reductions.combiner_name(self.combine, inputs[0].dtype)
            return self.finish([reductions.alone(name, inputs[0], shape)])
        pairs = zip(self.identities, inputs, strict=True)
        start = [ir.constant(_known(identity), x.dtype) for identity, x in pairs]

        def element(number: int, *elements: Tensor) -> Value:
            return self._combined(*start, *(x.value for x in elements))[number]

        return self.finish(
            [
                tensors.map_elements(x.dtype, shape, inputs, partial(element, number))
                for number, x in enumerate(inputs)
            ]
        )

    def neutrals(self) -> list[Any]:
        """The state that changes no other."""
        if not self.is_named:
            return [_known(identity) for identity in self.identities]
        extreme = {np.fmin: np.minimum, np.fmax: np.maximum}.get(self.combine)
        return [reductions.neutral(extreme or self.combine, self.inputs[0].dtype)]

    def of_nothing(self, shape: Shape) -> Any:
        """Where there is no term for any result."""
        pairs = zip(self.neutrals(), (x.dtype for x in self.inputs), strict=True)
        scalars = [Tensor(ir.constant(start, dtype), dtype) for start, dtype in pairs]
        return self.finish([tensors.broadcast(x, shape) for x in scalars])


def _known(identity: Any) -> Any:
    if lift(identity).ndim:
        raise ir.refusal("a state is a scalar or a tuple of scalars, and no array")
    if (constant := lift(identity).constant) is None:
        raise ir.refusal("an identity must be a constant; name it in static_argnames")
    return constant


def reduce(combine: Any, xs: Any, identity: Any, axis: Any) -> Any:
    fold = Fold(combine, xs, identity)
    axes = reductions.axes_of(Traced(fold.inputs[0]), axis)
    shape = reductions.remaining(fold.shape, axes)
    if (clause := reductions.axes_clause(fold.shape, axes)) is None:
        return fold.each_alone(shape)
    return fold.emit("wf.reduce", clause, "", shape)


def segment_reduce(combine: Any, xs: Any, offsets: Any, identity: Any) -> Any:
    fold, bounds = Fold(combine, xs, identity), lift(offsets)
    if len(fold.shape) not in (1, 2) or bounds.ndim != 1:
        raise ir.error(ValueError, "segment_reduce takes vectors or rows, by a vector")
    if bounds.dtype.kind not in "iu":
        raise ir.error(TypeError, f"offsets must be integers, not {bounds.dtype}")
    ir.require(indices.less(0, bounds.extents[0]), ValueError, "there is no offset")
    # As an extent that the tracer does not know, it is not taken for a unit axis.
    count = indices.Index(indices.value_of(bounds.extents[0] - 1))
    fold.inputs = [tensors.as_rows(x) for x in fold.inputs]
    by = as_vector(cast(bounds.read(), bounds.dtype if bounds.dtype == "i4" else INT))
    shape = (count, *fold.shape[1:])
    return fold.emit("wf.segment_reduce", f" by {by}", f" by {by.type}", shape)
