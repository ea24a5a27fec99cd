"""A call's events, one at a time: the wiring between a line, the rules of turn-taking and the services."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from time import monotonic

from callframe.audio.barge_in import (
    MURMUR_SECONDS,
    Over,
    Sound,
    adds_meaning,
    is_murmur,
    is_squeezed,
    judge_sound,
)
from callframe.audio.endpointer import Began, Ended, Endpointer, Piece, Speech
from callframe.audio.floor import Action, Floor
from callframe.audio.keypad import Keypad
from callframe.audio.onset import OnsetWatch
from callframe.audio.patience import HESITANT_SECONDS
from callframe.audio.voice_detector import FRAME_SECONDS, VoiceDetector
from callframe.nbest import Hypothesis
from callframe.server.booth import Order, Review
from callframe.server.conversation import Asked, Conversation, Draft, Move
from callframe.server.ear import Ear
from callframe.server.line import Audio, Ending, Input, Key, Line, Microphone, Typed
from callframe.server.screen import Activity, Problem
from callframe.server.services import Services
from callframe.server.speaker import Progress, ReplyBegan, Speaker
from callframe.server.witness import Witness
from callframe.server.worker import log_failure

STALL_SECONDS = 0.4  # with no audio at all, as from a phone that sends none in silence


@dataclass(frozen=True)
class _TransferFailed:
    pass


Event = Input | Progress | Ending | Order | Review | _TransferFailed


class Turns:
    """`post` queues an event for `handle`. Whoever sets `ending` ends the call."""

    def __init__(
        self,
        services: Services,
        line: Line,
        witness: Witness,
        post: Callable[[Event], Awaitable[None]],
        ending: asyncio.Future[Ending],
        *,
        max_turn_seconds: float,
        end_silence: float,
        ghost: bool,
    ) -> None:
        self._agent = services.agent
        self._line = line
        self._witness = witness
        self._post = post
        self._ending = ending
        self._detector = VoiceDetector(line.rate)
        self._onset = OnsetWatch()
        self._endpointer = Endpointer(max_turn_seconds)
        self._floor = Floor(end_silence)
        self._keypad = Keypad()
        self._ear = Ear(services.recogniser, line.rate)
        self._speaker = Speaker(services.voice, witness, post, self._agent.wording.say("fault", None))
        self._conversation = Conversation(services, witness, ghost)
        self._transfer: asyncio.Task[None] | None = None
        self._audio_at = 0.0  # when the latest audio arrived

    async def greet(self) -> None:
        self._reply(await self._conversation.consider(lambda _: self._agent.greet(self._line.can_transfer)))
        self._conversation.get_ready()

    @property
    def deadline(self) -> float | None:
        """When to `tick`, if no event comes first."""
        if self._endpointer.speaking:
            return self._audio_at + STALL_SECONDS
        deadline = self._keypad.deadline or self._floor.deadline
        if deadline and self._endpointer.stirring:
            return max(deadline, self._audio_at + 2 * FRAME_SECONDS)
        return deadline

    async def tick(self) -> None:
        """Call it only when no event waits, since one that does may show that the caller went on."""
        now, deadline = monotonic(), self.deadline
        if deadline is None or now < deadline:
            return
        if self._endpointer.speaking:
            await self._hear(self._endpointer.stop())
        elif self._keypad.deadline:
            await self._answer_keys(now)
        else:
            await self._act(self._floor.tick(now))

    def fall_silent(self) -> None:
        self._witness.reply_was_heard(self._speaker.reply.heard)
        self._speaker.reply.drop()

    def close(self) -> None:
        if self._transfer:
            self._transfer.cancel()
        for part in (self._speaker, self._ear, self._conversation, self._witness):
            part.close()

    async def handle(self, event: Event, at: float) -> None:
        match event:
            case Audio() | Key() | Typed() | Order() if self._is_transferring:
                pass
            case Audio(samples):
                self._audio_at = at
                in_turn = self._endpointer.speaking or self._endpointer.earlier or self._conversation.open
                self._witness.heard(samples, at, bool(in_turn))
                for detected in self._detector.feed(samples):
                    frame = self._onset.hasten(detected, self._floor.has_reply)
                    clean = self._speaker.echo.filter(frame, self._endpointer.speaking)
                    await self._hear(self._endpointer.feed(clean))
            case Key(key) if not self._keypad.ignores(key):
                await self._make_way(at)
                last = self._conversation.last
                if self._keypad.press(key, last.keys_wanted if last else 1, at):
                    await self._answer_keys(at)
            case Typed(text):
                await self._make_way(at)
                self._keypad.take()
                self._floor.caller_stopped(at)
                shown = self._speaker.reply.text  # who can type can read
                self._witness.reply_was_heard(shown)
                self._conversation.reply_was_heard(shown, len(shown), to_its_close=True)
                await self._answer(
                    lambda context: self._agent.respond(context, [Hypothesis(text)]), Asked(at)
                )
            case Microphone(in_use):
                self._floor.expect_speech(in_use, at)
            case Progress(reply, ReplyBegan() as began) if reply is self._speaker.reply:
                self._floor.reply_began(began.at)
                self._conversation.time_reply(began.at, began.synthesis_seconds)
            case Progress(reply) if reply is self._speaker.reply:
                self._witness.reply_was_heard(reply.heard)
                self._floor.reply_ended(at)
                self._line.show(Activity.WAITING)
            case Order():
                await self._obey(event, at)
            case Review() if self._is_held:
                self._floor.hold_until(self._conversation.offer_to_wizard())
            case _TransferFailed():
                await self._answer(self._agent.after_failed_transfer)
            case Ending():
                await self._hear(self._endpointer.stop())

    @property
    def _is_transferring(self) -> bool:
        """From when that is certain, so that a "thank you" over the announcement does not call it off."""
        last = self._conversation.last
        return last is not None and last.transfers and not self._conversation.open

    # Keys and typing.

    async def _make_way(self, at: float) -> None:
        """They end a spoken turn, and withdraw a yes that has not yet been acted on."""
        await self._hear(self._endpointer.stop())
        for action in (*self._floor.caller_began(at), *self._floor.settle()):
            if action is Action.COMMIT:
                self._commit()
            else:
                await self._act([action])

    async def _answer_keys(self, at: float) -> None:
        keys = self._keypad.take()
        self._floor.caller_stopped(at)
        self._note_what_was_heard()
        await self._answer(lambda context: self._agent.press(context, keys), Asked(at))

    # The wizard.

    @property
    def _is_held(self) -> bool:
        return self._conversation.open is not None and self._conversation.open.held

    async def _obey(self, order: Order, at: float) -> None:
        """A paraphrase that the line cannot use goes back to the wizard, not on to the caller."""
        await self._hear(self._endpointer.stop())
        if not self._is_held:
            if order.kind == "suggestion":
                return
            await self._make_way(at)
            self._floor.caller_stopped(at)
            self._note_what_was_heard()
        draft = await self._conversation.obey(order)
        await self._go_ahead(draft, may_hold=order.kind == "paraphrase" and draft.turn.act == "reject")

    # Speech.

    async def _hear(self, speech: Iterable[Speech]) -> None:
        for event in speech:
            match event:
                case Began():
                    await self._act(self._floor.caller_began(self._audio_at))
                    self._witness.speech_began(goes_on=bool(self._endpointer.earlier))
                    self._line.show(Activity.HEARING)
                    self._conversation.overhear(await self._ear.feed(self._endpointer.earlier))
                case Piece(samples):
                    self._conversation.overhear(await self._ear.feed([samples]))
                case Ended():
                    self._witness.speech_ended()
                    self._line.show(Activity.WAITING)
                    if not self._keypad.deadline:
                        self._floor.caller_stopped(self._audio_at - event.silence)
                    await self._answer_speech(event)

    async def _answer_speech(self, ended: Ended) -> None:
        started, over = monotonic(), self._over()
        hypotheses = await self._ear.finish()
        sound = judge_sound(hypotheses or (), self._conversation.heard_before, self._agent.lexicon, over)
        if sound is Sound.REACTION:
            stretch = self._endpointer.earlier[-1]
            self._commit()
            self._witness.speech_began(goes_on=False, seconds_ago=ended.seconds + ended.silence)
            self._witness.speech_ended()
            hypotheses = await self._ear.hear(stretch)
        if hypotheses is None:
            self._line.show(Problem.RECOGNISER)
            return self._reply(self._conversation.apology())
        if sound is Sound.NOTHING or not hypotheses or self._is_transferring:
            return self._carry_on()
        self._note_what_was_heard()
        asked = Asked(self._audio_at - ended.silence, hypotheses, monotonic() - started)
        draft = await self._consider(lambda context: self._agent.respond(context, hypotheses), asked)
        if (
            over is Over.TELLING
            and ended.seconds < MURMUR_SECONDS
            and await self._is_murmur(draft, ended.seconds)
        ):
            return self._carry_on()
        if ended.too_long:
            self._line.show(Problem.TURN_TOO_LONG)
            draft.patience = None
        elif draft.patience is not None:
            draft.patience = max(draft.patience, min(self._endpointer.longest_pause, HESITANT_SECONDS))
        self._onset.false_alarms = 0
        self._keypad.take()
        self._floor.caller_stopped(asked.at)
        self._floor.expect_speech(True, started)
        return await self._go_ahead(draft)

    def _over(self) -> Over:
        """Before a booking, any sound that may be a word has to count."""
        if not self._floor.reply_under_way or self._conversation.has_errand:
            return Over.SILENCE
        reply = self._speaker.reply
        asks = "?" in reply.text or self._conversation.awaits_yes_or_no
        return Over.ASKING if asks and reply.closing else Over.TELLING

    async def _is_murmur(self, draft: Draft, seconds: float) -> bool:
        lexicon = self._agent.lexicon
        if not self._conversation.heard_before or not (earlier := self._conversation.open):
            return is_murmur(draft.turn, lexicon) or is_squeezed(draft.turn, seconds)
        heard = await self._ear.hear(self._endpointer.earlier[-1])
        alone = await self._consider(lambda context: self._agent.respond(context, heard)) if heard else None
        turn = alone.turn if alone else None
        return is_squeezed(turn, seconds) or (
            is_murmur(turn, lexicon) and not adds_meaning(draft.turn, earlier.turn)
        )

    def _carry_on(self) -> None:
        self._conversation.overhear("")
        self._endpointer.doubt_last()
        self._onset.false_alarms += 1

    def _note_what_was_heard(self) -> None:
        reply = self._speaker.reply
        self._conversation.reply_was_heard(reply.text, reply.noticed, reply.closing)

    # Replies.

    async def _consider(self, move: Move, asked: Asked | None = None) -> Draft:
        try:
            return await self._conversation.consider(move, asked)
        except Exception as error:
            log_failure("the agent", error)
            self._line.show(Problem.AGENT)
            return self._conversation.apology()

    async def _answer(self, move: Move, asked: Asked | None = None) -> None:
        await self._go_ahead(await self._consider(move, asked))

    async def _go_ahead(self, draft: Draft, may_hold: bool = True) -> None:
        self._reply(draft)
        if may_hold:
            self._floor.hold_until(self._conversation.offer_to_wizard())
        if self._conversation.has_errand and draft.patience is None:
            await self._act(self._floor.settle())

    def _reply(self, draft: Draft) -> None:
        self._witness.reply_was_heard(self._speaker.reply.heard)
        if not draft.turn.reply.startswith(notice := self._witness.notice_due):
            draft.turn = replace(draft.turn, reply=f"{notice} {draft.turn.reply}")
        turn = draft.turn
        self._conversation.open = draft
        self._speaker.prepare(turn.reply, turn.slow)
        self._floor.reply_ready(
            draft.asked.at if draft.asked else monotonic(),
            patience=draft.patience,
            binding=turn.needs_store,
            ends_call=turn.ends_call,
        )

    def _commit(self) -> None:
        if self._is_held:
            self._speaker.prepare("", slow=False)
            self._floor.hold_until(0)
        self._floor.settle()
        self._conversation.commit()
        self._endpointer.close_turn()

    async def _act(self, actions: Iterable[Action]) -> None:
        for action in actions:
            match action:
                case Action.PLAY:
                    self._conversation.reveal()
                    if self._speaker.reply.text:
                        self._line.show(Activity.SPEAKING)
                    self._speaker.reply.play()
                case Action.PAUSE:
                    self._speaker.reply.pause()
                case Action.COMMIT if self._conversation.has_errand and not self._ending.done():
                    self._reply(await self._conversation.settle())
                    self._commit()
                case Action.COMMIT:
                    self._commit()
                case Action.PROMPT:
                    self._note_what_was_heard()
                    await self._answer(self._agent.prompt_after_silence)
                case Action.HANG_UP if self._is_transferring:
                    self._transfer = asyncio.create_task(self._put_through())
                case Action.HANG_UP:
                    self._end(Ending.GOODBYE)

    async def _put_through(self) -> None:
        try:
            if await self._line.transfer():
                return self._end(Ending.TRANSFERRED)
        except Exception as error:
            log_failure("the transfer", error)
        return await self._post(_TransferFailed())

    def _end(self, ending: Ending) -> None:
        if not self._ending.done():
            self._ending.set_result(ending)
