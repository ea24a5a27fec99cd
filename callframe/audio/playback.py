"""One reply's audio, let out against the clock, so that it can be paused where the caller stopped hearing."""

import numpy as np

from callframe.audio.samples import Samples

PACKET_SECONDS = 0.02
REWIND_SECONDS = 0.3  # after a pause, so that no word is heard by halves


class Playback:
    """Starts paused. `lead` is how many seconds of audio the line may hold ahead of the caller's ear."""

    def __init__(self, rate: int, lead: float) -> None:
        self._rate = rate
        self._lead = lead
        self._packet = round(rate * PACKET_SECONDS)
        self._samples: Samples = np.zeros(0, np.int16)
        self._sent = 0
        self._runs_dry = 0.0  # when the line will have played all that was sent
        self._playing = False
        self.complete = False  # nothing more will be added

    def add(self, samples: Samples) -> float:
        """Pads with silence to whole packets, and gives their length in seconds."""
        padding = np.zeros(-len(samples) % self._packet, np.int16)
        self._samples = np.concatenate([self._samples, samples, padding])
        return (len(samples) + len(padding)) / self._rate

    @property
    def sent_seconds(self) -> float:
        return self._sent / self._rate

    @property
    def unsent_seconds(self) -> float:
        return (len(self._samples) - self._sent) / self._rate

    def heard_seconds(self, now: float) -> float:
        return max(0.0, self.sent_seconds - max(0.0, self._runs_dry - now))

    def play(self) -> None:
        self._playing = True

    def pause(self, now: float) -> None:
        """The line must drop what it holds."""
        if self._playing:
            packets = round(max(0.0, self.heard_seconds(now) - REWIND_SECONDS) / PACKET_SECONDS)
            self._sent, self._runs_dry, self._playing = packets * self._packet, now, False

    def take(self, now: float) -> Samples:
        """The whole packets that are due. A late call catches up, and so there is no drift."""
        start = max(self._runs_dry, now)
        room = int((now + self._lead - start) / PACKET_SECONDS + 1e-6) if self._playing else 0
        due = self._samples[self._sent : self._sent + max(0, room) * self._packet]
        if len(due):
            self._sent += len(due)
            self._runs_dry = start + len(due) / self._rate
        return due

    @property
    def deadline(self) -> float | None:
        """When to `take` again, or to see whether it has ended. None while there is nothing to wait for."""
        if self._playing and self.unsent_seconds:
            return self._runs_dry - self._lead / 2
        return self._runs_dry if self._playing and self.complete else None

    def ended(self, now: float) -> bool:
        return self._playing and self.complete and not self.unsent_seconds and now >= self._runs_dry
