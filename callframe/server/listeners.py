"""Opens the lines that an operator asked for. `Listeners` has one method for each kind of line.

Each takes its port and checks its secrets before the domain loads. It imports its line's module itself, since
imports are most of a warm start.
"""

import socket
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from callframe.errors import CallframeError
from callframe.server.network.access import (
    METRICS_TOKEN,
    MIN_SECRET_CHARACTERS,
    AccessControl,
    read_peers,
)
from callframe.server.network.listening import is_on_network, local_url, take_port
from callframe.server.network.tls import read_tls
from callframe.util.secrets import read_secret

if TYPE_CHECKING:
    from callframe.server.app import Mount
    from callframe.server.workers.serving import LineOpener

SIP_PORT_STEP = 2  # the SIP library takes the next port too, for TLS

_SECRET = "CALLFRAME_SECRET"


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
        self.openers: list[LineOpener] = []  # each worker runs them, once the domain has loaded
        self.mounts: list[Mount] = []  # each adds more pages to the page's port
        self.host = host
        self.certificate, self.tls = certificate, read_tls(certificate, key)
        self._allowed_hosts = allowed_hosts
        self._access = AccessControl(read_peers(peers), read_secret(_SECRET, MIN_SECRET_CHARACTERS))

    def page(self, port: int) -> None:
        listener = self._guarded(port, "--port", "the page")
        self.page_url = local_url("http", listener, self.tls)
        metrics_token = read_secret(METRICS_TOKEN, MIN_SECRET_CHARACTERS)

        from callframe.server.app import open_page

        open_line = partial(open_page, mounts=self.mounts, tls=self.tls, metrics_token=metrics_token)
        self._share(open_line, listener, self._access, self._names(listener))

    def vosk_server(self, port: int) -> None:
        listener = self._guarded(port, "--vosk-server", "recognition")

        from callframe.server.lines.vosk_server import open_vosk_server

        self._share(partial(open_vosk_server, tls=self.tls), listener, self._access, self._names(listener))

    def audiosocket(self, port: int) -> None:
        listener = self._listen(port, "--audiosocket")
        if is_on_network(listener) and not self._access.peers:
            raise CallframeError("AudioSocket has no secrets: name Asterisk's address with --allow-peer")

        from callframe.server.lines.audiosocket import open_audiosocket

        self._share(open_audiosocket, listener, AccessControl(self._access.peers))

    def twilio(self, port: int, public_url: str | None) -> None:
        listener = self._listen(port, "--twilio")

        from callframe.server.lines.twilio_webhook import open_twilio, read_account

        self._share(partial(open_twilio, tls=self.tls), listener, read_account(public_url))

    def sip(self, port: int, **options: Any) -> None:
        """Each worker has a port of its own. They are only tried here, since a fork would keep them taken."""
        if not find_spec("baresip"):
            raise CallframeError('--sip needs the sip extra: run pip install ".[sip]" in the clone')
        with ExitStack() as trial:
            listeners = [
                trial.enter_context(take_port(self.host, each, "--sip")) for each in self._sip_ports(port)
            ]
            ports = [listener.getsockname()[1] for listener in listeners]

            from callframe.server.lines.sip_endpoint import open_sip, read_endpoint

            endpoint = read_endpoint(listeners[0], workers=self.workers, **options)
        self.openers.append(
            lambda call_manager, worker: open_sip(
                replace(endpoint, listener=self._listen(ports[worker.number], "--sip")), call_manager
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
        """For a port that any worker may answer. Each runs `open_line(listener, *details, call_manager)`."""
        self.shared.append(listener)
        self.openers.append(
            lambda call_manager, worker: open_line(
                worker.listeners.get(listener, listener), *details, call_manager
            )
        )

    def _listen(self, port: int, option: str) -> socket.socket:
        return self.enter_context(take_port(self.host, port, option))

    def _guarded(self, port: int, option: str, what: str) -> socket.socket:
        listener = self._listen(port, option)
        if is_on_network(listener) and not (self._access.peers or self._access.secret):
            raise CallframeError(
                f"anyone on the network could use {what}: set {_SECRET}, or name peers with --allow-peer"
            )
        return listener

    def _names(self, listener: socket.socket) -> list[str]:
        """An IPv6 address needs no naming."""
        own = [] if ":" in self.host else [f"{self.host}:{listener.getsockname()[1]}"]
        return self._allowed_hosts + own
