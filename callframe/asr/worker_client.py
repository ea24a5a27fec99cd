"""Runs an engine in processes of its own: vosk and pynini cannot share one, and native code can crash."""

import json
import os
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock
from typing import IO

from callframe.asr.worker_server import READY
from callframe.errors import CallframeError

HANG_SECONDS = 15.0  # with no answer, besides the time that the audio may take
_SLOWEST_BYTES_A_SECOND = 16_000


class UtteranceChannel:
    """One utterance's connection to the worker. Closing it early frees its decoder."""

    def __init__(
        self, connection: socket.socket, decoding: "_DecoderProcess", phrases: Sequence[str]
    ) -> None:
        connection.setblocking(True)  # whatever the program's default timeout is
        # A message that is larger than the socket's buffer waits for the worker to read it.
        connection.setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", int(HANG_SECONDS) or 1, 0)
        )
        self._connection = Connection(connection.detach())
        self._decoding = decoding
        self._bytes_sent = 0
        self._opening = [json.dumps(list(phrases)).encode()]  # goes ahead of the first message

    def ask(self, message: bytes, patience: float | None = None) -> bytes:
        """Past so many seconds of `patience` it raises TimeoutError, and leaves the worker be."""
        self._bytes_sent += len(message)
        work = len(message) or self._bytes_sent  # the last message has the whole utterance searched
        longest = HANG_SECONDS + work / _SLOWEST_BYTES_A_SECOND
        try:
            with suppress(BlockingIOError):
                if self._opening:
                    self._connection.send_bytes(self._opening.pop())
                self._connection.send_bytes(message)
                if self._connection.poll(longest if patience is None else patience):
                    return self._connection.recv_bytes()
        except (EOFError, OSError) as error:
            raise CallframeError("the speech recogniser stopped in the middle of an utterance") from error
        if patience is not None:
            raise TimeoutError
        self._decoding.kill()
        raise CallframeError("the speech recogniser did not answer, and is being replaced")

    def close(self) -> None:
        self._connection.close()


class AsrProcess:
    """One model. If its process dies or hangs, the next utterance starts another.

    After a fork, each process gets a decoding process of its own, and they all share the model's memory.
    """

    def __init__(self, module: str, *arguments: str, label: str) -> None:
        # Not multiprocessing, which would import the user's main module, and pynini with it.
        self._command = [sys.executable, "-P", "-m", module, *arguments]
        self._label = label
        self._lock = Lock()
        self._closed = False
        self._decoding: _DecoderProcess | None = None
        self._model = _ModelProcess(self._command, label)

    @property
    def pid(self) -> int:
        """Of the process that decodes."""
        with self._lock:
            return self._running().pid

    def open(self, phrases: Sequence[str] = ()) -> UtteranceChannel:
        ours, theirs = socket.socketpair()
        with self._lock, ours, theirs:
            try:
                _send_socket(theirs, self._running().control)
            except OSError:
                self._running().kill()
                _send_socket(theirs, self._running().control)
            return UtteranceChannel(ours, self._running(), phrases)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._decoding:
                self._decoding.close()
            self._model.close()

    def _running(self) -> "_DecoderProcess":
        if self._closed:
            raise CallframeError("the speech recogniser is closed")
        if self._decoding and self._decoding.is_usable:
            return self._decoding
        if self._decoding:
            self._decoding.close()
        try:
            self._decoding = _DecoderProcess(self._model)
        except OSError:
            self._model.close()
            self._model = _ModelProcess(self._command, self._label)
            self._decoding = _DecoderProcess(self._model)
        return self._decoding


class _ModelProcess:
    """The process that has loaded the model, and only forks."""

    def __init__(self, command: list[str], label: str) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self.control, theirs = socket.socketpair()
        self.control.setblocking(True)
        theirs.setblocking(True)
        with tempfile.TemporaryFile() as log:
            with theirs:
                process = subprocess.Popen(
                    command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, stderr=log, env=environment
                )
            self.close = weakref.finalize(self, _stop, process, self.control, os.getpid())
            if self.control.recv(1) != READY:
                self.close()
                raise CallframeError(f"cannot load {label}: {_cause(log)}")


class _DecoderProcess:
    """The process that decodes for this one. Raises OSError if the model's process does not fork it."""

    def __init__(self, model: _ModelProcess) -> None:
        self.control, theirs = socket.socketpair()
        self.close = weakref.finalize(self, self.control.close)
        self.control.settimeout(HANG_SECONDS)
        with theirs:
            _send_socket(theirs, model.control)
        if not (greeting := self.control.recv(32)):
            raise ConnectionError
        self.pid, self._owner, self._killed = int(greeting), os.getpid(), False

    @property
    def is_usable(self) -> bool:
        return self._owner == os.getpid() and not self._killed

    def kill(self) -> None:
        self._killed = True
        with suppress(OSError):
            self.control.send(b"")  # fails if it has died, when its id may be another's
            os.kill(self.pid, signal.SIGKILL)


def _send_socket(connection: socket.socket, control: socket.socket) -> None:
    connection.setblocking(True)
    socket.send_fds(control, [READY], [connection.fileno()])


def _stop(process: subprocess.Popen[bytes], control: socket.socket, owner: int) -> None:
    """A fork of the owner only lets go, since others still use the model."""
    with control:
        if os.getpid() != owner:
            return
        with suppress(OSError, subprocess.TimeoutExpired):
            control.shutdown(socket.SHUT_RDWR)
            process.wait(HANG_SECONDS)  # it ends the decoding processes first
    process.kill()
    process.wait()


def _cause(log: IO[bytes]) -> str:
    """The engine's first complaint, else Python's last word."""
    log.seek(0)
    lines = log.read().decode(errors="replace").strip().splitlines() or ["the engine crashed"]
    return next((line for line in lines if line.startswith(("ERROR", "ASSERTION"))), lines[-1])[:300]
