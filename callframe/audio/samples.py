"""Audio as every part passes it on: one channel of 16-bit samples."""

from math import sqrt

import numpy as np
import soxr
from numpy.typing import NDArray

from callframe.errors import CallframeError

Samples = NDArray[np.int16]
FloatSamples = NDArray[np.float32]

FULL_SCALE = 32768
MIN_RATE = 2_000
MAX_RATE = 768_000


def check_rate(rate: int) -> None:
    if not MIN_RATE <= rate <= MAX_RATE:
        raise CallframeError(f"the sample rate of {rate} Hz is not between {MIN_RATE:,} and {MAX_RATE:,}")


def to_samples(values: NDArray[np.floating]) -> Samples:
    """Rounds values that are already on the 16-bit scale, and clips those past it."""
    samples: Samples = np.clip(np.rint(values), -FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
    return samples


def level_of(samples: Samples) -> float:
    """The root mean square."""
    values = samples.astype(np.float32)
    return sqrt(values.dot(values) / len(values))


class Resampler:
    """Changes the rate of a stream, with no clicks between its pieces."""

    def __init__(self, from_rate: int, to_rate: int) -> None:
        check_rate(from_rate)
        check_rate(to_rate)
        # Floats, because soxr dithers integers, and the same audio should give the same samples.
        self._stream = None if from_rate == to_rate else soxr.ResampleStream(from_rate, to_rate, 1)

    def feed(self, samples: Samples, *, last: bool = False) -> Samples:
        """The filter holds a few milliseconds back. `last` lets them out and starts a new stream."""
        if self._stream is None:
            return samples
        resampled = self._stream.resample_chunk(samples.astype(np.float32), last=last)
        if last:
            self._stream.clear()
        return to_samples(resampled)

    def flush(self) -> Samples:
        return self.feed(np.zeros(0, np.int16), last=True)


def resample(samples: Samples, from_rate: int, to_rate: int) -> Samples:
    return Resampler(from_rate, to_rate).feed(samples, last=True)
