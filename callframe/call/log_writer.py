"""Writes one call to the store, in order, without ever making the caller wait for it."""

import asyncio
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from callframe.call.line import EndReason, Line
from callframe.call.screen import CallProblem
from callframe.call.services import Services
from callframe.db.store.calls.recordings import Stereo, encode_chunk
from callframe.db.store.calls.writes import StoreWrite
from callframe.db.store.core import domain_name, record_of, utc_now
from callframe.errors import StoreUnavailable
from callframe.turn import Turn
from callframe.util.threads import WorkerThread, log_failure

STORE_SECONDS = 0.1  # a write that takes longer is spooled too, in case the process is killed meanwhile
MAX_WAITING_TURNS = 64  # behind a spool that neither takes a write nor fails; any more are dropped
MAX_WAITING_PIECES = 24  # of audio; fewer, so that words are the last to be lost
CLOSING_SECONDS = 10


class CallLogWriter:
    """What the store cannot take just now goes to the backlog, and so does all that follows it there."""

    def __init__(self, services: Services, line: Line) -> None:
        self.id = uuid.uuid4().hex
        settings, options = services.agent.settings, line.options
        call = {"line": line.kind, "domain": domain_name(settings.domain), "language": settings.language}
        self._last_at = utc_now()
        self._start: StoreWrite | None = StoreWrite(  # until there is something to store
            self.id,
            "start",
            self._last_at,
            call | {"caller": options.caller, "condition": options.condition, "task": options.task},
        )
        self._store, self._backlog = services.store, services.backlog
        self._line = line
        self._worker, self._writer = WorkerThread("call-log"), ThreadPoolExecutor(1, "store")
        self._waiting: set[asyncio.Future[None]] = set()
        self._told = self._deleted = False

    def add(self, turn: Turn) -> None:
        self._queue(partial(self._write_turn, turn, self._now()), MAX_WAITING_TURNS)

    def add_audio(self, start_ms: int, samples: Stereo, rate: int) -> None:
        self._queue(partial(self._write_audio, start_ms, samples, rate), MAX_WAITING_PIECES)

    async def close(self, reason: EndReason) -> None:
        """Writes that take longer go on by themselves."""
        self._queue(partial(self._write_end, reason, self._now()), MAX_WAITING_TURNS + 1)
        self._worker.close()
        await asyncio.wait(self._waiting, timeout=CLOSING_SECONDS)

    def _now(self) -> datetime:
        """Never the same twice, since the store knows a repeated turn by its time."""
        self._last_at = max(utc_now(), self._last_at + timedelta(microseconds=1))
        return self._last_at

    def _write_turn(self, turn: Turn, at: datetime) -> None:
        self._write(StoreWrite(self.id, "turn", at, record_of(turn)))

    def _write_audio(self, start_ms: int, samples: Stereo, rate: int) -> None:
        piece = encode_chunk(start_ms, samples, rate)
        times = {"start_ms": piece.start_ms, "end_ms": piece.end_ms}
        self._write(StoreWrite(self.id, "audio", utc_now(), times, piece.flac))

    def _write_end(self, reason: EndReason, at: datetime) -> None:
        self._write(StoreWrite(self.id, "end", at, {"reason": reason.value}))
        self._writer.shutdown(wait=False)
        self._backlog.wait_for(self.id, CLOSING_SECONDS)

    def _write(self, write: StoreWrite) -> None:
        if self._start:
            self._send(self._start)
            self._start = None
        if not self._deleted:  # or its words would wait in the spool, if the store went away
            self._send(write)

    def _send(self, write: StoreWrite) -> None:
        if self.id not in self._backlog:
            with suppress(StoreUnavailable, TimeoutError):
                self._deleted = not self._writer.submit(write.apply, self._store).result(STORE_SECONDS)
                return
        self._backlog.keep(self._store, write)

    def _queue(self, work: Callable[[], None], most: int) -> None:
        if len(self._waiting) >= most:
            return self._fail(TimeoutError())
        self._waiting.add(write := self._worker.run(work))
        return write.add_done_callback(self._written)

    def _written(self, write: asyncio.Future[None]) -> None:
        self._waiting.discard(write)
        if error := write.exception():
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        log_failure("the store", error)
        if not self._told:
            self._told = True
            self._line.show(CallProblem.STORE)
