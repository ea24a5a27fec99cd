import asyncio
import socket
from time import monotonic

import pytest

from callframe.server.network.deferring import defer_reading


@pytest.fixture
async def ends():
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=ours)
    with theirs:
        yield reader, writer.transport, theirs
    writer.close()


async def test_what_is_sent_meanwhile_comes_in_one_read(ends):
    reader, transport, theirs = ends
    defer_reading(transport, until := monotonic() + 0.05)
    reading = asyncio.create_task(reader.read(10))
    theirs.send(b"a")
    await asyncio.sleep(0)
    theirs.send(b"b")
    assert await reading == b"ab"
    assert monotonic() >= until


async def test_a_transport_that_was_paused_for_a_flood_stays_paused(ends):
    _, transport, _ = ends
    transport.pause_reading()
    defer_reading(transport, monotonic())
    await asyncio.sleep(0.01)
    assert not transport.is_reading()
