"""One call, from its first event to its last."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from callframe.call.floor import END_SILENCE_SECONDS
from callframe.call.limits import Limits
from callframe.call.line import EndReason, Line, LineError
from callframe.call.log_writer import CallLogWriter
from callframe.call.observer import CallObserver
from callframe.call.player import seconds_until
from callframe.call.services import Services
from callframe.call.turns import CallEvent, Turns
from callframe.call.wizard.session import WizardSession
from callframe.settings import Answerer
from callframe.turn import Turn
from callframe.util.threads import log_failure

MAX_WAITING_INPUTS = 250  # five seconds of packets; when full, the line is not read
LAST_WORDS_SECONDS = 10  # to deal with what is in hand, once the call has been ended


class _Inbox(asyncio.Queue[tuple[CallEvent, float]]):
    """Events, with when they arrived."""

    async def post(self, event: CallEvent) -> None:
        await self.put((event, monotonic()))


class Call:
    """Deals with one event at a time, so no part sees another half way through a change."""

    def __init__(
        self,
        services: Services,
        line: Line,
        limits: Limits,
        end_silence: float = END_SILENCE_SECONDS,
        on_turn: Callable[[Turn], None] = lambda _: None,
    ) -> None:
        """The agent has the line's prompts already. `on_turn` is given each turn once it is certain."""
        settings, terms = services.agent.settings, line.terms
        answerer = terms.answer or settings.answer
        notice = (
            services.agent.wording.say("recording_notice", None)
            if settings.record and terms.may_record
            else ""
        )
        self.agent = services.agent
        self._line = line
        self._limits = limits
        self._inbox = _Inbox(MAX_WAITING_INPUTS)
        self._ending: asyncio.Future[EndReason] = asyncio.get_running_loop().create_future()
        self._log_writer = CallLogWriter(services, line)
        self.id = self._log_writer.id
        self.wizard_session = WizardSession(line, answerer, self._inbox.post)
        self._turns = Turns(
            services,
            line,
            CallObserver(line, self._log_writer, self.wizard_session, notice, on_turn),
            self._inbox.post,
            self._ending,
            max_turn_seconds=limits.max_turn_seconds,
            end_silence=end_silence,
            ghost=answerer is Answerer.GHOST,
        )

    async def run(self) -> EndReason:
        reading, handling = asyncio.create_task(self._read()), asyncio.create_task(self._handle_events())
        try:
            await asyncio.wait([self._ending], timeout=self._limits.max_call_seconds)
            self.end(EndReason.TIME_LIMIT)
            reading.cancel()
            self._turns.fall_silent()
            async with asyncio.timeout(LAST_WORDS_SECONDS):
                if not handling.done():
                    await self._inbox.post(self._ending.result())
                await handling
        except TimeoutError as error:
            log_failure("the last turn", error)
        finally:
            self.end(EndReason.SHUTDOWN)
            reading.cancel()
            handling.cancel()
            self._turns.close()
            ending = self._ending.result()
            await asyncio.gather(self._line.hang_up(ending), self._log_writer.close(ending))
        return ending

    async def ended(self) -> EndReason:
        return await asyncio.shield(self._ending)

    def end(self, ending: EndReason) -> None:
        """The first reason given is the one that counts."""
        if not self._ending.done():
            self._ending.set_result(ending)

    async def _read(self) -> None:
        try:
            async for event in self._line.inputs():
                await self._inbox.post(event)
            self.end(EndReason.HUNG_UP)
        except LineError as error:
            self.end(error.ending)
        except Exception as error:
            log_failure("the line", error)
            self.end(EndReason.FAILED)

    async def _handle_events(self) -> None:
        try:
            await self._turns.greet()
            while True:
                event, at = await self._next_event()
                await self._turns.handle(event, at)
                if isinstance(event, EndReason):
                    return
        except Exception as error:
            log_failure("the call", error)
            self.end(EndReason.FAILED)

    async def _next_event(self) -> tuple[CallEvent, float]:
        while self._inbox.empty() and not self._ending.done():
            await self._turns.tick()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds_until(self._turns.deadline)):
                    return await self._inbox.get()
        return await self._inbox.get()
