"""Programs in the dialect, called from Python."""

import json
import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from . import _cache, _errors, _loading, _native
from ._calls import is_array
from ._float_mode import in_default_mode

_SCALARS = {"i1": np.dtype(bool)} | {
    f"{kind}{bits}": np.dtype(f"{kind}{bits // 8}")
    for kind, sizes in (("i", (8, 16, 32, 64)), ("f", (16, 32, 64)))
    for bits in sizes
}
_SCALARS |= {"complex<f32>": np.dtype("c8"), "complex<f64>": np.dtype("c16")}


class Entry:
    """A public function of a module. It takes its arguments by position or by name."""

    def __init__(self, source: bytes, file: bytes, signature: str) -> None:
        self._source, self._file, self.signature = source, file, signature
        self.name, _, rest = signature.partition("(")
        arguments = rest.rpartition(") -> ")[0]
        self._types = dict(
            re.findall(r"([^ :]+): (.+?)(?:, (?=[^ :]+: )|$)", arguments)
        )
        self._on_device: dict[int, tuple[_native.Function, _native.Entry]] = {}

    def __call__(self, *positional: Any, **named: Any) -> Any:
        names = list(self._types)
        if len(positional) > len(names) or set(named) != set(names[len(positional) :]):
            raise TypeError(f"expected one value for each argument: {self.signature}")
        given = dict(zip(names, positional, strict=False)) | named
        leaves = [self._convert(name, given[name]) for name in names]
        try:
            operands = _native.Operands(leaves, keep_axes=True)
        except Exception as error:
            if (at := getattr(error, "operand", None)) is not None:
                error.args = (f"{self.name}: argument '{names[at]}': {error}",)
            raise
        try:
            results = self._load(operands.device).call(operands)
        except _native.Failure as failure:
            translated = _errors.from_failure(failure)
            if re.search(r"argument '.*' must be \S.*, but is \D", failure.args[1]):
                translated = TypeError(failure.args[1])
            raise translated from None
        return results[0] if len(results) == 1 else tuple(results)

    @in_default_mode
    def _convert(self, name: str, value: Any) -> Any:
        """A number takes the argument's type, unless that would change its kind."""
        dtype = _SCALARS.get(self._types[name])
        if dtype is None or is_array(value):
            return value
        kinds = {"b": "b", "i": "biu", "f": "biuf", "c": "biufc"}[dtype.kind]
        if not isinstance(value, int) and np.asarray(value).dtype.kind not in kinds:
            raise TypeError(
                f"{self.name}: argument '{name}' must be {self._types[name]}, "
                f"but is {value!r}"
            )
        return dtype.type(int(value) if dtype.kind == "i" else value)

    def _load(self, device: int) -> _native.Function:
        if device not in self._on_device:
            try:
                entry = _loading.load(self._source, self._file, self.name, device)
            except _native.CompileError as failure:
                raise ValueError(failure.args[0]) from None
            self._on_device[device] = _native.Function(entry, None), entry
        return self._on_device[device][0]

    def __repr__(self) -> str:
        return f"<entry {self.signature}>"


class Module:
    """Its entries are its attributes, and its items for names that Python lacks."""

    def __init__(self, entries: list[Entry]) -> None:
        self.__entries = {entry.name: entry for entry in entries}

    def __getitem__(self, name: str) -> Entry:
        return self.__entries[name]

    def __getattr__(self, name: str) -> Entry:
        entries: dict[str, Entry] = vars(self).get("_Module__entries", {})
        if name not in entries:
            raise AttributeError(f"no entry {name!r}; there are {', '.join(entries)}")
        return entries[name]

    def __dir__(self) -> list[str]:
        return list(self.__entries)

    def __repr__(self) -> str:
        return f"<module with the entries {', '.join(self.__entries)}>"


def compile(path_or_text: str | os.PathLike[str]) -> Module:
    """Checks a program in the dialect, and gives a module whose entries are methods.

    A string that holds `func.func` is the text, and any other a path. An entry is
    compiled in its first call on each device.
    """
    if isinstance(path_or_text, str) and re.search(
        r"func\.func\b[ \"]|\n", path_or_text
    ):
        source, file = path_or_text.encode(), b"<text>"
    else:
        source, file = Path(path_or_text).read_bytes(), os.fsencode(path_or_text)
    try:
        listing = _cache.fetch(
            _cache.key_of(source),
            lambda: json.dumps(_native.list_entries(source, file)).encode(),
        )
    except _native.CompileError as failure:
        raise ValueError(failure.args[0]) from None
    return Module([Entry(source, file, each) for each in json.loads(listing)])
