"""Python's loops and jumps under wf.jit, against the same in NumPy."""

import itertools

import numpy as np
from control_flow import agrees
from numpy.linalg import norm


@agrees
def test_ranges(x, n):
    total = 0
    for i in range(n, -3, -2):
        total += i
    for i in range(2, 30, n + 1):
        total = total * 3 % 101 + i
    for i in reversed(range(n)):
        total = total * 2 + i
    return total, len(range(3, n))


@agrees
def test_loop_else(x, n):
    for i in range(n):
        if x[i % 5] > 1:
            break
    else:
        i = -1
    return i


@agrees
def test_return_from_nested_loops(x, n):
    for i in range(n):
        for j in range(len(x)):
            if x[j] < 0:
                continue
            if i * x[j] > 3:
                return x * i, j
            x[j] += 0.25
    return x, -1


@agrees
def test_two_returns_around_an_update(x, n):
    y = x.copy()
    for _ in range(n):
        if y[0] > 3:
            return y
        y += 1
        if y[1] > 2:
            return y
    return y


@agrees
def test_enumerate_and_zip(x, n):
    y = np.zeros_like(x)
    for i, (a, b) in enumerate(zip(x, x[::-1], strict=True)):
        y[i] = a * n + b
    for a, b in np.stack([x, y], 1):
        n = n + a * b
    return y, n


@agrees
def test_endless_count(x, n):
    for k in itertools.count(1):
        x = x / 2
        if abs(x).max() * n < 0.01:
            return x, k


@agrees
def test_assignment_expression(x, n):
    while (size := norm(x)) > 1 / (n + 1):
        x = x / 2
    return size


@agrees
def test_first_set_in_a_loop(x, n):
    while x.max() > 0.1:
        y = x * n
        x = x / 2
    return y


@agrees
def test_first_set_in_some_turn(x, n):
    for i in range(len(x)):
        if x[i] < 0:
            last = x * i + n
    return last


@agrees
def test_none_at_first(x, n):
    previous = None
    for _ in range(n):
        if previous is not None and norm(x - previous) < 0.1:
            break
        previous, x = x, x / 2
    return x


@agrees
def test_none_at_first_in_a_long_loop(x, n):
    best = None
    for i in range(5000):
        if best is None or x[i % 5] * n < best:
            best = x[i % 5] * n
    return best


@agrees
def test_a_number_becomes_an_array(x, n):
    total = 0
    for i in range(n + 1):
        total = total + x * i
    return total


@agrees
def test_integers_become_floats(x, n):
    y = np.arange(len(x))
    for _ in range(n + 1):
        y = y / 2
    return y


@agrees
def test_swapped_buffers(x, n):
    u, v = x.copy(), x.copy()
    for _ in range(n):
        v[1:-1] = (u[2:] + u[:-2]) / 2
        u, v = v, u
    return u, v


@agrees
def test_updates_through_an_older_view(x, n):
    inner = x[1:-1]
    for i in range(n):
        if x[i % 5] > 0:
            inner *= 0.5
        else:
            x[0] += inner.sum()


@agrees
def test_rows_are_views(x, n):
    table = np.stack([x, x * n], 1)
    for row in table:
        if row[0] > 0:
            row *= 2
    return table


@agrees
def test_collatz(x, n):
    n, steps = n + 15, 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


@agrees
def test_bisection(x, n):
    low, high = 0, n + 2
    while high - low > 1e-9:
        middle = (low + high) / 2
        if middle * middle > n + 1:
            high = middle
        else:
            low = middle
    return (low + high) / 2


@agrees
def test_mandelbrot(x, n):
    re, im, counts = np.zeros_like(x), np.zeros_like(x), np.zeros(x.shape, int)
    for _ in range(n):
        inside = re**2 + im**2 <= 4
        if not inside.any():
            break
        re, im = (
            np.where(inside, re**2 - im**2 + x, re),
            np.where(inside, 2 * re * im + 0.3, im),
        )
        counts += inside
    return counts


@agrees
def test_descent_with_a_line_search(x, n):
    def cost(v):
        return np.sum(v**4 + v**2)

    for _ in range(n):
        gradient, t = 4 * x**3 + 2 * x, 1
        if norm(gradient) < 1e-3:
            break
        while cost(x - t * gradient) > cost(x) - 0.3 * t * gradient @ gradient:
            t *= 0.5
        x -= t * gradient
    return x


@agrees
def test_v_cycle(x, n):
    def cycle(levels, v):
        if not levels:
            return v
        for _ in range(n):
            v = v * levels[0]
        v[::2] += cycle(levels[1:], v[::2].copy())
        return v

    return cycle([0.9, 0.8, 0.7], x.copy())
