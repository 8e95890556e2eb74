"""Configures lit. docs/architecture.md lists the substitutions."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
root = Path(__file__).resolve().parent.parent
build = Path(config.build_dir)

config.name = "Scalpel"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(build / "test")

config.environment.update(
    PATH=os.pathsep.join([str(build / "bin"), config.llvm_tools_dir, config.environment["PATH"]]),
    PYTHONPATH=str(root / "utils"),
    PYTHONDONTWRITEBYTECODE="1",
    PYTHONUTF8="1",
    SCALPEL_BUILD=str(build),
)

# A sanitized plugin cannot be loaded into stock mlir-opt.
config.available_features.add("sanitizers" if config.sanitize else "plugin")


def command(*words):
    return shlex.join(map(str, words))


config.substitutions += [
    ("%same-results", command(sys.executable, root / "utils/same_results.py")),
    ("%check-docs", command(sys.executable, root / "utils/check_docs.py")),
    ("%plugin-opt", command("mlir-opt", f"--load-dialect-plugin={build}/lib/ScalpelPlugin.so")),
    ("%python", command(sys.executable)),
    ("%root", command(root)),
    ("%build", command(build)),
]
