#!/usr/bin/env python3
"""op_reference.py GENERATED PAGE: turns mlir-tblgen's op documentation into a page for script writers."""

import re
import sys
from pathlib import Path

HEADER = """# Op reference

<!-- Generated from include/scalpel/TransformOps/*.td by the build target update-op-reference. -->

Every rewrite op also takes `best_effort`. [What every rewrite promises](promises.md) covers refusals and handles.
"""

generated, page = map(Path, sys.argv[1:])
text = generated.read_text().partition("-->")[2]
text = re.sub(r"(?m)^### (`.*`) \(.*\)$", r"## \1", text)
# C++ traits and classes mean nothing to a script, and every operand and result is a handle to ops.
text = re.sub(r"(?m)^(Traits|Interfaces|Effects): .*\n", "", text)
text = re.sub(r"<th>MLIR Type</th>|<td>::mlir::\w+</td>", "", text)
text = text.replace("TransformHandleTypeInterface instance", "handle to ops").replace("#### ", "### ")
page.write_text(re.sub(r"\n{3,}", "\n\n", HEADER + text).rstrip() + "\n")
