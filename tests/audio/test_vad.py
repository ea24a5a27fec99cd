import subprocess
import sys
from unittest import mock

import numpy as np
import pytest

from callframe.audio.samples import resample, to_samples
from callframe.audio.vad import VoiceActivityDetector
from callframe.domain.folder import find_folder
from callframe.domain.language import read_language
from callframe.settings import Settings
from callframe.tts.voice import Voice


@pytest.fixture(scope="module")
def sentence():
    return Voice(Settings(), read_language(find_folder("flights", "en"))).speak("Flights to Denver tomorrow")


@pytest.mark.parametrize("rate", [8000, 16000])
def test_speech_is_told_from_noise_and_silence_in_packets_of_any_size(sentence, rate):
    speech = resample(*sentence, rate)
    noise = to_samples(np.random.default_rng(0).normal(0, 500, rate))
    audio = np.concatenate([noise, speech, np.zeros(rate, np.int16)])
    detector = VoiceActivityDetector(rate)
    frames = [frame for packet in np.array_split(audio, 211) for frame in detector.feed(packet)]
    chances = np.array([frame.speech for frame in frames])
    assert chances[:30].max() < 0.5
    assert np.median(chances[32:-32]) > 0.9
    assert chances[-24:].max() < 0.35
    passed_on = np.concatenate([frame.samples for frame in frames])
    assert np.array_equal(passed_on, audio[: len(passed_on)])


def test_the_network_is_spared_digital_silence():
    assert {frame.speech for frame in VoiceActivityDetector(8000).feed(np.full(8000, 8, np.int16))} == {0.0}


def judged(audio):
    """The chance of speech in each frame, and how many frames the network heard."""
    detector = VoiceActivityDetector(8000)
    with mock.patch.object(detector, "_network", wraps=detector._network) as network:
        return np.array([frame.speech for frame in detector.feed(audio)]), network.process_samples.call_count


@pytest.mark.parametrize(("level", "most", "least"), [(100, 30, 8), (1000, 250, 250)])
def test_the_network_is_spared_a_steady_background_only_if_it_is_faint(level, most, least):
    chances, heard = judged(to_samples(np.random.default_rng(0).normal(0, level, 250 * 256)))
    assert chances.max() < 0.5
    assert least <= heard <= most


def test_a_faint_voice_is_heard_over_the_background(sentence):
    speech = np.pad(resample(*sentence, 8000), (100 * 256, 0)) / 15
    chances, _ = judged(to_samples(speech + np.random.default_rng(0).normal(0, 80, len(speech))))
    assert 100 <= np.argmax(chances > 0.5) < 110


def test_the_network_starts_no_threads():
    program = """
import os, numpy
from callframe.audio.vad import VoiceActivityDetector
detector, before = VoiceActivityDetector(16000), os.listdir("/proc/self/task")
detector.feed(numpy.full(1024, 900, "int16"))
assert os.listdir("/proc/self/task") == before
"""
    subprocess.run([sys.executable, "-c", program], check=True)
