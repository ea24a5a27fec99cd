"""Takes the ports, before anything slow is loaded."""

import errno
import os
import socket
from ipaddress import ip_address

from callframe.errors import CallframeError


def listen(host: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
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
