import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import permutations

import numpy as np
import pytest

from callframe.asr.whisper.model import whisper_for
from callframe.domain.folder import find_folder
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.tts import rehearsal
from callframe.tts.piper import splicer
from callframe.tts.piper.voice_files import find_voice
from callframe.tts.voice import Voice
from callframe.util.cache import cache_root

LANGUAGE = read_language(find_folder("flights", "en"))
CITIES = ("Atlanta", "Boston", "Denver")
OPEN_VOICE = """
import sys
from callframe.domain.language import Language
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.tts.voice import Voice
try:
    voice = Voice(Settings(), Language(vosk_model="", voice=sys.argv[1]))
except CallframeError as error:
    sys.exit(str(error))
voice.fix(["Good morning."])
sound = next(voice.phrases("Good morning.", 8000))
print(sorted({"huggingface_hub", "onnxruntime"} & set(sys.modules)), sound.sum())
"""


@pytest.fixture(scope="module")
def voice():
    return Voice(Settings(), LANGUAGE)


def open_in_new_process(name, hub):
    environment = os.environ | {"HF_ENDPOINT": hub, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    command = [sys.executable, "-c", OPEN_VOICE, name]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.fixture
def empty_hub():
    class NotFound(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(404)
            self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), NotFound) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def trip_heard(sound):
    heard = whisper_for(find_folder("flights", "en")).encode(sound, 16000, "en")
    trips = (f"From {one} to {other}." for one, other in permutations(CITIES, 2))
    return max(trips, key=lambda trip: sum(heard.score(trip, ", ".join(CITIES)))).lower().rstrip(".")


def test_a_recogniser_hears_the_words(voice):
    assert trip_heard(next(voice.phrases("From Denver to Atlanta.", 16000))) == "from denver to atlanta"


def test_the_network_says_only_the_words_that_are_new(monkeypatch):
    monkeypatch.setattr(splicer, "MAX_MISMATCH", np.inf)  # which joins are too rough is up to chance
    voice, made = Voice(Settings(), LANGUAGE), []
    learn = splicer.Splicer.learn

    def noting(self, units, sound, *rest):
        made.append(len(sound) / voice.rate)
        learn(self, units, sound, *rest)

    monkeypatch.setattr(splicer.Splicer, "learn", noting)
    list(voice.phrases("From Boston to Dallas. From Atlanta to Denver.", 16000))
    assert trip_heard(next(voice.phrases("From Boston to Denver.", 16000))) == "from boston to denver"
    assert len(made) == 2
    list(voice.phrases("It leaves very early in the morning from Boston.", 16000))
    sound = next(voice.phrases("It leaves very early in the morning from Reno.", 16000))
    assert 0 < made[-1] < len(sound) / 16000 / 2


def test_phrases_start_at_once_and_end_in_a_pause(voice):
    sounds = list(voice.phrases("Welcome. Where to?", 8000))
    assert len(sounds) == 2
    for sound in sounds:
        assert sound.dtype == np.int16
        assert np.abs(sound[:800]).max() > 100
        assert not sound[-2000:].any()


def test_calls_that_want_one_phrase_share_one_synthesis(voice):
    with ThreadPoolExecutor(4) as pool:
        sounds = list(pool.map(lambda text: next(voice.phrases(text, 8000)), ["One.", "Two."] * 3))
    assert len({id(sound) for sound in sounds}) == 2
    assert not sounds[0].flags.writeable


@pytest.mark.parametrize("text", ["", " ... "])
def test_no_words_give_no_sound(voice, text):
    samples, rate = voice.speak(text)
    assert (len(samples), rate) == (0, 22050)


def test_a_later_start_needs_neither_hub_nor_network_for_fixed_phrases(voice):
    voice.fix(["Good morning."])
    voice.prepare(["Good morning."])
    result = open_in_new_process(LANGUAGE.voice, os.environ["CALLFRAME_MODELS_URL"])
    assert result.stdout == f"[] {next(voice.phrases('Good morning.', 8000)).sum()}\n"


def test_other_phrases_stay_off_the_disk(tmp_path, monkeypatch):
    network = find_voice(LANGUAGE.voice)
    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path))
    (samples,) = Voice(Settings(voice=str(network)), LANGUAGE).phrases("Your code is seven.", 8000)
    assert 0.5 < len(samples) / 8000 < 4
    assert [path.name for path in cache_root().iterdir()] == ["voice-graphs"]


def test_a_rehearsal_gives_another_voice_the_commonest_words_first(tmp_path, monkeypatch):
    monkeypatch.setattr(rehearsal, "PART_SECONDS", (0.1, 0.1))
    first, later = Voice(Settings(), LANGUAGE), Voice(Settings(), LANGUAGE)
    making, following = (rehearsal.Rehearsal(tmp_path.name + str(os.getpid()), "old") for _ in range(2))
    phrases = {"Smith.": 1, "From Denver to Atlanta.": 9}
    making.make_part(first.load(), lambda _: phrases)
    following.catch_up(later.load())
    assert not following.is_over
    monkeypatch.setattr(later.load(), "_run", lambda *_: 1 / 0)
    assert trip_heard(next(later.phrases("From Denver to Atlanta.", 16000))) == "from denver to atlanta"
    with pytest.raises(ZeroDivisionError):
        list(later.phrases("Smith.", 16000))
    making.make_part(first.load(), lambda _: phrases)
    following.catch_up(later.load())
    assert following.is_over
    assert list(later.phrases("Smith.", 16000))


def test_new_wording_replaces_a_rehearsal(voice, tmp_path, monkeypatch):
    synthesiser = voice.load()
    monkeypatch.setattr(synthesiser, "splicer", splicer.Splicer(voice.rate))
    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path))
    for key in ("old", "new"):
        (made := rehearsal.Rehearsal("line", key)).make_part(synthesiser, lambda _: {})
    assert [path.parent.name for path in tmp_path.rglob("index.npz")] == [f"{made.key}-0"]


def test_an_unknown_voice_is_named(empty_hub):
    result = open_in_new_process("en_US-nobody-low", empty_hub)
    assert (
        result.stderr.splitlines()[-1]
        == "no voice 'en_US-nobody-low' in rhasspy/piper-voices on Hugging Face"
    )


def test_no_network_gets_one_line_after_the_progress_line():
    _, line = open_in_new_process("en_US-nobody-low", os.environ["CALLFRAME_MODELS_URL"]).stderr.splitlines()
    assert line.startswith("cannot download the voice en_US-nobody-low from Hugging Face")


@pytest.mark.parametrize(
    ("name", "config", "problem"),
    [
        ("../up", None, "give a name such as"),
        ("absent.onnx", None, "no voice at"),
        ("bad.onnx", None, "cannot read the voice's settings"),
        ("bad.onnx", "[]", "does not hold a Piper voice's settings"),
        ("bad.onnx", '{"audio": {"sample_rate": 16000}}', "cannot load .* as a Piper voice"),
    ],
)
def test_bad_voices_get_one_line(tmp_path, monkeypatch, name, config, problem):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.onnx").write_text("not a network")
    if config:
        (tmp_path / "bad.onnx.json").write_text(config)
    with pytest.raises(CallframeError, match=problem):
        Voice(Settings(voice=name), LANGUAGE).load()
