"""Takes the ports, before anything slow is loaded."""

import errno
import os
import socket
from ipaddress import ip_address

from callframe.errors import CallframeError


class _Listener(socket.socket):
    """Until it listens, it keeps the port from others and refuses callers, who may then try elsewhere."""

    def bind_alone(self, address: tuple[str, int]) -> None:
        """Linux lets anyone share a port whose first user had SO_REUSEADDR, even if that is cleared later."""
        try:
            self.bind(address)
        except OSError:  # the last start's connections may still hold it
            self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            self.bind(address)
            self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)

    def listen(self, backlog: int = socket.SOMAXCONN) -> None:
        self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        super().listen(backlog)


def take_port(host: str, port: int, option: str) -> socket.socket:
    """Whatever serves the socket makes it listen."""
    listener = _Listener(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if listener.family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
        listener.bind_alone((host, port))
        return listener
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CallframeError(f"port {port} is in use: choose another with {option}") from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CallframeError(f"cannot listen on {host} port {port}: {cause}") from error


def is_on_network(listener: socket.socket) -> bool:
    return not ip_address(listener.getsockname()[0]).is_loopback


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def local_url(scheme: str, listener: socket.socket, tls: object) -> str:
    return f"{scheme}{'s' if tls else ''}://{local_address(listener)}"


def local_address(listener: socket.socket) -> str:
    """Where a program on this machine finds it."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return authority(host, port)
