"""One call: the wiring between a line, turn-taking and the shared services. The rules are elsewhere."""

import asyncio
from collections.abc import Iterable, Sequence
from time import monotonic

from callframe.audio.barge_in import says_something
from callframe.audio.endpointer import Began, Ended, Endpointer, Piece, Speech
from callframe.audio.floor import Action, Floor
from callframe.audio.voice_detector import VoiceDetector
from callframe.nbest import Hypothesis
from callframe.server.conversation import Asked, Conversation
from callframe.server.ear import Ear
from callframe.server.journal import Journal
from callframe.server.limits import Limits
from callframe.server.line import Audio, Ending, Input, Key, Line, LineError, Microphone, Typed
from callframe.server.screen import Activity, Problem
from callframe.server.services import Services
from callframe.server.speaker import Progress, ReplyBegan, Speaker, seconds_until
from callframe.server.worker import log_failure
from callframe.turn import Turn

MAX_WAITING_INPUTS = 250  # five seconds of packets; when full, the line is not read
STALL_SECONDS = 0.4  # with no audio at all, as from a phone that sends none in silence
LAST_WORDS_SECONDS = 10  # to deal with what is in hand, once the call has been ended

Event = Input | Progress | Ending


class _Inbox(asyncio.Queue[tuple[Event, float]]):
    """Events, with when they arrived."""

    async def post(self, event: Event) -> None:
        await self.put((event, monotonic()))


