"""The calls in progress, on every kind of line."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from callframe.audio.floor import END_SILENCE_SECONDS
from callframe.server.call import Call
from callframe.server.limits import Limits
from callframe.server.line import Ending, Line, LineError
from callframe.server.services import Services
from callframe.server.vitals import Vitals


@dataclass(eq=False)
class Seat:
    """One caller's place. They keep its services to the end, whatever is loaded meanwhile."""

    services: Services
    end: Callable[[Ending], object] | None = None  # how to make them leave
    call: Call | None = None  # once it has been picked up
    left: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait_for(self, work: Coroutine[Any, Any, None], seconds: float | None = None) -> None:
        """Work that can simply be dropped. Raises LineError if it is, or if it runs out of time."""
        task = asyncio.create_task(work)
        self.end = lambda _: task.cancel()
        try:
            await asyncio.wait([task], timeout=seconds)
            if task.cancelled() or not task.done():
                raise LineError(Ending.SHUTDOWN if task.cancelled() else Ending.TIME_LIMIT)
            task.result()
        finally:
            task.cancel()


class Switchboard:
    def __init__(
        self,
        services: Services,
        limits: Limits,
        end_silence: float = END_SILENCE_SECONDS,
        vitals: Vitals | None = None,
    ) -> None:
        self.services = services  # for new calls
        self.limits = limits
        self.vitals = vitals or Vitals()
        self.draining = asyncio.Event()  # no new call will be taken
        self._end_silence = end_silence
        self._seats: set[Seat] = set()
        self._closed = False
        self._publish()

    @property
    def is_full(self) -> bool:
        return self.vitals.room <= 0

    @property
    def calls(self) -> list[Call]:
        return [seat.call for seat in self._seats if seat.call]

    @contextmanager
    def seat(self) -> Iterator[Seat]:
        """Raises LineError if there is no room."""
        self.vitals.arrivals += 1
        if self.is_full:
            raise LineError(Ending.SHUTDOWN if self.draining.is_set() else Ending.BUSY)
        self._seats.add(seat := Seat(self.services))
        self._publish()
        try:
            yield seat
        finally:
            self._seats.remove(seat)
            self._publish()
            seat.left.set()

    async def answer(self, line: Line) -> Ending:
        """Returns when the call is over and stored."""
        try:
            with self.seat() as seat:
                await seat.wait_for(line.pick_up())
                if self._closed:
                    raise LineError(Ending.SHUTDOWN)
                return await self._run(Call(seat.services, line, self.limits, self._end_silence), seat)
        except LineError as error:
            await line.hang_up(error.ending)
            return error.ending

    async def outlast(self, services: Services) -> None:
        """Returns when no call in progress has these services."""
        for seat in [seat for seat in self._seats if seat.services is services]:
            await seat.left.wait()

    async def drain(self) -> None:
        """Takes no more calls, and returns when the last is over."""
        self.draining.set()
        self._publish()
        for seat in list(self._seats):
            await seat.left.wait()

    async def close(self) -> None:
        self._closed = True
        for seat in self._seats:
            if seat.end:
                seat.end(Ending.SHUTDOWN)
        await self.drain()

    def _publish(self) -> None:
        self.vitals.calls = len(self._seats)
        self.vitals.room = 0 if self.draining.is_set() else self.limits.max_calls - len(self._seats)

    async def _run(self, call: Call, seat: Seat) -> Ending:
        seat.call, seat.end = call, call.end
        running = asyncio.create_task(call.run())
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            call.end(Ending.HUNG_UP)
            await running  # it still has its last turn to store
            raise
