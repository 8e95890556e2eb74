"""Checks what the cost model promises on generated functions: `properties.py GENERATOR FIRST_SEED COUNT`."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

CROSSING = re.compile(r"tensor\.(extract|from_elements|splat) .*tensor<(1x)*i\d+>")
LOOP = re.compile(r"scf\.(for|while) |linalg\.generic ")


def run(payload, *flags):
    return subprocess.run(["scalpel-opt", *flags], input=payload, text=True, stdout=subprocess.PIPE, check=True).stdout


def convert(payload, entry):
    return run(payload, f"--script={Path(__file__).parent}/scripts.mlir", f"--entry={entry}")


def is_in_cycle(block, successors):
    seen, work = set(), list(successors[block])
    while work:
        if (other := work.pop()) not in seen:
            seen.add(other)
            work += successors[other]
    return block in seen


def crossings_in_loops(function):
    """Follows the printer's indentation. A region is [its op's line, whether it repeats, its current block]."""
    regions, crossings, successors = [], [], {}
    for number, line in enumerate(function.splitlines()):
        text = line.strip()
        if text.startswith("^"):
            regions[-1][2] = text.split("(")[0].split(":")[0]
            continue
        repeats = bool(LOOP.search(text)) or text == "} do {"
        if text.startswith("}") and regions:
            regions.pop()
        if "cf." in text and "scf." not in text:
            region, _, block = regions[-1]
            successors[region, block] = [(region, to) for to in re.findall(r"\^bb\d+", text)]
        if CROSSING.search(text):
            crossings.append([tuple(region) for region in regions])
        if text.endswith("{"):
            regions.append([number, repeats, "entry"])
    successors = {to: [] for edges in successors.values() for to in edges} | successors
    return sum(
        any(repeats or ((n, block) in successors and is_in_cycle((n, block), successors)) for n, repeats, block in nest)
        for nest in crossings)


def functions(module):
    return re.split(r"(?m)^(?=  func\.func)", module)[1:]


generate, first, count = runpy.run_path(sys.argv[1])["generate"], int(sys.argv[2]), int(sys.argv[3])
original = run("".join(generate(Random(seed), f"seed{seed}") for seed in range(first, first + count)))
converted = convert(original, "functions")
saved = 0
for before, after in zip(functions(original), functions(converted), strict=True):
    gain = crossings_in_loops(before) - crossings_in_loops(after)
    assert gain >= 0, f"more crossings in loops:\n{before}\n{after}"
    saved += gain
assert saved > 0

scalar = convert(original, "everything")
for function in functions(scalar):
    left = re.findall(r".*(?:linalg\.|(?:arith\.(?!constant)|scf\.|\^bb).*tensor<).*", function)
    assert not left and crossings_in_loops(function) == 0, f"tensors are left:\n{function}"
assert convert(scalar, "everything") == scalar, "a second run changes the payload"
