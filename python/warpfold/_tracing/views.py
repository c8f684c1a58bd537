"""NumPy's memory, which several names may see, made of immutable tensors.

A `Storage` holds a tensor, and a write gives it another. A view is a chain of
lenses, each of which can take its part of a tensor and put a new part back.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from . import indices, ir, tensors
from .casts import from_parts, part_of, real_type
from .indices import Extent, Shape
from .ir import Value
from .tensors import Span, Tensor

_births = itertools.count()


def now() -> int:
    """Later than the birth of each storage so far."""
    return next(_births)


@dataclass(eq=False)
class Storage:
    tensor: Tensor | None
    """None if a twin has been written to, so that nobody knows what it holds."""
    is_contiguous: bool = False
    """Whether it is certain to be so in NumPy, in C's order."""
    argument: str | None = None
    """The name of the caller's array."""
    twins: set[Storage] = field(default_factory=set)
    """Those that may be the same memory, depending on data or on strides."""
    birth: int = field(default_factory=now)

    def read(self) -> Tensor:
        if self.tensor is None:
            raise ir.refusal(
                "this array may or may not share memory with one that has been updated "
                "in place; give one of them its own with .copy()"
            )
        if not ir.is_visible(self.tensor.value):
            raise ir.refusal(
                "this value was made in a loop, a branch or a call that has ended; "
                "pass it out through a variable or a result"
            )
        return self.tensor

    def write(self, tensor: Tensor) -> None:
        for twin in self.twins:
            if twin.argument:
                raise ir.refusal(
                    f"this update in place may or may not reach {twin.argument}, "
                    f"depending on the path taken or on strides; "
                    f"start with {twin.argument} = {twin.argument}.copy()"
                )
            twin.set(None)
        self.set(tensor)

    def set(self, tensor: Tensor | None) -> None:
        ir.current().writes.append((self, self.tensor))
        self.tensor = tensor

    def may_be(self, other: Storage) -> bool:
        return other is self or other in self.twins

    def become_twin(self, other: Storage) -> None:
        self.twins.add(other)
        other.twins.add(self)


class Lens(Protocol):
    def get(self, whole: Tensor) -> Tensor: ...

    def put(self, whole: Tensor, part: Tensor) -> Tensor: ...


@dataclass(frozen=True)
class Slice:
    spans: tuple[Span, ...]

    def get(self, whole: Tensor) -> Tensor:
        return tensors.extract(whole, self.spans)

    def put(self, whole: Tensor, part: Tensor) -> Tensor:
        return tensors.insert(part, whole, self.spans)


@dataclass(frozen=True)
class Transpose:
    axes: tuple[int, ...]

    def get(self, whole: Tensor) -> Tensor:
        return tensors.transpose(whole, self.axes)

    def put(self, whole: Tensor, part: Tensor) -> Tensor:
        back = [self.axes.index(axis) for axis in range(len(self.axes))]
        return tensors.transpose(part, back)


@dataclass(frozen=True)
class Reshape:
    shape: Shape

    def get(self, whole: Tensor) -> Tensor:
        return tensors.reshape(whole, self.shape)

    def put(self, whole: Tensor, part: Tensor) -> Tensor:
        return tensors.reshape(part, whole.shape)


@dataclass(frozen=True)
class Part:
    """The real or the imaginary one, by the name "re" or "im"."""

    name: str

    def get(self, whole: Tensor) -> Tensor:
        dtype = real_type(whole.dtype)
        return tensors.map_elements(
            dtype, whole.shape, [whole], lambda z: part_of(z.value, self.name)
        )

    def put(self, whole: Tensor, part: Tensor) -> Tensor:
        def element(z: Tensor, x: Tensor) -> Value:
            parts = {name: part_of(z.value, name) for name in ("re", "im")}
            return from_parts(**parts | {self.name: x.value})

        return tensors.map_elements(whole.dtype, whole.shape, [whole, part], element)


@dataclass(frozen=True)
class ReadOnly:
    """What `np.broadcast_to` or `np.diagonal` sees."""

    read: Callable[[Tensor], Tensor]

    def get(self, whole: Tensor) -> Tensor:
        return self.read(whole)

    def put(self, whole: Tensor, part: Tensor) -> Tensor:
        raise ir.error(ValueError, "assignment destination is read-only")


def put_through(lenses: Sequence[Lens], whole: Tensor, part: Tensor) -> Tensor:
    if not lenses:
        return replace(part, shape=whole.shape)
    return lenses[0].put(whole, put_through(lenses[1:], lenses[0].get(whole), part))


def checked(position: Extent, extent: Extent) -> Extent:
    """`position`, by way of a gather, so that one out of range is a fault."""
    block = ir.current().block
    with ir.inside(next(b for b in block.outwards() if not b.is_in_scalar_region)):
        type = "tensor<?xindex>"
        body = ir.Block(ir.current().block, is_scalar=True)
        body.yields.append(ir.add_argument(body, "index"))
        size = indices.value_of(extent)
        iota = ir.emit(f"tensor.generate {size} {{}} : {type}", type, body)
    text = f"tensor.extract {iota}[{indices.value_of(position)}] : {type}"
    return indices.Index(ir.emit(text, "index"))


def gather(tensor: Tensor, position: Sequence[Extent]) -> Value:
    """The element at a position from device data."""
    element = tensors.element_at(tensor, position)
    # The tensor lacks its axes of extent 1, so the gather has not checked those.
    for at, extent in zip(position, tensor.shape, strict=True):
        if extent == 1 and at != 0:
            is_first = ir.truth_value(indices.equal(checked(at, 1), at))
            element = ir.select(is_first, element, ir.constant(0, tensor.dtype))
    return element
