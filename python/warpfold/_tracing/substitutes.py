"""Functions that would not hand a traced argument to the tracer by themselves."""

from __future__ import annotations

import functools
import inspect
import itertools
import operator
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .. import _trees
from . import control, creation, indices, ir, maths, statements, ufuncs, untraceable
from .complexes import as_python_complex
from .matrices import TracedMatrix
from .state import Frozen
from .statements import Generated, Indexed
from .traced import (
    IMPLEMENTATIONS,
    MAX_CONSTANT_ELEMENTS,
    Traced,
    as_index,
    as_python_number,
    call,
    from_index,
    lift,
)

Function = Callable[..., Any]


def _any_traced(*trees: Any) -> bool:
    leaves: list[Any] = []
    _trees.flatten(trees, leaves)
    return any(isinstance(leaf, Traced | Indexed) for leaf in leaves)


def _range(*bounds: Any) -> Indexed:
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    return Indexed.range(start, stop, step)


def _len(items: Any) -> Any:
    if isinstance(items, Indexed):
        return from_index(indices.greatest(as_index(items.length), 0))
    return items.shape[0] if isinstance(items, Traced) and items.ndim else len(items)


def _zip(*all_items: Any, strict: bool = False) -> Any:
    parts = [part for items in all_items if (part := Indexed.of(items))]
    if len(parts) < len(all_items):
        return zip(*all_items, strict=strict)
    lengths = [as_index(_len(part)) for part in parts]
    for length in lengths[1:] if strict else ():
        message = "zip()'s arguments differ in length"
        ir.require(indices.equal(length, lengths[0]), ValueError, message)
    shortest = from_index(functools.reduce(indices.least, lengths))
    return Indexed(shortest, lambda turn: tuple(part.item(turn) for part in parts))


def _enumerate(items: Any, start: Any = 0) -> Any:
    if (indexed := Indexed.of(items)) is None:
        return ((start + i, item) for i, item in enumerate(items))
    return Indexed(indexed.length, lambda turn: (start + turn, indexed.item(turn)))


def _reversed(items: Any) -> Any:
    if (indexed := Indexed.of(items)) is None:
        return reversed(items)
    return Indexed(indexed.length, lambda turn: indexed.item(indexed.length - 1 - turn))


def _extreme(is_better: Function, ufunc: np.ufunc) -> Function:
    """`min` or `max`, which keeps the first of equals, and only a NaN that is first."""

    def better(best: tuple[Any, Any], other: tuple[Any, Any]) -> Any:
        return control.choice(is_better(other[0], best[0]), lambda: other, lambda: best)

    def extreme(*items: Any, key: Function | None = None, **default: Any) -> Any:
        values: Any = items[0] if len(items) == 1 else items
        if isinstance(values, Traced) and values.ndim == 1 and not key and not default:
            return ufuncs.where(np.isnan(values[0]), values[0], ufunc.reduce(values))[
                ()
            ]
        if isinstance(values, Generated):
            return values.fold(extreme)
        pairs = [(key(value) if key else value, value) for value in values]
        return functools.reduce(better, pairs)[1] if pairs else max((), **default)

    return extreme


def _sum(items: Any, start: Any = 0) -> Any:
    if isinstance(items, Traced):
        return start + items.sum(0, ufuncs.promoted(items, start))
    if isinstance(items, Indexed):
        items = Generated(items, lambda item: item, lambda _: True)
    if isinstance(items, Generated):
        return items.fold(operator.add, start)
    return sum(items, start)


def _quantifier(of_array: Function, is_all: bool) -> Function:
    combine = operator.and_ if is_all else operator.or_

    def quantify(items: Any) -> Any:
        if isinstance(items, Traced) and items.ndim == 1:
            return of_array(items).item()
        if isinstance(items, Generated):
            return items.search(not is_all)
        result: Any = is_all
        for item in items:
            result = combine(result, statements.test(item))
            if result is (not is_all):
                break
        return result

    return quantify


_FOLDS: dict[Any, Function] = {
    min: _extreme(operator.lt, np.fmin),
    max: _extreme(operator.gt, np.fmax),
    sum: _sum,
    all: _quantifier(np.all, is_all=True),
    any: _quantifier(np.any, is_all=False),
}


def folded(
    function: Function,
    items: Iterable[Any],
    element: Function,
    keep: Function,
    names: int | None,
    is_list: bool,
) -> Any:
    """`function(element(x) for x in items if keep(x))`, where x may have `names`."""

    def spread(f: Function) -> Function:
        return f if names is None else lambda x: f(*statements.unpacked(x, names))

    element, keep = spread(element), spread(keep)
    indexed = Indexed.of(items)
    if indexed and function in _FOLDS.values():
        return function(Generated(indexed, element, keep))
    generator = (element(item) for item in items if keep(item))
    return function(list(generator) if is_list else generator)


