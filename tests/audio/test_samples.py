import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.audio.samples import Resampler, resample
from callframe.errors import CallframeError

RATES = st.sampled_from([8000, 11025, 16000, 22050, 44100, 48000])


def tone(hertz, rate, level=10_000):
    return np.rint(level * np.sin(2 * np.pi * hertz * np.arange(rate) / rate)).astype(np.int16)


@given(RATES, RATES)
def test_a_tone_keeps_its_pitch_length_and_level(from_rate, to_rate):
    difference = resample(tone(440, from_rate), from_rate, to_rate).astype(int) - tone(440, to_rate)
    assert np.abs(difference[400:-400]).max() < 20


def test_what_the_lower_rate_cannot_hold_is_removed_not_folded_down():
    assert np.abs(resample(tone(6000, 16000), 16000, 8000)[400:-400]).max() < 10


@given(RATES, RATES, st.lists(st.integers(0, 8000), max_size=8))
def test_pieces_give_the_same_as_the_whole_again_and_again(from_rate, to_rate, cuts):
    samples, resampler = tone(440, from_rate), Resampler(from_rate, to_rate)
    for _ in range(2):
        pieces = [*map(resampler.feed, np.split(samples, sorted(cuts))), resampler.flush()]
        assert np.abs(np.concatenate(pieces) - resample(samples, from_rate, to_rate)).max() <= 1


def test_overshoot_is_clipped_not_wrapped():
    square = np.repeat(np.array([32767, -32768], np.int16), 400)
    assert resample(square, 8000, 16000)[10:790].min() > 20_000


@pytest.mark.parametrize("rate", [0, -8000, 10**9])
def test_an_impossible_rate_is_refused(rate):
    with pytest.raises(CallframeError, match="sample rate"):
        Resampler(rate, 16000)
