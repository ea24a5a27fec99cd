"""Gathers a caller's silence into longer pieces, since handling a packet costs more than its audio does."""

import numpy as np

from callframe.audio.samples import Samples
from callframe.call.line import AudioInput, LineInput

MAX_HELD_SECONDS = 0.2


class QuietAudio:
    def __init__(self, rate: int) -> None:
        self._most = round(MAX_HELD_SECONDS * rate)
        self._held: list[Samples] = []
        self._length = 0

    def add(self, event: LineInput, is_quiet: bool) -> list[LineInput]:
        """Gives what is now due, in order. Anything but quiet audio is due at once."""
        if not isinstance(event, AudioInput):
            return [*self.take(), event]
        self._held.append(event.samples)
        self._length += len(event.samples)
        return [] if is_quiet and self._length < self._most else self.take()

    def take(self) -> list[LineInput]:
        held, self._held, self._length = self._held, [], 0
        return [AudioInput(np.concatenate(held))] if held else []
