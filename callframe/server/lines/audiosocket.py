"""Asterisk's AudioSocket line: frames of PCM over TCP. docs/how-to/asterisk.md has the dialplan."""

import asyncio
import socket
import struct
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

import numpy as np

from callframe.audio.playback import PACKET_SECONDS
from callframe.audio.samples import Resampler, Samples
from callframe.call.line import AudioInput, DtmfInput, EndReason, Line, LineError, LineInput
from callframe.server.call_manager import CallManager
from callframe.server.lines.telephone import HANDSHAKE_SECONDS, KEYS, NARROW_RATE, Throttle, busy_tone
from callframe.server.network.access import AccessControl
from callframe.server.network.deferring import defer_reading
from callframe.server.network.listening import local_address

HANG_UP, IDENTITY, KEY, AUDIO = 0x00, 0x01, 0x03, 0x10
MAX_UNSENT_BYTES = 160_000  # ten seconds
MAX_CATCH_UP_SECONDS = 0.1  # after a stall; Asterisk would pass a longer burst straight to the phone

_HEADER = struct.Struct(">BH")
_RATES = dict(enumerate((8000, 12000, 16000, 24000, 32000, 44100, 48000), AUDIO))
_PACKET_BYTES = 2 * round(NARROW_RATE * PACKET_SECONDS)


async def read_frame(reader: asyncio.StreamReader) -> tuple[int, bytes]:
    """Asterisk hangs up by closing, so the end of the stream reads as a hang-up."""
    try:
        kind, length = _HEADER.unpack(await reader.readexactly(_HEADER.size))
        return kind, await reader.readexactly(length)
    except (asyncio.IncompleteReadError, OSError):
        return HANG_UP, b""


def write_frame(kind: int, payload: bytes = b"") -> bytes:
    return _HEADER.pack(kind, len(payload)) + payload


class FrameDecoder:
    def __init__(self) -> None:
        self._resamplers: dict[int, Resampler] = {}

    def decode(self, kind: int, payload: bytes) -> LineInput | None:
        if kind == KEY and (digit := payload.decode("latin-1")) in KEYS:
            return DtmfInput(digit)
        if kind not in _RATES or len(payload) < 2:
            return None
        if kind not in self._resamplers:
            self._resamplers[kind] = Resampler(_RATES[kind], NARROW_RATE)
        samples = np.frombuffer(payload, "<i2", len(payload) // 2).astype(np.int16)
        return AudioInput(self._resamplers[kind].feed(samples))


class AudioSocketLine(Line):
    """Asterisk keeps no queue, so the queue is here, and leaves one packet at a time."""

    kind = "audiosocket"
    rate = NARROW_RATE
    lead = 0.2

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._queue = bytearray()
        self._ending = False
        self._stuck = False
        self._over = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._loop.call_soon(self._pace, monotonic() // PACKET_SECONDS * PACKET_SECONDS)  # as other calls do

    async def inputs(self) -> AsyncIterator[LineInput]:
        decoder, throttle = FrameDecoder(), Throttle(self.rate)
        while (frame := await read_frame(self._reader))[0] != HANG_UP:
            await throttle.admit(event := decoder.decode(*frame))
            if event:
                yield event
        if self._stuck:
            raise LineError(EndReason.NOT_READING)

    def defer_inputs(self, until: float) -> None:
        defer_reading(self._writer.transport, until)

    def play(self, samples: Samples) -> None:
        self._queue += samples.astype("<i2").tobytes()

    def stop_playing(self) -> None:
        self._queue.clear()

    async def hang_up(self, ending: EndReason) -> None:
        if ending is EndReason.BUSY:
            self.play(busy_tone())
        self._ending = True
        await self._over.wait()

    def _pace(self, due: float) -> None:
        """Silence is sent too, since Asterisk drops a call on which nothing moves. A task would cost more."""
        if self._writer.is_closing():
            self._over.set()
        elif self._ending and not self._queue:
            self._writer.write(write_frame(HANG_UP))
            self._over.set()
        elif self._writer.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._stuck = True
            self._writer.transport.abort()
            self._over.set()
        else:
            packet = bytes(self._queue[:_PACKET_BYTES]).ljust(_PACKET_BYTES, b"\0")
            del self._queue[:_PACKET_BYTES]
            self._writer.write(write_frame(AUDIO, packet))
            due += PACKET_SECONDS * max(1, (monotonic() - MAX_CATCH_UP_SECONDS - due) // PACKET_SECONDS)
            self._loop.call_at(due, self._pace, due)


@asynccontextmanager
async def open_audiosocket(
    listener: socket.socket, access: AccessControl, call_manager: CallManager
) -> AsyncIterator[str]:
    async def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            peer = writer.get_extra_info("peername")
            if peer and access.admits(peer[0]) and await _introduces_a_call(reader):
                writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                await call_manager.answer(AudioSocketLine(reader, writer))
        except asyncio.CancelledError:
            pass  # on shutdown; some versions of asyncio log a cancelled handler as a fault
        finally:
            writer.close()

    server = await asyncio.start_server(connected, sock=listener)
    try:
        yield f"AudioSocket: {local_address(listener)}"
    finally:
        server.close()


async def _introduces_a_call(reader: asyncio.StreamReader) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            return (await read_frame(reader))[0] == IDENTITY
    return False
