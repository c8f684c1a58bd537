"""Python's `math`, which computes in doubles, and raises where NumPy gives NaN."""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from . import ir, ufuncs
from .traced import FLOAT, Traced, as_python_number, lift, require_real, truth

Function = Callable[..., Any]

_SAME_IN_NUMPY = (
    "acos acosh asin asinh atan atan2 atanh cbrt copysign cos cosh degrees exp exp2 "
    "expm1 fabs fmod log10 log1p log2 pow radians sin sinh sqrt tan tanh"
)

_OUTSIDE_THE_DOMAIN: dict[str, Function] = {
    **dict.fromkeys(("acos", "asin"), lambda x: abs(x) > 1),
    **dict.fromkeys(("cos", "sin", "tan"), np.isinf),
    **dict.fromkeys(("log10", "log2"), lambda x: x <= 0),
    "acosh": lambda x: x < 1,
    "atanh": lambda x: abs(x) >= 1,
    "fmod": lambda x, y: np.isinf(x) | (y == 0),
    "log": lambda x, base=2: (x <= 0) | (base <= 0),
    "log1p": lambda x: x <= -1,
    "pow": lambda x, y: (x == 0) & (y < 0) | (x < 0) & (abs(y - np.floor(y)) > 0),
    "sqrt": lambda x: x < 0,
}
_OVERFLOWING = ("cosh", "exp", "exp2", "expm1", "pow", "sinh")


def _forbid(condition: Any, kind: type[Exception], message: str) -> None:
    # A combiner cannot raise.
    if not ir.current().block.is_in_scalar_region:
        ir.require(truth(np.logical_not(condition)), kind, message)


def _double(number: Any) -> Any:
    require_real(lift(number))
    return lift(number).astype(FLOAT)


def _of_doubles(name: str, formula: Function, kind: type = float) -> Function:
    def function(*numbers: Any) -> Traced:
        doubles = [_double(x) for x in numbers]
        if name in _OUTSIDE_THE_DOMAIN:
            _forbid(
                _OUTSIDE_THE_DOMAIN[name](*doubles), ValueError, "math domain error"
            )
        result = formula(*doubles)
        if name in _OVERFLOWING:
            are_finite = functools.reduce(operator.and_, map(np.isfinite, doubles))
            _forbid(are_finite & np.isinf(result), OverflowError, "math range error")
        return as_python_number(result, kind)

    return function


def to_int(number: Any, rounding: Function = operator.pos) -> Traced:
    """`int(rounding(number))`."""
    if number.dtype.kind != "f":
        return as_python_number(number, int)
    _forbid(np.isnan(number), ValueError, "cannot convert float NaN to integer")
    message = "this float is too large for an integer of 64 bits"
    _forbid(abs(number.astype(FLOAT)) >= 2.0**63, OverflowError, message)
    return as_python_number(rounding(number), int)


def _log(x: Any, base: Any = None) -> Any:
    return np.log(x) if base is None else np.log(x) / np.log(base)


def _isclose(a: Any, b: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> Any:
    a, b = _double(a), _double(b)
    tolerance = np.maximum(rel_tol * np.maximum(abs(a), abs(b)), abs_tol)
    is_near = np.isfinite(a) & np.isfinite(b) & (abs(a - b) <= tolerance)
    return ((a == b) | is_near).item()


_FORMULAS: dict[str, Function] = {
    **{name: getattr(np, name) for name in _SAME_IN_NUMPY.split()},
    "erf": functools.partial(ufuncs.real_function, "erf"),
    "erfc": functools.partial(ufuncs.real_function, "erfc"),
    "hypot": lambda *sides: functools.reduce(np.hypot, sides, 0.0),
    "log": _log,
}

FUNCTIONS: dict[Any, Function] = {
    **{getattr(math, name): _of_doubles(name, f) for name, f in _FORMULAS.items()},
    math.isnan: _of_doubles("isnan", np.isnan, bool),
    math.isinf: _of_doubles("isinf", np.isinf, bool),
    math.isfinite: _of_doubles("isfinite", np.isfinite, bool),
    math.isclose: _isclose,
    math.ceil: functools.partial(to_int, rounding=np.ceil),
    math.floor: functools.partial(to_int, rounding=np.floor),
    math.trunc: to_int,
}
