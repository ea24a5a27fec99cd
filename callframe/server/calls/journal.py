"""Writes one call to the store, in order, without ever making the caller wait for it."""

import asyncio
import uuid
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from callframe.db.any_text import from_json, to_json
from callframe.db.recordings import Piece, Recordings, Stereo, piece_of
from callframe.db.store import Store, StoreAway, StoreError, record_of, utc_now
from callframe.server.calls.backlog import Write
from callframe.server.line import Ending, Line
from callframe.server.screen import Problem
from callframe.server.services import Services
from callframe.server.worker import Worker, log_failure
from callframe.turn import Turn

MAX_WAITING_TURNS = 64  # behind one write that neither succeeds nor fails; any more are dropped
MAX_WAITING_PIECES = 24  # of audio; fewer, so that words are the last to be lost
CLOSING_SECONDS = 10


@dataclass
class _Entry:
    """The call in the store. It holds nothing of the line, since the backlog may keep it long after."""

    store: Store
    start: Callable[[], str]
    _call_id: str | None = None

    def add_turn(self, turn: Turn, at: datetime) -> None:
        self.store.add_record(self._started(), record_of(turn), at)

    def add_packed(self, record: bytes, at: datetime) -> None:
        if not self.store.has_turn(self._started(), at):
            self.store.add_record(self._started(), from_json(zlib.decompress(record)), at)

    def add_piece(self, piece: Piece) -> None:
        Recordings(self.store).add_piece(self._started(), piece)

    def end(self, ending: Ending, at: datetime) -> None:
        self.store.end_call(self._started(), ending.value, at)

    def _started(self) -> str:
        self._call_id = self._call_id or self.start()
        return self._call_id


class Journal:
    """What the store cannot take just now goes to the backlog, and so does all that follows it there."""

    def __init__(self, services: Services, line: Line) -> None:
        self.id = uuid.uuid4().hex
        settings, terms = services.agent.settings, line.terms
        start = partial(
            services.store.start_call,
            line=line.kind,
            domain=settings.domain,
            language=settings.language,
            caller=terms.caller,
            condition=terms.condition,
            task=terms.task,
            call_id=self.id,
            at=utc_now(),
        )
        self._entry, self._backlog = _Entry(services.store, start), services.backlog
        self._line = line
        self._worker = Worker("store")
        self._waiting: set[asyncio.Future[None]] = set()
        self._told = False

    def add(self, turn: Turn) -> None:
        self._queue(partial(self._write_turn, turn, utc_now()), MAX_WAITING_TURNS)

    def add_audio(self, start_ms: int, samples: Stereo, rate: int) -> None:
        self._queue(partial(self._write_audio, start_ms, samples, rate), MAX_WAITING_PIECES)

    async def close(self, ending: Ending) -> None:
        """Writes that take longer go on by themselves."""
        end = Write(partial(self._entry.end, ending, utc_now()))
        self._queue(partial(self._write, end), MAX_WAITING_TURNS + 1)
        self._worker.close()
        await asyncio.wait(self._waiting, timeout=CLOSING_SECONDS)

    def _write_turn(self, turn: Turn, at: datetime) -> None:
        if not self._went_through(partial(self._entry.add_turn, turn, at)):
            record = zlib.compress(to_json(record_of(turn)).encode())
            self._put_off(Write(partial(self._entry.add_packed, record, at), len(record)))

    def _write_audio(self, start_ms: int, samples: Stereo, rate: int) -> None:
        piece = piece_of(start_ms, samples, rate)
        self._write(Write(partial(self._entry.add_piece, piece), len(piece.flac), is_audio=True))

    def _write(self, write: Write) -> None:
        if not self._went_through(write.run):
            self._put_off(write)

    def _went_through(self, write: Callable[[], object]) -> bool:
        if self.id in self._backlog:
            return False
        try:
            write()
        except StoreAway as error:
            log_failure("the store", error)
            return False
        return True

    def _put_off(self, write: Write) -> None:
        if not self._backlog.keep(self.id, write):
            raise StoreError("too much waits for the store, so part of a call is lost")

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
            self._line.show(Problem.STORE)
