"""A worker process's side of the wire. Nothing that a worker imports may reach pynini.

The program loads a model, and forks a decoding process for each socket that comes over its standard input,
so all of them share the model's memory. Over that socket come others, one for each utterance.
An utterance's socket opens with a JSON list of the phrases to search, empty for the model's own graph.
Each later message is answered with one JSON value: samples with the partial transcript, and an empty message,
the last, with the hypotheses.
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
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from math import inf
from multiprocessing.connection import Connection
from threading import Lock, Thread
from time import monotonic
from typing import NoReturn, Protocol, TypedDict

MAX_HYPOTHESES = 50
MAX_IDLE_DECODERS = 8
MAX_DECODER_USES = 100
MAX_IDLE_SECONDS, KEPT_DECODERS = 15, 3  # so many stay, since a new one is slow for its first utterances
MAX_HELD_BYTES = 128_000  # four seconds at 16 kHz, which take under 0.1 s to catch up with
NICENESS = 5
READY = b"!"


class Alternative(TypedDict):
    score: float
    words: list[tuple[str, float, float]]  # with start and end, in seconds into the utterance


class Decoder(Protocol):
    def feed(self, audio: bytes) -> str: ...

    def finish(self) -> list[Alternative]: ...


PhraseDecoderFactory = Callable[[list[str]], Decoder]


class DecoderPool:
    """Lends a decoder for one utterance, so a call holds none while its caller is silent.

    A used decoder keeps nothing of the voice, but it is faster, having built the common parts of its search
    graph. It goes on growing, so it is freed after a while, and so is one left in mid-utterance. So are
    those that only a peak needed, which would otherwise grow, a little at each peak, for hours.
    """

    def __init__(self, new_decoder: Callable[[], Decoder], soft_limit: float = inf) -> None:
        """With `soft_limit` of them in use, the pool is saturated."""
        self._new_decoder, self._soft_limit = new_decoder, soft_limit
        self._in_use = 0
        self._idle = deque([(new_decoder(), 0, monotonic())], maxlen=MAX_IDLE_DECODERS)
        self._lock = Lock()

    @property
    def is_saturated(self) -> bool:
        return self._in_use >= self._soft_limit

    @contextmanager
    def acquire(self) -> Iterator[Decoder]:
        with self._lock:
            decoder, uses, _ = self._idle.pop() if self._idle else (None, 0, 0)
            self._in_use += 1
        try:
            yield (decoder := decoder or self._new_decoder())
            if uses + 1 < MAX_DECODER_USES:
                self._idle.append((decoder, uses + 1, monotonic()))
        finally:
            with self._lock:
                self._in_use -= 1

    def shrink(self) -> None:
        with self._lock:
            spare = []
            while len(self._idle) > KEPT_DECODERS and monotonic() - self._idle[0][2] > MAX_IDLE_SECONDS:
                spare.append(self._idle.popleft())
        if spare:
            spare.clear()
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # glibc keeps what is freed
                trim(0)


def serve(
    load: Callable[[], Callable[[], Decoder]],
    soft_limit: float = inf,
    for_phrases: PhraseDecoderFactory | None = None,
) -> NoReturn:
    """Until the parent closes or dies. Calls may outlast a signal to stop, so it is ignored."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    control = socket.socket(fileno=sys.stdin.fileno())
    pool = DecoderPool(load(), soft_limit)
    # The parent keeps the log only to explain a failed load; from here on it would grow for ever.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: multiprocessing.active_children())  # which reaps the dead
    for descriptor in _received_sockets(control, READY):
        with socket.socket(fileno=descriptor) as client:
            multiprocessing.get_context("fork").Process(
                target=_serve_client, args=(client, pool, for_phrases)
            ).start()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for child in multiprocessing.active_children():
        child.kill()
        child.join()
    os._exit(0)


def _serve_client(
    client: socket.socket, pool: DecoderPool, for_phrases: PhraseDecoderFactory | None
) -> NoReturn:
    for descriptor in _received_sockets(client, str(os.getpid()).encode()):
        Thread(target=_decode, args=(Connection(descriptor), pool, for_phrases), daemon=True).start()
    os._exit(0)  # a normal exit would free the model under threads that are still decoding


def _received_sockets(control: socket.socket, greeting: bytes) -> Iterator[int]:
    with suppress(OSError):
        control.sendall(greeting)
        while (received := socket.recv_fds(control, 1, 1))[0]:
            yield from received[1]


def _decode(connection: Connection, pool: DecoderPool, for_phrases: PhraseDecoderFactory | None) -> None:
    with connection, suppress(EOFError, OSError):
        phrases = json.loads(connection.recv_bytes())
        # A few decoders that are shared in turn stay faster than one for each speaker.
        held = audio = connection.recv_bytes()
        while audio and pool.is_saturated and len(held) < MAX_HELD_BYTES:
            connection.send_bytes(json.dumps("").encode())
            held += (audio := connection.recv_bytes())
        with nullcontext(for_phrases(phrases)) if phrases and for_phrases else pool.acquire() as decoder:
            if audio:
                with ThreadPoolExecutor(1, initializer=_lower_priority) as background:
                    background.submit(_stream_partials, connection, decoder, held).result()
            else:
                decoder.feed(held)
            alternatives = decoder.finish()
        connection.send_bytes(json.dumps(alternatives).encode())
    pool.shrink()  # once the caller has their answer


def _stream_partials(connection: Connection, decoder: Decoder, audio: bytes) -> None:
    while audio:
        connection.send_bytes(json.dumps(decoder.feed(audio)).encode())
        audio = connection.recv_bytes()


def _lower_priority() -> None:
    """Nobody waits for the words of one who is still speaking. Only Linux can slow a single thread."""
    if sys.platform == "linux":
        os.nice(NICENESS)
