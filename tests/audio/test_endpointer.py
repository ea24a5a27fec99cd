import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from callframe.audio.endpointer import (
    DOUBT_FRAMES,
    LEAD_IN_FRAMES,
    SILENCE_FRAMES,
    Endpointer,
    SpeechAudio,
    SpeechEnded,
    SpeechStarted,
)
from callframe.audio.vad import FRAME_SECONDS, VadFrame

PAUSE = "." * SILENCE_FRAMES


def hear(endpointer, pattern):
    """Each frame is one sample that holds its own index."""
    chances = {"#": 0.9, "-": 0.4, ".": 0.0}
    frames = (VadFrame(np.array([index], np.int16), chances[mark], 0) for index, mark in enumerate(pattern))
    return [event for frame in frames for event in endpointer.feed(frame)]


def decoded(events):
    return [int(index) for event in events if isinstance(event, SpeechAudio) for index in event.samples]


def edges(events):
    return [type(event) for event in events if not isinstance(event, SpeechAudio)]


def test_silence_and_clicks_are_never_decoded():
    assert hear(Endpointer(30), "." * 50 + "#" + "." * 50 + "----") == []


def test_speech_is_decoded_from_before_its_onset_to_its_end():
    events = hear(Endpointer(30), "." * 50 + "#" * 20 + "." * 50)
    assert decoded(events) == list(range(52 - LEAD_IN_FRAMES, 70 + SILENCE_FRAMES))
    assert events[0] == SpeechStarted()
    assert events[-1] == SpeechEnded(SILENCE_FRAMES * FRAME_SECONDS, 20 * FRAME_SECONDS)
    assert {len(piece.samples) for piece in events[2:-2]} == {9}


def test_short_gaps_and_soft_sounds_do_not_end_speech():
    assert edges(hear(Endpointer(30), "###" + PAUSE[1:] + "#" + "-" * 20 + "#")) == [SpeechStarted]


def test_a_second_pause_earns_patience_until_the_turn_closes():
    endpointer = Endpointer(30)
    hear(endpointer, "###" + PAUSE)
    assert edges(hear(endpointer, "###" + PAUSE + "###" + PAUSE)) == [
        SpeechStarted,
        SpeechEnded,
        SpeechStarted,
    ]
    assert edges(hear(endpointer, PAUSE)) == [SpeechEnded]
    assert len(endpointer.earlier) == 3
    endpointer.close_turn()
    assert edges(hear(endpointer, "###" + PAUSE)) == [SpeechStarted, SpeechEnded]


def test_a_turn_past_the_limit_is_cut_and_the_rest_ignored_until_a_pause():
    endpointer = Endpointer(20 * FRAME_SECONDS)
    events = hear(endpointer, "#" * 10 + PAUSE + "#" * 100)
    assert len(decoded(events)) == 20
    assert (events[-1].silence, events[-1].too_long) == (0, True)
    endpointer.close_turn()
    assert edges(hear(endpointer, PAUSE + "###")) == [SpeechStarted]


def test_a_stretch_that_said_nothing_is_kept_only_if_more_follows_soon():
    endpointer = Endpointer(30)
    hear(endpointer, "###" + PAUSE + "." * DOUBT_FRAMES)
    for _ in range(2):
        hear(endpointer, "###" + PAUSE * 4)
        endpointer.doubt_last()
    assert len(endpointer.earlier) == 3
    hear(endpointer, "." * DOUBT_FRAMES)
    assert len(endpointer.earlier) == 1


def test_stopping_lets_out_the_rest_once():
    endpointer = Endpointer(30)
    assert decoded(hear(endpointer, "####") + endpointer.stop()) == [0, 1, 2, 3]
    assert endpointer.stop() == []


@given(st.lists(st.sampled_from(["#", "####", "-", ".", PAUSE, PAUSE * 4]), max_size=40))
def test_what_is_kept_is_what_was_decoded_in_order_and_once(parts):
    endpointer = Endpointer(30)
    events = hear(endpointer, "".join(parts)) + endpointer.stop()
    assert decoded(events) == sorted(set(decoded(events)))
    assert decoded(events) == [index for stretch in endpointer.earlier for index in stretch]
    assert edges(events) == [SpeechStarted, SpeechEnded] * len(endpointer.earlier)
