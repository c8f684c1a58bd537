"""What a variable is where two paths meet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import _trees
from . import indices, ir, tensors, ufuncs
from .indices import Extent, Index, Shape
from .ir import DType, Value
from .state import UNBOUND, Slot
from .tensors import Tensor
from .traced import FLOAT, INT, Either, Traced, is_number, lift, read_as, truth

NOTHING: Any = object()
"""A value that is never read, and so agrees with any."""

Check = tuple[bool | Value, type[Exception], str]

_PYTHONS_TYPES = {"f": FLOAT, "c": np.dtype(complex)}

_UNASSIGNED = UnboundLocalError, "has not been assigned on the path to here"
_UNLIKE = (
    ValueError,
    "gets another type or rank in a loop, and is read although no turn has come that "
    "far; start it as what it becomes",
)


@dataclass(frozen=True)
class Provisional:
    """A variable's value, which is right if it is assigned and `checks` hold."""

    value: Any
    name: str
    checks: tuple[Check, ...]
    is_assigned: Any
    was_unlike: bool


def settled(value: Any) -> Any:
    """Reads a variable."""
    if type(value) is not Provisional:
        return value
    for check in value.checks:
        ir.require(*check)
    kind, reason = _UNLIKE if value.was_unlike else _UNASSIGNED
    ir.require(truth(value.is_assigned), kind, f"{value.name} {reason}")
    return value.value


@dataclass(frozen=True)
class Kind:
    """A leaf that differs between the paths, and so is passed by the op."""

    dtype: DType
    shape: Shape
    is_array: bool
    is_weak: bool
    narrow: DType | None = None
    """That of an `Either`."""

    @staticmethod
    def of(leaf: Any) -> Kind:
        if isinstance(leaf, Kind):
            return leaf
        x = lift(leaf)
        narrow = x.narrow if isinstance(x, Either) else None
        return Kind(x.dtype, x.extents, x.is_array, x.is_weak, narrow)

    def holding(self, value: Value) -> Traced:
        room = Tensor(value, self.dtype, tensors.room_for(self.shape))
        tensor = tensors.unpadded(room, self.shape)
        if self.narrow is not None:
            either = Either(tensor, is_weak=True)
            either.narrow = self.narrow
            return either
        x = Traced(tensor, is_array=self.is_array, is_weak=self.is_weak)
        x.storage.is_contiguous = False
        return x

    def value_of(self, leaf: Any) -> Value:
        if leaf is NOTHING:
            return self._arbitrary()
        tensor = read_as(lift(leaf), self.dtype)
        if tensors.long_axes(tensor.shape) != tensors.long_axes(self.shape):
            tensor = tensors.fit(tensor, self.shape)
        return tensors.padded(tensor).value

    def _arbitrary(self) -> Value:
        room = tensors.room_for(self.shape)
        type = tensors.type_of(self.dtype, room)
        if extents := tensors.long_extents(room):
            text = f"tensor.empty({indices.listed(extents)}) : {type}"
        else:
            text = ir.constant_op(0, self.dtype)
        (value,) = ir.emit_many(text, [type])
        value.is_arbitrary = True
        return value

    def __str__(self) -> str:
        return f"{self.dtype}{indices.spelled(self.shape) * self.is_array}"


