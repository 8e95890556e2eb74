#!/usr/bin/env python3
"""Executes every public function of two payloads, and fails unless the results agree.

Each `// args:` line above a function of ORIGINAL is one run, with a shape, a literal or `_` for each argument, as in
`// args: 4x5; 3; _; dense<2.0>`. Without one the function runs once on generated values; `// args: none` skips it.
Both files may be split by `// -----`."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from payloads.oracle import compare
from payloads.tools import Failure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", type=Path)
    parser.add_argument("rewritten", type=Path)
    options = parser.parse_args()
    before, after = (re.split(r"(?m)^// -----$", path.read_text()) for path in (options.original, options.rewritten))
    try:
        runs = sum(len(compare(*pair)) for pair in zip(before, after, strict=True))
    except Failure as failure:
        sys.exit(f"{options.original}: {failure}")
    if not runs:
        sys.exit(f"{options.original}: there is no function to run")
    print(f"the results agree in {runs} runs")
    return 0


if __name__ == "__main__":
    sys.exit(main())
