"""Fails if a kernel of a PTX file can exit or touch global memory before it waits.

The kernels that are named behind the file are left out.
"""

import re
import sys
from pathlib import Path

ACCESS = r"(ld|st|atom|red)\.(?!\S*(param|local|shared))"
NEEDS_WAIT = re.compile(rf"\b(ret;|exit;|{ACCESS})")


def find_early(lines):
    labels = {line[:-1]: at for at, line in enumerate(lines) if line.endswith(":")}
    pending, seen = [0], set()
    while pending:
        at = pending.pop()
        line = lines[at]
        if at in seen or line == "griddepcontrol.wait;":
            continue
        seen.add(at)
        if NEEDS_WAIT.search(line):
            return line
        if jump := re.search(r"\bbra\S*\s+(\S+);", line):
            pending.append(labels[jump[1]])
        if not line.startswith("bra"):
            pending.append(at + 1)
    return None


ptx = Path(sys.argv[1]).read_text()
kernels = re.findall(r"\.entry (\w+)(.*?)\n}\n", ptx, re.DOTALL)
assert kernels
for name, code in kernels:
    lines = [line.split("//")[0].strip() for line in code.splitlines()]
    if name in sys.argv[2:]:
        continue
    if early := find_early(lines):
        sys.exit(f"{name} does not wait before {early}")
