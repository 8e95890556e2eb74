"""Changes one thing in the generic form of each named op. It must then decline or compute the same."""

import sys
from random import Random

from fuzz.morph import MUTATIONS, changed
from payloads.generics import disguised
from payloads.named_ops import all_instances, generalized, morph
from payloads.oracle import compare

random = Random(int(sys.argv[1]))
by_name = {}
for instance in all_instances(random):
    by_name.setdefault(instance.name, []).append(instance)
instances = [instance for group in by_name.values() for instance in random.sample(group, 3)]
mutants = [changed(disguised(generic, random), random, MUTATIONS) for generic in generalized(instances)]

# A target that declines is printed as generalize prints it, which leaves a generic alone.
originals = [mutant.function(f"f{n}") for n, mutant in enumerate(mutants)]
untouched = morph("generalize", originals)
for rewrite in ("specialize", "categorize"):
    results = morph(rewrite, originals, "best_effort")
    rewritten = [n for n, text in enumerate(results) if "linalg.generic" not in text]
    assert all(text == untouched[n] for n, text in enumerate(results) if n not in rewritten)
    runs = compare("".join(originals[n] for n in rewritten), "".join(results[n] for n in rewritten))
    print(f"{rewrite}: of {len(mutants)} mutants, {len(mutants) - len(runs)} decline and {len(runs)} compute the same")
