"""On a buzz whose pitch and level are set for each frame."""

import numpy as np
import pytest

from callframe.audio.endpointer import BREATH_FRAMES, QUIET_FRAMES, Endpointer, SpeechEnded
from callframe.audio.pitch import voiced_pitches
from callframe.audio.prosody import FINISHED, finality
from callframe.audio.samples import level_of, to_samples
from callframe.audio.vad import FRAME_SECONDS, VadFrame

RATE, SIZE = 8000, 256
LEVEL, FADING = [3000] * 60, [3000] * 44 + [1000] * 16
RISEN, FALLEN = np.linspace(120, 125, 60), np.r_[np.linspace(160, 110, 45), [110] * 15]


def buzz(hertz, rate=RATE):
    phase = np.cumsum(hertz) / rate
    return sum(np.sin(2 * np.pi * harmonic * phase) / harmonic for harmonic in range(1, 8))


def frames(pitches, levels, speech=1.0):
    sound = to_samples(buzz(np.repeat(pitches, SIZE)) * np.repeat(levels, SIZE))
    return [VadFrame(part, speech, level_of(part)) for part in sound.reshape(-1, SIZE)]


def faint(count, speech):
    return frames([100] * count, [20] * count, speech)


@pytest.mark.parametrize(("rate", "hertz"), [(8000, 80), (8000, 330), (16000, 190)])
def test_pitch_is_found_to_half_a_semitone(rate, hertz):
    found = voiced_pitches(to_samples(3000 * buzz(np.full(rate // 2, hertz), rate)), rate)
    assert len(found) > 25
    assert np.abs(found - 12 * np.log2(hertz)).max() < 0.5


@pytest.mark.parametrize(
    "samples", [np.zeros(4000), np.random.default_rng(0).normal(0, 999, 4000), np.ones(9)]
)
def test_silence_and_noise_have_no_pitch(samples):
    assert not len(voiced_pitches(to_samples(samples), RATE))


def test_each_cue_counts():
    closing = finality(frames(FALLEN, FADING))
    assert closing > 1
    assert finality(frames(FALLEN, LEVEL)) < closing - 1
    assert finality(frames(RISEN, FADING)) < closing - 1
    assert finality(frames(FALLEN, FADING) + faint(6, speech=1)) < closing - 1  # a breath


def test_a_word_or_two_count_as_finished():
    assert finality(frames(RISEN, LEVEL)[:20]) == FINISHED


@pytest.mark.parametrize(
    ("pitches", "levels", "eager", "quiet"),
    [
        (FALLEN, FADING, True, QUIET_FRAMES),
        (RISEN, LEVEL, True, BREATH_FRAMES),
        (FALLEN, FADING, False, BREATH_FRAMES),
    ],
)
def test_speech_that_sounds_unfinished_is_given_time_for_a_breath(pitches, levels, eager, quiet):
    endpointer = Endpointer(30, eager)
    heard = frames(pitches, levels) + faint(2, speech=1) + faint(20, speech=0)
    ((number, end),) = (
        (number, event)
        for number, frame in enumerate(heard, start=1)
        for event in endpointer.feed(frame)
        if isinstance(event, SpeechEnded)
    )
    assert (number, end.silence) == (len(levels) + quiet, quiet * FRAME_SECONDS)
