"""What the extension asks of each library whose arrays come in.

None of them is imported here: whoever has one of its arrays has done that.
"""

import functools
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _elements, _native, _sparse
from ._array import Array
from ._devices import CPU, name_of


class Library:
    """Any library that has DLPack. It is taken to work on the default stream."""

    precedence = 2
    """The highest among a call's arrays has the say; it is negative for numbers."""

    allocates_on_stream = True
    """Whether `empty` reuses memory only in the order of the current stream."""

    prepare: Callable[[Any], Any] | None = None
    """Refuses an operand, or gives the array, number or matrix that stands for it."""

    protect: Callable[[Any, int, int], None] | None = None
    """Keeps an array's memory for the work of the current stream, whose device and
    handle it is given. Without it, the extension holds on to the array."""

    wrote: Callable[[Any], None] | None = staticmethod(lambda array: None)
    """Hears of an update in place. Without it, arrays cannot be updated."""

    address: Callable[[Any], int] | None = None
    """Of an array from `empty`, if that is quicker than to export it."""

    finish: Callable[[Any, bool, Any], Any] | None
    """Makes the caller's result of an array from `empty`, whether it is weak, and
    one of the call's arrays."""

    def __init__(self) -> None:
        self.finish = self._adopt

    def stream(self, device: int) -> int:
        """The handle of the current stream, unless the exchange table tells it."""
        return 0

    def export(self, array: Any) -> object:
        """A DLPack capsule, whose contents are ready on that stream."""
        try:
            return array.__dlpack__(max_version=(1, 0))
        except TypeError:
            # The protocol's way to meet a producer from before version 1.
            return array.__dlpack__()

    def copy(self, array: Any) -> Any:
        """A row-major copy on the same device."""
        if array.__dlpack_device__()[0] == 1:
            return np.from_dlpack(array).copy()
        raise ValueError("the array's strides are not supported; pass a row-major copy")

    def empty(self, shape: list[int], element: int, device: int) -> Any:
        if device == CPU:
            return np.empty(shape, _elements.dtype(element))
        return Array(shape, element, device)

    def _adopt(self, result: Any, weak: bool, sample: Any) -> Any:
        if hasattr(sample, "__array_namespace__"):
            return sample.__array_namespace__().from_dlpack(result)
        return result


class NumPy(Library):
    precedence = 0

    def __init__(self) -> None:
        self.prepare, self.finish = self._prepare, self._finish

    def _prepare(self, array: Any) -> Any:
        dtype = array.dtype
        # A complex field of a record may be aligned, yet have no stride in elements.
        is_uneven = dtype.kind == "c" and any(s % dtype.itemsize for s in array.strides)
        if dtype in _elements.CODES and array.flags.aligned and not is_uneven:
            return array
        native = dtype.newbyteorder("=") if dtype.kind in "iufc" else None
        _elements.code(native or dtype)
        return np.array(array, native)

    def _finish(self, result: Any, weak: bool, sample: Any) -> Any:
        if result.ndim:
            return result
        return result.item() if weak else result[()]

    def copy(self, array: Any) -> Any:
        return np.array(array, order="C")


class Own(Library):
    precedence = 1

    def __init__(self) -> None:
        self.finish = None
        # They are freed in the order of the stream that they are used on.
        self.protect = lambda array, device, stream: None

    def export(self, array: Any) -> object:
        return array._memory.to_capsule(None, True)

    def copy(self, array: Any) -> Any:
        return _copier()(array)


class Torch(Library):
    precedence = 3

    def __init__(self) -> None:
        self._torch = torch = sys.modules["torch"]
        self._dtypes = [getattr(torch, name, None) for name in _elements.NAMES]
        self._device = functools.cache(lambda number: torch.device(name_of(number)))
        self._streams: dict[tuple[int, int], Any] = {}
        self.prepare, self.protect, self.finish = self._prepare, self._protect, None
        self.wrote = torch.autograd.graph.increment_version

    def _prepare(self, tensor: Any) -> Any:
        if tensor.requires_grad and self._torch.is_grad_enabled():
            raise TypeError(
                "the tensor requires a gradient, which would be lost; "
                "pass tensor.detach(), or call under torch.no_grad()"
            )
        if tensor.layout is not self._torch.strided:
            return _sparse.wrap(tensor)
        # DLPack cannot tell of a negation or conjugation that is still to be done.
        if tensor.is_conj():
            tensor = tensor.resolve_conj()
        return tensor.resolve_neg() if tensor.is_neg() else tensor

    def _protect(self, tensor: Any, device: int, stream: int) -> None:
        if (device, stream) not in self._streams:
            self._streams[device, stream] = self._torch.cuda.current_stream(device)
        tensor.record_stream(self._streams[device, stream])

    def stream(self, device: int) -> int:
        return int(self._torch.cuda.current_stream(device).cuda_stream)

    def export(self, array: Any) -> object:
        return self._torch.utils.dlpack.to_dlpack(array.detach())

    def copy(self, array: Any) -> Any:
        return array.detach().clone(memory_format=self._torch.contiguous_format)

    def empty(self, shape: list[int], element: int, device: int) -> Any:
        try:
            # By keyword, PyTorch reads the size in a third of the time.
            return self._torch.empty(
                size=shape, dtype=self._dtypes[element], device=self._device(device)
            )
        except RuntimeError as error:
            if "memory" not in str(error):
                raise
            raise MemoryError(str(error)) from error


