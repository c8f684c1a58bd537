"""Finds that two positions from the device lie a distance apart that the host knows.

So `x[i * k : (i + 1) * k]` has room and threads for `k` elements, and not for all of x.
"""

from collections import Counter

from . import indices, ir
from .indices import Extent, Index
from .ir import Value

Polynomial = Counter[tuple[Value, ...]]
"""The coefficient of each product."""

_MAX_DEPTH = 6


def _expanded(value: Value, depth: int = _MAX_DEPTH) -> Polynomial:
    if value.constant is not None:
        return Counter({(): int(value.constant)})
    if not value.formula or not depth or value.type not in ("i64", "index"):
        return Counter({(value,): 1})
    name, operands = value.formula
    if name == "arith.index_cast" and operands[0].type in ("i64", "index"):
        return _expanded(operands[0], depth)
    if name not in ("arith.addi", "arith.subi", "arith.muli"):
        return Counter({(value,): 1})
    a, b = (_expanded(operand, depth - 1) for operand in operands)
    if name != "arith.muli":
        (a.update if name == "arith.addi" else a.subtract)(b)
        return a
    product: Polynomial = Counter()
    for left, times in a.items():
        for right, more in b.items():
            product[tuple(sorted(left + right, key=str))] += times * more
    return product


def _as_index(value: Value) -> Index:
    is_index = value.type == "index"
    return Index(value if is_index else ir.convert("arith.index_cast", value, "index"))


def between(start: Extent, stop: Extent) -> Extent | None:
    """`stop - start`, if the host can compute it."""
    difference = stop - start
    if indices.is_on_host(difference):
        return difference
    terms = _expanded(indices.value_of(difference))
    terms = Counter({factors: times for factors, times in terms.items() if times})
    if not all(factor.on_host for factors in terms for factor in factors):
        return None
    if any(abs(times) >= 2**31 for times in terms.values()):
        return None
    return sum(
        (indices.product(map(_as_index, f)) * times for f, times in terms.items()), 0
    )
