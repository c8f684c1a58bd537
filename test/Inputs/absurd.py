"""Writes programs at and past the compiler's limits into the working directory."""

from pathlib import Path

VECTOR = "tensor<?xf32>"
ONE = "tensor<1xf32>"
IDENTITY = "return %s : f32"


def function(body, name="@f", arguments="%s: f32", result="f32"):
    return f"func.func {name}({arguments}) -> {result} {{\n{body}\n}}\n"


def call(result, callee, argument):
    return f"{result} = call {callee}({argument}) : (f32) -> f32\n"


def calls(depth, width):
    text = function(IDENTITY, "private @g0", "%s: f32")
    for level in range(depth):
        body = "".join(call(f"%r{i}", f"@g{level}", "%s") for i in range(width))
        text += function(body + "return %r0 : f32", f"private @g{level + 1}")
    return text + function(call("%r", f"@g{depth}", "%s") + "return %r : f32")


def aliases(depth, width):
    text = "!t0 = f32\n"
    for level in range(depth):
        text += f"!t{level + 1} = tuple<{', '.join([f'!t{level}'] * width)}>\n"
    return text + function(IDENTITY, arguments=f"%s: f32, %t: !t{depth}")


def counted_loop(depth, body):
    return (
        f"%y{depth} = scf.for %i{depth} = %c0 to %c1 step %c1 "
        f"iter_args(%x{depth - 1} = %x{depth}) -> {ONE} {{\n"
        f"{body}scf.yield %y{depth - 1} : {ONE}\n}}\n"
    )


def loop_in_test(depth, body):
    return (
        f"%y{depth} = scf.while (%x{depth - 1} = %x{depth}) : ({ONE}) -> {ONE} {{\n"
        f"{body}scf.condition(%no) %y{depth - 1} : {ONE}\n"
        f"}} do {{\n^bb0(%same: {ONE}):\nscf.yield %same : {ONE}\n}}\n"
    )


def nest(loop, depth):
    body = f"%y0 = arith.addf %x0, %x0 : {ONE}\n"
    for level in range(depth):
        body = loop(level + 1, body)
    start = (
        "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"
        f"%no = arith.constant false\n%x{depth} = tensor.splat %s : {ONE}\n"
    )
    return function(f"{start}{body}return %y{depth} : {ONE}", result=ONE)


def of_many_vectors(body):
    arguments = ", ".join(f"%x{i}: {VECTOR}" for i in range(600))
    return function(f"{body}return %y : {VECTOR}", "@f", arguments, VECTOR)


def add_many(prefix, kind):
    text = f"%sum0 = arith.negf {prefix}0 : {kind}\n"
    for i in range(1, 600):
        text += f"%sum{i} = arith.addf %sum{i - 1}, {prefix}{i} : {kind}\n"
    return text


def one_map():
    inputs = ", ".join(f"%x{i}" for i in range(600))
    elements = ", ".join(f"%e{i}: f32" for i in range(600))
    return (
        f"%y = wf.map {inputs} : {', '.join([VECTOR] * 600)} -> {VECTOR} {{\n"
        f"^bb0({elements}):\n{add_many('%e', 'f32')}wf.yield %sum599 : f32\n}}\n"
    )


def sum_of_splat(start, sizes, kind, arguments="%s: f32"):
    body = (
        f"{start}%x = tensor.splat %s{sizes} : {kind}\n"
        f"%sum = wf.reduce add %x : {kind}\nreturn %sum : f32"
    )
    return function(body, arguments=arguments)


DEEP = 100000
PROGRAMS = {
    "regions": function("scf.execute_region {\n" * DEEP + "}" * DEEP + IDENTITY),
    "types": "!t = " + "tuple<\n" * DEEP + ">" * DEEP,
    "alias-chain": aliases(DEEP, 1),
    "alias-tree": aliases(60, 2),
    "affine": "#m = affine_map<(i) -> (" + "-\n" * DEEP + "i)>",
    "call-chain": calls(1000, 1),
    "call-tree": calls(30, 2),
    "loops-32": nest(counted_loop, 32),
    "loops-33": nest(counted_loop, 33),
    "tests-in-tests": nest(loop_in_test, 30),
    "recursion": function(call("%r", "@f", "%s") + IDENTITY, "private @g")
    + function(call("%r", "@g", "%s") + IDENTITY),
    "static-size": sum_of_splat("", "", f"tensor<{2**62}x4xf32>"),
    "constant-size": sum_of_splat(
        f"%m = arith.constant {2**62} : index\n%n = arith.constant 4 : index\n",
        "[%m, %n]",
        "tensor<?x?xf32>",
    ),
    "negative-size": function(
        f"%n = arith.constant -1 : index\n%x = tensor.splat %s[%n] : {VECTOR}\n"
        f"return %x : {VECTOR}",
        result=VECTOR,
    ),
    "division": sum_of_splat(
        "%m = arith.divui %n, %n : index\n", "[%m]", VECTOR, "%s: f32, %n: index"
    ),
    "operands": of_many_vectors(one_map()),
    "many-terms": of_many_vectors(
        add_many("%x", VECTOR) + f"%y = arith.negf %sum599 : {VECTOR}\n"
    ),
}

for name, text in PROGRAMS.items():
    Path(f"{name}.mlir").write_text(text)