class CuPy(Library):
    precedence = 3

    def __init__(self) -> None:
        self._cupy = sys.modules["cupy"]
        self._current_stream = self._cupy.cuda.get_current_stream
        self._current_device = self._cupy.cuda.runtime.getDevice
        self.address, self.finish = operator.attrgetter("data.ptr"), None

    def stream(self, device: int) -> int:
        return int(self._current_stream(device).ptr)

    def export(self, array: Any) -> object:
        return array.__dlpack__(stream=-1)

    def copy(self, array: Any) -> Any:
        with array.device:
            return array.copy(order="C")

    def empty(self, shape: list[int], element: int, device: int) -> Any:
        if self._current_device() == device:
            return self._cupy.ndarray(shape, _elements.dtype(element))
        with self._cupy.cuda.Device(device):
            return self.empty(shape, element, device)


class _Pending:
    """An array again, but ready only after the work that is on a stream by now."""

    def __init__(self, array: Any, device: int, stream: int) -> None:
        self._array, self._device, self._stream = array, device, stream
        self.__dlpack_device__ = array.__dlpack_device__

    def __dlpack__(self, stream: int) -> object:
        _native.order(self._device, self._stream, stream)
        return self._array.__dlpack__(stream=stream)


class Jax(Library):
    """It has no current stream, but several for the work of others. We keep to one."""

    precedence = 3
    allocates_on_stream = False
    wrote = None

    def __init__(self) -> None:
        self._jax = sys.modules["jax"]
        self._streams: dict[int, int] = {}
        self.prepare, self.finish = self._prepare, self._finish

    def _prepare(self, array: Any) -> Any:
        if isinstance(array, self._jax.core.Tracer):
            raise TypeError("JAX cannot trace this call; make it outside jax.jit")
        return array

    def _device(self, number: int) -> Any:
        devices = self._jax.local_devices(backend="gpu")
        return next(each for each in devices if each.local_hardware_id == number)

    def stream(self, device: int) -> int:
        if device not in self._streams:
            stream = self._device(device).get_stream_for_external_ready_events()
            self._streams.setdefault(device, stream)
        return self._streams[device]

    def export(self, array: Any) -> object:
        kind, number = array.__dlpack_device__()
        return array.__dlpack__(stream=self.stream(number) if kind == 2 else None)

    def copy(self, array: Any) -> Any:
        return self._jax.numpy.array(array)

    def empty(self, shape: list[int], element: int, device: int) -> Any:
        if device == CPU:
            return super().empty(shape, element, device)
        with self._jax.enable_x64(True):
            name = _elements.NAMES[element]
            return self._jax.numpy.empty(shape, name, device=self._device(device))

    def _finish(self, result: Any, weak: bool, sample: Any) -> Any:
        kind, number = result.__dlpack_device__()
        if kind == 2:
            result = _Pending(result, number, self.stream(number))
        with self._jax.enable_x64(True):
            return self._jax.numpy.from_dlpack(result)


class Converted(Library):
    """Operands that are no arrays themselves."""

    precedence = -1

    def __init__(self, convert: Callable[[Any], Any]) -> None:
        self.prepare, self.finish = convert, None


@functools.cache
def _copier() -> Any:
    from ._jit import jit

    return jit(lambda x: x.copy())


@functools.cache
def _the(library: type[Library]) -> Library:
    return library()


def _derives(kind: type, module: str, name: str) -> bool:
    base = getattr(sys.modules.get(module), name, None)
    return base is not None and issubclass(kind, base)


def _from_scalar(number: Any) -> Any:
    _elements.code(np.asarray(number).dtype)
    return np.asarray(number)


def library_of(kind: Any) -> Library:
    """The extension asks once for each type."""
    if _sparse.is_sparse_type(kind):
        return Converted(_sparse.wrap)
    if issubclass(kind, np.ndarray):
        if issubclass(kind, np.matrix) or _derives(kind, "numpy.ma", "MaskedArray"):
            hint = "np.asarray(x)" if issubclass(kind, np.matrix) else "x.filled(...)"
            raise TypeError(f"a {kind.__name__} is not supported; pass {hint}")
        if kind.__array_ufunc__ is not np.ndarray.__array_ufunc__:
            raise TypeError(
                f"a {kind.__name__} has arithmetic of its own; pass np.asarray(x)"
            )
        return _the(NumPy)
    if issubclass(kind, np.generic):
        return Converted(_from_scalar)
    for number in (int, float, complex):
        if issubclass(kind, number):
            return Converted(number)
    if issubclass(kind, Array):
        return _the(Own)
    if _derives(kind, "torch", "Tensor"):
        return _the(Torch)
    if _derives(kind, "cupy", "ndarray"):
        return _the(CuPy)
    if kind.__module__.partition(".")[0] in ("jax", "jaxlib"):
        return _the(Jax)
    if hasattr(kind, "__dlpack__"):
        return _the(Library)
    raise TypeError(f"expected a number, an array or a matrix, not {kind.__name__}")
