"""The lines that an operator asked for. Their ports and secrets are checked before anything slow loads.

A line's module is imported only if it is opened, since imports are most of a warm start.
"""

import re
import secrets
import socket
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from callframe.errors import CallframeError
from callframe.server.network.access import (
    METRICS_TOKEN,
    MIN_SECRET_CHARACTERS,
    AccessControl,
    read_peers,
    read_secret,
)
from callframe.server.network.listening import is_on_network, listen, local_url
from callframe.server.network.tls import read_tls

if TYPE_CHECKING:
    from callframe.server.workers.serving import LineOpener
    from callframe.server.workers.supervisor import WorkerContext

SIP_PORT_STEP = 2  # the SIP library takes the next port too, for TLS

_SECRET = "CALLFRAME_SECRET"
_STUDIO_TOKEN = "CALLFRAME_STUDIO_TOKEN"


class Listeners(ExitStack):
    def __init__(
        self,
        host: str,
        allowed_hosts: list[str],
        peers: list[str],
        workers: int = 1,
        certificate: Path | None = None,
        key: Path | None = None,
    ) -> None:
        super().__init__()
        self.workers = workers
        self.shared: list[socket.socket] = []  # the ports that any worker may answer
        self._host = host
        self._certificate, self._tls = certificate, read_tls(certificate, key)
        self._allowed_hosts = allowed_hosts
        self._gate = AccessControl(read_peers(peers), read_secret(_SECRET, MIN_SECRET_CHARACTERS))
        self._given_token = read_secret(_STUDIO_TOKEN, MIN_SECRET_CHARACTERS)
        self._token = self._given_token or secrets.token_urlsafe(18)
        self._lines: list[Callable[[WorkerContext], LineOpener]] = []

    def openers(self, post: "WorkerContext") -> "list[LineOpener]":
        return [line(post) for line in self._lines]

    def page(self, port: int) -> None:
        listener = self._guarded(port, "--port", "the page")
        self._page_url = local_url("http", listener, self._tls)
        metrics_token = read_secret(METRICS_TOKEN, MIN_SECRET_CHARACTERS)

        from callframe.server.app import open_page

        self._share(
            partial(open_page, tls=self._tls, metrics_token=metrics_token),
            listener,
            self._gate,
            self._names(listener),
            self._token,
        )

    def studio(self) -> None:
        """Says where it is. It shares the page's port."""
        token = f"in {_STUDIO_TOKEN}" if self._given_token else self._token
        notice = f"Studio: {self._page_url}/studio/ (token {token})"
        self._lines.append(lambda _: lambda _: nullcontext(notice))

    def peer_site(self, address: str | None) -> None:
        """Where a wizard on another worker or server finds the calls. Workers count up from a given port."""
        from callframe.studio.wizard.peers import open_peer_site

        def opener(post: "WorkerContext") -> "LineOpener":
            own = address and re.sub(
                r"(?<=:)[1-9]\d{,4}$", lambda port: str(int(port[0]) + post.number), address
            )
            return lambda board: open_peer_site(board, self._host, own, self._tls, self._certificate)

        self._lines.append(opener)

    def vosk_server(self, port: int) -> None:
        listener = self._guarded(port, "--vosk-server", "recognition")

        from callframe.server.lines.vosk_server import open_vosk_server

        self._share(partial(open_vosk_server, tls=self._tls), listener, self._gate, self._names(listener))

    def audiosocket(self, port: int) -> None:
        listener = self._listen(port, "--audiosocket")
        if is_on_network(listener) and not self._gate.peers:
            raise CallframeError("AudioSocket has no secrets: name Asterisk's address with --allow-peer")

        from callframe.server.lines.audiosocket import open_audiosocket

        self._share(open_audiosocket, listener, AccessControl(self._gate.peers))

    def twilio(self, port: int, public_url: str | None) -> None:
        listener = self._listen(port, "--twilio")

        from callframe.server.lines.twilio_webhook import open_twilio, read_account

        self._share(partial(open_twilio, tls=self._tls), listener, read_account(public_url))

    def sip(self, port: int, **options: Any) -> None:
        """Each worker has a port of its own. They are only tried here, since a fork would keep them taken."""
        with ExitStack() as trial:
            listeners = [
                trial.enter_context(listen(self._host, each, "--sip")) for each in self._sip_ports(port)
            ]
            ports = [listener.getsockname()[1] for listener in listeners]

            from callframe.server.lines.sip_endpoint import open_sip, read_station

            station = read_station(listeners[0], workers=self.workers, **options)
        self._lines.append(
            lambda post: partial(
                open_sip, replace(station, listener=self._listen(ports[post.number], "--sip"))
            )
        )

    def _sip_ports(self, first: int) -> list[int]:
        ports = [first and first + SIP_PORT_STEP * number for number in range(self.workers)]
        if ports[-1] >= 2**16:
            raise CallframeError(
                f"{self.workers} workers need SIP ports up to {ports[-1]}: give a lower --sip"
            )
        return ports

    def _share(self, open_line: Callable[..., Any], listener: socket.socket, *details: object) -> None:
        self.shared.append(listener)
        self._lines.append(lambda post: partial(open_line, post.stand_ins.get(listener, listener), *details))

    def _listen(self, port: int, option: str) -> socket.socket:
        return self.enter_context(listen(self._host, port, option))

    def _guarded(self, port: int, option: str, what: str) -> socket.socket:
        listener = self._listen(port, option)
        if is_on_network(listener) and not (self._gate.peers or self._gate.secret):
            raise CallframeError(
                f"anyone on the network could use {what}: set {_SECRET}, or name peers with --allow-peer"
            )
        return listener

    def _names(self, listener: socket.socket) -> list[str]:
        """An IPv6 address needs no naming."""
        own = [] if ":" in self._host else [f"{self._host}:{listener.getsockname()[1]}"]
        return self._allowed_hosts + own
