"""Compares a function under wf.jit with the same function in NumPy."""

import copy
import warnings

import numpy as np

import warpfold as wf
from warpfold import _trees


def _owner(array):
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def duplicate(args):
    """A deep copy, in which a view is the same view of a copy of its memory."""
    leaves, copies = [], {}
    _trees.flatten(args, leaves)
    for view in leaves:
        if isinstance(view, np.ndarray) and (owner := _owner(view)) is not view:
            memory = copies.setdefault(id(owner), owner.copy("K"))
            offset = (view.ctypes.data - owner.ctypes.data) * bool(view.size)
            copies[id(view)] = np.ndarray(
                view.shape, view.dtype, memory.ravel("K"), offset, view.strides
            )
            copies[id(view)].flags.writeable = view.flags.writeable
    return copy.deepcopy(args, copies)


def assert_same_array(actual, expected, name="the result", ulps=200):
    """A float may be off by `ulps` of its own size, or of 1 if terms have cancelled."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), (
        f"{name} is {actual.dtype}{actual.shape}, not {expected.dtype}{expected.shape}"
    )
    if expected.dtype.kind in "fc":
        tolerance = min(ulps * float(np.finfo(expected.dtype).eps), 0.01)
        np.testing.assert_allclose(actual, expected, tolerance, tolerance, err_msg=name)
    else:
        np.testing.assert_array_equal(actual, expected, err_msg=name)


def assert_same(actual, expected, name="result", ulps=200):
    """Of two trees."""
    ours, theirs = [], []
    structure = _trees.flatten(expected, theirs)
    assert _trees.flatten(actual, ours) == structure, f"{actual} is not like {expected}"
    for a, b, leaf in zip(
        ours, theirs, _trees.leaf_names(structure, name), strict=True
    ):
        if isinstance(b, int | float | complex | np.number | np.bool_ | np.ndarray):
            assert_same_array(a, b, leaf, ulps)
        elif isinstance(b, str | type | np.dtype | None):
            assert a == b, leaf


def assert_agrees(function, *args, ulps=200):
    """Its results, and its arguments afterwards. Returns the jitted function."""
    ours, theirs = duplicate(args), duplicate(args)
    jitted = function if hasattr(function, "explain") else wf.jit(function)
    with warnings.catch_warnings(action="ignore"):
        expected = jitted.__wrapped__(*theirs)
    assert_same(jitted(*ours), expected, "result", ulps)
    assert_same(ours, theirs, "args", ulps)
    return jitted
