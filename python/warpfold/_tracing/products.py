"""Dense and sparse products. A dense one is a broadcast multiplication and a sum."""

from __future__ import annotations

import functools
import operator
import string
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import indices, ir, tensors, ufuncs
from .indices import Extent
from .traced import Traced, as_tuple, call, implements, lift


def require_aligned(a: Extent, b: Extent, *operands: Any) -> None:
    shapes = " and ".join(indices.spelled(x.extents) for x in operands)
    ir.require(indices.equal(a, b), ValueError, f"shapes {shapes} are not aligned")


def _arranged(x: Traced, label: str, order: Sequence[str]) -> Traced:
    """With an axis for each letter of `order`, of extent 1 if it is not in `label`."""
    axes = [label.index(letter) for letter in order if letter in label]
    shape = tuple(x.extents[label.index(c)] if c in label else 1 for c in order)
    return Traced(tensors.reshape(tensors.transpose(x.read(), axes), shape))


def _contract(operands: Sequence[Traced], labels: Sequence[str], result: str) -> Any:
    """Einstein's sum. Each letter of a label names an axis."""
    # In the order of the largest operand, which is then read as it lies.
    order = list(dict.fromkeys("".join(sorted(labels, key=len, reverse=True))))
    has_diagonal = any(len(set(label)) < len(label) for label in labels)
    if has_diagonal or len(order) > tensors.MAX_RANK:
        return _contract_merged(operands, labels, order, result)
    if len(order) > max(map(len, labels)):
        order.sort(key=lambda letter: result[-1:] == letter)
    pairs = zip(operands, labels, strict=True)
    product: Any = functools.reduce(operator.mul, (_arranged(*p, order) for p in pairs))
    summed = tuple(i for i, letter in enumerate(order) if letter not in result)
    left = "".join(letter for letter in order if letter in result)
    return _arranged(product.sum(summed, product.dtype), left, result)


def _contract_merged(
    operands: Sequence[Traced], labels: Sequence[str], order: Sequence[str], result: str
) -> Any:
    """Over three axes, each of which stands for several letters."""
    extents: dict[str, Extent] = {}
    for x, label in zip(operands, labels, strict=True):
        for letter, n in zip(label, x.extents, strict=True):
            (extents[letter],) = tensors.broadcast_shapes(
                (extents.get(letter, 1),), (n,)
            )
    groups = (result[:-1], result[-1:], "".join(c for c in order if c not in result))
    shape = tuple(indices.product(extents[c] for c in group) for group in groups)

    def factor(x: Traced, label: str) -> Traced:
        tensor = x.read()

        def element(position: list[Extent]) -> ir.Value:
            at = {}
            for rest, group in zip(position, groups, strict=True):
                for letter in reversed(group):
                    rest, at[letter] = indices.divided(rest, extents[letter])
            pairs = zip(label, x.extents, strict=True)
            own = [0 if indices.is_at_most_one(n) else at[c] for c, n in pairs]
            return tensors.element_at(tensor, own)

        return Traced(tensors.generate(x.dtype, shape, element))

    product: Any = functools.reduce(operator.mul, map(factor, operands, labels))
    total = product.sum(-1, product.dtype).read()
    return Traced(tensors.reshape(total, tuple(extents[c] for c in result)))


@implements(np.matmul, np.linalg.matmul)
def _matmul(x1: Any, x2: Any) -> Any:
    a, b = lift(x1), lift(x2)
    if not a.ndim or not b.ndim:
        raise ir.error(ValueError, "matmul takes no scalar; use *")
    require_aligned(a.extents[-1], b.extents[-min(b.ndim, 2)], a, b)
    batch = string.ascii_uppercase[: max(a.ndim, b.ndim, 2) - 2]
    rows, columns = "i" * (a.ndim > 1), "j" * (b.ndim > 1)
    labels = [(batch + rows + "k")[-a.ndim :], (batch + "k" + columns)[-b.ndim :]]
    return _contract([a, b], labels, batch + rows + columns)


