"""The real VAD, recogniser and state machine, with the reply coming back down a simulated line."""

import pytest
from benchmarks._echoes import RATE, REPLY, Echo, call_over_echo, read_word
from corpora import CORPORA, read_lines

HUMAN = CORPORA / "speech" / "human"
ECHOES = [Echo(-12, 0.06, in_room=True), Echo(-6, 0.6, in_room=False)]


@pytest.fixture(scope="module")
def over(services, speech):
    reply = speech(REPLY, RATE, before=0, after=0)
    return lambda echo, word: call_over_echo(services.agent, services.recogniser, reply, echo, word, at=2)


@pytest.fixture(scope="module")
def said():
    if not HUMAN.exists():
        pytest.skip("no recorded words: set CALLFRAME_CORPORA to the folder that holds speech/human/")
    lines = read_lines(HUMAN / "manifest.jsonl")
    return lambda text: [read_word(HUMAN / line["audio"]) for line in lines if line["text"] == text][:4]


@pytest.mark.parametrize("echo", ECHOES)
def test_a_real_caller_s_stop_is_heard(over, said, echo):
    calls = [over(echo, word) for word in said("stop")]
    stopped = [call for call in calls if call.drafts and call.drafts[-1].turn.slots == {"command": "stop"}]
    assert len(stopped) >= 3
    assert all(len(call.replies) == 2 for call in stopped)  # so the next reply's echo is no caller either


def test_wait_stops_the_reply_and_yes_does_not(over, said, speech):
    assert len(over(ECHOES[0], speech("Wait!", RATE, before=0, after=0)).replies) == 2
    assert len(over(ECHOES[0], said("yes")[0]).replies) == 1


@pytest.mark.parametrize("echo", [*ECHOES, Echo(0, 0.25, in_room=True)])
def test_the_echo_alone_does_not_even_pause_it(over, echo):
    assert not over(echo, None).pauses
