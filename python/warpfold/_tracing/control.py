"""Branches that the call decides.

Their sides are functions of no arguments, which work by changing variables and arrays.
The tracer runs each, sees what changed, undoes it, and has the op pass it.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import ir, joins, passing
from .ir import Block, Value
from .joins import NOTHING, Summary, settled
from .passing import Sharing, Summaries
from .state import Changes, Slot, State
from .traced import truth

Thunk = Callable[[], Any]

MAX_DEPTH = 64


def raising(exception: Any) -> Any:
    """Marks what the user's own `raise` throws, which a branch turns into a check."""
    exception = exception() if isinstance(exception, type) else exception
    exception._wf_raised_at = ir.users_place()
    if "<traced " in str(exception):
        ir.current().formatted_at = None
    return exception


def refuse_if_handled(exception: Exception) -> None:
    """For one that is raised while tracing code which the call may never reach."""
    is_handled = isinstance(exception, ir.current().handled)
    if is_handled and not isinstance(exception, ir.Refusal):
        raise ir.refusal(
            f"the call decides whether {type(exception).__name__} is raised here, so "
            "`except` cannot catch it; test the condition with `if`"
        ) from None


def forbid(condition: Value, raised: Any) -> None:
    """Has the call raise what the user's code did, if `condition` holds."""
    kinds = type(raised).__mro__
    kind = next(k for k in kinds if k.__module__ in ("builtins", "numpy.linalg"))
    ir.require(ir.negation(condition), kind, str(raised), raised._wf_raised_at)


def new_region(condition: Value | None, is_branch: bool) -> Block:
    outer = ir.current().block
    if len(list(outer.outwards())) > MAX_DEPTH:
        raise ir.error(
            ir.Runaway,
            "the call decides how deep this recursion goes; write it as a loop, or "
            "name what ends it in static_argnames",
        )
    return Block(outer, condition=condition, is_branch=is_branch)


@dataclass
class _Side:
    condition: Value
    block: Block
    changes: Changes = field(default_factory=dict)
    raised: Exception | None = None

    @staticmethod
    def traced(body: Thunk, condition: Value, state: State) -> _Side:
        side = _Side(condition, new_region(condition, is_branch=True))
        try:
            with ir.inside(side.block):
                body()
                side.changes = state.changes()
        except Exception as exception:
            refuse_if_handled(exception)
            if not hasattr(exception, "_wf_raised_at"):
                raise
            side.raised = exception
        state.restore()
        return side

    def apply(self) -> None:
        for slot, (_, value) in self.changes.items():
            slot.set(value)

    def revisit(self, state: State, look: Thunk) -> Any:
        """What `look` finds at the side's end."""
        with ir.inside(self.block):
            self.apply()
            found = look()
        state.restore()
        return found


def branch(
    condition: Any,
    then: Thunk,
    otherwise: Thunk,
    *,
    may_fold: bool = False,
    usually: bool | None = None,
) -> None:
    """`then() if condition else otherwise()`, for their effects.

    With `may_fold`, a reduction is no reason for a branch. `usually` names the side
    that goes on with a loop. If only that side gives a variable another type, such as
    its first array, it keeps it, and reading it after the other side is an error.
    """
    test = truth(condition)
    if isinstance(test, bool):
        (then if test else otherwise)()
        return
    state = State(then, otherwise)
    state.refuse_iterators()
    first = _Side.traced(then, test, state)
    second = _Side.traced(otherwise, ir.negation(test), state)
    if first.raised or second.raised:
        _go_on_unless_raised(*((first, second) if first.raised else (second, first)))
    else:
        _rejoin([first, second], state, may_fold, usually)


def _go_on_unless_raised(raising: _Side, other: _Side) -> None:
    forbid(raising.condition, raising.raised)
    other.block.dissolve()
    other.apply()
    if other.raised:
        raise other.raised


def _rejoin(
    sides: list[_Side], state: State, may_fold: bool, usually: bool | None
) -> None:
    test = sides[0].condition
    slots = [*(sides[0].changes | sides[1].changes)]
    paths: list[Summaries] = [
        side.revisit(state, lambda: passing.summarize(slots)) for side in sides
    ]

    def join(slot: Slot) -> Summary:
        return joins.join(paths[0][slot], paths[1][slot], slot.name, test)

    joined = {slot: join(slot) for slot in slots}
    if usually is not None:
        rare = 1 if usually else 0
        for slot in joined.keys() - sides[rare].changes.keys():
            if paths[rare][slot].is_readable and not joined[slot].is_readable:
                paths[rare][slot] = Summary(is_assigned=False, was_unlike=True)
                joined[slot] = join(slot)

    sharing: Sharing = set()
    for side, own in zip(sides, paths, strict=True):
        gather = functools.partial(passing.gather, own, joined)
        side.block.yields = side.revisit(state, gather)
        sharing |= passing.sharing_of(own, joined, state.time)
    values = _choose(sides, joined, may_fold)
    passing.distribute(joined, values, sharing, paths)


def _can_speculate(block: Block, may_fold: bool) -> bool:
    """Whether running it needlessly can neither fail nor cost more than a launch."""
    folding = ("wf.map", "wf.reduce", "wf.nrm2", "tensor.splat") if may_fold else ()
    return not any(value.is_tensor for value in block.yields) and all(
        op.text.startswith(("arith.", "complex.", "math.", *folding))
        for op in block.walk()
    )


def _choose(sides: list[_Side], joined: Summaries, may_fold: bool) -> list[Value]:
    """The values of the side that is taken."""
    test, blocks = sides[0].condition, [side.block for side in sides]
    if all(_can_speculate(block, may_fold) for block in blocks):
        for block in blocks:
            block.dissolve()
    elif test.on_host:
        ir.have_host_decide(test)
    firsts, seconds = (block.yields for block in blocks)
    chosen = list(map(functools.partial(_without_branch, test), firsts, seconds))
    results = ir.emit_many(f"scf.if {test}", [value.type for value in firsts], *blocks)
    passed = ((slot, kind) for slot in joined for kind in joined[slot].kinds)
    for result, (slot, kind) in zip(results, passed, strict=True):
        result.shape = kind.shape
        result.may_be_unchanged = any(slot not in side.changes for side in sides)
    return [value or result for value, result in zip(chosen, results, strict=True)]


def _without_branch(test: Value, a: Value, b: Value) -> Value | None:
    if a.is_tensor:
        return a if a is b else None
    a, b = b if a.is_arbitrary else a, a if b.is_arbitrary else b
    return ir.select(test, a, b) if ir.is_visible(a) and ir.is_visible(b) else None


def choice(condition: Any, then: Thunk, otherwise: Thunk, may_fold: bool = True) -> Any:
    """`then() if condition else otherwise()`."""
    _wf_value = NOTHING

    def evaluate(thunk: Thunk) -> None:
        nonlocal _wf_value
        _wf_value = thunk()

    sides = (functools.partial(evaluate, thunk) for thunk in (then, otherwise))
    branch(condition, *sides, may_fold=may_fold)
    return settled(_wf_value)
