"""Spools what the store could not take, and writes it when the store is back."""

import logging
import time
from contextlib import suppress
from pathlib import Path
from threading import Condition, Lock, Thread

from callframe.db.store.calls.spool import Spool, SpoolError, spool_files
from callframe.db.store.calls.writes import StoreWrite
from callframe.db.store.core import Store
from callframe.errors import StoreUnavailable
from callframe.util.threads import log_failure

RETRY_SECONDS = 1.0

_log = logging.getLogger("callframe.server")


class WriteBacklog:
    """Each call's writes stay in order. It has a thread only while any wait, so it may be forked."""

    def __init__(self) -> None:
        self._calls: dict[str, tuple[Store, set[Path | None]]] = {}  # with the spools that each is in
        self._memory = Spool(None)
        self._changing, self._writing = Condition(), Lock()
        self._thread: Thread | None = None
        self._store_is_away = False
        self._unreadable: set[str] = set()

    def __contains__(self, call_id: str) -> bool:
        return call_id in self._calls

    def __len__(self) -> int:
        """How many calls have something waiting."""
        return len(self._calls)

    def keep(self, store: Store, write: StoreWrite) -> None:
        """In the first spool that takes it. Raises SpoolError if none does."""
        with self._changing:
            spools, (_, used) = self._spools(store), self._calls.get(write.call_id, (store, set()))
            # They are emptied in order, so a call never goes back to an earlier one.
            last = max((place for place, spool in enumerate(spools) if spool.path in used), default=0)
            for spool in spools[last:-1]:
                with suppress(SpoolError):
                    spool.add(write)
                    return self._note(store, write.call_id, spool)
            self._memory.add(write)
            return self._note(store, write.call_id, self._memory)

    def adopt(self, store: Store) -> None:
        """Takes on what other processes have spooled, since they may have stopped or been killed."""
        spools = spool_files(store)
        if store.path and len(spools) == 1:  # the store is gone, and a call's first writes may be beside it
            return
        with self._changing:
            for spool in spools:
                try:
                    for call_id in spool.call_ids():
                        self._note(store, call_id, spool)
                except SpoolError as error:
                    if str(error) not in self._unreadable:
                        self._unreadable.add(str(error))
                        log_failure("the store", error)

    def wait_for(self, call_id: str, seconds: float) -> None:
        """Until the store has all of the call, unless it is known to be away."""
        with self._changing:
            self._changing.wait_for(lambda: call_id not in self._calls or self._store_is_away, seconds)

    def close(self) -> None:
        """Tries a last time. What is left on disk waits for another worker, or the next start."""
        with self._writing:
            self._catch_up()
            with self._changing:
                lost = sum(None in used for _, used in self._calls.values())
                if lost:
                    message = "no disk took what waited for the store; calls not stored in full: %d"
                    _log.error(message, lost, extra={"part": "the store"})
                if spooled := len(self._calls) - lost:
                    _log.warning("the store is still away; calls left in the spool: %d", spooled)
                self._calls, self._memory = {}, Spool(None)

    def _spools(self, store: Store) -> list[Spool]:
        return [*spool_files(store), self._memory]

    def _note(self, store: Store, call_id: str, spool: Spool) -> None:
        _, used = self._calls.setdefault(call_id, (store, set()))
        used.add(spool.path)
        if self._thread is None:
            self._thread = Thread(target=self._keep_trying, name="backlog", daemon=True)
            self._thread.start()

    def _keep_trying(self) -> None:
        while True:
            with self._writing:
                self._catch_up()
            with self._changing:
                if not self._calls:
                    self._thread = None
                    return
            time.sleep(RETRY_SECONDS)

    def _catch_up(self) -> None:
        """A call that fails goes to the back, so a write that the store never takes holds up no other."""
        while call_id := self._first_call():
            try:
                self._write_next(call_id)
            except (StoreUnavailable, SpoolError) as error:
                with self._changing:
                    if not self._store_is_away:
                        log_failure("the store", error)
                    self._calls[call_id], self._store_is_away = self._calls.pop(call_id), True
                    self._changing.notify_all()
                return

    def _first_call(self) -> str | None:
        with self._changing:
            return next(iter(self._calls), None)

    def _write_next(self, call_id: str) -> None:
        with self._changing:
            store, used = self._calls[call_id]
            spools = [spool for spool in self._spools(store) if spool.path in used]
            waiting = next(((spool, *first) for spool in spools if (first := spool.first(call_id))), None)
            if waiting is None and len(spools) < len(used):
                raise StoreUnavailable(f"the store {store.name} is gone, and its spool with it")
            if waiting is None:
                del self._calls[call_id]
                if self._store_is_away and not self._calls:
                    self._store_is_away = False
                    _log.info("the store has all that waited for it")
                return self._changing.notify_all()
        spool, number, write = waiting
        try:
            write.apply(store)
        except StoreUnavailable:
            raise
        except Exception as error:
            log_failure("the store", error)
        return spool.remove(number)