def _round(number: Traced, ndigits: int | None = None) -> Any:
    if ndigits is None:
        return maths.to_int(number, np.round)
    rounded: Any = np.round(number, ndigits)
    return rounded.item() if number.is_weak else rounded


def _type(*args: Any) -> Any:
    match args:
        case [Traced() | TracedMatrix() as x]:
            return x.python_type
        case [Frozen() as stand_in]:
            return stand_in.__class__
    return type(*args)


def _isinstance(x: Any, kinds: Any) -> bool:
    return issubclass(_type(x), kinds)


def _hasattr(x: Any, name: str) -> bool:
    is_traced = isinstance(x, Traced | TracedMatrix)
    if is_traced and name not in ("shape", "dtype"):
        return hasattr(x.python_type, name)
    return not (isinstance(x, Traced) and x.is_weak) and hasattr(x, name)


def _getattr(x: Any, name: str, *default: Any) -> Any:
    return default[0] if default and not _hasattr(x, name) else getattr(x, name)


def _output(function: Function) -> Function:
    def write(*args: Any, **kwargs: Any) -> None:
        is_formatted = any(type(text) is str and "<traced " in text for text in args)
        if is_formatted or _any_traced(args) or ir.is_conditional():
            raise ir.refusal(
                f"{function.__name__}() cannot depend on what the call computes; "
                "return the value, or run without wf.jit"
            )
        function(*args, **kwargs)

    return write


_IF_TRACED: dict[Any, Function] = {
    **maths.FUNCTIONS,
    bool: functools.partial(as_python_number, kind=bool),
    complex: as_python_complex,
    float: functools.partial(as_python_number, kind=float),
    int: maths.to_int,
    range: _range,
    len: _len,
    zip: _zip,
    enumerate: _enumerate,
    reversed: _reversed,
    round: _round,
    isinstance: _isinstance,
}

_ALWAYS: dict[Any, Function] = {
    **_FOLDS,
    **{maker: functools.partial(call, maker) for maker in creation.MAKERS},
    itertools.count: Indexed.count,
    type: _type,
    hasattr: _hasattr,
    getattr: _getattr,
    print: _output(print),
    warnings.warn: _output(warnings.warn),
}

_UNREPEATABLE = ("numpy.random.", "random.", "_random.", "secrets.", "time.")


def _module_of(function: Any) -> str:
    owner = getattr(function, "__self__", None)
    return getattr(function, "__module__", None) or type(owner).__module__


def _lifted(result: Any) -> Any:
    """A small array can then be updated with traced values."""
    is_small = type(result) is np.ndarray and result.size <= MAX_CONSTANT_ELEMENTS
    return lift(result) if is_small and result.dtype.kind in "biufc" else result


def _for_traced_arguments(function: Any) -> Function | None:
    if isinstance(function, np.ufunc):
        return lambda *args, **kwargs: function(*map(lift, args), **kwargs)
    if isinstance(getattr(function, "__self__", None), np.ufunc):
        return lambda a, *args, **kwargs: function(lift(a), *args, **kwargs)
    if isinstance(function, type) and issubclass(function, np.number | np.bool_):
        return lambda x: lift(x).astype(function)
    if function in IMPLEMENTATIONS:
        return functools.partial(call, function)
    return _IF_TRACED.get(function)


def substitute(function: Any) -> Any:
    """What to call in place of a function of Python or of NumPy."""
    module = _module_of(function)
    if f"{module}.".startswith(_UNREPEATABLE):
        raise ir.refusal(
            f"{module} gives another value in each call; pass its result as an argument"
        )
    if type(function).__hash__ is None:
        return function
    if function in _ALWAYS:
        return _ALWAYS[function]
    traced = _for_traced_arguments(function)
    is_numpys = module.startswith("numpy") or isinstance(function, np.ufunc)
    if traced is None and not is_numpys:
        is_scipys = module.startswith(("scipy.", "cupyx.scipy."))
        is_plain = inspect.isroutine(function) or inspect.isclass(function)
        return untraceable.of_scipy(function) if is_scipys and is_plain else function

    def substituted(*args: Any, **kwargs: Any) -> Any:
        if traced and _any_traced(args, kwargs):
            return traced(*args, **kwargs)
        result = function(*args, **kwargs)
        return _lifted(result) if is_numpys else result

    return substituted
