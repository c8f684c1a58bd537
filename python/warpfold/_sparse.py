"""Reads the sparse matrices of SciPy, CuPy and PyTorch."""

import functools
import operator
import sys
from typing import Any, NamedTuple

from . import _errors, _native
from ._float_mode import in_default_mode


class Csr(NamedTuple):
    values: Any
    columns: Any
    offsets: Any
    shape: tuple[int, int]
    made_from: str = "csr"
    """The caller's format. In another than CSR, the values had another order."""


@functools.cache
def is_sparse_type(kind: type) -> bool:
    """PyTorch's have the type of its dense tensors."""
    return hasattr(kind, "tocsr") or hasattr(kind, "_as_operand")


def is_sparse(value: Any) -> bool:
    kind: Any = type(value)
    if is_sparse_type(kind):
        return True
    torch = sys.modules.get("torch")
    return (
        torch is not None
        and isinstance(value, torch.Tensor)
        and value.layout is not torch.strided
    )


def read_shape(shape: Any) -> tuple[int, int]:
    extents = tuple(map(operator.index, shape))
    if len(extents) != 2 or not all(0 <= extent < 2**63 for extent in extents):
        raise ValueError(f"a matrix has rows and columns, but the shape is {extents}")
    return extents[0], extents[1]


def _checked(matrix: Any) -> Any:
    """The libraries' conversions trust the indices, and crash on bad ones."""
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
    elif matrix.format == "coo":
        return type(matrix)((matrix.data, (matrix.row, matrix.col)), matrix.shape)
    elif matrix.format == "csc":
        flipped = Csr(matrix.data, matrix.indices, matrix.indptr, matrix.shape[::-1])
        wrap_csr(flipped).validate()
    return matrix


@in_default_mode
def _read_tensor(tensor: Any, shape: tuple[int, int]) -> Csr:
    form = str(tensor.layout).removeprefix("torch.sparse_")
    if form == "coo":
        torch = sys.modules["torch"]
        tensor = torch.sparse_coo_tensor(
            tensor._indices(), tensor._values(), shape, check_invariants=True
        )
    if form != "csr":
        tensor = tensor.to_sparse_coo().coalesce().to_sparse_csr()
    return Csr(
        tensor.values(), tensor.col_indices(), tensor.crow_indices(), shape, form
    )


@in_default_mode
def _to_csr(matrix: Any) -> Any:
    """This adds up the entries that share a place."""
    return _checked(matrix).tocsr()


def read(matrix: Any) -> Csr:
    """The CSR arrays of any format: the matrix's own, or else its library's copy."""
    shape = read_shape(matrix.shape)
    if not hasattr(matrix, "tocsr"):
        try:
            return _read_tensor(matrix, shape)
        except RuntimeError as error:
            raise ValueError(f"the sparse tensor cannot be read: {error}") from error
    form = getattr(matrix, "format", "other")
    if form != "csr":
        matrix = _to_csr(matrix)
    return Csr(matrix.data, matrix.indices, matrix.indptr, shape, form)


def wrap_csr(csr: Csr) -> _native.SparseMatrix:
    return _native.SparseMatrix.wrap("csr", csr.shape, *csr[:3])


def wrap(matrix: Any) -> _native.SparseMatrix:
    """For one call. Its kernels check the indices as they read them."""
    if hasattr(matrix, "_as_operand"):
        return matrix._as_operand()  # type: ignore[no-any-return]
    with _errors.translated():
        return wrap_csr(read(matrix))
