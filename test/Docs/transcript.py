"""Follows a page of the manual as its reader would.

    transcript.py PAGE SOURCE BUILD CXX...

It works in the current directory, which it furnishes with links into the tree.

- A code block whose first line is `// NAME.EXT` is saved under that name. If the
  name has a directory, the block must instead be an excerpt of that file of the tree.
- In a `console` block, each `$ ` line is run, and must print the lines after it.
  It must fail if they hold "error:", and else succeed.

In what is expected, `...` stands for any text of a line, or alone for any lines.
Indentation does not count.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"// ([\w/-]+\.\w+)[:\n]")
# What `run` says depends on the machine.
DEVICE_NOTICE = re.compile(r"^warpfold: .*running on the .*\n", re.MULTILINE)


def require_match(expected, actual, subject):
    def to_pattern(line):
        if line == "...":
            return r"(?:.*\n)*?"
        return ".*".join(map(re.escape, line.split("..."))) + r"\n"

    pattern = "".join(to_pattern(line.strip()) for line in expected.splitlines())
    lines = "".join(line.strip() + "\n" for line in actual.splitlines())
    if not re.fullmatch(pattern, lines):
        sys.exit(f"{subject}\n--- the page has\n{expected}--- but it is\n{actual}")


def run_console(block, prelude):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, expected = step.split("\n", 1)
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", f"{prelude}\n{command}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        require_match(expected, DEVICE_NOTICE.sub("", result.stdout), command)
        if (result.returncode != 0) != ("error:" in expected):
            sys.exit(f"{command}\nexited with {result.returncode}")
        print("$", command)


def furnish(source, build):
    Path("build").symlink_to(build)
    for name in ["docs", "kernels", "lib", "dialect", "runtime"]:
        Path(name).symlink_to(source / name)
    for data in (source / "docs/data").iterdir():
        Path(data.name).symlink_to(data)
    os.environ["WARPFOLD"] = "."


def main(page, source, build, *cxx):
    furnish(Path(source), Path(build))
    prelude = f'c++() {{ command {shlex.join(cxx)} "$@"; }}'
    for language, block in BLOCK.findall(Path(source, page).read_text()):
        if language == "console":
            run_console(block, prelude)
        elif named := FILE_NAME.match(block):
            path = Path(named[1])
            if path.parent == Path():
                path.write_text(block)
            else:
                excerpt = block.split("\n", 1)[1]
                require_match(f"...\n{excerpt}...\n", path.read_text(), path)


main(*sys.argv[1:])
