"""`x[mask]`, whose size depends on data, and which is therefore seldom made.

It stays the whole array beside its mask. That serves for arithmetic among selections
by one mask, for reductions, and for assignment through the same mask. As an index, or
to be written elsewhere, it becomes an array whose size the device knows.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, NoReturn

import numpy as np

from . import ir, reductions, scatters, tensors, ufuncs
from .ir import Value
from .tensors import Tensor
from .traced import Traced, call, lift, truth

_EXTREMES: dict[Any, np.ufunc] = {
    **dict.fromkeys((np.max, np.amax), np.maximum),
    **dict.fromkeys((np.min, np.amin), np.minimum),
}


def _are_alike(a: Value, b: Value) -> bool:
    """Whether the same ops made both, as for the masks of `x[y > 0] = z[y > 0]`."""
    first_made_by: dict[str, Value] = {}
    first_like: dict[str, Value] = {}

    def identify(value: Value, recipe: str) -> None:
        key = ir.renamed(recipe, first_like)
        first_like[value.name] = first_made_by.setdefault(key, value)

    def visit(block: ir.Block) -> None:
        for op in block.ops:
            if op.is_loop or op.is_branch:
                continue
            for region in op.regions:
                for i, argument in enumerate(region.arguments):
                    identify(argument, f"argument {i}")
                visit(region)
            yields = [value.name for region in op.regions for value in region.yields]
            for i, result in enumerate(op.results):
                identify(result, f"result {i} of {op.text} {yields}")

    for block in reversed(list(ir.current().block.outwards())):
        visit(block)
    return first_like.get(a.name, a) is first_like.get(b.name, b)


class Mask(NamedTuple):
    tensor: Tensor
    """With an extent of 1 for each of the array's later axes, so that it broadcasts."""
    rank: int
    """How many axes it has of its own. The selection has one for them all."""

    @property
    def later_axes(self) -> int:
        return len(self.tensor.shape) - self.rank

    def is_like(self, other: Mask) -> bool:
        a, b = self.tensor, other.tensor
        has_its_axes = (self.rank, a.shape) == (other.rank, b.shape)
        return has_its_axes and (a.value is b.value or _are_alike(a.value, b.value))

    def spread(self, operand: Any) -> Any:
        """What to use on the whole array, for an operand that faces the selection."""
        if isinstance(operand, Selection):
            if not self.is_like(operand.mask):
                operand.refuse()
            return operand.values
        if isinstance(operand, Traced | list | tuple | np.ndarray):
            extents = lift(operand).extents
            earlier = extents[: max(len(extents) - self.later_axes, 0)]
            if any(n != 1 for n in (earlier[-1:] if self.rank == 1 else earlier)):
                raise ir.refusal(
                    "x[mask] has a size that depends on data, and goes only with "
                    "numbers and with selections by the same mask; use np.where"
                )
        return operand


class Selection(Traced):
    __slots__ = ("values", "mask", "place")
    overrides: ClassVar[dict[Any, Callable[..., Any]]] = {}

    def __init__(self, values: Traced, mask: Mask, place: ir.Place) -> None:
        self.values, self.mask, self.place = values, mask, place
        self.dtype, self.is_array, self.is_weak = values.dtype, True, False

    def refuse(self) -> NoReturn:
        raise ir.Refusal(
            f"{self.place}: the size of x[mask] depends on data, so it can only be "
            "reduced, assigned or used as an index; keep the whole size with np.where, "
            "or write it to a slice, as in y[: mask.sum()] = x[mask]"
        )

    def made(self) -> Traced:
        if self.axis:
            self.refuse()
        chosen = Traced(self.mask.tensor).ravel()
        size = chosen.size
        places = ufuncs.where(chosen, chosen.cumsum() - 1, size)
        sources = scatters.scatter("max", call(np.arange, size), places, size + 1, None)
        rows = self.values.reshape(size, *self.values.shape[self.mask.rank :])
        return lift(rows[sources[: chosen.sum()]])

    def __getattr__(self, name: str) -> Any:
        if name in ("storage", "lenses", "extents"):
            self.refuse()
        return super().__getattr__(name)

    @property
    def axis(self) -> int:
        """The one whose extent depends on data."""
        return self.values.ndim - len(self.mask.tensor.shape)

    @property
    def ndim(self) -> int:
        return self.axis + 1 + self.mask.later_axes

    def _shape(self) -> tuple[Any, ...]:
        whole, count = self.values.shape, Traced(self.mask.tensor).sum().item()
        return (*whole[: self.axis], count, *whole[self.axis + self.mask.rank :])

    @property
    def size(self) -> Any:
        return call(np.prod, self.shape).item()

    def whole_axes(self, axes: tuple[int, ...]) -> tuple[int, ...]:
        """Those of `values` that `axes` stand for."""
        own = [*range(self.axis), *[self.axis] * self.mask.rank]
        own += range(self.axis + 1, self.ndim)
        return tuple(i for i, axis in enumerate(own) if axis in axes)


