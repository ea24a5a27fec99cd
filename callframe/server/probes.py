"""What a balancer and a monitor ask: whether the server is alive, whether it has room, and its metrics."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from callframe.server.call_manager import CallManager
from callframe.server.network.access import METRICS_TOKEN, AccessControl, same_secret
from callframe.server.network.guards import HEALTH_PATH, password_of

_BY_PROXY = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def probes(call_manager: CallManager, access: AccessControl, metrics_token: str | None) -> Middleware:
    """It goes before the page's admission, since those who ask are not callers."""

    async def health(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readiness(_: web.Request) -> web.Response:
        reason = call_manager.refusal
        return web.Response(text=f"{reason or 'ready'}\n", status=503 if reason else 200)

    async def metrics(request: web.Request) -> web.Response:
        if metrics_token:
            if not same_secret(request.headers.get("Authorization", ""), f"Bearer {metrics_token}"):
                text = f"Give {METRICS_TOKEN} as a bearer token.\n"
                raise web.HTTPUnauthorized(text=text, headers={"WWW-Authenticate": "Bearer"})
        elif not (_is_local(request) and access.admits(request.remote, [password_of(request)])):
            raise web.HTTPForbidden(text=f"To read metrics from here, set {METRICS_TOKEN}.\n")
        body = await asyncio.to_thread(call_manager.metrics.exposition)
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})

    answers = {HEALTH_PATH: health, "/readyz": readiness, "/metrics": metrics}

    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        own = answers.get(request.path) if request.method in ("GET", "HEAD") else None
        return await (own or handler)(request)

    return answer


def turn_away_if_stopping(call_manager: CallManager, line: str) -> None:
    """With a status, and before any upgrade to a WebSocket, so that a balancer tries another server."""
    if call_manager.draining.is_set() and call_manager.turns_away(line):
        raise web.HTTPServiceUnavailable(text="This server is stopping.\n")


def _is_local(request: web.Request) -> bool:
    return AccessControl().admits(request.remote) and not any(name in request.headers for name in _BY_PROXY)
