"""Arrays and numbers of each library, on their way in and out of a call."""

import enum
from concurrent.futures import ThreadPoolExecutor

import libraries
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import warpfold as wf
from warpfold._calls import Operands
from warpfold._forms import ArrayForm, NumberForm

library = libraries.fixture_of()
torch_library = libraries.fixture_of("torch-cpu", "torch")

VIEWS = {
    "whole": lambda a: a,
    "transposed": lambda a: a[1].T,
    "permuted": lambda a: a.swapaxes(0, 1),
    "stepped": lambda a: a[1, 2, ::2],
    "column": lambda a: a[1, :, 3:4],
    "stepped in all": lambda a: a[::2, ::2, ::2],
    "reversed": lambda a: a[1, ::-1, ::-2],
    "one element": lambda a: a[1:2, 2:3, 3],
    "empty": lambda a: a[1, :0, ::2],
}


@wf.jit
def add(x, y):
    return x + y


@wf.jit
def total(x):
    return x.sum()


@wf.jit
def increment(x):
    x += 1


def block():
    return np.arange(120.0).reshape(4, 5, 6)


def skip_unless_viewable(library, name):
    if isinstance(library, libraries.Own) and name != "whole":
        pytest.skip("a wf.Array has no views")
    if isinstance(library, libraries.Torch) and name == "reversed":
        pytest.skip("PyTorch has no negative strides")


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_is_read(library, name):
    skip_unless_viewable(library, name)
    view = VIEWS[name](library.put(block()))
    result = add(view, view)
    assert library.owns(result)
    assert_array_equal(library.get(result), 2 * VIEWS[name](block()), strict=True)


@pytest.mark.parametrize("name", [name for name in VIEWS if name != "stepped in all"])
def test_a_view_is_updated_where_it_lies(library, name):
    skip_unless_viewable(library, name)
    array, expected = library.put(block()), block()
    if not library.is_mutable:
        with pytest.raises(ValueError, match="read-only"):
            increment(VIEWS[name](array))
    else:
        increment(VIEWS[name](array))
        VIEWS[name](expected)[...] += 1
    assert_array_equal(library.get(array), expected)


def test_an_array_of_no_axes_is_read_and_updated(library):
    array = library.put(np.array(2.0))
    assert library.get(add(array, array)) == 4
    if library.is_mutable:
        increment(array)
        assert library.get(array) == 3


@pytest.mark.parametrize("dtype", "?bhilBefd")
def test_each_type_comes_back(library, dtype):
    host = np.array([0, 1, 3]).astype(dtype)
    array = library.put(host)
    assert_array_equal(library.get(add(array, array)), host + host, strict=True)


def test_odd_memory_is_read_but_not_updated():
    packed = np.zeros(4, [("tag", "u1"), ("value", "f8")])
    packed["value"] = range(4)
    stepped = np.ones((3, 3, 3, 3))[::2, ::2, ::2, ::2]
    for array in (packed["value"], np.arange(4, dtype=">f8"), stepped):
        assert total(array) == array.sum()
        with pytest.raises(ValueError, match="updated in place.*pass a copy"):
            increment(array)


def test_read_only_and_broadcast_arrays_are_only_read():
    array = np.broadcast_to(np.arange(3.0), (4, 3))
    for view in (array, array.T, array[:, 0], array[0]):
        assert_array_equal(add(view, view), 2 * view)
        with pytest.raises(ValueError, match="read-only"):
            increment(view)


def test_an_update_that_overlaps_another_argument_is_refused():
    @wf.jit
    def accumulate(x, y):
        x += y
        return y.sum()

    array = np.arange(5.0)
    with pytest.raises(ValueError, match="share memory"):
        accumulate(array[1:], array[:-1])
    assert_array_equal(array, range(5))


def test_a_message_has_the_axes_of_the_array_and_not_of_its_memory():
    with pytest.raises(ValueError, match=r"x has shape \(3, 2\)") as caught:
        add(np.ones((2, 3)).T, np.ones((4, 2)))
    assert "y has 4 rows" in str(caught.value)
    assert "x + y" in str(caught.traceback[-1].statement)


def test_an_index_out_of_range_is_raised_at_its_line():
    pick = wf.jit(lambda x, at: x[at])
    with pytest.raises(IndexError, match="^index 7 .* 6 elements") as caught:
        pick(np.ones(6), np.array([0, 7]))
    assert "x[at]" in str(caught.traceback[-1].statement)
    assert pick(np.ones(6), np.array([5])) == 1


def test_an_explanation_has_the_bytes_for_these_sizes():
    small, large = (total.explain(np.ones(size)) for size in (5, 1 << 20))
    assert small.count("launch") == 1 and "x: 40 bytes" in small
    assert large.count("launch") == 2 and "x: 8388608 bytes" in large
    assert "wf." not in large and "arith." not in large


def test_the_key_has_forms_and_no_sizes():
    def key(*leaves):
        return Operands(list(leaves)).key

    assert key(np.ones(3), 1, 2.0) == key(np.ones(0), -7, 0.0)
    assert key(np.ones(9)[::2]) == key(np.ones(9)[::3])
    kinds = [
        1,
        1.0,
        np.float64(1),
        np.array(1.0),
        np.ones(1),
        np.ones(2),
        np.ones(4)[::2],
    ]
    assert len({key(kind) for kind in kinds}) == len(kinds)


