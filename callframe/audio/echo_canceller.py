"""Takes the speaker's sound out of the microphone's, with WebRTC's echo canceller."""

from collections import deque

import numpy as np
import pywebrtc_audio

from callframe.audio.samples import Samples

# In blocks of 20 ms.
_LEARNING_BLOCKS = 200  # of sound played
_ECHO_BLOCKS = 25
_RESIDUE = 0.4  # of the microphone's recent peak


class EchoCanceller:
    """Until it has learnt the room, the canceller lets faint words through, so faint sound is silenced."""

    def __init__(self, rate: int) -> None:
        self._canceller = pywebrtc_audio.EchoCanceller(rate)
        self._peaks: deque[float] = deque(maxlen=_ECHO_BLOCKS)
        self._sounding: deque[bool] = deque(maxlen=_ECHO_BLOCKS)
        self._blocks_played = 0

    def clean(self, recorded: Samples, played: Samples) -> Samples:
        cleaned = self._canceller.process(recorded, played)
        self._peaks.append(float(recorded.std()))
        self._sounding.append(bool(played.any()))
        self._blocks_played += self._sounding[-1]
        learning = self._blocks_played < _LEARNING_BLOCKS and any(self._sounding)
        return np.zeros_like(cleaned) if learning and cleaned.std() < _RESIDUE * max(self._peaks) else cleaned
