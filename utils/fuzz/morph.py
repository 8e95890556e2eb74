"""Generics that are named or category ops in disguise, or miss being one by a little."""

from __future__ import annotations

import re
from copy import deepcopy
from functools import cache
from random import Random
from typing import Callable

from payloads.generics import Generic, Index, Operand, disguised
from payloads.named_ops import Instance, all_instances, generalized

STEPS = [
    f"%r = transform.scalpel.{op} %target {{{options}}} : (!transform.any_op) -> !transform.any_op"
    for op, options in [
        ("specialize", "best_effort"),
        ("specialize", "best_effort, drop_flags"),
        ("categorize", "best_effort"),
        ("generalize", "best_effort"),
    ]
]
# Ops that can stand for one another. None of them divides integers, which could trap.
FAMILIES = [
    "arith.addf arith.subf arith.mulf arith.maximumf arith.maxnumf arith.minimumf arith.minnumf".split(),
    "arith.addi arith.subi arith.muli arith.andi arith.ori arith.xori arith.maxsi arith.maxui arith.minui".split(),
    "math.exp math.absf math.ceil math.floor math.round math.roundeven math.tanh math.sin arith.negf".split(),
    ["arith.extsi", "arith.extui"],
    ["arith.sitofp", "arith.uitofp"],
]
# Each returns whether it changed the generic.
Change = Callable[[Generic, Random], bool]


def substitute(generic: Generic, random: Random, pattern: str, make: Callable[[re.Match[str]], str]) -> bool:
    """Replaces one match of `pattern` in the body."""
    text = "\n".join(generic.body)
    if not (matches := list(re.finditer(pattern, text))):
        return False
    match = random.choice(matches)
    generic.body = (text[:match.start()] + make(match) + text[match.end():]).splitlines()
    return "\n".join(generic.body) != text


def exchange_op(generic: Generic, random: Random) -> bool:
    family = random.choice(FAMILIES)
    return substitute(generic, random, f"({'|'.join(family)})(?= )", lambda _: random.choice(family))


def swap_operands(generic: Generic, random: Random) -> bool:
    return substitute(generic, random, r"(?<!yield)(?<!,) (%\w+), (%\w+) :", lambda m: f" {m[2]}, {m[1]} :")


def insert_op(generic: Generic, random: Random) -> bool:
    def wrapped(match: re.Match[str]) -> str:
        name, op, type_ = match.groups()
        inner = f"%inner{len(generic.body)}"
        outer = f"arith.negf {inner}" if type_[0] == "f" else f"arith.addi {inner}, {inner}"
        return f"{inner} = {op}{type_}\n{name} = {outer} : {type_}\n"

    return substitute(generic, random, r"(%\w+) = (.* )([fi]\d\d)\n", wrapped)


def read_another_argument(generic: Generic, random: Random) -> bool:
    old = random.choice(generic.operands)
    new = random.choice([operand for operand in generic.operands if operand.element == old.element])
    divides = "arith.div" in "".join(generic.body)
    return not divides and substitute(generic, random, rf"{old.argument}\b", lambda _: new.argument)


def change_number(generic: Generic, random: Random) -> bool:
    return substitute(generic, random, r"(?<=constant )1(?! : i1\b)", lambda _: "2") or (
        len(generic.iterators) > 1 and substitute(generic, random, r"(?<=index )[01]", lambda m: str(1 - int(m[0]))))


def add_flag(generic: Generic, random: Random) -> bool:
    return substitute(generic, random, r"arith\.(add|mul)f %\w+, %\w+(?= :)", lambda m: m[0] + " fastmath<contract>")


def transpose_operand(generic: Generic, random: Random) -> bool:
    indices = random.choice(generic.operands).indices
    if len(indices) < 2:
        return False
    a, b = random.sample(range(len(indices)), 2)
    indices[a], indices[b] = indices[b], indices[a]
    return True


def change_index(generic: Generic, random: Random) -> bool:
    if not generic.inputs or not (indices := random.choice(generic.inputs).indices):
        return False
    position, loop = random.randrange(len(indices)), random.randrange(len(generic.iterators))
    old = indices[position]
    choices: list[list[Index]] = [[], [{}], [{loop: 1}], [old | {loop: 2}], [{k: n + 1 for k, n in old.items()}]]
    indices[position:position + 1] = new = random.choice(choices)
    return new != [old]


def mark_as_reduction(generic: Generic, random: Random) -> bool:
    loops = [loop for loop, iterator in enumerate(generic.iterators) if iterator == "parallel"]
    if loops:
        generic.iterators[random.choice(loops)] = "reduction"
    return bool(loops)