def test_forms():
    f8 = np.dtype("f8")
    leaves = [
        enum.IntEnum("Colour", "red").red,
        np.float64(1),
        block()[:1, ::-1, ::2].T,
    ]
    assert Operands(leaves).forms() == [
        NumberForm(np.dtype("i8"), weak=True),
        NumberForm(f8, weak=False),
        ArrayForm(f8, 3, axes=(1, 0), flipped=(1,), stepped=True),
    ]


@pytest.mark.parametrize(
    ("value", "kind", "hint"),
    [
        (np.ones(2, np.clongdouble), TypeError, "complex128"),
        (np.ones(2, np.longdouble), TypeError, "64 bits"),
        (np.array(["a"]), TypeError, "not supported"),
        (np.array([None]), TypeError, "not supported"),
        (np.timedelta64(1, "s"), TypeError, "not supported"),
        (np.ma.ones(2), TypeError, "filled"),
        (np.ones((2, 2)).view(np.matrix), TypeError, "np.asarray"),
        (1 << 63, OverflowError, "int64"),
        (np.ones((2, 2, 2, 2, 2)), ValueError, "reshape"),
    ],
)
def test_what_is_no_operand_is_refused_with_a_hint(value, kind, hint):
    with pytest.raises(kind, match=hint) as caught:
        Operands([1.0, value])
    assert caught.value.operand == 1


def test_any_producer_of_dlpack_is_taken():
    class Old:
        def __init__(self, array):
            self.array = array

        def __dlpack__(self, stream=None):
            return self.array.__dlpack__()

        def __dlpack_device__(self):
            return self.array.__dlpack_device__()

    assert_array_equal(add(Old(block()[0].T), 1), block()[0].T + 1)


def test_gradients_are_not_lost_in_silence(torch_library):
    torch = torch_library.torch
    weight = torch_library.put(np.ones(3)).requires_grad_()
    with pytest.raises(TypeError, match="detach"):
        total(weight)
    with torch.no_grad():
        assert total(weight).item() == 3

    factor = torch_library.put(np.ones(3))
    loss = (weight * factor).sum()
    increment(factor)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_pending_negation_counts(torch_library):
    negated = torch_library.put(np.array([1j, 2j])).conj().imag
    assert negated.is_neg() and total(negated).item() == -3


def test_bfloat16_is_refused_with_a_hint(torch_library):
    with pytest.raises(TypeError, match="bfloat16.*float32"):
        total(torch_library.put(np.ones(3)).bfloat16())


def test_a_result_too_large_is_a_memory_error():
    huge = np.broadcast_to(1.0, 1 << 50)
    with pytest.raises(MemoryError):
        add(huge, huge)
    assert add(np.ones(2), 1).sum() == 4


def test_threads_share_a_function():
    shared = wf.jit(lambda x, k: (x * k).sum())
    with ThreadPoolExecutor(4) as pool:
        sums = pool.map(lambda k: shared(np.ones(100), k), range(200))
    assert list(sums) == [100 * k for k in range(200)]


def test_a_signal_ends_a_call_that_lets_other_threads_run(run_python):
    script = """
        import os, signal, threading, time
        import numpy as np, warpfold as wf

        @wf.jit
        def wait(x, limit):
            while x.sum() < limit:
                x = x * 0.5
            return x

        signal.signal(signal.SIGINT, signal.default_int_handler)
        wait(np.ones(9), 1.0)
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            wait(np.ones(9), 10.0)
        except KeyboardInterrupt:
            print(wait(np.ones(9), 1.0).sum())
    """
    assert run_python(script) == "9.0\n"


def test_asarray_on_the_cpu(library):
    array = library.put(block())
    assert wf.asarray(array) is array
    assert_array_equal(wf.asarray(array, np.int16, device="cpu"), block())
    with pytest.raises(ValueError, match="'cuda:N'"):
        wf.asarray(array, device="tpu")


def test_no_gpu_is_an_error_that_says_so(has_gpu):
    if has_gpu:
        pytest.skip("there is one")
    with pytest.raises(RuntimeError, match="driver|GPU"):
        wf.asarray(np.ones(3), device="cuda")
    wf.synchronize()


def test_importing_brings_no_other_library(run_python):
    script = """
        import sys, warpfold
        libraries = {"numpy", "scipy", "torch", "cupy", "jax"}
        print(libraries & set(sys.modules), "jit" in dir(warpfold))
        from warpfold import *
        print(libraries & set(sys.modules))
    """
    assert run_python(script) == "set() True\n{'numpy'}\n"


@pytest.mark.parametrize("shape", [(2, 2), (40, 70), (31, 300)])
def test_a_stencil_of_slices(library, shape):
    def stencil(u, f):
        change = u[:-1, :-1] - 2 * u[1:, :-1] + 3 * u[:-1, 1:] + f[1:, 1:]
        return change, change.sum()

    u, f = np.random.default_rng(1).integers(0, 99, (2, *shape)).astype(np.float32)
    results = wf.jit(stencil)(library.put(u), library.put(f))
    for result, expected in zip(results, stencil(u, f), strict=True):
        assert_array_equal(library.get(result), expected)
