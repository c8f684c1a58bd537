"""What passes in and out of a function, and when it compiles."""

import collections
import dataclasses
import functools
import pickle
import subprocess
import sys
import traceback

import numpy as np
import pytest
import scipy.sparse
from agreement import assert_agrees

import warpfold as wf
from warpfold._tracing import entry

X = np.arange(5.0)
Pair = collections.namedtuple("Pair", "left right")


@dataclasses.dataclass(frozen=True)
class Field:
    values: np.ndarray
    spacing: float
    name: str


@wf.jit
def scaled(x, factor=2.0):
    """Multiplies."""
    return x * factor


@pytest.fixture
def traces(monkeypatch):
    """The entries that are traced during a test."""
    entries, trace = [], entry.trace

    def recording(*args):
        entries.append(trace(*args))
        return entries[-1]

    monkeypatch.setattr(entry, "trace", recording)
    return entries


def test_sizes_and_numbers_never_compile_again(traces):
    f = wf.jit(lambda x, a=1.0, n=2: x[:n] * a)
    for size in (0, 2, 7, 1000):
        x = np.arange(float(size))
        np.testing.assert_array_equal(f(x), x[:2])
        np.testing.assert_array_equal(f(x, 0.5 * size, size - 1), x[:-1] * 0.5 * size)
    assert len({traced.source for traced in traces}) == 1
    assert len(traces) == 2  # One for each way to pass the arguments.


def test_types_ranks_and_unit_axes_compile_once_each(traces):
    f = wf.jit(lambda x: x + 1)
    arrays = [X, X.astype("f4"), np.ones((2, 3)), np.ones((1, 3)), np.ones((2, 3)).T]
    for x in arrays * 2:
        np.testing.assert_array_equal(f(x), x + 1, strict=True)
    assert len(traces) == len(arrays)


def test_bools_strings_none_and_callables_are_constants():
    def pick(x, flag, name, function):
        if flag is None:
            return function(x)
        return {"twice": 2 * x, "negated": -x}[name] if flag else x

    f = wf.jit(pick)
    for args in [
        (True, "twice", None),
        (True, "negated", None),
        (False, "negated", None),
        (None, "", np.sqrt),
        (None, "", np.square),
        (None, "", lambda x: x + 1),
        (None, "", lambda x: x + 2),
    ]:
        np.testing.assert_array_equal(f(X, *args), pick(X, *args))


def test_static_numbers_are_told_apart_by_type_and_sign():
    f = wf.jit(lambda x, a: np.copysign(x + a, a), static_argnames="a")
    x = np.arange(3, dtype="i1")
    for a in (0, 0.0, -0.0, 1, True, np.float32(1)):
        np.testing.assert_array_equal(f(x, a), np.copysign(x + a, a), strict=True)


def test_a_static_name_must_be_a_parameter():
    with pytest.raises(ValueError, match="'degre'"):
        wf.jit(static_argnames=["degre"])(lambda x, degree: x)


def test_every_kind_of_parameter():
    def f(a, /, b, *rest, c, d=4.0, **more):
        return a + 2 * b + 3 * sum(rest) + 5 * c + 7 * d + 11 * more.get("self", 0)

    jitted = wf.jit(f)
    for args, kwargs in [
        ((X, X), dict(c=1)),
        ((X,), dict(d=X, c=2, b=3)),
        ((X, 1, X, X), dict(c=X, self=X)),
    ]:
        np.testing.assert_array_equal(jitted(*args, **kwargs), f(*args, **kwargs))
    with pytest.raises(TypeError, match="missing a required .*'c'"):
        jitted(X, X)


def test_containers_pass_in_and_out():
    def f(field, pair, options):
        total = field.values * field.spacing + pair.left[0] - pair.right
        return dataclasses.replace(field, values=total), [Pair(options["a"] + 1, None)]

    assert_agrees(f, Field(X, 0.5, "u"), Pair([X + 1], 3), {"a": X, "b": ()})


def test_an_argument_that_is_returned_is_the_callers_own():
    @wf.jit
    def f(x):
        x += 1
        y = x * 2
        return x, y, y

    x = X.copy()
    same, first, second = f(x)
    assert same is x and first is second
    np.testing.assert_array_equal(x, X + 1)


@pytest.mark.parametrize(
    "view",
    [
        lambda m: m.T,
        lambda m: m[::2, ::-3],
        lambda m: m[:, 1],
        lambda m: m[1:2, 2:3],
        lambda m: m[1, 2, ...],
    ],
)
def test_an_update_reaches_just_the_elements_of_a_view(view):
    def bump(x):
        x *= 2
        x += 1

    ours, numpys = (np.arange(24.0).reshape(4, 6) for _ in range(2))
    assert wf.jit(bump)(view(ours)) is None
    bump(view(numpys))
    np.testing.assert_array_equal(ours, numpys)


def test_an_update_of_overlapping_arguments_is_refused():
    @wf.jit
    def f(a, b):
        a += 1
        return b * 1

    x = X.copy()
    with pytest.raises(ValueError, match="share memory"):
        f(x, x)
    np.testing.assert_array_equal(x, X)


def test_a_function_without_results_still_checks():
    @wf.jit
    def check(x, n):
        assert len(x) == n, "wrong length"

    assert check(X, 5) is None
    with pytest.raises(AssertionError, match="wrong length"):
        check(X, 4)


