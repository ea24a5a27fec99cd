"""Who is using the studio, and that it is they and not another site's page who sends a request."""

import re
from urllib.parse import parse_qsl, unquote, urlencode

from aiohttp import web
from aiohttp.typedefs import Handler

from callframe.errors import StoreError
from callframe.server.network.access import same_secret
from callframe.studio.login_cookies import LOGIN_SECONDS, Login, Logins
from callframe.studio.shell import AUTHOR, CSRF, ROOT, redirect, render

LOGINS = web.AppKey("logins", Logins)
MAX_NAME_CHARACTERS = 60

_COOKIE = "callframe_studio"
_SCRIPTS_HEADER = "X-CSRF-Token"
_RENEW = {"X-Renew-Login": "true"}  # tells a script that the same request may work after that
_HOME = f"{ROOT}/"
_OPEN_PATHS = (f"{ROOT}/login", f"{ROOT}/static/")
_OWN_ADDRESS = re.compile(rf"{ROOT}/[!-~]*")

routes = web.RouteTableDef()


@web.middleware
async def require_login(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path.startswith(_OPEN_PATHS):
        return await handler(request)
    if (login := await _login_of(request)) is None:
        return await _ask_to_log_in(request)
    request[AUTHOR], request[CSRF] = login.name, login.secret
    if request.method not in ("GET", "HEAD"):
        offered = request.headers.get(_SCRIPTS_HEADER) or (await request.post()).get("csrf")
        if not isinstance(offered, str) or not same_secret(offered, login.secret):
            if (kept := await _unsent_fields(request)) is not None:
                return await _offer_to_send(request, request.raw_path, kept)
            problem = "This did not come from a page of this login. Reload the page."
            raise web.HTTPForbidden(text=problem, headers=_RENEW)
    return await handler(request)


async def is_logged_in(request: web.Request) -> bool:
    """Still, for a request that lasts."""
    try:
        return await _login_of(request) is not None
    except StoreError:
        return False


@routes.get("/login")
async def login_form(request: web.Request) -> web.Response:
    return await _form(request, _safe_target(request.query.get("next", "")))


@routes.post("/login")
async def log_in(request: web.Request) -> web.Response:
    form, logins = await request.post(), request.app[LOGINS]
    name, token = (" ".join(str(form.get(field, "")).split()) for field in ("name", "token"))
    target, kept = _safe_target(str(form.get("next", ""))), str(form.get("kept", ""))
    if not logins.is_token(token):
        problem = "That is not this server's token."
    elif not 0 < len(name) <= MAX_NAME_CHARACTERS or not name.isprintable():
        problem = f"Give a name of at most {MAX_NAME_CHARACTERS} characters."
    else:
        login, cookie = logins.begin(name)
        request[AUTHOR], request[CSRF] = login.name, login.secret
        if kept:
            response = await _offer_to_send(request, target, kept, status=200)
        else:
            response = web.Response(status=303, headers={"Location": target})
        response.set_cookie(
            _COOKIE,
            cookie,
            max_age=LOGIN_SECONDS,
            path=ROOT,
            httponly=True,
            samesite="Strict",
            secure=request.secure or request.headers.get("Origin", "").startswith("https:"),
        )
        return response
    if _SCRIPTS_HEADER in request.headers:
        raise web.HTTPForbidden(text=problem)
    return await _form(request, target, kept, name, problem)


@routes.get("/me")
async def current_login(request: web.Request) -> web.Response:
    """For a page that has outlived its own."""
    return web.json_response({"name": request[AUTHOR], "csrf": request[CSRF]})


@routes.post("/logout")
async def log_out(request: web.Request) -> web.Response:
    try:
        await request.app[LOGINS].end(Login(request[AUTHOR], request[CSRF]))
    except StoreError as error:
        raise StoreError(f"You are still logged in: {error}") from error
    response = redirect("/login")
    response.del_cookie(_COOKIE, path=ROOT)
    raise response


async def _login_of(request: web.Request) -> Login | None:
    return await request.app[LOGINS].find(request.cookies.get(_COOKIE, ""))


async def _ask_to_log_in(request: web.Request) -> web.Response:
    if request.path == f"{ROOT}/logout":
        raise redirect("/login")
    if request.method == "GET" and "Upgrade" not in request.headers:
        raise redirect(
            "/login" if request.raw_path == _HOME else f"/login?{urlencode({'next': request.raw_path})}"
        )
    if (kept := await _unsent_fields(request)) is None:
        raise web.HTTPForbidden(text="Log in again.", headers=_RENEW)
    return await _form(request, request.raw_path, kept)


async def _unsent_fields(request: web.Request) -> str | None:
    """The fields of one of the studio's forms, from a page of an earlier login. A script keeps its own."""
    if _SCRIPTS_HEADER in request.headers or request.content_type != "application/x-www-form-urlencoded":
        return None
    form = await request.post()
    if "csrf" not in form:
        return None
    return urlencode([(name, "" if name == "csrf" else value) for name, value in form.items()])


async def _form(
    request: web.Request, target: str, kept: str = "", name: str = "", problem: str = ""
) -> web.Response:
    values = {"next": target, "kept": kept, "name": name, "problem": problem, "max_name": MAX_NAME_CHARACTERS}
    return await render(request, "login.html", status=403 if problem or kept else 200, **values)


async def _offer_to_send(request: web.Request, address: str, kept: str, status: int = 403) -> web.Response:
    """Nothing is done under a login until one of its own pages asks for it."""
    fields = [(name, value) for name, value in parse_qsl(kept, keep_blank_values=True) if name != "csrf"]
    return await render(
        request, "send_again.html", status=status, address=_safe_target(address), fields=fields
    )


def _safe_target(address: str) -> str:
    """The first page, in place of any address that is not the studio's."""
    path = unquote(address.partition("?")[0])
    is_own = _OWN_ADDRESS.fullmatch(address) and ".." not in path and "\\" not in path
    return address if is_own else _HOME