@dataclass(frozen=True, eq=False)
class Summary:
    """What a slot holds, as a tree whose leaves may be `Kind`s."""

    structure: _trees.Structure = None
    leaves: tuple[Any, ...] = (NOTHING,)
    checks: tuple[Check, ...] = ()
    is_assigned: Any = True
    """One more leaf."""
    was_unlike: bool = False
    """Whether "not assigned" may stand for a value that could not be joined."""
    source: Any = None
    """The tree that it was made from."""

    @staticmethod
    def of(value: Any, slot: Slot) -> Summary:
        if value is UNBOUND:
            return Summary(is_assigned=False)
        if slot.is_memory and value is None:
            return unreadable("an array that shares its memory has been updated")
        if slot.is_memory:
            value = Traced(value, is_array=True)
        if type(value) is Provisional:
            summary = Summary.of(value.value, slot)
            summary = replace(summary, checks=summary.checks + value.checks)
            if not summary.is_readable:
                return summary
            return replace(
                summary, is_assigned=value.is_assigned, was_unlike=value.was_unlike
            )
        leaves: list[Any] = []
        structure = _trees.flatten(value, leaves)
        try:
            for leaf in leaves:
                if isinstance(leaf, Traced):
                    leaf.storage.read()
                    _require_lasting_shape(leaf, slot.name)
        except ir.Refusal as reason:
            return _unreadable_for(reason)
        return Summary(structure, tuple(leaves), source=value)

    @property
    def is_nothing(self) -> bool:
        return self.structure is None and self.leaves[0] is NOTHING

    @property
    def is_readable(self) -> bool:
        return all(condition is not False for condition, _, _ in self.checks)

    @property
    def _all_leaves(self) -> tuple[Any, ...]:
        return self.is_assigned, *self.leaves

    @property
    def kinds(self) -> list[Kind]:
        return [leaf for leaf in self._all_leaves if isinstance(leaf, Kind)]

    def same_as(self, other: Summary) -> bool:
        is_alike = (self.structure, self.checks) == (other.structure, other.checks)
        return is_alike and all(map(_is_same, self._all_leaves, other._all_leaves))

    def loosened(self, numbers_too: bool) -> Summary:
        """With a kind for each traced leaf."""

        def loosen(leaf: Any) -> Any:
            is_loose = is_number(leaf) if numbers_too else isinstance(leaf, Traced)
            return Kind.of(leaf) if is_loose else leaf

        return replace(self, leaves=tuple(map(loosen, self.leaves)))

    def passed(self, joined: Summary) -> list[Any]:
        """Its leaves where `joined` has a kind."""
        if not joined.kinds:
            return []
        leaves = [NOTHING] * len(joined.leaves) if self.is_nothing else self.leaves
        pairs = zip((self.is_assigned, *leaves), joined._all_leaves, strict=True)
        return [own for own, leaf in pairs if isinstance(leaf, Kind)]

    def assign(self, slot: Slot, passed: Iterator[Traced]) -> Any:
        """Gives `slot` this tree, with the next of `passed` for each kind."""
        is_assigned, *leaves = (
            next(passed) if isinstance(leaf, Kind) else leaf
            for leaf in self._all_leaves
        )
        value = tree = _trees.unflatten(self.structure, iter(leaves))
        if slot.is_memory:
            value = tree.read() if self.is_readable else None
        elif is_assigned is False and not self.was_unlike:
            value = UNBOUND
        elif self.checks or is_assigned is not True:
            value = Provisional(
                tree, slot.name, self.checks, is_assigned, self.was_unlike
            )
        # Only the reads of variables are watched.
        slot.set(value if slot.is_variable else settled(value))
        return tree


def _require_lasting_shape(x: Traced, name: str) -> None:
    """At the end of a turn or a side, which only its own size cannot outlast."""
    for extent in x.extents:
        is_late = isinstance(extent, Index) and not extent.base.on_host
        if is_late and indices.value_of(extent).block is ir.current().block:
            raise ir.refusal(
                f"{name} leaves its turn or branch as {ir.SIZED_ON_DEVICE}"
            )


def unreadable(message: str) -> Summary:
    return Summary(checks=((False, ir.Refusal, message),))


def _unreadable_for(reason: ir.Refusal) -> Summary:
    return unreadable(str(reason).removeprefix(f"{ir.users_place()}: "))


class _Mismatch(Exception):
    """Of the two things that do not match."""


def _is_same(a: Any, b: Any) -> bool:
    if isinstance(a, Kind) and isinstance(b, Kind):
        return a == b
    plain = int | float | complex | str | range | np.generic | np.dtype
    is_plain = isinstance(a, plain)
    return a is b or (is_plain and type(a) is type(b) and repr(a) == repr(b))


def _is_passable(leaf: Any) -> bool:
    return isinstance(leaf, Kind) or is_number(leaf)