def _summed_over(a: Any, b: Any, axes: Any) -> Any:
    x, y = lift(a), lift(b)
    sides = axes if isinstance(axes, tuple | list) else (range(-axes, 0), range(axes))
    first = string.ascii_lowercase[: x.ndim]
    second = list(string.ascii_uppercase[: y.ndim])
    for i, j in zip(*map(as_tuple, sides), strict=True):
        require_aligned(x.extents[i], y.extents[j], x, y)
        second[j] = first[i]
    both = first + "".join(second)
    result = "".join(letter for letter in both if both.count(letter) == 1)
    return _contract([x, y], [first, "".join(second)], result)


@implements(np.tensordot, np.linalg.tensordot)
def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    return call(np.asarray, _summed_over(a, b, axes))


@implements(np.dot)
def _dot(a: Any, b: Any) -> Any:
    x, y = call(np.asarray, a), call(np.asarray, b)
    return _summed_over(x, y, (-1, -min(y.ndim, 2))) if x.ndim and y.ndim else x * y


@implements(np.inner)
def _inner(a: Any, b: Any) -> Any:
    x, y = call(np.asarray, a), call(np.asarray, b)
    return _summed_over(x, y, (-1, -1)) if x.ndim and y.ndim else x * y


@implements(np.vdot)
def _vdot(a: Any, b: Any) -> Any:
    return _matmul(lift(a).ravel().conj(), lift(b).ravel())


@implements(np.vecdot, np.linalg.vecdot)
def _vecdot(x1: Any, x2: Any, *, axis: int = -1) -> Any:
    a, b = (call(np.moveaxis, x, axis, -1) for x in (x1, x2))
    require_aligned(a.extents[-1], b.extents[-1], a, b)
    return (a.conj() * b).sum(-1, ufuncs.promoted(a, b))


implements(np.linalg.multi_dot)(lambda arrays: functools.reduce(_dot, arrays))

if hasattr(np, "matvec"):  # Since NumPy 2.2.
    implements(np.matvec)(lambda m, x: _vecdot(lift(m).conj(), lift(x)[..., None, :]))
    implements(np.vecmat)(
        lambda x, m: _matmul(lift(x).conj()[..., None, :], m)[..., 0, :]
    )


@implements(np.outer, np.linalg.outer)
def _outer(a: Any, b: Any) -> Any:
    return lift(a).ravel()[:, None] * lift(b).ravel()


@implements(np.kron)
def _kron(a: Any, b: Any) -> Any:
    rank = max(lift(a).ndim, lift(b).ndim)
    x, y = (call(np.array, each, ndmin=rank) for each in (a, b))
    tiles = call(np.tile, y, x.shape)
    for axis, count in enumerate(y.shape):
        x = x.repeat(count, axis)
    return x * tiles


@implements(np.ufunc.outer)
def _ufunc_outer(ufunc: np.ufunc, a: Any, b: Any) -> Any:
    x, y = call(np.asarray, a), call(np.asarray, b)
    return ufunc(x[..., *(None,) * y.ndim], y)


def _without_ellipsis(label: str, rank: int) -> str:
    """Digits name the axes that `...` stands for, from the last."""
    count = rank - len(label.replace("...", ""))
    return label.replace("...", string.digits[:count][::-1])


@implements(np.einsum)
def _einsum(subscripts: Any, *operands: Any, optimize: Any = False) -> Any:
    if not isinstance(subscripts, str):
        raise ir.refusal("under wf.jit, np.einsum takes its subscripts as a string")
    arrays = [call(np.asarray, x) for x in operands]
    # NumPy raises its own errors, and tells the result's rank.
    rank = np.einsum(subscripts, *(np.ones((1,) * x.ndim) for x in arrays)).ndim
    inputs, arrow, result = subscripts.replace(" ", "").partition("->")
    pairs = zip(inputs.split(","), arrays, strict=True)
    labels = [_without_ellipsis(label, x.ndim) for label, x in pairs]
    if not arrow:
        once = (c for c in inputs if c.isalpha() and inputs.count(c) == 1)
        result = "..." + "".join(sorted(once))
    result = _without_ellipsis(result, rank)
    if len(arrays) == 1 and rank == arrays[0].ndim > 0:
        return arrays[0].transpose([labels[0].index(letter) for letter in result])
    total = _contract(arrays, labels, result)
    is_diagonal = len(arrays) == 1 and rank == len(set(labels[0])) > 0
    return arrays[0].perhaps_view(total.read()) if is_diagonal else total
