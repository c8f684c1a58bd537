"""The manual's Python runs, and prints what the pages say."""

import importlib.util
import re
import textwrap
import traceback
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse.linalg
from agreement import assert_agrees

import warpfold as wf
from warpfold._tracing import formulas, traced

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs/python.md").read_text()
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "warpfold as wf" in page.read_text()
]
EXAMPLE = re.compile(
    r"(?:<!-- needs ([^\n]*) -->\n)?```python\n(.*?)```\n(?:\n```text\n(.*?)```)?",
    re.DOTALL,
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_prints_what_it_shows(page, has_gpu, run_python):
    def is_here(need):
        return has_gpu if need == "gpu" else importlib.util.find_spec(need)

    script, shown = "import warnings; warnings.filterwarnings('ignore', 'Sparse')\n", ""
    for needs, code, output in EXAMPLE.findall(page.read_text()):
        if all(map(is_here, needs.split())):
            script, shown = script + code, shown + output
    printed = run_python(script)
    pattern = ".*".join(map(re.escape, re.sub(r"\n+", "\n", shown).split("...")))
    assert re.fullmatch(pattern, re.sub(r"\n+", "\n", printed)), printed


def code_in(cell):
    """The statements that a cell of a table starts with, if any."""
    statements = re.match(r"(`[^`]*`( ⏎ )?)*", cell.strip())[0]
    return "\n".join(re.findall(r"`([^`]*)`", statements))


def refusals():
    table = REFERENCE.partition("| because |")[2].partition("\n\n")[0]
    rows = [row.split("|")[2:4] for row in table.splitlines()[2:]]
    return [tuple(map(code_in, row)) for row in rows]


@pytest.mark.parametrize(("refused", "instead"), refusals())
def test_a_refusal_and_what_to_write_instead(refused, instead, tmp_path):
    def define(name, statements):
        path = tmp_path / f"{name}.py"
        body = textwrap.indent(statements + "\nreturn y", "    ")
        path.write_text(f"def f(x, m, A, k, n, t):\n{body}\n")
        scope = {"np": np, "scipy": scipy, "log": []}
        exec(compile(path.read_text(), path, "exec"), scope)
        return scope["f"]

    x, m, k = np.array([1.0, -2, 3]), np.ones((3, 2)), np.array([2, 0, 1])
    arguments = x, m, scipy.sparse.eye_array(3, format="csr"), k, 2, 0.25
    with pytest.raises(TypeError, match=r"refused\.py:[2-4]") as caught:
        wf.jit(define("refused", refused))(*arguments)
    assert traceback.extract_tb(caught.tb)[-1].filename.endswith("refused.py")
    if instead:
        assert_agrees(define("instead", instead), *arguments)


def test_the_reference_lists_each_function():
    section = REFERENCE.partition("## NumPy")[2].partition("## ")[0]
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", section))))
    functions = [f for f in traced.IMPLEMENTATIONS if callable(f)]
    names = {f.__name__ for f in functions if getattr(np, f.__name__, None) is f}
    assert (names - {"ufunc"} | formulas.FORMULAS.keys()) - listed == set()
