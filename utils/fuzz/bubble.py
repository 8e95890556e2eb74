"""Random slices of chains of reshapes: boxes and near misses, static, computed and tiled."""

from __future__ import annotations

import math
from random import Random
from typing import NamedTuple

ANY = "!transform.any_op"
STEPS = [f"%r:2 = transform.scalpel.bubble_up_extract_slice %target {{best_effort}} : ({ANY}) -> ({ANY}, {ANY})"]

Index = int | str  # a constant, or the name of a value


class Dim(NamedTuple):
    factors: tuple[Index, ...]  # the dims that were collapsed into this one, outermost first

    @property
    def static(self) -> int | None:
        numbers = [factor for factor in self.factors if isinstance(factor, int)]
        return math.prod(numbers) if len(numbers) == len(self.factors) else None


class Tensor(NamedTuple):
    name: str
    dims: list[Dim]

    @property
    def type(self) -> str:
        return f"tensor<{''.join(f'{dim.static}x' for dim in self.dims)}i32>".replace("None", "?")


class Body:
    """Writes a function whose slices are in bounds for all arguments."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines: list[str] = []
        self.loops: list[str] = []

    def define(self, op: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {op}")
        return f"%v{len(self.lines) - 1}"

    def pick(self, *choices: Index) -> Index:
        return self.random.choice(choices)

    def value(self, index: Index) -> str:
        return index if isinstance(index, str) else self.define(f"arith.constant {index} : index")

    def arith(self, op: str, a: Index, b: Index, flags: str = "") -> str:
        return self.define(f"arith.{op} {self.value(a)}, {self.value(b)} {flags} : index")

    def affine(self, op: str, results: str, a: Index, b: Index = 0) -> str:
        return self.define(f"affine.{op} affine_map<(a, b) -> ({results})>({self.value(a)}, {self.value(b)})")

    def times(self, a: Index, b: Index) -> Index:
        if isinstance(a, int) and isinstance(b, int):
            return a * b
        if isinstance(b, int) and self.random.random() < 0.5:
            return self.affine("apply", f"a * {b}", a)
        return self.arith("muli", a, b, self.random.choice(["", "overflow<nsw>", "overflow<nsw>"]))

    def plus(self, a: Index, b: Index) -> Index:
        if isinstance(a, int) and isinstance(b, int):
            return a + b
        return self.affine("apply", "a + b", a, b) if self.random.random() < 0.5 else self.arith("addi", a, b)

    def minus(self, a: Index, b: Index) -> Index:
        if isinstance(a, int) and isinstance(b, int):
            return a - b
        return self.affine("apply", "a - b", a, b) if self.random.random() < 0.5 else self.arith("subi", a, b)

    def least(self, a: Index, b: Index) -> Index:
        if isinstance(a, int) and isinstance(b, int):
            return min(a, b)
        if self.random.random() < 0.5:
            return self.affine("min", "a, b", a, b)
        return self.arith(self.random.choice(["minsi", "minui"]), a, b)

    def product(self, factors: tuple[Index, ...]) -> Index:
        result = factors[0] if factors else 1
        for factor in factors[1:]:
            result = self.times(result, factor)
        return result

    def up_to(self, limit: Index) -> Index:
        """Some index from 0 to `limit`."""
        if self.random.random() < 0.3:
            return self.random.randint(0, limit) if isinstance(limit, int) else self.pick(0, limit)
        argument, count = self.random.choice(["%x", "%y", "%z"]), self.plus(limit, 1)
        if isinstance(count, int) and self.random.random() < 0.5:
            return self.affine("apply", f"a mod {count}", argument)
        if self.random.random() < 0.5:
            return self.arith("remui", argument, count)
        return self.least(self.arith("maxsi", argument, 0), limit)

    def source(self) -> Tensor:
        """A window, so that a read past the end of a row finds other values."""
        sizes: list[Index] = [self.random.choice([1, 2, 2, 3, 4, 4, 6]) for _ in range(self.random.randint(2, 4))]
        whole = Tensor("", [Dim((int(size) + 1,)) for size in sizes])
        names = [f"%i{d}" for d in range(len(sizes))]
        flat = " + ".join(f"d{d} * {10 ** d}" for d in range(len(sizes)))
        domain = ", ".join(f"d{d}" for d in range(len(sizes)))
        name = self.define(f"""tensor.generate {{
            ^bb0({', '.join(name + ': index' for name in names)}):
              %at = affine.apply affine_map<({domain}) -> ({flat})>({', '.join(names)})
              %element = arith.index_cast %at : index to i32
              tensor.yield %element : i32
            }} : {whole.type}""")
        for d, size in enumerate(sizes):
            if self.random.random() < 0.25:
                least = self.random.choice([0, 1, 1])
                sizes[d] = self.value(self.plus(self.up_to(int(size) - least), least))
        return self.slice(Tensor(name, whole.dims), [(0, size, 1) for size in sizes], "")

    def slice(self, source: Tensor, ranges: list[tuple[Index, Index, Index]], attributes: str) -> Tensor:
        drops = attributes and self.random.random() < 0.4
        kept = [Dim((size,)) for _, size, _ in ranges if not (drops and size == 1 and self.random.random() < 0.7)]
        lists = " ".join(f"[{', '.join(str(taken[part]) for taken in ranges)}]" for part in range(3))
        op = f"tensor.extract_slice {source.name}{lists} {attributes} : {source.type} to {Tensor('', kept).type}"
        return Tensor(self.define(op), kept)

    def split(self, count: int) -> list[list[int]]:
        groups = [[0]]
        for member in range(1, count):
            groups += [[]] if self.random.random() < 0.25 else []
            groups[-1].append(member)
        return groups

    def collapse(self, source: Tensor) -> Tensor:
        groups = self.split(len(source.dims))
        dims = [Dim(tuple(factor for d in group for factor in source.dims[d].factors)) for group in groups]
        op = f"tensor.collapse_shape {source.name} {groups} : {source.type} into {Tensor('', dims).type}"
        return Tensor(self.define(op), dims)

    def expand(self, source: Tensor) -> Tensor:
        dims: list[Dim] = []
        groups = []
        for dim in source.dims:
            factors = [*dim.factors, *[1] * (self.random.random() < 0.2)]
            if self.random.random() < 0.5:
                self.random.shuffle(factors)
            parts = [factors[:1]]
            for factor in factors[1:]:
                parts += [[]] if self.random.random() < 0.7 else []
                parts[-1].append(factor)
            if sum(Dim(tuple(part)).static is None for part in parts) > 1:
                parts = [factors]  # MLIR cannot lower an expand into two dynamic dims
            groups.append(list(range(len(dims), len(dims) + len(parts))))
            dims += [Dim(tuple(part)) for part in parts]
        shape = ", ".join(str(self.product(dim.factors)) for dim in dims)
        types = f"{source.type} into {Tensor('', dims).type}"
        return Tensor(self.define(f"tensor.expand_shape {source.name} {groups} output_shape [{shape}] : {types}"), dims)

    def unit(self, dim: Dim) -> Index:
        """The length of a row or a plane, a part of that, or a near miss."""
        cut = self.random.randint(1, len(dim.factors))
        row = self.product(dim.factors[cut:])
        return self.pick(row, row, self.times(row, self.random.randint(1, 3)), self.random.randint(1, 6))

    def tile(self, length: Index, step: Index) -> tuple[Index, Index, Index]:
        step = max(step, 1) if isinstance(step, int) else self.arith("maxsi", step, 1)
        start = self.random.choice([0, 0, 0, 1, step])
        bounds = f"{self.value(start)} to {self.value(length)} step {self.value(step)}"
        carried = f"%hash{len(self.loops)}"
        self.loops.append(self.define(f"scf.for %iv{len(self.lines)} = {bounds} "
                                      f"iter_args(%hash{len(self.loops) + 1} = {carried}) -> i32 {{"))
        offset = self.loops[-1].replace("%v", "%iv")
        return offset, self.least(step, self.minus(length, offset)), 1

    def units(self, length: Index, unit: Index) -> tuple[Index, Index, Index]:
        """Some whole units, or a column through them; either may be empty."""
        if isinstance(length, int) and isinstance(unit, int):
            total: Index = length // max(unit, 1)
        else:
            total = self.arith("divui", length, self.arith("maxsi", unit, 1))
        size = self.up_to(total)
        first = self.times(self.up_to(self.minus(total, size)), unit)
        if self.random.random() < 0.6:
            return first, self.times(size, unit), 1
        last_column = max(unit, 1) - 1 if isinstance(unit, int) else self.minus(self.arith("maxsi", unit, 1), 1)
        return self.least(self.plus(first, self.up_to(last_column)), length), size, unit

    def strided(self, length: int) -> tuple[Index, Index, Index]:
        stride = self.random.choice([1, 1, 1, 2, 3, 4, 0, -1, -2])
        size = self.random.randint(1, (length - 1) // max(abs(stride), 1) + 1)
        reach = (size - 1) * abs(stride)
        offset = self.plus(self.up_to(length - 1 - reach), reach * (stride < 0))
        return offset, size, self.value(stride) if self.random.random() < 0.2 else stride

    def range(self, source: Tensor, d: int) -> tuple[Index, Index, Index]:
        dim, kind = source.dims[d], self.random.random()
        length = self.product(dim.factors)
        if dim.static is None and self.random.random() < 0.6:
            length = self.define(f"tensor.dim {source.name}, {self.value(d)} : {source.type}")
        if kind < 0.2:
            return 0, length, 1
        if kind < 0.45 and len(self.loops) < 2:
            return self.tile(length, self.unit(dim))
        if kind < 0.65 and dim.static:
            return self.strided(dim.static)
        if kind < 0.85:
            return self.units(length, self.unit(dim))
        size = self.least(self.random.choice([1, 1, 2]), length)
        return self.up_to(self.minus(length, size)), size, 1

    def target(self, source: Tensor) -> Tensor:
        for step in range(self.random.choice([1, 1, 2, 3]) if source.dims else 0):
            source = self.expand(source) if self.random.random() < (0.7 if step % 2 else 0.2) else self.collapse(source)
        ranges = [self.range(source, d) for d in range(len(source.dims))]
        # The verifier rejects a constant offset at the end, even if the slice is empty.
        ranges = [(self.value(offset) if offset == dim.static else offset, size, stride)
                  for dim, (offset, size, stride) in zip(source.dims, ranges)]
        return self.slice(source, ranges, "{target}")

    def hash(self, tensor: Tensor) -> str:
        """Mixes the shape and the elements of `tensor` into the hash, and closes the loops."""
        def mix(state: str, word: str) -> str:
            return self.define(f"arith.addi {self.define(f'arith.muli {state}, %prime : i32')}, {word} : i32")

        state, indices = f"%hash{len(self.loops)}", ", ".join(f"%k{d}" for d in range(len(tensor.dims)))
        for d in range(len(tensor.dims)):
            size = self.define(f"tensor.dim {tensor.name}, {self.value(d)} : {tensor.type}")
            state = mix(state, self.define(f"arith.index_cast {size} : index to i32"))
            head = f"scf.for %k{d} = {self.value(0)} to {size} step {self.value(1)} iter_args(%s{d} = {state})"
            self.loops.append(self.define(head + " -> i32 {"))
            state = f"%s{d}"
        state = mix(state, self.define(f"tensor.extract {tensor.name}[{indices}] : {tensor.type}"))
        for loop in reversed(self.loops):
            self.lines.append(f"scf.yield {state} : i32\n}}")
            state = loop
        return state


def generate(random: Random, name: str) -> str:
    body = Body(random)
    tensor = body.target(body.source())
    if random.random() < 0.25:
        tensor = body.target(tensor)
    result = body.hash(tensor)
    return "\n".join([
        f"func.func @{name}(%x: index, %y: index, %z: index) -> i32 {{",
        "%hash0 = arith.constant 1 : i32",
        "%prime = arith.constant 16777619 : i32",
        *body.lines,
        f"return {result} : i32",
        "}",
    ])
