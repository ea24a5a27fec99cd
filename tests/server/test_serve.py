"""`callframe serve`, from outside."""

import asyncio
import signal
import subprocess
import sys

import aiohttp
import pytest

from callframe.server.lines.browser import AUDIO_BURST_SECONDS, MAX_MESSAGE_BYTES, RATE, TURN_BURST
from tests.operating import receive


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def admitted(client, server):
    async def connect():
        """An earlier test's call may still be writing to the store."""
        async with asyncio.timeout(60):
            while not await receive(socket := await client.ws_connect(f"{server.url}/call"), "turn"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return socket

    return connect


async def test_health_and_the_page_s_headers(client, server):
    assert (await client.get(f"{server.url}/healthz")).status == 200
    page = await client.get(server.url)
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert "fictional" in await page.text()


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"Host": "rebound.example"}, False),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, False),
        ({"Origin": "https://elsewhere.example"}, False),
        ({"Origin": "null"}, False),
        ({"Host": "line.example", "Origin": "https://line.example"}, True),
        ({"Origin": "https://line.example"}, True),
    ],
)
async def test_host_and_origin_are_checked(client, server, headers, allowed):
    assert (await client.get(server.url, headers=headers)).status == (200 if allowed else 403)
    if allowed:
        await (await client.ws_connect(f"{server.url}/call", headers=headers)).close()
    else:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"{server.url}/call", headers=headers)


async def test_past_the_limit_a_caller_is_told_busy_until_another_leaves(client, server, admitted):
    calls = [await admitted() for _ in range(4)]
    extra = await client.ws_connect(f"{server.url}/call")
    assert (await extra.receive_json())["reason"] == "busy"
    assert (await extra.receive()).data == 1013
    await calls[0].close()
    await admitted()


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (["not json"], "bad_message"),
        ([bytes(2 * RATE)] * (3 * AUDIO_BURST_SECONDS), "too_fast"),
        (['{"type": "text", "text": "help"}'] * (3 * TURN_BURST), "too_fast"),
        ([b""] * 10_000, "too_fast"),
    ],
)
async def test_a_bad_client_is_told_why_and_another_call_goes_on(admitted, messages, reason):
    good, bad = await admitted(), await admitted()
    for message in messages:
        await (bad.send_str(message) if isinstance(message, str) else bad.send_bytes(message))
    assert (await receive(bad, "ended"))["reason"] == reason
    await good.send_json({"type": "text", "text": "flights from dallas to atlanta"})
    assert (await receive(good, "turn", number=1))["turn"]["row_count"] > 0


async def test_the_largest_message_is_taken_and_a_larger_one_refused(admitted):
    socket = await admitted()
    await socket.send_bytes(bytes(MAX_MESSAGE_BYTES))
    await socket.send_json({"type": "text", "text": "help"})
    assert await receive(socket, "turn", number=1)
    await socket.send_bytes(bytes(MAX_MESSAGE_BYTES + 2))
    await receive(socket, "nothing more")
    assert socket.close_code == 1009


def test_a_port_in_use_is_one_line_before_anything_is_loaded(server):
    port = server.url.rpartition(":")[2]
    command = [sys.executable, "-m", "callframe", "serve", f"--port={port}", "--domain=never-looked-for"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (
        1,
        f"callframe: port {port} is in use: choose another with --port\n",
    )


async def test_with_no_vosk_model_whisper_hears_and_a_signal_ends_the_call(client, start_server, speech):
    audio = speech("Show me flights from Philadelphia to San Francisco.", RATE)
    with start_server() as server:
        socket = await client.ws_connect(f"{server.url}/call")
        for start in range(0, len(audio), 1600):
            await socket.send_bytes(audio[start : start + 1600].tobytes())
        assert (
            "philadelphia to san francisco" in (await receive(socket, "turn", number=1))["turn"]["transcript"]
        )
        server.process.send_signal(signal.SIGINT)
        assert (await receive(socket, "ended"))["reason"] == "shutdown"
        await socket.close()
        assert server.process.wait(30) == 0
    call, turns = server.last_call()
    assert (call.line, call.end_reason, len(turns)) == ("browser", "shutdown", 2)
    log = server.log.read_text()
    assert "Whisper is listening alone" in log
    assert "philadelphia" not in log.lower()
    assert "Traceback" not in log
