"""Writes one call to the store, in order, without ever making the caller wait for it."""

import asyncio
import uuid
from collections.abc import Callable

from callframe.db.recordings import Recordings, Stereo
from callframe.db.store import Store
from callframe.server.line import Ending, Line
from callframe.server.screen import Problem
from callframe.server.worker import Worker, log_failure
from callframe.settings import Settings
from callframe.turn import Turn

MAX_WAITING_TURNS = 32  # past this the store is stuck, and turns are dropped
MAX_WAITING_PIECES = 24  # of audio; fewer, so that words are the last to be lost
CLOSING_SECONDS = 10


class Journal:
    def __init__(self, store: Store, settings: Settings, line: Line) -> None:
        self.id = uuid.uuid4().hex
        self._store = store
        self._settings = settings
        self._line = line
        self._worker = Worker("store")
        self._call_id: str | None = None  # touched only by the worker
        self._waiting: set[asyncio.Future[None]] = set()
        self._told = False

    def add(self, turn: Turn) -> None:
        if len(self._waiting) < MAX_WAITING_TURNS:
            self._write(lambda: self._store.add_turn(self._started(), turn))
        else:
            self._fail(TimeoutError())

    def add_audio(self, start_ms: int, samples: Stereo, rate: int) -> None:
        if len(self._waiting) < MAX_WAITING_PIECES:
            self._write(lambda: Recordings(self._store).add(self._started(), start_ms, samples, rate))
        else:
            self._fail(TimeoutError())

    async def close(self, ending: Ending) -> None:
        self._write(lambda: self._store.end_call(self._started(), ending.value))
        self._worker.close()
        _, stuck = await asyncio.wait(self._waiting, timeout=CLOSING_SECONDS)
        for write in stuck:
            write.cancel()

    def _started(self) -> str:
        """Tried again at each write, so a store that comes back gets the rest of the call."""
        if self._call_id is None:
            terms = self._line.terms
            self._call_id = self._store.start_call(
                line=self._line.kind,
                domain=self._settings.domain,
                language=self._settings.language,
                caller=terms.caller,
                condition=terms.condition,
                task=terms.task,
                call_id=self.id,
            )
        return self._call_id

    def _write(self, work: Callable[[], None]) -> None:
        write = self._worker.run(work)
        self._waiting.add(write)
        write.add_done_callback(self._written)

    def _written(self, write: asyncio.Future[None]) -> None:
        self._waiting.discard(write)
        if error := TimeoutError() if write.cancelled() else write.exception():
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        log_failure("the store", error)
        if not self._told:
            self._told = True
            self._line.show(Problem.STORE)
