"""The real VAD, recogniser and state machine, with the reply coming back down a simulated line."""

import pytest
from benchmarks._echoes import RATE, Echo, call_over_echo, read_word
from corpora import CORPORA, read_lines

from callframe.audio.files import read_audio
from callframe.audio.samples import resample

HUMAN = CORPORA / "speech" / "human"
RECORDING = CORPORA / "speech" / "atis" / "dev-048.flac"
ECHOES = [Echo(-12, 0.06, in_room=True), Echo(-6, 0.6, in_room=False)]


@pytest.fixture(scope="module")
def over(services):
    """The line's voice is a recording, since synthesis differs from run to run."""
    if not (RECORDING.exists() and HUMAN.exists()):
        pytest.skip("no recorded speech: set CALLFRAME_CORPORA to the folder that holds speech/")
    reply = resample(*read_audio(RECORDING), RATE)
    return lambda echo, word: call_over_echo(services.agent, services.recogniser, reply, echo, word, at=2)


@pytest.fixture(scope="module")
def said(over):
    lines = read_lines(HUMAN / "manifest.jsonl")
    return lambda text: [read_word(HUMAN / line["audio"]) for line in lines if line["text"] == text][:4]


@pytest.mark.parametrize("echo", ECHOES)
def test_a_real_caller_s_stop_is_heard(over, said, echo):
    calls = [over(echo, word) for word in said("stop")]
    stopped = [call for call in calls if call.drafts and call.drafts[-1].turn.slots == {"command": "stop"}]
    assert len(stopped) >= 3
    assert all(len(call.replies) == 2 for call in stopped)  # so the next reply's echo is no caller either


def test_no_stops_the_reply_and_yes_does_not(over, said):
    assert len(over(ECHOES[0], said("no")[0]).replies) == 2
    assert len(over(ECHOES[0], said("yes")[0]).replies) == 1


@pytest.mark.parametrize("echo", [ECHOES[1], Echo(0, 0.25, in_room=True)])
def test_the_echo_alone_does_not_even_pause_it(over, echo):
    assert not over(echo, None).pauses
