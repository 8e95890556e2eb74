#!/usr/bin/env python3
"""Runs the snippets of Markdown pages, and fails unless they print what the pages show.

An `mlir` block opens with `// NAME.mlir`, and is saved under that name, or with `// from PATH`, and quotes lines of
that file of the repository. In a `console` block each `$ ` line is run by bash, in a scratch folder that looks like the
repository's root, and must print the lines after it, where `...` stands for any text. Other blocks are not run."""

from __future__ import annotations

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from payloads.tools import BUILD, LLVM, ROOT

BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")
COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")


def pattern_of(shown: str) -> str:
    """A line of `...` matches any number of lines, and `...` within a line any part of it."""
    return "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.splitlines()
    )


def tidy(output: str) -> str:
    return "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())


class Page:
    def __init__(self, folder: Path, update: bool) -> None:
        self.folder, self.update = folder, update
        self.faults: list[str] = []
        (folder / "build").symlink_to(BUILD)
        for name in ("examples", "transform-scripts", "utils"):
            (folder / name).symlink_to(ROOT / name)

    def check_mlir(self, text: str) -> None:
        if name := re.match(r"// ([\w-]+\.mlir)\n", text):
            (self.folder / name[1]).write_text(text)
        elif source := re.match(r"// from (\S+)\n", text):
            quoted, whole = (re.sub(r"(?m)^ +", "", t) for t in (text[source.end():], (ROOT / source[1]).read_text()))
            if not re.search(pattern_of(quoted), whole):
                self.faults.append(f"{source[1]} does not hold:\n{text}")
        else:
            self.faults.append(f"this block is neither saved nor quoted:\n{text}")

    def check_command(self, match: re.Match[str]) -> str:
        command, shown = match.groups()
        path = os.pathsep.join([str(BUILD / "bin"), str(LLVM / "bin"), os.environ["PATH"]])
        printed = tidy(subprocess.run(
            ["bash", "-c", command], cwd=self.folder, env=os.environ | {"PATH": path, "SCALPEL_BUILD": str(BUILD)},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        ).stdout)
        if re.fullmatch(pattern_of(tidy(shown)), printed):
            return match[0]
        if not self.update:
            change = difflib.unified_diff(shown.splitlines(True), printed.splitlines(True), "shown", "printed")
            self.faults.append(f"$ {command}\n{''.join(change)}")
        return f"$ {command}\n{printed}"

    def check_block(self, match: re.Match[str]) -> str:
        language, text = match.groups()
        if language == "mlir":
            self.check_mlir(text)
        elif language == "console":
            text = COMMAND.sub(self.check_command, text)
        return f"```{language}\n{text}```"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path)
    parser.add_argument("--update", action="store_true", help="replace each wrong output with the printed one")
    options = parser.parse_args()
    faults = []
    for path in options.pages:
        with tempfile.TemporaryDirectory() as folder:
            page = Page(Path(folder), options.update)
            text = BLOCK.sub(page.check_block, path.read_text())
        if options.update:
            path.write_text(text)
        faults += [f"{path}: {fault}" for fault in page.faults]
    print(*faults, sep="\n", end="")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
