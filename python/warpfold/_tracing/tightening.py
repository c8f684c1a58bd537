"""Makes a traced loop into the one that its author would have written in the dialect.

A `break` or a `return` in the middle of a turn leaves the rest of it in a branch, and
nothing fuses across a branch. But the loop ends there, so most of what the rest
computes is never read, and it may as well be computed:

    p1 = if converged { p } else { r + beta * p }    =>    p1 = r + beta * p
    x1 = if converged { x } else { x + omega * s }   =>    x1 = select(converged, ...)

Then what is carried twice is carried once.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from . import ir
from .folds import move_folds
from .ir import Block, Op, Value
from .liveness import Dependences, Facts, deduce, live_names


def tighten(entry: Block) -> None:
    true = ir.truth_value(True)
    # It may have been made after the ops that come to need it.
    entry.ops.sort(key=lambda op: true not in op.results)
    _pass_less(entry, live_names(entry))
    for block, loop in list(_loops(entry)):
        _Exits(entry, block, loop).flatten()
        _carry_once(block, loop)
        move_folds(block, loop)
    _pass_less(entry, live_names(entry))


def _loops(block: Block) -> Iterator[tuple[Block, Op]]:
    """Inner ones first, each with the block that holds it."""
    for op in block.ops:
        for region in op.regions:
            yield from _loops(region)
        if op.is_loop:
            yield block, op


def _defined_in(branch: Op) -> set[str]:
    ops = (op for side in branch.regions for op in side.ops)
    return {result.name for op in ops for result in op.results}


def _is_elementwise(block: Block) -> bool:
    return not any(op.is_fold for op in block.walk())


class _Exits:
    """The branches that the device decides in one loop."""

    def __init__(self, entry: Block, parent: Block, loop: Op) -> None:
        self.entry, self.parent, self.loop = entry, parent, loop
        (self.body,) = loop.regions
        self.live = live_names(entry)
        self.read_afterwards = self._needed_at_the_end({})
        self.last_sides: set[Block] = set()
        """Those after which the loop ends."""
        self.unread: set[tuple[Block, Value]] = set()
        """A side, and a result of its branch that nothing reads if it is taken."""

    def flatten(self) -> None:
        self._study(self.body, {})
        self._merge_results(self.body)
        self._flatten(self.body)

    def _branches(self, block: Block) -> list[Op]:
        return [
            op
            for op in block.ops
            if op.is_branch
            and (condition := op.regions[0].condition)
            and not condition.on_host
        ]

    def _needed_at_the_end(self, facts: Facts) -> set[str]:
        roots = {value.name for value in self.parent.yields} & self.live
        return Dependences(self.entry, facts, self.loop).needed_by(roots)

    def _study(self, block: Block, path: Facts) -> None:
        for branch in self._branches(block):
            for side, outcome in zip(branch.regions, (True, False), strict=True):
                taken = path | {branch.operands[0]: outcome}
                facts = dict(taken)
                deduce(self.entry, facts, self.loop)
                needed = self.live
                if facts.get(self.body.yields[0].name) is False:
                    self.last_sides.add(side)
                    needed = self._needed_at_the_end(facts)
                for result, value in zip(branch.results, side.yields, strict=True):
                    # A condition may be what ends the loop.
                    is_needed = result.name in needed or result.type == "i1"
                    if value.is_arbitrary or not is_needed:
                        self.unread.add((side, result))
                self._study(side, taken)

    def _merge_results(self, block: Block) -> None:
        """The array of a `return` takes the place of one that is carried anyway."""
        for branch in self._branches(block):
            for side in branch.regions:
                self._merge_results(side)
            kept = [
                i
                for i, result in enumerate(branch.results)
                if result.is_tensor and result.name in self.read_afterwards
            ]
            for i, j in itertools.combinations(list(kept), 2):
                if i in kept and j in kept and self._can_merge(branch, i, j):
                    self._merge(branch, i, j)
                    block.substitute({branch.results[j].name: branch.results[i]})
                    kept.remove(j)

    def _can_merge(self, branch: Op, i: int, j: int) -> bool:
        a, b = branch.results[i], branch.results[j]
        return (a.type, a.shape) == (b.type, b.shape) and all(
            side.yields[i] is side.yields[j] or self.unread & {(side, a), (side, b)}
            for side in branch.regions
        )

    def _merge(self, branch: Op, i: int, j: int) -> None:
        for side in branch.regions:
            if (side, branch.results[j]) not in self.unread:
                side.yields[i] = side.yields[j]
                self.unread.discard((side, branch.results[i]))

    def _flatten(self, block: Block) -> None:
        for branch in self._branches(block):
            for side in branch.regions:
                self._flatten(side)
            if sides := self._sides_to_run_anyway(branch):
                ops = [op for side in sides for op in self._taken_out(side, branch)]
                position = block.ops.index(branch)
                block.ops[position:position] = ops + self._selections(branch, block)

    def _sides_to_run_anyway(self, branch: Op) -> list[Block]:
        safe = [
            side for side in branch.regions if not any(op.may_fail for op in side.ops)
        ]
        cheap = [side for side in safe if _is_elementwise(side)]
        going_on = [side for side in branch.regions if side not in self.last_sides]
        if len(going_on) == 1:
            is_worthwhile = going_on[0] in safe
            return [s for s in safe if s in going_on + cheap] if is_worthwhile else []
        # A side that leaves an array as it is has no pass over it to join.
        both_write = not any(
            result.is_tensor and result.may_be_unchanged and result.name in self.live
            for result in branch.results
        )
        return cheap if len(cheap) == 2 and both_write else []

    def _taken_out(self, side: Block, branch: Op) -> list[Op]:
        """Its ops, with checks that fail only if it would have been taken."""
        ops, side.ops = side.ops, []
        assert side.condition
        if not any(inner.is_check for op in ops for inner in op.walk()):
            return ops
        # Equal shapes are what lets ops fuse, and the ops require them anyway.
        equalities = {
            op.results[0].name
            for op in self.entry.ops
            if op.text.startswith("arith.cmpi eq") and op.text.endswith("index")
        }
        (condition,), true = branch.operands, ir.truth_value(True)

        def weaken(ops: list[Op]) -> Iterator[Op]:
            for op in ops:
                for region in op.regions:
                    region.ops = list(weaken(region.ops))
                if op.is_check and (holds := op.operands[0]) not in equalities:
                    a, b = (holds, true) if side is branch.regions[0] else (true, holds)
                    weaker = ir.new_value("i1", side)
                    text = f"arith.select {condition}, {a}, {b} : i1"
                    yield Op([weaker], text, op.place)
                    op.text = ir.renamed(op.text, {holds: weaker})
                yield op

        return list(weaken(ops))

    def _selections(self, branch: Op, block: Block) -> list[Op]:
        """For the results that no longer come from inside the branch."""
        inside = _defined_in(branch)
        ops, replacements = [], {}
        for i, result in enumerate(branch.results):
            read = [s for s in branch.regions if (s, result) not in self.unread]
            values = list(dict.fromkeys(side.yields[i] for side in read))
            if not values or any(value.name in inside for value in values):
                continue
            if len(values) == 2:
                text = f"arith.select {branch.operands[0]}, {values[0]}, {values[1]}"
                values = [ir.new_value(result.type, block)]
                ops.append(Op(values, f"{text} : {result.type}", branch.place))
            replacements[result.name] = values[0]
        block.substitute(replacements)
        return ops


def _carry_once(block: Block, loop: Op) -> None:
    """Drops what the loop leaves as it is, and what it carries a second time."""
    (body,) = loop.regions
    firsts = loop.inits
    replacements: dict[str, Value] = {}
    carriers: dict[Value, int] = {}
    for i in sorted(range(1, len(firsts)), key=lambda i: firsts[i].is_arbitrary):
        argument, result = body.arguments[i], loop.results[i]
        j = carriers.setdefault(body.yields[i], i)
        if body.yields[i] is argument:
            replacements |= {argument.name: firsts[i], result.name: firsts[i]}
        elif j != i and (firsts[i].is_arbitrary or firsts[i] is firsts[j]):
            replacements[argument.name] = body.arguments[j]
            replacements[result.name] = loop.results[j]
    block.substitute(replacements)


def _pass_less(block: Block, live: set[str]) -> None:
    """Finds others for the results that a branch passes twice, or need not pass."""
    for op in block.ops:
        for region in op.regions:
            _pass_less(region, live)
        if not op.is_branch:
            continue
        rows = zip(op.results, *(side.yields for side in op.regions), strict=True)
        passed = {result: values for result, *values in rows if result.name in live}
        inside = _defined_in(op)
        for result in list(passed):
            if other := _stand_in(result, passed, inside):
                block.substitute({result.name: other})
                del passed[result]


def _stand_in(
    result: Value, passed: dict[Value, list[Value]], inside: set[str]
) -> Value | None:
    own = passed[result]
    read = {value for value in own if not value.is_arbitrary}
    for other, values in passed.items():
        is_alike = (other.type, other.shape) == (result.type, result.shape)
        agrees = all(a is b or a.is_arbitrary for a, b in zip(own, values, strict=True))
        if other is not result and result.is_tensor and is_alike and agrees:
            return other
    return read.pop() if len(read) == 1 and inside.isdisjoint(map(str, read)) else None
