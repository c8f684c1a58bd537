"""Functions that make, join and rearrange arrays."""

import pytest
from expressions import check, check_error, check_or_error, function_of, sample

import warpfold as wf

SHAPES = pytest.mark.parametrize("shape", [(4, 6), (1, 2), (0, 2)], ids=str)


@SHAPES
def test_views(shape):
    check_or_error(
        """
        m.reshape(-1), m.reshape(-1, 2), m.T.ravel(), m.flatten("F"), m.mT
        m.reshape(2, -1, order="F"), m.reshape(m.shape[::-1]), m.reshape(1, m.size, 1)
        np.moveaxis(m[None], 0, -1), np.expand_dims(m, (0, 2)), m[:, :1].squeeze(1)
        m.squeeze(), np.atleast_2d(m.sum()), np.broadcast_to(m, (n, *m.shape))
        np.broadcast_arrays(m, m.sum(0), n), np.flip(m), np.rot90(m, 3)
        np.split(m, 2, 1), np.split(m, [1, n]), np.array_split(m, 3), np.hsplit(m, [1])
        m.diagonal(1), np.diag(m, -n), np.trace(m), np.ascontiguousarray(m.T)
        np.lib.stride_tricks.sliding_window_view(m, n, 1).mean(-1)
        np.shape(m), np.ndim(m), np.size(m, 1), m.nbytes, np.result_type(m, n)
        """,
        m=sample(shape, "f4"),
        n=2,
    )


@SHAPES
def test_assembly(shape):
    check(
        """
        np.concatenate([m, x[None], m]), np.concatenate([m, x], None), np.append(x, 1)
        np.stack([m, -m], 1), np.vstack([x, m]), np.hstack([n, x]), np.dstack([m, m])
        np.column_stack([x, m.T]), np.array([x, x + 1]), np.array([[x[0], 1], [n, 2]])
        np.roll(m, n), np.roll(m, (1, -7), (0, 1)), np.roll(x, x.argmax())
        np.repeat(m, n, 0), np.repeat(x[0], 3), np.tile(x, (n, 2)), np.tile(m, 2)
        np.meshgrid(x, m), np.meshgrid(x, x[1:], indexing="ij", sparse=True)
        np.diag(x), np.diag(x, -1), np.diag(x, n), np.tril(m, -1), np.triu(m, n)
        np.pad(m, 1), np.pad(m, ((n, 0), (1, 2)), constant_values=(7, 8))
        """,
        m=sample(shape, "f4"),
        x=sample(shape[1], "i2"),
        n=2,
    )


@pytest.mark.parametrize("size", [1, 3])
def test_padding_modes(size):
    modes = ("edge", "wrap", "reflect", "symmetric")
    check([f"np.pad(m, (n, 1), {mode!r})" for mode in modes], m=sample((size, 4)), n=7)


@pytest.mark.parametrize("n", [0, 1, 5])
def test_creation(n):
    check(
        """
        np.zeros(n), np.ones((2, n), bool), np.full((n, 1), s), np.full((n, 4), x)
        np.zeros_like(x, int), np.full_like(x, 2.5, shape=n), np.ones_like(n)
        np.arange(n), np.arange(2, n), np.arange(9, n, -2), np.arange(n, dtype="f4")
        np.arange(0, 1, 0.3), np.arange(0.5, 4, 1.5, dtype=int), np.arange(3, 0)
        np.arange(0.5, n), np.zeros(shape=(1, n)), np.iterable(x), x.item(-1)
        np.from_dlpack(x) + n
        np.linspace(0, s, n), np.linspace(x[0], 9, n, False), np.linspace(x, 1, n)
        np.linspace(0, 9, n, dtype=int), np.linspace(0, 1, n, retstep=True)
        np.logspace(0, s, n), np.eye(n), np.eye(n, 3, 1, int), np.tri(n, k=-1)
        np.indices((n, 2)), np.array([[1, 2], [3, 4]]) * s, np.asarray(s), np.zeros(())
        """,
        x=sample(4, "f4"),
        n=n,
        s=1.5,
    )


@pytest.mark.parametrize(
    ("line", "launches"),
    [
        ("return x @ x", 1),
        ("return m @ x", 1),
        ("return x @ m", 1),
        ("return x[x > 0].mean()", 1),
        ("return (x - x.mean()) / x.std()", 1),
        ("e = np.exp(x - x.max()); return e / e.sum()", 1),
        ("v = m.copy(); v[1:-1, 1:] = m[2:, 1:] + m[:-2, :-1]; return v", 1),
    ],
)
def test_everyday_code_fuses(line, launches):
    plan = wf.jit(function_of([line], "mx")).explain(sample((9, 9)), sample(9))
    # What follows an `else` is for sizes at which several blocks share a fold.
    assert plan.partition("else:")[0].count("launch") == launches


@pytest.mark.parametrize(
    ("kind", "case", "match"),
    [
        (ValueError, "m.reshape(4, -1)", "cannot reshape"),
        (ValueError, "m.reshape(-1, -1)", "one unknown"),
        (ValueError, "np.zeros(-n)", "negative"),
        (ValueError, "np.eye(-n)", "negative"),
        (ValueError, "np.concatenate([m, m.T])", "must match"),
        (ValueError, "np.stack([x, x[1:]])", "must match"),
        (ValueError, "np.split(x, 3)", "equal division"),
        (ValueError, "m.squeeze(0)", "not 1"),
        (TypeError, "np.zeros(x.argmax())", "shapes and integer arguments"),
        (TypeError, "np.arange(0, n, 0.5)", "np.linspace"),
        (TypeError, "np.repeat(x, [1, 2, 3, 4])", "depends on data"),
        (TypeError, "np.zeros((n, 2, 3, 2, 3))", "at most 4 axes"),
        (TypeError, "m.ravel('K')", "strides"),
        (TypeError, "np.pad(x, 1, 'mean')", "no mode"),
        (TypeError, "x.tolist()", "not supported"),
    ],
)
def test_errors(kind, case, match):
    check_error(kind, case, match, x=sample(4), m=sample((2, 3)), n=2)
