"""Records both sides of a call on one clock, once the caller has been told."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from callframe.audio.samples import Samples
from callframe.db.store.calls.recordings import CALLER, LINE, Stereo

PIECE_SECONDS = 5
MAX_UNTOLD_SECONDS = 60  # of sound that waits in memory for the notice to be heard out
LATE_SECONDS = 0.4  # audio that is later than this follows a silence, and any other follows on


class Timeline:
    """Seconds into the call. The caller's audio is laid end to end, however unevenly it comes."""

    def __init__(self, now: float) -> None:
        self.heard_until = 0.0
        self._zero = now

    def at(self, now: float) -> float:
        return now - self._zero

    def place(self, seconds: float, now: float) -> float:
        """Where the caller's audio that has just come begins."""
        start = self.at(now) - seconds
        start = start if start - self.heard_until > LATE_SECONDS else self.heard_until
        self.heard_until = start + seconds
        self._zero = min(self._zero, now - self.heard_until)
        return start


@dataclass
class _Sound:
    channel: int
    start: int
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Recorder:
    """Times are the timeline's. `keep` is given each piece, with the millisecond at which it starts."""

    def __init__(self, rate: int, keep: Callable[[int, Stereo, int], None]) -> None:
        self._told = False
        self._rate = rate
        self._keep = keep
        self._sounds: list[_Sound] = []
        self._kept = 0  # samples
        self._played = 0

    def note_told(self) -> None:
        self._told = True

    def heard(self, samples: Samples, start: float) -> None:
        self._sounds.append(_Sound(CALLER, round(start * self._rate), samples))

    def played(self, samples: Samples, now: float) -> None:
        """A line is sent its audio ahead of the ear."""
        self._sounds.append(sound := _Sound(LINE, max(self._played, round(now * self._rate)), samples))
        self._played = sound.end

    def stopped_playing(self, now: float) -> None:
        self._played = min(self._played, round(now * self._rate))
        for sound in self._sounds:
            if sound.channel == LINE:
                sound.samples = sound.samples[: max(0, self._played - sound.start)]

    def erase_caller(self, since: float) -> None:
        first = since * self._rate
        self._sounds = [sound for sound in self._sounds if sound.channel == LINE or sound.end <= first]

    def keep_until(self, settled: float, *, last: bool = False) -> None:
        """Whole pieces up to a time before which nothing can change; or, at the last, all of it."""
        size, end = PIECE_SECONDS * self._rate, round(settled * self._rate)
        end -= 0 if self._told else MAX_UNTOLD_SECONDS * self._rate
        while end - self._kept >= (1 if last else size):
            self._cut(self._kept, min(end, self._kept + size))

    def _cut(self, start: int, end: int) -> None:
        within = [sound for sound in self._sounds if sound.start < end and sound.end > start]
        if within and self._told:
            piece = np.zeros((end - start, 2), np.int16)
            for sound in within:
                part = sound.samples[max(0, start - sound.start) : end - sound.start]
                piece[max(0, sound.start - start) :, sound.channel][: len(part)] = part
            self._keep(1000 * start // self._rate, piece, self._rate)
        self._sounds, self._kept = [sound for sound in self._sounds if sound.end > end], end
