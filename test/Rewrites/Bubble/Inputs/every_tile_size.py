"""Tiles the consumer of a collapse by every size. Where brute force finds that each tile is a box, the slice must move,
the producer must fuse and the results must be the same; elsewhere the refusal must name the nearest such sizes."""

import math
import re
import subprocess
import sys

from brute_force import SCRIPT, boxes, elements, tensor
from payloads.oracle import compare
from payloads.tools import SCALPEL_OPT, output_of

GROUPS = [(4, 6), (3, 2, 4), (2, 1, 3, 2)]
ANY = "!transform.any_op"


def fits(dims, tile):
    volume = math.prod(dims)
    possible = {elements(dims, box) for box in boxes(dims)}
    return all(tuple(range(start, min(start + tile, volume))) in possible for start in range(0, volume, tile))


def fitting_tiles(dims, is_dynamic):
    """A dynamic leading dim may be longer than any tile."""
    limit = math.prod(dims) + math.prod(dims[1:])
    longest = (2 * dims[0] + 2, *dims[1:]) if is_dynamic else dims
    return [tile for tile in range(1, limit + 1) if fits(longest, tile)]


def function(name, dims, is_dynamic):
    source = tensor(("?", *dims[1:]) if is_dynamic else dims)
    flat = tensor(["?" if is_dynamic else math.prod(dims)])
    runs = [(rows, *dims[1:]) for rows in ((0, 1, dims[0] + 1) if is_dynamic else dims[:1])]
    header = "".join(f"// args: {'x'.join(map(str, run))}; {math.prod(run)}\n" for run in runs)
    return f"""{header}func.func @{name}(%a: {source}, %out: {flat}) -> {flat} {{
      %p = linalg.negf {{{name}.producer}} ins(%a : {source}) outs(%a : {source}) -> {source}
      %c = tensor.collapse_shape %p {[list(range(len(dims)))]} : {source} into {flat}
      %r = linalg.copy {{{name}.consumer}} ins(%c : {flat}) outs(%out : {flat}) -> {flat}
      return %r : {flat}
    }}\n"""


def steps(name, loop, tile, fuses):
    fuse = f"transform.structured.fuse_into_containing_op %producer into %t#1 : ({ANY}, {ANY}) -> ({ANY}, {ANY})"
    return f"""transform.sequence %root : {ANY} failures(propagate) {{
    ^bb0(%all: {ANY}):
      %consumer = transform.structured.match attributes {{{name}.consumer}} in %all : ({ANY}) -> {ANY}
      %producer = transform.structured.match attributes {{{name}.producer}} in %all : ({ANY}) -> {ANY}
      %t:2 = transform.structured.tile_using_{loop} %consumer tile_sizes [{tile}] : ({ANY}) -> ({ANY}, {ANY})
      %slice = transform.get_producer_of_operand %t#0[0] : ({ANY}) -> {ANY}
      transform.scalpel.bubble_up_extract_slice %slice {'' if fuses else '{best_effort}'} : ({ANY}) -> ({ANY}, {ANY})
      {fuse if fuses else ''}
    }}\n"""


def check_fused(cases, loop, is_dynamic):
    payload = "".join(function(f"f{n}", dims, is_dynamic) for n, (dims, _) in enumerate(cases))
    script = "".join(steps(f"f{n}", loop, tile, True) for n, (_, tile) in enumerate(cases))
    output = output_of([SCALPEL_OPT, "--transform-interpreter"], payload + SCRIPT.format(script), "the script fails")
    for case, text in zip(cases, output.split("func.func")[1:], strict=True):
        assert re.search(r"(?s)scf\.for.*linalg\.negf.*tensor\.collapse_shape.*linalg\.copy", text), (case, text)
    compare(payload, output)


def check_refused(cases, loop, is_dynamic, fitting):
    payload = "".join(function(f"f{n}", dims, is_dynamic) for n, (dims, _) in enumerate(cases))
    script = "".join(steps(f"f{n}", loop, tile, False) for n, (_, tile) in enumerate(cases))
    command = [SCALPEL_OPT, "--transform-interpreter", "--remarks-filter=scalpel"]
    done = subprocess.run(command, input=payload + SCRIPT.format(script), capture_output=True, text=True, check=True)
    for (dims, tile), named in zip(cases, re.findall(r"of (\d+) or (\d+) would fit", done.stderr), strict=True):
        nearest = max(size for size in fitting[dims] if size < tile), min(size for size in fitting[dims] if size > tile)
        assert tuple(map(int, named)) == nearest, (dims, tile, named)


def main(loop, leading_dim):
    is_dynamic = leading_dim == "dynamic"
    fitting = {dims: fitting_tiles(dims, is_dynamic) for dims in GROUPS}
    cases = [(dims, tile) for dims in GROUPS for tile in range(1, math.prod(dims) + 2)]
    fused = [(dims, tile) for dims, tile in cases if tile in fitting[dims]]
    check_fused(fused, loop, is_dynamic)
    check_refused([case for case in cases if case not in fused], loop, is_dynamic, fitting)
    print(f"{len(fused)} of {len(cases)} tilings fuse")


main(*sys.argv[1:])
