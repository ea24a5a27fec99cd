"""Leaves what a connection sends with the kernel for a moment, so that one read takes several packets."""

import asyncio


def defer_reading(transport: asyncio.BaseTransport | None, until: float) -> None:
    """A transport that its own protocol has paused is left for that to resume."""
    if isinstance(transport, asyncio.ReadTransport) and not transport.is_closing() and transport.is_reading():
        transport.pause_reading()
        asyncio.get_running_loop().call_at(until, _resume, transport)


def _resume(transport: asyncio.ReadTransport) -> None:
    if not transport.is_closing():
        transport.resume_reading()
