from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ._forms import Form, Result

_R = TypeVar("_R")

version: str
build_id: bytes
element_names: list[str]

class Failure(Exception):
    args: tuple[int, str]

class CompileError(Exception):
    args: tuple[str, list[tuple[str, int, str]]]

def compile(text: bytes, name: bytes, entry: str, architecture: int, /) -> bytes: ...
def list_entries(text: bytes, name: bytes, /) -> list[str]: ...
def explain(text: bytes, name: bytes, operands: Operands, /) -> str: ...
def run_command(arguments: list[bytes], /) -> int: ...
def call_in_default_mode(
    function: Callable[..., _R], args: tuple[Any, ...], kwargs: dict[str, Any], /
) -> _R: ...
def architecture(device: int, /) -> int: ...
def open_devices() -> list[int]: ...
def synchronize(device: int, /) -> None: ...
def order(device: int, first: int, then: int, /) -> None: ...
def keep_watching(device: int, /) -> bool: ...
def transfer(source: Any, target: Any, /) -> None: ...

class GpuArray:
    def __init__(self, shape: Sequence[int], element: int, device: int, /) -> None: ...
    def to_capsule(self, stream: int | None, versioned: bool) -> object: ...

class SparseMatrix:
    layout: str
    shape: tuple[int, int]
    element: int
    device: int
    sample: Any
    @staticmethod
    def wrap(
        layout: str,
        shape: tuple[int, int],
        values: Any,
        columns: Any,
        offsets: Any,
        height: int = 0,
    ) -> SparseMatrix: ...
    @staticmethod
    def pack(
        shape: tuple[int, int],
        values: Any,
        columns: Any,
        offsets: Any,
        sample: Any,
        refreshable: bool,
        /,
    ) -> SparseMatrix: ...
    def validate(self) -> None: ...
    def refresh(self, values: Any, /) -> None: ...

class Operands:
    key: bytes
    device: int
    def __init__(self, leaves: list[Any], keep_axes: bool = False) -> None: ...
    def forms(self) -> list[Form]: ...
    def shapes(self) -> list[tuple[int, ...]]: ...

class Entry:
    argument_names: list[str]
    def __init__(self, code: bytes, device: int, /) -> None: ...

class Function:
    def __init__(self, entry: Entry, results: list[Result] | None) -> None: ...
    def call(self, operands: Operands, /) -> list[Any]: ...
