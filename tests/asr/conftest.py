"""A small ferry domain, and synthetic speech to ask it things with."""

import re
from functools import cache

import numpy as np
import pytest
from onnxruntime import InferenceSession, SessionOptions
from piper import PiperConfig, PiperVoice, SynthesisConfig

from callframe.domain.folder import Folder
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Name
from callframe.tts.piper.voice_files import find_voice, read_config

PORTS = ["Boston", "Denver", "San Diego", "Seattle", "Miami", "Zorbville", "Quixhaven"]
FILES = {
    "entities.jsgf": """
        public <port> = <db.port>;
        public <day> = /50/ monday | /1/ friday | /0.001/ the day after tomorrow;
        public <vessel> = <db.vessel>;
        public <party> = [one | two <BREAK> three];
    """,
    "cues.jsgf": "public <deck> = upper deck;",
    "examples.jsgf": """
        public <crossing> = (i would like | show me | what is) the (first | last) boat
            from <entities.port> to <entities.port> [on <entities.day>] [please];
    """,
    "language.yaml": """
        vosk_model: small-model
        voice: en_US-ljspeech-medium
        calibration: ""
        sounds_like: {zorbville: orange hill}
    """,
}


@pytest.fixture(scope="session")
def make_lexicon(tmp_path_factory):
    def make(language="en", ports=PORTS, **changes):
        folder = Folder(tmp_path_factory.mktemp("ferries"), language)
        folder.spoken.mkdir()
        for name, text in FILES.items():
            if (text := changes.get(name.partition(".")[0], text)) is not None:
                (folder.spoken / name).write_text(text)
        return Lexicon(folder, {"port": [Name(port, port) for port in ports], "vessel": []})

    return make


@pytest.fixture(scope="session")
def ferries(make_lexicon):
    return make_lexicon()


@pytest.fixture(scope="session")
def say(ferries):
    """Piper without its random variation, so that every run hears the same sounds."""
    network = find_voice(read_language(ferries.folder).voice)
    options = SessionOptions()
    options.intra_op_num_threads = 1
    voice = PiperVoice(InferenceSession(network, options), PiperConfig.from_dict(read_config(network)))
    steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, length_scale=1.15, volume=0.7)

    @cache
    def say(text):
        (chunk,) = voice.synthesize(text, steady)
        return np.pad(chunk.audio_int16_array, chunk.sample_rate // 4), chunk.sample_rate

    return say


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def notes(capfd):
    """The lines that reached the terminal since the last look, from any process, without progress."""

    def notes():
        printed = capfd.readouterr()
        return [
            line for line in (printed.out + printed.err).splitlines() if not re.search(r"^$|\.\.\.$", line)
        ]

    return notes
