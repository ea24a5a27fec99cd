"""A worker process's side of the wire. Nothing that a worker imports may reach pynini.

The program loads a model, and forks a decoding process for each socket that comes over its standard input,
so all of them share the model's memory. Over that socket come others, one for each utterance.
Each message on an utterance's socket is answered with one JSON value: samples with the partial transcript,
and an empty message, the last, with the hypotheses.
"""

import ctypes
import json
import multiprocessing
import os
import signal
import socket
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread
from time import monotonic
from typing import NoReturn, Protocol, TypedDict

MAX_HYPOTHESES = 50
MAX_IDLE_DECODERS = 8
MAX_DECODER_USES = 100
MAX_IDLE_SECONDS = 15  # for any but the last decoder
NICENESS = 5  # on a full core, words heard a little late do less harm than a reply that breaks up
READY = b"!"


class Alternative(TypedDict):
    score: float
    words: list[tuple[str, float, float]]  # with start and end, in seconds into the utterance


class Decoder(Protocol):
    def feed(self, audio: bytes) -> str: ...

    def finish(self) -> list[Alternative]: ...


class DecoderPool:
    """Lends a decoder for one utterance, so a call holds none while its caller is silent.

    A used decoder keeps nothing of the voice, but it is faster, having built the common parts of its search
    graph. It goes on growing, so it is freed after a while, and so is one left in mid-utterance. So are
    those that only a peak needed, which would otherwise grow, a little at each peak, for hours.
    """

    def __init__(self, new_decoder: Callable[[], Decoder]) -> None:
        self._new_decoder = new_decoder
        self._idle = deque([(new_decoder(), 0, monotonic())], maxlen=MAX_IDLE_DECODERS)
        self._lock = Lock()

    @contextmanager
    def lend(self) -> Iterator[Decoder]:
        with self._lock:
            decoder, uses, _ = self._idle.pop() if self._idle else (None, 0, 0)
        yield (decoder := decoder or self._new_decoder())
        if uses + 1 < MAX_DECODER_USES:
            self._idle.append((decoder, uses + 1, monotonic()))

    def shrink(self) -> None:
        with self._lock:
            spare = []
            while len(self._idle) > 1 and monotonic() - self._idle[0][2] > MAX_IDLE_SECONDS:
                spare.append(self._idle.popleft())
        if spare:
            spare.clear()
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # glibc keeps what is freed
                trim(0)


def serve(load: Callable[[], Callable[[], Decoder]]) -> NoReturn:
    """Until the parent closes or dies. Calls may outlast a signal to stop, so it is ignored."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    control = socket.socket(fileno=sys.stdin.fileno())
    pool = DecoderPool(load())
    # The parent keeps the log only to explain a failed load; from here on it would grow for ever.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: multiprocessing.active_children())  # which reaps the dead
    for descriptor in _passed_over(control, READY):
        with socket.socket(fileno=descriptor) as client:
            multiprocessing.get_context("fork").Process(target=_serve_client, args=(client, pool)).start()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for child in multiprocessing.active_children():
        child.kill()
        child.join()
    os._exit(0)


def _serve_client(client: socket.socket, pool: DecoderPool) -> NoReturn:
    os.nice(NICENESS)
    for descriptor in _passed_over(client, str(os.getpid()).encode()):
        Thread(target=_decode, args=(Connection(descriptor), pool), daemon=True).start()
    os._exit(0)  # a normal exit would free the model under threads that are still decoding


def _passed_over(control: socket.socket, greeting: bytes) -> Iterator[int]:
    with suppress(OSError):
        control.sendall(greeting)
        while (received := socket.recv_fds(control, 1, 1))[0]:
            yield from received[1]


def _decode(line: Connection, pool: DecoderPool) -> None:
    with line, suppress(EOFError, OSError):
        with pool.lend() as decoder:
            while audio := line.recv_bytes():
                line.send_bytes(json.dumps(decoder.feed(audio)).encode())
            alternatives = decoder.finish()
        line.send_bytes(json.dumps(alternatives).encode())
    pool.shrink()  # once the caller has their answer
