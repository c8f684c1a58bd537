"""Immutable arrays of the source dialect, and the ops that move their elements."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from . import indices, ir
from .indices import Extent, Index, Shape, listed
from .ir import Block, DType, Value

MAX_RANK = 4


@dataclass(frozen=True)
class Tensor:
    """`value` lacks each axis whose extent is a plain 1, and so may be a scalar."""

    value: Value
    dtype: DType
    shape: Shape = ()

    def __post_init__(self) -> None:
        assert self.value.is_tensor == bool(long_axes(self.shape))
        if not is_on_host(self.shape):
            if None in map(indices.bound_of, self.shape):
                raise ir.refusal(f"this does not take {ir.SIZED_ON_DEVICE}")
            places = (
                indices.value_of(n).sized_at
                for n in self.shape
                if not indices.is_on_host(n)
            )
            place = next(filter(None, places), ir.users_place())
            ir.current().sized_on_device.setdefault(self.value.name, place)
            self.value.may_fault = True


def is_on_host(extents: Iterable[Extent]) -> bool:
    return all(map(indices.is_on_host, extents))


def long_axes(shape: Shape) -> list[int]:
    return [axis for axis, extent in enumerate(shape) if extent != 1]


def long_extents(shape: Shape) -> Shape:
    return tuple(extent for extent in shape if extent != 1)


def type_of(dtype: DType, shape: Shape) -> str:
    rank = len(long_axes(shape))
    if rank > MAX_RANK:
        raise ir.refusal(
            f"an array has at most {MAX_RANK} axes longer than 1, and this needs {rank}"
        )
    element = ir.scalar_type(dtype)
    return f"tensor<{'?x' * rank}{element}>" if rank else element


def _made(text: str, dtype: DType, shape: Shape, *regions: Block) -> Tensor:
    """The result of the op `text`, in which TYPE stands for its type."""
    type = type_of(dtype, shape)
    return Tensor(ir.emit(text.replace("TYPE", type), type, *regions), dtype, shape)


def zeros(dtype: DType, shape: Shape) -> Tensor:
    if not long_axes(shape):
        return Tensor(ir.constant(0, dtype), dtype, shape)
    return _made(f"tensor.empty({listed(long_extents(shape))}) : TYPE", dtype, shape)


def as_vector(tensor: Tensor) -> Value:
    """The tensor of a vector, even if its one element made a scalar of it."""
    if tensor.value.is_tensor:
        return tensor.value
    type = f"tensor<?x{tensor.value.type}>"
    return ir.emit(f"tensor.splat {tensor.value}[{listed([1])}] : {type}", type)


def as_rows(tensor: Tensor) -> Tensor:
    """With a first axis that the tracer does not know, so that it is no unit axis."""
    length, *rest = tensor.shape
    return broadcast(tensor, (Index(indices.value_of(length)), *rest))


def element_at(tensor: Tensor, position: Sequence[Extent]) -> Value:
    if not tensor.value.is_tensor:
        return tensor.value
    subscripts = listed(position[axis] for axis in long_axes(tensor.shape))
    text = f"tensor.extract {tensor.value}[{subscripts}] : {tensor.value.type}"
    return ir.emit(text, ir.scalar_type(tensor.dtype))


def _add_position(body: Block, shape: Shape) -> list[Extent]:
    return [0 if n == 1 else Index(ir.add_argument(body, "index")) for n in shape]


def generate(
    dtype: DType, shape: Shape, element: Callable[[list[Extent]], Value]
) -> Tensor:
    if not long_axes(shape):
        return Tensor(element([0] * len(shape)), dtype, shape)
    with ir.inside(Block(ir.current().block, is_scalar=True)) as body:
        body.yields.append(element(_add_position(body, shape)))
    text = f"tensor.generate {listed(long_extents(shape))} {{}} : TYPE"
    return _made(text, dtype, shape, body)


def map_elements(
    dtype: DType,
    shape: Shape,
    operands: Sequence[Tensor],
    element: Callable[..., Value],
) -> Tensor:
    """`element` takes a scalar of each operand. Those that are tensors have `shape`."""
    inputs = list(dict.fromkeys(t.value for t in operands if t.value.is_tensor))
    if not inputs:
        scalar = element(*(Tensor(t.value, t.dtype) for t in operands))
        return broadcast(Tensor(scalar, dtype), shape)
    with ir.inside(Block(ir.current().block, is_scalar=True)) as body:
        types = {t.value: ir.scalar_type(t.dtype) for t in operands}
        elements = {value: ir.add_argument(body, types[value]) for value in inputs}
        scalars = [Tensor(elements.get(t.value, t.value), t.dtype) for t in operands]
        body.yields.append(element(*scalars))
    names = ", ".join(value.name for value in inputs)
    signature = ", ".join(value.type for value in inputs)
    return _made(f"wf.map {names} : {signature} -> TYPE {{}}", dtype, shape, body)


def _into_empty(op: str, tensor: Tensor, shape: Shape, attribute: str) -> Tensor:
    source, empty = tensor.value, zeros(tensor.dtype, shape).value
    text = f"{op} ins({source} : {source.type}) outs({empty} : TYPE) {attribute}"
    return _made(text, tensor.dtype, shape)


def broadcast(tensor: Tensor, shape: Shape) -> Tensor:
    """Stretches its axes of extent 1. The others must equal those of `shape`."""
    padded = (1,) * (len(shape) - len(tensor.shape)) + tensor.shape
    added = [i for i, axis in enumerate(long_axes(shape)) if padded[axis] == 1]
    if not added:
        return replace(tensor, shape=shape)
    if tensor.value.is_tensor:
        return _into_empty("linalg.broadcast", tensor, shape, f"dimensions = {added}")
    text = f"tensor.splat {tensor.value}[{listed(long_extents(shape))}] : TYPE"
    return _made(text, tensor.dtype, shape)


def transpose(tensor: Tensor, axes: Sequence[int]) -> Tensor:
    shape = tuple(tensor.shape[axis] for axis in axes)
    long = long_axes(tensor.shape)
    order = [long.index(axis) for axis in axes if axis in long]
    if order == sorted(order):
        return replace(tensor, shape=shape)
    return _into_empty("linalg.transpose", tensor, shape, f"permutation = {order}")


def reshape(tensor: Tensor, shape: Shape) -> Tensor:
    """Both shapes have the same number of elements."""
    old, new = long_extents(tensor.shape), long_extents(shape)
    if old == new or len(old) == len(new) == 1:
        return replace(tensor, shape=shape)
    if not old or not new:
        first = element_at(tensor, [0] * len(tensor.shape))
        return broadcast(Tensor(first, tensor.dtype), shape)
    flat = tensor.value
    vector = f"tensor<?x{ir.scalar_type(tensor.dtype)}>"
    if len(old) > 1:
        group = [list(range(len(old)))]
        text = f"tensor.collapse_shape {flat} {group} : {flat.type} into {vector}"
        flat = ir.emit(text, vector)
    if len(new) == 1:
        return Tensor(flat, tensor.dtype, shape)
    group = [list(range(len(new)))]
    text = f"tensor.expand_shape {flat} {group} output_shape [{listed(new)}]"
    return _made(f"{text} : {vector} into TYPE", tensor.dtype, shape)


class Span(NamedTuple):
    """`length` positions along an axis."""

    start: Extent
    length: Extent
    step: Extent = 1


def _spelled(tensor: Tensor, spans: Sequence[Span]) -> str:
    def static_or_named(index: Extent) -> str:
        is_static = isinstance(index, int) and index >= 0
        return str(index) if is_static else indices.value_of(index).name

    spans = [spans[axis] for axis in long_axes(tensor.shape)]
    starts = ", ".join(static_or_named(span.start) for span in spans)
    lengths = ", ".join("1" if s.length == 1 else listed([s.length]) for s in spans)
    steps = ", ".join(static_or_named(span.step) for span in spans)
    return f"{tensor.value}[{starts}] [{lengths}] [{steps}]"


def _is_whole(tensor: Tensor, spans: Sequence[Span]) -> bool:
    return all(s == Span(0, n) for s, n in zip(spans, tensor.shape, strict=True))


def _takes_from_unit_axis(tensor: Tensor, spans: Sequence[Span]) -> bool:
    """Whether the slice has an axis, of 0 or 1 elements, that the tensor lacks."""
    return any(n == 1 != s.length for s, n in zip(spans, tensor.shape, strict=True))


def extract(tensor: Tensor, spans: Sequence[Span]) -> Tensor:
    shape = tuple(span.length for span in spans)
    if _is_whole(tensor, spans):
        return tensor

    def element(position: list[Extent]) -> Value:
        pairs = zip(spans, position, strict=True)
        return element_at(tensor, [span.start + i * span.step for span, i in pairs])

    if not long_axes(shape) or _takes_from_unit_axis(tensor, spans):
        return generate(tensor.dtype, shape, element)
    text = f"tensor.extract_slice {_spelled(tensor, spans)}"
    part = _made(f"{text} : {tensor.value.type} to TYPE", tensor.dtype, shape)
    part.value.may_fault |= not is_on_host(itertools.chain(tensor.shape, *spans))
    return part


def _flip_to_forwards(span: Span) -> Span:
    is_backwards = indices.less(span.step, 0)
    start = indices.choose(is_backwards, span.length - 1, 0)
    return Span(start, span.length, indices.choose(is_backwards, -1, 1))


def insert(part: Tensor, tensor: Tensor, spans: Sequence[Span]) -> Tensor:
    """`tensor` with `part`, which has the lengths of `spans`, written over those."""
    if _is_whole(tensor, spans):
        return part
    if _takes_from_unit_axis(tensor, spans):
        return _insert_unless_empty(part, tensor, spans)
    # An insertion runs forwards only.
    flips = [_flip_to_forwards(span) for span in spans]
    part = extract(part, flips)
    spans = [
        Span(s.start + flip.start * s.step, s.length, indices.magnitude(s.step))
        for s, flip in zip(spans, flips, strict=True)
    ]
    source = part.value
    if not source.is_tensor:
        one = f"tensor<1x{source.type}>"
        source = ir.emit(f"tensor.splat {source} : {one}", one)
    text = f"tensor.insert_slice {source} into {_spelled(tensor, spans)}"
    whole = _made(f"{text} : {source.type} into TYPE", tensor.dtype, tensor.shape)
    whole.value.may_fault |= not is_on_host(itertools.chain(*spans))
    return whole


def _insert_unless_empty(part: Tensor, tensor: Tensor, spans: Sequence[Span]) -> Tensor:
    units = [n == 1 for n in tensor.shape]
    whole = [Span(0, 1) if unit else s for unit, s in zip(units, spans, strict=True)]
    old = extract(tensor, whole)
    lengths = (span.length for span in itertools.compress(spans, units))
    is_there = indices.less(0, indices.product(lengths))

    def element(at: list[Extent]) -> Value:
        return either(
            is_there, lambda: element_at(part, at), lambda: element_at(old, at)
        )

    if is_there is False:
        return tensor
    return insert(generate(old.dtype, old.shape, element), tensor, whole)


def room_for(shape: Shape) -> Shape:
    """With its bound for each extent that the device decides."""
    return tuple(n for n in map(indices.bound_of, shape) if n is not None)


def padded(tensor: Tensor) -> Tensor:
    """The start of a tensor that has room for it, and a shape that the host knows."""
    if is_on_host(tensor.shape):
        return tensor
    room = zeros(tensor.dtype, room_for(tensor.shape))
    return insert(tensor, room, [Span(0, n) for n in tensor.shape])


def unpadded(tensor: Tensor, shape: Shape) -> Tensor:
    return extract(tensor, [Span(0, n) for n in shape])


def either(
    condition: bool | Value, then: Callable[[], Value], otherwise: Callable[[], Value]
) -> Value:
    """One of two scalars. The other is not read, so it may be out of range."""
    if isinstance(condition, bool):
        return then() if condition else otherwise()
    sides = [Block(ir.current().block), Block(ir.current().block)]
    for side, element in zip(sides, (then, otherwise), strict=True):
        with ir.inside(side):
            side.yields.append(element())
    return ir.emit_many(f"scf.if {condition}", [sides[0].yields[0].type], *sides)[0]


def _kept(extent: Extent, wanted: Extent) -> Extent:
    """The host finds for itself that two extents are equal, but the device does not."""
    return extent if extent == 1 or is_on_host((extent, wanted)) else wanted


def fit(tensor: Tensor, shape: Shape) -> Tensor:
    """Broadcasts, and drops axes that have been required to be of extent 1."""
    facing = shape[len(shape) - len(tensor.shape) :]
    spans = [
        Span(0, 1 if wanted == 1 else _kept(extent, wanted))
        for extent, wanted in zip(tensor.shape, facing, strict=True)
    ]
    return broadcast(extract(tensor, spans), shape)


def _mismatch(what: str, *shapes: Shape) -> str:
    return f"{what} with shapes {' '.join(map(indices.spelled, shapes))}"


def _stretches(extent: Extent, wanted: Extent) -> bool:
    """This is settled while tracing. Other extents must be equal at the call."""
    is_shorter = indices.is_at_most_one(extent) and not indices.is_at_most_one(wanted)
    return extent == 1 or (is_shorter and extent != wanted)


def _vagueness(extent: Extent) -> tuple[bool, ...]:
    is_late = not indices.is_on_host(extent)
    return indices.is_at_most_one(extent), is_late, isinstance(extent, Index)


def broadcast_shapes(*shapes: Shape) -> Shape:
    message = _mismatch("operands could not be broadcast together", *shapes)
    common: list[Extent] = []
    for axis in range(-max(map(len, shapes), default=0), 0):
        extents = [s[axis] for s in shapes if len(s) >= -axis and s[axis] != 1]
        extents.sort(key=_vagueness)
        common.append(extents[0] if extents else 1)
        for extent in extents:
            needed = 1 if _stretches(extent, common[-1]) else common[-1]
            ir.require(indices.equal(extent, needed), ValueError, message)
        if not indices.is_on_host(common[-1]):
            # No operand is shorter than this, so none needs a test for each element.
            equal = [n for n in extents if not _stretches(n, common[-1])]
            common[-1] = functools.reduce(indices.at_most, equal)
    return tuple(common)


def broadcast_to(tensor: Tensor, shape: Shape) -> Tensor:
    """As the right side of an assignment is."""
    message = _mismatch("could not broadcast one into the other", tensor.shape, shape)
    facing = (1,) * (len(tensor.shape) - len(shape)) + shape
    spans = []
    for extent, wanted in zip(tensor.shape[::-1], facing[::-1], strict=False):
        needed = 1 if _stretches(extent, wanted) else wanted
        ir.require(indices.equal(extent, needed), ValueError, message)
        spans.append(Span(0, 1 if needed == 1 else _kept(extent, wanted)))
    return replace(broadcast(extract(tensor, spans[::-1]), facing), shape=shape)
