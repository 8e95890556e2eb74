"""Random control flow over small tensors, mixed with ops on big tensors that the cost model must respect."""

from __future__ import annotations

import math
from random import Random
from typing import Callable, NamedTuple

STEPS = [
    f"%r = transform.scalpel.detensorize %target {{best_effort{options}}} : (!transform.any_op) -> !transform.any_op"
    for options in [
        "", ", must_apply", ", aggressive", ", max_elements = 3", ", max_elements = 6", ", max_elements = 6, aggressive"
    ]
]

Shape = tuple[int, ...]
SHAPES: list[Shape] = [(), (), (), (), (1,), (1, 1), (2,), (3,), (2, 2), (2, 3), (7,)]
ARITHMETIC = ["addi", "subi", "muli", "xori", "maxsi"]


class Tensor(NamedTuple):
    name: str
    shape: Shape

    @property
    def type(self) -> str:
        return type_of(self.shape)


def type_of(shape: Shape, element: str = "i32") -> str:
    return f"tensor<{'x'.join([*map(str, shape), element])}>"


def names(tensors: list[Tensor]) -> str:
    return ", ".join(tensor.name for tensor in tensors)


def types(tensors: list[Tensor]) -> str:
    return ", ".join(tensor.type for tensor in tensors)


def typed(tensors: list[Tensor]) -> str:
    return f"{names(tensors)} : {types(tensors)}"


def declared(tensors: list[Tensor]) -> str:
    return ", ".join(f"{tensor.name}: {tensor.type}" for tensor in tensors)


