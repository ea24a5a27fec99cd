import numpy as np
import pytest

from callframe.audio.noise import signal_to_noise
from callframe.audio.samples import to_samples

RATE = 8000


@pytest.mark.parametrize("decibels", [10, 20, 35])
def test_it_finds_the_background_between_bursts(decibels):
    times = np.arange(3 * RATE) / RATE
    bursts = 8000 * np.sqrt(2) * np.sin(2 * np.pi * 300 * times) * (times % 1 < 0.7)
    noise = np.random.default_rng(0).normal(0, 8000 / 10 ** (decibels / 20), len(times))
    assert signal_to_noise(to_samples(bursts + noise), RATE) == pytest.approx(decibels, abs=1.5)


def test_less_than_a_frame_is_not_noisy():
    assert signal_to_noise(np.ones(10, np.int16), RATE) == np.inf
