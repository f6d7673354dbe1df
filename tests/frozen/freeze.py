#!/usr/bin/env python3
"""Usage: freeze.py CHECKOUT BINARY NAME. Writes what that release writes into tests/frozen/NAME."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import freeze_files
import freeze_runs

if len(sys.argv) != 4:
    sys.exit(__doc__)
checkout, binary, out = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(__file__).resolve().parent / sys.argv[3]
out.mkdir()  # A frozen release is never written again.

shutil.copy(checkout / "docs/reference.md", out)
freeze_files.freeze(binary, out)

with tempfile.TemporaryDirectory() as home:

    def tilehop(*arguments, cwd):
        environment = {"PATH": os.environ["PATH"], "HOME": home}
        return subprocess.check_output([binary, *arguments], cwd=cwd, env=environment, text=True)

    freeze_runs.freeze(tilehop, checkout, out)
