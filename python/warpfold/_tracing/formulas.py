"""The scalar code of each ufunc, for operands that have the types of its loop."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from . import ir
from .ir import DType
from .traced import BOOL, FLOAT, INT, Traced, lift, read_as, scalar, truth

Formula = Callable[..., Any]
"""From traced scalars to one."""


def op(name: str, result: DType | None = None) -> Formula:
    def formula(*operands: Traced) -> Traced:
        values = [x.read().value for x in operands]
        dtype = result or operands[0].dtype
        head = f"{name}," if " " in name else name
        text = f"{head} {', '.join(v.name for v in values)} : {values[0].type}"
        return scalar(ir.pure(text, ir.scalar_type(dtype), *values), dtype)

    return formula


def _by_kind(**formulas: str | Formula) -> Formula:
    """Each keyword lists the kinds of `dtype` that its formula or `arith` op is for."""
    table = {
        kind: op(f"arith.{formula}") if isinstance(formula, str) else formula
        for kinds, formula in formulas.items()
        for kind in kinds
    }
    return lambda *operands: table[operands[0].dtype.kind](*operands)


def select(condition: Any, a: Any, b: Any) -> Any:
    """Has the type of whichever of `a` and `b` is traced."""
    dtype = (a if isinstance(a, Traced) else b).dtype
    first, second = (read_as(lift(x), dtype).value for x in (a, b))
    test = truth(condition)
    if isinstance(test, bool):
        return scalar(first if test else second, dtype)
    return scalar(ir.select(test, first, second), dtype)


def bits(x: Traced, dtype: DType) -> Any:
    value = ir.convert("arith.bitcast", x.read().value, ir.scalar_type(dtype))
    return scalar(value, dtype)


def _one_like(x: Traced) -> Any:
    return lift(x.dtype.type(1))


def _same(x: Any) -> Any:
    return x


def _comparison(name: str) -> Formula:
    is_ordering = name not in ("eq", "ne")
    same_kind = _by_kind(
        f=op(f"arith.cmpf {'u' if name == 'ne' else 'o'}{name}", BOOL),
        i=op(f"arith.cmpi {'s' * is_ordering}{name}", BOOL),
        ub=op(f"arith.cmpi {'u' * is_ordering}{name}", BOOL),
    )

    def formula(a: Any, b: Any) -> Any:
        if a.dtype == b.dtype:
            return same_kind(a, b)
        # One is int64, and one uint64.
        signed, if_negative = (a, (-1, 0)) if a.dtype == INT else (b, (0, -1))
        unsigned = same_kind(a.astype(np.uint64), b.astype(np.uint64))
        return select(signed < 0, getattr(operator, name)(*if_negative), unsigned)

    return formula


def _divisor(b: Any) -> Any:
    """Never 0 or -1, for which the host would refuse the call."""
    return select((b == 0) | (b == -1) if b.dtype.kind == "i" else b == 0, 1, b)


def _integer_fmod(a: Any, b: Any) -> Any:
    return _by_kind(i="remsi", u="remui")(a, _divisor(b))


def _integer_floor_divide(a: Any, b: Any) -> Any:
    quotient = _by_kind(i="floordivsi", u="divui")(a, _divisor(b))
    return select(b == 0, 0, select(b == -1, -a, quotient))


def _is_beyond(rest: Any, b: Any) -> Any:
    """Whether a truncated quotient, which left `rest`, is above the floor."""
    return (rest != 0) & ((rest < 0) != (b < 0))


def _float_floor_divide(a: Any, b: Any) -> Any:
    rest = np.fmod(a, b)
    exact = (a - rest) / b
    exact = select(_is_beyond(rest, b), exact - 1, exact)
    floor = np.floor(exact)
    nearest = select(exact - floor > 0.5, floor + 1, floor)
    return select(b == 0, a / b, select(exact == 0, np.copysign(0, a / b), nearest))


_floor_divide = _by_kind(f=_float_floor_divide, iu=_integer_floor_divide)


def _remainder(a: Any, b: Any) -> Any:
    rest = np.fmod(a, b)
    rest = select(_is_beyond(rest, b), rest + b, rest)
    return select(rest == 0, np.copysign(0, b), rest) if a.dtype.kind == "f" else rest


def _repeated_product(base: Any, times: int) -> Any:
    if times < 2:
        return base if times else _one_like(base)
    half = _repeated_product(base * base, times // 2)
    return half * base if times % 2 else half


def power_by(general_op: str) -> Formula:
    def power(base: Any, exponent: Any) -> Any:
        match exponent.constant:
            case 0.5:
                return np.sqrt(base)
            case -1:
                return 1 / base
            case 1 | 2 | 3 | 4 as times:
                return _repeated_product(base, int(times.real))
        return op(general_op)(base, exponent)

    return power


_float_power = power_by("math.powf")


def _integer_power(base: Any, exponent: Any) -> Any:
    if exponent.constant is not None:
        return _repeated_product(base, exponent.constant)
    power = _one_like(base)
    if base.constant == 2:
        return power << exponent
    for bit in range(8 * base.itemsize - (base.dtype.kind == "i")):
        power = select(exponent >> bit & 1, power * base, power)
        base = base * base
    return power


def _shift(formula: Formula, beyond: Formula) -> Formula:
    def shift(a: Any, count: Any) -> Any:
        is_within = (count >= 0) & (count < 8 * a.itemsize)
        return select(is_within, formula(a, select(is_within, count, 0)), beyond(a))

    return shift


def _sign(x: Any) -> Any:
    rest = select(x == 0, 0, x)  # NaN stays.
    return select(x > 0, 1, rest if x.dtype.kind == "u" else select(x < 0, -1, rest))


def _hypot(a: Any, b: Any) -> Any:
    high, low = np.maximum(abs(a), abs(b)), np.minimum(abs(a), abs(b))
    length = select(high == 0, 0, high * np.sqrt(1 + (low / high) ** 2))
    return select(np.isinf(a) | np.isinf(b), math.inf, length)


def _logaddexp(a: Any, b: Any, log_of_base: float = 1) -> Any:
    gap = select(a == b, 0, abs(a - b))  # Equal infinities have no difference.
    return np.maximum(a, b) + np.log1p(np.exp(gap * -log_of_base)) / log_of_base


def _nextafter(x: Any, towards: Any) -> Any:
    pattern = bits(x, np.dtype(f"i{x.itemsize}"))
    grows = (x < towards) == (x > 0)
    neighbour = bits(select(grows, pattern + 1, pattern - 1), x.dtype)
    least = np.copysign(np.finfo(x.dtype).smallest_subnormal, towards)
    result = select(x == towards, towards, select(x == 0, least, neighbour))
    return select(np.isnan(x) | np.isnan(towards), math.nan, result)


def _ldexp(x: Any, exponent: Any) -> Any:
    def two_to(power: Any) -> Any:
        return bits((power + 1023) << 52, FLOAT)

    # No one float64 spans the way from the least float64 to the greatest.
    whole = np.clip(exponent.astype(INT), -3000, 3000)
    third = whole // 3
    return x.astype(FLOAT) * two_to(third) * two_to(third) * two_to(whole - 2 * third)


def _exponent(x: Any) -> Any:
    wide = x.astype(FLOAT)
    boost = (abs(wide) < np.finfo(FLOAT).smallest_normal) * 64
    biased = bits(_ldexp(wide, boost), INT) >> 52 & 0x7FF
    return select(np.isfinite(x) & (x != 0), biased - 1022 - boost, 0)


def _fraction(x: Any) -> Any:
    return np.copysign(select(np.isinf(x), 0, x - np.trunc(x)), x)


_MATH = dict(
    arccos="acos", arccosh="acosh", arcsin="asin", arcsinh="asinh", arctan="atan",
    arctan2="atan2", arctanh="atanh", fabs="absf", rint="roundeven",
) | {
    name: name
    for name in (
        "cbrt", "copysign", "cos", "cosh", "erf", "erfc", "exp", "exp2", "expm1", "log",
        "log10", "log1p", "log2", "sin", "sinh", "sqrt", "tan", "tanh",
    )
}  # fmt: skip

COMPARISONS = dict(
    equal="eq",
    not_equal="ne",
    less="lt",
    less_equal="le",
    greater="gt",
    greater_equal="ge",
)

FORMULAS: dict[str, Formula | tuple[Formula, Formula]] = {
    **{name: op(f"math.{instruction}") for name, instruction in _MATH.items()},
    **{name: _comparison(predicate) for name, predicate in COMPARISONS.items()},
    "floor": _by_kind(f=op("math.floor"), iub=_same),
    "ceil": _by_kind(f=op("math.ceil"), iub=_same),
    "trunc": _by_kind(f=op("math.trunc"), iub=_same),
    "add": _by_kind(f="addf", iu="addi", b="ori"),
    "subtract": _by_kind(f="subf", iu="subi"),
    "multiply": _by_kind(f="mulf", iu="muli", b="andi"),
    "divide": op("arith.divf"),
    "floor_divide": _floor_divide,
    "fmod": _by_kind(f="remf", iu=_integer_fmod),
    "remainder": _remainder,
    "divmod": (_floor_divide, _remainder),
    "power": _by_kind(f=_float_power, iu=_integer_power),
    "float_power": _float_power,
    "square": lambda x: x * x,
    "reciprocal": _by_kind(f=lambda x: 1 / x, iu=lambda x: select(abs(x) == 1, x, 0)),
    "negative": _by_kind(f="negf", iu=lambda x: 0 - x),
    "positive": _same,
    "conjugate": _same,
    "absolute": _by_kind(f=op("math.absf"), i=lambda x: np.maximum(x, -x), ub=_same),
    "sign": _sign,
    "signbit": lambda x: np.copysign(1, x) < 0,
    "heaviside": lambda x, at_zero: select(x == 0, at_zero, np.maximum(np.sign(x), 0)),
    "maximum": _by_kind(f="maximumf", i="maxsi", ub="maxui"),
    "minimum": _by_kind(f="minimumf", i="minsi", ub="minui"),
    "fmax": _by_kind(f="maxnumf", i="maxsi", ub="maxui"),
    "fmin": _by_kind(f="minnumf", i="minsi", ub="minui"),
    "bitwise_and": op("arith.andi"),
    "bitwise_or": op("arith.ori"),
    "bitwise_xor": op("arith.xori"),
    "bitwise_count": lambda x: op("math.ctpop")(abs(x)),
    "invert": lambda x: x ^ np.invert(x.dtype.type(0)),
    "left_shift": _shift(op("arith.shli"), lambda _: 0),
    "right_shift": _shift(
        _by_kind(i="shrsi", u="shrui"), lambda a: -(a < 0).astype(a.dtype)
    ),
    "logical_and": lambda a, b: a.astype(bool) & b.astype(bool),
    "logical_or": lambda a, b: a.astype(bool) | b.astype(bool),
    "logical_xor": lambda a, b: a.astype(bool) ^ b.astype(bool),
    "logical_not": lambda x: ~x.astype(bool),
    "isnan": lambda x: x != x,
    "isinf": _by_kind(f=op("math.isinf", BOOL), iub=lambda _: False),
    "isfinite": _by_kind(f=op("math.isfinite", BOOL), iub=lambda _: True),
    "hypot": _hypot,
    "logaddexp": _logaddexp,
    "logaddexp2": lambda a, b: _logaddexp(a, b, math.log(2)),
    "nextafter": _nextafter,
    "ldexp": _ldexp,
    "frexp": (lambda x: _ldexp(x, -_exponent(x)), _exponent),
    "modf": (_fraction, np.trunc),
    **dict.fromkeys(("deg2rad", "radians"), lambda x: x * (math.pi / 180)),
    **dict.fromkeys(("rad2deg", "degrees"), lambda x: x * (180 / math.pi)),
    # From scipy.special, as erf and erfc are.
    "expit": lambda x: 1 / (1 + np.exp(-x)),
}
