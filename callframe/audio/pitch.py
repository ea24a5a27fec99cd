"""The pitch of speech, by de Cheveigné and Kawahara's YIN."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from callframe.audio.samples import Samples, resample

_RATE = 8000
_WINDOW, _STEP = 256, 128
_SHORTEST, _LONGEST = 20, 133  # periods, in samples: 400 to 60 Hz
_FFT_SIZE = 512
_MAX_APERIODICITY = 0.3
_NEARLY_AS_GOOD = 0.1  # twice the period fits as well as the period, so the first good one is taken
_FAINTEST = 1e-3  # of the strongest window's energy


def voiced_pitches(samples: Samples, rate: int) -> NDArray[np.float64]:
    """In semitones above 1 Hz, for each 16 ms that is voiced."""
    if len(samples) * _RATE < _FFT_SIZE * rate:
        return np.zeros(0)
    values = resample(samples, rate, _RATE).astype(np.float32)
    frames = sliding_window_view(values, _WINDOW + _LONGEST)[::_STEP]
    spectra = np.fft.rfft(frames, _FFT_SIZE) * np.fft.rfft(frames[:, :_WINDOW], _FFT_SIZE).conj()
    products = np.fft.irfft(spectra)[:, 1 : _LONGEST + 1]
    sums = np.cumsum(np.square(frames), axis=1, dtype=np.float64)
    energy, shifted = sums[:, _WINDOW - 1 : _WINDOW], sums[:, _WINDOW:] - sums[:, :_LONGEST]
    differences = energy + shifted - 2 * products
    aperiodicity = differences * np.arange(1, _LONGEST + 1) / (np.cumsum(differences, axis=1) + 1e-6)
    before, here, after = (aperiodicity[:, _SHORTEST - 2 + n : _LONGEST - 2 + n] for n in range(3))
    limit = np.minimum(here.min(axis=1, keepdims=True) + _NEARLY_AS_GOOD, _MAX_APERIODICITY)
    dips = (here < before) & (here <= after) & (here < limit)
    voiced = dips.any(axis=1) & (energy[:, 0] > _FAINTEST * energy.max())
    pitches: NDArray[np.float64] = 12 * np.log2(_RATE / (_SHORTEST + dips.argmax(axis=1)[voiced]))
    return pitches
