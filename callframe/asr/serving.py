"""A worker process's side of the wire. Nothing that a worker imports may reach pynini.

The parent passes one socket per call over a control socket, which is the worker's standard input. On a call's
socket each message is answered with one JSON value: samples with the partial transcript, and an empty message
with the utterance's hypotheses.
"""

import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import NoReturn, Protocol, TypedDict

MAX_HYPOTHESES = 50
READY = b"!"


class Alternative(TypedDict):
    score: float
    words: list[tuple[str, float, float]]  # with start and end, in seconds into the utterance


class Decoder(Protocol):
    def feed(self, audio: bytes) -> str: ...

    def finish(self) -> list[Alternative]: ...


def serve(load: Callable[[], Callable[[], Decoder]]) -> NoReturn:
    """Loads a model, then decodes each call in a thread of its own until the parent closes or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    control = socket.socket(fileno=sys.stdin.fileno())
    new_decoder = load()
    # The parent keeps the log only to explain a failed load; from here on it would grow for ever.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    with suppress(OSError):
        control.sendall(READY)
        while True:
            message, descriptors, _, _ = socket.recv_fds(control, 1, 1)
            if not message:
                break
            for descriptor in descriptors:
                Thread(target=_serve_call, args=(Connection(descriptor), new_decoder), daemon=True).start()
    os._exit(0)  # a normal exit would free the model under threads that are still decoding


def _serve_call(call: Connection, new_decoder: Callable[[], Decoder]) -> None:
    with call, suppress(EOFError, OSError):
        decoder = new_decoder()
        while True:
            audio = call.recv_bytes()
            call.send_bytes(json.dumps(decoder.feed(audio) if audio else decoder.finish()).encode())