def _described(leaf: Any) -> str:
    if _is_passable(leaf):
        return str(Kind.of(leaf))
    return (
        repr(leaf) if isinstance(leaf, str | None) else f"a {leaf.__class__.__name__}"
    )


def _outlined(summary: Summary) -> str:
    if summary.structure is None:
        return _described(summary.leaves[0])
    kind, keys, children = summary.structure
    return (
        f"a {kind.__name__} of {', '.join(map(str, keys)) if keys else len(children)}"
    )


@dataclass
class _Joiner:
    name: str
    chosen_by: Value | None
    checks: list[Check]

    def leaf(self, a: Any, b: Any) -> Any:
        if _is_same(a, b):
            return a
        if not _is_passable(a) or not _is_passable(b):
            raise _Mismatch(_described(a), _described(b))
        first, second = Kind.of(a), Kind.of(b)
        shape, dtype = tuple(self._extents(first, second)), self._dtype(first, second)
        # What only a loop's first turn sees needs no room.
        lasting = [first, second] if self.chosen_by or first.narrow else [second]
        has_number = any(k.is_weak and k.dtype.kind != "b" for k in lasting)
        wide = _PYTHONS_TYPES.get(dtype.kind, INT)
        if has_number and dtype.itemsize < wide.itemsize:
            return Kind(wide, shape, is_array=False, is_weak=True, narrow=dtype)
        return Kind(
            dtype,
            shape,
            is_array=first.is_array and second.is_array,
            is_weak=first.is_weak and second.is_weak,
        )

    def _extents(self, a: Kind, b: Kind) -> Iterator[Extent]:
        if len(a.shape) != len(b.shape):
            raise _Mismatch(a, b)
        for one, other in zip(a.shape, b.shape, strict=True):
            if one != other and not tensors.is_on_host((one, other)):
                raise ir.refusal(f"{self.name} changes, and is {ir.SIZED_ON_DEVICE}")
            if self.chosen_by and self.chosen_by.on_host:
                yield indices.choose(self.chosen_by, one, other)
                continue
            is_equal = indices.equal(one, other)
            if is_equal is False:
                raise _Mismatch(a, b)
            if is_equal is not True:
                message = "must keep its shape where the device decides the path"
                self.checks.append((is_equal, ValueError, f"{self.name} {message}"))
            yield one

    def _dtype(self, a: Kind, b: Kind) -> DType:
        if (a.dtype, a.narrow) == (b.dtype, b.narrow):
            return a.narrow or a.dtype
        dtype = ufuncs.promoted(
            *(
                k.narrow or (k.dtype.type(0).item() if k.is_weak else k.dtype)
                for k in (a, b)
            )
        )
        # A first turn in the wider float differs only in its rounding.
        widens = not self.chosen_by and dtype == b.dtype and a.dtype.kind in "fc"
        if a.shape and not widens:
            raise _Mismatch(a, b)
        return dtype


def join(a: Summary, b: Summary, name: str, chosen_by: Value | None = None) -> Summary:
    """After a branch on `chosen_by`, or else at the head of a loop that `a` enters."""
    if not a.is_readable or not b.is_readable:
        return b if a.is_readable else a
    joiner = _Joiner(name, chosen_by, [*a.checks, *b.checks])
    try:
        if a.is_nothing or b.is_nothing:
            other = b if a.is_nothing else a
            joined = other.loosened(numbers_too=chosen_by is None)
        elif a.structure == b.structure:
            joined = replace(a, leaves=tuple(map(joiner.leaf, a.leaves, b.leaves)))
        else:
            raise _Mismatch(_outlined(a), _outlined(b))
    except ir.Refusal as reason:
        return _unreadable_for(reason)
    except _Mismatch as mismatch:
        return unreadable(
            "{} is {} on one path and {} on another, and the call decides which is "
            "taken; give it one type and rank".format(name, *mismatch.args)
        )
    return replace(
        joined,
        checks=tuple(dict.fromkeys(joiner.checks)),
        is_assigned=joiner.leaf(a.is_assigned, b.is_assigned),
        was_unlike=a.was_unlike or b.was_unlike,
    )
