"""The browser's line: PCM and JSON over a WebSocket. docs/browser.md describes the protocol."""

from collections.abc import AsyncIterator
from time import monotonic
from typing import Annotated, Any, Literal

import numpy as np
from aiohttp import WSMsgType
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from callframe.audio.samples import Samples
from callframe.server.limits import Allowance
from callframe.server.line import Audio, Ending, Input, Key, Line, LineError, Microphone, Typed
from callframe.server.screen import Activity, Answered, Partial, Problem, Sight, Timed
from callframe.server.websocket import Connection
from callframe.turn import Turn

RATE = 16_000
MAX_MESSAGE_BYTES = 32_768  # a second of audio
MAX_TEXT_CHARACTERS = 500
MAX_SPEED = 2  # seconds of audio a second
AUDIO_BURST_SECONDS = 15  # held up on the way, then delivered at once
MAX_TURNS_A_SECOND, TURN_BURST = 2, 20  # typed and keyed
MAX_MESSAGES_A_SECOND, MESSAGE_BURST = 200, 2_000
MAX_HYPOTHESES = 10
MAX_TABLE_ROWS = 50

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)]


class _Text(BaseModel):
    type: Literal["text"]
    text: Words


class _Key(BaseModel):
    type: Literal["key"]
    key: Annotated[str, StringConstraints(pattern=r"^[0-9*#]$")]


class _Microphone(BaseModel):
    type: Literal["microphone"]
    in_use: bool


class _Ping(BaseModel):
    """A page cannot see the WebSocket's own pings."""

    type: Literal["ping"]


_Message = _Text | _Key | _Microphone | _Ping
_MESSAGE: TypeAdapter[_Message] = TypeAdapter(Annotated[_Message, Field(discriminator="type")])


def read_message(data: str | bytes) -> Input | None:
    """None for a ping."""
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
        case _Ping():
            return None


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
    record = turn.to_json(most_rows=0)
    del record["rows"], record["wizard"]
    return record | {
        "row_count": None if turn.rows is None else len(turn.rows),
        "table": turn.table[:MAX_TABLE_ROWS],
        "picks": turn.picks[:MAX_TABLE_ROWS],
        "hypotheses": record["hypotheses"][:MAX_HYPOTHESES],
        "readings": turn.readings[:MAX_HYPOTHESES],
    }


class BrowserLine(Line):
    kind = "browser"
    rate = RATE
    lead = 0.4
    has_screen = True

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def inputs(self) -> AsyncIterator[Input]:
        audio = Allowance(MAX_SPEED, AUDIO_BURST_SECONDS, monotonic())
        turns = Allowance(MAX_TURNS_A_SECOND, TURN_BURST, monotonic())
        messages = Allowance(MAX_MESSAGES_A_SECOND, MESSAGE_BURST, monotonic())
        yield Microphone(in_use=False)
        async for message in self._connection.socket:
            if message.type is WSMsgType.ERROR:
                raise LineError(Ending.HUNG_UP if isinstance(message.data, OSError) else Ending.BAD_MESSAGE)
            event, now = read_message(message.data), monotonic()
            seconds = len(event.samples) / RATE if isinstance(event, Audio) else 0
            is_turn = isinstance(event, Typed | Key)
            if not (messages.spend(1, now) and audio.spend(seconds, now) and turns.spend(is_turn, now)):
                raise LineError(Ending.TOO_FAST)
            if event is None:
                self._connection.send({"type": "pong"})
            else:
                yield event
        if self._connection.overflowed:
            raise LineError(Ending.NOT_READING)

    def play(self, samples: Samples) -> None:
        self._connection.send(samples.astype("<i2").tobytes())

    def stop_playing(self) -> None:
        self._connection.send({"type": "stop"})

    def show(self, sight: Sight) -> None:
        self._connection.send(write_sight(sight))

    async def hang_up(self, ending: Ending) -> None:
        self._connection.send({"type": "ended", "reason": ending.value, "message": ending.message})
        await self._connection.close(ending)
