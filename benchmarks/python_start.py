"""Prints the seconds of `import warpfold` and of this process's first solve."""

import json
import sys
import time

start = time.perf_counter()
import warpfold as wf  # noqa: E402

imported = time.perf_counter()
import numpy as np  # noqa: E402

from warpfold import jit, matrix  # noqa: E402, F401

ready = time.perf_counter()
import python_programs as programs  # noqa: E402

A = wf.matrix(programs.laplacian(32), device="cuda")
b = wf.asarray(np.ones(A.shape[0]), device="cuda")

called = time.perf_counter()
x, _ = (programs.cg if sys.argv[1] == "cg" else wf.linalg.cg)(A, b, rtol=1e-8)
wf.synchronize()
solved = time.perf_counter()

np.testing.assert_allclose(np.asarray(A @ x), 1, rtol=1e-6)
times = {
    "import": imported - start,
    "import and use": ready - start,
    "solve": solved - called,
}
print(json.dumps(times))
