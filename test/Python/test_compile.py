"""`wf.compile`, and the disk cache behind it and behind `wf.jit`."""

import os
import subprocess
import sys
from pathlib import Path

import libraries
import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal

import warpfold as wf
from warpfold import _cache

KERNELS = Path(__file__).parents[2] / "kernels"
library = libraries.fixture_of()

TEXT = """
func.func @add(%x: tensor<?x?xf64>, %y: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %z = arith.addf %x, %y : tensor<?x?xf64>
  return %z : tensor<?x?xf64>
}
func.func @pick(%x: tensor<?xf32>, %at: i8, %twice: i1) -> (f32, i8) {
  %i = arith.index_cast %at : i8 to index
  %one = tensor.extract %x[%i] : tensor<?xf32>
  %two = arith.addf %one, %one : f32
  %picked = arith.select %twice, %two, %one : f32
  return %picked, %at : f32, i8
}
"""


def test_entries_are_methods(library):
    module = wf.compile(TEXT)
    assert dir(module) == ["add", "pick"]
    x = library.put(np.arange(3, dtype=np.float32))
    picked, at = module.pick(x, twice=True, at=2)
    assert library.owns(picked) and (library.get(picked), library.get(at)) == (4, 2)


def test_a_tensor_has_the_axes_of_its_array():
    a = np.arange(24.0).reshape(4, 6)
    for view in (a, a.T, a[:1], a[:, :1], a[::2, 1:], a[::-1], a[:, ::2], a[:0]):
        assert_array_equal(wf.compile(TEXT).add(view, view), 2 * view, strict=True)


def test_a_file_with_matrices():
    A = scipy.sparse.csr_array([[1.0, 2.0], [0.0, 3.0]])
    module, x = wf.compile(KERNELS / "spmv.mlir"), np.ones(2)
    assert_array_equal(module.spmv_csr_f64(A, x, 2, -1, x), [5, 5])
    assert_array_equal(module["spmv_packed_f64"](wf.matrix(A), x, 2, -1, x), [5, 5])


def test_mistakes():
    module, x = wf.compile(TEXT), np.ones(3, np.float32)
    with pytest.raises(AttributeError, match="'sub'.*add, pick"):
        module.sub()
    with pytest.raises(TypeError, match=r"pick\(x: tensor"):
        module.pick(x, 1)
    with pytest.raises(TypeError, match="'x' must be tensor<\\?xf32>"):
        module.pick(np.ones(3), 1, False)
    with pytest.raises(TypeError, match="'at' must be i8"):
        module.pick(x, 1.5, False)
    with pytest.raises(TypeError, match="'x'.*list"):
        module.pick([1.0], 1, False)
    with pytest.raises(OverflowError):
        module.pick(x, 300, False)
    with pytest.raises(ValueError, match="equal sizes"):
        module.add(np.ones((2, 2)), np.ones((2, 3)))
    with pytest.raises(ValueError, match="<text>:3:.*error"):
        wf.compile(TEXT.replace("addf %x", "addi %x"))
    with pytest.raises(FileNotFoundError):
        wf.compile("missing.mlir")


SUM = f"""
import os, numpy as np, warpfold as wf
if os.environ.get("MUST_HIT"):
    from warpfold import _native
    _native.compile = _native.list_entries = None
print(wf.compile({str(KERNELS / "reduce.mlir")!r}).sum_f64(np.ones(5)))
"""


def test_processes_share_the_cache(tmp_path, run_python):
    cache = tmp_path / "cache"
    environment = os.environ | {"WARPFOLD_CACHE_DIR": str(cache)}
    processes = [
        subprocess.Popen([sys.executable, "-c", SUM], env=environment, stdout=-1)
        for _ in range(3)
    ]
    assert [each.communicate()[0] for each in processes] == [b"5.0\n"] * 3
    assert len(list(cache.iterdir())) == 2
    assert run_python(SUM, WARPFOLD_CACHE_DIR=cache, MUST_HIT=1) == "5.0\n"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WARPFOLD_CACHE_DIR", str(tmp_path))
    return tmp_path


def replace_by(make):
    return lambda path, other: (path.unlink(), make(path))


DAMAGES = {
    "empty": lambda path, other: path.write_bytes(b""),
    "cut off": lambda path, other: path.write_bytes(path.read_bytes()[:-1]),
    "edited": lambda path, other: path.write_bytes(path.read_bytes()[:-1] + b"?"),
    "another's": lambda path, other: path.write_bytes(other.read_bytes()),
    "a directory": replace_by(os.mkdir),
    "a pipe": replace_by(os.mkfifo),
    "an endless file": replace_by(lambda path: path.symlink_to("/dev/zero")),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_made_again(cache, damage):
    key, other = _cache.key_of(b"a"), _cache.key_of(b"b")
    _cache.fetch(key, lambda: b"first")
    _cache.fetch(other, lambda: b"other")
    assert _cache.fetch(key, lambda: b"second") == b"first"
    DAMAGES[damage](*(next(cache.glob(f"{each}*")) for each in (key, other)))
    assert _cache.fetch(key, lambda: b"second") == b"second"
    assert len(list(cache.iterdir())) == 2


def test_the_key_tells_builds_and_parts_apart(monkeypatch):
    keys = {_cache.key_of(b"ab", b""), _cache.key_of(b"a", b"b")}
    monkeypatch.setattr("warpfold._native.build_id", b"another")
    assert len(keys | {_cache.key_of(b"a", b"b")}) == 3


def test_a_home_that_cannot_be_written_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "home").touch()
    monkeypatch.delenv("WARPFOLD_CACHE_DIR")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert _cache.fetch(_cache.key_of(), lambda: b"made") == b"made"


def test_the_oldest_files_go_and_those_of_others_stay(cache, monkeypatch):
    monkeypatch.setattr(_cache, "MOST_BYTES", 3500)
    (cache / "notes.warpfold").write_bytes(bytes(9000))
    keys = [_cache.key_of(bytes(number)) for number in range(6)]
    for age, key in enumerate(keys):
        _cache.fetch(key, lambda: bytes(1000))
        os.utime(next(cache.glob(f"{key}*")), (age, age))
    assert {path.stem for path in cache.iterdir()} == {"notes", *keys[3:]}


def test_loads_after_another_library_has_used_the_cpp_runtime(run_python):
    """As after PyTorch. By then the runtime's thread-local state cannot be static."""
    script = """
        import ctypes
        ctypes.CDLL("libstdc++.so.6").__cxa_get_globals()
        import numpy as np, warpfold as wf
        print(wf.jit(lambda x: x.sum())(np.ones(3)))
    """
    assert run_python(script) == "3.0\n"
