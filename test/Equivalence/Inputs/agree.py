"""agree.py FILE...: fails unless the check's interpreter computes what mlir-runner does, on each `// args:` line.

Each run becomes a function that hashes its outputs. mlir-runner prints the hashes, and the check then runs the same
functions with an assertion that they are those."""

import math
import sys
from pathlib import Path

from payloads.harness import Call, Module, declared_runs, for_each_element, function, is_float, shape_of
from payloads.oracle import LOWER
from payloads.tools import MLIR_OPT, MLIR_RUNNER, SCALPEL_OPT, output_of

SCRIPT = """
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %runs = transform.structured.match attributes {run} in %root : (!transform.any_op) -> !transform.any_op
  transform.scalpel.check_equivalence %runs : !transform.any_op {}
  transform.yield
}"""


def mix(value, element, p):
    """Of a float, only the sign and ten digits or so count: libm need not round as the interpreter does."""
    if is_float(element):
        lines = [
            f"{p}f = arith.{'truncf' if element == 'f64' else 'bitcast' if element == 'f32' else 'extf'} "
            f"{value} : {element} to f32",
            f"{p}h = arith.bitcast {p}f : f32 to i32",
            f"{p}half = arith.constant 0x800 : i32",
            f"{p}keep = arith.constant -4096 : i32",
            f"{p}up = arith.addi {p}h, {p}half : i32",
            f"{p}round = arith.andi {p}up, {p}keep : i32",
            f"{p}nan = arith.cmpf uno, {p}f, {p}f : f32",
            f"{p}bits = arith.select {p}nan, {p}half, {p}round : i32",
        ]
        value, element = f"{p}bits", "i32"
    else:
        lines = []
    if element != "index":
        lines.append(f"{p}x = arith.index_cast {value} : {element} to index")
        value = f"{p}x"
    return lines + [
        f"{p}old = memref.load %hash[] : memref<index>",
        f"{p}sum = arith.addi {p}old, {value} : index",
        f"{p}new = arith.muli {p}sum, %prime : index",
        f"memref.store {p}new, %hash[] : memref<index>",
    ]


def hash_outputs(call):
    lines = ["%prime = arith.constant 1000003 : index", "%hash = memref.alloca() : memref<index>"]
    lines += ["memref.store %one, %hash[] : memref<index>", *call.setup, call.bound]
    for k, (value, type_) in enumerate(call.outputs):
        kind, dims, element = shape_of(type_)
        if kind == "vector":
            lanes = math.prod(map(int, dims))
            lines.append(f"%lane{k}:{lanes} = vector.to_elements {value} : {type_}")
            for lane in range(lanes):
                lines += mix(f"%lane{k}#{lane}", element, f"%p{k}_{lane}")
        elif kind:
            loops = for_each_element(value, type_, f"%p{k}", mix(f"%p{k}e", element, f"%m{k}"))
            lines += [line for line in loops if not line.startswith("vector.print")]
        else:
            lines += mix(value, element, f"%p{k}")
    return lines + ["%found = memref.load %hash[] : memref<index>"]


def agree(text):
    module = Module(text)
    runs = [(name, args) for name, lines in declared_runs(text).items() for args in lines]
    bodies = [hash_outputs(Call(name, module.public[name], args)) for name, args in runs]
    printing = [function(f"run{n}", [*body, "vector.print %found : index"]) for n, body in enumerate(bodies)]
    printing.append(function("main", [f"func.call @run{n}() : () -> ()" for n in range(len(runs))]))
    lowered = output_of([MLIR_OPT, *LOWER[1:]], module.with_functions(printing), "does not lower")
    hashes = output_of([*MLIR_RUNNER, "-O0"], lowered, "does not run").split()
    asserting = [
        function(f"run{n}", [
            *body,
            f"%expected = arith.constant {int.from_bytes(int(hash).to_bytes(8, 'big'), 'big', signed=True)} : index",
            "%same = arith.cmpi eq, %found, %expected : index",
            f'cf.assert %same, "@{name}({args}) agrees with mlir-runner"',
        ]).replace("() {", "() attributes {run} {", 1)
        for n, (body, hash, (name, args)) in enumerate(zip(bodies, hashes, runs, strict=True))
    ]
    checked = module.with_functions([*asserting, SCRIPT]).replace("\n})", "\n}) {transform.with_named_sequence}")
    flags = ["--transform-interpreter", "--mlir-diagnostic-verbosity-level=errors"]
    output_of([SCALPEL_OPT, *flags], checked, "disagrees")
    return len(runs)


for path in sys.argv[1:]:
    print(agree(sys.stdin.read() if path == "-" else Path(path).read_text()), "runs agree")
