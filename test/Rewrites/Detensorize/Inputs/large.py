"""Prints a function of the shape KIND, with N of whatever that repeats: `large.py KIND N`."""

import sys

T = "tensor<f32>"
BIG = "tensor<8xf32>"
LOOP = "scf.for %i{0} = %lb to %ub step %step"


def add(k):
    return f"%v{k + 1} = linalg.add ins(%v{k}, %a : {T}, {T}) outs(%a : {T}) -> {T}"


def ops(n):
    yield from map(add, range(n))


def blocks(n):
    """In the reverse of their dominance order."""
    yield f"cf.br ^b0(%v0 : {T})"
    for k in reversed(range(n)):
        yield f"^b{k}(%p{k}: {T}):\n%w{k} = arith.addf %p{k}, %a : {T}\ncf.br ^b{k + 1}(%w{k} : {T})"
    yield f"^b{n}(%v{n}: {T}):"


def cycles(n):
    """Each is nested in the one before, and tests a tensor."""
    yield f"cf.br ^h0(%v0 : {T})"
    for k in range(n):
        yield f"^h{k}(%p{k}: {T}):\n%w{k} = arith.addf %p{k}, %a : {T}\ncf.br ^h{k + 1}(%w{k} : {T})"
    yield f"^h{n}(%v{n}: {T}):"
    for k in reversed(range(n)):
        yield f"%x{k} = tensor.extract %w{k}[] : {T}\n%c{k} = arith.cmpf olt, %x{k}, %x : f32"
        yield f"cf.cond_br %c{k}, ^h{k}(%v{n} : {T}), ^l{k}\n^l{k}:"


def cases(n):
    """One switch, whose edges each get twice as many operands."""
    pair = "tensor<2xf32>"
    yield f"%k = arith.index_cast %lb : index to i32\n%s = tensor.splat %x : {pair}"
    edges = "".join(f", {k}: ^b{k}(%s : {pair})" for k in range(n))
    yield f"cf.switch %k : i32, [default: ^end(%s : {pair}){edges}]"
    for k in range(n):
        yield f"^b{k}(%p{k}: {pair}):\ncf.br ^end(%p{k} : {pair})"
    yield f"^end(%last: {pair}):\n%v{n} = tensor.extract_slice %last[1] [1] [1] : {pair} to {T}"


def loops(n):
    for k in range(n):
        yield f"%v{k + 1} = {LOOP.format(k)} iter_args(%p = %v{k}) -> {T} {{"
        yield f"%q = arith.addf %p, %a : {T}\nscf.yield %q : {T}\n}}"


def carried(n):
    """One loop with that many values."""
    types = ", ".join([T] * n)
    yield f"%r:{n} = {LOOP.format(0)} iter_args({', '.join(f'%p{k} = %a' for k in range(n))}) -> ({types}) {{"
    yield f"scf.yield {', '.join(f'%p{(k + 1) % n}' for k in range(n))} : {types}\n}}"
    yield f"%v{n} = arith.addf %r#0, %a : {T}"


def contested(n):
    """A chain in a loop that big ops feed and read, so that only a part of it is worth converting."""
    yield f"{LOOP.format(0)} {{"
    for k in range(n):
        yield add(k)
        if k < n // 2:
            yield f"func.call @use(%big, %v{k + 1}) : ({BIG}, {T}) -> ()"
        elif k % 2:
            yield f"%x{k} = tensor.extract %v{k + 1}[] : {T}\nvector.print %x{k} : f32"
    yield f"}}\n%v{n} = arith.addf %a, %a : {T}"


kind, count = sys.argv[1], int(sys.argv[2])
print(f"func.func private @use({BIG}, {T})")
print(f"func.func @f(%v0: {T}, %a: {T}, %big: {BIG}, %x: f32, %lb: index, %ub: index, %step: index) -> {T} {{")
print(*globals()[kind](count), f"return %v{count} : {T}\n}}", sep="\n")
