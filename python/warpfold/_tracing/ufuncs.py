"""Ufuncs: promotion, broadcasting, and results that go to `out`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import formulas, ir, tensors
from .casts import cast_scalar
from .complexes import COMPLEX_FORMULAS
from .formulas import COMPARISONS, FORMULAS, Formula
from .ir import DType, Value
from .tensors import Tensor
from .traced import (
    BOOL,
    Traced,
    call,
    implements,
    lift,
    read_as,
    require_real,
    scalar,
    truth,
)


@implements(np.result_type)
def promoted(*operands: Any) -> DType:
    """`np.result_type`, in which a traced Python number is as weak as a plain one."""

    def plain(x: Any) -> Any:
        if not isinstance(x, Traced):
            return x
        return x.python_type() if x.is_weak else x.dtype

    return np.result_type(*map(plain, operands))


def elementwise(
    formula: Formula, operands: Sequence[Traced], dtypes: Sequence[DType], result: DType
) -> Traced:
    """`formula` takes an element of each operand, converted to its one of `dtypes`."""
    shape = tensors.broadcast_shapes(*(x.extents for x in operands))
    inputs = []
    for x, dtype in zip(operands, dtypes, strict=True):
        tensor = read_as(x, dtype) if x.is_weak else x.read()
        is_scalar = not tensor.value.is_tensor
        inputs.append(tensor if is_scalar else tensors.broadcast_to(tensor, shape))

    def element(*elements: Tensor) -> Value:
        scalars = [
            scalar(cast_scalar(x.value, x.dtype, dtype), dtype)
            for x, dtype in zip(elements, dtypes, strict=True)
        ]
        return read_as(lift(formula(*scalars)), result).value

    return Traced(tensors.map_elements(result, shape, inputs, element))


def _fits(number: Traced, operands: Sequence[Traced]) -> bool:
    limits = [np.iinfo(x.dtype) for x in operands]
    value = number.constant
    return value is not None and all(each.min <= value <= each.max for each in limits)


def _loop_types(
    ufunc: np.ufunc, operands: Sequence[Traced], dtype: Any, casting: Any
) -> tuple[DType, ...]:
    """The types that NumPy computes in, and then those of its results."""
    compares_integers = ufunc.__name__ in COMPARISONS and all(
        x.dtype.kind in "iu" for x in operands
    )

    def kind(x: Traced) -> Any:
        # A Python integer is compared by its value, even with a type too small for it.
        if not x.is_weak or compares_integers and not _fits(x, operands):
            return x.dtype
        return BOOL if x.dtype == BOOL else x.python_type

    kinds = [kind(x) for x in operands]
    if dtype is None and all(x.is_weak for x in operands):
        kinds = [x.dtype for x in operands]
    results = (None if dtype is None else np.dtype(dtype),) * ufunc.nout
    try:
        return ufunc.resolve_dtypes(
            (*kinds, *[None] * ufunc.nout),
            signature=(None,) * ufunc.nin + results,
            casting=casting,
        )
    except TypeError as failure:
        raise ir.error(TypeError, str(failure)) from None


def apply(
    ufunc: np.ufunc,
    operands: Sequence[Traced],
    dtype: Any = None,
    casting: str = "same_kind",
) -> Any:
    if ufunc.__name__ not in FORMULAS:
        raise ir.refusal(f"np.{ufunc.__name__} is not supported under wf.jit")
    types = _loop_types(ufunc, operands, dtype, casting)
    dtypes = types[: ufunc.nin]
    is_complex = any(each.kind == "c" for each in dtypes)
    formula = (COMPLEX_FORMULAS if is_complex else FORMULAS).get(ufunc.__name__)
    if formula is None:
        raise ir.refusal(f"under wf.jit, np.{ufunc.__name__} takes no complex numbers")
    if ufunc is np.power and dtypes[1].kind == "i":
        message = "an integer has no negative integer power; make one of them a float"
        ir.require(truth(np.all(operands[1] >= 0)), ValueError, message)
    if isinstance(formula, tuple):
        pairs = zip(formula, types[ufunc.nin :], strict=True)
        return tuple(elementwise(f, operands, dtypes, result) for f, result in pairs)
    if all(x.constant is not None for x in operands):
        with np.errstate(all="ignore"):
            numbers = zip(dtypes, (x.constant for x in operands), strict=True)
            return lift(ufunc(*(each.type(number) for each, number in numbers)))
    return elementwise(formula, operands, dtypes, types[-1])


@implements(np.ufunc)
def _call(ufunc: np.ufunc, *inputs: Any, **options: Any) -> Any:
    if ufunc.signature:
        return call(ufunc, *inputs, **options)
    outs, mask = options.pop("out", ()), options.pop("where", True)
    dtype, casting = options.pop("dtype", None), options.pop("casting", "same_kind")
    if options or (mask is not True and not outs) or len(outs) > 1:
        option = next(iter(options), "out" if outs else "where without out")
        raise ir.refusal(f"under wf.jit, np.{ufunc.__name__} does not take {option}")
    result = apply(ufunc, [lift(x) for x in inputs], dtype, casting)
    if not outs:
        return result
    if result.ndim > outs[0].ndim:
        raise ir.error(ValueError, "the output has fewer axes than the broadcast shape")
    call(np.copyto, outs[0], result, casting=casting, where=mask)
    return outs[0]


@implements(np.where)
def where(condition: Any, x: Any = None, y: Any = None) -> Any:
    if x is None or y is None:
        raise ir.refusal(
            "the size of np.where(mask) depends on data; use np.where(mask, x, y)"
        )
    operands = [lift(condition), lift(x), lift(y)]
    dtype = promoted(*operands[1:])
    # Unlike in a ufunc, a Python integer wraps.
    operands[1:] = [x.astype(dtype) if x.is_weak else x for x in operands[1:]]
    result = elementwise(formulas.select, operands, [BOOL, dtype, dtype], dtype)
    result.is_array = True
    return result


@implements(np.ndarray.view)
def _view(x: Traced, dtype: Any) -> Traced:
    dtype = np.dtype(dtype)
    if dtype.itemsize != x.itemsize or {dtype.kind, x.dtype.kind} & set("bc"):
        raise ir.refusal(
            "under wf.jit, a view has a type of the same size, not bool or complex"
        )
    result = elementwise(lambda x: formulas.bits(x, dtype), [x], [x.dtype], dtype)
    return x.perhaps_view(result.read()) if x.is_array else result


def real_function(name: str, *inputs: Any) -> Traced:
    """One of the `math` dialect that NumPy lacks."""
    operands = [lift(x) for x in inputs]
    for x in operands:
        require_real(x)
    dtype = promoted(*operands, 0.0)
    formula = formulas.op(f"math.{name}")
    return elementwise(formula, operands, [dtype] * len(operands), dtype)


def region(ufunc: np.ufunc, *dtypes: DType) -> ir.Block:
    """`ufunc` of two scalars, for an op that takes a combiner."""
    with ir.inside(ir.Block(ir.current().block, is_scalar=True)) as body:
        operands = [scalar(ir.add_argument(body, ir.scalar_type(t)), t) for t in dtypes]
        body.yields.append(apply(ufunc, operands).read().value)
    return body
