"""Writes the MLIR that builds a function's arguments, calls it and visits its results."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from .tools import SCALPEL_OPT, Failure, output_of


class Signature(NamedTuple):
    inputs: list[str]
    results: list[str]


class Shape(NamedTuple):
    kind: str  # empty for a scalar
    dims: list[str]
    element: str


def shape_of(type_: str) -> Shape:
    if found := re.fullmatch(r"(tensor|memref|vector)<((?:[\d?]+x)*)(\w+)>", type_):
        return Shape(found[1], found[2].split("x")[:-1], found[3])
    if not re.fullmatch(r"\w+", type_):
        raise Failure(f"cannot pass or print a value of type {type_}")
    return Shape("", [], type_)


def is_float(element: str) -> bool:
    return element.startswith(("f", "bf"))


def split_types(text: str) -> list[str]:
    parts, depth = [""], 0
    for previous, char in zip(" " + text, text):
        depth += (char in "<([{") - (char in ">)]}" and previous + char != "->")
        if char == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts if part.strip()]


class Module:
    """A payload in generic form, without any script that stood in its file."""

    def __init__(self, text: str) -> None:
        flags = ["--mlir-print-op-generic", "--mlir-print-local-scope"]
        generic = output_of([SCALPEL_OPT, *flags], text, "does not verify")
        scripts = r'(?ms)^  "(builtin\.module|transform\.named_sequence)".*?^  \}\).*?\n'
        self.text = re.sub(scripts, "", generic)
        header = r'function_type = \((.*?)\) -> \(?(.*?)\)?, (?:no_inline, )?(?:res_attrs = .*, )?sym_name = "(\w+)"\}'
        self.public = {
            name: Signature(split_types(inputs), split_types(results))
            for inputs, results, name in re.findall(header, self.text)
        }

    def with_functions(self, functions: list[str]) -> str:
        end = self.text.rindex("\n})")
        return "\n".join([self.text[:end], *functions]) + self.text[end:]


def function(name: str, body: list[str]) -> str:
    """A function without arguments, whose body may use %zero and %one."""
    constants = ["%zero = arith.constant 0 : index", "%one = arith.constant 1 : index"]
    return "\n".join([f"func.func @{name}() {{", *constants, *body, "func.return", "}"])


def element_at(position: str, salt: int, element: str, p: str) -> list[str]:
    """Defines {p}v from an index: never zero, of both signs, and exact in every float type."""
    numbers = {"salt": salt * 7919 + 13, "golden": -1640531535, "shift": 13, "mask": 15}
    lines = [f"{p}{name} = arith.constant {number} : i32" for name, number in numbers.items()] + [
        f"{p}a = arith.index_cast {position} : index to i32",
        f"{p}b = arith.addi {p}a, {p}salt : i32",
        f"{p}c = arith.muli {p}b, {p}b : i32",
        f"{p}d = arith.muli {p}c, {p}golden : i32",
        f"{p}e = arith.shrui {p}d, {p}shift : i32",
        f"{p}small = arith.andi {p}e, {p}mask : i32",
        f"{p}even = arith.addi {p}small, {p}small : i32",
        f"{p}odd = arith.subi {p}even, {p}mask : i32",
    ]
    if is_float(element):
        return lines + [
            f"{p}whole = arith.sitofp {p}odd : i32 to {element}",
            f"{p}eighth = arith.constant 0.125 : {element}",
            f"{p}v = arith.mulf {p}whole, {p}eighth : {element}",
        ]
    if element == "index":
        return lines + [f"{p}v = arith.index_cast {p}small : i32 to index"]
    return lines + [
        f"{p}wide = arith.index_cast {p}{'small' if element == 'i1' else 'odd'} : i32 to index",
        f"{p}v = arith.index_cast {p}wide : index to {element}",
    ]


def argument(number: int, type_: str, spec: str) -> list[str]:
    """Defines %a{number}v. `spec` is `_` for generated values, a shape such as 4x5, or a literal."""
    kind, dims, element = shape_of(type_)
    p = f"%a{number}"
    is_shape = bool(kind and re.fullmatch(r"\d+(x\d+)*", spec))
    if spec != "_" and not is_shape:
        return [f"{p}v = arith.constant {spec}" + ("" if spec in ("true", "false") else f" : {type_}")]
    if not kind:
        return element_at("%zero", number, element, p)
    dims = spec.split("x") if is_shape else dims
    if "?" in dims or kind == "vector":
        raise Failure(f"argument {number} needs a shape or a literal on an `args` line")
    static = f"tensor<{'x'.join([*dims, element])}>"
    indices = [f"{p}i{d}" for d in range(len(dims))]
    domain = ", ".join(f"d{d}" for d in range(len(dims)))
    linear = " + ".join(f"d{d} * {math.prod(map(int, dims[d + 1:]))}" for d in range(len(dims))) or "0"
    lines = [
        f"{p}t = tensor.generate {{",
        f"^bb0({', '.join(i + ': index' for i in indices)}):",
        f"{p}at = affine.apply affine_map<({domain}) -> ({linear})>({', '.join(indices)})",
        *element_at(f"{p}at", number, element, f"{p}_"),
        f"tensor.yield {p}_v : {element}",
        f"}} : {static}",
    ]
    if kind == "tensor":
        return lines + [f"{p}v = tensor.cast {p}t : {static} to {type_}"]
    buffer = static.replace("tensor", "memref", 1)
    return lines + [
        f"{p}m = memref.alloc() {{alignment = 4096}} : {buffer}",
        f"bufferization.materialize_in_destination {p}t in writable {p}m : ({static}, {buffer}) -> ()",
        f"{p}v = memref.cast {p}m : {buffer} to {type_}",
    ]


class Call:
    """A call of a function on the arguments of an `args` line, such as `4x5; 3; _; dense<2.0>`."""

    def __init__(self, name: str, signature: Signature, args: str) -> None:
        inputs, results = signature
        specs = [spec.strip() for spec in args.split(";") if spec.strip()]
        specs += ["_"] * (len(inputs) - len(specs))
        operands = [f"%a{n}v" for n in range(len(inputs))]
        self.setup = [line for n, type_ in enumerate(inputs) for line in argument(n, type_, specs[n])]
        self.op = f"func.call @{name}({', '.join(operands)}) : ({', '.join(inputs)}) -> ({', '.join(results)})"
        self.bound = f"%r:{len(results)} = {self.op}" if results else self.op
        self.count = len(results)
        # Every result, then every memref argument, with its type.
        self.outputs = [(f"%r#{n}", type_) for n, type_ in enumerate(results)]
        self.outputs += [pair for pair in zip(operands, inputs) if pair[1].startswith("memref")]


def for_each_element(value: str, type_: str, p: str, body: list[str]) -> list[str]:
    """Prints the dims of a tensor or memref, and runs `body` with {p}e bound to each of its elements."""
    kind, dims, _ = shape_of(type_)
    lines: list[str] = []
    for d in range(len(dims)):
        lines += [
            f"{p}c{d} = arith.constant {d} : index",
            f"{p}n{d} = {kind}.dim {value}, {p}c{d} : {type_}",
            f"vector.print {p}n{d} : index",
        ]
    lines += [f"scf.for {p}i{d} = %zero to {p}n{d} step %one {{" for d in range(len(dims))]
    read = "tensor.extract" if kind == "tensor" else "memref.load"
    lines.append(f"{p}e = {read} {value}[{', '.join(f'{p}i{d}' for d in range(len(dims)))}] : {type_}")
    return lines + body + ["}"] * len(dims)


def declared_runs(text: str) -> dict[str, list[str]]:
    """The `// args:` lines above each function. `// args: none` keeps a function from being run."""
    runs: dict[str, list[str]] = {}
    pending: list[str] = []
    for args, name in re.findall(r"(?m)^ *// args:(.*)$|^ *func\.func @(\w+)", text):
        if name:
            runs[name], pending = [] if pending == ["none"] else pending or [""], []
        else:
            pending.append(args.strip())
    return runs
