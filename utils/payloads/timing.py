"""Times a payload's @kernel, bufferized in place and compiled at -O3."""

from __future__ import annotations

from typing import NamedTuple

from .harness import Call, Module, for_each_element, function, is_float, shape_of
from .tools import MLIR_OPT, MLIR_RUNNER, output_of

LOWER = [
    "--convert-elementwise-to-linalg",
    "--lower-vector-mask",
    "--canonicalize",
    "--cse",
    "--eliminate-empty-tensors",
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
    " function-boundary-type-conversion=identity-layout-map",
    "--canonicalize",
    "--cse",
    "--canonicalize",
    "--buffer-loop-hoisting",
    "--promote-buffers-to-stack",
    "--buffer-deallocation-pipeline",
    "--convert-bufferization-to-memref",
    "--convert-linalg-to-loops",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf=full-unroll",
    "--canonicalize",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm=vector-contract-lowering=outerproduct",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
MICROSECONDS = 100_000  # one process calls @kernel for this long
# Freed memory stays in the process, so that a big temporary is not charged for page faults on every call.
WARM_HEAP = ["env", f"MALLOC_TRIM_THRESHOLD_={1 << 32}", f"MALLOC_MMAP_THRESHOLD_={1 << 30}"]


class Timing(NamedTuple):
    checksum: str  # of the bits of every output
    milliseconds: float  # of CPU, in the fastest call


def add_to_hash(value: str, element: str, p: str) -> list[str]:
    lines = []
    if is_float(element):
        integer = "i" + element.lstrip("bf")
        lines, value, element = [f"{p}bits = arith.bitcast {value} : {element} to {integer}"], f"{p}bits", integer
    if element != "index":
        lines, value = [*lines, f"{p}wide = arith.index_castui {value} : {element} to index"], f"{p}wide"
    return lines + [
        f"{p}old = memref.load %hash[] : memref<index>",
        f"{p}scaled = arith.muli {p}old, %prime : index",
        f"{p}new = arith.addi {p}scaled, {value} : index",
        f"memref.store {p}new, %hash[] : memref<index>",
    ]


def print_checksum(call: Call) -> list[str]:
    lines = [
        "%prime = arith.constant 1099511628211 : index",
        "%hash = memref.alloca() : memref<index>",
        "memref.store %one, %hash[] : memref<index>",
    ]
    for n, (value, type_) in enumerate(call.outputs):
        p, (kind, _, element) = f"%h{n}", shape_of(type_)
        visit = add_to_hash(f"{p}e" if kind else value, element, p)
        lines += for_each_element(value, type_, p, visit) if kind else visit
    return lines + ["%checksum = memref.load %hash[] : memref<index>", "vector.print %checksum : index"]


def print_fastest(call: Call) -> str:
    return f"""%budget = arith.constant {MICROSECONDS} : i64
      %never = arith.constant -1 : i64
      %start = func.call @clock() : () -> i64
      %end = arith.addi %start, %budget : i64
      %fastest = scf.while (%least = %never) : (i64) -> i64 {{
        %t0 = func.call @clock() : () -> i64
        {f"%again:{call.count} = " if call.count else ""}{call.op}
        %t1 = func.call @clock() : () -> i64
        %took = arith.subi %t1, %t0 : i64
        %less = arith.minui %least, %took : i64
        %more = arith.cmpi slt, %t1, %end : i64
        scf.condition(%more) %less : i64
      }} do {{
      ^bb0(%kept: i64):
        scf.yield %kept : i64
      }}
      vector.print %fastest : i64"""


class Program:
    """@kernel, lowered with a main function that calls it again and again."""

    def __init__(self, payload: str, args: str) -> None:
        module = Module(payload)
        call = Call("kernel", module.public["kernel"], args)
        # Inlined, the kernel would be compiled for these very arguments.
        module.text = module.text.replace('sym_name = "kernel"}', 'sym_name = "kernel", no_inline}')
        main = function("main", [*call.setup, call.bound, *print_checksum(call), print_fastest(call)])
        whole = module.with_functions(["func.func private @clock() -> i64", main])
        self.lowered = output_of([MLIR_OPT, *LOWER], whole, "does not lower")

    def run(self) -> Timing:
        *checksum, fastest = output_of([*WARM_HEAP, *MLIR_RUNNER, "-O3"], self.lowered, "does not run").split()
        return Timing(" ".join(checksum), max(int(fastest), 1) / 1000)
