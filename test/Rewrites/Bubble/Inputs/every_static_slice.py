"""Aims the op at every static slice of small reshapes, and compares what it does with brute force."""

import math
import re
import sys

from brute_force import SCRIPT, boxes, elements, groups, progressions, tensor
from payloads.tools import SCALPEL_OPT, output_of

STEPS = """%all = transform.structured.match ops{["tensor.extract_slice"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %r:2 = transform.scalpel.bubble_up_extract_slice %all {best_effort}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)"""
SLICE = re.compile(r"= tensor.extract_slice (%\w+)\[(.*?)\] \[(.*?)\] \[(.*?)\]")


def function(number, reshape, source, result, slices):
    group = [list(range(max(len(source), len(result))))]
    shape = f"output_shape {list(result)}" if reshape == "expand" else ""
    lines = [
        f"func.func @f{number}(%a: {tensor(source)}) {{",
        f"%r = tensor.{reshape}_shape %a {group} {shape} : {tensor(source)} into {tensor(result)}",
    ]
    for n, box in enumerate(slices):
        offsets, sizes, strides = map(list, zip(*box))
        lines.append(f"%{n} = tensor.extract_slice %r{offsets} {sizes} {strides} : {tensor(result)} to {tensor(sizes)}")
    return "\n".join([*lines, "return", "}"])


def check(text, source, result, slices):
    """Returns how many of `slices` are boxes of `source`."""
    possible = {elements(source, box) for sign in (1, -1) for box in boxes(source, sign)}
    moved = 0
    for old, (read, *numbers) in zip(slices, SLICE.findall(text), strict=True):
        new = tuple(zip(*([int(word) for word in part.split(",")] for part in numbers)))
        wanted = elements(result, old)
        if wanted in possible:
            assert read == "%arg0", f"{old} of {source} as {result} stays"
            assert elements(source, new) == wanted, f"{old} of {source} as {result} becomes {new}"
            moved += 1
        else:
            assert read != "%arg0" and new == old, f"{old} of {source} as {result} becomes {new}"
    # A slice that moves gains a reshape, and the old reshape stays only for those that do not.
    assert text.count(" = ") == len(slices) + moved + (moved < len(slices)), f"stray ops in {text}"
    return moved


def main(reshape, largest_dim, largest_volume, *strides):
    cases = []
    for dims in groups(int(largest_dim), int(largest_volume)):
        flat = (math.prod(dims),)
        if reshape == "collapse":
            cases.append((dims, flat, [(taken,) for taken in progressions(flat[0], list(map(int, strides)))]))
        else:
            cases.append((flat, dims, [box for sign in strides for box in boxes(dims, int(sign))]))
    payload = "\n".join(function(number, reshape, *case) for number, case in enumerate(cases))
    output = output_of([SCALPEL_OPT, "--transform-interpreter"], payload + SCRIPT.format(STEPS), "the op fails")
    functions = re.findall(r"(?s)func\.func @f.*?return", output)
    moved = sum(check(text, *case) for text, case in zip(functions, cases, strict=True))
    print(f"{len(cases)} groups, {sum(len(case[2]) for case in cases)} slices, {moved} boxes")


main(*sys.argv[1:])
