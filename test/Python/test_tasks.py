"""The ways of a CPU's tasks through arrays that are long enough for vectors."""

import signal

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import warpfold as wf

RANDOM = np.random.default_rng(0)


def whole_numbers(*shape):
    """Their sums are exact in any order."""
    return RANDOM.integers(-99, 99, shape).astype(np.float32)


INDEX_TESTS = {
    "concatenate": lambda x, k: np.concatenate([x, x[k:] * 2, x[::-1]]),
    "roll": lambda x, k: np.roll(x, k) - np.roll(x[::-1], -k),
    "pad": lambda x, k: np.pad(x[None] * x[:3, None], ((1, 2), (k, 40)), mode="edge"),
    "convolve": lambda x, k: np.convolve(x, x[: k + 1], "same"),
    "equal": lambda x, k: np.where(k - np.arange(len(x)) == 0, x, -x),
    "wrap": lambda x, k: np.where(np.arange(len(x)) + (2**63 - 1 - k) > 7, x, -x),
    "unsigned": lambda x, k: x * ((np.arange(len(x)) - k).astype(np.uint64) < 50),
}


@pytest.mark.parametrize("name", INDEX_TESTS)
def test_indices_whose_tests_change_along_a_line(name):
    function = INDEX_TESTS[name]
    compiled = wf.jit(function)
    for length, k in (3, 1), (70, 4), (70, 33), (2500, 0), (2500, 20), (2500, 1100):
        x = whole_numbers(length)
        assert_array_equal(compiled(x, k), function(x, k))


def test_a_line_that_leaves_its_array():
    shifted = wf.jit(lambda x, k: x[np.arange(len(x)) + k])
    x = whole_numbers(2500)
    assert_array_equal(shifted(x, -300), np.roll(x, 300))
    with pytest.raises(IndexError, match="index 2500 is out of"):
        shifted(x, 300)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_extremes_order_zeros_and_keep_nans(dtype):
    extremes = wf.jit(lambda x: (x.min(), x.max(), x.argmin(), x.argmax()))
    for length in 2, 67, 9001:
        for place in 0, length // 3, length - 1:
            for usual, odd in (0.0, -0.0), (-0.0, 0.0), (1, np.nan), (1, 2), (1, -2):
                x = np.full(length, usual, dtype)
                x[place] = odd
                least, greatest, *places = extremes(x)
                assert_array_equal([least, greatest], [x.min(), x.max()])
                assert places == [x.argmin(), x.argmax()]
                assert usual != 0 or (np.signbit(least) and not np.signbit(greatest))


REMAINDERS = """
func.func @fold(%A: $M, %x: tensor<?xf64>) -> tensor<?xf64> {
  %y = wf.spmv %A, %x : $M, tensor<?xf64> identity 0.0 : f64 add {
  ^bb0(%a: f64, %b: f64):
    %sum = arith.addf %a, %b : f64
    wf.yield %sum : f64
  } mul {
  ^bb0(%a: f64, %b: f64):
    %rest = arith.remf %a, %b : f64
    wf.yield %rest : f64
  }
  return %y : tensor<?xf64>
}"""


def slow_fold(kind, length):
    """A call with one group, whose terms are long divisions."""
    x, y, ends = np.full(length, 1e300), np.array([3e-300]), np.int32([0, length])
    if kind == "segment":
        return lambda: sum_remainders(x, y[0], ends)
    module = wf.compile(REMAINDERS.replace("$M", f"!wf.matrix<{kind}, f64, i32>"))
    A = wf.matrix(((x, np.zeros(length, np.int32), ends), (1, 1)), kind)
    return lambda: module.fold(A, y)


@wf.jit
def sum_remainders(x, y, ends):
    return wf.segment_reduce("add", np.fmod(x, y), ends)


@pytest.mark.parametrize("kind", ["segment", "csr", "packed"])
def test_signals_are_heard_within_a_long_group(kind):
    """Those that come while nobody listens count as one."""
    slow_fold(kind, 9)()
    call, heard = slow_fold(kind, 1 << 21), []

    def listen(*_):
        heard.append(True)
        if len(heard) == 5:
            raise InterruptedError

    before = signal.signal(signal.SIGVTALRM, listen)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
    try:
        with pytest.raises(InterruptedError):
            call()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
