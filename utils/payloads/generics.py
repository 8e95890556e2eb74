"""A linalg op as data: reads a printed generic, rearranges it, and writes it as a function."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from random import Random

Index = dict[int, int]  # the factor of each loop; empty for the constant 0
COMMUTATIVE = r"(?:arith\.(?:add[fi]|mul[fi]|andi|ori|(?:max|min)(?:imumf|si|ui))|complex\.(?:add|mul))"


@dataclass
class Operand:
    argument: str  # the name that the body has for it
    element: str
    indices: list[Index]
    scalar: bool = False


@dataclass
class Generic:
    iterators: list[str]
    extents: list[int]
    inputs: list[Operand]
    outputs: list[Operand]
    body: list[str] = field(default_factory=list)
    captured: list[Operand] = field(default_factory=list)
    container: str = "tensor"
    dynamic: bool = False

    @property
    def operands(self) -> list[Operand]:
        return self.inputs + self.outputs

    def shape(self, operand: Operand) -> list[int]:
        return [1 + sum(n * (self.extents[loop] - 1) for loop, n in index.items()) for index in operand.indices]

    def type_of(self, operand: Operand) -> str:
        dims = ["?" if self.dynamic and index else str(n) for n, index in zip(self.shape(operand), operand.indices)]
        return operand.element if operand.scalar else f"{self.container}<{'x'.join([*dims, operand.element])}>"

    def defines_every_loop(self) -> bool:
        lone = [index for operand in self.operands for index in operand.indices]
        return all({loop: 1} in lone for loop in range(len(self.iterators)))

    def maps(self) -> str:
        def expression(index: Index) -> str:
            return " + ".join(f"d{loop} * {factor}" for loop, factor in index.items()) or "0"

        loops = ", ".join(f"d{loop}" for loop in range(len(self.iterators)))
        maps = [f"affine_map<({loops}) -> ({', '.join(map(expression, o.indices))})>" for o in self.operands]
        return f"indexing_maps = [{', '.join(maps)}]"

    def ins_and_outs(self) -> str:
        return " ".join(
            f"{word}({', '.join(f'{o.argument}_all' for o in group)} : {', '.join(map(self.type_of, group))})"
            for word, group in (("ins", self.inputs), ("outs", self.outputs))
            if group
        )

    def result_types(self) -> list[str]:
        return [self.type_of(output) for output in self.outputs if self.container == "tensor"]

    def arrow(self) -> str:
        return f"-> ({', '.join(self.result_types())})" if self.result_types() else ""

    def op(self) -> str:
        iterators = ", ".join(f'"{iterator}"' for iterator in self.iterators)
        head = f"linalg.generic {{{self.maps()}, iterator_types = [{iterators}], target}} {self.ins_and_outs()} {{"
        arguments = ", ".join(f"{operand.argument}: {operand.element}" for operand in self.operands)
        return "\n".join([head, f"^bb0({arguments}):", *self.body, f"}} {self.arrow()}"])

    def function(self, name: str, op: str = "") -> str:
        """A function around `op`, by default the generic, under the `args` line that runs it."""
        arguments = [f"{o.argument}_all: {self.type_of(o)}" for o in self.operands]
        arguments += [f"{o.argument}: {o.element}" for o in self.captured]
        shapes = ["x".join(map(str, self.shape(operand))) or "_" for operand in self.operands]
        results = ", ".join(f"%result{n}" for n, _ in enumerate(self.result_types()))
        return "\n".join([
            f"// args: {'; '.join(shapes)}",
            f"func.func @{name}({', '.join(arguments)}) {self.arrow()} {{",
            f"{results}{' = ' if results else ''}{op or self.op()}",
            f"return {results}{' : ' if results else ''}{', '.join(self.result_types())}",
            "}\n",
        ])


def parse_maps(text: str) -> list[list[Index]]:
    def index(expression: str) -> Index:
        return {int(loop): int(factor or 1) for loop, factor in re.findall(r"d(\d+)(?: \* (\d+))?", expression)}

    return [[index(part) for part in results.split(",") if part] for results in re.findall(r"-> \((.*?)\)>", text)]


def parse_generic(text: str, like: Generic) -> Generic:
    """The generic in `text`, which has the loops and the operands of `like`."""
    found = re.search(r"(?s)linalg\.generic (.*?)\n *\^bb0\((.*?)\):\n(.*linalg\.yield[^\n]*)", text)
    if not found:
        raise ValueError(f"there is no generic in {text}")
    head, arguments, body = (part.replace("%", "%v") for part in found.groups())
    operands = [
        replace(operand, argument=argument, indices=indices)
        for operand, argument, indices in zip(like.operands, re.findall(r"%\w+", arguments), parse_maps(head))
    ]
    return replace(
        like,
        iterators=re.findall(r'"(parallel|reduction)"', head),
        inputs=operands[:len(like.inputs)],
        outputs=operands[len(like.inputs):],
        body=[line.strip() for line in body.splitlines()],
    )


def disguised(generic: Generic, random: Random) -> Generic:
    """The same computation, with the loops renumbered, the inputs exchanged and the body commuted."""
    count = len(generic.iterators)
    order = random.sample(range(count), count)

    def renumbered(operand: Operand) -> Operand:
        return replace(operand, indices=[
            {order.index(loop): factor for loop, factor in random.sample(list(index.items()), len(index))}
            for index in operand.indices
        ])

    def rewritten(line: str) -> str:
        line = re.sub(r"(?<=linalg\.index )\d+", lambda loop: str(order.index(int(loop[0]))), line)
        return re.sub(rf"({COMMUTATIVE}) (\S+), (\S+)", r"\1 \3, \2", line) if random.random() < 0.5 else line

    return replace(
        generic,
        iterators=[generic.iterators[loop] for loop in order],
        extents=[generic.extents[loop] for loop in order],
        inputs=[renumbered(operand) for operand in random.sample(generic.inputs, len(generic.inputs))],
        outputs=[renumbered(operand) for operand in generic.outputs],
        body=[rewritten(line) for line in generic.body],
    )
