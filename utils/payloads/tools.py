"""Where the tools are, and how to call them."""

from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SCALPEL_BUILD") or ROOT / "build").resolve()
SCALPEL_OPT = str(BUILD / "bin/scalpel-opt")
PLUGIN = str(BUILD / "lib/ScalpelPlugin.so")
LLVM = (BUILD / "llvm").resolve()
MLIR_OPT = str(LLVM / "bin/mlir-opt")
MLIR_RUNNER = [
    str(LLVM / "bin/mlir-runner"),
    "--entry-point-result=void",
    f"--shared-libs={LLVM}/lib/libmlir_c_runner_utils.so",
]


class Failure(Exception):
    """A step did not work; the message says which and why."""


def output_of(command: list[str], text: str, step: str, timeout: float = 600) -> str:
    """What `command` prints when it reads `text`. `step` opens the message if it fails."""
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", timeout=timeout)
    except subprocess.TimeoutExpired:
        raise Failure(f"{step}: no answer in {timeout} s") from None
    if done.returncode:
        check = re.search(r"ERROR: Runtime op verification failed\n(.*\n.*)", done.stdout)
        raise Failure(f"{step}: {check[1] if check else done.stderr[:2000] or f'exit status {done.returncode}'}")
    return done.stdout
