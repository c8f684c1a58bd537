"""What control flow under wf.jit refuses, and what it raises."""

import itertools
import math
import types

import numpy as np
import pytest
import scipy.sparse.linalg
from agreement import assert_agrees
from control_flow import VECTORS, refused

import warpfold as wf


@refused("history grows or shrinks")
def test_growing_list(x, n):
    history = []
    while x.max() > 0.1:
        x = x / 2
        history.append(x.max())
    return history


@refused("factors is an iterator")
def test_an_iterator_on_the_device(x, n):
    factors = iter([1.0, 2.0, 3.0, 4.0])
    for _ in range(n):
        x = x * next(factors)
    return x


@refused("too many")
def test_endless_python_values(x, n):
    for factor in itertools.cycle([0.5, 0.9]):
        x = x * factor
        if x.max() < 0.1:
            return x


@refused("how deep this recursion goes")
def test_endless_recursion(x, n):
    def fibonacci(k):
        return k if k < 2 else fibonacci(k - 1) + fibonacci(k - 2)

    return fibonacci(n)


@refused(r"the result is None on one path and float64\(\?,\) on another")
def test_sometimes_none(x, n):
    if x[0] > 0:
        return None
    return x


@refused("status is 'done' on one path and 'running' on another")
def test_a_string_as_state(x, n):
    status = "running"
    if x[0] > 0:
        status = "done"
    return status


@refused("may or may not reach x")
def test_update_of_one_or_another(x, n):
    y = x if x[0] > 0 else x * 2
    y += 1


@refused("may or may not be a list")
def test_change_to_one_list_or_another(x, n):
    a, b = [x[0]], [x[1]]
    chosen = a if x[0] > 0 else b
    chosen[0] = 5.0
    return a


@refused("`except` cannot catch")
def test_catching_what_the_device_raises(x, n):
    try:
        if x[0] > 0:
            raise RuntimeError
    except RuntimeError:
        return -x
    return x


@refused("`except` cannot catch")
def test_catching_a_division_by_zero(x, n):
    try:
        return 1 / float(x[0])
    except ZeroDivisionError:
        return 0.0


@refused("depends on data")
def test_catching_a_refusal(x, n):
    try:
        return x[x > 0]
    except Exception:
        return x


@refused("a string cannot hold")
def test_formatting(x, n):
    return f"{x.sum():.2f}"


@refused(r"print\(\) cannot depend")
def test_printing(x, n):
    if x[0] > 0:
        print("positive")
    return x


@refused("`if` and `elif` in place of `match`")
def test_matching_a_value(x, n):
    match n:
        case 4:
            return x


@refused("`match` cannot test")
def test_matching_a_truth(x, n):
    match n > 2:
        case True:
            return x


@refused("`match` cannot test")
def test_matching_a_type(x, n):
    match types.SimpleNamespace(parts=(x, n)):
        case types.SimpleNamespace(parts=(np.ndarray(), _)):
            return x


@refused("np.mgrid cannot .* use np.indices")
def test_a_grid_of_traced_size(x, n):
    return np.mgrid[0:1:5j] * x, np.mgrid[: len(x), :3]


@refused("SciPy's cg cannot be traced; use wf.linalg.cg")
def test_a_solver_of_scipys(x, n):
    return scipy.sparse.linalg.cg(np.outer(x, x), x)


def test_raises_where_numpy_does():
    @wf.jit
    def halve(x, n, limit):
        if limit < 0:
            raise ValueError("negative limit")
        assert n >= 0, "negative count"
        for _ in range(n):
            if x.max() < limit:
                break
            if x.min() < -2:
                raise ArithmeticError("too low")
            x = x / 2
        else:
            raise RuntimeError("no convergence")
        return x

    x, low = VECTORS
    assert_agrees(halve, x, 9, 0.1)
    assert_agrees(halve, low, 9, 5.0)
    with pytest.raises(ValueError, match="negative limit"):
        halve(x, 9, -0.1)
    with pytest.raises(AssertionError, match="negative count"):
        halve(x, -1, 0.1)
    with pytest.raises(ArithmeticError, match="too low"):
        halve(low, 9, 0.1)
    with pytest.raises(RuntimeError, match="no convergence"):
        halve(x, 2, 0.1)


def test_no_loop_starts_after_a_raise():
    @wf.jit
    def halve(x, limit):
        if x[0] > 0:
            assert limit > 0
        while abs(x).max() > limit:
            x = x / 2
        return x

    with pytest.raises(AssertionError):
        halve(VECTORS[0], -1.0)


def count_to(goal):
    count = 0.0
    while count != goal:
        count += 1
    return count


def fill_to(x, goal):
    y = np.zeros_like(x)
    while y.max() != goal:
        y += 1
    return y.max()


def nested(x, goal):
    count = 0.0
    while count != goal:
        count = fill_to(x, count + 1) if x[0] > 0 else count_to(goal)
    return count


def swapping(x, goal):
    y = np.zeros_like(x)
    while y[0] != goal:
        y = y[::-1] + 1
    return y[0]


@pytest.mark.parametrize(
    "loop", [lambda x, goal: count_to(goal), fill_to, nested, swapping]
)
def test_a_loop_ends_after_a_fault(loop):
    gathered = wf.jit(lambda x, k: loop(x, x[k].sum()))
    x = np.array([1.0, 3.0])
    with pytest.raises(IndexError):
        gathered(x, np.array([0, 2]))
    assert gathered(x, np.array([0, 1])) == 4

    @wf.jit
    def asserted(x, goal):
        assert goal > x.max()
        return loop(x, goal) * x

    with pytest.raises(AssertionError):
        asserted(x, -1.0)
    assert list(asserted(x, 4.0)) == [4, 12]


@pytest.mark.parametrize(
    ("function", "kind"),
    [
        (lambda a: math.sqrt(a - 1), ValueError),
        (lambda a: math.log(a), ValueError),
        (lambda a: math.exp(a + 1000), OverflowError),
        (lambda a: int(a * math.inf), ValueError),
        (lambda a: 1 / a, ZeroDivisionError),
        (lambda a: (1.0, 2.0)[int(a) + 2], IndexError),
    ],
)
def test_pythons_numbers_raise_as_in_python(function, kind):
    with pytest.raises(kind):
        function(0.0)
    with pytest.raises(kind):
        wf.jit(function)(0.0)


def test_a_variable_that_no_turn_assigned_is_unbound():
    @wf.jit
    def first_above(x, limit):
        for i in range(len(x)):
            if x[i] > limit:
                found = i
                break
        return found

    assert first_above(VECTORS[0], 1.0) == 2
    with pytest.raises(UnboundLocalError, match="found has not been assigned"):
        first_above(VECTORS[0], 9.0)
