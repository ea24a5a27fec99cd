"""Who may use a line, and the secrets that decide it."""

import hmac
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path

from callframe.errors import CallframeError

MIN_SECRET_CHARACTERS = 16
METRICS_TOKEN = "CALLFRAME_METRICS_TOKEN"

_THIS_MACHINE = ("127.0.0.1", "::1")


def read_secret(variable: str, min_characters: int = 1) -> str | None:
    """From the variable, or the file that `<variable>_FILE` names. An option would show in process lists."""
    secret, file = os.environ.get(variable), os.environ.get(f"{variable}_FILE")
    if file and secret is not None:
        raise CallframeError(f"set only one of {variable} and {variable}_FILE")
    try:
        secret = Path(file).read_text(encoding="utf-8").strip() if file else secret
    except (OSError, UnicodeError) as error:
        raise CallframeError(f"{variable}_FILE does not name a text file that can be read") from error
    if secret is not None and len(secret) < min_characters:
        raise CallframeError(
            f"{variable} needs at least {min_characters} characters" if secret else f"{variable} is empty"
        )
    return secret


def same_secret(offered: str, secret: str) -> bool:
    return hmac.compare_digest(*(text.encode(errors="surrogatepass") for text in (offered, secret)))


def read_peers(names: Iterable[str]) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(map(ip_network, names))
    except ValueError as error:
        raise CallframeError(f"--allow-peer takes an address or a network: {error}") from error


@dataclass(frozen=True)
class AccessControl:
    """Lets in named peers and holders of the secret.

    With a secret this machine is not trusted for being local, since a proxy on it may speak for anyone.
    """

    peers: tuple[IPv4Network | IPv6Network, ...] = ()
    secret: str | None = field(default=None, repr=False)

    def admits(self, address: str | None, offered: Iterable[str] = ()) -> bool:
        if address and any(ip_address(address) in network for network in self.peers):
            return True
        if self.secret:
            return any(same_secret(text, self.secret) for text in offered)
        if self.peers:
            return address in _THIS_MACHINE
        return address is not None and ip_address(address).is_loopback
