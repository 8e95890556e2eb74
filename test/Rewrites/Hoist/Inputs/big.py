"""Prints a payload with many pairs in one loop, or with one pair in a deep nest."""

import sys


def update(kind, type_, source, index, n):
    read, write = ("tensor.extract", f"%t{n} = tensor.insert %u{n} into")
    if kind == "memref":
        read, write = "memref.load", f"memref.store %u{n},"
    return [f"%v{n} = {read} {source}[{index}] : {type_}", f"%u{n} = arith.addi %v{n}, %v{n} : i32",
            f"{write} {source}[{index}] : {type_}"]


def main(shape, kind, count):
    type_, carries = f"{kind}<?xi32>", kind == "tensor"
    depth = count if shape == "nest" else 1
    lines = [f"func.func @f(%a0: {type_}, %o0: index, %n: index) -> {type_} {{",
             "%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index"]
    for d in range(depth):
        loop = f"scf.for %i{d} = %c0 to %n step %c1"
        lines.append(f"%r{d} = {loop} iter_args(%a{d + 1} = %a{d}) -> {type_} {{" if carries else loop + " {")
    last = f"%a{depth}" if carries else "%a0"
    for n in range(1 if shape == "nest" else count):
        lines += [f"%o{n + 1} = arith.addi %o{n}, %c1 : index", *update(kind, type_, last, f"%o{n + 1}", n)]
        last = f"%t{n}" if carries else last
    for d in reversed(range(depth)):
        if carries:
            lines.append(f"scf.yield {last} : {type_}")
            last = f"%r{d}"
        lines.append("}" if d else "} {nest}")
    print(*lines, f"return {last} : {type_}", "}", sep="\n")


main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
