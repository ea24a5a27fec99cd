import numpy as np

from callframe.audio.endpointer import SPEECH_BEGINS
from callframe.audio.onset import MAX_FALSE_ALARMS, MAX_FRAMES, OnsetDetector
from callframe.audio.vad import VadFrame


def taken_for_speech(levels, onset=None, has_reply=True):
    onset = onset or OnsetDetector()
    frames = [VadFrame(np.full(256, level, np.int16), 0.1, level) for level in levels]
    return [at for at, frame in enumerate(frames) if onset.feed(frame, has_reply).speech >= SPEECH_BEGINS]


def test_a_sudden_sound_counts_from_its_first_frame_but_not_for_ever():
    assert taken_for_speech([20] * 10 + [3000] * 50) == list(range(10, 10 + MAX_FRAMES))


def test_a_faint_sound_or_one_that_swells_does_not():
    assert not taken_for_speech([2] * 10 + [60] * 10)
    assert not taken_for_speech(np.geomspace(20, 5000, 40))


def test_with_no_reply_to_pause_or_after_false_alarms_the_detector_decides():
    wary = OnsetDetector()
    for _ in range(MAX_FALSE_ALARMS):
        wary.note_false_alarm()
    assert not taken_for_speech([20] * 10 + [3000] * 5, wary)
    assert not taken_for_speech([20] * 10 + [3000] * 5, has_reply=False)
