"""Writes a .npy file without NumPy: npy.py OUT f4|f8|i4|i8 SHAPE ELEMENT..."""

import struct
import sys
from pathlib import Path

path, dtype, shape, *elements = sys.argv[1:]
extents = tuple(int(extent) for extent in shape.split("x"))
code = {"f4": "f", "f8": "d", "i4": "i", "i8": "q"}[dtype]
parse = float if dtype.startswith("f") else int

header = repr({"descr": f"<{dtype}", "fortran_order": False, "shape": extents})
Path(path).write_bytes(
    b"\x93NUMPY\x01\x00"
    + struct.pack("<H", len(header) + 1)
    + f"{header}\n".encode()
    + struct.pack(f"<{len(elements)}{code}", *map(parse, elements))
)
