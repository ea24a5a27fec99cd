"""Watches the event loop, which carries every call's audio."""

import asyncio
from time import monotonic

from callframe.server.switchboard import Switchboard

BEAT_SECONDS = 0.1


async def keep_pulse(switchboard: Switchboard) -> None:
    while True:
        switchboard.vitals.beat = monotonic()
        await asyncio.sleep(BEAT_SECONDS)
