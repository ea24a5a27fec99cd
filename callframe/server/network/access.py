"""Who may use a line, and the secrets that decide it."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from callframe.errors import CallframeError

MIN_SECRET_CHARACTERS = 16
METRICS_TOKEN = "CALLFRAME_METRICS_TOKEN"

_THIS_MACHINE = ("127.0.0.1", "::1")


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
