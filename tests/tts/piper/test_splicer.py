import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.tts.piper import splicer as module
from callframe.tts.piper.splicer import Splicer

RATE = 16000
UNIT = 3000  # samples


def hum(hertz, units, phase=0.0):
    times = np.arange(units * UNIT) / RATE
    return sum(0.1 * np.sin(k * (2 * np.pi * hertz * times + phase)) for k in (1, 2, 3)).astype(np.float32)


def teach(splicer, units, sound):
    splicer.learn(units, sound, range(0, len(sound) + 1, UNIT), range(len(units)))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.integers(600, 4000), min_size=1, max_size=8))
def test_a_phrase_that_was_said_comes_back_as_it_was(lengths):
    splicer, units, cuts = Splicer(RATE), range(len(lengths)), np.cumsum([0, *lengths])
    sound = np.random.default_rng(0).normal(0, 0.1, cuts[-1]).astype(np.float32)
    splicer.learn(units, sound, cuts, units)
    again = splicer.join(splicer.choose(units))
    start = np.flatnonzero(again)[0]
    assert np.allclose(again[start : start + len(sound)][200:], sound[200:], atol=1e-3)


def test_only_what_was_never_said_is_lacking():
    splicer = Splicer(RATE)
    splicer.learn("abc", hum(200, 3), range(0, 3 * UNIT + 1, UNIT), [0, 1])
    assert [segment is None for segment in splicer.choose("abcx")] == [False, False, True, True]


@pytest.mark.parametrize("phase", np.linspace(0, 6, 7))
def test_segments_join_in_step_with_no_click_or_dip(phase):
    splicer = Splicer(RATE)
    teach(splicer, "ab", hum(200, 2))
    teach(splicer, "cd", hum(200, 2, phase))
    joined = splicer.join(splicer.choose("ad"))[800:-800]
    assert np.abs(joined[80:] - joined[:-80]).max() < 0.02  # a period apart


def test_the_segment_at_the_right_pitch_is_chosen_and_a_leap_is_refused():
    splicer = Splicer(RATE)
    teach(splicer, "ab", hum(200, 2))
    teach(splicer, "cd", hum(130, 2))
    assert splicer.choose("ad").count(None) == 1
    teach(splicer, "ed", hum(205, 2))
    teach(splicer, "fd", hum(290, 2))
    spectrum = np.abs(np.fft.rfft(splicer.choose("ad")[1].sound, RATE))
    assert spectrum[:300].argmax() == 205


@pytest.mark.parametrize("units", [[], [(1, 0, 2), (2,), (1, 0, 2)]])
def test_segments_are_the_same_after_saving(tmp_path, units):
    splicer, other = Splicer(RATE), Splicer(RATE)
    teach(splicer, units, hum(200, len(units)))
    splicer.save(tmp_path)
    other.restore(tmp_path)
    assert np.array_equal(other.join(other.choose(units)), splicer.join(splicer.choose(units)))


def test_the_least_used_units_make_room(monkeypatch):
    monkeypatch.setattr(module, "MAX_BYTES", 10 * UNIT)
    splicer = Splicer(RATE)
    teach(splicer, "abcdefgh", hum(200, 8))
    assert [segment is None for segment in splicer.choose("abgh")] == [True, True, False, False]
