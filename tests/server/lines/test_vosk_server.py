"""With the `websockets` library, which vosk-server's own Python clients use."""

import json
from contextlib import suppress

import pytest
import websockets
from aiohttp import WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from callframe.call.limits import Limits
from callframe.nbest import Hypothesis, TimedWord
from callframe.server.app import make_app as make_page_app
from callframe.server.call_manager import CallManager
from callframe.server.lines.vosk_protocol import VoskCommand, VoskOptions, VoskResults
from callframe.server.lines.vosk_server import make_app
from callframe.server.network.access import AccessControl

EOF, RESET = '{"eof" : 1}', '{"reset" : 1}'
QUESTION = "show me flights from boston to denver"


def heard(text, posterior):
    words = tuple(TimedWord(word, place, place + 1) for place, word in enumerate(text.split()))
    return Hypothesis(text, 100 * posterior, posterior, words)


N_BEST = [heard("to austin", 0.7), heard("to boston", 0.3)]


async def exchange(socket, messages):
    replies = []
    for message in messages:
        await socket.send(message)
        replies.append(json.loads(await socket.recv()))
    return replies


def pieces(samples, size):
    data = samples.tobytes()
    return [data[start : start + size] for start in range(0, len(data), size)]


async def test_each_piece_gets_a_reply_and_times_run_on_across_utterances(open_line, call_manager, speech):
    audio = speech(QUESTION, 16000, after=1.0)
    async with websockets.connect(await open_line("vosk-server", call_manager)) as socket:
        await socket.send('{ "config" : { "sample_rate" : 16000.0, "model": "/nowhere" } }')
        replies = await exchange(socket, [*pieces(audio, 6401) * 2, b"", EOF])
        await socket.wait_closed()
    assert socket.close_code == 1000
    first, second, last = [reply for reply in replies if "partial" not in reply]
    assert (first["text"], second["text"], last) == (QUESTION, QUESTION, {"text": ""})
    assert any("boston" in reply.get("partial", "") for reply in replies)
    assert second["result"][0]["start"] - first["result"][0]["start"] == pytest.approx(
        len(audio) / 16000, abs=0.15
    )
    assert all(0 < word["conf"] <= 1 for word in first["result"])


async def test_alternatives_at_the_default_rate_and_a_reset(open_line, call_manager, speech):
    async with websockets.connect(await open_line("vosk-server", call_manager) + "/any/path") as socket:
        await socket.send(json.dumps({"config": {"max_alternatives": 3}}))
        await socket.send(json.dumps({"config": {"words": False}}))
        *_, result, empty = await exchange(
            socket, [*pieces(speech(QUESTION, 8000, after=0.1), 3200), RESET, EOF]
        )
    assert result["alternatives"][0].keys() == {"text", "confidence"}
    assert result["alternatives"][0]["text"] == QUESTION
    assert len(result["alternatives"]) <= 3
    assert empty == {"alternatives": [{"text": "", "confidence": 1.0}]}


async def test_a_client_is_told_of_a_bad_rate_a_full_server_and_a_shutdown(open_line, services):
    call_manager = CallManager(services, Limits(max_calls=1))
    url = await open_line("vosk-server", call_manager)
    async with websockets.connect(url) as bad:
        await bad.send('{"config": {"sample_rate": 0}}')
        await bad.wait_closed()
    async with websockets.connect(url) as first, websockets.connect(url) as second:
        await second.wait_closed()
        await call_manager.close()
        await first.wait_closed()
    assert (bad.close_code, bad.close_reason) == (1008, "Cannot read config.sample_rate.")
    assert (second.close_code, first.close_code) == (1013, 1001)


def test_a_word_s_confidence_is_the_share_of_the_list_that_has_it():
    assert VoskResults(VoskOptions()).result(N_BEST, 10)["result"] == [
        {"word": "to", "start": 10, "end": 11, "conf": 1.0},
        {"word": "austin", "start": 11, "end": 12, "conf": 0.7},
    ]


@pytest.mark.parametrize(
    ("phrases", "text"), [(["to boston"], "to boston"), (["to", "[unk]"], "to [unk]"), (["yes no"], "")]
)
def test_only_words_of_the_phrase_list_come_back(phrases, text):
    assert VoskResults(VoskOptions(phrase_list=phrases)).result(N_BEST, 0)["text"] == text


@given(
    st.dictionaries(
        st.sampled_from(list(VoskOptions.model_fields)),
        st.none() | st.floats() | st.integers() | st.text() | st.lists(st.text()),
    )
)
def test_any_configuration_is_refused_or_works(config):
    with suppress(ValidationError):
        options = VoskCommand.model_validate_json(json.dumps({"config": config})).config
        assert 4000 <= options.sample_rate <= 192_000
        assert VoskResults(options).result(N_BEST, 0).keys() & {"text", "alternatives"}


async def test_a_phrase_list_is_searched_in_place_of_the_domain(open_line, call_manager, speech):
    url = await open_line("vosk-server", call_manager)
    for phrases, words, text in [
        (["purple elephant garden zero", "[unk]"], "purple garden zero elephant", None),
        (["<eps> #0 zzqx", "\x00"], "garden", ""),
        ([], QUESTION, None),
    ]:
        async with websockets.connect(url) as socket:
            await socket.send(json.dumps({"config": {"phrase_list": phrases, "sample_rate": 16000.0}}))
            *_, result = await exchange(socket, [*pieces(speech(words, 16000, after=0.1), 8000), EOF])
        assert result["text"] == (words if text is None else text)


async def test_a_client_that_offers_a_subprotocol_is_served_with_no_warning(open_line, call_manager, caplog):
    async with websockets.connect(
        await open_line("vosk-server", call_manager), subprotocols=["ws"]
    ) as socket:
        assert await exchange(socket, [EOF]) == [{"text": ""}]
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize(("allowed", "status"), [([], 403), (["null"], 101)])
async def test_a_page_from_a_file_may_be_allowed_here_but_never_on_the_page_s_port(
    call_manager, allowed, status
):
    async def answer(app, path):
        async with TestClient(TestServer(app)) as client:
            try:
                await (await client.ws_connect(path, origin="null")).close()
            except WSServerHandshakeError as error:
                return error.status
            return 101

    assert await answer(make_app(call_manager, AccessControl(), allowed), "/") == status
    assert await answer(make_page_app(call_manager, AccessControl(), allowed), "/call") == 403
