"""The element types, which the extension knows by number."""

from typing import Any

import numpy as np

from . import _native

NAMES = tuple(_native.element_names)
_DTYPES = {at: np.dtype(name) for at, name in enumerate(NAMES) if name != "bfloat16"}
CODES: dict[np.dtype[Any], int] = {each: at for at, each in _DTYPES.items()}


def dtype(element: int) -> np.dtype[Any]:
    if element not in _DTYPES:
        raise TypeError(f"NumPy has no {NAMES[element]}; convert the array to float32")
    return _DTYPES[element]


def code(given: np.dtype[Any]) -> int:
    if given in CODES:
        return CODES[given]
    if given.kind == "c":
        hint = "convert it to complex128"
    else:
        hint = "convert it to a bool, an integer, or a float of at most 64 bits"
    raise TypeError(f"{given} is not supported; {hint}")