class Call:
    """Deals with one event at a time, so no part sees another half way through a change."""

    def __init__(self, services: Services, line: Line, limits: Limits) -> None:
        self._agent = services.agent
        self._line = line
        self._limits = limits
        self._inbox = _Inbox(MAX_WAITING_INPUTS)
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._detector = VoiceDetector(line.rate)
        self._endpointer = Endpointer(limits.max_turn_seconds)
        self._floor = Floor()
        self._ear = Ear(services.recogniser, line.rate)
        self._speaker = Speaker(services.voice, line, self._inbox.post)
        self._journal = Journal(services.store, services.agent.settings, line)
        self._conversation = Conversation(self._journal.add, line.show)
        self._audio_at = 0.0  # when the latest audio arrived

    async def run(self) -> Ending:
        reading, handling = asyncio.create_task(self._read()), asyncio.create_task(self._handle_events())
        try:
            await asyncio.wait([self._ending], timeout=self._limits.max_call_seconds)
            self.end(Ending.TIME_LIMIT)
            reading.cancel()
            self._speaker.reply.drop()
            async with asyncio.timeout(LAST_WORDS_SECONDS):
                if not handling.done():
                    await self._inbox.post(self._ending.result())
                await handling
        except TimeoutError as error:
            log_failure("the last turn", error)
        finally:
            self.end(Ending.SHUTDOWN)
            reading.cancel()
            handling.cancel()
            for part in (self._speaker, self._ear, self._conversation):
                part.close()
            ending = self._ending.result()
            await asyncio.gather(self._line.hang_up(ending), self._journal.close(ending))
        return ending

    def end(self, ending: Ending) -> None:
        """The first reason given is the one that counts."""
        if not self._ending.done():
            self._ending.set_result(ending)

    async def _read(self) -> None:
        try:
            async for event in self._line.inputs():
                await self._inbox.post(event)
            self.end(Ending.HUNG_UP)
        except LineError as error:
            self.end(error.ending)
        except Exception as error:
            log_failure("the line", error)
            self.end(Ending.FAILED)

    async def _handle_events(self) -> None:
        try:
            self._reply(await self._conversation.take(lambda _: self._agent.greet()))
            while True:
                event, at = await self._next_event()
                await self._handle(event, at)
                if isinstance(event, Ending):
                    return
        except Exception as error:
            log_failure("the call", error)
            self.end(Ending.FAILED)

    async def _next_event(self) -> tuple[Event, float]:
        """Time passes only when no event waits, since one that does may show that the caller went on."""
        while self._inbox.empty():
            if not self._ending.done():
                await self._act(self._floor.tick(monotonic()))
            deadline = self._audio_at + STALL_SECONDS if self._endpointer.speaking else self._floor.deadline
            try:
                async with asyncio.timeout(None if self._ending.done() else seconds_until(deadline)):
                    return await self._inbox.get()
            except TimeoutError:
                if self._inbox.empty():
                    await self._hear(self._endpointer.stop())
        return self._inbox.get_nowait()

    async def _handle(self, event: Event, at: float) -> None:
        match event:
            case Audio(samples):
                self._audio_at = at
                for frame in self._detector.feed(samples):
                    await self._hear(self._endpointer.feed(frame))
            case Typed(text) | Key(text):
                await self._hear(self._endpointer.stop())
                await self._act(self._floor.settle())
                await self._respond([Hypothesis(text)], Asked(at), may_go_on=False)
            case Microphone(in_use):
                self._floor.expect_speech(in_use, at)
            case Progress(reply, ReplyBegan() as began) if reply is self._speaker.reply:
                self._floor.reply_began(began.at)
                self._conversation.time_reply(began.at, began.synthesis_seconds)
            case Progress(reply) if reply is self._speaker.reply:
                self._floor.reply_ended(at)
                self._line.show(Activity.WAITING)
            case Ending():
                await self._hear(self._endpointer.stop())

    async def _hear(self, speech: Iterable[Speech]) -> None:
        for event in speech:
            match event:
                case Began():
                    await self._act(self._floor.caller_began(self._audio_at))
                    self._line.show(Activity.HEARING)
                    self._conversation.overhear(await self._ear.feed(self._endpointer.earlier))
                case Piece(samples):
                    self._conversation.overhear(await self._ear.feed([samples]))
                case Ended():
                    self._line.show(Activity.WAITING)
                    if not await self._answer_speech(event):
                        self._carry_on()

    async def _answer_speech(self, ended: Ended) -> bool:
        started = monotonic()
        hypotheses = await self._ear.finish()
        decoding = monotonic() - started
        if hypotheses is None:
            self._line.show(Problem.RECOGNISER)
            return False
        before, normalise = self._conversation.heard_before, self._agent.lexicon.words
        if not says_something(hypotheses, before, normalise, over_reply=self._floor.reply_under_way):
            return False
        if ended.too_long:
            self._line.show(Problem.TURN_TOO_LONG)
        self._floor.expect_speech(True, started)
        asked = Asked(self._audio_at - ended.silence, decoding)
        return await self._respond(hypotheses, asked, may_go_on=not ended.too_long)

    def _carry_on(self) -> None:
        self._conversation.overhear("")
        self._floor.caller_said_nothing()
        if not self._conversation.heard_before:
            self._endpointer.close_turn()

    async def _respond(self, hypotheses: Sequence[Hypothesis], asked: Asked, *, may_go_on: bool) -> bool:
        try:
            turn = await self._conversation.take(lambda at: self._agent.respond(at, hypotheses), asked)
        except Exception as error:
            log_failure("the agent", error)
            self._line.show(Problem.AGENT)
            return False
        self._reply(turn, may_go_on=may_go_on)
        return True

    def _reply(self, turn: Turn, *, may_go_on: bool = False) -> None:
        self._speaker.prepare(turn.reply)
        self._floor.reply_ready(
            monotonic(), may_go_on=may_go_on, unfinished=turn.unfinished, ends_call=turn.ends_call
        )

    async def _act(self, actions: Iterable[Action]) -> None:
        for action in actions:
            match action:
                case Action.PLAY:
                    self._conversation.reveal()
                    self._line.show(Activity.SPEAKING)
                    self._speaker.reply.play()
                case Action.PAUSE:
                    self._speaker.reply.pause()
                case Action.COMMIT:
                    self._conversation.commit()
                    self._endpointer.close_turn()
                case Action.PROMPT:
                    self._reply(await self._conversation.take(self._agent.prompt_after_silence))
                case Action.HANG_UP:
                    self.end(Ending.GOODBYE)
