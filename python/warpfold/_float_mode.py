"""Keeps the caller's rounding mode and flush-to-zero out of what the host computes."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ._native import call_in_default_mode

_P = ParamSpec("_P")
_R = TypeVar("_R")


def in_default_mode(function: Callable[_P, _R]) -> Callable[_P, _R]:
    @functools.wraps(function)
    def guarded(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        return call_in_default_mode(function, args, kwargs)

    return guarded
