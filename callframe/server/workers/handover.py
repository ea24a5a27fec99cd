"""Gives each new connection to the worker with the most room.

Left to the system, a burst goes to whichever worker wakes first, and a caller may hear busy from one worker
while another is idle.
"""

import socket
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

from callframe.server.monitoring.worker_status import WorkerStatus

PENDING_SECONDS = 1.0  # a connection that has not become a call by then is taken to be none
STALLED_SECONDS = 2.0


class HandedListener(socket.socket):
    """Stands in for a listening socket in a worker. What it accepts has come from the supervisor."""

    def __init__(self, pipe: socket.socket, address: Any) -> None:
        super().__init__(fileno=pipe.detach())
        self._address = address
        self.setblocking(False)

    def getsockname(self) -> Any:
        return self._address

    def listen(self, backlog: int = 0) -> None:
        pass

    def accept(self) -> tuple[socket.socket, Any]:
        _, descriptors, _, _ = socket.recv_fds(self, 1, 1)
        if not descriptors:  # this process has too many files open, and the system has dropped it
            raise ConnectionAbortedError
        connection = socket.socket(fileno=descriptors[0])
        connection.set_inheritable(False)
        try:
            return connection, connection.getpeername()
        except OSError as error:
            connection.close()
            raise ConnectionAbortedError from error


class WorkerChannel:
    """The way to one worker, and to those that replace it."""

    def __init__(self, listeners: Sequence[socket.socket], status: WorkerStatus) -> None:
        self.listeners: dict[socket.socket, socket.socket] = {}
        self._pipes: dict[socket.socket, socket.socket] = {}
        for listener in listeners:
            self._pipes[listener], theirs = socket.socketpair()
            self._pipes[listener].setblocking(False)
            self.listeners[listener] = HandedListener(theirs, listener.getsockname())
        self.status = status
        self._pending: deque[float] = deque()  # when connections were handed that may yet be calls
        self._arrivals = 0
        self._handed_at = 0.0

    def priority(self) -> tuple[bool, bool, int, float]:
        """The worker with the greatest gets the next connection."""
        now, room, arrivals = monotonic(), self.status.room, self.status.arrivals
        arrived, self._arrivals = arrivals - self._arrivals, arrivals
        while self._pending and (arrived > 0 or now - self._pending[0] > PENDING_SECONDS):
            self._pending.popleft()
            arrived -= 1
        running = now - self.status.beat < STALLED_SECONDS
        return room > 0, running, room - len(self._pending), -self._handed_at

    def hand(self, listener: socket.socket, connection: socket.socket) -> None:
        self._handed_at = monotonic()
        self._pending.append(self._handed_at)
        with suppress(OSError):  # hundreds are waiting already, so this one is closed
            socket.send_fds(self._pipes[listener], [b"!"], [connection.fileno()])


def accept_all(listener: socket.socket) -> Iterator[socket.socket]:
    """Each is closed when the next is asked for."""
    with suppress(OSError):
        while True:
            with listener.accept()[0] as connection:
                yield connection