def test_it_stands_in_for_the_function():
    class Scaler:
        factor = 3.0

        @wf.jit
        def apply(self, x):
            return scaled(x, self.factor)

    assert (scaled.__name__, scaled.__doc__) == ("scaled", "Multiplies.")
    assert pickle.loads(pickle.dumps(scaled)) is scaled
    np.testing.assert_array_equal(Scaler().apply(X), 3 * X)
    partial = wf.jit(functools.partial(scaled, factor=5))
    np.testing.assert_array_equal(partial(X), 5 * X)


@pytest.mark.parametrize(
    ("kind", "argument", "text"),
    [
        (ValueError, np.ones(4), "x has 5 elements and y has 4"),
        (ValueError, np.ones((2, 2)), "y has 2 columns"),
        (TypeError, X > 0, "boolean negative"),
        (TypeError, "text", "str"),
    ],
)
def test_an_error_ends_at_the_users_line(kind, argument, text):
    @wf.jit
    def f(x, y):
        return x + -y

    with pytest.raises(kind, match=text) as caught:
        f(X, argument)
    assert traceback.extract_tb(caught.tb)[-1].line == "return x + -y"
    assert not any(word in str(caught.value) for word in ("arith", "tensor", "wf."))
    np.testing.assert_array_equal(f(X, X), 0 * X)


def test_a_bad_operand_is_named():
    with pytest.raises(TypeError, match=r"pair\[1\]: .*64 bits"):
        wf.jit(lambda pair: pair[0])((X, X.astype(np.longdouble)))


def test_functions_fuse_across_calls():
    f = wf.jit(lambda x: scaled(scaled(x) + 1).max())
    assert f(X) == 18
    assert "fuses  lines" in f.explain(X)
    assert f.explain(X).count("reads  x") == 1


def test_explain_says_why_launches_are_apart():
    def shares(x):
        return x / x.sum()

    line = shares.__code__.co_firstlineno + 1
    reason = f"from earlier work on line {line}, which feeds it: a full reduction"
    assert reason in wf.jit(shares).explain(np.ones(10**5))


def test_the_command_compiles_the_source(tmp_path):
    (tmp_path / "f.mlir").write_text(scaled.mlir(X))
    np.save(tmp_path / "x.npy", X)
    command = "-m warpfold run f.mlir --device cpu --entry scaled x.npy 3 -o y.npy"
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, check=True)
    np.testing.assert_array_equal(np.load(tmp_path / "y.npy"), 3 * X)


def test_the_primitives_mean_the_same_untraced():
    def f(x, m, offsets, n):
        def span(a, b):
            return np.minimum(a[0], b[0]), np.maximum(a[1], b[1])

        return (
            wf.reduce(span, (m, m), (np.inf, -np.inf), axis=1),
            wf.reduce("max", m[:0], axis=0),
            wf.segment_reduce("mul", x, offsets),
            wf.segment_reduce(lambda a, b: a + b, x, offsets, 0),
            wf.fori_loop(1, n, lambda i, v: v * i, x),
            wf.while_loop(
                lambda s: s[0].sum() > 1, lambda s: (s[0] / 2, s[1] + 1), (x, 0)
            ),
            wf.cond(x[1] > 0, wf.exp, wf.negative, x),
            wf.fma(x, x, 1) + wf.erf(x),
        )

    assert_agrees(f, X, np.arange(6.0).reshape(2, 3), np.array([1, 3, 3, 5]), 20)


def test_the_array_api_names_are_there():
    def f(x):
        return wf.concat([wf.pow(x, 2), wf.astype(wf.zeros_like(x), wf.float32)])

    assert_agrees(f, X)
    assert not hasattr(wf, "no_such_function")


def test_tests_of_types_see_the_callers_values():
    def f(A, x, c):
        flags = [
            scipy.sparse.issparse(A),
            isinstance(A, scipy.sparse.csr_array),
            type(A) is scipy.sparse.csr_matrix,
            *(hasattr(v, name) for v in (A, x, c) for name in ("shape", "toarray")),
            hasattr(c, "__len__"),
            getattr(c, "ndim", -1),
        ]
        return A @ x * c, flags

    for kind in (scipy.sparse.csr_array, scipy.sparse.csr_matrix):
        assert_agrees(f, kind(np.eye(5)), X, 2.0)


def test_a_path_that_is_not_taken_narrows_no_number():
    def clock(x, t, n):
        for _ in range(n):
            t += min(0.01, 0.5 / abs(x).max())
        return t

    def cells(k):
        return max(k[0], 100000) * 100000

    assert wf.jit(clock)(np.ones(4, "f4"), 1e6, 200) == pytest.approx(1e6 + 2, abs=1e-6)
    assert wf.jit(cells)(np.array([5], "i4")) == 10**10
    assert_agrees(lambda x: max(x.sum(), 0), X.astype("f4"))


@pytest.mark.parametrize(
    "f",
    [
        lambda x, order: {f"u{order}": x},
        lambda x, order: x * {"rk2": 0.5}.get("rk" + str(order), 1.0),
        lambda x, order: x * {1: 1.0, 2: 0.5}[order],
    ],
)
def test_text_and_keys_need_a_static_number(f):
    with pytest.raises(TypeError, match=r"test_jit\.py:\d+: .*static_argnames"):
        wf.jit(f)(X, 2)
    np.testing.assert_equal(wf.jit(f, static_argnames="order")(X, 2), f(X, 2))
