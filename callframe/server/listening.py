"""Takes the port, before anything slow is loaded."""

import errno
import os
import socket
from ipaddress import ip_address

from callframe.errors import CallframeError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CallframeError(f"port {port} is in use: choose another with --port") from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CallframeError(f"cannot listen on {host} port {port}: {cause}") from error


def address_to_open(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
