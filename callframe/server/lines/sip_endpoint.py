"""The SIP stack: whom it answers as and where it registers. docs/how-to/softphone.md has the options."""

import asyncio
import logging
import re
import signal
import socket
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from baresip import Account, BaresipError, Call, Config, Event, Runtime, StackEvent, UserAgent

from callframe.call.line import EndReason
from callframe.domain.departments import SIP_ADDRESS
from callframe.errors import CallframeError
from callframe.server.call_manager import CallManager
from callframe.server.lines.sip import SipLine
from callframe.server.network.access import MIN_SECRET_CHARACTERS
from callframe.server.network.listening import authority, is_on_network
from callframe.util.progress import note
from callframe.util.secrets import read_secret

CODECS = ("g722/16000/1", "pcmu", "pcma")
FIRST_RTP_PORT, RTP_PORTS_A_WORKER = 16384, 1000
JITTER_MILLISECONDS = "20-200"
REGISTRATION_SECONDS = 120  # short, so that it also keeps a NAT's mapping fresh
UNREGISTER_SECONDS = 2
SLACK_NANOSECONDS = 4_000_000
SPARE_CALLS = 10  # in the stack, for those being refused or hung up

_USER = "CALLFRAME_SIP_USER"
_REGISTRATION = re.compile(
    r"(?:sip:)?(?P<user>[^@:]+)@(?P<domain>[^@;]+)(?:;transport=(?P<transport>udp|tcp|tls))?"
)
_ANY_NAME = "callframe"
_TIMER_SLACK = Path("/proc/self/timerslack_ns")


@dataclass(frozen=True)
class SipEndpoint:
    listener: socket.socket  # holds the port until the stack takes it
    user: str | None = field(repr=False)  # the secret name for direct calls
    registration: Account | None
    certificate: Path | None
    authorities: Path | None
    dead_seconds: int
    workers: int = 1

    @property
    def answers_any_name(self) -> bool:
        return not (self.user or self.registration)


def read_endpoint(
    listener: socket.socket,
    *,
    register: str | None,
    login: str | None,
    certificate: Path | None,
    authorities: Path | None,
    dead_seconds: int,
    transfer_to: str | None,
    workers: int,
) -> SipEndpoint:
    user = read_secret(_USER, MIN_SECRET_CHARACTERS)
    if user and not re.fullmatch(r"[A-Za-z0-9_.-]+", user):
        raise CallframeError(f"{_USER} may hold only letters, digits, '_', '.' and '-'")
    if transfer_to and not SIP_ADDRESS.fullmatch(transfer_to):
        raise CallframeError("on a SIP line, --transfer-to is a URI such as sip:desk@pbx.example.com")
    if register and workers > 1:
        raise CallframeError(
            "a registrar would send each call to every worker: with --workers, put a dispatcher in front "
            "in place of --sip-register"
        )
    _check_tls_files(certificate, authorities)
    registration = _read_registration(register, login) if register else None
    endpoint = SipEndpoint(listener, user, registration, certificate, authorities, dead_seconds, workers)
    if endpoint.answers_any_name and is_on_network(listener):
        raise CallframeError(
            f"anyone on the network could call over SIP: set {_USER} to a secret name, or use --sip-register"
        )
    return endpoint


def _read_registration(address: str, login: str | None) -> Account:
    parts = _REGISTRATION.fullmatch(address)
    if not parts:
        raise CallframeError("--sip-register takes USER@HOST[:PORT][;transport=tcp|tls], with no password")
    password = read_secret("CALLFRAME_SIP_PASSWORD")
    if not password:
        raise CallframeError("--sip-register needs the account's password in CALLFRAME_SIP_PASSWORD")
    details: dict[str, Any] = parts.groupdict("udp") | {"tls": parts["transport"] == "tls"}
    try:
        return _account(**details, password=password, auth_user=login, reg_interval=REGISTRATION_SECONDS)
    except ValueError as error:  # its message quotes a character of the password
        raise CallframeError(
            f"the SIP account's {str(error).split()[0]} has a character that SIP cannot carry"
        ) from None


