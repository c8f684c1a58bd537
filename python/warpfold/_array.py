"""Arrays on a GPU, for those who have only NumPy."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _devices, _elements, _errors, _native
from ._float_mode import in_default_mode


class Array:
    """A row-major array on a GPU. `np.asarray` downloads it; DLPack shares it.

    Arithmetic on it belongs in a function under `wf.jit`.
    """

    __slots__ = ("__weakref__", "_element", "_memory", "_number", "_shape")
    # Or `ndarray + Array` would download it in silence.
    __array_ufunc__ = None

    def __init__(self, shape: list[int], element: int, number: int) -> None:
        self._shape, self._element, self._number = tuple(shape), element, number
        try:
            self._memory = _native.GpuArray(shape, element, number)
        except _native.Failure as failure:
            raise _errors.from_failure(failure) from None

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return _elements.dtype(self._element)

    @property
    def device(self) -> str:
        return _devices.name_of(self._number)

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("len() of unsized object")
        return self._shape[0]

    @in_default_mode
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError(f"an array on {self.device} must be copied to the CPU")
        return np.asarray(download(self), dtype)

    def __dlpack_device__(self) -> tuple[int, int]:
        return 2, self._number

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("the array can only be shared; np.asarray copies it")
        return self._memory.to_capsule(
            None if stream in (None, -1, 1) else stream,
            max_version is not None and max_version[0] >= 1,
        )

    @in_default_mode
    def item(self) -> Any:
        return download(self).item()

    @in_default_mode
    def tolist(self) -> Any:
        return download(self).tolist()

    @in_default_mode
    def __bool__(self) -> bool:
        return bool(download(self))

    def __int__(self) -> int:
        return int(download(self))

    def __index__(self) -> int:
        return download(self).__index__()

    @in_default_mode
    def __float__(self) -> float:
        return float(download(self))

    def __complex__(self) -> complex:
        return complex(download(self))

    def __eq__(self, other: object) -> Any:
        """For a result such as a solver's `info`, which would else equal no number."""
        return self._scalar() == other

    def __ne__(self, other: object) -> Any:
        return self._scalar() != other

    def __lt__(self, other: Any) -> Any:
        return self._scalar() < other

    def __le__(self, other: Any) -> Any:
        return self._scalar() <= other

    def __gt__(self, other: Any) -> Any:
        return self._scalar() > other

    def __ge__(self, other: Any) -> Any:
        return self._scalar() >= other

    def _scalar(self) -> Any:
        if self._shape:
            raise TypeError("compare a wf.Array under wf.jit, or after np.asarray")
        return self.item()

    def __format__(self, spec: str) -> str:
        return format(download(self), spec)

    def __str__(self) -> str:
        return str(download(self))

    def __repr__(self) -> str:
        contents = np.array2string(download(self), separator=", ", prefix="Array(")
        return f"Array({contents}, dtype={self.dtype}, device={self.device!r})"


def describe(array: Any) -> tuple[tuple[int, ...], np.dtype[Any], int]:
    """The shape, the type and the device of any library's array."""
    operands = _native.Operands([array], keep_axes=True)
    return operands.shapes()[0], operands.forms()[0].dtype, operands.device


def download(array: Any) -> NDArray[Any]:
    """A NumPy copy of any library's array."""
    shape, dtype, _ = describe(array)
    copy = np.empty(shape, dtype)
    with _errors.translated():
        _native.transfer(array, copy)
    return copy


@in_default_mode
def asarray(x: Any, dtype: DTypeLike | None = None, *, device: Any = None) -> Any:
    """`x` on `device`: "cpu", "cuda" or "cuda:N", and by default where it is.

    An array that is there already, with that type, is returned as it is. Anything
    else is copied, into a NumPy array on the CPU and a `wf.Array` on a GPU.
    """
    is_foreign = hasattr(x, "__dlpack__") and not isinstance(x, np.ndarray)
    _, its_dtype, place = describe(x) if is_foreign else ((), None, _devices.CPU)
    target = place if device is None else _devices.number_of(device)
    if is_foreign and target == place and (dtype is None or its_dtype == dtype):
        return x
    host = np.asanyarray(download(x) if is_foreign else x, dtype)
    if target == _devices.CPU:
        return host
    shape, its_dtype, _ = describe(host)
    array = Array(list(shape), _elements.code(its_dtype), target)
    with _errors.translated():
        _native.transfer(host, array)
    return array
