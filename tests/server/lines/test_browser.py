"""The browser line's wire format."""

import asyncio
import json
from contextlib import suppress

import numpy as np
import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from callframe.call.line import DtmfInput, EndReason, LineError, MicrophoneState, TextInput
from callframe.call.screen import TurnAnswered
from callframe.server.lines.browser import MAX_TABLE_ROWS, BrowserLine, read_message, write_screen_event
from callframe.server.network.websocket import WebSocketWriter
from callframe.turn import Turn


def test_messages_are_read():
    assert read_message(b"\x01\x00\xff\xff").samples.tolist() == [1, -1]
    assert read_message('{"type": "text", "text": " <b>hello "}') == TextInput("<b>hello")
    assert read_message('{"type": "key", "key": "#"}') == DtmfInput("#")
    assert read_message('{"type": "microphone", "in_use": true}') == MicrophoneState(in_use=True)
    assert read_message('{"type": "ping"}') is None


@pytest.mark.parametrize(
    "data",
    [
        b"odd",
        "",
        "[" * 30_000,
        '{"type": "dance"}',
        '{"type": "text", "text": " "}',
        '{"type": "text", "text": "\\ud800"}',
        json.dumps({"type": "text", "text": "a" * 501}),
        '{"type": "key", "key": "1\\n"}',
        '{"type": "microphone", "in_use": "no"}',
    ],
    ids=lambda data: repr(data[:40]),
)
def test_bad_messages_are_refused(data):
    with pytest.raises(LineError, match="bad_message"):
        read_message(data)


FIELDS = st.dictionaries(
    st.sampled_from(["type", "text", "key", "in_use"]),
    st.sampled_from(["text", "key", "microphone", None, True, 1, []]) | st.text(),
)


@given(st.binary() | st.text() | FIELDS.map(json.dumps))
def test_any_message_is_read_or_refused(data):
    with suppress(LineError):
        assert read_message(data)


def test_a_long_result_is_counted_not_sent():
    rows = [{"n": str(number)} for number in range(5000)]
    turn = write_screen_event(
        TurnAnswered(1, Turn("answer", "Many.", rows=rows, table=rows, picks=["it"] * 5000))
    )["turn"]
    assert len(turn["picks"]) == MAX_TABLE_ROWS
    assert (turn["row_count"], turn["table"]) == (5000, rows[:MAX_TABLE_ROWS])
    assert "rows" not in turn


async def test_a_client_that_never_reads_is_cut_off():
    ending = asyncio.get_running_loop().create_future()

    async def handle(request):
        async def talk_on():
            while True:
                line.play(np.zeros(16000, np.int16))
                await asyncio.sleep(0)

        async with WebSocketWriter(request, 1000) as connection:
            line = BrowserLine(connection)
            talking = asyncio.create_task(talk_on())
            try:
                [event async for event in line.inputs()]
            except LineError as error:
                ending.set_result(error.reason)
            talking.cancel()
            await line.hang_up(EndReason.NOT_READING)
        return connection.socket

    app = web.Application()
    app.router.add_get("/", handle)
    runner = web.AppRunner(app)  # the test server would cancel the handler, which the real one does not
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    _, writer = await asyncio.open_connection(*runner.addresses[0])
    writer.write(
        b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert await asyncio.wait_for(ending, 30) is EndReason.NOT_READING
    writer.close()
    await runner.cleanup()