def _check_tls_files(certificate: Path | None, authorities: Path | None) -> None:
    """The stack would say only that it failed to start."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    for path, load, holding in (
        (certificate, lambda path: context.load_cert_chain(path, password=""), "a certificate and its key"),
        (authorities, context.load_verify_locations, "certificates"),
    ):
        if path and re.search(r'["\r\n]', str(path.resolve())):
            raise CallframeError(f"the SIP library cannot take a path with quotes or line breaks: {path}")
        try:
            if path:
                load(path)
        except OSError as error:
            raise CallframeError(f"{path} is not a PEM file with {holding}") from error


def _account(user: str, domain: str, tls: bool, password: str = "", **details: Any) -> Account:
    """SRTP's keys travel in the signalling, so it is taken only where that can be private.

    With it, the stack puts a key even in its answer to a plain offer, which confuses some peers.
    """
    encryption = ("mediaenc=srtp",) if tls else ()
    return Account(user, domain, password, audio_codecs=CODECS, extra_params=encryption, **details)


def _config(endpoint: SipEndpoint, host: str, port: int, call_manager: CallManager) -> Config:
    registers_by_tls = endpoint.registration and endpoint.registration.transport == "tls"
    authorities = endpoint.authorities or ssl.get_default_verify_paths().cafile
    last_rtp_port = min(FIRST_RTP_PORT + RTP_PORTS_A_WORKER * endpoint.workers, 2**16) - 1
    settings = {
        "sip_listen": authority(host, port),
        "sip_transports": "udp,tcp,tls" if endpoint.certificate or registers_by_tls else "udp,tcp",
        "sip_certificate": endpoint.certificate and f'"{endpoint.certificate.resolve()}"',
        "sip_cafile": authorities and f'"{Path(authorities).resolve()}"',
        # Otherwise it connects only back to a caller's phone, and those seldom have a signed certificate.
        "sip_verify_server": "yes" if registers_by_tls or endpoint.authorities else "no",
        "sip_cuser_random": "yes",
        "call_hold_other_calls": "no",
        "rtp_ports": f"{FIRST_RTP_PORT}-{last_rtp_port}",
        "audio_jitter_buffer_type": "adaptive",
        "audio_jitter_buffer_ms": JITTER_MILLISECONDS,
    }
    return Config(
        net_interface=None if ip_address(host).is_unspecified else host,
        max_concurrent_calls=call_manager.limits.max_calls + SPARE_CALLS,
        rtp_timeout=endpoint.dead_seconds,
        native_log_level="error",
        extra_config_text="".join(f"{key} {value}\n" for key, value in settings.items() if value),
    )


class _Answerer:
    def __init__(self, runtime: Runtime, call_manager: CallManager) -> None:
        self._runtime = runtime
        self._call_manager = call_manager
        self._tasks: set[asyncio.Task[Any]] = set()

    async def answer_as(self, account: Account, *, refusing: bool = False) -> UserAgent:
        """A caller's own REFER is always refused, so nobody can make this line dial."""
        address = account.aor().replace(";transport=udp", "", 1)
        agent = await UserAgent.create(self._runtime, address, transfer_policy="reject")
        agent.on_incoming(lambda call: self._take(call, refusing))
        return agent

    def _take(self, call: Call, refusing: bool) -> None:
        line = SipLine(call, self._call_manager.services.agent.can_transfer, self._tasks.__len__)
        task = asyncio.create_task(
            line.hang_up(EndReason.BUSY) if refusing else self._call_manager.answer(line)
        )
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


