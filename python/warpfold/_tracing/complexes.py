"""NumPy's functions of complex numbers. One that needs an order is not among them."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .casts import from_parts, real_type
from .formulas import FORMULAS, Formula, op, power_by
from .traced import BOOL, Traced, as_python_number, call, implements, lift, scalar
from .views import Part


def _real_op(name: str) -> Formula:
    return lambda z: op(name, real_type(z.dtype))(z)


def joined(real: Traced, imaginary: Traced) -> Any:
    """Of two scalars of one type. Unlike `a + 1j * b`, it keeps an infinity."""
    dtype = np.result_type(real.dtype, 1j)
    return scalar(from_parts(real.read().value, imaginary.read().value), dtype)


def _times_i(z: Any) -> Any:
    return joined(-z.imag, z.real)


def _over_i(z: Any) -> Any:
    return joined(z.imag, -z.real)


def _scaled(z: Any, factor: float) -> Any:
    return joined(z.real * factor, z.imag * factor)


_SAME_NAME = (
    "cos",
    "exp",
    "expm1",
    "log",
    "log1p",
    "sign",
    "sin",
    "sqrt",
    "tan",
    "tanh",
)
_AS_FOR_REALS = (
    "isnan", "logical_and", "logical_not", "logical_or", "logical_xor", "positive",
    "square",
)  # fmt: skip

COMPLEX_FORMULAS: dict[str, Formula | tuple[Formula, Formula]] = {
    **{name: op(f"complex.{name}") for name in _SAME_NAME},
    **{name: FORMULAS[name] for name in _AS_FOR_REALS},
    "add": op("complex.add"),
    "subtract": op("complex.sub"),
    "multiply": op("complex.mul"),
    "divide": op("complex.div"),
    "negative": op("complex.neg"),
    "conjugate": op("complex.conj"),
    "equal": op("complex.eq", BOOL),
    "not_equal": op("complex.neq", BOOL),
    "absolute": _real_op("complex.abs"),
    "reciprocal": lambda z: 1 / z,
    **dict.fromkeys(("power", "float_power"), power_by("complex.pow")),
    "exp2": lambda z: np.exp(_scaled(z, math.log(2))),
    "log2": lambda z: _scaled(np.log(z), 1 / math.log(2)),
    "log10": lambda z: _scaled(np.log(z), 1 / math.log(10)),
    "sinh": lambda z: _over_i(np.sin(_times_i(z))),
    "cosh": lambda z: np.cos(_times_i(z)),
    "rint": lambda z: joined(np.rint(z.real), np.rint(z.imag)),
    "isinf": lambda z: np.isinf(z.real) | np.isinf(z.imag),
    "isfinite": lambda z: np.isfinite(z.real) & np.isfinite(z.imag),
}


def _part(z: Traced, name: str) -> Traced:
    lens = Part(name)
    if not z.is_array:
        return Traced(lens.get(z.read()), is_weak=z.is_weak)
    view = z.through(lens, z.extents)
    view.dtype = real_type(z.dtype)
    return view


@implements(np.iscomplexobj)
def _is_complex(x: Any) -> bool:
    dtype = x.dtype if hasattr(x, "dtype") else lift(x).dtype
    return bool(dtype.kind == "c")


@implements(np.real)
def _real(val: Any) -> Traced:
    return _part(lift(val), "re") if _is_complex(val) else lift(val)


@implements(np.imag)
def _imag(val: Any) -> Any:
    return _part(lift(val), "im") if _is_complex(val) else call(np.zeros_like, val)[()]


@implements(np.angle)
def _angle(z: Any, deg: bool = False) -> Any:
    x = call(np.asarray, z)
    angle = np.arctan2(x.imag if _is_complex(x) else 0, x.real)
    return angle * (180 / math.pi) if deg else angle


implements(np.isrealobj)(lambda x: not _is_complex(x))
implements(np.iscomplex)(lambda x: call(np.asarray, x).imag != 0)
implements(np.isreal)(lambda x: call(np.asarray, x).imag == 0)


def as_python_complex(real: Any = 0, imag: Any = 0) -> Traced:
    """`complex(real, imag)`."""
    a, b = (as_python_number(lift(x), complex) for x in (real, imag))
    if _is_complex(imag):
        parts = a.real - b.imag, a.imag + b.real
    else:
        parts = a.real, a.imag + b.real if _is_complex(real) else b.real
    return Traced(joined(*parts).read(), is_weak=True)