class Writer:
    """Writes ops, and knows the tensors that dominate the next one."""

    def __init__(self, random: Random) -> None:
        self.random, self.count = random, 0
        self.lines: list[str] = []
        self.scope: list[Tensor] = []

    def name(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def fresh(self, shapes: list[Shape]) -> list[Tensor]:
        return [Tensor(self.name(), shape) for shape in shapes]

    def emit(self, op: str) -> str:
        self.lines.append(f"{(name := self.name())} = {op}")
        return name

    def define(self, op: str, shape: Shape) -> Tensor:
        self.scope.append(Tensor(self.emit(op), shape))
        return self.scope[-1]

    def constant(self, value: int, type_: str = "index") -> str:
        return self.emit(f"arith.constant {value} : {type_}")

    def any(self) -> Tensor:
        return self.random.choice(self.scope[-self.random.choice([2, 5, 50]):])

    def take(self, shape: Shape) -> Tensor:
        """Mostly a recent tensor of this shape, so that chains form."""
        fitting = [tensor for tensor in self.scope if tensor.shape == shape][-3:]
        if fitting and self.random.random() < 0.9:
            return self.random.choice(fitting)
        kind, count = self.random.randrange(3), math.prod(shape)
        if kind == 0:
            return self.define(f"tensor.splat {self.scalar()} : {type_of(shape)}", shape)
        if kind == 1:
            scalars = self.random.choices([self.scalar(), self.scalar(), "%k"], k=count)
            return self.define(f"tensor.from_elements {', '.join(scalars)} : {type_of(shape)}", shape)
        data = "".join(f"{self.random.randrange(20):02X}000000" for _ in range(count))
        return self.define(f'arith.constant dense<"0x{data}"> : {type_of(shape)}', shape)

    def index(self, size: int) -> str:
        if self.random.random() < 0.6:
            return self.constant(self.random.randrange(size))
        wide = self.emit(f"arith.index_cast {self.scalar() if self.random.random() < 0.3 else '%k'} : i32 to index")
        return self.emit(f"arith.remui {wide}, {self.constant(size)} : index")

    def at(self, tensor: Tensor) -> str:
        return f"{tensor.name}[{', '.join(map(self.index, tensor.shape))}] : {tensor.type}"

    def scalar(self) -> str:
        if self.random.random() < 0.2:
            return self.constant(self.random.randint(-3, 9), "i32")
        return self.emit(f"tensor.extract {self.at(self.any())}")

    def condition(self) -> str:
        predicate = self.random.choice(["slt", "sge", "ne"])
        if self.random.random() < 0.5:
            return self.emit(f"arith.cmpi {predicate}, {self.scalar()}, %k : i32")
        test = self.emit(f"arith.cmpi {predicate}, {self.take(()).name}, {self.take(()).name} : tensor<i32>")
        return self.emit(f"tensor.extract {test}[] : tensor<i1>")

    def mark(self) -> str:
        return "{target}" if self.random.random() < 0.3 else ""


def elementwise(w: Writer) -> None:
    a = w.any()
    b, op = w.take(a.shape), w.random.choice(ARITHMETIC)
    if w.random.random() < 0.7:
        w.define(f"arith.{op} {a.name}, {b.name} : {a.type}", a.shape)
    else:
        w.define(f"arith.select {w.condition()}, {a.name}, {b.name} : {a.type}", a.shape)


def insert(w: Writer) -> None:
    into = w.any()
    w.define(f"tensor.insert {w.scalar()} into {w.at(into)}", into.shape)


def reshape(w: Writer) -> None:
    a = w.any()
    if a.shape in [(), (2,), (3,)]:
        shape, groups = (*a.shape, 1), [[0, 1]] if a.shape else []
        w.define(f"tensor.expand_shape {a.name} {groups} output_shape {[*shape]} : {a.type} into {type_of(shape)}",
                 shape)
    else:
        count = math.prod(a.shape)
        shape, groups = ((), []) if count == 1 else ((count,), [list(range(len(a.shape)))])
        if shape != a.shape:
            w.define(f"tensor.collapse_shape {a.name} {groups} : {a.type} into {type_of(shape)}", shape)


def slice_(w: Writer) -> None:
    whole = w.any()
    if not whole.shape:
        return
    strides = [w.random.randint(1, 2) for _ in whole.shape]
    offsets = [w.random.randrange(size) for size in whole.shape]
    sizes = [w.random.randint(1, len(range(*box))) for box in zip(offsets, whole.shape, strides)]
    shape = tuple(size for size in sizes if size > 1) if w.random.random() < 0.5 else tuple(sizes)
    box = f"{whole.name}{offsets} {sizes} {strides}"
    if w.random.random() < 0.6:
        w.define(f"tensor.extract_slice {box} : {whole.type} to {type_of(shape)}", shape)
    else:
        w.define(f"tensor.insert_slice {w.take(shape).name} into {box} : {type_of(shape)} into {whole.type}",
                 whole.shape)


def concat(w: Writer) -> None:
    a = w.any()
    if a.shape and math.prod(a.shape) < 7:
        dim = w.random.randrange(len(a.shape))
        other, shape = [(*a.shape[:dim], size, *a.shape[dim + 1:]) for size in (1, a.shape[dim] + 1)]
        parts = w.random.sample([a, w.take(other)], 2)
        w.define(f"tensor.concat dim({dim}) {names(parts)} : ({types(parts)}) -> {type_of(shape)}", shape)


def generic_body(w: Writer, values: list[str], sizes: Shape, results: int) -> None:
    for loop, size in enumerate(sizes):
        if w.random.random() < 0.3:
            index = w.emit(f"linalg.index {loop} : index")
            values.append(w.emit(f"arith.index_cast {index} : index to i32"))
            for table in [tensor for tensor in w.scope if len(tensor.shape) == 1 and tensor.shape[0] >= size][-1:]:
                back = w.emit(f"arith.subi {w.constant(size - 1)}, {index} : index")
                values.append(w.emit(f"tensor.extract {table.name}[{back}] : {table.type}"))
    if w.random.random() < 0.25:
        w.random.choice([insert, reshape, slice_, concat])(w)
        values.append(w.scalar())
    for _ in range(w.random.randint(0, 3)):
        a, b = w.random.choice(values[-2:]), w.random.choice(values)
        values.append(w.emit(f"arith.{w.random.choice(ARITHMETIC)} {a}, {b} : i32"))
    yielded = [w.random.choice(values[-2:]) for _ in range(results)]
    w.lines.append(f"linalg.yield {', '.join(yielded)} : {', '.join(['i32'] * results)}")


def generic(w: Writer) -> None:
    """Any mix of broadcasts, transposes, reversals, reductions and partial writes."""
    first = w.any()
    loops = list(range(len(first.shape)))
    accesses = [[f"d{loop}" for loop in loops]]
    operands = [first]
    results = w.random.choice([1, 1, 1, 2])
    for _ in range(w.random.randint(0, 2) + results):
        used = w.random.sample(loops, w.random.randint(0, len(loops)))
        shape, access = [first.shape[loop] for loop in used], [f"d{loop}" for loop in used]
        if used and w.random.random() < 0.25:
            access[0], shape[0] = w.random.choice(
                [(f"{shape[0] - 1} - {access[0]}", shape[0]), (f"{access[0]} + 1", shape[0] + 1), ("0", 2)])
        accesses.append(access)
        operands.append(w.take(tuple(shape)))
    if w.random.random() < 0.2:
        operands[-1], accesses[-1] = w.take(w.random.choice([(7,), (3,)])), [f"d{len(loops)}"]
        loops.append(len(loops))

    domain = ", ".join(f"d{loop}" for loop in loops)
    maps = ", ".join(f"affine_map<({domain}) -> ({', '.join(access)})>" for access in accesses)
    kinds = ['"parallel"' if all(f"d{loop}" in out for out in accesses[-results:]) else '"reduction"' for loop in loops]
    outs, arguments, outer = w.fresh([t.shape for t in operands[-results:]]), [w.name() for _ in operands], w.scope[:]
    w.lines += [
        f"{names(outs)} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{', '.join(kinds)}]"
        f"{', target' * bool(w.mark())}}} ins({typed(operands[:-results])}) outs({typed(operands[-results:])}) {{",
        f"^bb0({', '.join(f'{argument}: i32' for argument in arguments)}):"]
    # Stock bufferization drops an init that the body ignores, even if only a part of it is written.
    for argument, access in zip(arguments[-results:], accesses[-results:]):
        if not all(index[1:].isdigit() for index in access):
            arguments.append(w.emit(f"arith.addi {argument}, {arguments[-1]} : i32"))
    generic_body(w, arguments, first.shape, results)
    w.lines.append(f"}} -> ({types(outs)})")
    w.scope = outer + outs


def named(w: Writer) -> None:
    a = w.any()
    empty = f"outs({w.emit(f'tensor.empty() : {a.type}')} : {a.type})"
    if len(a.shape) == 2:
        b, c = w.take(a.shape[1:]), w.take(a.shape[:1])
        w.define(f"linalg.matvec {w.mark()} ins({typed([a, b])}) outs({typed([c])}) -> {c.type}", c.shape)
    elif a.shape:
        w.define(f"linalg.reduce {{ arith.addi }} ins({typed([a])}) outs({typed([w.take(())])}) "
                 f"dimensions = {list(range(len(a.shape)))} {w.mark()}", ())
    elif w.random.random() < 0.3:
        w.define(f"linalg.fill {w.mark()} ins({w.scalar()} : i32) {empty} -> {a.type}", ())
    else:
        w.define(f"linalg.sub {w.mark()} ins({typed([a, w.take(())])}) {empty} -> {a.type}", ())


def region(w: Writer, depth: int, arguments: list[Tensor], yielded: list[Tensor]) -> None:
    outer, w.scope = w.scope, w.scope + arguments
    statements(w, depth + 1)
    w.lines.append(f"scf.yield {typed([w.take(tensor.shape) for tensor in yielded])}")
    w.scope = outer


def for_loop(w: Writer, depth: int, results: list[Tensor]) -> None:
    inits, carried = [w.take(tensor.shape) for tensor in results], w.fresh([tensor.shape for tensor in results])
    bounds = f"{w.constant(0)} to {w.index(4)} step {w.constant(1)}"
    pairs = ", ".join(f"{a.name} = {b.name}" for a, b in zip(carried, inits))
    w.lines.append(f"{names(results)} = scf.for {w.name()} = {bounds} iter_args({pairs}) -> ({types(results)}) {{")
    region(w, depth, carried, results)
    w.lines.append(f"}} {w.mark()}")


def while_loop(w: Writer, depth: int, results: list[Tensor]) -> None:
    """The first value of both regions counts down."""
    one = Tensor(w.emit("arith.constant dense<1> : tensor<i32>"), ())
    trips = Tensor(w.emit(f"arith.constant dense<{w.random.randint(1, 4)}> : tensor<i32>"), ())
    inits, outer = [trips, *(w.any() for _ in range(w.random.randint(0, 2)))], w.scope
    before, after = w.fresh([t.shape for t in inits]), w.fresh([(), *(t.shape for t in results)])
    pairs = ", ".join(f"{a.name} = {b.name}" for a, b in zip(before, inits))
    w.lines.append(f"{w.name()}, {names(results)} = scf.while ({pairs}) : ({types(inits)}) -> ({types(after)}) {{")
    w.scope = outer + before
    statements(w, depth + 2)
    test = w.emit(f"arith.cmpi sgt, {before[0].name}, {one.name} : tensor<i32>")
    more = w.emit(f"tensor.extract {test}[] : tensor<i1>")
    w.lines.append(f"scf.condition({more}) {typed([before[0], *(w.take(t.shape) for t in results)])}")
    w.lines.append(f"}} do {{\n^bb0({declared(after)}):")
    w.scope = outer + after
    statements(w, depth + 1)
    left = Tensor(w.emit(f"arith.subi {after[0].name}, {one.name} : tensor<i32>"), ())
    w.lines.append(f"scf.yield {typed([left, *(w.take(t.shape) for t in inits[1:])])}")
    w.lines.append(f"}} {'attributes {target}' * bool(w.mark())}")
    w.scope = outer


def choice(w: Writer, depth: int, results: list[Tensor]) -> None:
    if w.random.random() < 0.6:
        head, arms = f"scf.if {w.condition()} -> ({types(results)})", ["{", "} else {"]
        tail = f"}} {w.mark()}"
    else:
        head, arms = f"scf.index_switch {w.index(3)} {w.mark()} -> {types(results)}", ["case 1 {", "} default {"]
        tail = "}"
    w.lines.append(f"{names(results)} = {head}")
    for arm in arms:
        w.lines.append(arm)
        region(w, depth, [], results)
    w.lines.append(tail)


def blocks(w: Writer, depth: int, finish: Callable[[], None]) -> None:
    """Each block falls through to the next, and may jump anywhere while fuel lasts; cycles need not be reducible."""
    count, label, outer, before = w.random.randint(2, 5), f"^b{w.name()[2:]}_", w.scope, w.lines
    jumps = [w.random.choice([k for k in range(1, count + 1) if k != n + 1]) for n in range(count)]
    edges = [(n, to) for n in range(count) for to in (n + 1, jumps[n])]
    dominators = [{0}] + [set(range(count + 1))] * count
    for to in list(range(1, count + 1)) * count:
        dominators[to] = {to} | set.intersection(*(dominators[n] for n, end in edges if end == to))
    arguments = [w.fresh([w.any().shape for _ in range(w.random.randint(0, 2) if n else 0)]) for n in range(count + 1)]
    defined: list[list[Tensor]] = []
    texts = []
    for n in range(count + 1):
        w.lines, fuel = [], w.name()
        w.lines.append(f"{label}{n}({', '.join([f'{fuel}: i32', *(declared([t]) for t in arguments[n])])}):" if n
                       else f"{fuel} = arith.constant 6 : i32")
        inherited = outer + [tensor for k in sorted(dominators[n] - {n}) for tensor in defined[k]]
        w.scope = inherited + arguments[n]
        statements(w, depth + 2)
        if n == count:
            finish()
        else:
            left = w.emit(f"arith.subi {fuel}, {w.constant(1, 'i32')} : i32")
            lasts = w.emit(f"arith.cmpi sgt, {left}, {w.constant(0, 'i32')} : i32")
            jump = w.emit(f"arith.andi {lasts}, {w.condition()} : i1")
            sent = {to: [w.take(tensor.shape) for tensor in arguments[to]] for to in (jumps[n], n + 1)}
            w.lines.append(f"cf.cond_br {jump}, " + ", ".join(
                f"{label}{to}({', '.join([left, *(t.name for t in values)])} : "
                f"{', '.join(['i32', *(t.type for t in values)])})" for to, values in sent.items()))
        defined.append(w.scope[len(inherited):])
        texts.append("\n".join(w.lines))
    w.lines, w.scope = before + texts[:1] + w.random.sample(texts[1:], count), outer


def execute_region(w: Writer, depth: int, results: list[Tensor]) -> None:
    w.lines.append(f"{names(results)} = scf.execute_region -> ({types(results)}) {{")
    blocks(w, depth, lambda: region(w, depth + 2, [], results))
    w.lines.append(f"}} {w.mark()}")


def statements(w: Writer, depth: int) -> None:
    for _ in range(w.random.randint(1 if depth else 3, 3 if depth else 6)):
        if w.random.random() < 0.35 - 0.13 * depth:
            results = w.fresh([w.any().shape for _ in range(w.random.randint(1, 3))])
            w.random.choice([for_loop, for_loop, while_loop, choice, execute_region])(w, depth, results)
            w.scope = w.scope + results
        else:
            w.random.choice([elementwise, elementwise, generic, generic, named, insert, reshape, slice_, concat])(w)


def generate(random: Random, name: str) -> str:
    w = Writer(random)
    arguments = w.fresh([(), *random.choices(SHAPES, k=random.randint(0, 3))])
    w.scope = arguments[:]
    statements(w, 0)
    results = [w.scope[-1], w.any(), w.any()]

    def finish() -> None:
        w.lines.append(f"return {typed([*results[:2], w.take(results[2].shape)])}")

    if random.random() < 0.3:
        blocks(w, 0, finish)
    else:
        finish()
    body = "\n".join(w.lines)
    attributes = "attributes {target}" if random.random() < 0.7 or "target" not in body else ""
    return f"func.func @{name}(%k: i32, {declared(arguments)}) -> ({types(results)}) {attributes} {{\n{body}\n}}\n"
