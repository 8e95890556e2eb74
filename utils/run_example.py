#!/usr/bin/env python3
"""Applies an example's scripts to its payload, shows the change, and executes the program before and after.

An example is a folder, of examples/ or yours. payload.mlir holds the program, @kernel, and its `// args:` lines.
Every other .mlir file is a script, but for baseline.mlir: with that script the example is timed, and its result is the
"before". A script's `// flags:` line is passed to scalpel-opt, and `// expect: failure` says that it is meant to
fail."""

from __future__ import annotations

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from payloads.harness import declared_runs
from payloads.oracle import compare
from payloads.timing import Program
from payloads.tools import ROOT, SCALPEL_OPT, Failure, output_of

MAX_DIFF_LINES = 120


def apply(script: Path, payload: Path) -> str | None:
    """The rewritten payload, or None if the script fails as it is meant to."""
    text = script.read_text()
    flags = shlex.split(" ".join(re.findall(r"(?m)^// flags:(.*)", text)))
    arguments = [str(payload), f"--script={script}", *flags]
    print(f"$ {shlex.join(['scalpel-opt', *arguments])}", flush=True)
    done = subprocess.run([SCALPEL_OPT, *arguments, "--mlir-print-local-scope"], stdout=subprocess.PIPE, text=True)
    if done.returncode != ("// expect: failure" in text):
        raise Failure(f"{script} ends with exit status {done.returncode}")
    return None if done.returncode else done.stdout


def show_change(before: str, after: str, whole: bool) -> None:
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), "before", "after", lineterm=""))
    shown = lines if whole else lines[:MAX_DIFF_LINES]
    print(*shown, sep="\n")
    if len(shown) < len(lines):
        print(f"(and {len(lines) - len(shown)} more lines; --whole shows them)")


def show_results(source: str, after: str) -> None:
    runs = compare(source, after)
    if not runs:
        raise Failure("there is no function to run")
    first = ", ".join(f"{value:g}" if isinstance(value, float) else value for value in runs[0][:6])
    print(f"before and after give the same {sum(map(len, runs))} values, starting with {first}")


def show_times(before: str, after: str, args: str) -> None:
    old, new = Program(before, args).run(), Program(after, args).run()
    if old.checksum != new.checksum:
        raise Failure("the results differ")
    print("before and after give the same results, to the bit")
    print(f"before: {old.milliseconds:.3f} ms, after: {new.milliseconds:.3f} ms")


def run(folder: Path, whole: bool) -> None:
    payload, baseline = folder / "payload.mlir", folder / "baseline.mlir"
    source = payload.read_text()
    flags = [f"--script={baseline}"] if baseline.exists() else []
    before = output_of([SCALPEL_OPT, *flags, "--mlir-print-local-scope"], source, str(payload))
    for script in sorted(set(folder.glob("*.mlir")) - {payload, baseline}):
        if (after := apply(script, payload)) is None:
            continue
        show_change(before, after, whole)
        if baseline.exists():
            show_times(before, after, declared_runs(source)["kernel"][0])
        else:
            show_results(source, after)


def main() -> int:
    names = sorted(path.parent.name for path in ROOT.glob("examples/*/payload.mlir"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("example", help=f"a folder, or one of {', '.join(names)}")
    parser.add_argument("--whole", action="store_true", help="show all of a long change")
    options = parser.parse_args()
    folder = Path(os.path.relpath(ROOT / "examples" / options.example) if options.example in names else options.example)
    if not (folder / "payload.mlir").is_file():
        parser.error(f"there is no {folder / 'payload.mlir'}; the bundled examples are {', '.join(names)}")
    try:
        run(folder, options.whole)
    except Failure as failure:
        sys.exit(f"error: {failure}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
