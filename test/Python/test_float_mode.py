"""The caller's rounding mode and flush-to-zero change no result, and are kept."""

import ctypes
import platform
from contextlib import contextmanager

import numpy as np
import pytest
import scipy.sparse

import warpfold as wf

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="sets MXCSR")

MODES = {"down": 0x2000, "up": 0x4000, "to zero": 0x6000, "flush": 0x8040}
ONES = np.ones(3, np.float32)
NUMBERS = (0.1, 0.7, 1e-40)
ROUNDED = np.float32(NUMBERS)


def switch_mode(bits):
    """Gives the mode before."""
    libm, environment = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
    libm.fegetenv(environment)
    before, environment[7] = environment[7], 0x1F80 | bits
    libm.fesetenv(environment)
    return before & 0xE040


@pytest.fixture(params=MODES)
def in_mode(request):
    @contextmanager
    def enter():
        switch_mode(MODES[request.param])
        try:
            yield
        finally:
            assert switch_mode(0) == MODES[request.param]

    return enter


def test_constants(in_mode):
    scale = wf.jit(lambda x: tuple(x * number for number in (0.1, 0.7, 1e-40)))
    with in_mode():
        results = scale(ONES)
    assert [y[0] for y in results] == list(ROUNDED)


def test_static_arguments(in_mode):
    scale = wf.jit(lambda x, a: x * a, static_argnames="a")
    numbers = (np.float32(0), *ROUNDED)
    with in_mode():
        results = [scale(ONES, a) for a in numbers]
    assert tuple(y[0] for y in results) == numbers


def test_arguments(in_mode):
    module = wf.compile("func.func @same(%x: f32) -> f32 { return %x : f32 }")
    with in_mode():
        results = [module.same(number) for number in NUMBERS]
        converted = wf.asarray(NUMBERS, np.float32)
    assert results == list(converted) == list(ROUNDED)


def test_what_the_compiler_folds(in_mode, request):
    text = f"""// {request.node.name}
    func.func @roots() -> (f32, f32) {{
      %two = arith.constant 2.0 : f32
      %five = arith.constant 5.0 : f32
      %below = math.sqrt %two : f32
      %above = math.sqrt %five : f32
      return %below, %above : f32, f32
    }}"""
    with in_mode():
        roots = wf.compile(text).roots()
    assert roots == tuple(np.sqrt(np.float32([2, 5])))


def test_folds_and_matrices_on_the_host(in_mode):
    terms = np.float32([0.1, 0.7, 0.1, 0.2, 1e-40, 1e-40])
    places = np.repeat(np.arange(3), 2)
    A = scipy.sparse.coo_array((terms, (places, places)))
    with in_mode():
        sums = wf.segment_reduce("add", terms, np.arange(0, 7, 2))
        diagonal = wf.matrix(A) @ ONES
    assert list(sums) == list(diagonal) == list(terms[::2] + terms[1::2])


def test_an_error_restores_the_mode(in_mode):
    with in_mode(), pytest.raises(ZeroDivisionError):
        wf.jit(lambda x: x * (1 // 0))(ONES)


def test_parts_that_are_imported_late(run_python, tmp_path):
    script = """
        import ctypes
        import numpy as np, warpfold as wf

        ctypes.CDLL("libm.so.6").fesetround(0x400)
        print(*wf.linalg.cg(np.eye(2), np.ones(2)))
    """
    assert run_python(script, PYTHONPYCACHEPREFIX=tmp_path) == "[1. 1.] 0\n"
