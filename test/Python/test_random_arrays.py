"""Random programs of views, updates, gathers and folds, with and without wf.jit.

All their numbers are small integers or wrap, so that no result depends on rounding.
"""

import warnings

import numpy as np
from agreement import assert_agrees, duplicate
from expressions import function_of, sample
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

DTYPES = ("?", "i1", "u2", "i4", "i8", "f4", "f8", "c8", "c16")


class Program:
    """Runs each statement in NumPy as it is drawn, and keeps those that work."""

    def __init__(self, random):
        self.random = random
        self.arguments = {name: self.argument() for name in "abc"}
        self.arguments |= {name: random.randint(-4, 4) for name in "ij"}
        self.values = duplicate(self.arguments)
        self.lines = []

    def argument(self):
        choice, rank = self.random.choice, self.random.choice((0, 1, 1, 2, 2, 2, 3, 4))
        shape = [choice((0, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5)) for _ in range(rank)]
        # Of four axes, one must be contiguous for an update in place.
        steps = [choice((1, 1, -1, 2 if rank < 4 else 1)) for _ in shape]
        whole = [abs(step) * n for step, n in zip(steps, shape, strict=True)]
        x = sample(whole, int, self.random.randrange(99)).astype(choice(DTYPES))
        if x.dtype.kind == "c":
            x.imag = sample(whole, int, self.random.randrange(99))
        x = x[*(slice(None, None, step) for step in steps), ...]
        return x.transpose(self.random.sample(range(rank), rank))

    def evaluate(self, expression):
        return eval(expression, {"np": np}, self.values)

    def array(self):
        names = [name for name in self.values if name not in "ij"]
        return self.random.choice(names)

    def integer(self):
        return self.random.choice(("i", "j", "0", "1", "-1", "2", "-2", "i + 1"))

    def slice(self):
        start, stop = (self.random.choice(("", "", self.integer())) for _ in range(2))
        return (
            f"{start}:{stop}:{self.random.choice(('', '', '', '2', '-1', '-2', 'j'))}"
        )

    def position(self, extent):
        """One that only the device knows."""
        shift = self.random.choice((0, extent))
        return f"{self.array()}.real.sum().astype(int) % {extent} - {shift}"

    def view(self, x):
        parts = []
        for extent in self.evaluate(x).shape:
            choices = (":", self.slice(), self.slice(), self.integer())
            parts.append(self.random.choice((*choices, self.position(extent))))
        if self.random.random() < 0.2:
            parts.insert(self.random.randint(0, len(parts)), "None")
        return f"{x}[{', '.join([*parts, '...'])}]{self.random.choice(('', '', '.T'))}"

    def span(self, x):
        """A key that gives a size which only the device knows."""
        axis = self.axis(x)
        bound = self.position(self.evaluate(x).shape[axis] + 2)
        span = self.random.choice((f":{bound}", f"{bound}:", f"{bound}::-2"))
        return f"[{':, ' * axis}{span}]"

    def gather(self, x):
        parts = [
            self.random.choice((self.slice(), "-1", f"np.arange(3) * i % {extent}"))
            for extent in self.evaluate(x).shape
        ]
        return f"{x}[{', '.join([*parts, '...'])}]"

    def axis(self, x):
        return self.random.randrange(max(self.evaluate(x).ndim, 1))

    def partner(self, x):
        """Something that broadcasts to `x`, and often shares its memory."""
        shape, axis = self.evaluate(x).shape, self.axis(x)
        fitting = [
            name
            for name, value in self.values.items()
            if np.shape(value) == shape[len(shape) - np.ndim(value) :]
        ]
        own = (f"np.flip({x}, {axis})", f"{x}.real.max({axis}, keepdims=True)")
        return self.random.choice((*fitting, *own, f"np.roll({x}, j, {axis})", "3"))

    def expression(self, x):
        y, axis, choice = self.partner(x), self.axis(x), self.random.choice
        return choice((
            self.view(x),
            self.view(x),
            self.gather(x),
            f"{x} {choice(('+', '-', '=='))} {y}",
            f"{x}.real < np.real({y})",
            f"np.where({x}.real > np.real({y}), {x}, {y})",
            f"{x}.{choice(('sum', 'cumsum', 'any'))}({choice((axis, None))})",
            f"{x}.real.{choice(('min', 'argmax'))}({choice((axis, None))})",
            f"{x}{self.span(x)}.sum()",
            choice((f"np.conj({x}) * 1j", f"{x}.real", f"{x}.imag.copy()")),
            f"{x}[{x}.real < np.real({y})].sum()",
            f"{x}.real.astype(int).astype('{choice(DTYPES)}')",
            f"{x}.reshape({choice(('-1', '2, -1', f'{x}.shape[::-1]'))}).copy()",
            f"np.swapaxes({x}, 0, {axis})",
            f"np.concatenate([{x}, np.flip({x}), {x}], {choice((axis, None))})",
            f"np.pad({x}, (1, abs(i)), '{choice(('constant', 'wrap'))}')",
            f"np.diff({x}, axis={axis})",
            f"np.tensordot({x}.real > 0, np.sign({x}.real), ({axis}, {axis}))",
        ))  # fmt: skip

    def statement(self):
        x, choice = self.array(), self.random.choice
        if self.random.random() < 0.6:
            expression = self.expression(x)
            value = self.evaluate(expression)
            if np.ndim(value) > 4 or np.size(value) > 500:
                raise ValueError("too large")
            return f"v{len(self.lines)} = {expression}"
        if not isinstance(self.evaluate(x), np.ndarray):
            raise TypeError("not an array")
        if self.random.random() < 0.3:
            mask = f"[{x}.real > np.real({self.partner(x)})]"
            value = choice(("2", f"np.flip({x}){mask}"))
            return f"{x}{mask} {choice(('=', '+='))} {value}"
        if self.random.random() < 0.2:
            span = self.span(x)
            return f"{x}{span} {choice(('=', '+='))} np.flip({x}){span}"
        if self.random.random() < 0.1:
            index = f"np.arange(5) * i % len({x})"
            return f"np.add.at({x}, {index}, {x}[::-1][{index}])"
        target = self.view(x)
        if self.evaluate(target).ndim > 4:
            raise ValueError("too large")
        return f"{target}[...] {choice(('=', '+=', '-='))} {self.partner(target)}"

    def grow(self, length):
        while len(self.lines) < length:
            try:
                with warnings.catch_warnings(action="error"):
                    line = self.statement()
                    exec(line, {"np": np}, self.values)
            except (ArithmeticError, IndexError, TypeError, ValueError, Warning):
                continue
            self.lines.append(line)

    def function(self):
        body = [*self.lines, f"return {', '.join(self.values)}"]
        return function_of(body, self.arguments)


@settings(
    max_examples=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.randoms(use_true_random=True))
def test_a_random_program_means_what_it_means_in_numpy(random):
    program = Program(random)
    program.grow(10)
    note("\n".join([repr(program.arguments), *program.lines]))
    assert_agrees(program.function(), *program.arguments.values())
