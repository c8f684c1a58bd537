"""Refuses by name what takes a stand-in for something else, and says what to write."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _trees
from . import ir, state
from .matrices import TracedMatrix
from .traced import Traced

_INSTEAD_OF_SCIPY = {
    "cg": "use wf.linalg.cg",
    "bicgstab": "use wf.linalg.bicgstab",
    "LinearOperator": "wf.linalg's solvers take a plain function",
    "aslinearoperator": "wf.linalg's solvers take the matrix itself",
}


def _stand_ins(*trees: Any) -> list[Traced | TracedMatrix]:
    leaves: list[Any] = []
    _trees.flatten(trees, leaves)
    leaves += [b for s in leaves if type(s) is slice for b in (s.start, s.stop, s.step)]
    return [leaf for leaf in leaves if isinstance(leaf, Traced | TracedMatrix)]


@dataclass(frozen=True)
class _Subscripted(state.Frozen):
    """One of NumPy's objects that make an array of what is in their brackets."""

    name: str
    instead: str

    def __getitem__(self, key: Any) -> Any:
        if _stand_ins(key):
            raise ir.refusal(
                f"np.{self.name} cannot take a size or a value that only the call "
                f"knows; use {self.instead}"
            )
        return getattr(np, self.name)[key]


SUBSCRIPTED = {
    id(getattr(np, each.name)): each
    for each in (
        _Subscripted("mgrid", "np.indices, or np.meshgrid with indexing='ij'"),
        _Subscripted("ogrid", "np.indices or np.meshgrid, with sparse=True"),
        _Subscripted("r_", "np.concatenate or np.arange"),
        _Subscripted("c_", "np.column_stack"),
    )
}


def of_scipy(function: Any) -> Callable[..., Any]:
    """Some, such as `issparse`, do work. The others fail deep inside."""

    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except Exception as failure:
            frames = traceback.walk_tb(failure.__traceback__)
            is_the_users = any(ir.is_the_users(frame) for frame, _ in frames)
            if is_the_users or not _stand_ins(args, kwargs):
                raise
            name = getattr(function, "__name__", type(function).__name__)
            instead = _INSTEAD_OF_SCIPY.get(name, "call it outside wf.jit")
            raise ir.refusal(f"SciPy's {name} cannot be traced; {instead}") from None

    return call


def subject(value: Any, *kinds: type) -> Any:
    """Of a `match` that asks for `kinds`, by which Python would not know a stand-in."""
    held = [state.contents(holder) for holder, _ in state.reachable(value)]
    for stand_in in _stand_ins(value, held):
        if isinstance(stand_in, Traced) and issubclass(stand_in.python_type, kinds):
            raise ir.refusal(
                "`match` cannot test the type or the truth of what the call computes; "
                "use `if`, with isinstance for a type"
            )
    return value
