"""`wf.scatter`, `ufunc.at`, `np.bincount`, and assignment through an index."""

import libraries
import numpy as np
import pytest
from agreement import assert_agrees
from numpy.testing import assert_array_equal
from test_order import total, uneven

import warpfold as wf

library = libraries.fixture_of()
random = np.random.default_rng(0)

summed = wf.jit(lambda x, index, size: wf.scatter("add", x, index, size))


def define(statements, parameters):
    scope = {"np": np, "wf": wf}
    exec(f"def f({', '.join(parameters)}):\n    {statements}", scope)
    return scope["f"]


@pytest.mark.parametrize("row", [(), (3,)])
def test_a_bin_has_the_bits_of_its_own_fold(library, row):
    x, index = uneven((3000, *row), np.float32), random.integers(0, 290, 3000)
    x[index == 7] *= 1e30
    zero = np.zeros(row, np.float32)
    expected = [zero + total(x[index == k]) for k in range(300)]
    for function in (summed, lambda *args: wf.scatter("add", *args)):
        result = function(library.put(x), library.put(index), 300)
        assert_array_equal(library.get(result), expected, strict=True)


@pytest.mark.parametrize(
    ("leading", "row"),
    [((1,), (2,)), ((4, 3), ()), ((5,), (2, 3)), ((), (1,)), ((0,), ())],
)
def test_shapes(leading, row):
    x = uneven(leading + row, np.float64)
    assert_agrees(summed, x, random.integers(0, 3, leading, np.uint8), 4, ulps=0)


def test_a_tuple_with_a_function_and_a_scalar():
    def later(a, b):
        return (b[0] if b[1] else a[0]), a[1] + b[1]

    def f(x, index):
        return (
            wf.scatter(later, (x, 1), index, 5, identity=(-1, 0)),
            wf.scatter("max", x, index * 0, 1, identity=100),
        )

    x, index = np.arange(6, dtype=np.float16), np.array([3, 0, 3, 1, 0, 3], np.int32)
    (last, count), _ = assert_agrees(f, x, index, ulps=0)(x, index)
    assert (list(last), list(count)) == ([4, 3, -1, 5, -1], [2, 1, 0, 3, 0])


@pytest.mark.parametrize(
    ("dtype", "names"),
    [
        (bool, "and xor"),
        (np.int8, "add min"),
        (np.uint16, "min max or"),
        (np.uint64, "max"),
        (np.float16, "min"),
        (np.float32, "max minnum"),
        (np.float64, "min maxnum"),
    ],
)
def test_what_is_order_free_is_not_sorted(dtype, names):
    def f(x, index):
        return [wf.scatter(name, x, index, 70) for name in names.split()]

    x, index = random.integers(-200, 200, 150), random.integers(0, 70, 150)
    if np.dtype(dtype).kind == "f":
        x = np.array([np.nan, -np.nan, np.inf, -np.inf, -2, -1, 3e-7, 5])[x % 8]
    x = (x > 0 if dtype is bool else x).astype(dtype)
    assert "move_keys" not in assert_agrees(f, x, index, ulps=0).explain(x, index)


def test_a_tally_tells_the_zeros_apart():
    f = wf.jit(lambda x, k: [wf.scatter(name, x, k, 3) for name in ("min", "max")])
    results = f(np.array([0.0, -0.0, -0.0, 0.0, -0.0]), np.array([0, 0, 1, 1, 2]))
    assert np.signbit(results).tolist() == [[True] * 3, [False, False, True]]


@pytest.mark.parametrize("value", [np.float32(0.1), np.complex64(0.1 - 3j), np.int8(7)])
def test_a_scalar_has_the_bits_of_its_copies(value):
    index = np.repeat(np.arange(40), np.arange(40) ** 2)
    expected = summed(np.full(len(index), value), index, 41)
    assert_array_equal(summed(value, index, 41), expected, strict=True)
    assert "move_keys" not in summed.explain(value, index, 41)


def test_an_updated_splat_is_none():
    def f(index, at):
        x = np.zeros(len(index))
        x[at] = 2
        return wf.scatter("add", x, index, 3)

    assert_agrees(f, np.array([2, 1, 0, 1]), np.int64(3))


