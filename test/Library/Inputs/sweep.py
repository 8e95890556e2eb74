"""sweep.py FOLDER SCRATCH: runs the library on each program, and prints the entries that change it."""

import sys
from pathlib import Path

from payloads.oracle import compare
from payloads.tools import LLVM, SCALPEL_OPT, output_of

ENTRIES = ["scalarize", "recover_named_ops", "to_categories", "to_generics", "hoist_all", "bubble_all"]

folder, script = map(Path, sys.argv[1:])
for path in sorted(folder.glob("*.mlir")):
    def run(*flags):
        return output_of([SCALPEL_OPT, str(path), *flags], "", f"{path.stem} {flags}")

    script.write_text(run("--suggest"))
    ways = {entry: f"--entry={entry}" for entry in ENTRIES} | {"suggested": f"--script={script}"}
    original = run()
    results = {name: run(flag, "--check") for name, flag in ways.items()}
    assert compare(path.read_text(), results["suggested"])
    output_of([str(LLVM / "bin/mlir-translate"), "--mlir-to-llvmir"], run("--entry=lower_to_llvm"), "translation")
    print(f"{path.stem}:", *(name for name, result in results.items() if result != original))
