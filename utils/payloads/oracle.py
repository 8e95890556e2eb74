"""Runs a payload's functions under run-time bounds checks, and compares what two payloads compute."""

from __future__ import annotations

import math
import struct

from .harness import Call, Module, declared_runs, for_each_element, function, is_float, shape_of
from .tools import MLIR_OPT, MLIR_RUNNER, Failure, output_of

LOWER = [
    "--generate-runtime-verification=verbose-level=0",
    "--convert-elementwise-to-linalg",
    "--lower-vector-mask",
    # copy-before-write skips the in-place analysis, so its verdicts cannot colour ours.
    "--one-shot-bufferize=bufferize-function-boundaries copy-before-write allow-return-allocs-from-loops"
    " function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops",
    "--scf-forall-to-for",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-complex-to-standard",
    "--arith-expand",
    "--convert-vector-to-llvm",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
# Floats are printed as their bits, behind FLOAT_MARK.
FLOAT_MARK, RUN_MARK = -7777777777777777777, -7777777777777777778
# Fresh memory holds the same bytes in every run.
FIXED_HEAP = ["env", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=190"]

Run = tuple[str, str]  # a function's name and an `args` line
Values = list[str | float]


def print_scalar(value: str, element: str, p: str) -> list[str]:
    if not is_float(element):
        return [f"vector.print {value} : {element}"]
    wide = value if element == "f64" else f"{p}w"
    return [
        *([] if element == "f64" else [f"{wide} = arith.extf {value} : {element} to f64"]),
        f"{p}b = arith.bitcast {wide} : f64 to i64",
        "vector.print %float : i64",
        f"vector.print {p}b : i64",
    ]


def print_value(value: str, type_: str, p: str) -> list[str]:
    kind, _, element = shape_of(type_)
    if kind in ("tensor", "memref"):
        return for_each_element(value, type_, p, print_scalar(f"{p}e", element, p))
    return print_scalar(value, type_, p)


def evaluate(payload: str, runs: list[Run]) -> list[Values]:
    """For each run: the shapes and elements of every result, then of every memref argument."""
    module, functions = Module(payload), []
    for n, (name, args) in enumerate(runs):
        if name not in module.public:
            raise Failure(f"there is no public function @{name}")
        call = Call(name, module.public[name], args)
        body = [f"%float = arith.constant {FLOAT_MARK} : i64", f"%run = arith.constant {RUN_MARK} : i64"]
        body += ["vector.print %run : i64", *call.setup, call.bound]
        for k, (value, type_) in enumerate(call.outputs):
            body += print_value(value, type_, f"%p{k}")
        functions.append(function(f"__run{n}", body))
    functions.append(function("main", [f"func.call @__run{n}() : () -> ()" for n in range(len(runs))]))
    lowered = output_of([MLIR_OPT, *LOWER], module.with_functions(functions), "does not lower")
    words = iter(output_of([*FIXED_HEAP, *MLIR_RUNNER, "-O0"], lowered, "does not run").split())
    results: list[Values] = []
    for word in words:
        if word == str(RUN_MARK):
            results.append([])
        elif word == str(FLOAT_MARK):
            results[-1].append(struct.unpack("d", struct.pack("q", int(next(words))))[0])
        else:
            results[-1].append(word)
    return results


def agree(a: str | float, b: str | float) -> bool:
    """Floats may differ by reassociation, but not in the sign of zero."""
    if isinstance(a, str) or isinstance(b, str):
        return a == b
    if a == 0 and b == 0:
        return math.copysign(1, a) == math.copysign(1, b)
    return (math.isnan(a) and math.isnan(b)) or math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-7)


def compare(original: str, rewritten: str) -> list[Values]:
    """Does the runs that `original` declares on both payloads. Returns the values, or fails if they differ."""
    runs = [(name, args) for name, lines in declared_runs(original).items() for args in lines]
    if not runs:
        return []
    expected = evaluate(original, runs)
    try:
        found = evaluate(rewritten, runs)
    except Failure as failure:
        raise Failure(f"the rewritten payload {failure}") from None
    for (name, args), before, after in zip(runs, expected, found, strict=True):
        if len(before) != len(after):
            raise Failure(f"@{name}({args}): {len(before)} values became {len(after)}")
        for n, (a, b) in enumerate(zip(before, after)):
            if not agree(a, b):
                raise Failure(f"@{name}({args}): value {n} was {a}, is {b}")
    return expected
