"""Twilio's line: Media Streams, which is mu-law in JSON over a WebSocket."""

import asyncio
from base64 import b64encode
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from aiohttp import WSMsgType
from pydantic import AliasPath, Base64Bytes, BaseModel, Field, TypeAdapter, ValidationError

from callframe.audio import mulaw
from callframe.audio.samples import Samples
from callframe.call.line import AudioInput, DtmfInput, EndReason, Line, LineError, LineInput
from callframe.call.options import CallOptions
from callframe.domain.departments import Department
from callframe.server.lines.caller_id import MAX_CHARACTERS
from callframe.server.lines.telephone import (
    BUSY_SECONDS,
    HANDSHAKE_SECONDS,
    KEYS,
    NARROW_RATE,
    Throttle,
    busy_tone,
)
from callframe.server.network.websocket import WebSocketWriter

MAX_MESSAGE_BYTES = 262_144
MAX_ID_CHARACTERS = 100

_LAST_MARK = "end"
_PLAYED_OUT = (EndReason.GOODBYE, EndReason.TRANSFERRED, EndReason.BUSY)


class StartMessage(BaseModel):
    event: Literal["start"]
    stream: str = Field(validation_alias=AliasPath("start", "streamSid"), max_length=MAX_ID_CHARACTERS)
    call: str = Field(validation_alias=AliasPath("start", "callSid"), max_length=MAX_ID_CHARACTERS)
    caller: str | None = Field(None, validation_alias=AliasPath("start", "customParameters", "caller"))
    returning: bool = Field(False, validation_alias=AliasPath("start", "customParameters", "returning"))
    unreached: str = Field("", validation_alias=AliasPath("start", "customParameters", "unreached"))


class MediaMessage(BaseModel):
    event: Literal["media"]
    track: Literal["inbound"] = Field("inbound", validation_alias=AliasPath("media", "track"))
    chunk: int | None = Field(None, validation_alias=AliasPath("media", "chunk"))
    payload: Base64Bytes = Field(validation_alias=AliasPath("media", "payload"))


class DtmfMessage(BaseModel):
    event: Literal["dtmf"]
    number: int | None = Field(None, validation_alias="sequenceNumber")
    digit: str = Field(validation_alias=AliasPath("dtmf", "digit"))


class MarkMessage(BaseModel):
    event: Literal["mark"]


class StopMessage(BaseModel):
    event: Literal["stop"]


TwilioMessage = StartMessage | MediaMessage | DtmfMessage | MarkMessage | StopMessage
_MESSAGE: TypeAdapter[TwilioMessage] = TypeAdapter(Annotated[TwilioMessage, Field(discriminator="event")])


def read_message(data: str | bytes) -> TwilioMessage | None:
    """None for one that is malformed, or of a kind that says nothing to a call."""
    try:
        return _MESSAGE.validate_json(data)
    except ValidationError:
        return None


@dataclass
class SequenceFilter:
    """Drops messages that come twice or a little late. A larger step back is a new count."""

    WINDOW = 50
    latest: int | None = None

    def is_new(self, number: int | None) -> bool:
        if number is not None and self.latest is not None and 0 <= self.latest - number < self.WINDOW:
            return False
        self.latest = number
        return True


class TwilioLine(Line):
    kind = "twilio"
    rate = NARROW_RATE
    lead = 0.4

    def __init__(
        self,
        connection: WebSocketWriter,
        start: StartMessage,
        note_transfer: Callable[[str, Department], None] | None,
    ) -> None:
        """`note_transfer` notes a call's id for the webhook, which Twilio asks once the stream has closed."""
        self._connection = connection
        self._start = start
        self.options = CallOptions(caller=start.caller[:MAX_CHARACTERS] if start.caller else None)
        self.after_failed_transfer, self.unreached = start.returning, start.unreached
        self._note_transfer = None if start.returning else note_transfer
        self.can_transfer = self._note_transfer is not None

    async def inputs(self) -> AsyncIterator[LineInput]:
        throttle, chunks, presses = Throttle(self.rate), SequenceFilter(), SequenceFilter()
        async for message in _messages(self._connection):
            event: LineInput | None = None
            match message:
                case MediaMessage() if chunks.is_new(message.chunk):
                    event = AudioInput(mulaw.decode(message.payload))
                case DtmfMessage() if message.digit in KEYS and presses.is_new(message.number):
                    event = DtmfInput(message.digit)
            await throttle.admit(event)
            if event:
                yield event
        if self._connection.overflowed:
            raise LineError(EndReason.NOT_READING)

    def defer_inputs(self, until: float) -> None:
        self._connection.defer_reading(until)

    def play(self, samples: Samples) -> None:
        self._send("media", media={"payload": b64encode(mulaw.encode(samples)).decode()})

    def stop_playing(self) -> None:
        self._send("clear")

    async def transfer(self, department: Department) -> bool:
        if self._note_transfer:
            self._note_transfer(self._start.call, department)
        return self.can_transfer

    async def hang_up(self, ending: EndReason) -> None:
        if ending is EndReason.BUSY:
            self.play(busy_tone())
        if ending in _PLAYED_OUT:  # closing would drop what Twilio still holds
            self._send("mark", mark={"name": _LAST_MARK})
            await _first(self._connection, MarkMessage, BUSY_SECONDS + 1)
        await self._connection.close(ending)

    def _send(self, event: str, **fields: Any) -> None:
        self._connection.send({"event": event, "streamSid": self._start.stream, **fields})


async def read_start(connection: WebSocketWriter) -> StartMessage | None:
    message = await _first(connection, StartMessage, HANDSHAKE_SECONDS)
    return message if isinstance(message, StartMessage) else None


async def _first(
    connection: WebSocketWriter, kind: type[TwilioMessage], seconds: float
) -> TwilioMessage | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for message in _messages(connection):
                if isinstance(message, kind):
                    return message
    return None


async def _messages(connection: WebSocketWriter) -> AsyncIterator[TwilioMessage | None]:
    async for frame in connection.socket:
        message = read_message(frame.data) if frame.type is WSMsgType.TEXT else None
        if isinstance(message, StopMessage):
            return
        yield message
