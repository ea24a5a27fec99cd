import numpy as np

from callframe.audio.vad import VoiceActivityDetector
from callframe.call.line import AudioInput, DtmfInput
from callframe.call.quiet_audio import QuietAudio


def packet(value):
    return AudioInput(np.full(160, value, np.int16))


def test_silence_goes_on_in_long_pieces_and_nothing_is_lost():
    quiet = QuietAudio(8000)
    due = [event for value in range(25) for event in quiet.add(packet(value), is_quiet=True)] + quiet.take()
    assert [len(event.samples) for event in due] == [1600, 1600, 800]
    assert list(np.concatenate([event.samples for event in due])[::160]) == list(range(25))


def test_a_sound_or_a_key_is_never_held_and_keeps_its_place():
    quiet = QuietAudio(8000)
    assert not quiet.add(packet(0), is_quiet=True)
    (audio,) = quiet.add(packet(999), is_quiet=False)
    assert list(audio.samples[::160]) == [0, 999]
    assert not quiet.add(packet(0), is_quiet=True)
    assert [type(event) for event in quiet.add(DtmfInput("1"), is_quiet=False)] == [AudioInput, DtmfInput]


def test_a_steady_hiss_is_background_and_a_soft_sound_over_it_is_not():
    vad, hiss = VoiceActivityDetector(8000), np.random.default_rng(0).normal(0, 60, 8000).astype(np.int16)
    vad.feed(hiss)
    assert vad.is_background(hiss[:160])
    assert not vad.is_background(2 * hiss[:160])
