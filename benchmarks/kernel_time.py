"""Times the payloads of kernels/ after each way of rewriting them.

A file there is a payload with an `// args:` line, then sections headed `// ----- NAME`. `before` and `after` are the
shared schedule; `stock op`, `stock best` and `scalpel` each fill the hole between them, unless `alone` follows the
name: that section is a whole schedule. `ideal` is the payload as it should leave the hole; without one, stock best is
the ideal. In a schedule %f is the function and %target the op so marked."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

from payloads.harness import declared_runs
from payloads.timing import Program
from payloads.tools import MLIR_OPT, SCALPEL_OPT, Failure, output_of
from workloads import FUNCTIONS, TARGETS, script

KERNELS = sorted((Path(__file__).parent / "kernels").glob("*.mlir"))
ROUNDS = 3


def scheduled(payload: str, steps: str, tool: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(script(TARGETS + FUNCTIONS + steps))
        file.flush()
        passes = [f"--transform-preload-library=transform-library-paths={file.name}", "--transform-interpreter"]
        return output_of([tool, *passes], payload, "the schedule fails")


def rewritten(payload: str, sections: dict[str, str], variant: str) -> str:
    if whole := sections.get(f"{variant} alone"):
        return scheduled(payload, whole, MLIR_OPT)
    tool = SCALPEL_OPT if variant == "scalpel" else MLIR_OPT
    steps = sections.get("before", "") + sections[variant]
    filled = sections[variant] if variant == "ideal" else scheduled(payload, steps, tool)
    return scheduled(filled, sections.get("after", ""), MLIR_OPT)


def measure(path: Path) -> dict[str, float]:
    """The ms of the fastest call of each variant. They must all give the same bits."""
    payload, *rest = re.split(r"(?m)^// ----- (.+)\n", path.read_text())
    sections = dict(zip(rest[::2], rest[1::2]))
    args = declared_runs(payload)["kernel"][0]
    variants = ["stock op", "stock best", "scalpel"] + ["ideal"] * ("ideal" in sections)
    programs = {variant: Program(rewritten(payload, sections, variant), args) for variant in variants}
    rounds = [{variant: program.run() for variant, program in programs.items()} for _ in range(ROUNDS)]
    if len({timing.checksum for timings in rounds for timing in timings.values()}) != 1:
        raise Failure(f"{path.stem}: the variants give different results")
    times = {variant: min(timings[variant].milliseconds for timings in rounds) for variant in variants}
    return {"ideal": times["stock best"]} | times
