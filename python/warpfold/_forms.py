"""What a compiled function knows of its operands, and what it gives back."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class NumberForm:
    """A number that goes by value."""

    dtype: np.dtype[Any]
    weak: bool
    """A Python number, which yields to the type of an array beside it."""


@dataclass(frozen=True)
class ArrayForm:
    """An array, and its tensor. One of no axes is a scalar on the device."""

    dtype: np.dtype[Any]
    ndim: int
    axes: tuple[int, ...]
    """Those whose extent is not 1, as the tensor has them: by falling stride."""
    flipped: tuple[int, ...] = ()
    """Those that run backwards in the tensor."""
    stepped: bool = False
    """Whether the tensor ends in an axis of extent 1, as no other has the stride 1."""


@dataclass(frozen=True)
class MatrixForm:
    layout: str
    dtype: np.dtype[Any]
    index_dtype: np.dtype[Any]
    in_order: bool
    """Whether it is packed, with its tiles in the order of its rows."""
    transposed: bool = False
    conjugated: bool = False
    """Whether the caller means the transpose, or the conjugate, of what is stored."""


Form = NumberForm | ArrayForm | MatrixForm


@dataclass(frozen=True)
class Fresh:
    """A new row-major array. Its tensor has only `axes`; the others have extent 1."""

    dtype: np.dtype[Any]
    ndim: int
    axes: tuple[int, ...]
    weak: bool = False
    """Whether NumPy would have a Python number here."""


@dataclass(frozen=True)
class Update:
    """A result that is written over the tensor of an operand."""

    operand: int


Result = Fresh | Update
