"""Python's operators, which between Python's own numbers have Python's meaning."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from . import indices, ir, ufuncs
from .formulas import COMPARISONS, select
from .traced import (
    BOOL,
    FLOAT,
    INT,
    Traced,
    as_index,
    call,
    from_index,
    implements,
    is_number,
    lift,
    truth,
)

_GREATEST = np.iinfo(INT).max
_TOO_LARGE = "under wf.jit, a Python integer has 64 bits; use a float, or np.uint64"


@implements(operator.call)
def _operate(ufunc: np.ufunc, *inputs: Any) -> Any:
    has_array = any(isinstance(x, Traced) and not x.is_weak for x in inputs)
    for x in inputs:
        if x is None and any(isinstance(y, Traced) and y.ndim for y in inputs):
            raise ir.error(TypeError, "an array has None for its other operand")
        # Beside a Python number, a list is Python's to repeat.
        is_sequence = isinstance(x, list | tuple | range) and has_array
        if not (is_number(x) or is_sequence or isinstance(x, np.ndarray)):
            return NotImplemented
    operands = [lift(x) for x in inputs]
    _require_small_integers(ufunc, inputs, operands)
    if ufunc.signature:
        return call(ufunc, *operands)
    if all(x.is_weak for x in operands):
        return _as_python_does(ufunc, operands)
    is_square = ufunc is np.power and type(inputs[1]) is int and inputs[1] == 2
    if is_square and operands[0].is_array:
        return ufuncs.apply(np.square, operands[:1])  # A bool shows the difference.
    return ufuncs.apply(ufunc, operands)


def _require_small_integers(
    ufunc: np.ufunc, inputs: tuple[Any, ...], operands: list[Traced]
) -> None:
    """One beyond int64 has been lifted to a type that would make the result a float."""
    pairs = list(zip(inputs, operands, strict=True))
    if ufunc is np.divide or ufunc.__name__ in COMPARISONS:
        return
    if any(x.dtype.kind in "fc" and type(given) is not int for given, x in pairs):
        return
    widest = (INT,) if all(x.is_weak for x in operands) else (INT, np.dtype(np.uint64))
    if any(type(given) is int and x.dtype not in widest for given, x in pairs):
        raise ir.error(OverflowError, _TOO_LARGE)


def _as_python_does(ufunc: np.ufunc, operands: list[Traced]) -> Any:
    if not ufunc.__name__.startswith("bitwise"):
        operands = [_weak(x.astype(INT)) if x.dtype == BOOL else x for x in operands]
    if ufunc in (np.divide, np.floor_divide, np.remainder, np.divmod):
        is_divisor = truth(operands[1])
        is_in_combiner = ir.current().block.is_in_scalar_region
        if isinstance(is_divisor, bool) or is_divisor.on_host or not is_in_combiner:
            ir.require(is_divisor, ZeroDivisionError, "division by zero")
    is_inverse = ufunc is np.power and (operands[1].constant or 0).real < 0
    if is_inverse and operands[0].dtype.kind != "c":
        operands[0] = operands[0].astype(FLOAT)
    are_integers = all(x.dtype == INT for x in operands)
    if are_integers and ufunc in (np.add, np.subtract):
        a, b = map(as_index, operands)
        if indices.is_on_host(a) and indices.is_on_host(b):
            # As an extent, so that a slice can tell how `n - 1` relates to `n`.
            return from_index(a + b if ufunc is np.add else a - b)
    if are_integers and ufunc in _FITS and not ir.current().block.is_in_scalar_region:
        fits = _FITS[ufunc](*(x.astype(INT) for x in operands))
        ir.require(truth(fits), OverflowError, _TOO_LARGE)
    result = ufuncs.apply(ufunc, operands)
    return tuple(map(_weak, result)) if isinstance(result, tuple) else _weak(result)


def _weak(x: Traced) -> Traced:
    return Traced(x.read(), is_weak=True)


def _is_count(x: Traced) -> bool:
    """Arithmetic on these is not checked, which keeps a scalar loop one launch."""
    if x.constant is not None:
        return bool(abs(x.constant) < 2**20)
    return x.read().value in ir.current().index_casts


def _sum_fits(a: Any, b: Any) -> Any:
    if _is_count(a) or _is_count(b):
        return True
    # A sum that has wrapped differs in sign from both.
    return (((a + b) ^ a) & ((a + b) ^ b)) >= 0


def _product_fits(a: Any, b: Any) -> Any:
    for count, other in ((a, b), (b, a)):
        is_argument = other.constant is None and other.read().value.on_host
        is_counter = _is_count(count) and not count.read().value.on_host
        if is_counter and (_is_count(other) or is_argument):
            return True
    a, b = (b, a) if a.constant is not None else (a, b)
    return abs(a) <= _GREATEST // np.maximum(abs(b), 1)


def _power_fits(base: Any, exponent: Any) -> Any:
    limit = lift(_GREATEST)
    for degree in range(2, 64):
        root = int(_GREATEST ** (1 / degree) - 1e-9)
        limit = select(exponent >= degree, root, limit)
    return abs(base) <= limit


_FITS: dict[Any, Any] = {
    np.add: _sum_fits,
    np.multiply: _product_fits,
    np.power: _power_fits,
    np.left_shift: lambda a, count: abs(a) <= _GREATEST >> count,
}
"""Whether int64 holds the result, where Python's integers would grow."""
