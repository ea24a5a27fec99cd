"""Callers over TCP: the page's protocol, Twilio's and Asterisk's. They share no wire code with the server."""

import asyncio
import hmac
import json
import struct
import uuid
from base64 import b64decode, b64encode
from contextlib import suppress
from itertools import count
from time import monotonic
from urllib.parse import urlsplit
from xml.etree import ElementTree

import aiohttp
import numpy as np

from callers.caller import Caller
from callframe.audio import mulaw

TWILIO_URL = "https://line.example"  # only ever signed, never asked
TWILIO_TOKEN = "a-token-for-tests"


class Refused(Exception):
    """The call was not taken. The argument says how."""


class WebSocketCaller(Caller):
    rate = 16000

    async def _connect(self):
        self.messages = []  # the JSON ones
        session = await self._stack.enter_async_context(aiohttp.ClientSession())
        self.socket = await self._stack.enter_async_context(session.ws_connect(f"{self.address}/call"))
        await self.socket.send_json({"type": "microphone", "in_use": True})
        self._spawn(self._listen())

    async def press(self, key):
        await self.socket.send_json({"type": "key", "key": key})

    async def _transmit(self, samples):
        await self.socket.send_bytes(samples.astype("<i2").tobytes())

    async def _listen(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self._arrived(np.frombuffer(message.data, "<i2"), queued=True)
            elif message.type is aiohttp.WSMsgType.TEXT:
                self.messages.append(message.json())
                if self.messages[-1]["type"] == "stop":
                    self._drop_unplayed()
        self.ended.set()


def twilio_headers(url, fields=(), token=TWILIO_TOKEN):
    message = url + "".join(name + value for name, value in sorted(dict(fields).items()))
    return {"X-Twilio-Signature": b64encode(hmac.digest(token.encode(), message.encode(), "sha1")).decode()}


class TwilioCaller(Caller):
    """Plays Twilio's part, and that of the proxy between it and the port."""

    async def _connect(self):
        self._call, self._stream = f"CA{uuid.uuid4().hex}", f"MZ{uuid.uuid4().hex}"
        self._numbers, self._chunks = count(1), count(1)
        self.afterwards = None  # the TwiML that followed the stream
        self._session = await self._stack.enter_async_context(aiohttp.ClientSession())
        self._twiml = await self._ask(f"{TWILIO_URL}/voice")
        if (refusal := self._twiml.find("Reject")) is not None:
            raise Refused(refusal.get("reason"))
        url = self._twiml.find("Connect/Stream").get("url")
        connecting = self._session.ws_connect(self.address + urlsplit(url).path, headers=twilio_headers(url))
        self.socket = await self._stack.enter_async_context(connecting)
        await self.socket.send_json({"event": "connected", "protocol": "Call", "version": "1.0.0"})
        audio = {"encoding": "audio/x-mulaw", "sampleRate": 8000, "channels": 1}
        await self._send("start", streamSid=self._stream, callSid=self._call, mediaFormat=audio)
        self._spawn(self._listen())

    async def press(self, key):
        await self._send("dtmf", track="inbound_track", digit=key)

    async def _ask(self, url):
        fields = {"CallSid": self._call, "From": "+15550100", "To": "+15550199", "CallerName": ""}
        headers = twilio_headers(url, fields)
        async with self._session.post(
            self.address + urlsplit(url).path, data=fields, headers=headers
        ) as reply:
            reply.raise_for_status()
            return ElementTree.fromstring(await reply.text())

    async def _send(self, event, **body):
        numbered = {"event": event, "sequenceNumber": str(next(self._numbers)), "streamSid": self._stream}
        await self.socket.send_json(numbered | {event: body})

    async def _transmit(self, samples):
        chunk, payload = next(self._chunks), b64encode(mulaw.encode(samples)).decode()
        await self._send(
            "media", track="inbound", chunk=str(chunk), timestamp=str(20 * chunk), payload=payload
        )

    async def _listen(self):
        async for message in self.socket:
            body = json.loads(message.data)
            if body["streamSid"] != self._stream:
                continue
            if body["event"] == "media":
                self._arrived(mulaw.decode(b64decode(body["media"]["payload"])), queued=True)
            elif body["event"] == "clear":
                self._drop_unplayed()
            elif body["event"] == "mark":
                await asyncio.sleep(self._runs_dry - monotonic())
                await self._send("mark", **body["mark"])
        with suppress(aiohttp.ClientError):
            self.afterwards = await self._ask(self._twiml.find("Redirect").text)
        self.ended.set()


class AudioSocketCaller(Caller):
    async def _connect(self):
        host, _, port = self.address.rpartition(":")
        self._reader, self._writer = await asyncio.open_connection(host, int(port))
        self._stack.callback(self._writer.close)
        self.write_frame(0x01, uuid.uuid4().bytes)
        self._spawn(self._listen())

    def write_frame(self, kind, payload):
        self._writer.write(struct.pack(">BH", kind, len(payload)) + payload)

    async def press(self, key):
        self.write_frame(0x03, key.encode())

    async def _transmit(self, samples):
        self.write_frame(0x10, samples.astype("<i2").tobytes())

    async def _listen(self):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while (header := struct.unpack(">BH", await self._reader.readexactly(3)))[0] == 0x10:
                self._arrived(np.frombuffer(await self._reader.readexactly(header[1]), "<i2"))
        self.ended.set()
