"""The events that wait for a call's driver, with when they arrived."""

import asyncio
from collections import deque
from time import monotonic

import numpy as np

from callframe.call.line import AudioInput
from callframe.call.player import PlayerReport
from callframe.call.turn_taking.events import CallEvent, CallSignal

MAX_WAITING_INPUTS = 250  # five seconds of packets; when full, the line is not read
MAX_JOINED_SECONDS = 0.2

Input = CallEvent | AudioInput | PlayerReport


class Inbox(asyncio.Queue[tuple[Input, float]]):
    _queue: deque[tuple[Input, float]]

    def __init__(self, rate: int) -> None:
        super().__init__(MAX_WAITING_INPUTS)
        self.is_read = True
        self._most_joined = MAX_JOINED_SECONDS * rate

    async def add(self, event: Input) -> None:
        if self.is_read:
            await self.put((event, monotonic()))

    async def next(self, deadline: float | None) -> tuple[Input, float]:
        """A tick at the deadline, unless there is input, which may show that the caller went on."""
        event, at = await self._first(deadline)
        return self._joined(event, at) if isinstance(event, AudioInput) else (event, at)

    async def _first(self, deadline: float | None) -> tuple[Input, float]:
        if deadline is None or not self.empty():
            return await self.get()
        if (seconds := deadline - monotonic()) <= 0:
            return CallSignal.TICK, monotonic()
        timer = asyncio.get_running_loop().call_later(seconds, self._tick)  # cheaper than a timeout
        event, at = await self.get()
        timer.cancel()
        return self.get_nowait() if event is CallSignal.TICK and not self.empty() else (event, at)

    def _tick(self) -> None:
        if self.empty():
            self.put_nowait((CallSignal.TICK, monotonic()))

    def _joined(self, audio: AudioInput, at: float) -> tuple[AudioInput, float]:
        """With the packets that wait behind it, since handling a packet costs more than its audio does."""
        pieces, length = [audio.samples], len(audio.samples)
        while self._queue and isinstance(following := self._queue[0][0], AudioInput):
            if (length := length + len(following.samples)) > self._most_joined:
                break
            pieces.append(following.samples)
            _, at = self.get_nowait()
        return AudioInput(np.concatenate(pieces)) if pieces[1:] else audio, at
