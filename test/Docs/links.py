"""Checks the links and anchors of the README and the manual: links.py SOURCE"""

import re
import sys
from pathlib import Path


def read_prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text())


def find_anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", read_prose(page))
    return {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def find_faults(page):
    prose = re.sub(r"`[^`\n]*`", "", read_prose(page))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield f"{page}: {link}: no such file"
        elif anchor and anchor not in find_anchors(target):
            yield f"{page}: {link}: no such heading"


source = Path(sys.argv[1])
readme = source / "README.md"
pages = sorted(source.glob("docs/*.md"))
faults = [fault for page in [readme, *pages] for fault in find_faults(page)]
faults += [
    f"{readme}: no link to {page.name}"
    for page in pages
    if f"(docs/{page.name})" not in readme.read_text()
]
sys.exit("\n".join(faults) or None)
