"""Conversions between element types, as `astype` makes them."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import ir, tensors
from .ir import DType, Value
from .tensors import Tensor


def require_cast(source: DType, dtype: DType, casting: Any) -> None:
    if not np.can_cast(source, dtype, casting):
        message = f"cannot cast {source} to {dtype} under the rule {casting!r}"
        raise ir.error(TypeError, message)


def real_type(dtype: DType) -> DType:
    return np.empty(0, dtype).real.dtype


def part_of(z: Value, name: str) -> Value:
    """`name` is "re" or "im"."""
    type = z.type.removeprefix("complex<").removesuffix(">")
    return ir.pure(f"complex.{name} {z} : {z.type}", type, z)


def from_parts(re: Value, im: Value) -> Value:
    type = f"complex<{re.type}>"
    return ir.pure(f"complex.create {re}, {im} : {type}", type, re, im)


def _cast_from_complex(z: Value, source: DType, dtype: DType) -> Value:
    """A real type takes the real part."""
    re, im = (
        cast_scalar(part_of(z, name), real_type(source), real_type(dtype))
        for name in ("re", "im")
    )
    if dtype.kind == "c":
        return from_parts(re, im)
    return ir.either(re, im) if dtype.kind == "b" else re


def cast_scalar(value: Value, source: DType, dtype: DType) -> Value:
    type = ir.scalar_type(dtype)
    if value.constant is not None:
        with np.errstate(all="ignore"):
            exact = np.array(value.constant).astype(source)
            exact = exact if dtype.kind in "bc" else exact.real
            return ir.constant(exact.astype(dtype).item(), dtype)
    if value.type == type:
        return value
    if source.kind == "c":
        return _cast_from_complex(value, source, dtype)
    if dtype.kind == "c":
        part = real_type(dtype)
        return from_parts(cast_scalar(value, source, part), ir.constant(0, part))
    if dtype.kind == "b":
        name = "arith.cmpf une" if source.kind == "f" else "arith.cmpi ne"
        return ir.compare(name, value, ir.constant(0, source))
    sign = "si" if source.kind == "i" else "ui"
    widens = source.kind == "b" or dtype.itemsize > source.itemsize
    match source.kind == "f", dtype.kind == "f":
        case True, True:
            name = "extf" if widens else "truncf"
        case False, False:
            name = f"ext{sign}" if widens else "trunci"
        case False, True:
            name = f"{sign}tofp"
        case _ if dtype.itemsize < 4 or dtype == np.uint32:
            # These wrap in NumPy, where a direct conversion would saturate.
            wide = np.dtype(np.int64)
            return cast_scalar(cast_scalar(value, source, wide), wide, dtype)
        case _:
            name = "fptosi" if dtype.kind == "i" else "fptoui"
    return ir.convert(f"arith.{name}", value, type)


def cast(tensor: Tensor, dtype: DType) -> Tensor:
    if ir.scalar_type(tensor.dtype) == ir.scalar_type(dtype):
        return Tensor(tensor.value, dtype, tensor.shape)
    return tensors.map_elements(
        dtype, tensor.shape, [tensor], lambda x: cast_scalar(x.value, x.dtype, dtype)
    )