def _is_sized_on_device(x: Any) -> bool:
    """Along its first axis, as what a selection has indexed is."""
    return type(x) is Traced and not tensors.is_on_host(x.extents[:1])


def _elementwise(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    first = next(x for x in args if isinstance(x, Selection))
    if any(map(_is_sized_on_device, args)):
        if any(isinstance(out, Selection) for out in kwargs.get("out", ())):
            first.refuse()
        made = (x.made() if isinstance(x, Selection) else x for x in args)
        return function(*made, **kwargs)
    outs = kwargs.pop("out", ())
    if not all(isinstance(out, Selection) for out in outs):
        first.refuse()
    spread = first.mask.spread
    if any(x.ndim > first.ndim for x in args if isinstance(x, Traced)):
        first.refuse()
    options = {name: spread(value) for name, value in kwargs.items()}
    if outs:
        options["out"] = spread(outs[0])
    result = function(*map(spread, args), **options)
    if not isinstance(result, Traced):
        first.refuse()
    return outs[0] if outs else Selection(result, first.mask, first.place)


def _ufunc(ufunc: np.ufunc, *inputs: Any, **options: Any) -> Any:
    if ufunc is np.matmul:
        return _dot(*inputs, **options)
    if ufunc.signature:
        raise ir.refusal(f"np.{ufunc.__name__} does not take x[mask] under wf.jit")
    return _elementwise(ufunc, *inputs, **options)


def _dot(a: Any, b: Any) -> Any:
    if lift(a).ndim != 1 or lift(b).ndim != 1:
        (a if isinstance(a, Selection) else b).refuse()
    return (a * b).sum(dtype=ufuncs.promoted(a, b))


def _reduction(
    function: Any, x: Selection, axis: Any, *args: Any, **kwargs: Any
) -> Any:
    keepdims = kwargs.get("keepdims")
    if (keepdims and x.mask.rank != 1) or "where" in kwargs:
        x.refuse()
    axes = reductions.axes_of(x, axis)
    if x.axis not in axes:
        values = call(function, x.values, x.whole_axes(axes), *args, **kwargs)
        later = 0 if keepdims else sum(each > x.axis for each in axes)
        shape = x.mask.tensor.shape[: len(x.mask.tensor.shape) - later]
        mask = Mask(replace(x.mask.tensor, shape=shape), x.mask.rank)
        return Selection(values, mask, x.place)
    chosen = Traced(x.mask.tensor)
    if function in _EXTREMES and "initial" not in kwargs:
        message = f"{function.__name__} of an empty selection, which has no identity"
        ir.require(truth(chosen.any()), ValueError, message)
        kwargs["initial"] = reductions.neutral(_EXTREMES[function], x.dtype)
    return call(function, x.values, x.whole_axes(axes), *args, where=chosen, **kwargs)


def _norm(x: Selection, ord: Any = None) -> Any:
    if ord is not None and (x.ndim > 1 or not ord > 0):
        x.refuse()
    padded = ufuncs.where(Traced(x.mask.tensor), x.values, x.dtype.type(0))
    return call(np.linalg.vector_norm, padded, ord=ord)


def _define_overrides() -> None:
    def elementwise(function: Any) -> Callable[..., Any]:
        return lambda *args, **kwargs: _elementwise(function, *args, **kwargs)

    def reduction(function: Any) -> Callable[..., Any]:
        return lambda a, axis=None, *args, **kwargs: _reduction(
            function, a, axis, *args, **kwargs
        )

    maps: tuple[Any, ...] = (
        np.astype,
        np.clip,
        np.copy,
        np.isclose,
        np.round,
        np.where,
    )
    maps += (np.angle, np.imag, np.real)
    folds = (np.all, np.any, np.mean, np.prod, np.std, np.sum, np.var, *_EXTREMES)
    Selection.overrides |= {function: elementwise(function) for function in maps}
    Selection.overrides |= {function: reduction(function) for function in folds}
    Selection.overrides |= {np.ufunc: _ufunc, operator.call: _ufunc}
    Selection.overrides |= {np.dot: _dot, np.linalg.norm: _norm}


_define_overrides()
