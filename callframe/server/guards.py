"""Keeps other sites' pages from using the server through a visitor's browser."""

from collections.abc import Collection
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self)",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def host_allowed(host: str, allowed: Collection[str]) -> bool:
    """DNS rebinding needs a name that its author controls, so a numeric address is always safe."""
    try:
        name = _name(host)
        return name == "localhost" or name in map(_name, allowed) or bool(ip_address(name))
    except ValueError:
        return False


def origin_allowed(origin: str | None, host: str, allowed: Collection[str]) -> bool:
    """Browsers always send an origin with a WebSocket. Other programs need none."""
    return origin is None or any(
        origin.lower() == f"{scheme}://{site.lower()}"
        for scheme in ("http", "https")
        for site in (host, *allowed)
    )


def _name(authority: str) -> str:
    return URL(f"//{authority}").raw_host or ""


def guard(allowed: Collection[str]) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not host_allowed(request.host, allowed):
            raise web.HTTPForbidden(text="This host name is not allowed. Name it with --allow-host.\n")
        if not origin_allowed(request.headers.get("Origin"), request.host, allowed):
            raise web.HTTPForbidden(text="Pages of other sites may not use this server.\n")
        return await handler(request)

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
