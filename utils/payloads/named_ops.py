"""Random instances of every named structured op that the linalg dialect registers."""

from __future__ import annotations

import re
import tempfile
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from .generics import Generic, Index, Operand, parse_generic, parse_maps
from .tools import BUILD, SCALPEL_OPT, output_of

BINARY = {"add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf"}
# Element types of the inputs and of the output.
FLOAT, INTEGER = ("f32", "f32"), ("i32", "i32")
CASTS = [("i8", "i32"), ("f32", "f64"), ("i16", "f32"), ("i64", "i32")]


class Definition(NamedTuple):
    name: str
    attributes: list[str]
    iterators: list[str]  # none for an op of any rank
    maps: list[list[Index]]


class Instance(NamedTuple):
    name: str
    form: Generic  # without a body
    op: str


@cache
def definitions() -> list[Definition]:
    listing = output_of([str(BUILD / "bin/list-linalg-ops")], "", "cannot list the linalg ops")
    return [
        Definition(name, re.findall(r"\w+", attributes), iterators.split(), parse_maps(maps))
        for name, attributes, iterators, maps in (line.split("|") for line in sorted(listing.splitlines()))
    ]


def element_types(definition: Definition) -> list[tuple[str, str]]:
    name = definition.name
    if name == "fill_rng_2d":
        return [FLOAT, ("f64", "f64")]
    if name.endswith("_unsigned"):
        return [INTEGER, *([("i8", "i32")] if definition.iterators else [])]
    if definition.iterators or name == "copy":
        return [FLOAT, INTEGER, *CASTS]
    if name in BINARY - {"powf"} | {"select", "fill", "transpose", "broadcast", "reduce"}:
        return [FLOAT, INTEGER]
    return [FLOAT, ("f64", "f64")]


def fixed_rank(definition: Definition, random: Random) -> tuple[list[list[Index]], list[str]]:
    """The maps, and the attributes that make them so."""
    if "strides" not in definition.attributes:
        return definition.maps, []
    factors: dict[str, list[int]] = {"parallel": [], "reduction": []}

    def stretched(index: Index) -> Index:
        if len(index) > 1:
            index = {loop: random.randint(1, 3) for loop in index}
            for loop, factor in index.items():
                factors[definition.iterators[loop]].append(factor)
        return index

    maps = [[stretched(index) for index in indices] for indices in definition.maps]
    named = zip(("strides", "dilations"), factors.values())
    return maps, [f"{name} = dense<{values}> : tensor<{len(values)}xi64>" for name, values in named]


def any_rank(name: str, random: Random) -> tuple[list[list[Index]], str]:
    """The maps, and the text after the operands that makes them so."""
    rank = random.randint({"transpose": 2, "broadcast": 1, "reduce": 1}.get(name, 0), 4)
    loops = list(range(rank))
    identity = [{loop: 1} for loop in loops]
    if name == "transpose":
        while (permutation := random.sample(loops, rank)) == loops:
            pass
        return [[{permutation.index(dim): 1} for dim in loops], identity], f"permutation = {permutation}"
    if name in ("broadcast", "reduce"):
        dimensions = sorted(random.sample(loops, random.randint(1, rank)))
        maps = [[{loop: 1} for loop in loops if loop not in dimensions], identity]
        return maps if name == "broadcast" else maps[::-1], f"dimensions = {dimensions}"
    count = 3 if name == "select" else 2 if name in BINARY else 1
    return [[] if name == "fill" else identity] * count + [identity], ""


def instance(definition: Definition, types: tuple[str, str], container: str, dynamic: bool, random: Random) -> Instance:
    name, attributes, suffix = definition.name, ["target"], ""
    if definition.iterators:
        maps, windows = fixed_rank(definition, random)
        attributes += windows
    else:
        maps, suffix = any_rank(name, random)
    # batch_reduce_matmul ignores the attribute, and so must whatever reads it.
    if "cast" in definition.attributes and random.random() < 0.5:
        attributes.append("cast = #linalg.type_fn<cast_unsigned>")

    special = {"select": ["i1"], "fill_rng_2d": ["f64", "f64", "i32"]}.get(name, [])
    elements = special + [types[0]] * (len(maps) - 1 - len(special)) + [types[1]]
    *inputs, output = (Operand(f"%x{n}", *pair) for n, pair in enumerate(zip(elements, maps)))
    for operand in inputs:
        operand.scalar = not operand.indices and (name == "fill" or bool(definition.iterators))
    count = len({loop for indices in maps for index in indices for loop in index})
    extents = [random.randint(2, 3 if count < 7 else 2) for _ in range(count)]
    form = Generic([], extents, inputs, [output], container=container, dynamic=dynamic)

    dictionary = f"{{{', '.join(attributes)}}}"
    if not suffix:
        return Instance(name, form, f"linalg.{name} {dictionary} {form.ins_and_outs()} {form.arrow()}")
    combiners = ["addf", "maxnumf"] if types == FLOAT else ["addi", "xori", "minui"]
    combiner = f"{{ arith.{random.choice(combiners)} }}" if name == "reduce" else ""
    return Instance(name, form, f"linalg.{name} {combiner} {form.ins_and_outs()} {suffix} {dictionary}")


def all_instances(random: Random) -> list[Instance]:
    """Each op on each of its element types, on tensors and memrefs, static and dynamic."""
    return [
        instance(definition, types, container, dynamic, random)
        for definition in definitions()
        for types in element_types(definition)
        for container in ("tensor", "memref")
        for dynamic in (False, True)
    ]


def run_on_targets(rewrite: str, functions: list[str], options: str = "", flags: tuple[str, ...] = ()) -> str:
    """The module after `transform.scalpel.REWRITE` on its targets."""
    handle = "!transform.any_op"
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script.mlir")
        script.write_text(f"""module attributes {{transform.with_named_sequence}} {{
          transform.named_sequence @__transform_main(%root: {handle}) {{
            %targets = transform.structured.match attributes {{target}} in %root : ({handle}) -> {handle}
            %new = transform.scalpel.{rewrite} %targets {{{options}}} : ({handle}) -> {handle}
            transform.yield
          }}
        }}""")
        return output_of([SCALPEL_OPT, f"--script={script}", *flags], "".join(functions), rewrite)


def morph(rewrite: str, functions: list[str], options: str = "", flags: tuple[str, ...] = ()) -> list[str]:
    """Each function of that module."""
    module = run_on_targets(rewrite, functions, options, ("--mlir-print-local-scope", *flags))
    return re.findall(r"(?ms)^  func\.func .*?^  \}\n", module)


def generalized(instances: list[Instance]) -> list[Generic]:
    texts = morph("generalize", [form.function(f"f{n}", op) for n, (_, form, op) in enumerate(instances)])
    return [parse_generic(text, named.form) for text, named in zip(texts, instances, strict=True)]
