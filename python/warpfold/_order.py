"""Folds and scans of NumPy's arrays outside `wf.jit`, in the one order."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._float_mode import in_default_mode
from ._tracing import reductions

States = Sequence[Any]
"""An array for each part of a state."""

Combine = Callable[[States, States], States]

_EXTREMES = {
    np.minimum: np.minimum, np.fmin: np.minimum,
    np.maximum: np.maximum, np.fmax: np.maximum,
}  # fmt: skip


def _of_ufunc(ufunc: Any) -> Combine:
    def combine(left: States, right: States) -> States:
        (a,), (b,) = left, right
        result = ufunc(a, b)
        if ufunc in _EXTREMES and a.dtype.kind == "f":
            # NumPy does not promise that -0 is below +0.
            takes_a = np.signbit(a) == (_EXTREMES[ufunc] is np.minimum)
            result = np.where(a == b, np.where(takes_a, a, b), result)
        return [result.astype(a.dtype, copy=False)]

    return combine


def _of_function(function: Any, is_tuple: bool) -> Combine:
    """It gets scalars, as it may branch on them."""

    def combine(left: States, right: States) -> States:
        pairs = zip(zip(*left, strict=True), zip(*right, strict=True), strict=True)
        states = [function(a, b) if is_tuple else (function(*a, *b),) for a, b in pairs]
        return [
            np.array([state[i] for state in states]).astype(x.dtype)
            for i, x in enumerate(left)
        ]

    return combine


def _pair_up(combine: Combine, level: States, lengths: Any) -> States:
    """The next level. The last state of a run of odd length moves up unchanged."""
    odd, halves = lengths % 2, (lengths + 1) // 2
    firsts = 2 * np.arange(halves.sum()) - np.repeat(odd.cumsum() - odd, halves)
    is_paired = np.ones(len(firsts), bool)
    is_paired[halves.cumsum()[odd == 1] - 1] = False
    left = firsts[is_paired]
    pairs = combine([x[left] for x in level], [x[left + 1] for x in level])
    above = [x[firsts] for x in level]
    for x, paired in zip(above, pairs, strict=True):
        x[is_paired] = paired
    return above


def _fold(combine: Combine, level: States, lengths: Any, identity: Any) -> States:
    while lengths.max(initial=0) > 1:
        level, lengths = _pair_up(combine, level, lengths), (lengths + 1) // 2
    parts = zip(level, identity, strict=True)
    results = [np.full(len(lengths), start, x.dtype) for x, start in parts]
    folded = combine([x[lengths > 0] for x in results], level)
    for x, values in zip(results, folded, strict=True):
        x[lengths > 0] = values
    return results


def _scan(
    combine: Combine, terms: States, places: Any, is_exclusive: bool, identity: Any
) -> States:
    """For each bit of its place, a prefix takes in the subtree to its left."""
    prefixes = [x.copy() for x in terms]
    for bit in range(int(places.max(initial=0)).bit_length()):
        right = np.flatnonzero(places >> bit & 1)
        left = right - places[right] % 2**bit - 1
        joined = combine([x[left] for x in prefixes], [x[right] for x in prefixes])
        for x, values in zip(prefixes, joined, strict=True):
            x[right] = values
    lengths = np.ones_like(places)
    if is_exclusive:
        lengths[places == 0] = 0
        prefixes = [x[np.flatnonzero(lengths) - 1] for x in prefixes]
    return _fold(combine, prefixes, lengths, identity)


@in_default_mode
def fold_runs(
    combine: Any, vectors: States, lengths: Any, identity: Any, is_tuple: bool
) -> list[Any]:
    """The fold of each run of `vectors`. The runs follow each other."""

    def walk(pairwise: Combine, terms: States, starts: Any) -> States:
        return _fold(pairwise, terms, lengths, starts)

    return _walked(walk, combine, vectors, identity, is_tuple)


@in_default_mode
def scan_rows(
    combine: Any, arrays: States, identity: Any, is_tuple: bool, is_exclusive: bool
) -> list[Any]:
    """The fold of each prefix along the last axis."""
    shape = arrays[0].shape
    places = np.broadcast_to(np.arange(shape[-1]), shape).ravel()

    def walk(pairwise: Combine, terms: States, starts: Any) -> States:
        return _scan(pairwise, terms, places, is_exclusive, starts)

    results = _walked(walk, combine, [x.ravel() for x in arrays], identity, is_tuple)
    return [x.reshape(shape) for x in results]


def _walked(
    walk: Callable[[Combine, States, Any], States],
    combine: Any,
    vectors: States,
    identity: Any,
    is_tuple: bool,
) -> list[Any]:
    """`walk` takes the user's combiner, terms and identity as compiled code does."""
    terms = [
        x.astype(np.float32) if x.dtype.name in ("float16", "bfloat16") else x
        for x in vectors
    ]
    if isinstance(combine, str | np.ufunc):
        ufunc, (x,), (wide,) = reductions.named_combiner(combine), vectors, terms
        start = None if identity is None else x.dtype.type(identity)
        is_named = start is None or ufunc in reductions.NAMED.values()
        neutral = reductions.neutral(_EXTREMES.get(ufunc, ufunc), wide.dtype)
        pairwise = _of_ufunc(ufunc)
        results = walk(pairwise, terms, [neutral if is_named else start])
        if is_named and start is not None:
            results = pairwise([np.full_like(results[0], start)], results)
    else:
        if identity is None:
            raise TypeError("a combiner needs an identity for each array")
        parts = zip(vectors, identity if is_tuple else [identity], strict=True)
        starts = [x.dtype.type(each) for x, each in parts]
        results = walk(_of_function(combine, is_tuple), terms, starts)
    return [y.astype(x.dtype) for x, y in zip(vectors, results, strict=True)]
