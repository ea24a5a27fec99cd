"""Sends a recording, or a stretch of it, as a two-channel WAV file. Only the part asked for is decoded."""

import asyncio
import struct
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web

from callframe.db.store.calls.recordings import Recordings
from callframe.errors import CallframeError

SECONDS_AT_ONCE = 20

_FRAME_BYTES = 4
_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")


@dataclass(frozen=True)
class _Wave:
    recordings: Recordings
    call_id: str
    rate: int
    frames: range  # of the whole call

    @property
    def size(self) -> int:
        return _HEADER.size + _FRAME_BYTES * len(self.frames)

    def read(self, start: int, stop: int) -> bytes:
        """The file's bytes from one offset to another."""
        pcm = (16, 1, 2, self.rate, self.rate * _FRAME_BYTES, _FRAME_BYTES, 16)
        header = _HEADER.pack(
            b"RIFF", self.size - 8, b"WAVE", b"fmt ", *pcm, b"data", self.size - _HEADER.size
        )
        begin, end = (max(offset - _HEADER.size, 0) for offset in (start, stop))
        frames = self.frames[begin // _FRAME_BYTES : -(-end // _FRAME_BYTES)]
        found = self.recordings.read(self.call_id, frames.start / self.rate, frames.stop / self.rate)
        sound = found[0].astype("<i2").tobytes() if found else b""
        return header[start:stop] + sound[begin % _FRAME_BYTES :][: end - begin].ljust(end - begin, b"\0")


async def send_recording(request: web.Request, recordings: Recordings, call_id: str) -> web.StreamResponse:
    """The query's `start` and `end` are seconds into the call."""
    wave = await asyncio.to_thread(_open, recordings, call_id, *map(request.query.get, ("start", "end")))
    if wave is None:
        raise web.HTTPNotFound(text="There is no such recording.")
    try:
        wanted = request.http_range
    except ValueError:  # HTTP lets a server ignore a range that it cannot read, or several
        wanted = slice(None)
    if not (part := range(wave.size)[wanted]):
        raise web.HTTPRequestRangeNotSatisfiable(headers={"Content-Range": f"bytes */{wave.size}"})
    response = web.StreamResponse(headers={"Accept-Ranges": "bytes", "Content-Type": "audio/wav"})
    response.content_length = len(part)
    if wanted.start is not None:
        response.set_status(206)
        response.headers["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{wave.size}"
    await response.prepare(request)
    step = SECONDS_AT_ONCE * wave.rate * _FRAME_BYTES
    with suppress(ConnectionError):  # a player drops the request whenever it seeks
        for start in part[::step] if request.method == "GET" else ():
            await response.write(await asyncio.to_thread(wave.read, start, min(start + step, part.stop)))
    return response


def _open(recordings: Recordings, call_id: str, start: str | None, end: str | None) -> _Wave | None:
    seconds = recordings.seconds(call_id)
    if not (last := recordings.read(call_id, max(seconds - 0.01, 0))):
        return None
    rate = last[1]
    try:
        first, stop = (
            round(rate * min(max(float(text), 0), seconds)) for text in (start or 0, end or seconds)
        )
    except ValueError as error:
        raise CallframeError("start and end are seconds into the call") from error
    return _Wave(recordings, call_id, rate, range(first, stop))
