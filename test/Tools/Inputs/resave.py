"""resave.py SOURCE COPY ENCODING: saves a file again, with CRLF line ends."""

import sys
from pathlib import Path

source, copy, encoding = sys.argv[1:]
Path(copy).write_text(Path(source).read_text(), encoding=encoding, newline="\r\n")
