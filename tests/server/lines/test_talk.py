"""`callframe talk` through real PortAudio, with ALSA's file plugin as its sound card and a pipe for pace."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import numpy as np
import pytest

from callframe.audio.samples import to_samples
from callframe.db.store.core import Store
from callframe.server.lines.terminal import level_meter

RATE, BLOCK = 16000, 320
TALK = [sys.executable, "-m", "callframe", "talk"]
SOUND_CARD = """
pcm.default {{ type null }}
pcm.desk {{
    type asym
    capture.pcm {{ type file slave.pcm default file "/dev/null" infile "{folder}/microphone" format raw }}
    playback.pcm {{ type file slave.pcm default file "{folder}/speaker" format raw }}
}}
"""


@pytest.fixture
def sound_card(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text(SOUND_CARD.format(folder=tmp_path))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    os.mkfifo(tmp_path / "microphone")
    pipe = os.open(tmp_path / "microphone", os.O_RDWR | os.O_NONBLOCK)
    yield pipe
    os.close(pipe)


class Room(threading.Thread):
    """In real time, gives the microphone a caller's speech and a loud, ringing echo of the speaker."""

    def __init__(self, pipe, speaker):
        super().__init__(daemon=True)
        self._pipe, self._speaker = pipe, speaker
        ringing = np.random.default_rng(0).normal(0, 0.015, 1200) * np.exp(-np.arange(1200) / 300)
        self._response = np.r_[0.5, ringing]
        self.caller = np.zeros(0)
        self.over = threading.Event()

    def played(self):
        return np.fromfile(self._speaker, np.int16)

    def run(self):
        delay, started, position = 10 * BLOCK, time.monotonic(), 0
        while not self.over.wait(max(0, started + position / RATE - time.monotonic())):
            end = position + BLOCK - delay
            if len(played := self.played()) < end:
                self.over.wait(0.005)  # a busy machine must not change the echo's delay
                continue
            recent = played[max(0, end - BLOCK - len(self._response)) : max(0, end)]
            sound = np.convolve(np.r_[np.zeros(BLOCK), recent], self._response)[len(recent) :][:BLOCK]
            said, self.caller = self.caller[:BLOCK], self.caller[BLOCK:]
            sound[: len(said)] += said
            with suppress(BlockingIOError):
                os.write(self._pipe, to_samples(sound).tobytes())
            position += BLOCK


async def test_talk_answers_the_caller_and_not_its_own_echo(sound_card, services, speech, until, tmp_path):
    question = speech("Show me flights from Boston to Denver.", RATE)
    greeting = len(speech(services.agent.greet()[1].reply, RATE))
    options = [f"--model={services.agent.settings.model}", f"--store={tmp_path / 'calls.sqlite'}"]
    room, printed, errors = Room(sound_card, tmp_path / "speaker"), tmp_path / "out", tmp_path / "errors"
    command = [*TALK, *options, "--input=desk", "--output=desk"]
    with printed.open("w") as out, errors.open("w") as err:
        process = subprocess.Popen(command, stdout=out, stderr=err, start_new_session=True)  # noqa: ASYNC220
    try:
        await until(lambda: printed.read_text() or process.poll() is not None)
        assert process.poll() is None, errors.read_text()
        room.start()
        await until(lambda: len(np.trim_zeros(room.played(), "f")) > greeting)
        room.caller = question
        await until(lambda: re.search(r"you: .*to denver\ncallframe: .*Denver", printed.read_text()))
        answered_at = len(room.played())
        await until(lambda: np.count_nonzero(room.played()[answered_at:]) > 1.5 * RATE)
        os.killpg(process.pid, signal.SIGINT)  # as Ctrl-C does
        assert await until(lambda: process.poll() is not None) and process.returncode == 0
    finally:
        room.over.set()
        process.kill()
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        _, heard = (turn.record["transcript"] for turn in store.turns(store.calls(1)[0].id))
    assert heard.endswith("from boston to denver")
    assert printed.read_text().endswith("The call has ended.\n")
    assert "ALSA" not in errors.read_text()
    assert "Traceback" not in errors.read_text()


def test_devices_are_listed_and_a_wrong_choice_is_one_line(sound_card):
    listing = subprocess.run([*TALK, "--list-devices"], capture_output=True, text=True)
    assert (listing.stdout.count(" desk"), listing.stderr) == (2, "")
    wrong = subprocess.run([*TALK, "--input=headset"], capture_output=True, text=True)
    assert wrong.stderr == "callframe: no microphone matches 'headset': see `callframe talk --list-devices`\n"


def test_a_missing_microphone_is_one_line(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.default { type hw card 99 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    result = subprocess.run(TALK, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "no microphone was found" in result.stderr


def test_a_missing_extra_is_one_line_with_the_fix():
    program = "import sys; sys.modules['pyaudio'] = None; from callframe.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", program, "talk"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "[microphone]" in result.stderr


@pytest.mark.parametrize(("value", "lit"), [(0, 0), (1036, 10), (-32768, 20)])
def test_the_level_meter_is_in_decibels(value, lit):
    assert level_meter(np.full(BLOCK, value, np.int16)) == f"[{'#' * lit}{'-' * (20 - lit)}]"
