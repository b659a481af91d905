"""`python -m prism.coach.project ROOT` writes that project's index to standard output, for the daemon."""

import os
import sys
from pathlib import Path

import msgspec

from prism.coach.project.index import build_index

if __name__ == "__main__":
    os.nice(10)
    sys.stdout.buffer.write(msgspec.msgpack.encode(build_index(Path(sys.argv[1]))))
