import numpy as np

from callframe.audio.endpointer import SPEECH_BEGINS
from callframe.audio.onset import MAX_FALSE_ALARMS, MAX_FRAMES, OnsetDetector
from callframe.audio.vad import VadFrame


def taken_for_speech(levels, watch=None, reply_at_stake=True):
    watch, noise = watch or OnsetDetector(), np.random.default_rng(0)
    frames = [VadFrame(noise.normal(0, level, 256).astype(np.int16), 0.1) for level in levels]
    return [
        at for at, frame in enumerate(frames) if watch.hasten(frame, reply_at_stake).speech >= SPEECH_BEGINS
    ]


def test_a_sudden_sound_counts_from_its_first_frame_but_not_for_ever():
    assert taken_for_speech([20] * 10 + [3000] * 50) == list(range(10, 10 + MAX_FRAMES))


def test_a_faint_sound_or_one_that_swells_does_not():
    assert not taken_for_speech([2] * 10 + [60] * 10)
    assert not taken_for_speech(np.geomspace(20, 5000, 40))


def test_with_no_reply_to_pause_or_after_false_alarms_the_detector_decides():
    wary = OnsetDetector()
    wary.false_alarms = MAX_FALSE_ALARMS
    assert not taken_for_speech([20] * 10 + [3000] * 5, wary)
    assert not taken_for_speech([20] * 10 + [3000] * 5, reply_at_stake=False)
