"""How far a turn's speech stands above its background."""

from math import inf, log10

import numpy as np

from callframe.audio.samples import Samples
from callframe.audio.vad import FRAME_SECONDS

_BACKGROUND_PERCENTILE, _SPEECH_PERCENTILE = 10, 85


def signal_to_noise(samples: Samples, rate: int) -> float:
    """In decibels. The background is what is heard in the pauses, and between words."""
    size = round(rate * FRAME_SECONDS)
    frames = samples[: len(samples) - len(samples) % size].reshape(-1, size).astype(np.float32)
    if not len(frames):
        return inf
    powers = np.square(frames).mean(axis=1) + 1
    background, speech = np.percentile(powers, [_BACKGROUND_PERCENTILE, _SPEECH_PERCENTILE])
    return 10 * log10(speech / background)