class _Registration:
    """Tells the operator when it changes. The stack goes on trying by itself."""

    def __init__(self, account: Account) -> None:
        self._name = f"{account.user}@{account.domain}"
        self._told = ""

    def notice(self, event: StackEvent) -> None:
        if event.event is Event.REGISTER_OK:
            self._tell(f"SIP: registered as {self._name}.")
        elif event.event is Event.REGISTER_FAIL:
            self._tell(f"SIP: cannot register as {self._name}, and will try again: {event.text!r}")

    def _tell(self, message: str) -> None:
        if message != self._told:
            note(message)
        self._told = message


@asynccontextmanager
async def open_sip(endpoint: SipEndpoint, call_manager: CallManager) -> AsyncIterator[str]:
    logging.getLogger("baresip").setLevel(logging.CRITICAL)  # its other lines quote addresses and accounts
    host, port = endpoint.listener.getsockname()[:2]
    endpoint.listener.close()
    async with AsyncExitStack() as stack:
        runtime = await stack.enter_async_context(_running(_config(endpoint, host, port, call_manager)))
        _check_it_listens(host, port, endpoint.listener.family)
        answerer, address = _Answerer(runtime, call_manager), authority(host, port)
        if endpoint.registration:
            await stack.enter_async_context(
                _registered(endpoint.registration, answerer, call_manager.draining)
            )
        if endpoint.user or endpoint.answers_any_name:
            direct = _account(endpoint.user or _ANY_NAME, address, bool(endpoint.certificate), reg_interval=0)
            if endpoint.answers_any_name:
                direct.extra_params += ("catchall=yes",)
            await answerer.answer_as(direct)
            yield f"SIP: sip:{'$' + _USER if endpoint.user else _ANY_NAME}@{address}"
        else:
            yield f"SIP: {address}, for calls through the registrar"


def _check_it_listens(host: str, port: int, family: int) -> None:
    """The stack passes over an address that no interface has, without a word."""
    with socket.socket(family, socket.SOCK_DGRAM) as trial, suppress(OSError):
        trial.bind((host, port))
        raise CallframeError(f"the SIP library finds no interface for {host}: give --host the address of one")


@contextmanager
def _loose_timers() -> Iterator[None]:
    """Each call's threads poll every 4 ms. With slack, which they inherit, Linux wakes them all together."""
    with suppress(OSError):
        _TIMER_SLACK.write_text(str(SLACK_NANOSECONDS))
    try:
        yield
    finally:
        with suppress(OSError):
            _TIMER_SLACK.write_text("0")  # the default


@asynccontextmanager
async def _running(config: Config) -> AsyncIterator[Runtime]:
    runtime, died = Runtime(), asyncio.Event()

    def stop_server() -> None:
        """Only a new process can have another stack."""
        died.set()
        signal.raise_signal(signal.SIGINT)

    runtime.on_dead = stop_server
    try:
        with _loose_timers():
            await runtime.start(config)
    except BaresipError as error:
        raise CallframeError(f"cannot open the port of --sip: {error}") from error
    try:
        yield runtime
    finally:
        await runtime.close()
    if died.is_set():
        raise CallframeError("the SIP library stopped")


@asynccontextmanager
async def _registered(account: Account, answerer: _Answerer, draining: asyncio.Event) -> AsyncIterator[None]:
    """A registrar that is down does not hold up the other lines."""

    async def register() -> None:
        with suppress(BaresipError):  # `_Registration` reports it
            await agent.register()

    async def leave() -> None:
        await draining.wait()
        registering.cancel()
        with suppress(BaresipError):
            await agent.unregister(timeout=UNREGISTER_SECONDS)

    # The stack also matches an account's plain name, which anyone can guess. The first agent with that
    # name gets those calls, so the real one gets only calls to its random contact.
    await answerer.answer_as(replace(account, password="", reg_interval=0, transport="udp"), refusing=True)
    agent = await answerer.answer_as(account)
    agent.on(_Registration(account).notice)
    registering = asyncio.create_task(register())
    leaving = asyncio.create_task(leave())
    try:
        yield
    finally:
        draining.set()
        await leaving
