import numpy as np
import pytest

from callframe.audio.vad import FRAME_SECONDS, VadFrame
from callframe.call.turn_taking.actions import Control, MarkSpeechStart
from callframe.call.turn_taking.events import AudioHeard
from callframe.call.turn_taking.timers import READING_SECONDS
from tests.call.turn_taking.simulator import TO_THE_READ_BACK, Simulator


@pytest.fixture
def call(flights):
    return Simulator(flights).hear_out()


def give_at_once(call, *speech):
    """Whole frames, with these probabilities. The last has just ended."""
    frames = [VadFrame(np.zeros(256, np.int16), one, 1000 * one) for one in speech]
    call.now += FRAME_SECONDS * len(frames)
    call.give(AudioHeard(np.concatenate([frame.samples for frame in frames]), frames))


def can_wait(call):
    return call.machine.next_reading(call.now) is not None


def test_the_line_can_wait_in_silence_and_in_speech_but_not_between(call):
    waits = []
    for speech in (0, 0.3, 0.9, 0.9, 0.9, 0.1):
        give_at_once(call, speech)
        waits.append(can_wait(call))
    assert waits == [True, False, False, True, True, False]


def test_nothing_is_left_unread_when_a_booking_falls_due(call):
    call.type(*TO_THE_READ_BACK)
    call.hear_out().say("yes", then=0.5)
    due, readings = call.machine.deadline, []
    while call.now < due - FRAME_SECONDS:
        readings.append(call.machine.next_reading(call.now))
        call.listen(FRAME_SECONDS)
    assert due - 2 * READING_SECONDS < max(filter(None, readings)) < due


def test_audio_that_is_read_late_keeps_its_own_times(call):
    give_at_once(call, 1, 1, 1, 1, 1)
    (start,) = call.actions(MarkSpeechStart)
    assert start.seconds_ago == pytest.approx(3 * FRAME_SECONDS)


def test_a_reply_is_no_later_for_silence_that_came_in_one_piece(flights):
    delays = []
    for pieces in (6, 1):
        call = Simulator(flights).hear_out()
        call.say("help", then=0)
        for _ in range(pieces):
            give_at_once(call, *[0] * (6 // pieces))
        call.wait(1)
        delays.append(call.times(Control.PLAY)[-1] - call.last_sound)
    assert delays == pytest.approx([0.2, 0.2], abs=0.005)
