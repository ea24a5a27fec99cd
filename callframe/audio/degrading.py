"""Makes clean speech sound like a call, to try a recogniser on it."""

import numpy as np

from callframe.audio import mulaw
from callframe.audio.samples import Samples, level_of, resample, to_samples

TELEPHONE_RATE = 8000
PAUSE_SAMPLES = 1600  # at each end


def as_call(samples: Samples, rate: int, noise_db: float, speed: float = 1.0) -> tuple[Samples, int]:
    """Mu-law with white noise this far below the speech. Another speed gives another pitch too."""
    speech = resample(samples, round(rate * speed), TELEPHONE_RATE)
    spread = level_of(speech[speech != 0]) / 10 ** (noise_db / 20) if speech.any() else 0.0
    padded = np.pad(speech, PAUSE_SAMPLES)
    noise = np.random.default_rng(len(speech)).normal(0, spread, len(padded))
    return mulaw.decode(mulaw.encode(to_samples(padded + noise))), TELEPHONE_RATE
