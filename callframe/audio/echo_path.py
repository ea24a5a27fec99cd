"""Learns how a line changes what it echoes, so that the echo can be subtracted.

It is a Kalman filter for each frequency, on partitioned blocks (Enzner and Vary; Kuech, Mabande and Enzner).
That learns little from a frame that it cannot explain, so a caller's speech does not spoil it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from callframe.audio.samples import Samples, to_samples

PARTITIONS = 6  # frames, for which a room rings
_RING = 0.3  # the energy expected of each partition, against the one before
_DRIFT = 0.002  # of the path, in a frame
_SMOOTHING_BINS = 5


class EchoPath:
    def __init__(self, frame_size: int) -> None:
        self._size = frame_size
        self._response = np.zeros((PARTITIONS, frame_size + 1), complex)
        self._variance = np.zeros(self._response.shape)
        self._noise = np.zeros(frame_size + 1)
        self._echo = np.zeros(frame_size // 2 + 1)  # its power of late, by frequency

    def doubt(self, gain: float) -> None:
        """The path may have changed. `gain` is the echo's energy against that of what was played."""
        self._variance[:] = gain * _RING ** np.arange(PARTITIONS)[:, None]

    def subtract(self, heard: Samples, played: Samples) -> NDArray[np.float64]:
        """`played` is `PARTITIONS + 1` frames long, and ends with what this frame echoes first."""
        size = self._size
        spectra = np.fft.rfft(sliding_window_view(played, 2 * size)[::-size])
        rest = heard - np.fft.irfft((self._response * spectra).sum(axis=0))[size:]
        error, power = np.fft.rfft(np.concatenate([np.zeros(size), rest])), np.square(np.abs(spectra))
        self._noise = (self._noise + np.square(np.abs(error))) / 2
        step = self._variance / ((self._variance * power).sum(axis=0) + self._noise + 1)
        change = np.fft.irfft(step * spectra.conj() * error)[:, :size]
        self._response += np.fft.rfft(change, 2 * size)
        self._variance *= 1 - step * power / 4  # slower than in theory, since partitions overlap
        self._variance += _DRIFT * np.square(np.abs(self._response))
        echo: NDArray[np.float64] = np.fft.irfft((self._response * spectra).sum(axis=0))[size:]
        self._echo = np.maximum(_RING * self._echo, _smooth_power(echo))
        return heard - echo

    def suppress(self, rest: Samples, leak: float) -> Samples:
        """Takes out of the last frame the frequencies that `leak` times its echo would explain."""
        gains = np.maximum(0, 1 - leak**2 * self._echo / (_smooth_power(rest) + 1))
        return to_samples(np.fft.irfft(gains * np.fft.rfft(rest), len(rest)))


def _smooth_power(samples: NDArray[np.float64] | Samples) -> NDArray[np.float64]:
    return np.convolve(np.square(np.abs(np.fft.rfft(samples))), np.ones(_SMOOTHING_BINS), "same")
