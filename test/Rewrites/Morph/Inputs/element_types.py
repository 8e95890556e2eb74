"""Tries each body on each element type that is valid for it. MLIR's region builders crash on some of them."""

import itertools
import re

from payloads.generics import Generic, Operand
from payloads.named_ops import morph
from payloads.tools import MLIR_OPT, output_of

INTEGERS, FLOATS = ["i1", "i8", "index", "vector<2xi8>"], ["bf16", "f8E5M2", "f32", "vector<2xf32>"]
TYPES = [*INTEGERS, *FLOATS, "ui8", "complex<f32>", "complex<f64>", "complex<i8>", "vector<2xi1>"]
OPS = [
    *itertools.product(["addi", "subi", "muli", "divsi", "divui", "maxsi", "minui", "andi", "ori"], INTEGERS),
    *itertools.product(["addf", "divf", "maximumf"], FLOATS),
]


def generic(types, body, reduces=False):
    *inputs, output = (Operand(f"%x{n}", element, [{0: 1}]) for n, element in enumerate(types))
    output.indices = [] if reduces else output.indices
    iterators = ["reduction" if reduces else "parallel"]
    return Generic(iterators, [2], inputs, [output], [*body, f"linalg.yield %y : {types[-1]}"], container="memref")


generics = [generic([t] * 3, [f"%y = arith.{op} %x0, %x1 : {t}"]) for op, t in OPS]
generics += [generic([t] * 2, [f"%y = math.exp %x0 : {t}"]) for t in FLOATS]
generics += [generic(["i1", t, t, t], [f"%y = arith.select %x0, %x1, %x2 : {t}"]) for t in TYPES]
generics += [
    generic([t, t, t], [f"%p = {mul} %x0, %x1 : {t}", f"%y = {add} %p, %x2 : {t}"], reduces=True)
    for mul, add, types in [
        ("arith.muli", "arith.addi", INTEGERS),
        ("arith.mulf", "arith.addf", FLOATS),
        ("complex.mul", "complex.add", ["complex<f32>"]),
    ]
    for t in types
]
# No op has this body, so the search for the nearest one builds them all on these types.
generics += [
    generic([a, b, b], [f"%y = builtin.unrealized_conversion_cast %x0, %x1 : {a}, {b} to {b}"])
    for a, b in itertools.product(TYPES, TYPES)
]

functions = [each.function(f"f{n}") for n, each in enumerate(generics)]
for rewrite in ("specialize", "categorize"):
    results = "".join(morph(rewrite, functions, "best_effort", ("--remarks-filter-missed=scalpel",)))
    # Stock MLIR builds the bodies anew from what was printed.
    output_of([MLIR_OPT], results, "the result does not parse")
    found = set(re.findall(r"linalg\.(\w+) .*outs\(%\w+ : memref<(?:2x)?(\S+)>\)", results))
    for name in sorted({name for name, _ in found} - {"generic"}):
        print(f"{rewrite}: {name} on", *sorted(element for op, element in found if op == name))
