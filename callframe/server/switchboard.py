"""The calls in progress, on every kind of line."""

import asyncio

from callframe.server.call import Call
from callframe.server.limits import Limits
from callframe.server.line import Ending, Line
from callframe.server.services import Services


class Switchboard:
    def __init__(self, services: Services, limits: Limits) -> None:
        self.services = services
        self._limits = limits
        self._calls: dict[Call, asyncio.Task[Ending]] = {}
        self._closed = False

    async def answer(self, line: Line) -> Ending:
        """Returns when the call is over and stored."""
        if self._closed or len(self._calls) >= self._limits.max_calls:
            ending = Ending.SHUTDOWN if self._closed else Ending.BUSY
            await line.hang_up(ending)
            return ending
        call = Call(self.services, line, self._limits)
        running = self._calls[call] = asyncio.create_task(call.run())
        running.add_done_callback(lambda _: self._calls.pop(call))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            call.end(Ending.HUNG_UP)  # it still has its last turn to store
            raise

    async def close(self) -> None:
        self._closed = True
        for call in self._calls:
            call.end(Ending.SHUTDOWN)
        await asyncio.gather(*self._calls.values(), return_exceptions=True)