ARRAYS = {
    "x": uneven(6, np.float32),
    "m": uneven((4, 5), np.float64),
    "n": np.arange(6, dtype=np.int16),
    "b": np.arange(6) % 2 == 0,
    "k": np.array([3, -1, 0, 3, -4, 3, 1]),
    "j": np.array([0, 2, 2, 0, 1, 0, 1], np.uint8),
    "v": uneven(7, np.float64, seed=1),
}


@pytest.mark.parametrize(
    "statements",
    [
        "np.add.at(x, k, v); np.subtract.at(n, j, k)",
        "np.multiply.at(m[::-1], k[:, None], v[:5]); np.maximum.at(n, k, 3)",
        "np.add.at(m, k, v[:, None] * m[0])",
        "np.minimum.at(m, (slice(1, None), k), v)",
        "np.add.at(m, (k[:, None], j), 1.5)",
        "np.fmax.at(m, (-2, k), v); np.logical_xor.at(b, k, v)",
        "np.negative.at(x, b); np.divide.at(m, 1, 3); np.add.at(b, [1, 1], True)",
        "return np.bincount(j, minlength=5), np.bincount(j, v, len(x))",
        "x[k] = v; n[j] = 9",
        "x[k] += v",
        "m[k] = v[:, None]; m[..., j] = 0",
        "m[:, k] = v",
        "m[k, j] = v",
        "x[k[:0]] = v[:0]; np.add.at(x, k[:0], 1)",
    ],
)
def test_writes_agree_with_numpy(statements):
    assert_agrees(define(statements, ARRAYS), *ARRAYS.values())


def test_an_element_that_no_index_names_keeps_its_bits():
    @wf.jit
    def f(x, index):
        np.add.at(x, index, 1)
        np.fmin.at(x, index, 0.5)

    x = np.array([-0.0, np.nan, 3])
    f(x, np.array([2, 2]))
    assert x.tobytes() == np.array([-0.0, np.nan, 0.5]).tobytes()


def test_repeated_assembly_sorts_once():
    def relax(u, cells, turns):
        for _ in range(turns):
            load = np.zeros_like(u)
            np.add.at(load, cells, u[cells].mean(axis=1)[:, None])
            u = u + load / 64
        return u

    arguments = uneven(50, np.float64), random.integers(-50, 50, (90, 3)), 4
    before, turn = (
        assert_agrees(relax, *arguments).explain(*arguments).split("each turn")
    )
    assert "move_keys" in before and "move_keys" not in turn


@pytest.mark.parametrize(
    ("kind", "statements", "match"),
    [
        (IndexError, "np.add.at(x, k * 2, 1)", "index 6 is out of range for 6 bins"),
        (IndexError, "x[k - 3] = v", "index -7 is out of range for 6 bins"),
        (IndexError, "m[j, k + 2] = 1", "index 5 is out of range for 5 elements"),
        (IndexError, "return np.bincount(j, minlength=2)", "index 2 is out of range"),
        (ValueError, "np.add.at(x, k, x)", "broadcast"),
        (TypeError, "return np.bincount(j)", "give a minlength"),
        (TypeError, "np.power.at(x, k, 2)", "one after the other"),
        (TypeError, "np.add.at(n, k, v)", "convert float64 to int16"),
        (TypeError, "np.minimum.at(n, k, k)", "convert int64 to int16"),
    ],
)
def test_errors(kind, statements, match):
    with pytest.raises(kind, match=match):
        wf.jit(define(statements, ARRAYS))(*(x.copy() for x in ARRAYS.values()))


@pytest.mark.parametrize("function", [summed, summed.__wrapped__])
def test_scatter_refuses_alike_traced_or_not(function):
    x, index = np.ones(2), np.array([0, -1])
    for kind, arguments, match in [
        (IndexError, (x, index, 3), "index -1 is out of range for 3 bins"),
        (ValueError, (x, index, -1), "number of bins is negative"),
        (ValueError, (np.ones(3), index, 3), "does not start with"),
        (TypeError, (x, x, 3), "integers, not float64"),
    ]:
        with pytest.raises(kind, match=match):
            function(*arguments)
