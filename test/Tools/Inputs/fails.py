"""fails.py OUTPUT COMMAND...: checks that COMMAND -o OUTPUT ends with exit status 1, and leaves OUTPUT as it was."""

import subprocess
import sys
from pathlib import Path

output = Path(sys.argv[1])
output.write_text("precious")
status = subprocess.run([*sys.argv[2:], "-o", output], stderr=subprocess.STDOUT).returncode
assert status == 1, f"exit status {status}"
assert output.read_text() == "precious"
