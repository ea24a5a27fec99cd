"""What Twilio asks over HTTP, on a port of its own so that a tunnel to it opens nothing else."""

import asyncio
import hmac
import socket
import ssl
from base64 import b64encode
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit
from xml.etree.ElementTree import Element

from aiohttp import web

from callframe.call.line import EndReason
from callframe.dialog.context.state import Context
from callframe.domain.departments import Department
from callframe.errors import CallframeError
from callframe.server.call_manager import CallManager
from callframe.server.lines.caller_id import caller_id
from callframe.server.lines.twilio import MAX_MESSAGE_BYTES, TwilioLine, read_start
from callframe.server.lines.twilio_transfers import Transfers
from callframe.server.lines.twiml import connect_verb, dial_verb, response, verb
from callframe.server.network.access import same_secret
from callframe.server.network.listening import local_url
from callframe.server.network.sites import open_site
from callframe.server.network.websocket import WebSocketWriter
from callframe.server.probes import turn_away_if_stopping
from callframe.tts.phrasing import split_passages
from callframe.util.secrets import read_secret

MAX_FORM_BYTES = 65_536
LAST_REQUEST_SECONDS = 2  # for Twilio to ask what follows a stream, before a stopping server closes its port

_TRANSFERRED = ("completed", "answered")
_LAST_REQUEST = web.AppKey("last_request", asyncio.Event)  # one is to come

FormFields = Iterable[tuple[str, str]]


def signature(token: str, url: str, fields: FormFields = ()) -> str:
    message = url + "".join(name + value for name, value in sorted(set(fields)))
    return b64encode(hmac.digest(token.encode(), message.encode(errors="surrogatepass"), "sha1")).decode()


@dataclass(frozen=True)
class TwilioAccount:
    host: str  # as Twilio knows this server
    prefix: str  # a path that the proxy removes
    token: str = field(repr=False)
    transfers: Transfers = field(default_factory=Transfers, repr=False, compare=False)

    def url(self, scheme: str, path: str) -> str:
        return f"{scheme}://{self.host}{self.prefix}{path}"

    def signed(
        self, offered: str, schemes: Iterable[str], paths: Iterable[str], fields: FormFields = ()
    ) -> bool:
        """Twilio signs some requests with the port and some without."""
        bare = self.host.rpartition(":")[0] if urlsplit(f"//{self.host}").port else self.host
        return any(
            same_secret(offered, signature(self.token, f"{scheme}://{host}{self.prefix}{path}", fields))
            for scheme in schemes
            for host in {self.host, bare, f"{bare}:443"}
            for path in paths
        )


def read_account(public_url: str | None) -> TwilioAccount:
    try:
        url = urlsplit(public_url or "")
        usable = url.scheme == "https" and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or url.query or url.fragment or "@" in url.netloc:
        raise CallframeError(
            "--twilio needs --twilio-url, the https address at which Twilio reaches that port"
        )
    token = read_secret("CALLFRAME_TWILIO_TOKEN")
    if not token:
        raise CallframeError("--twilio needs the account's auth token in CALLFRAME_TWILIO_TOKEN")
    return TwilioAccount(url.netloc, url.path.rstrip("/"), token)


def make_app(call_manager: CallManager, account: TwilioAccount) -> web.Application:
    def department_of(call: dict[str, str]) -> Department | None:
        return account.transfers.department(call.get("CallSid", ""), call_manager.services.agent.departments)

    def check(request: web.Request, schemes: list[str], paths: list[str], fields: FormFields = ()) -> None:
        if not account.signed(request.headers.get("X-Twilio-Signature", ""), schemes, paths, fields):
            raise web.HTTPForbidden(text="The signature is wrong. Check --twilio-url and the auth token.\n")

    async def signed_form(request: web.Request) -> dict[str, str]:
        fields = parse_qsl((await request.read()).decode(errors="replace"), keep_blank_values=True)
        check(request, ["https"], [request.raw_path], fields)
        return dict(fields)

    def redirect(path: str) -> Element:
        return verb("Redirect", account.url("https", path))

    def answer(call: dict[str, str], **parameters: str | None) -> web.Response:
        url, caller = account.url("wss", "/stream"), caller_id(call.get("From"))
        return response(connect_verb(url, caller=caller, **parameters), redirect("/after"))

    async def voice(request: web.Request) -> web.Response:
        call = await signed_form(request)
        turn_away_if_stopping(call_manager, TwilioLine.kind)
        if call_manager.turns_away(TwilioLine.kind):
            return response(verb("Reject", reason="busy"))
        return answer(call)

    async def stream(request: web.Request) -> web.WebSocketResponse:
        check(request, ["wss", "https"], ["/stream", "/stream/"])
        async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
            if start := await read_start(connection):
                note_transfer = account.transfers.add if call_manager.services.agent.can_transfer else None
                await call_manager.answer(TwilioLine(connection, start, note_transfer))
                if call_manager.draining.is_set():
                    app[_LAST_REQUEST].set()
            else:
                await connection.close(EndReason.BAD_MESSAGE)
        return connection.socket

    async def after(request: web.Request) -> web.Response:
        call = await signed_form(request)
        target = department.to if (department := department_of(call)) else None
        if not (target and call.get("CallSid", "") in account.transfers):
            return response(verb("Hangup"))
        # Twilio goes on to the second verb only if it skips the first.
        return response(dial_verb(target, call, account.url("https", "/dialled")), redirect("/dialled"))

    async def dialled(request: web.Request) -> web.Response:
        """A caller whom nobody answered comes back to the line, which says so."""
        call = await signed_form(request)
        account.transfers.discard(call.get("CallSid", ""))
        if call.get("DialCallStatus") in _TRANSFERRED or call.get("CallStatus") == "completed":
            return response(verb("Hangup"))
        if not call_manager.turns_away(TwilioLine.kind):
            return answer(
                call, returning="true", unreached=one.name if (one := department_of(call)) else None
            )
        agent = call_manager.services.agent
        context, turn = await asyncio.to_thread(agent.after_failed_transfer, Context())
        told = [part.text for part in split_passages(turn.reply) if not part.closing]
        apology = " ".join(told[:1] if context.expected else told) or turn.reply  # no message can be taken
        language = agent.settings.language.replace("_", "-")
        return response(verb("Say", apology, language=language), verb("Hangup"))

    app = web.Application(client_max_size=MAX_FORM_BYTES)
    app[_LAST_REQUEST] = asyncio.Event()
    app.add_routes([web.post("/voice", voice), web.post("/after", after), web.post("/dialled", dialled)])
    app.add_routes([web.get("/stream", stream, allow_head=False)])
    return app


@asynccontextmanager
async def open_twilio(
    listener: socket.socket,
    account: TwilioAccount,
    call_manager: CallManager,
    *,
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[str]:
    async with open_site(app := make_app(call_manager, account), listener, tls):
        yield f"Twilio: {local_url('http', listener, tls)} (the webhook is {account.url('https', '/voice')})"
        if app[_LAST_REQUEST].is_set():
            await asyncio.sleep(LAST_REQUEST_SECONDS)
