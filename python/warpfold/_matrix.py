"""Sparse matrices that are prepared once, for many calls."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _devices, _elements, _errors, _native, _sparse
from ._array import asarray, describe, download
from ._libraries import library_of
from ._sparse import Csr

_LAYOUTS = ("packed", "csr", "sell", "ell")
_SLICE_HEIGHT = 32


def _product(A: Any, x: Any) -> Any:
    return A @ x


def _reflected_product(A: Any, x: Any) -> Any:
    return x @ A


def _diagonal(A: Any) -> Any:
    return A.diagonal()


def _fill(slots: Any, values: Any, sources: Any) -> None:
    slots[:] = values[sources]


@functools.cache
def _jitted(function: Any) -> Any:
    from ._jit import jit

    return jit(function)


class Matrix(_sparse.Views):
    """A sparse matrix on a device. `wf.matrix` makes one."""

    __array_ufunc__ = None
    ndim = 2

    def __init__(self, csr: Csr, layout: str, device: int | None) -> None:
        wrapped = _sparse.wrap_csr(csr)
        if layout != "packed":
            wrapped.validate()
        self._made_from = csr.made_from
        self._entries = describe(csr.values)[0][0]
        target = wrapped.device if device is None else device
        is_there = target == wrapped.device
        place = functools.partial(asarray, device=_devices.name_of(target))

        if layout == "csr":
            self._indices = [place(each) for each in (csr.columns, csr.offsets)]
            self._native = self._wrap("csr", csr.shape, place(csr.values))
            return
        values, columns, offsets = map(_on_host, csr[:3])
        if layout == "packed":
            sample = _small_like(wrapped.sample if is_there else values, target)
            self._native = _native.SparseMatrix.pack(
                csr.shape,
                values,
                *_narrowed(columns, offsets),
                sample,
                csr.made_from == "csr",
            )
            return

        height = _SLICE_HEIGHT if layout == "sell" else max(csr.shape[0], 1)
        sources, starts = _slice(offsets, height)
        indices = _narrowed(np.append(columns, -1)[sources], starts)
        self._indices = [place(indices[0]), place(indices[1])]
        self._sources = place(np.maximum(sources, 0))
        self._slots = place(np.append(values, np.zeros(1, values.dtype))[sources])
        self._native = self._wrap(layout, csr.shape, self._slots)

    def _wrap(
        self, layout: str, shape: tuple[int, int], values: Any
    ) -> _native.SparseMatrix:
        columns, offsets = self._indices
        return _native.SparseMatrix.wrap(
            layout, shape, values, columns, offsets, _SLICE_HEIGHT
        )

    def _as_operand(self) -> _native.SparseMatrix:
        return self._native

    def _view(self, transposes: bool, conjugates: bool) -> "Matrix":
        conjugates = conjugates and self.dtype.kind == "c"
        return _View(self, transposes, conjugates) if transposes or conjugates else self

    @property
    def shape(self) -> tuple[int, int]:
        return self._native.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return _elements.dtype(self._native.element)

    @property
    def nnz(self) -> int:
        """The number of stored entries."""
        return self._entries

    @property
    def layout(self) -> str:
        return self._native.layout

    @property
    def device(self) -> str:
        return _devices.name_of(self._native.device)

    def __matmul__(self, x: Any) -> Any:
        return _jitted(_product)(self, x)

    def __rmatmul__(self, x: Any) -> Any:
        return _jitted(_reflected_product)(self, x)

    def dot(self, x: Any) -> Any:
        return self @ x

    def diagonal(self) -> Any:
        return _jitted(_diagonal)(self)

    def refresh(self, values: Any) -> None:
        """Keeps the structure, and takes new `values` in the order of the CSR array.

        They are on the matrix's device, and have its type. Like a call, this is work
        on their library's stream. The layout `csr` goes on to use them where they lie.
        """
        if self._made_from != "csr":
            raise ValueError(
                f"a matrix made from the format {self._made_from} has its values in "
                "another order; make it from CSR to refresh it"
            )
        shape, dtype, device = describe(values)
        if dtype != self.dtype:
            raise TypeError(f"the matrix holds {self.dtype}, but got {dtype} values")
        if shape != (self.nnz,):
            raise ValueError(f"the matrix has {self.nnz} values, but got shape {shape}")
        if device != self._native.device:
            raise ValueError(
                f"the matrix is on {self.device}, but the values are on "
                f"{_devices.name_of(device)}; move them with wf.asarray(x, device=...)"
            )
        with _errors.translated():
            if self.layout == "packed":
                self._native.refresh(values)
            elif self.layout == "csr":
                self._native = self._wrap("csr", self.shape, values)
            elif self.nnz:
                _jitted(_fill)(self._slots, values, self._sources)

    def __repr__(self) -> str:
        return (
            f"<wf.Matrix of shape {self.shape} with {self.nnz} entries of "
            f"{self.dtype}, {self.layout}, on {self.device}>"
        )


class _View(Matrix):
    """The transpose or the conjugate of a matrix, whose values it shares."""

    def __init__(self, base: Matrix, transposed: bool, conjugated: bool) -> None:
        self._base, self._transposed, self._conjugated = base, transposed, conjugated
        # A refresh may replace the base's own, but with one of the same form.
        self._native, self._entries = base._native, base._entries

    def _as_operand(self) -> _native.SparseMatrix:
        return self._base._as_operand().viewed(self._transposed, self._conjugated)

    def _view(self, transposes: bool, conjugates: bool) -> Matrix:
        return self._base._view(
            self._transposed != transposes, self._conjugated != conjugates
        )

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self._base.shape
        return (columns, rows) if self._transposed else (rows, columns)

    def refresh(self, values: Any) -> None:
        raise ValueError("a transpose or a conjugate follows its matrix; refresh that")


def _small_like(array: Any, device: int) -> Any:
    """An array of the same library, which is cheap to keep."""
    library = library_of(type(array))
    small = library.empty([1], _elements.code(np.dtype(np.float32)), device)
    return library.finish(small, False, array) if library.finish else small


def _on_host(array: Any) -> NDArray[Any]:
    return array if isinstance(array, np.ndarray) else download(array)


def _narrowed(*arrays: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Two arrays of indices as int32, if all fit, and else as int64."""
    fits = all(
        each.dtype == np.int32
        or -(2**31) <= each.min(initial=0) <= each.max(initial=0) < 2**31
        for each in arrays
    )
    first, second = (np.asarray(a, np.int32 if fits else np.int64) for a in arrays)
    return first, second


