"""Generalizes every named op, disguises the generic, and expects specialize to give the op back."""

import re
import sys
from random import Random

from payloads.generics import disguised
from payloads.named_ops import all_instances, definitions, generalized, morph, run_on_targets
from payloads.oracle import compare
from payloads.tools import MLIR_OPT, output_of

random = Random(int(sys.argv[1]))
instances = all_instances(random)
generics = [disguised(generic, random).function(f"f{n}") for n, generic in enumerate(generalized(instances))]
recovered = morph("specialize", generics)

for instance, generic, text in zip(instances, generics, recovered, strict=True):
    assert re.search(r"linalg\.(\w+)", text)[1] == instance.name, f"{instance.op}\nby way of\n{generic}became\n{text}"
print(f"recovered {len(instances)} instances of {len(definitions())} ops")

# The bodies are not printed, so they must be those that stock MLIR builds when it parses the ops.
SPELLED_OUT = ("--mlir-print-op-generic", "--mlir-print-local-scope")
held = run_on_targets("specialize", generics, flags=SPELLED_OUT)
assert held == output_of([MLIR_OPT, *SPELLED_OUT], "".join(recovered), "parse")
print("the bodies are those that parsing builds")

# Folding changes the constants of a body, and moves them out of it.
cleaned = morph("specialize", [output_of([MLIR_OPT, "--canonicalize", "--cse"], "".join(generics), "clean up")])
assert len(cleaned) == len(generics) and "linalg.generic" not in "".join(cleaned)
print("canonicalized generics are recognized")

# One instance of each op runs before and after.
chosen = {instances[n].name: n for n in random.sample(range(len(instances)), len(instances))}.values()
runs = compare("".join(generics[n] for n in chosen), "".join(recovered[n] for n in chosen))
print(f"{len(runs)} ops compute the same")
