"""Runs the server until it is told to stop."""

import asyncio
import socket
from collections.abc import Collection

from aiohttp import web

from callframe.server.app import make_app
from callframe.server.listening import address_to_open
from callframe.server.signals import on_stop_signal
from callframe.server.switchboard import Switchboard

CLOSING_SECONDS = 2


async def serve(switchboard: Switchboard, listener: socket.socket, allowed_hosts: Collection[str]) -> None:
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    app = make_app(switchboard, allowed_hosts)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=CLOSING_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        print(f"Ready. Open {address_to_open(listener)} (Ctrl-C stops the server)", flush=True)
        await stopping.wait()
    finally:
        await switchboard.close()
        await runner.cleanup()
