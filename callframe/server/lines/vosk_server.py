"""Recognition alone, for clients of vosk-server. A connection is no call, but it counts as one."""

import socket
import ssl
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

import numpy as np
from aiohttp import WSMsgType, web
from pydantic import ValidationError

from callframe.asr.recogniser import Recogniser
from callframe.audio.vad import FRAME_SECONDS, VoiceActivityDetector
from callframe.call.line import EndReason, LineError
from callframe.server.call_manager import CallManager
from callframe.server.lines.vosk_protocol import VoskCommand, VoskOptions, VoskResults
from callframe.server.network.access import AccessControl
from callframe.server.network.guards import guard, password_of, refusal
from callframe.server.network.listening import local_url
from callframe.server.network.sites import open_site
from callframe.server.network.websocket import WebSocketWriter
from callframe.server.probes import turn_away_if_stopping
from callframe.util.threads import WorkerThread, log_failure

KIND = "vosk-server"
MAX_MESSAGE_BYTES = 1_048_576  # as vosk-server's own
PAUSE_SECONDS = 0.5  # after speech; this and the next two are Kaldi's usual rules
SILENCE_SECONDS = 5.0
UTTERANCE_SECONDS = 20.0
SPEECH = 0.5  # a frame's probability


class Transcriber:
    """One connection's audio. Its calls block."""

    def __init__(self, recogniser: Recogniser, options: VoskOptions) -> None:
        self._rate = round(options.sample_rate)
        self._results = VoskResults(options)
        self._session = recogniser.listen(self._rate, options.phrases)
        self._detector = VoiceActivityDetector(self._rate)
        self._odd_byte = b""
        self._began = self._now = self._quiet = 0.0
        self._spoke = False

    def feed(self, data: bytes) -> dict[str, Any]:
        data = self._odd_byte + data
        samples = np.frombuffer(data, "<i2", len(data) // 2).astype(np.int16)
        self._odd_byte = data[samples.nbytes :]
        self._now += len(samples) / self._rate
        partial = self._session.feed(samples)
        for frame in self._detector.feed(samples):
            self._spoke |= frame.speech >= SPEECH
            self._quiet = 0.0 if frame.speech >= SPEECH else self._quiet + FRAME_SECONDS
        paused = self._quiet >= (PAUSE_SECONDS if self._spoke else SILENCE_SECONDS)
        if paused or self._now - self._began >= UTTERANCE_SECONDS:
            return self.finish()
        return self._results.partial(partial)

    def finish(self) -> dict[str, Any]:
        began, self._began, self._quiet, self._spoke = self._began, self._now, 0.0, False
        return self._results.result(self._session.finish(), began)

    def close(self) -> None:
        self._session.close()


async def transcribe(connection: WebSocketWriter, recogniser: Recogniser) -> None:
    """Exactly one reply to each message but a configuration, which counts only before the first audio."""
    worker, options = WorkerThread("asr"), VoskOptions()
    transcriber: Transcriber | None = None
    try:
        async for message in connection.socket:
            if message.type is WSMsgType.ERROR:
                return
            command = (
                VoskCommand.model_validate_json(message.data) if message.type is WSMsgType.TEXT else None
            )
            if command and command.config:
                options = options.model_copy(update=command.config.model_dump(exclude_unset=True))
                continue
            transcriber = transcriber or await worker.run(Transcriber, recogniser, options)
            if command and (command.eof or command.reset):
                connection.send(await worker.run(transcriber.finish))
            else:
                connection.send(await worker.run(transcriber.feed, b"" if command else message.data))
            if command and command.eof:
                return
    finally:
        if transcriber:
            worker.run(transcriber.close)
        worker.close()


def make_app(
    call_manager: CallManager, access: AccessControl, allowed_hosts: Collection[str]
) -> web.Application:
    async def connect(request: web.Request) -> web.WebSocketResponse:
        if not access.admits(request.remote, [password_of(request), request.match_info["path"]]):
            raise refusal(access)
        turn_away_if_stopping(call_manager, KIND)
        async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
            await connection.close(*await serve(connection))
        return connection.socket

    async def serve(connection: WebSocketWriter) -> tuple[EndReason, str]:
        try:
            with call_manager.admit(KIND) as admission:
                work = transcribe(connection, admission.services.recogniser)
                await admission.wait_for(work, call_manager.limits.max_call_seconds)
            return EndReason.HUNG_UP, ""
        except LineError as error:
            return error.reason, error.reason.message
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"][:2])) or "the message"
            return EndReason.BAD_MESSAGE, f"Cannot read {place}."
        except Exception as error:
            log_failure("the recogniser", error)
            return EndReason.FAILED, EndReason.FAILED.message

    app = web.Application(middlewares=[guard(allowed_hosts, serves_files=True)])
    app.add_routes([web.get("/{path:.*}", connect, allow_head=False)])
    return app


@asynccontextmanager
async def open_vosk_server(
    listener: socket.socket,
    access: AccessControl,
    allowed_hosts: Collection[str],
    call_manager: CallManager,
    *,
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[str]:
    async with open_site(make_app(call_manager, access, allowed_hosts), listener, tls):
        yield f"vosk-server: {local_url('ws', listener, tls)}"
