"""Runs a command as a user would, and times it."""

import os
import re
import subprocess
import sys
from pathlib import Path
from time import monotonic, sleep

from corpora import TEST_MODEL


def time_command(arguments: list[str], folder: Path, **environment: str) -> dict[str, float]:
    """Wall-clock seconds, and the peak megabytes of its own process. It reads the folder's typed.txt."""
    own = {"CALLFRAME_STORE": str(folder / "store.sqlite"), "CALLFRAME_MODEL": str(TEST_MODEL)}
    with (folder / "typed.txt").open() as typed, (folder / "said.txt").open("w+") as said:
        began = monotonic()
        process = subprocess.Popen(
            [sys.executable, "-m", "callframe", *arguments],
            stdin=typed,
            stdout=said,
            stderr=said,
            cwd=folder,
            env=os.environ | own | environment,
        )
        status, peak = Path(f"/proc/{process.pid}/status"), 0
        while process.poll() is None:  # the kernel's own figure at exit would include this process's size
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status.read_text()))])
            sleep(0.01)
        if process.returncode:
            said.seek(0)
            raise RuntimeError(f"callframe {arguments[0]} failed: {said.read()[-500:]}")
    return {"s": round(monotonic() - began, 1), "mb": peak // 1024}
