"""Makes a test of a function of a vector `x` and a count `n`."""

import itertools
import re

import numpy as np
import pytest
from agreement import assert_agrees

import warpfold as wf

VECTORS = (
    np.array([0.5, -1.25, 2.0, 0.75, -0.25]),
    np.array([-3.0, 0.25, -0.5, -1.5, 0.125, 1.0]),
)


def agrees(function):
    def test():
        compiled = function
        for x, n in itertools.product(VECTORS, (0, 1, 4, 12)):
            compiled = assert_agrees(compiled, x, n)

    return test


def refused(message):
    def decorate(function):
        file = re.escape(function.__code__.co_filename)

        def test():
            with pytest.raises(TypeError, match=rf"^{file}:\d+: .*{message}"):
                wf.jit(function)(VECTORS[0].copy(), 4)

        return test

    return decorate
