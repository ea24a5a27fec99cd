"""Synthetic speech, in a simulated room at the far end of a telephone line."""

import numpy as np
import onnxruntime
import pytest

from callframe.audio import mulaw
from callframe.audio.echo_gate import EchoGate
from callframe.audio.endpointer import Endpointer, SpeechStarted
from callframe.audio.samples import resample, to_samples
from callframe.audio.vad import FRAME_SECONDS, VoiceActivityDetector
from callframe.domain.folder import find_folder
from callframe.domain.language import read_language
from callframe.settings import Settings
from callframe.tts.voice import Voice

LEAD = 0.1


@pytest.fixture(scope="module")
def speeches():
    onnxruntime.set_seed(0)
    voice = Voice(Settings(), read_language(find_folder("flights", "en")))
    return voice.speak("There are nine flights from Boston to Denver. When would you go?"), voice.speak(
        "Stop!"
    )


def echo_of(played, rate, delay, gain):
    """Through a speaker that distorts, and a room whose reverberation has a third of the energy."""
    random, length = np.random.default_rng(0), rate // 4
    room = random.normal(size=length) * np.exp(-np.arange(length) * 25 / rate)
    room *= 0.7 / np.linalg.norm(room)
    room[0] = 1
    heard = np.pad(np.convolve(np.tanh(played / 20000) * 20000, room), (round(delay * rate), 0))
    return gain * heard + random.normal(0, 20, len(heard))


def onsets(played, heard, rate):
    gate, endpointer, sent, found = EchoGate(rate, LEAD), Endpointer(30), 0, []
    frames = VoiceActivityDetector(rate).feed(mulaw.decode(mulaw.encode(to_samples(heard))))
    for number, frame in enumerate(frames, start=1):
        due = round((number * FRAME_SECONDS + LEAD) * rate)
        gate.played(played[sent:due])
        sent = due
        found += [number * FRAME_SECONDS] * endpointer.feed(gate.filter(frame, endpointer.speaking)).count(
            SpeechStarted()
        )
    return found


@pytest.mark.parametrize(("rate", "delay", "gain"), [(8000, 0.02, 0.5), (8000, 0.6, 0.1), (16000, 0.25, 0.3)])
def test_echo_is_never_taken_for_a_caller(speeches, rate, delay, gain):
    played = resample(*speeches[0], rate)
    heard = echo_of(played, rate, delay, gain)
    assert onsets(played[:0], heard, rate)
    assert onsets(played, heard, rate) == []


@pytest.mark.parametrize("gain", [0, 0.1])
def test_a_caller_gets_through_even_in_the_line_s_own_voice(speeches, gain):
    played, word = (resample(*speech, 8000) for speech in speeches)
    heard = echo_of(played, 8000, 0.2, gain)
    heard[12000 : 12000 + len(word)] += word
    assert 1.5 < onsets(played, heard, 8000)[0] < 1.8
