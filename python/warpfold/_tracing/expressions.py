"""Rewrites what needs no new statement: `and`, `or`, `not`, calls, reads and raises."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from . import syntax
from .syntax import Function, code, expression

_FOLDING = ("sum", "min", "max", "any", "all")


def _binds(nodes: Sequence[ast.AST]) -> bool:
    """Whether they would mean something else inside a lambda."""
    return syntax.has(nodes, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await)


class Expressions(ast.NodeTransformer):
    """For a function and all that it holds."""

    def __init__(self, function: Function) -> None:
        self.joined: set[str] = set()
        """The variables that may hold a provisional value."""
        for node in ast.walk(function):
            if isinstance(node, (ast.If, *syntax.LOOPS)):
                self.joined |= syntax.assigned([node])
            elif isinstance(node, ast.Nonlocal):
                self.joined.update(node.names)
        if isinstance(function, ast.FunctionDef) and any(
            syntax.may_jump(statement) for statement in function.body[:-1]
        ):
            self.joined |= syntax.assigned(function.body)
        self.receiver = [*function.args.posonlyargs, *function.args.args][:1]

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id in self.joined and isinstance(node.ctx, ast.Load):
            return expression("_wf.settled(NAME)", node, NAME=node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load) or node.attr.startswith("__"):
            return node
        template = f"_wf_capture.attribute(V, {node.attr!r})"
        return expression(template, node, V=node.value)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        is_one_index = not isinstance(node.slice, ast.Slice | ast.Tuple | ast.Constant)
        if is_one_index and isinstance(node.ctx, ast.Load):
            return expression(
                "_wf.subscript(V, KEY)", node, V=node.value, KEY=node.slice
            )
        return node

    def visit_ClassDef(self, node: ast.AST) -> Any:
        return node

    visit_MatchValue = visit_MatchClass = visit_MatchMapping = visit_ClassDef

    def visit_Match(self, node: ast.Match) -> Any:
        kinds: list[ast.expr] = []
        for pattern in syntax.walk(case.pattern for case in node.cases):
            if isinstance(pattern, ast.MatchClass):
                kinds.append(pattern.cls)
            elif isinstance(pattern, ast.MatchSingleton) and pattern.value is not None:
                kinds.append(expression("True.__class__", node))
        self.generic_visit(node)
        template = "_wf_capture.subject(V, KINDS)"
        node.subject = expression(template, node, V=node.subject, KINDS=kinds)
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        match node:
            case ast.Call(ast.Name("super"), []) if self.receiver:
                # It finds its arguments only in the method's own frame.
                return expression(f"super(__class__, {self.receiver[0].arg})", node)
            case ast.Call(
                ast.Name(name), [ast.GeneratorExp() | ast.ListComp() as items], []
            ) if name in _FOLDING and (folded := self._folded(node, items)):
                return folded
        self.generic_visit(node)
        node.func = expression("_wf_capture.callee(F)", node, F=node.func)
        return node

    def _folded(self, call: ast.Call, items: ast.GeneratorExp | ast.ListComp) -> Any:
        """`sum(f(i) for i in range(n))` may have to be a loop on the device."""
        (clause, *others), target = items.generators, items.generators[0].target
        names = target.elts if isinstance(target, ast.Tuple) else [target]
        is_flat = all(isinstance(name, ast.Name) for name in names)
        if others or not is_flat or _binds([items]):
            return None
        head = f"lambda {', '.join(map(ast.unparse, names))}"
        keep: Any = expression("True", call)
        if clause.ifs:
            keep = self._condition(
                ast.copy_location(ast.BoolOp(ast.And(), clause.ifs), call)
            )
        return expression(
            f"_wf_capture.folded(F, ITEMS, {head}: ELEMENT, {head}: KEEP, "
            f"{len(names) if isinstance(target, ast.Tuple) else None}, "
            f"{isinstance(items, ast.ListComp)})",
            call,
            F=self.visit(call.func),
            ITEMS=self.visit(clause.iter),
            ELEMENT=self.visit(items.elt),
            KEEP=keep,
        )

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if (
            isinstance(node.target, ast.Name)
            and (name := node.target.id) in self.joined
        ):
            return [*code(f"{name} = _wf.settled({name})", node), node]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        # A nonlocal name takes no annotation.
        if node.value is None:
            return code("pass", node)
        return self.visit(
            ast.copy_location(ast.Assign([node.target], node.value), node)
        )

    def visit_Assign(self, node: ast.Assign) -> Any:
        self.generic_visit(node)
        node.value = unpacked(node.targets, node.value)
        return node

    def visit_Raise(self, node: ast.Raise) -> Any:
        self.generic_visit(node)
        node.exc = node.exc and expression("_wf.raising(E)", node, E=node.exc)
        return node

    def visit_Assert(self, node: ast.Assert) -> Any:
        raising = f"raise AssertionError({'MESSAGE' if node.msg else ''})"
        template = f"if __debug__ and not TEST: {raising}"
        return self.visit(code(template, node, TEST=node.test, MESSAGE=node.msg)[0])

    def visit_Try(self, node: ast.Try) -> Any:
        self.generic_visit(node)
        if not node.handlers:
            return node
        anything = expression("BaseException", node)
        kinds = [
            handler.type or anything
            for handler in node.handlers
            if not isinstance(handler.body[-1], ast.Raise)
        ]
        template = "try:\n with _wf.handling(KINDS): BODY\nexcept _wf.Refusal: raise"
        (guarded,) = code(template, node, KINDS=kinds, BODY=node.body)
        node.body, node.handlers = guarded.body, guarded.handlers + node.handlers
        return node

    def _condition(self, node: ast.expr) -> Any:
        """Only its truth matters, so the operands of its `and`s may be of any types."""
        if isinstance(node, ast.BoolOp):
            node.values = [self._condition(value) for value in node.values]
            return _chained(node)
        return expression("_wf.test(V)", node, V=self.visit(node))

    def visit_If(self, node: ast.If | ast.While) -> Any:
        test, node.test = node.test, ast.Constant(None)
        self.generic_visit(node)
        node.test = test if isinstance(test, ast.Constant) else self._condition(test)
        return node

    visit_While = visit_If

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if not isinstance(node.op, ast.Not):
            return self.generic_visit(node)
        return expression("_wf.not_(V)", node, V=self._condition(node.operand))

    def visit_BoolOp(self, node: ast.BoolOp) -> Any:
        self.generic_visit(node)
        return _chained(node)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        node.test = self._condition(node.test)
        node.body, node.orelse = self.visit(node.body), self.visit(node.orelse)
        if _binds([node.body, node.orelse]):
            return node
        template = "_wf.choice(TEST, lambda: A, lambda: B)"
        return expression(template, node, TEST=node.test, A=node.body, B=node.orelse)

    def visit_Compare(self, node: ast.Compare) -> Any:
        self.generic_visit(node)
        is_lazy = not _binds(node.comparators[1:])
        return _unchained(node.left, node.ops, node.comparators) if is_lazy else node


def unpacked(targets: Sequence[ast.expr], value: ast.expr) -> Any:
    """An array can be taken apart into as many names as it turns out to have rows."""
    match targets:
        case [ast.Tuple(names) | ast.List(names)] if not syntax.has(names, ast.Starred):
            return expression(f"_wf.unpacked(V, {len(names)})", value, V=value)
    return value


def _chained(node: ast.BoolOp) -> Any:
    if _binds(node.values[1:]):
        return node
    name = "and_" if isinstance(node.op, ast.And) else "or_"
    *values, result = node.values
    for value in reversed(values):
        result = expression(f"_wf.{name}(A, lambda: B)", node, A=value, B=result)
    return result


_TESTS = {
    ast.Is: "_wf.is_(A, B)",
    ast.IsNot: "_wf.not_(_wf.is_(A, B))",
    ast.In: "_wf.in_(A, B)",
    ast.NotIn: "_wf.not_(_wf.in_(A, B))",
}


def _compared(a: ast.expr, op: ast.cmpop, b: ast.expr) -> Any:
    if type(op) in _TESTS:
        return expression(_TESTS[type(op)], a, A=a, B=b)
    return ast.copy_location(ast.Compare(a, [op], [b]), a)


def _unchained(a: ast.expr, ops: list[ast.cmpop], others: list[ast.expr]) -> Any:
    if len(ops) == 1:
        return _compared(a, ops[0], others[0])
    left, middle = expression("_wf_left", a), expression("_wf_middle", a)
    return expression(
        "(lambda _wf_left, _wf_middle: _wf.and_(FIRST, lambda: REST))(A, B)",
        a,
        FIRST=_compared(left, ops[0], middle),
        REST=_unchained(middle, ops[1:], others[1:]),
        A=a,
        B=others[0],
    )
