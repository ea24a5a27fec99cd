"""The driver of one call: it feeds the state machine, performs its actions, and does the waiting."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from callframe.audio.vad import VoiceActivityDetector
from callframe.call.asr_stream import AsrStream
from callframe.call.inbox import Inbox
from callframe.call.limits import Limits
from callframe.call.line import AudioInput, EndReason, Line, LineError
from callframe.call.log_writer import CallLogWriter
from callframe.call.observer import CallObserver
from callframe.call.player import PlayerReport, ReplyPlayer
from callframe.call.responder import Responder
from callframe.call.services import Services
from callframe.call.turn_taking.actions import (
    AskAgent,
    Control,
    Decode,
    Job,
    PrepareReply,
    Recognise,
    RecordAudio,
    RunTransaction,
    SayAside,
)
from callframe.call.turn_taking.data import TurnTakingSettings
from callframe.call.turn_taking.events import AudioHeard, CallEvent, CallSignal
from callframe.call.turn_taking.machine import TurnTaking
from callframe.call.turn_taking.timers import END_SILENCE_SECONDS
from callframe.call.wizard.session import WizardCommand, WizardSession
from callframe.call.wizard.turns import screened
from callframe.turn import Turn
from callframe.util.threads import WorkerThread, log_failure

LAST_WORDS_SECONDS = 10  # to deal with what is in hand, once the call has been ended


class Call:
    def __init__(
        self,
        services: Services,
        line: Line,
        limits: Limits,
        end_silence: float = END_SILENCE_SECONDS,
        on_turn: Callable[[Turn], None] = lambda _: None,
    ) -> None:
        """The agent has the line's prompts already. `on_turn` is given each turn once it is committed."""
        self.agent = agent = services.agent if line.has_screen else services.agent.without_screen()
        records = agent.settings.record and line.options.may_record
        settings = TurnTakingSettings(
            agent.lexicon,
            line.rate,
            line.lead,
            line.has_screen,
            end_silence,
            limits.max_turn_seconds,
            answerer=line.options.answer or agent.settings.answer,
            masks_cards=agent.manager.rule_set.spec.mask_cards,
            apology=agent.wording.say("fault", None),
            notice=agent.wording.say("recording_notice", None) if records else "",
            streams=services.recogniser.streams,
        )
        self._line, self._limits = line, limits
        self._machine = TurnTaking(settings, monotonic())
        self._inbox = Inbox(line.rate)
        self._reason: asyncio.Future[EndReason] = asyncio.get_running_loop().create_future()
        self._log_writer = CallLogWriter(services, line)
        self.id = self._log_writer.id
        self.wizard_session = WizardSession(line, settings.answerer, self._inbox.add)
        self._observer = CallObserver(
            line, self._log_writer, self.wizard_session, bool(settings.notice), on_turn
        )
        self._player = ReplyPlayer(
            services.voice, self._observer, settings.apology, self._inbox.add, self._machine.handle
        )
        self._asr = AsrStream(services.recogniser, line.rate)
        self._responder = Responder(
            agent, services.listener, line, partial(services.booking_service.run, self.id), services.heard
        )
        self._departments = {one.name: one for one in agent.departments}
        self._agent_thread = WorkerThread("agent")
        self._tasks: list[asyncio.Task[None]] = []

    async def run(self) -> EndReason:
        reading, handling = asyncio.create_task(self._read()), asyncio.create_task(self._handle_events())
        try:
            await asyncio.wait([self._reason], timeout=self._limits.max_call_seconds)
            self.end(EndReason.TIME_LIMIT)
            reading.cancel()
            async with asyncio.timeout(LAST_WORDS_SECONDS):
                await self._inbox.add(CallSignal.INPUT_ENDED)
                await handling
        except TimeoutError as error:
            log_failure("the last turn", error)
        finally:
            self.end(EndReason.SHUTDOWN)
            for task in (reading, handling, *self._tasks):
                task.cancel()
            self._feed(CallSignal.CLOSED, monotonic())
            for part in (self._asr, self._player, self._agent_thread, self._observer):
                part.close()
            reason = self._reason.result()
            await asyncio.gather(self._line.hang_up(reason), self._log_writer.close(reason))
        return reason

    async def ended(self) -> EndReason:
        return await asyncio.shield(self._reason)

    def end(self, reason: EndReason) -> None:
        """The first reason given is the one that counts."""
        if not self._reason.done():
            self._reason.set_result(reason)
            self._feed(CallSignal.END_REQUESTED, monotonic())

    async def _read(self) -> None:
        try:
            async for event in self._line.inputs():
                await self._inbox.add(event)
            self.end(EndReason.HUNG_UP)
        except LineError as error:
            self.end(error.reason)
        except Exception as error:
            log_failure("the line", error)
            self.end(EndReason.FAILED)

    async def _handle_events(self) -> None:
        """The inbox is not read while a job is in hand, so a slow job holds back the line's input."""
        try:
            vad = VoiceActivityDetector(self._line.rate)
            first = CallSignal.TRANSFER_FAILED if self._line.after_failed_transfer else CallSignal.START
            await self._handle(first, monotonic())
            self._agent_thread.run(lambda: self._responder.end_of_turn)  # loaded behind the greeting
            while True:
                event, at = await self._inbox.next(self._machine.deadline)
                match event:
                    case AudioInput(samples):
                        frames = vad.feed(samples) if self._machine.hears_caller else []
                        await self._handle(AudioHeard(samples, frames), at)
                        if self._inbox.empty() and (until := self._machine.next_reading(monotonic())):
                            self._line.defer_inputs(until)
                    case PlayerReport(reply, report):
                        if not reply.dropped:
                            await self._handle(report, at)
                    case WizardCommand():
                        command = await self._agent_thread.run(screened, self.agent, event)
                        await self._handle(command, monotonic())
                    case _:
                        await self._handle(event, at)
                if event is CallSignal.INPUT_ENDED:
                    return
        except Exception as error:
            log_failure("the call", error)
            self.end(EndReason.FAILED)
        finally:
            self._inbox.is_read = False

    async def _handle(self, event: CallEvent, at: float) -> None:
        while job := self._feed(event, at):
            event, at = await self._do(job), monotonic()

    def _feed(self, event: CallEvent, at: float) -> Job | None:
        """Performs the actions that need no waiting, and gives any that does."""
        for action in self._machine.handle(event, at):
            match action:
                case RecordAudio():  # first, since every packet has one
                    self._observer.report(action)
                case Decode() | Recognise() | AskAgent() | RunTransaction():
                    return action
                case PrepareReply(text, slow):
                    self._player.prepare(text, slow)
                case SayAside(text, slow):
                    self._player.say_aside(text, slow)
                case Control():
                    self._control(action)
                case _:
                    self._observer.report(action)
        return None

    def _control(self, control: Control) -> None:
        match control:
            case Control.PLAY:
                self._player.play()
            case Control.PAUSE:
                self._player.pause()
            case Control.STOP:
                self._player.stop()
            case Control.TRANSFER:
                self._tasks.append(asyncio.create_task(self._transfer()))
            case Control.HANG_UP:
                self.end(EndReason.GOODBYE)

    async def _do(self, job: Job) -> CallEvent:
        match job:
            case Decode(pieces):
                return await self._asr.decode(pieces)
            case Recognise(pieces):
                return await self._asr.recognise(pieces, self.agent.expectation(self._machine.context))
            case AskAgent():
                return await self._agent_thread.run(self._responder.answer, job)
            case RunTransaction():
                return await self._agent_thread.run(self._responder.transact, job)

    async def _transfer(self) -> None:
        try:
            if await self._line.transfer(self._departments[self._machine.department]):
                return self.end(EndReason.TRANSFERRED)
        except Exception as error:
            log_failure("the transfer", error)
        return await self._inbox.add(CallSignal.TRANSFER_FAILED)
