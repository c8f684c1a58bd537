"""Arrays of rank 4."""

import pytest
from expressions import check, sample


@pytest.mark.parametrize("shape", [(2, 3, 4, 5), (3, 2, 0, 4)], ids=str)
def test_folds_views_and_products(shape):
    check(
        """
        t.sum((0, 2)), t.sum((1, 3)), t.sum(), t.argmax(1), t * t.max(0)
        e = np.exp(t - t.max(-1, keepdims=True)); e / e.sum(-1, keepdims=True)
        t.transpose(2, 0, 3, 1) + 1, t[1:, :-1, ::2, 1:] - t[:-1, 1:, ::2, :-1]
        t.reshape(6, -1).reshape(t.shape[::-1]), t @ t.mT, t[0] @ t[1].mT
        u = t.copy(); u[1:, 1:, :, ::2] = 3; u
        """,
        t=sample(shape, "f4"),
    )


def test_any_strides():
    whole = sample((4, 4, 6, 6))
    check(
        "t + 1, t.sum(2), stepped * 2\nthree += 1; three",
        t=whole.transpose(3, 1, 0, 2)[::-1, :, 1:],
        stepped=whole[::2, ::2, ::2, ::2],
        three=sample((4, 6, 6))[::2, ::3, ::2],
    )
