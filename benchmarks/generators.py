"""Random payloads that hold many targets of one kind."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Callable, Sequence

BINARY = ["add", "sub", "mul", "div"]


class Function:
    """A function in the making. It returns whatever it does not use, so no op is dead."""

    def __init__(self, random: Random) -> None:
        self.random, self.element = random, random.choice(["f16", "f32", "f64"])
        self.sizes = [str(random.randint(2, 64)), str(random.randint(2, 64)), "?"]
        self.arguments: dict[str, str] = {}
        self.unused: dict[str, list[str]] = {}
        self.lines = ["%zero = arith.constant 0 : index", "%one = arith.constant 1 : index"]

    def shaped(self, dims: Sequence[str | int], kind: str = "tensor") -> str:
        return f"{kind}<{'x'.join([*map(str, dims), self.element])}>"

    def argument(self, type_: str) -> str:
        return self.arguments.setdefault(type_, f"%a{len(self.arguments)}")

    def take(self, type_: str) -> str:
        return self.unused[type_].pop() if self.unused.get(type_) else self.argument(type_)

    def add(self, op: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {op}")
        return f"%v{len(self.lines) - 1}"

    def define(self, op: str, type_: str) -> None:
        self.unused.setdefault(type_, []).append(self.add(op))

    def text(self, name: str) -> str:
        results = {value: type_ for type_, values in self.unused.items() for value in values}
        arguments = ", ".join(f"{v}: {t}" + " {llvm.noalias}" * ("memref" in t) for t, v in self.arguments.items())
        types = ", ".join(results.values())
        ending = f"return {', '.join(results)} : {types}" if results else "return"
        return "\n".join([f"func.func @{name}({arguments}) -> ({types}) {{", *self.lines, ending, "}\n"])


Generator = Callable[[Function], None]


def operands_of(f: Function, types: list[str]) -> str:
    *inputs, out = types
    return f"ins({', '.join(map(f.take, inputs))} : {', '.join(inputs)}) outs({f.argument(out)} : {out})"


def generic(f: Function, loops: list[str], maps: list[list[str]], types: list[str], body: list[str]) -> None:
    """The body reads %x0, %x1, ... and defines %y."""
    e = f.element
    printed = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(map_)})>" for map_ in maps)
    iterators = ", ".join('"parallel"' if loop in maps[-1] else '"reduction"' for loop in loops)
    arguments = ", ".join(f"%x{n}: {e}" for n in range(len(maps)))
    region = "\n".join([f"{{\n^body({arguments}):", *(f"{line} : {e}" for line in [*body, "linalg.yield %y"]), "}"])
    attributes = f"{{indexing_maps = [{printed}], iterator_types = [{iterators}], target}}"
    f.define(f"linalg.generic {attributes} {operands_of(f, types)} {region} -> {types[-1]}", types[-1])


MULTIPLY_ADD = ["%m = arith.mulf %x0, %x1", "%y = arith.addf %x2, %m"]


def structured(f: Function, named: float = 0, matmuls: float = 0, shape: Sequence[str] | None = None,
               misses: float = 0) -> None:
    """An elementwise op or a matmul. The floats are the chances of a named op, a matmul and a body with no name."""
    name = "matmul" if f.random.random() < matmuls else f.random.choice([*BINARY, "exp"])
    rank = 3 if name == "matmul" else f.random.randint(1, 4)
    sizes = {f"d{d}": size for d, size in enumerate(f.random.choices(f.sizes, k=rank) if shape is None else shape)}
    loops = list(sizes)
    if name == "matmul":
        maps, body = [["d0", "d2"], ["d2", "d1"], ["d0", "d1"]], MULTIPLY_ADD
    elif name == "exp":
        maps, body = [loops] * 2, ["%y = math.exp %x0"]
    else:
        maps, body = [loops] * 3, [f"%y = arith.{name}f %x0, %x1"]
    if f.random.random() < misses:
        body = [*body[:-1], body[-1].replace("%y", "%t"), "%y = math.tanh %t"]
    types = [f.shaped([sizes[loop] for loop in map_]) for map_ in maps]
    if f.random.random() < named:
        f.define(f"linalg.{name} {{target}} {operands_of(f, types)} -> {types[-1]}", types[-1])
    else:
        generic(f, loops, maps, types, body)


def convolution(f: Function) -> None:
    """A strided 1-D to 3-D convolution, as a generic whose loops are shuffled."""
    rank, stride, dilation = f.random.randint(1, 3), f.random.randint(1, 2), f.random.randint(1, 2)
    out, window = [f"o{d}" for d in range(rank)], [f"w{d}" for d in range(rank)]
    image = [f"{o} * {stride} + {w} * {dilation}" for o, w in zip(out, window)]
    maps = [["n", *image, "c"], [*window, "c", "f"], ["n", *out, "f"]]
    loops = ["n", "c", "f", *out, *window]
    f.random.shuffle(loops)
    generic(f, loops, maps, [f.shaped(["?"] * (rank + 2))] * 3, MULTIPLY_ADD)


def block(f: Function) -> None:
    """A block whose argument is a rank-0 tensor."""
    type_, n = f.shaped([]), len(f.lines)
    f.lines.append(f"cf.br ^b{n}({f.take(type_)} : {type_})\n^b{n}(%p{n}: {type_}):")
    f.unused[type_] = [f"%p{n}"]
    structured(f, shape=[])


def reshape_slice(f: Function, dynamic: bool = False) -> None:
    """Whole rows of each collapsed group, short of the last: stock declines a slice that ends with it."""
    between, axes = f.random.randint, iter(range(6))
    groups = [[between(3, 9) for _ in range(between(2, 3))] for _ in range(between(1, 2))]
    rows = [(group[0], group[1] * (group[2:] or [1])[0]) for group in groups]
    offsets = [
        f.add(f"affine.apply affine_map<(i) -> (i * {width})>({f.argument('index')})")
        if dynamic else str(width * between(0, 1))
        for _, width in rows
    ]
    sizes = [width * between(1, count - 2) for count, width in rows]
    source, flat, out = f.shaped(sum(groups, [])), f.shaped([count * width for count, width in rows]), f.shaped(sizes)
    grouping = [[next(axes) for _ in group] for group in groups]
    collapsed = f.add(f"tensor.collapse_shape {f.argument(source)} {grouping} : {source} into {flat}")
    where = f"[{', '.join(offsets)}] {sizes} {[1] * len(groups)}"
    f.define(f"tensor.extract_slice {collapsed}{where} {{target}} : {flat} to {out}", out)


def loop(f: Function, pairs: int = 1, kind: str = "tensor") -> None:
    """A loop that updates disjoint parts of one tensor or buffer, as slices or as vectors."""
    rest, body = [f.random.randint(2, 4) for _ in range(f.random.randint(0, 2))], []
    whole = f.shaped([8 * pairs + f.random.choice([0, 8]), *rest], kind)
    for n, slot in enumerate(f.random.sample(range(pairs), pairs)):
        sizes, at = [f.random.randint(1, 4), *rest], 8 * slot + f.random.randint(0, 4)
        source, result = (f"%t{n}", f"%t{n + 1} = ") if kind == "tensor" else (f.argument(whole), "")
        if kind == "tensor" and f.random.random() < 0.7:
            part, where = f.shaped(sizes), f"{source}{[at] + [0] * len(rest)} {sizes} {[1] * len(sizes)}"
            read = f"tensor.extract_slice {where} : {whole} to {part}"
            write = f"tensor.insert_slice %u{n} into {where} : {part} into {whole}"
        else:
            offset = f.add(f"arith.constant {at} : index")
            part, where = f.shaped(sizes, "vector"), f"{source}[{offset}{', %zero' * len(rest)}]"
            read = f"vector.transfer_read {where}, {f.argument(f.element)} : {whole}, {part}"
            write = f"vector.transfer_write %u{n}, {where} : {part}, {whole}"
        body += [f"%s{n} = {read}", f"%u{n} = arith.{f.random.choice(BINARY)}f %s{n}, %s{n} : {part}", result + write]
    head = f"scf.for %i = %zero to {f.argument('index')} step %one"
    if kind == "memref":
        f.lines += [head + " {", *body, "} {target}"]
    else:
        head += f" iter_args(%t0 = {f.take(whole)}) -> {whole} {{"
        f.define("\n".join([head, *body, f"scf.yield %t{pairs} : {whole}", "} {target}"]), whole)


def write_payload(path: Path, random: Random, generator: Generator, targets: int, per_function: int) -> None:
    with path.open("w") as file:
        for first in range(0, targets, per_function):
            function = Function(random)
            for _ in range(min(per_function, targets - first)):
                generator(function)
            file.write(function.text(f"f{first}"))
