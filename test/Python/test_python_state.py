"""Containers, objects, closures and generators in control flow on the device."""

import collections
import contextlib
import dataclasses
import types

import numpy as np
from control_flow import agrees


@dataclasses.dataclass
class Point:
    position: np.ndarray
    steps: int = 0


class Counter:
    __slots__ = ("count",)

    def __init__(self, start):
        self.count = start if start > 1 else 0

    def __call__(self, x):
        if x > 0:
            self.count += 1

    @property
    def sign(self):
        return 1 if self.count % 2 else -1


@agrees
def test_containers_as_state(x, n):
    pair, items, table = (x, 0), [x, 1.0], {"x": x}
    point, fixed, space = Point(x), Point(x), types.SimpleNamespace(k=0)
    window = collections.deque([0.0, 0.0], maxlen=2)
    for i in range(n):
        pair = pair[0] + 1, pair[1] + i
        items[0], items[1] = items[0] * 0.5, items[1] + i
        table = {"x": table["x"] - i}
        point = dataclasses.replace(point, steps=point.steps + 2)
        fixed.position = fixed.position * 1.5
        space.k += i
        window.append(i * 0.5)
    return pair, items, table, point, fixed, space.k, list(window)


@agrees
def test_an_object_as_state(x, n):
    counter = Counter(n)
    for value in x:
        counter(value)
    return counter.count, counter.sign


@agrees
def test_nested_functions(x, n):
    calls = 0

    def step(v):
        nonlocal calls
        calls += 1
        return v / 2 if v.max() > 1 else v + 1

    for i in range(n):

        def shifted(v, by=i):
            return step(v) + by

        x = shifted(x)
    return x, calls


@agrees
def test_python_values_in_a_long_loop(x, n):
    weights, terms = {f"w{i}": i / 7 for i in range(20)}, []
    for i in range(20):
        terms.append(x * weights[f"w{i}"])
    return sum(terms) * n


@agrees
def test_break_from_a_list(x, n):
    for factor in [0.5, 0.25, 2.0]:
        x = x * factor
        if x.max() * n < 1:
            break
    return x, factor


@agrees
def test_an_iterator_in_a_plain_loop(x, n):
    factors = (i / 2 for i in range(30))
    for _ in range(12):
        x = x + next(factors)
    return x * next(factors)


@agrees
def test_folds_of_generators(x, n):
    return (
        sum(x[i % 5] * i for i in range(n + 1)),
        sum([a * b for a, b in zip(x, x[1:], strict=False) if a > -1]),
        max(value for value in x if value < 0),
        min(v.sum() for v in (x, -x)),
        any(x[i] > 0.9 for i in range(100)),
        all(value < n for value in x),
        max((x, -x), key=np.sum),
    )


@agrees
def test_effects_in_a_generator(x, n):
    calls = 0

    class Squarer:
        def square(self, value):
            nonlocal calls
            calls += 1
            return value**2

    squarer = Squarer()
    return sum(squarer.square(value) for value in x), calls


@agrees
def test_with_and_try(x, n):
    for _ in range(n):
        try:
            with np.errstate(all="ignore"), contextlib.nullcontext():
                if x[0] > 4:
                    break
                x = x * 2
        finally:
            x = x + 1
    try:
        return {}["missing"]
    except KeyError:
        return x