def _slice(offsets: NDArray[Any], height: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each slot of sliced ELL its entry, or -1; and where each slice starts."""
    lengths = np.diff(offsets).astype(np.int64)
    widths = np.pad(lengths, (0, -len(lengths) % height)).reshape(-1, height).max(1)
    starts = np.concatenate([[0], np.cumsum(widths * height)])
    rows = np.repeat(np.arange(len(lengths)), lengths)
    entries = np.arange(len(rows))
    slots = starts[rows // height] + (entries - offsets[rows]) * height + rows % height
    sources = np.full(starts[-1], -1)
    sources[slots] = entries
    return sources, starts


def _read_arrays(A: Any) -> Csr:
    try:
        if not isinstance(A, tuple):
            raise TypeError
        (values, columns, offsets), shape = A
    except (TypeError, ValueError):
        raise TypeError(
            "expected a sparse matrix of SciPy, CuPy or PyTorch, or "
            f"((values, columns, offsets), shape), not {type(A).__name__}"
        ) from None
    values, columns, offsets = map(asarray, (values, columns, offsets))
    if isinstance(columns, np.ndarray) and isinstance(offsets, np.ndarray):
        if any(a.size and a.dtype.kind not in "iu" for a in (columns, offsets)):
            raise TypeError("a matrix's columns and offsets must be integers")
        if columns.dtype != offsets.dtype or columns.dtype not in ("int32", "int64"):
            columns, offsets = _narrowed(columns, offsets)
    return Csr(values, columns, offsets, _sparse.read_shape(shape))


def matrix(A: Any, layout: str = "packed", device: Any = None) -> Matrix:
    """Checks a sparse matrix, and prepares it for products.

    `A` is SciPy's, CuPy's or PyTorch's, in any format, or the arrays of CSR as
    `((values, columns, offsets), shape)`. The layout `packed` is a copy, the fastest
    on a GPU, and on a CPU for stencils and very short rows; `csr` uses the arrays where
    they lie; `sell` and `ell` are padded copies.
    `device` is "cpu", "cuda" or "cuda:N", and by default where `A` is.
    """
    if layout not in _LAYOUTS:
        raise ValueError(f"expected a layout of {', '.join(_LAYOUTS)}: {layout!r}")
    number = None if device is None else _devices.number_of(device)
    if isinstance(A, Matrix):
        if A.layout != layout or number not in (None, A._native.device):
            raise ValueError("a wf.Matrix cannot be converted; start from its source")
        return A
    with _errors.translated():
        csr = _sparse.read(A) if _sparse.is_sparse(A) else _read_arrays(A)
        return Matrix(csr, layout, number)
