"""Arithmetic on extents and positions, which is done at once where it can be."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import ir
from .ir import Value


@dataclass(frozen=True)
class Index:
    """`base + offset`, which is known only when the function is called."""

    base: Value
    offset: int = 0
    at_most_one: bool = field(default=False, compare=False)
    """The length of a slice such as `[:1]`, which is there to be broadcast."""

    def __add__(self, other: Extent) -> Extent:
        if isinstance(other, int):
            return Index(self.base, self.offset + other)
        sum = ir.binary("arith.addi", self.base, other.base)
        return Index(sum, self.offset + other.offset)

    def __sub__(self, other: Extent) -> Extent:
        if isinstance(other, int):
            return self + -other
        if self.base is other.base:
            return self.offset - other.offset
        difference = ir.binary("arith.subi", self.base, other.base)
        return Index(difference, self.offset - other.offset)

    def __rsub__(self, other: int) -> Extent:
        return _binary("arith.subi", other, self)

    def __mul__(self, other: Extent) -> Extent:
        if other in (0, 1):
            return self if other else 0
        return _binary("arith.muli", self, other)

    __radd__ = __add__
    __rmul__ = __mul__


Extent = int | Index
Shape = tuple[Extent, ...]


def value_of(index: Extent) -> Value:
    if isinstance(index, int):
        value = ir.pure(f"arith.constant {index} : index", "index")
        value.constant = index
        return value
    if index.offset == 0:
        return index.base
    return ir.binary("arith.addi", index.base, value_of(index.offset))


def listed(indices: Iterable[Extent]) -> str:
    return ", ".join(value_of(index).name for index in indices)


def is_at_most_one(extent: Extent) -> bool:
    return isinstance(extent, Index) and extent.at_most_one


def is_on_host(index: Extent) -> bool:
    return isinstance(index, int) or index.base.on_host


def bound_of(extent: Extent) -> Extent | None:
    """What the host knows it not to exceed."""
    if isinstance(extent, int) or is_on_host(extent):
        return extent
    bound: Extent | None = None if extent.offset else extent.base.bound
    return bound


def at_most(size: Extent, other: Extent) -> Extent:
    """The lesser of two sizes, of which `other` has a bound."""
    result = least(size, other)
    if isinstance(result, Index) and not is_on_host(result) and size != other:
        bounds = [n for n in map(bound_of, (size, other)) if n is not None]
        result.base.bound = functools.reduce(least, bounds)
        result.base.is_size = True
        result.base.sized_at = result.base.sized_at or ir.users_place()
    return result


def _binary(name: str, a: Extent, b: Extent) -> Index:
    return Index(ir.binary(name, value_of(a), value_of(b)))


def least(a: Extent, b: Extent) -> Extent:
    if isinstance(a, int) and isinstance(b, int):
        return min(a, b)
    return a if a == b else _binary("arith.minsi", a, b)


def greatest(a: Extent, b: Extent) -> Extent:
    if isinstance(a, int) and isinstance(b, int):
        return max(a, b)
    if a == b or less(a, b) is False:
        return a
    result = _binary("arith.maxsi", a, b)
    result.base.is_size |= less(b, 0) is False
    return result


def magnitude(a: Extent) -> Extent:
    return a if less(a, 0) is False else greatest(greatest(a, 0 - a), 0)


def divided(a: Extent, b: Extent) -> tuple[Extent, Extent]:
    """The quotient and the remainder, for `a >= 0`. A divisor below 1 counts as 1."""
    b = greatest(b, 1)
    if isinstance(a, int) and isinstance(b, int):
        return divmod(a, b)
    if b == 1:
        return a, 0
    return _binary("arith.divui", a, b), _binary("arith.remui", a, b)


def product(extents: Iterable[Extent]) -> Extent:
    result: Extent = 1
    for extent in extents:
        result *= extent
    return result


def equal(a: Extent, b: Extent) -> bool | Value:
    if a == b or (isinstance(a, int) and isinstance(b, int)):
        return a == b
    first, second = sorted((value_of(a), value_of(b)), key=str)
    return ir.compare("arith.cmpi eq", first, second)


def unequal(a: Extent, b: Extent) -> bool | Value:
    is_equal = equal(a, b)
    return not is_equal if isinstance(is_equal, bool) else ir.negation(is_equal)


def less(a: Extent, b: Extent) -> bool | Value:
    if isinstance(a, int) and isinstance(b, int):
        return a < b
    if isinstance(a, Index) and a.base.is_size and isinstance(b, int) and b <= a.offset:
        return False
    if isinstance(b, Index) and b.base.is_size and isinstance(a, int) and a < b.offset:
        return True
    return ir.compare("arith.cmpi slt", value_of(a), value_of(b))


def require_size(extent: Extent, message: str) -> None:
    ir.require(less(-1, extent), ValueError, message)


def both(a: bool | Value, b: bool | Value) -> bool | Value:
    if isinstance(a, bool):
        return a and b
    return b and a if isinstance(b, bool) else ir.binary("arith.andi", a, b)


def choose(condition: bool | Value, a: Extent, b: Extent) -> Extent:
    if isinstance(condition, bool) or a == b:
        return a if condition else b
    return Index(ir.select(condition, value_of(a), value_of(b)))


def spelled(shape: Shape) -> str:
    """For messages. The runtime adds the sizes that are not known here."""
    extents = [str(extent) if isinstance(extent, int) else "?" for extent in shape]
    return f"({', '.join(extents)}{',' * (len(shape) == 1)})"
