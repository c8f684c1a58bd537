"""Python's conditions and branches under wf.jit, against the same in NumPy."""

import math

import numpy as np
import pytest
from agreement import assert_agrees
from control_flow import VECTORS, agrees

import warpfold as wf


@agrees
def test_chain_of_branches(x, n):
    if x[0] > 1:
        y = x + 1
    elif x.sum() > 0 and not n > 3:
        y = x * n
    elif -1 < x[1] <= 0.25 or n == 1:
        y = -x
    else:
        y = x
    return y if n % 2 else y * 2


@agrees
def test_operands_of_and_or(x, n):
    return n and 7, n or 9, x[0] > 0 and x[1] > 0, not n, (n > 1) is True


@agrees
def test_guarded_index(x, n):
    return x[n] if n < len(x) and x[n] > 0 else x[0]


@agrees
def test_membership(x, n):
    return n in (1, 12), n not in [0], n in range(0, 20, 4)


@agrees
def test_a_table_of_numbers(x, n):
    weights = [1.0, 2, x[0]]
    for i in range(n):
        x = x * weights[i % 3] + weights[-1 - i % 2]
    return x


@agrees
def test_one_side_rebinds_what_the_other_updates(x, n):
    y = x.copy()
    for limit in (0, 1):
        if x[0] > limit:
            x -= y
            if x[1] > n:
                y = x + 1
                return y
            continue
        y += 1
    return x


@agrees
def test_set_and_read_on_one_condition(x, n):
    is_positive = x[0] > 0
    if is_positive:
        y = x * 2
    x = x + n
    if is_positive:
        x = x + y
    return x


@agrees
def test_shapes_that_the_host_chooses(x, n):
    return (x[:2] if n > 2 else x) * 2


@agrees
def test_builtins_and_math(x, n):
    a = float(x[0])
    return (
        (min(a, 0.0), max(n, 3, 2), abs(a), round(a * 3), int(a), divmod(n, 5)),
        (math.sqrt(n), math.floor(a), math.hypot(a, n, 1), math.isclose(a, 0.5)),
        (isinstance(n, int), isinstance(x, np.ndarray), type(a) is float, sum(x)),
    )


@agrees
def test_matching(x, n):
    match x.ndim, "mode":
        case 1, str(mode) if mode:
            if n > 1:
                return x * 2
    return x


def test_a_side_that_is_not_taken_checks_nothing():
    def element(x, i):
        return x[i] if x[0] > 0 else x[0]

    assert_agrees(element, VECTORS[1], 50)
    with pytest.raises(IndexError):
        wf.jit(element)(VECTORS[0], 50)


@agrees
def test_matching_that_only_binds_traced_values(x, n):
    match x.shape, n, True:
        case (length,), None, _:
            return x
        case (length,), count, str():
            return -x
        case (length,), count, _:
            return x * length + count
