"""Forks the workers, hands them connections, and replaces one that dies or hangs.

It forks at any time, so it has no thread, no event loop and no connection to a database.
"""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any

from callframe.errors import CallframeError
from callframe.server.monitoring.metrics import Metrics
from callframe.server.monitoring.worker_status import WorkerStatus
from callframe.server.signals import STOP_SIGNALS
from callframe.server.workers.handover import WorkerChannel, accept_all
from callframe.util.threads import log_failure

HUNG_SECONDS = 60.0  # with an event loop that has not run
RESTART_SECONDS = 1.0  # at least, between two starts of a worker
ORPHAN_SECONDS = 20.0  # for a worker to hang up on its calls, once the supervisor has gone
_TICK_SECONDS = 0.25

_log = logging.LoggerAdapter(logging.getLogger("callframe.server"), {"part": "a worker"})


@dataclass(frozen=True)
class WorkerContext:
    """What one worker is given."""

    number: int  # from 0
    listeners: Mapping[socket.socket, socket.socket]  # for the ports that all share
    announce: Callable[[list[str]], object]  # takes its lines' notices, once they are open

    @property
    def is_supervised(self) -> bool:
        return bool(self.listeners)


class _Slot:
    """A worker's place, which outlasts it."""

    def __init__(self, number: int, status: WorkerStatus, listeners: Sequence[socket.socket]) -> None:
        self.number, self.status = number, status
        self.channel = WorkerChannel(listeners, status)
        self.process: BaseProcess | None = None
        self.pipe: Connection | None = None
        self.notices: list[str] | None = None  # None until the worker is ready
        self.may_start_at = 0.0

    def send_signal(self, number: int) -> None:
        if self.process and self.process.pid:
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, number)


class Supervisor:
    def __init__(
        self,
        metrics: Metrics,
        listeners: Sequence[socket.socket],
        work: Callable[[WorkerContext], None],
        announce: Callable[[list[list[str]]], object],
    ) -> None:
        """`work` runs in each worker. It finishes its calls on SIGTERM, and ends them on SIGINT."""
        self._listeners, self._work, self._announce = listeners, work, announce
        self._slots = [_Slot(*place, listeners) for place in enumerate(metrics.of_workers)]
        self._metrics = metrics
        self._started = self._stopping = False
        self._failure: str | None = None

    def run(self) -> None:
        """Raises CallframeError if one of the first workers does not start."""
        for listener in self._listeners:
            listener.setblocking(False)
        for number in STOP_SIGNALS:
            signal.signal(number, self._stop)
        while not self._stopping or any(slot.process for slot in self._slots):
            for slot in self._slots:
                self._start_or_kill(slot)
            self._wait()
        if self._failure:
            raise CallframeError(self._failure)

    def _stop(self, number: int, _frame: object = None) -> None:
        for slot in self._slots:
            slot.send_signal(signal.SIGINT if self._stopping else number)
        self._stopping = True

    def _start_or_kill(self, slot: _Slot) -> None:
        if slot.process is None and monotonic() >= slot.may_start_at:
            signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)  # so that none misses the new worker
            try:
                if not self._stopping:
                    self._start(slot)
            except OSError as error:
                self._failed(slot, f"{error.strerror}")
            finally:
                signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        elif slot.process and monotonic() - slot.status.beat > HUNG_SECONDS:
            _log.error("worker %d hangs, and is being killed", slot.number)
            slot.send_signal(signal.SIGKILL)

    def _wait(self) -> None:
        ready = any(slot.notices is not None for slot in self._slots)
        sentinels = {slot.process.sentinel: slot for slot in self._slots if slot.process}
        pipes = {slot.pipe: slot for slot in self._slots if slot.pipe}
        listeners = self._listeners if ready and self._started else ()
        found: list[Any] = wait([*pipes, *sentinels, *listeners], _TICK_SECONDS)
        for listener in filter(found.__contains__, listeners):
            self._dispatch(listener, listener)
        for pipe in filter(found.__contains__, pipes):
            self._receive(pipes[pipe], pipe)
        for sentinel in filter(found.__contains__, sentinels):
            self._reap(sentinels[sentinel])

    def _dispatch(self, listener: socket.socket, source: socket.socket) -> None:
        if ready := [slot.channel for slot in self._slots if slot.notices is not None]:
            for connection in accept_all(source):
                max(ready, key=WorkerChannel.priority).hand(listener, connection)

    def _receive(self, slot: _Slot, pipe: Connection) -> None:
        with suppress(EOFError, OSError):  # it has died
            if isinstance(message := pipe.recv(), str):
                self._failed(slot, message)
            else:
                slot.notices = message
        notices = [slot.notices for slot in self._slots if slot.notices is not None]
        if not self._started and len(notices) == len(self._slots):
            self._started = True
            for listener in self._listeners if not self._stopping else ():
                listener.listen()
            self._announce(notices)

    def _failed(self, slot: _Slot, cause: str) -> None:
        if self._started:
            _log.error("worker %d failed: %s", slot.number, cause)
        elif not self._stopping:
            self._failure = cause
            self._stop(signal.SIGINT)

    def _reap(self, slot: _Slot) -> None:
        process, slot.process, slot.notices = slot.process, None, None
        assert process and process.pid and slot.pipe
        with suppress(OSError):  # what it started, such as a training
            os.killpg(process.pid, signal.SIGKILL)
        process.join()
        code = process.exitcode or 0
        how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
        if not self._started:
            self._failed(slot, f"worker {slot.number} {how} as it started")
        elif code or not self._stopping:
            _log.error("worker %d %s; calls lost: %d", slot.number, how, slot.status.calls)
            self._metrics.worker_deaths.inc()
            self._metrics.calls_lost.inc(slot.status.calls)
        process.close()
        slot.pipe.close()
        slot.pipe = None
        slot.status.calls = slot.status.room = 0
        for listener, handed in slot.channel.listeners.items():
            self._dispatch(listener, handed)

    def _start(self, slot: _Slot) -> None:
        slot.status.beat = monotonic()
        slot.may_start_at = monotonic() + RESTART_SECONDS
        slot.pipe, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("fork").Process(target=self._run_worker, args=(slot, theirs))
        with theirs:
            process.start()
        slot.process = process

    def _run_worker(self, slot: _Slot, pipe: Connection) -> None:
        self._metrics.belong_to(slot.number)
        os.setpgid(0, 0)  # Ctrl-C then reaches only the supervisor, which passes it on
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        for listener in self._listeners:
            listener.close()
        for other in self._slots:
            if other.pipe:
                other.pipe.close()
        threading.Thread(target=_exit_with_supervisor, args=(pipe,), name="watchdog", daemon=True).start()
        try:
            self._work(WorkerContext(slot.number, slot.channel.listeners, pipe.send))
            return
        except CallframeError as error:
            pipe.send(str(error))
        except Exception as error:
            log_failure("a worker", error)
        sys.exit(1)


def _exit_with_supervisor(pipe: Connection) -> None:
    """Nothing is ever sent this way, so the pipe is readable only once the supervisor is dead."""
    pipe.poll(None)
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(ORPHAN_SECONDS)
    os.killpg(0, signal.SIGKILL)
