"""Lets a wizard reach the calls of every worker and server that shares the store.

Each process listens on a port of its own, and leaves its address and a random key in the store.
"""

import asyncio
import hashlib
import re
import secrets
import socket
import ssl
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from callframe.call.line import EndReason
from callframe.call.wizard.session import ConsoleMessage
from callframe.db.store.servers import RENEW_SECONDS, Peer, Servers
from callframe.db.urls import database_url
from callframe.errors import CallframeError, StoreError
from callframe.server.call_manager import CallManager
from callframe.server.network.access import same_secret
from callframe.server.network.listening import authority, take_port
from callframe.server.network.sites import open_site
from callframe.server.network.websocket import HEARTBEAT_SECONDS, WebSocketWriter
from callframe.server.tasks import background_tasks
from callframe.studio.wizard.console import (
    LOGIN_ENDED,
    MAX_MESSAGE_BYTES,
    LoginCheck,
    LoginEnded,
    attend,
    find_call,
    frames_from,
    live_calls,
)
from callframe.util.threads import log_failure

ANSWER_SECONDS = 2

_KEY = "X-Callframe-Key"
_CERTIFICATE = re.compile(f"{ssl.PEM_HEADER}.*?{ssl.PEM_FOOTER}", re.DOTALL)


@asynccontextmanager
async def open_peer_site(
    call_manager: CallManager,
    host: str,
    advertised: str | None,
    tls: ssl.SSLContext | None,
    certificate: Path | None,
) -> AsyncIterator[None]:
    """All who share an SQLite store are on this machine, so then it listens on loopback alone."""
    location = call_manager.services.agent.settings.store
    is_shared = location and database_url(location).get_backend_name() != "sqlite"
    name, port = _name_and_port(advertised)
    with take_port(host if is_shared or name else "127.0.0.1", port, "--peer-address") as listener:
        bound, port = listener.getsockname()[:2]
        name = name or (socket.gethostname() if ip_address(bound).is_unspecified else bound)
        fingerprint = _fingerprint(certificate) if tls and certificate else None
        peer = Peer(uuid.uuid4().hex, authority(name, port), secrets.token_urlsafe(), fingerprint)
        servers = Servers(call_manager.services.store)
        async with open_site(_make_app(call_manager, peer.key), listener, tls):
            await _announce(servers, peer)
            try:
                async with background_tasks(_keep_announcing(servers, peer)):
                    yield
            finally:
                with suppress(StoreError):  # it lapses
                    await asyncio.to_thread(servers.withdraw, peer)


async def calls_at(peer: Peer) -> list[ConsoleMessage] | None:
    """None if it does not answer."""
    try:
        async with _client(peer) as client, asyncio.timeout(ANSWER_SECONDS), client.get("/calls") as response:
            return [call | {"server": peer.id} for call in await response.json()]
    except (aiohttp.ClientError, TimeoutError):
        return None


async def relay(
    request: web.Request, peer: Peer, call_id: str, name: str, logged_in: LoginCheck
) -> web.WebSocketResponse:
    """Joins a wizard's connection to a call in another process."""
    query = {"id": call_id, "name": name, "mode": request.query.get("mode", "")}
    async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as console, _client(peer) as client:
        with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
            async with (
                client.ws_connect("/call", params=query, heartbeat=HEARTBEAT_SECONDS) as upstream,
                background_tasks(_forward(console, upstream, logged_in)),
            ):
                async for frame in upstream:
                    if frame.type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                        console.send(frame.data if isinstance(frame.data, bytes) else frame.json())
        await console.close(EndReason.HUNG_UP)
    return console.socket


async def _forward(
    console: WebSocketWriter, upstream: aiohttp.ClientWebSocketResponse, logged_in: LoginCheck
) -> None:
    try:
        async for frame in frames_from(console, logged_in):
            await upstream.send_str(frame.data if isinstance(frame.data, str) else "")
    except LoginEnded:
        console.send({"type": "ended", "message": LOGIN_ENDED})
    except ConnectionError:
        pass
    await upstream.close()


def _client(peer: Peer) -> aiohttp.ClientSession:
    """The certificate is known from the store, so it need not name the address."""
    pinned: Any = aiohttp.Fingerprint(bytes.fromhex(peer.fingerprint)) if peer.fingerprint else True
    return aiohttp.ClientSession(
        f"{'https' if peer.fingerprint else 'http'}://{peer.address}",
        connector=aiohttp.TCPConnector(ssl=pinned),
        headers={_KEY: peer.key},
        timeout=aiohttp.ClientTimeout(connect=ANSWER_SECONDS),
        raise_for_status=True,
    )


def _make_app(call_manager: CallManager, key: str) -> web.Application:
    @web.middleware
    async def require_key(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not same_secret(request.headers.get(_KEY, ""), key):
            raise web.HTTPForbidden(text="This port is for other callframe servers.\n")
        return await handler(request)

    async def calls(_: web.Request) -> web.Response:
        return web.json_response(await live_calls(call_manager))

    async def call(request: web.Request) -> web.WebSocketResponse:
        return await attend(request, find_call(call_manager, request.query["id"]), request.query["name"])

    app = web.Application(middlewares=[require_key])
    app.add_routes([web.get("/calls", calls), web.get("/call", call)])
    return app


async def _announce(servers: Servers, peer: Peer) -> None:
    try:
        await asyncio.to_thread(servers.announce, peer)
    except StoreError as error:
        log_failure("the store", error)


async def _keep_announcing(servers: Servers, peer: Peer) -> None:
    while True:
        await asyncio.sleep(RENEW_SECONDS)
        await _announce(servers, peer)


def _name_and_port(address: str | None) -> tuple[str | None, int]:
    try:
        url = URL(f"//{address or ''}")
        return url.host, url.explicit_port or 0
    except ValueError as error:
        raise CallframeError(f"--peer-address takes HOST or HOST:PORT, not {address!r}") from error


def _fingerprint(certificate: Path) -> str:
    """Of the first in the file, which is the server's own."""
    own = _CERTIFICATE.findall(certificate.read_text(encoding="latin-1"))[0]
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(own)).hexdigest()
