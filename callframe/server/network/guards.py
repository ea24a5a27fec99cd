"""Keeps strangers from using the server, and other sites' pages from doing so through a visitor's browser."""

import hmac
from base64 import b64decode
from collections.abc import Collection
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from callframe.server.network.access import AccessControl, same_secret

HEALTH_PATH = "/healthz"
HAS_OWN_SECRETS = web.AppKey("has_own_secrets", bool)  # set on a part of the site whose links are secrets
FRAMED_BY = web.RequestKey("framed_by", list[str])  # the sites that may show this page in a frame
NO_ORIGIN = "null"
_COOKIE = "callframe"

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
# For pages that have forms, and show what is private.
FORM_HEADERS = {
    "Content-Security-Policy": HEADERS["Content-Security-Policy"].replace(
        "form-action 'none'", "form-action 'self'; media-src 'self'; frame-src 'self'"
    ),
    "Referrer-Policy": "same-origin",  # with none, a browser hides the origin of a form too
    "Cache-Control": "no-store",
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


def guard(allowed: Collection[str], *, serves_files: bool = False) -> Middleware:
    """A page from a file has no origin, but nor has a sandboxed frame of any site.

    So only a port that `serves_files` takes such pages, and only if the operator names them.
    """

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not host_allowed(request.host, allowed):
            raise web.HTTPForbidden(text="This host name is not allowed. Name it with --allow-host.\n")
        origin = request.headers.get("Origin")
        if serves_files and origin == NO_ORIGIN:
            if NO_ORIGIN not in allowed:
                raise web.HTTPForbidden(text=f"A page from a file needs --allow-host {NO_ORIGIN}.\n")
        elif not origin_allowed(origin, request.host, allowed):
            raise web.HTTPForbidden(text="Pages of other sites may not use this server.\n")
        return await handler(request)

    return check


def password_of(request: web.Request) -> str:
    """By HTTP's basic scheme, with any user name."""
    try:
        pair = b64decode(request.headers.get("Authorization", "").partition(" ")[2]).decode()
    except ValueError:
        return ""
    return pair.partition(":")[2]


def refusal(access: AccessControl) -> web.HTTPException:
    if not access.secret:
        return web.HTTPForbidden(text="This address is not allowed. Name it with --allow-peer.\n")
    return web.HTTPUnauthorized(
        text="Give this server's secret as the password, with any user name.\n",
        headers={"WWW-Authenticate": 'Basic realm="callframe", charset="UTF-8"'},
    )


def admission(access: AccessControl) -> Middleware:
    """The page leaves a cookie, since not every browser sends its password with a WebSocket."""
    key = (access.secret or "").encode(errors="surrogatepass")
    ticket = hmac.new(key, b"page", "sha256").hexdigest() if key else None

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if access.secret and request.match_info.apps[-1].get(HAS_OWN_SECRETS):
            return await handler(request)
        password = password_of(request)
        returning = ticket and same_secret(request.cookies.get(_COOKIE, ""), ticket)
        if not (returning or request.path == HEALTH_PATH or access.admits(request.remote, [password])):
            raise refusal(access)
        response = await handler(request)
        if ticket and request.path == "/" and access.admits(None, [password]):
            response.set_cookie(_COOKIE, ticket, httponly=True, samesite="Strict")
        return response

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_framed(request, HEADERS))


async def add_form_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_framed(request, FORM_HEADERS))


def _framed(request: web.Request, headers: dict[str, str]) -> dict[str, str]:
    sites = " ".join(request.get(FRAMED_BY) or ["'none'"])
    policy = headers["Content-Security-Policy"].replace("frame-ancestors 'none'", f"frame-ancestors {sites}")
    return headers | {"Content-Security-Policy": policy}
