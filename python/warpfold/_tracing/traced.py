"""The stand-in for an array or a number."""

from __future__ import annotations

import functools
import operator
import sys
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, TypeVar

import numpy as np

from . import indices, ir, tensors
from .casts import cast
from .indices import Extent, Index, Shape
from .ir import DType, Value
from .tensors import Tensor
from .views import Lens, Storage, put_through

BOOL, INT, FLOAT = np.dtype(bool), np.dtype(np.int64), np.dtype(np.float64)
MAX_CONSTANT_ELEMENTS = 256

IMPLEMENTATIONS: dict[Any, Callable[..., Any]] = {}
"""What stands for each function of NumPy. `np.ufunc` stands for all of its kind."""

_INSTEAD = {
    "np.histogram": "np.bincount of np.searchsorted",
    "np.digitize": "np.searchsorted",
    "np.insert": "np.concatenate",
    "np.block": "np.concatenate",
}

Function = TypeVar("Function", bound=Callable[..., Any])


def implements(*originals: Any) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        IMPLEMENTATIONS.update(dict.fromkeys(originals, function))
        return function

    return register


def _implementation(original: Any, args: tuple[Any, ...]) -> Callable[..., Any]:
    for x in args:
        if isinstance(x, Traced) and original in x.overrides:
            return x.overrides[original]
    if original not in IMPLEMENTATIONS:
        name = _name(original)
        instead = f"; use {_INSTEAD[name]}" if name in _INSTEAD else ""
        raise ir.refusal(f"{name} is not supported under wf.jit{instead}")
    return IMPLEMENTATIONS[original]


def _name(original: Any) -> str:
    module = getattr(original, "__module__", "numpy").replace("numpy", "np")
    return f"{module}.{original.__qualname__}"


def call(original: Any, /, *args: Any, **kwargs: Any) -> Any:
    """`original(*args, **kwargs)`, traced."""
    function, out = _implementation(original, args), kwargs.pop("out", None)
    try:
        result = function(*args, **kwargs)
    except TypeError as failure:
        # One that has no frame beyond this says that the arguments did not fit.
        if failure.__traceback__ and failure.__traceback__.tb_next:
            raise
        reason = str(failure).partition(" ")[2]
        raise ir.refusal(f"under wf.jit, {_name(original)} {reason}") from None
    if out is None:
        return result
    out = out[0] if isinstance(out, tuple) else out
    call(np.copyto, out, result)
    return out


_METHODS = (
    "all any argmax argmin clip cumprod cumsum diagonal dot max mean min nonzero prod "
    "ravel repeat round searchsorted squeeze std sum swapaxes take trace var"
)

_STATIC = "if it comes from a number, name that in static_argnames"

Method = Callable[..., Any]


def _operator(ufunc: np.ufunc) -> Method:
    return lambda *operands: call(operator.call, ufunc, *operands)


def _operators(ufunc: np.ufunc) -> tuple[Method, Method, Method]:
    """The plain one, the reflected one, and the one that works in place."""
    plain = _operator(ufunc)

    def in_place(x: Traced, other: Any) -> Any:
        return ufunc(x, other, out=x) if x.is_array else plain(x, other)

    return plain, lambda x, other: plain(other, x), in_place


