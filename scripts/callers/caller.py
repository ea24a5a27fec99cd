"""What every caller does: speak against the clock, and note what arrives and when."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, takewhile
from time import monotonic

import numpy as np

PACKET_SECONDS = 0.02
AUDIBLE = 200  # a peak, on the 16-bit scale
PATIENCE = 60  # seconds; only a failure waits this long


@dataclass(frozen=True)
class Packet:
    at: float  # when it arrived, by `time.monotonic`
    plays_at: float  # later, on lines that send ahead
    samples: np.ndarray

    @cached_property
    def peak(self):
        return int(np.abs(self.samples, dtype=np.int32).max(initial=0))

    @property
    def audible(self):
        return self.peak > AUDIBLE


class Caller(ABC):
    """Sends a packet every 20 ms from start to end: what was given to `send`, or else the background."""

    rate = 8000

    def __init__(self, address):
        self.address = address
        self.received = []  # packets of 20 ms, less any that the server withdrew before they played
        self.ended = asyncio.Event()  # the server hung up
        self._size = round(self.rate * PACKET_SECONDS)
        self._unsent = deque()
        self.set_background(np.zeros(self._size, np.int16))
        self._next_due = 0.0
        self._runs_dry = 0.0

    @asynccontextmanager
    async def connected(self):
        async with AsyncExitStack() as self._stack:
            await self._connect()
            self._next_due = monotonic() + PACKET_SECONDS
            self._spawn(self._talk())
            yield

    def send(self, samples):
        """Gives the time at which the first sample is spoken. A packet leaves after its last is."""
        begins = self._next_due + (len(self._unsent) - 1) * PACKET_SECONDS
        self._unsent.extend(self._packets_of(samples))
        return begins

    def set_background(self, samples):
        """To go round and round in place of silence."""
        self._background = cycle(self._packets_of(samples))

    @abstractmethod
    async def press(self, key): ...

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return found

    async def all_sent(self):
        await self.until(lambda: not self._unsent or self.ended.is_set())

    def sounds(self, since=0.0):
        """The audible packets that arrived after a time."""
        return [packet for packet in self.received_since(since) if packet.audible]

    def received_since(self, since):
        return list(takewhile(lambda packet: packet.at >= since, reversed(self.received)))[::-1]

    async def next_sound(self, since=0.0):
        """When the first audible packet after a time is heard."""
        return (await self.until(lambda: self.sounds(since)))[0].plays_at

    async def hear_out(self, since=0.0, quiet=1.0):
        """Waits for a sound after a time, and then for so many seconds without one."""
        await self.next_sound(since)
        await self.until(lambda: monotonic() - self.last_sound() > quiet)

    def last_sound(self):
        return next((packet.plays_at for packet in reversed(self.received) if packet.audible), 0.0)

    def recording(self, since=0.0):
        packets = [packet.samples for packet in self.received_since(since)]
        return np.concatenate([np.zeros(0, np.int16), *packets])

    @abstractmethod
    async def _connect(self): ...

    @abstractmethod
    async def _transmit(self, samples): ...

    def _spawn(self, work):
        self._stack.callback(asyncio.create_task(work).cancel)

    def _packets_of(self, samples):
        return np.concatenate([samples, np.zeros(-len(samples) % self._size, np.int16)]).reshape(
            -1, self._size
        )

    def _arrived(self, samples, *, queued=False):
        """`queued` is for lines whose far end keeps a queue, and plays from it."""
        now = monotonic()
        for start in range(0, len(samples), self._size):
            piece, plays_at = samples[start : start + self._size], max(now, self._runs_dry) if queued else now
            self.received.append(Packet(now, plays_at, piece))
            self._runs_dry = plays_at + len(piece) / self.rate

    def _drop_unplayed(self):
        self._runs_dry = monotonic()
        while self.received and self.received[-1].plays_at > self._runs_dry:
            self.received.pop()

    async def _talk(self):
        with suppress(ConnectionError):
            while not self.ended.is_set():
                await asyncio.sleep(self._next_due - monotonic())
                self._next_due += PACKET_SECONDS
                await self._transmit(self._unsent.popleft() if self._unsent else next(self._background))
