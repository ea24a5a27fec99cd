"""Knows the line's own voice when it comes back, as from a speakerphone, on any kind of line."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from callframe.audio.samples import Samples
from callframe.audio.vad import FRAME_SECONDS, VadFrame

MAX_DELAY_SECONDS = 0.8  # there and back
WINDOW_FRAMES = 8
# The correlation that makes a frame echo. Two voices can be alike by chance, but not twice at one delay.
AT_KNOWN_DELAY = 0.24
AT_NEW_DELAY = 0.35
AT_NEW_DELAY_IN_SPEECH = 0.65  # a hole in a caller's words costs more than a little echo
SAME_DELAY_SECONDS = 0.002
MAX_GAIN = 2
MIN_SPEECH = 0.2  # a frame that is less likely to be speech is not worth the work
_BAND_HERTZ = (250, 3400)  # what a telephone passes
_SMOOTHING_HERTZ = 40
_FLOOR = 1e-3  # of the strongest part of a spectrum, or of the played sound: anything weaker is noise


class EchoGate:
    """Silences frames that are a delayed copy of what was played. A caller who is louder gets through.

    It looks for the delay anew in each frame, so it needs no time to learn, and survives jitter.
    """

    def __init__(self, rate: int, lead: float) -> None:
        self._rate = rate
        self._lead = round(lead * rate)
        self._heard = deque([np.zeros(round(FRAME_SECONDS * rate), np.int16)] * WINDOW_FRAMES, WINDOW_FRAMES)
        kept_seconds = lead + MAX_DELAY_SECONDS + WINDOW_FRAMES * FRAME_SECONDS
        self._played: Samples = np.zeros(round(kept_seconds * rate), np.int16)
        self._ahead = 0  # samples played whose time has not yet come
        self._idle = 0  # samples of silence that follow `_played`, added only when it is needed
        self._delay: float | None = None  # of the last echo

    def played(self, samples: Samples) -> None:
        self._played = _shifted(self._caught_up(), samples)
        self._ahead = min(self._ahead + len(samples), self._lead + len(samples))

    def filter(self, frame: VadFrame, caller_speaking: bool) -> VadFrame:
        self._heard.append(frame.samples)
        self._idle += max(0, len(frame.samples) - self._ahead)
        self._ahead = max(0, self._ahead - len(frame.samples))
        if frame.speech < MIN_SPEECH or self._idle >= len(self._played):
            return frame
        heard = np.concatenate(self._heard)
        if int(heard.max()) >= MAX_GAIN * int(self._caught_up().max()):
            return frame
        likeness, delay = self._best_match(heard)
        known = self._delay is not None and abs(delay - self._delay) <= SAME_DELAY_SECONDS
        if likeness < (
            AT_KNOWN_DELAY if known else AT_NEW_DELAY_IN_SPEECH if caller_speaking else AT_NEW_DELAY
        ):
            return frame
        self._delay = delay
        return VadFrame(np.zeros_like(frame.samples), 0.0, 0.0)

    def _caught_up(self) -> Samples:
        silence, self._idle = np.zeros(min(self._idle, len(self._played)), np.int16), 0
        self._played = _shifted(self._played, silence)
        return self._played

    def _best_match(self, samples: Samples) -> tuple[float, float]:
        """The best correlation and its delay, once the spectrum is flattened so that no pitch rules it."""
        window = len(samples)
        size = 1 << (len(self._played) + window).bit_length()
        spectra = (np.fft.rfft(part.astype(np.float32), size) for part in (samples, self._played))
        heard, played = (self._flattened(spectrum, size) for spectrum in spectra)
        products = np.fft.irfft(played * heard.conj())[: len(self._played) - window]
        energy = np.cumsum(np.square(np.fft.irfft(played), dtype=np.float64))
        energies = (energy[window:] - energy[:-window])[: len(products)]
        scale = np.sqrt((energies + _FLOOR * energies.max()) * np.square(np.fft.irfft(heard)).sum())
        likeness = np.abs(products) / (scale + 1e-12)
        best = int(np.argmax(likeness))
        return float(likeness[best]), (len(products) - best - self._ahead) / self._rate

    def _flattened(self, spectrum: NDArray[np.complexfloating], size: int) -> NDArray[np.complexfloating]:
        low, high, width = (round(hertz * size / self._rate) for hertz in (*_BAND_HERTZ, _SMOOTHING_HERTZ))
        power = np.convolve(np.square(np.abs(spectrum[low:high])), np.ones(width, np.float32), "same")
        flat = np.zeros_like(spectrum)
        flat[low:high] = spectrum[low:high] / np.sqrt(power + _FLOOR * power.max() + 1e-12)
        return flat


def _shifted(kept: Samples, new: Samples) -> Samples:
    return np.concatenate([kept, new])[len(new) :]
