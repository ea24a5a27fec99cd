import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.audio.playback import REWIND_SECONDS, Playback

RATE = 8000


def playing(seconds, lead=0.04):
    playback = Playback(RATE, lead)
    playback.add((np.arange(round(seconds * RATE)) // 160).astype(np.int16))  # each sample names its packet
    playback.play()
    return playback


def test_ten_seconds_go_out_as_500_evenly_spaced_packets():
    playback = playing(10)
    playback.complete = True
    now, times = 100.0, []
    while not playback.ended(now):
        times += [now] * (len(playback.take(now)) // 160)
        now = playback.deadline
    assert len(times) == 500
    assert np.diff(times[1:]) == pytest.approx(0.02)
    assert now == pytest.approx(110)


def test_a_pause_goes_on_from_a_little_before_what_was_heard_not_what_was_sent():
    playback = playing(10, lead=3)
    playback.take(0)
    playback.pause(1)
    assert len(playback.take(5)) == 0
    assert playback.deadline is None
    playback.play()
    assert playback.take(6)[0] == round((1 - REWIND_SECONDS) / 0.02)


def test_waiting_for_a_slow_voice_is_not_the_end_nor_counted_as_heard():
    playback = playing(0.1, lead=1)
    playback.take(0)
    assert not playback.ended(5)
    assert playback.heard_seconds(5) == pytest.approx(0.1)
    playback.add(np.ones(10, np.int16))
    playback.complete = True
    assert len(playback.take(5)) == 160
    assert not playback.ended(5.01)
    assert playback.ended(5.03)


@given(st.lists(st.floats(0, 0.5), max_size=60))
def test_however_late_it_is_asked_nothing_is_lost_and_the_lead_is_kept(waits):
    playback, now, sent = playing(2, lead=0.2), 0.0, []
    for wait in waits:
        now += wait
        sent += playback.take(now)[::160].tolist()
        assert len(sent) * 0.02 - playback.heard_seconds(now) <= 0.2 + 1e-6
    assert sent == list(range(len(sent)))
