"""Who is using the studio, and that it is they and not another site's page who sends a request.

A login is a signed cookie, so every worker and server with the same token accepts it.
"""

import secrets

from aiohttp import web
from aiohttp.typedefs import Handler
from itsdangerous import BadData, URLSafeTimedSerializer

from callframe.server.access import same_secret
from callframe.server.studio.shell import AUTHOR, CSRF, ROOT, render, see

TOKEN = web.AppKey("token", str)
LOGIN_SECONDS = 12 * 3600
MAX_NAME_CHARACTERS = 60

_COOKIE = "callframe_studio"
_OPEN_PATHS = (f"{ROOT}/login", f"{ROOT}/static/")

routes = web.RouteTableDef()


@web.middleware
async def require_login(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path.startswith(_OPEN_PATHS):
        return await handler(request)
    try:
        cookie = request.cookies.get(_COOKIE, "")
        request[AUTHOR], request[CSRF] = _signer(request).loads(cookie, max_age=LOGIN_SECONDS)
    except (BadData, UnicodeError):
        if request.method == "GET" and "Upgrade" not in request.headers:
            raise see("/login") from None
        raise web.HTTPForbidden(text="Log in again.") from None
    if request.method not in ("GET", "HEAD"):
        offered = request.headers.get("X-CSRF-Token") or (await request.post()).get("csrf")
        if not isinstance(offered, str) or not same_secret(offered, request[CSRF]):
            raise web.HTTPForbidden(text="This did not come from a page of this login. Reload the page.")
    return await handler(request)


@routes.get("/login")
async def login_form(request: web.Request) -> web.Response:
    return await render(request, "login.html", name="", problem="", max_name=MAX_NAME_CHARACTERS)


@routes.post("/login")
async def log_in(request: web.Request) -> web.Response:
    form = await request.post()
    name, token = (" ".join(str(form.get(field, "")).split()) for field in ("name", "token"))
    if not same_secret(token, request.app[TOKEN]):
        problem = "That is not this server's token."
    elif not 0 < len(name) <= MAX_NAME_CHARACTERS or not name.isprintable():
        problem = f"Give a name of at most {MAX_NAME_CHARACTERS} characters."
    else:
        onward = see("/")
        onward.set_cookie(
            _COOKIE,
            _signer(request).dumps([name, secrets.token_urlsafe()]),
            max_age=LOGIN_SECONDS,
            path=ROOT,
            httponly=True,
            samesite="Strict",
            secure=request.secure or request.headers.get("Origin", "").startswith("https:"),
        )
        raise onward
    return await render(
        request, "login.html", status=403, name=name, problem=problem, max_name=MAX_NAME_CHARACTERS
    )


@routes.post("/logout")
async def log_out(_: web.Request) -> web.Response:
    onward = see("/login")
    onward.del_cookie(_COOKIE, path=ROOT)
    raise onward


def _signer(request: web.Request) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(request.app[TOKEN].encode(errors="surrogatepass"), salt="studio")
