"""A WebSocket that can be written to without waiting, as a line must."""

import asyncio
import json
from contextlib import suppress
from typing import Any, Self

from aiohttp import WSCloseCode, web

from callframe.call.line import EndReason
from callframe.server.network.deferring import defer_reading

MAX_UNSENT_BYTES = 1_000_000
HEARTBEAT_SECONDS = 20
CLOSING_SECONDS = 2

_CLOSE_CODES = {
    EndReason.BUSY: WSCloseCode.TRY_AGAIN_LATER,
    EndReason.TOO_FAST: WSCloseCode.POLICY_VIOLATION,
    EndReason.BAD_MESSAGE: WSCloseCode.POLICY_VIOLATION,
    EndReason.NOT_READING: WSCloseCode.POLICY_VIOLATION,
    EndReason.SHUTDOWN: WSCloseCode.GOING_AWAY,
    EndReason.FAILED: WSCloseCode.INTERNAL_ERROR,
}


class WebSocketWriter:
    def __init__(self, request: web.Request, max_message_bytes: int) -> None:
        self._request = request
        # aiohttp refuses a message as long as its limit. Compression would cost much and gain little.
        self.socket = web.WebSocketResponse(
            max_msg_size=max_message_bytes + 1, compress=False, heartbeat=HEARTBEAT_SECONDS
        )
        self._outbox: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._unsent_bytes = 0
        self.overflowed = False  # the other end stopped reading, and was cut off

    async def __aenter__(self) -> Self:
        await self.socket.prepare(self._request)
        self._writing = asyncio.create_task(self._write())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writing.cancel()

    def send(self, message: bytes | dict[str, Any]) -> None:
        data = message if isinstance(message, bytes) else json.dumps(message, default=str)
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self.overflowed = True
            self._cut_off()
        else:
            self._unsent_bytes += len(data)
            self._outbox.put_nowait(data)

    def defer_reading(self, until: float) -> None:
        defer_reading(self._request.transport, until)

    async def close(self, ending: EndReason, explanation: str = "") -> None:
        try:
            async with asyncio.timeout(CLOSING_SECONDS):
                await self._outbox.join()
                code = _CLOSE_CODES.get(ending, WSCloseCode.OK)
                await self.socket.close(code=code, message=explanation.encode())
        except TimeoutError:
            self._cut_off()

    def _cut_off(self) -> None:
        if self._request.transport:
            self._request.transport.abort()

    async def _write(self) -> None:
        while True:
            data = await self._outbox.get()
            with suppress(ConnectionError):  # the reading side ends the call
                await (self.socket.send_str(data) if isinstance(data, str) else self.socket.send_bytes(data))
            self._unsent_bytes -= len(data)
            self._outbox.task_done()
