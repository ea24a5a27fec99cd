"""Whether a server has time for a second opinion. A process's opinions all wait for one thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from time import monotonic

from callframe.hearing.doubt import UNSURE

# Of the worker's cores, the share that it may have been taking. Its decoders take nearly as much again.
MAX_LOAD = 0.35
# An unsure turn is otherwise only confirmed, so its opinion is worth waiting for only on a core that is free.
MAX_CALLS_IF_UNSURE = 5  # for each core
MOST_AT_ONCE = 2  # so nobody waits behind more than one other
PATIENCE_SECONDS, PATIENCE_SHARE = 1.5, 0.25  # that one may take, and more for each second of its audio
REST_SECONDS = 10  # with none, after one that took longer


class TimeBudget:
    """Thread-safe."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.load = self.calls_a_core = 0.0  # the server sets them
        self._clock, self._places, self._rests_until = clock, BoundedSemaphore(MOST_AT_ONCE), 0.0

    def allows(self, why: str) -> bool:
        is_crowded = why == UNSURE and self.calls_a_core > MAX_CALLS_IF_UNSURE
        return not is_crowded and self.load <= MAX_LOAD and self._clock() >= self._rests_until

    @contextmanager
    def spending(self, audio_seconds: float) -> Iterator[bool]:
        """False if too many others are in hand. It never waits."""
        started = self._clock()
        if not self._places.acquire(blocking=False):
            yield False
            return
        try:
            yield True
        finally:
            self._places.release()
            if (now := self._clock()) - started > PATIENCE_SECONDS + PATIENCE_SHARE * audio_seconds:
                self._rests_until = now + REST_SECONDS
