"""The browser's line: PCM and JSON over a WebSocket. docs/reference/browser.md describes the protocol."""

from collections.abc import AsyncIterator
from time import monotonic
from typing import Annotated, Any, Literal

import numpy as np
from aiohttp import WSMsgType
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from callframe.audio.samples import Samples
from callframe.call.limits import TokenBucket
from callframe.call.line import (
    AudioInput,
    DtmfInput,
    EndReason,
    Line,
    LineError,
    LineInput,
    MicrophoneState,
    TextInput,
)
from callframe.call.screen import Activity, CallProblem, PartialResult, ScreenEvent, TurnAnswered, TurnTimed
from callframe.server.network.websocket import WebSocketWriter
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

TypedWords = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARACTERS)
]


class _Text(BaseModel):
    type: Literal["text"]
    text: TypedWords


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


def read_message(data: str | bytes) -> LineInput | None:
    """None for a ping."""
    if isinstance(data, bytes):
        if len(data) % 2:
            raise LineError(EndReason.BAD_MESSAGE)
        return AudioInput(np.frombuffer(data, "<i2").astype(np.int16))
    try:
        message = _MESSAGE.validate_json(data, strict=True)
    except ValidationError:
        raise LineError(EndReason.BAD_MESSAGE) from None
    match message:
        case _Text():
            return TextInput(message.text)
        case _Key():
            return DtmfInput(message.key)
        case _Microphone():
            return MicrophoneState(message.in_use)
        case _Ping():
            return None


def write_screen_event(screen_event: ScreenEvent) -> dict[str, Any]:
    match screen_event:
        case Activity():
            return {"type": "activity", "activity": screen_event.value}
        case PartialResult(number, text):
            return {"type": "partial", "number": number, "text": text}
        case TurnAnswered(number, turn):
            return {"type": "turn", "number": number, "turn": _brief(turn)}
        case TurnTimed(number, timings):
            return {"type": "timings", "number": number, "timings": timings}
        case CallProblem():
            return {"type": "problem", "code": screen_event.name.lower(), "message": screen_event.value}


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

    def __init__(self, connection: WebSocketWriter) -> None:
        self._connection = connection

    async def inputs(self) -> AsyncIterator[LineInput]:
        audio = TokenBucket(MAX_SPEED, AUDIO_BURST_SECONDS, monotonic())
        turns = TokenBucket(MAX_TURNS_A_SECOND, TURN_BURST, monotonic())
        messages = TokenBucket(MAX_MESSAGES_A_SECOND, MESSAGE_BURST, monotonic())
        yield MicrophoneState(in_use=False)
        async for message in self._connection.socket:
            if message.type is WSMsgType.ERROR:
                raise LineError(
                    EndReason.HUNG_UP if isinstance(message.data, OSError) else EndReason.BAD_MESSAGE
                )
            event, now = read_message(message.data), monotonic()
            seconds = len(event.samples) / RATE if isinstance(event, AudioInput) else 0
            is_turn = isinstance(event, TextInput | DtmfInput)
            if not (messages.spend(1, now) and audio.spend(seconds, now) and turns.spend(is_turn, now)):
                raise LineError(EndReason.TOO_FAST)
            if event is None:
                self._connection.send({"type": "pong"})
            else:
                yield event
        if self._connection.overflowed:
            raise LineError(EndReason.NOT_READING)

    def defer_inputs(self, until: float) -> None:
        self._connection.defer_reading(until)

    def play(self, samples: Samples) -> None:
        self._connection.send(samples.astype("<i2").tobytes())

    def stop_playing(self) -> None:
        self._connection.send({"type": "stop"})

    def show(self, screen_event: ScreenEvent) -> None:
        self._connection.send(write_screen_event(screen_event))

    async def hang_up(self, ending: EndReason) -> None:
        self._connection.send({"type": "ended", "reason": ending.value, "message": ending.message})
        await self._connection.close(ending)