class Traced:
    __slots__ = ("storage", "lenses", "extents", "dtype", "is_array", "is_weak")
    __array_priority__ = 1000.0
    overrides: ClassVar[dict[Any, Callable[..., Any]]] = {}
    """What stands for a function of NumPy that has an argument of this class."""

    def __init__(
        self, tensor: Tensor, *, is_array: bool = False, is_weak: bool = False
    ) -> None:
        self.storage = Storage(tensor, not ir.current().has_transposed)
        self.lenses: tuple[Lens, ...] = ()
        self.extents = tensor.shape
        self.dtype = tensor.dtype
        self.is_array = is_array or bool(tensor.shape)
        """Whether it can be updated in place, unlike a scalar."""
        self.is_weak = is_weak
        """Whether it is a Python number, which yields to the type of an array."""

    def made(self) -> Traced:
        """As an array with elements of its own, which `x[mask]` is not."""
        return self

    def read(self) -> Tensor:
        tensor = self.storage.read()
        for lens in self.lenses:
            tensor = lens.get(tensor)
        return tensor

    def write(self, tensor: Tensor) -> None:
        """`tensor` has this one's type and shape."""
        self.storage.write(put_through(self.lenses, self.storage.read(), tensor))

    def through(self, lens: Lens, extents: Shape) -> Traced:
        if not self.is_array:
            return Traced(lens.get(self.read()), is_array=True)
        view = object.__new__(Traced)
        view.storage, view.lenses = self.storage, (*self.lenses, lens)
        view.extents, view.dtype = extents, self.dtype
        view.is_array, view.is_weak = True, False
        return view

    def perhaps_view(self, tensor: Tensor) -> Traced:
        """What NumPy makes a view of this array or a copy, depending on its strides."""
        result = Traced(tensor, is_array=True)
        for storage in (self.storage, *self.storage.twins):
            result.storage.become_twin(storage)
        return result

    @property
    def constant(self) -> Any:
        """The number that it always is, or None."""
        if self.is_array or (constant := self.read().value.constant) is None:
            return None
        return np.array(constant).astype(self.dtype).item()

    @property
    def python_type(self) -> type:
        if self.is_weak:
            return type(self.dtype.type(0).item())
        return np.ndarray if self.is_array else self.dtype.type

    @property
    def shape(self) -> tuple[Any, ...]:
        return self._shape()

    @shape.setter
    def shape(self, _: Any) -> None:
        raise ir.refusal("a shape cannot be assigned under wf.jit; use x.reshape")

    def _shape(self) -> tuple[Any, ...]:
        return tuple(map(from_index, self.extents))

    @property
    def ndim(self) -> int:
        return len(self.extents)

    @property
    def size(self) -> Any:
        return from_index(indices.product(self.extents))

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    @property
    def nbytes(self) -> Any:
        return self.size * self.itemsize

    @property
    def device(self) -> None:
        return None

    @property
    def T(self) -> Any:
        return call(np.transpose, self)

    @property
    def mT(self) -> Any:
        return call(np.swapaxes, self, -1, -2)

    @property
    def real(self) -> Any:
        return call(np.real, self)

    @real.setter
    def real(self, value: Any) -> None:
        self.real[...] = value

    @property
    def imag(self) -> Any:
        return call(np.imag, self)

    @imag.setter
    def imag(self, value: Any) -> None:
        if self.dtype.kind != "c":
            raise ir.error(TypeError, "a real array has no imaginary part to set")
        self.imag[...] = value

    def conj(self) -> Any:
        if self.dtype.kind != "c":
            return self
        return call(operator.call, np.conjugate, self)

    conjugate = conj

    def copy(self, order: str = "C") -> Any:
        return call(np.copy, self, order) if self.is_array else self

    def astype(self, dtype: Any, **options: Any) -> Any:
        return call(np.astype, self, dtype, **options)

    def reshape(self, *shape: Any, **options: Any) -> Any:
        return call(np.reshape, self, shape[0] if len(shape) == 1 else shape, **options)

    def transpose(self, *axes: Any) -> Any:
        return call(np.transpose, self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self, order: str = "C") -> Any:
        return call(np.ravel, self.copy(), order)

    def fill(self, value: Any) -> None:
        self[...] = value

    def view(self, dtype: Any = None) -> Any:
        if dtype is None or self.dtype == dtype:
            return self[...]
        return call(np.ndarray.view, self, dtype)

    def item(self, *at: Any) -> Traced:
        x = self if not at else self.flatten()[at] if len(at) == 1 else self[at]
        return as_python_number(x, type(self.dtype.type(0).item()))

    def __getattr__(self, name: str) -> Any:
        if name in _METHODS.split():
            return functools.partial(call, getattr(np, name), self)
        if not name.startswith("_") and hasattr(self.python_type, name):
            raise ir.refusal(f".{name} is not supported under wf.jit")
        raise AttributeError(f"{self.python_type.__name__!r} has no attribute {name!r}")

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any
    ) -> Any:
        if method == "__call__":
            return _implementation(np.ufunc, inputs)(ufunc, *inputs, **options)
        if getattr(np.ufunc, method) not in IMPLEMENTATIONS:
            raise ir.refusal(
                f"np.{ufunc.__name__}.{method} is not supported under wf.jit"
            )
        return call(getattr(np.ufunc, method), ufunc, *inputs, **options)

    def __array_function__(self, function: Any, _: Any, args: Any, kwargs: Any) -> Any:
        return call(function, *args, **kwargs)

    def __array_namespace__(self, *, api_version: str | None = None) -> Any:
        return np

    def __getitem__(self, key: Any) -> Any:
        return call(operator.getitem, self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        call(operator.setitem, self, key, value)

    def __copy__(self, _: Any = None) -> Any:
        return self.copy("K")

    __deepcopy__ = __copy__

    __add__, __radd__, __iadd__ = _operators(np.add)
    __sub__, __rsub__, __isub__ = _operators(np.subtract)
    __mul__, __rmul__, __imul__ = _operators(np.multiply)
    __truediv__, __rtruediv__, __itruediv__ = _operators(np.divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators(np.floor_divide)
    __mod__, __rmod__, __imod__ = _operators(np.remainder)
    __divmod__, __rdivmod__ = _operators(np.divmod)[:2]
    __pow__, __rpow__, __ipow__ = _operators(np.power)
    _matmul, __rmatmul__, __imatmul__ = _operators(np.matmul)
    __lshift__, __rlshift__, __ilshift__ = _operators(np.left_shift)
    __rshift__, __rrshift__, __irshift__ = _operators(np.right_shift)
    __and__, __rand__, __iand__ = _operators(np.bitwise_and)
    __or__, __ror__, __ior__ = _operators(np.bitwise_or)
    __xor__, __rxor__, __ixor__ = _operators(np.bitwise_xor)
    __lt__, __le__ = _operator(np.less), _operator(np.less_equal)
    __gt__, __ge__ = _operator(np.greater), _operator(np.greater_equal)
    __eq__, __ne__ = _operator(np.equal), _operator(np.not_equal)
    __neg__, __pos__ = _operator(np.negative), _operator(np.positive)
    __abs__, __invert__ = _operator(np.absolute), _operator(np.invert)

    def __matmul__(self, other: Any) -> Any:
        is_sparse = getattr(type(other), "__array_ufunc__", True) is None
        return NotImplemented if is_sparse else self._matmul(other)

    def __len__(self) -> int:
        if not self.extents:
            raise ir.error(TypeError, "len() of unsized object")
        if not isinstance(self.extents[0], int):
            raise ir.refusal(
                "Python needs this array's length, which is known only at the call; "
                "use x.shape[0], a for statement, or an operation on the whole array"
            )
        return self.extents[0]

    def __iter__(self) -> Iterator[Any]:
        if not self.ndim:
            advice = "if it is an axis, name it in static_argnames"
            raise ir.error(TypeError, f"a scalar is not iterable; {advice}")
        return self._rows()

    def _rows(self) -> Iterator[Any]:
        """Fails only once it is used, so that `np.iterable` tells the truth."""
        for i in range(len(self)):
            yield self[i]

    def __contains__(self, value: Any) -> bool:
        raise ir.refusal("`in` is not supported for an array; write (x == value).any()")

    def _known(self, advice: str) -> Any:
        if (constant := self.constant) is None:
            raise ir.refusal(
                f"Python needs a value that is known only when the code runs; {advice}"
            )
        return constant

    def __bool__(self) -> bool:
        if self.constant is None and ir.users_place().text.startswith("case "):
            self._known("use `if` and `elif` in place of `match`")
        return bool(self._known("use np.where, wf.cond or wf.while_loop"))

    def __index__(self) -> int:
        if self.dtype.kind in "fc":
            raise ir.error(TypeError, "a float cannot be interpreted as an integer")
        return int(self)

    def __int__(self) -> int:
        return int(self._known(_STATIC))

    def __float__(self) -> float:
        return float(self._known("use NumPy's function, or x.astype(float)"))

    def __complex__(self) -> complex:
        return complex(self._known("use NumPy's function, or x.astype(complex)"))

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.array(
            self._known("this function cannot be traced"), dtype or self.dtype
        )

    def __hash__(self) -> int:
        return hash(self._known(_STATIC))

    def __format__(self, spec: str = "") -> str:
        if (trace := ir.active.get()) and ir.is_the_users(sys._getframe(1)):
            trace.formatted_at = trace.formatted_at or ir.users_place()
        return f"<traced {self.dtype}{indices.spelled(self.extents) * self.is_array}>"

    __repr__ = __format__


class Either(Traced):
    """A Python number on one path, and a narrower scalar of NumPy on another.

    It computes as the first, which loses nothing, and is returned as the second.
    """

    __slots__ = ("narrow",)
    narrow: DType


def scalar(value: Value, dtype: DType) -> Traced:
    return Traced(Tensor(value, dtype))


def is_number(value: Any) -> bool:
    """Whether `lift` takes it, sequences aside."""
    return isinstance(value, Traced | int | float | complex | np.number | np.bool_)


def lift(value: Any) -> Traced:
    """`value` as NumPy would take it for an operand."""
    if isinstance(value, Traced):
        return value
    if isinstance(value, np.generic):
        return scalar(ir.constant(value.item(), value.dtype), value.dtype)
    if isinstance(value, int | float | complex):
        dtype = np.result_type(value)
        dtype = FLOAT if dtype.kind == "O" else dtype
        return Traced(Tensor(ir.constant(value, dtype), dtype), is_weak=True)
    if isinstance(value, list | tuple | range) or hasattr(type(value), "__array__"):
        array: Traced = call(np.array, value)
        return array
    raise ir.error(
        TypeError, f"expected an array or a number, but got {type(value).__name__}"
    )


def require_real(x: Traced) -> None:
    if x.dtype.kind == "c":
        raise ir.error(TypeError, "expected a real number; take .real or abs() of it")


def read_as(x: Traced, dtype: DType) -> Tensor:
    """Like `cast`, but a Python number has to fit."""
    if x.is_weak and dtype.kind not in "bc":
        require_real(x)
    tensor = x.read()
    if x.is_weak and x.dtype.kind in "iu" and dtype.kind in "iu" and dtype != x.dtype:
        limits = np.iinfo(dtype)
        if (number := x.constant) is None:
            at = as_index(x)
            fits = indices.both(
                indices.less(limits.min - 1, at),
                indices.less(at, limits.max + 1) if dtype.itemsize < 8 else True,
            )
        else:
            fits = limits.min <= number <= limits.max
        if isinstance(fits, bool) or not ir.current().block.is_in_scalar_region:
            ir.require(fits, OverflowError, f"Python integer out of bounds for {dtype}")
    return cast(tensor, dtype)


def only_element(x: Traced, message: str) -> Traced:
    ir.require(indices.equal(indices.product(x.extents), 1), ValueError, message)
    return scalar(tensors.element_at(x.read(), [0] * x.ndim), x.dtype)


def as_python_number(x: Traced, kind: type) -> Traced:
    """`complex(x)`, `float(x)`, `int(x)` or `bool(x)`."""
    if kind in (int, float):
        require_real(x)
    element = only_element(
        x, "only an array of one element converts to a Python number"
    )
    return Traced(cast(element.read(), np.dtype(kind)), is_weak=True)


def truth(x: Any) -> bool | Value:
    """What `if x` tests."""
    if not isinstance(x, Traced):
        return bool(x)
    message = "the truth value of an array is ambiguous; use .any() or .all()"
    value = cast(only_element(x, message).read(), BOOL).value
    return value if value.constant is None else bool(value.constant)


def from_truth(condition: bool | Value) -> Any:
    if isinstance(condition, bool):
        return condition
    return Traced(Tensor(condition, BOOL), is_weak=True)


def from_index(index: Extent) -> Any:
    if isinstance(index, int):
        return index
    value = ir.convert("arith.index_cast", indices.value_of(index), "i64")
    ir.current().index_casts[value] = index
    return Traced(Tensor(value, INT), is_weak=True)


def as_index(x: Any) -> Extent:
    if not isinstance(x, Traced):
        return operator.index(x)
    if x.dtype.kind not in "iu" or x.ndim:
        raise ir.error(TypeError, f"expected an integer, but got {x!r}")
    if x.constant is not None:
        return int(x.constant)
    value = cast(x.read(), INT).value
    known: Extent | None = ir.current().index_casts.get(value)
    return known or Index(ir.convert("arith.index_cast", value, "index"))


def as_extent(x: Any, what: str) -> Extent:
    index = as_index(x)
    if not indices.is_on_host(index):
        raise ir.refusal(
            f"{what} may depend only on shapes and integer arguments, not on an "
            "array's values, a float or a loop's counter; take a slice of a larger "
            "array or that slice's shape, or pass the count as an int"
        )
    return index


def as_shape(shape: Any) -> Shape:
    """An extent may come from the device if it is that of a slice."""
    return tuple(
        as_extent(n, "a shape")
        if indices.bound_of(as_index(n)) is None
        else as_index(n)
        for n in as_tuple(shape)
    )


def as_tuple(one_or_many: Any) -> tuple[Any, ...]:
    is_many = isinstance(one_or_many, tuple | list | range)
    return tuple(one_or_many) if is_many else (one_or_many,)
