"""The browser's line: PCM and JSON over a WebSocket. docs/browser.md describes the protocol."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from time import monotonic
from typing import Annotated, Any, Literal

import numpy as np
from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from callframe.audio.samples import Samples
from callframe.server.limits import Allowance
from callframe.server.line import Audio, Ending, Input, Key, Line, LineError, Microphone, Typed
from callframe.server.screen import Activity, Answered, Partial, Problem, Sight, Timed
from callframe.turn import Turn

RATE = 16_000
MAX_MESSAGE_BYTES = 32_768  # a second of audio
MAX_TEXT_CHARACTERS = 500
MAX_SPEED = 2  # seconds of audio a second
AUDIO_BURST_SECONDS = 15  # held up on the way, then delivered at once
MAX_TURNS_A_SECOND, TURN_BURST = 2, 20  # typed and keyed
MAX_MESSAGES_A_SECOND, MESSAGE_BURST = 200, 2_000
MAX_UNSENT_BYTES = 1_000_000
MAX_HYPOTHESES = 10
MAX_TABLE_ROWS = 50
HEARTBEAT_SECONDS = 20
CLOSING_SECONDS = 2

_CLOSE_CODES = {
    Ending.BUSY: WSCloseCode.TRY_AGAIN_LATER,
    Ending.TOO_FAST: WSCloseCode.POLICY_VIOLATION,
    Ending.BAD_MESSAGE: WSCloseCode.POLICY_VIOLATION,
    Ending.NOT_READING: WSCloseCode.POLICY_VIOLATION,
    Ending.SHUTDOWN: WSCloseCode.GOING_AWAY,
    Ending.FAILED: WSCloseCode.INTERNAL_ERROR,
}


class _Text(BaseModel):
    type: Literal["text"]
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)
    ]


class _Key(BaseModel):
    type: Literal["key"]
    key: Annotated[str, StringConstraints(pattern=r"^[0-9*#]$")]


class _Microphone(BaseModel):
    type: Literal["microphone"]
    in_use: bool


_Message = _Text | _Key | _Microphone
_MESSAGE: TypeAdapter[_Message] = TypeAdapter(Annotated[_Message, Field(discriminator="type")])


def read_message(data: str | bytes) -> Input:
    if isinstance(data, bytes):
        if len(data) % 2:
            raise LineError(Ending.BAD_MESSAGE)
        return Audio(np.frombuffer(data, "<i2").astype(np.int16))
    try:
        message = _MESSAGE.validate_json(data, strict=True)
    except ValidationError:
        raise LineError(Ending.BAD_MESSAGE) from None
    match message:
        case _Text():
            return Typed(message.text)
        case _Key():
            return Key(message.key)
        case _Microphone():
            return Microphone(message.in_use)


def write_sight(sight: Sight) -> dict[str, Any]:
    match sight:
        case Activity():
            return {"type": "activity", "activity": sight.value}
        case Partial(number, text):
            return {"type": "partial", "number": number, "text": text}
        case Answered(number, turn):
            return {"type": "turn", "number": number, "turn": _brief(turn)}
        case Timed(number, timings):
            return {"type": "timings", "number": number, "timings": timings}
        case Problem():
            return {"type": "problem", "code": sight.name.lower(), "message": sight.value}


def _brief(turn: Turn) -> dict[str, Any]:
    record = turn.to_json()
    rows = record.pop("rows")
    return record | {
        "row_count": None if rows is None else len(rows),
        "table": turn.table[:MAX_TABLE_ROWS],
        "hypotheses": record["hypotheses"][:MAX_HYPOTHESES],
        "readings": turn.readings[:MAX_HYPOTHESES],
    }


class BrowserLine(Line):
    kind = "browser"
    rate = RATE
    lead = 0.4

    def __init__(self, request: web.Request) -> None:
        self._request = request
        # aiohttp refuses a message as long as its limit. Compression would cost much and gain little.
        self.socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES + 1, compress=False, heartbeat=HEARTBEAT_SECONDS
        )
        self._outbox: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._unsent_bytes = 0
        self._overflowed = False

    async def open(self) -> None:
        await self.socket.prepare(self._request)
        self._writing = asyncio.create_task(self._write())

    async def inputs(self) -> AsyncIterator[Input]:
        audio = Allowance(MAX_SPEED, AUDIO_BURST_SECONDS, monotonic())
        turns = Allowance(MAX_TURNS_A_SECOND, TURN_BURST, monotonic())
        messages = Allowance(MAX_MESSAGES_A_SECOND, MESSAGE_BURST, monotonic())
        yield Microphone(in_use=False)
        async for message in self.socket:
            if message.type is WSMsgType.ERROR:
                raise LineError(Ending.HUNG_UP if isinstance(message.data, OSError) else Ending.BAD_MESSAGE)
            event, now = read_message(message.data), monotonic()
            seconds = len(event.samples) / RATE if isinstance(event, Audio) else 0
            is_turn = isinstance(event, Typed | Key)
            if not (messages.spend(1, now) and audio.spend(seconds, now) and turns.spend(is_turn, now)):
                raise LineError(Ending.TOO_FAST)
            yield event
        if self._overflowed:
            raise LineError(Ending.NOT_READING)

    def play(self, samples: Samples) -> None:
        self._send(samples.astype("<i2").tobytes())

    def stop_playing(self) -> None:
        self._send_json({"type": "stop"})

    def show(self, sight: Sight) -> None:
        self._send_json(write_sight(sight))

    async def hang_up(self, ending: Ending) -> None:
        self._send_json({"type": "ended", "reason": ending.value, "message": ending.message})
        try:
            async with asyncio.timeout(CLOSING_SECONDS):
                await self._outbox.join()
                await self.socket.close(code=_CLOSE_CODES.get(ending, WSCloseCode.OK))
        except TimeoutError:
            self._cut_off()
        finally:
            self._writing.cancel()

    def _send_json(self, message: dict[str, Any]) -> None:
        self._send(json.dumps(message, default=str))

    def _send(self, data: str | bytes) -> None:
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self._overflowed = True
            self._cut_off()
        else:
            self._unsent_bytes += len(data)
            self._outbox.put_nowait(data)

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
