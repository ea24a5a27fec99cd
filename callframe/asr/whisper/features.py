"""Audio as Whisper reads it: windows of log-mel frames."""

from functools import cache
from math import ceil

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from callframe.audio.samples import FULL_SCALE, FloatSamples, Samples

RATE = 16_000
HOP = 160
MIN_WINDOW_SECONDS = 10  # it was trained on 30, and in a much shorter one it repeats itself
MAX_WINDOW_SECONDS = 30
TAIL_SECONDS = 2  # of silence, by which it knows that the speech has ended

_FFT = 400
_CUT_SEARCH_SECONDS = 8
_CUT_FRAMES = 30


def pieces(samples: Samples) -> list[Samples]:
    """All of the audio, in pieces that fit a window. Each cut is at the quietest moment near its limit."""
    longest, search = (MAX_WINDOW_SECONDS - TAIL_SECONDS) * RATE, _CUT_SEARCH_SECONDS * RATE
    found = []
    while len(samples) > longest:
        energies = np.square(samples[longest - search : longest].reshape(-1, HOP), dtype=np.float32).sum(1)
        quietest = int(sliding_window_view(energies, _CUT_FRAMES).sum(1).argmin()) + _CUT_FRAMES // 2
        cut = longest - search + quietest * HOP
        found.append(samples[:cut])
        samples = samples[cut:]
    return [*found, samples]


def log_mel(piece: Samples, bands: int) -> FloatSamples:
    """A row for each band. The encoder's cost follows the window's length, so that is as short as is safe."""
    window = max(MIN_WINDOW_SECONDS, ceil(len(piece) / RATE) + TAIL_SECONDS) * RATE
    heard = np.pad(piece.astype(np.float32) / FULL_SCALE, (0, _FFT))
    frames = sliding_window_view(np.pad(heard, (_FFT // 2, 0), "reflect"), _FFT)[::HOP]
    power = np.square(np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1].astype(np.float32))))
    mel = np.zeros((bands, window // HOP), np.float32)
    mel[:, : len(frames)] = np.einsum("bf,tf->bt", _filters(bands), power)  # `@` would start BLAS's threads
    levels = np.log10(np.maximum(mel, 1e-10))
    scaled: FloatSamples = (np.maximum(levels, levels.max() - 8) + 4) / 4
    return scaled


@cache
def _filters(bands: int) -> FloatSamples:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz, or 15 mels."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    low, middle, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    bins = np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = np.maximum(0, np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle)))
    filters: FloatSamples = (triangles * 2 / (high - low)).astype(np.float32)
    return filters
