"""Runs an engine in a process of its own: vosk and pynini cannot share one, and native code can crash."""

import os
import socket
import subprocess
import sys
import tempfile
import weakref
from multiprocessing.connection import Connection
from threading import Lock
from typing import IO

from callframe.asr.serving import READY
from callframe.errors import CallframeError


class Channel:
    """One utterance's line to the worker. Closing it early frees its decoder."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def ask(self, message: bytes) -> bytes:
        try:
            self._connection.send_bytes(message)
            return self._connection.recv_bytes()
        except (EOFError, OSError) as error:
            raise CallframeError("the speech recogniser stopped in the middle of an utterance") from error

    def close(self) -> None:
        self._connection.close()


class Worker:
    """A process that holds one model. If it dies, the next utterance starts another."""

    def __init__(self, module: str, *arguments: str, label: str) -> None:
        # Not multiprocessing, which would import the user's main module, and pynini with it.
        self._command = [sys.executable, "-P", "-m", module, *arguments]
        self._label = label
        self._lock = Lock()
        self._closed = False
        self._start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def open(self) -> Channel:
        ours, theirs = socket.socketpair()
        with self._lock, ours, theirs:
            if self._closed:
                raise CallframeError("the speech recogniser is closed")
            try:
                socket.send_fds(self._control, [READY], [theirs.fileno()])
            except ConnectionError:
                self._stop()
                self._start()
                socket.send_fds(self._control, [READY], [theirs.fileno()])
            ours.setblocking(True)  # whatever the program's default timeout is
            return Channel(Connection(ours.detach()))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _start(self) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        control, theirs = socket.socketpair()
        control.setblocking(True)
        theirs.setblocking(True)
        with tempfile.TemporaryFile() as log:
            with theirs:
                process = subprocess.Popen(
                    self._command,
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=log,
                    env=environment,
                )
            if control.recv(1) != READY:
                _end(process, control)
                raise CallframeError(f"cannot load {self._label}: {_cause(log)}")
        self._process, self._control = process, control
        self._stop = weakref.finalize(self, _end, process, control)


def _end(process: subprocess.Popen[bytes], control: socket.socket) -> None:
    process.kill()
    process.wait()
    control.close()


def _cause(log: IO[bytes]) -> str:
    """The engine's first complaint, else Python's last word."""
    log.seek(0)
    lines = log.read().decode(errors="replace").strip().splitlines() or ["the engine crashed"]
    return next((line for line in lines if line.startswith(("ERROR", "ASSERTION"))), lines[-1])[:300]
