"""Leaves what a connection sends with the kernel for a moment, so that one read takes several packets."""

import asyncio


def defer_reading(transport: asyncio.BaseTransport | None, until: float) -> None:
    """A transport that its own protocol has paused is left for that to resume."""

    def resume() -> None:
        if not reader.is_closing():
            reader.resume_reading()

    if isinstance(transport, asyncio.ReadTransport) and not transport.is_closing() and transport.is_reading():
        (reader := transport).pause_reading()
        asyncio.get_running_loop().call_at(until, resume)
