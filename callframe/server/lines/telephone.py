"""What the telephone lines share."""

import asyncio
from time import monotonic

import numpy as np

from callframe.audio.samples import Samples, to_samples
from callframe.call.limits import TokenBucket
from callframe.call.line import AudioInput, DtmfInput, LineInput

NARROW_RATE = 8000
KEYS = frozenset("0123456789*#")
HANDSHAKE_SECONDS = 5  # for a new connection to say which call it is
MAX_SPEED, AUDIO_BURST_SECONDS = 2, 15
MAX_KEYS_A_SECOND, KEY_BURST = 5, 40
MAX_MESSAGES_A_SECOND, MESSAGE_BURST = 400, 2_000
BUSY_SECONDS = 2

_BUSY_PITCHES = (480, 620)
_BUSY_LEVEL = 3000


def busy_tone() -> Samples:
    """For lines that can refuse a call in no other way."""
    times = np.arange(BUSY_SECONDS * NARROW_RATE) / NARROW_RATE
    chord = np.sin(2 * np.pi * np.outer(_BUSY_PITCHES, times)).sum(axis=0)
    return to_samples(_BUSY_LEVEL * chord * (times % 1 < 0.5))


class Throttle:
    """Slows the reading of a line that sends too much. A flood may be no fault of the caller's."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._messages = TokenBucket(MAX_MESSAGES_A_SECOND, MESSAGE_BURST, monotonic())
        self._audio = TokenBucket(MAX_SPEED, AUDIO_BURST_SECONDS, monotonic())
        self._keys = TokenBucket(MAX_KEYS_A_SECOND, KEY_BURST, monotonic())

    async def admit(self, event: LineInput | None) -> None:
        """None stands for a message that meant nothing."""
        seconds = len(event.samples) / self._rate if isinstance(event, AudioInput) else 0
        costs = (self._messages, 1), (self._audio, seconds), (self._keys, isinstance(event, DtmfInput))
        for bucket, cost in costs:
            if not bucket.spend(cost, monotonic()):
                await asyncio.sleep(bucket.seconds_overdrawn)
