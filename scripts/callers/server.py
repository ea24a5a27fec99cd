"""Runs `callframe serve`, and reads its addresses from what it prints."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from callers.streams import TWILIO_TOKEN, TWILIO_URL
from callframe.db.store.core import Store

_LINES = ("sip", "audiosocket", "twilio", "vosk-server")


@dataclass
class Server:
    process: subprocess.Popen
    all_addresses: dict[str, list[str]]  # by kind of line; each worker has a SIP port of its own
    store: Path
    log: Path

    @property
    def addresses(self):
        return {kind: addresses[0] for kind, addresses in self.all_addresses.items()}

    @property
    def url(self):
        return self.addresses["websocket"]

    def last_call(self):
        with closing(Store(str(self.store))) as store:
            call = store.calls(1)[0]
            return call, [turn.record for turn in store.turns(call.id)]


@contextmanager
def start_server(folder, *options, program=("callframe", "serve"), **environment):
    """Open lines with options such as `--sip=0`. The store and the log go in the folder."""
    store, log = folder / "calls.sqlite", folder / "log"
    lines = [name for name in _LINES if any(option.startswith(f"--{name}=") for option in options)]
    if "twilio" in lines:
        environment |= {"CALLFRAME_TWILIO_URL": TWILIO_URL, "CALLFRAME_TWILIO_TOKEN": TWILIO_TOKEN}
    command = [sys.executable, "-m", *program, "--port=0", f"--store={store}", *options]
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, env=os.environ | environment
        ) as process,
    ):
        try:
            printed = {kind: process.stdout.readline() for kind in ["websocket", *lines]}
            if not all(printed.values()):
                raise RuntimeError(f"the server did not start: {log.read_text()}")
            addresses = {kind: re.findall(r"\S+:\d+", line) for kind, line in printed.items()}
            yield Server(process, addresses, store, log)
        finally:
            process.send_signal(signal.SIGINT)  # SIGTERM would wait for any call that was left open
