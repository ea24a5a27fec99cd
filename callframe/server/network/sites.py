"""Serves a web application on a port that is already taken."""

import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.log import ws_logger

from callframe.server.network.websocket import CLOSING_SECONDS
from callframe.util.threads import log_failure


def _without_the_request(record: logging.LogRecord) -> bool:
    """aiohttp's own report quotes a malformed request, with any secret in it."""
    error = record.exc_info[1] if record.exc_info else None
    if error and not isinstance(error, HttpProcessingError | ConnectionError):
        log_failure("a web request", error)
    return False


_log = logging.getLogger("callframe.server.requests")
_log.addFilter(_without_the_request)
# It warns of each client that offers a subprotocol, as Asterisk's does. RFC 6455 lets a server choose none.
ws_logger.setLevel(logging.ERROR)


@asynccontextmanager
async def open_site(
    app: web.Application, listener: socket.socket, tls: ssl.SSLContext | None = None
) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=CLOSING_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, ssl_context=tls).start()
        yield
    finally:
        await runner.cleanup()
