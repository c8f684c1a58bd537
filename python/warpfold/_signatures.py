"""Sorts arguments into operands, constants and objects, once for each kind of call."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _calls, _trees


@dataclass(frozen=True, eq=False)
class Signature:
    """Shared by the calls whose arguments are the same trees of the same types."""

    names: Sequence[str]
    keywords: Sequence[str]
    """The names of the last arguments, which go by keyword."""
    structures: Sequence[_trees.Structure]
    operands: Sequence[int]
    """The leaves that go to the compiled code."""
    constants: Sequence[int]
    """The leaves that are bools or static numbers."""

    @property
    def leaf_names(self) -> list[str]:
        trees = zip(self.structures, self.names, strict=True)
        return [leaf for tree, name in trees for leaf in _trees.leaf_names(tree, name)]


class Binding:
    """For the calls that pass `count` arguments by position, and then `keywords`."""

    def __init__(
        self,
        function: Callable[..., Any],
        count: int,
        keywords: Sequence[str],
        static: frozenset[str],
    ) -> None:
        # Each argument is stood for by its place in the call. The defaults follow.
        declared = inspect.signature(function, follow_wrapped=False)
        places = {name: count + i for i, name in enumerate(keywords)}
        bound = declared.bind(*range(count), **places)
        self._defaults: list[Any] = []
        for name, parameter in declared.parameters.items():
            if name not in bound.arguments and parameter.default is not parameter.empty:
                bound.arguments[name] = count + len(keywords) + len(self._defaults)
                self._defaults.append(parameter.default)

        names = {place: name for name, place in bound.kwargs.items()}
        for name, place in bound.arguments.items():
            if isinstance(place, tuple):
                names |= {each: f"{name}[{i}]" for i, each in enumerate(place)}
            elif isinstance(place, int):
                names[place] = name
        self._order = [*bound.args, *bound.kwargs.values()]
        self._is_in_order = self._order == sorted(self._order)
        self._names = [names[place] for place in self._order]
        self._keywords = list(bound.kwargs)
        self._static = static
        self._signatures: dict[tuple[Any, ...], Signature] = {}

    def bind(self, given: Sequence[Any]) -> tuple[Signature, list[Any]]:
        """The call's signature, and its leaves."""
        arguments = [*given, *self._defaults]
        if not self._is_in_order:
            arguments = [arguments[place] for place in self._order]
        # Most calls hold no container, so that their types tell all.
        if signature := self._signatures.get(tuple(map(type, arguments))):
            return signature, arguments

        leaves: list[Any] = []
        structures = tuple([_trees.flatten(each, leaves) for each in arguments])
        key = (*map(type, leaves), *(structures if any(structures) else ()))
        if key not in self._signatures:
            self._signatures.setdefault(key, self._sort(structures, leaves))
        return self._signatures[key], leaves

    def _sort(
        self, structures: Sequence[_trees.Structure], leaves: list[Any]
    ) -> Signature:
        owners = [
            name
            for name, tree in zip(self._names, structures, strict=True)
            for _ in _trees.leaf_names(tree, name)
        ]
        operands, constants = [], []
        for i, (leaf, owner) in enumerate(zip(leaves, owners, strict=True)):
            is_number = isinstance(leaf, int | float | complex | np.number | np.bool)
            if _calls.is_operand(leaf) and not (is_number and owner in self._static):
                operands.append(i)
            elif is_number:
                constants.append(i)
        return Signature(self._names, self._keywords, structures, operands, constants)
