#!/usr/bin/env python3
"""Rewrites random payloads under --check. Fails if results differ, or if a payload that was declined has changed."""

from __future__ import annotations

import argparse
import importlib
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from payloads.tools import BUILD, SCALPEL_OPT, Failure, output_of

KINDS = ["bubble", "detensorize", "hoist", "morph"]
BATCH = 50
SCRIPT = """\
!any = !transform.any_op
transform.named_sequence @__transform_main(%root: !any) {{
  transform.scalpel.check_equivalence %root : !any {{
    %target = transform.structured.match attributes {{target}} in %root : (!any) -> !any
    {step}
    transform.annotate %r#0 "accepted" : !any
  }}
  transform.yield
}}
"""
ACCEPTED = re.compile(r" (attributes +)?\{accepted\}|accepted, |, accepted")


def functions(payload: str, *flags: str) -> list[str]:
    text = output_of([SCALPEL_OPT, "--mlir-print-local-scope", "--mlir-disable-threading", *flags], payload, "fails")
    return re.findall(r"(?ms)^  func\.func @seed.*?^  \}$", text)


def count_rewritten(payloads: list[str], script: str) -> int:
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(script)
        file.flush()
        results = functions("\n".join(payloads), f"--script={file.name}")
    rewritten = 0
    for before, after in zip(functions("\n".join(payloads)), results, strict=True):
        # A linalg op that is detensorized has no result to mark.
        if before != after and not ACCEPTED.search(after) and before.count("linalg.") <= after.count("linalg."):
            raise Failure(f"was declined, and has changed to:\n{after}")
        rewritten += before != ACCEPTED.sub("", after)
    return rewritten


def fuzz(kind: str, step: str, seeds: list[int]) -> Counter[str]:
    generator = importlib.import_module(f"fuzz.{kind}")
    payloads = [generator.generate(Random(seed), f"seed{seed}") for seed in seeds]
    script = SCRIPT.format(step=step)
    try:
        return Counter(payloads=len(seeds), rewritten=count_rewritten(payloads, script))
    except Failure as failure:
        if len(seeds) > 1:
            alone = sum((fuzz(kind, step, [seed]) for seed in seeds), Counter[str]())
            if alone["faults"]:
                return alone
        saved = BUILD / "fuzz" / f"{kind}-{seeds[0]}"
        saved.mkdir(parents=True, exist_ok=True)
        (saved / "payload.mlir").write_text("\n".join(payloads))
        (saved / "script.mlir").write_text(script)
        print(f"{saved} {failure}", file=sys.stderr, flush=True)
        return Counter(payloads=len(seeds), faults=1)


def batches(kind: str, seeds: range) -> list[tuple[str, list[int]]]:
    """A seed decides both its payload and its step, however the seeds are batched."""
    steps = importlib.import_module(f"fuzz.{kind}").STEPS
    by_step = {step: [seed for seed in seeds if seed % len(steps) == n] for n, step in enumerate(steps)}
    return [(step, own[k:k + BATCH]) for step, own in by_step.items() for k in range(0, len(own), BATCH)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=KINDS, action="append", help="may repeat; the default is all")
    parser.add_argument("--count", type=int, default=1000, help="payloads of each kind (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="that of the first payload (default: %(default)s)")
    parser.add_argument("--jobs", type=int, help="the default is one for each core")
    options = parser.parse_args()
    if not Path(SCALPEL_OPT).exists():
        parser.error(f"there is no {SCALPEL_OPT}; run utils/setup.sh")
    faults = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for kind in options.kind or KINDS:
            work = batches(kind, range(options.seed, options.seed + options.count))
            counts = sum(pool.map(partial(fuzz, kind), *zip(*work)), Counter[str]())
            print(f"{kind}: {counts['payloads']} payloads, {counts['rewritten']} rewritten, {counts['faults']} faults",
                  flush=True)
            faults += counts["faults"]
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
