"""Sounds in which nobody speaks: silence, noises and generated music."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

RATE = 8000

Sound = NDArray[np.float64]
_SCALE = (0, 2, 4, 5, 7, 9, 11, 12)
_VOWEL_FORMANTS = ((730, 1090), (270, 2290), (570, 840), (530, 1840))


def silence(seconds: int, rng: Generator) -> Sound:
    return np.zeros(seconds * RATE)


def hiss(seconds: int, rng: Generator) -> Sound:
    """Somewhere from white to brown."""
    spectrum = np.fft.rfft(rng.normal(size=seconds * RATE))
    return np.fft.irfft(spectrum / np.maximum(np.arange(len(spectrum)), 50 * seconds) ** rng.uniform(0, 1))


def hum(seconds: int, rng: Generator) -> Sound:
    """Of the mains, with clicks."""
    times, pitch = np.arange(seconds * RATE) / RATE, rng.choice([50, 60])
    buzz = sum(np.sin(2 * np.pi * pitch * number * times) / number for number in range(1, 12))
    return buzz + 8 * (rng.random(len(times)) < 2 / RATE)


def knocks(seconds: int, rng: Generator) -> Sound:
    return hiss(seconds, rng) * _struck(rng.random(seconds * RATE) < 2 / RATE, rng.uniform(0.02, 0.2))


def ringing(seconds: int, rng: Generator) -> Sound:
    times = np.arange(seconds * RATE) / RATE
    low, high, period = ((440, 480, 6), (480, 620, 1), (400, 450, 3))[rng.integers(3)]
    return (np.sin(2 * np.pi * low * times) + np.sin(2 * np.pi * high * times)) * (
        times % period < period / 2
    )


def band(seconds: int, rng: Generator) -> Sound:
    """A plucked tune, a bass and drums."""
    beat = round(RATE * rng.uniform(0.2, 0.45))
    strikes = np.arange(seconds * RATE) % beat == 0
    tune = _tone(_melody(seconds, beat, 330, rng), lambda hertz: 1) * _struck(strikes, 0.2)
    bass = _tone(_melody(seconds, 4 * beat, 82, rng), lambda hertz: hertz < 500)
    return tune + 0.4 * bass + 0.5 * rng.normal(size=len(tune)) * _struck(strikes, 0.03)


def strings(seconds: int, rng: Generator) -> Sound:
    """Bowed notes in a voice's range, with vibrato and a vowel's resonances: the music most like speech."""
    beat, times = round(RATE * rng.uniform(0.25, 0.7)), np.arange(seconds * RATE)
    pitch = _melody(seconds, beat, rng.uniform(110, 220), rng) * (1 + 0.02 * np.sin(34 * times / RATE))
    formants = _VOWEL_FORMANTS[rng.integers(len(_VOWEL_FORMANTS))]
    tone = _tone(pitch, lambda hertz: sum(1 / (1 + ((hertz - one) / 110) ** 2) for one in formants))
    return tone * np.sin(np.pi * (times % beat) / beat) ** 0.5


def _melody(seconds: int, beat: int, base: float, rng: Generator) -> Sound:
    notes = rng.choice(_SCALE, seconds * RATE // beat + 1)
    return base * 2 ** (np.repeat(notes, beat)[: seconds * RATE] / 12)


def _tone(pitch: Sound, gain: Callable[[Sound], Sound | float]) -> Sound:
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return sum(np.sin(n * phase) / n * gain(n * pitch) * (n * pitch < RATE / 2) for n in range(1, 24))


def _struck(strikes: NDArray[np.bool_], decay_seconds: float) -> Sound:
    places = np.arange(len(strikes))
    return np.exp((np.maximum.accumulate(places * strikes) - places) / RATE / decay_seconds)