def make_scalar(generic: Generic, random: Random) -> bool:
    """An input becomes a scalar operand, an operand of rank 0, a captured value or a constant."""
    if not generic.inputs:
        return False
    operand = generic.inputs.pop(random.randrange(len(generic.inputs)))
    operand.indices, operand.scalar = [], random.random() < 0.5
    if random.random() < 0.3:
        value = random.choice(["1.0", "2.5"]) if operand.element[0] == "f" else "1"
        generic.body.insert(0, f"{operand.argument} = arith.constant {value} : {operand.element}")
    else:
        random.choice([generic.inputs, generic.captured]).append(operand)
    return True


def add_unused_input(generic: Generic, random: Random) -> bool:
    name, loops = f"%unused{random.getrandbits(48):x}", range(len(generic.iterators))
    indices = [{loop: 1} for loop in random.sample(loops, random.randint(0, min(len(loops), 3)))]
    generic.inputs.append(Operand(name, "f32", indices))
    if random.random() < 0.5:
        generic.body.insert(0, f"{name}_dead = math.exp {name} : f32")
    return True


MUTATIONS: list[Change] = [exchange_op, swap_operands, insert_op, read_another_argument, change_number, add_flag,
                           transpose_operand, change_index, mark_as_reduction]


def changed(generic: Generic, random: Random, changes: list[Change]) -> Generic:
    """A valid copy with one change, if one can be found."""
    for _ in range(100):
        copy = deepcopy(generic)
        if random.choice(changes)(copy, random) and copy.defines_every_loop():
            return copy
    return generic


def contraction(random: Random) -> Generic:
    """Each loop indexes a random choice of the operands."""
    users = random.choices(["ab", "ac", "bc", "abc", "a", "c"], [6, 6, 6, 4, 1, 1], k=random.randint(1, 5))
    element = random.choice(["f32", "i32", "i1"])
    a, b, c = (Operand(f"%{x}", element, [{n: 1} for n, user in enumerate(users) if x in user]) for x in "abc")
    for operand in (a, b, c):
        random.shuffle(operand.indices)
    product, total = {"f32": ("mulf", "addf"), "i32": ("muli", "addi"), "i1": ("andi", "ori")}[element]
    body = [f"%p = arith.{product} %a, %b", f"%s = arith.{total} %c, %p", "linalg.yield %s"]
    iterators = ["parallel" if "c" in user else "reduction" for user in users]
    return Generic(iterators, [2] * len(iterators), [a, b], [c], [f"{line} : {element}" for line in body])


def reduction(random: Random) -> Generic:
    """Most of these bodies depend on the order of the elements."""
    iterators = ["reduction", *random.choices(["parallel", "reduction"], k=random.randint(0, 3))]
    kept = [{loop: 1} for loop, iterator in enumerate(iterators) if iterator == "parallel"]
    outputs = [Operand(f"%acc{n}", "i32", list(kept)) for n in range(random.randint(1, 2))]
    values = ["%x", "%position", *(output.argument for output in outputs)]
    body = [f"%i = linalg.index {random.randrange(len(iterators))} : index",
            "%position = arith.index_cast %i : index to i32"]
    for n in range(random.randint(1, 4)):
        body.append(f"%t{n} = {random.choice(FAMILIES[1])} {random.choice(values)}, {random.choice(values)} : i32")
        values.append(f"%t{n}")
    body.append(f"linalg.yield {', '.join(values[-len(outputs):])} : {', '.join('i32' for _ in outputs)}")
    source = Operand("%x", "i32", [{loop: 1} for loop in range(len(iterators))])
    return Generic(iterators, [2] * len(iterators), [source], outputs, body)


def in_place(generic: Generic, text: str, random: Random) -> str:
    """Passes the output as an input too, where the types allow it."""
    output = generic.outputs[0]
    twins = [operand for operand in generic.inputs if generic.type_of(operand) == generic.type_of(output)]
    if not twins or "arith.div" in text:
        return text
    return re.sub(rf"{random.choice(twins).argument}_all(?!:)", f"{output.argument}_all", text)


@cache
def named_ops() -> list[tuple[Instance, Generic]]:
    instances = all_instances(Random(0))
    return list(zip(instances, generalized(instances)))


def generate(random: Random, name: str) -> str:
    kind = random.choices(["named", "fixed rank", "any rank", "contraction", "reduction"], [1, 3, 4, 2, 1])[0]
    instance, generic = random.choice(named_ops())
    if kind == "named":
        return instance.form.function(name, instance.op)
    while kind == "any rank" and "reduction" in generic.iterators:
        generic = random.choice(named_ops())[1]
    generic = contraction(random) if kind == "contraction" else reduction(random) if kind == "reduction" else generic
    generic = disguised(generic, random)
    sizes = random.choice([[2], [1, 2, 2, 3]])
    generic.extents = random.choices(sizes, k=len(generic.iterators))
    generic.container = random.choice(["tensor", "memref"])
    for _ in range(random.choice([0, 1, 1, 2, 3])):
        generic = changed(generic, random, [*MUTATIONS, make_scalar, add_unused_input])
    generic.dynamic = random.random() < 0.3
    text = generic.function(name)
    return in_place(generic, text, random) if random.random() < 0.2 else text
