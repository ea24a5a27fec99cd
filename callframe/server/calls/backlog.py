"""Keeps in memory what the store could not take, and writes it when the store is back."""

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock, Thread

from callframe.db.store import StoreAway
from callframe.server.worker import log_failure

MAX_BYTES = 64 * 2**20  # for each process; audio may fill only half, so that words are the last to be lost
RETRY_SECONDS = 1.0
_BYTES_FOR_A_WRITE = 1024  # besides its data

_log = logging.getLogger("callframe.server")


@dataclass(frozen=True)
class Write:
    """It must bear repeating: when a connection dies, nobody knows if its commit went through."""

    run: Callable[[], object]
    size: int = 0  # of the data that it holds
    is_audio: bool = False


class Backlog:
    """Each call's writes stay in order. It has a thread only while it holds any, so it may be forked."""

    def __init__(self) -> None:
        self._calls: dict[str, deque[Write]] = {}
        self._bytes = 0
        self._changing, self._writing = Lock(), Lock()
        self._thread: Thread | None = None

    def __contains__(self, call_id: str) -> bool:
        with self._changing:
            return call_id in self._calls

    def __len__(self) -> int:
        """How many calls have something waiting."""
        with self._changing:
            return len(self._calls)

    def keep(self, call_id: str, write: Write) -> bool:
        """False if there is no room."""
        size = write.size + _BYTES_FOR_A_WRITE
        with self._changing:
            if self._bytes + size > (MAX_BYTES // 2 if write.is_audio else MAX_BYTES):
                return False
            self._bytes += size
            self._calls.setdefault(call_id, deque()).append(write)
            if self._thread is None:
                self._thread = Thread(target=self._keep_trying, name="backlog", daemon=True)
                self._thread.start()
        return True

    def close(self) -> None:
        """Tries a last time, and gives up what is left."""
        with self._writing:
            self._catch_up()
            with self._changing:
                if self._calls:
                    lost = "the store is still away; calls not stored in full: %d"
                    _log.error(lost, len(self._calls), extra={"part": "the store"})
                self._calls, self._bytes = {}, 0

    def _keep_trying(self) -> None:
        while True:
            time.sleep(RETRY_SECONDS)
            with self._writing:
                self._catch_up()
            with self._changing:
                if not self._calls:
                    self._thread = None
                    return

    def _catch_up(self) -> None:
        """A call that fails goes to the back, so a write that the store never takes holds up no other."""
        while first := self._first():
            call_id, write = first
            try:
                write.run()
            except StoreAway:
                with self._changing:
                    self._calls[call_id] = self._calls.pop(call_id)
                return
            except Exception as error:
                log_failure("the store", error)
            self._remove(call_id)

    def _first(self) -> tuple[str, Write] | None:
        with self._changing:
            return next(((call_id, writes[0]) for call_id, writes in self._calls.items()), None)

    def _remove(self, call_id: str) -> None:
        with self._changing:
            self._bytes -= self._calls[call_id].popleft().size + _BYTES_FOR_A_WRITE
            if not self._calls[call_id]:
                del self._calls[call_id]
                if not self._calls:
                    _log.info("the store has all that waited for it")
