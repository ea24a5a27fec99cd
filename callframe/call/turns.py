"""A call's events, one at a time: puts its parts together, and gives each event to the one that it is for."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from callframe.audio.endpointer import Endpointer
from callframe.audio.vad import FRAME_SECONDS
from callframe.call.asr_stream import AsrStream
from callframe.call.conversation import TurnHistory, TurnTiming
from callframe.call.dtmf import DtmfCollector
from callframe.call.floor import Floor, FloorAction
from callframe.call.hearing import SpeechInput
from callframe.call.line import AudioInput, DtmfInput, EndReason, Line, LineInput, MicrophoneState, TextInput
from callframe.call.observer import CallObserver
from callframe.call.player import PlaybackProgress, ReplyBegan, ReplyEnded, ReplyPlayer
from callframe.call.replies import Replies, TransferFailed
from callframe.call.screen import Activity
from callframe.call.services import Services
from callframe.call.wizard.session import WizardChanged, WizardCommand
from callframe.call.wizard.turns import ParaphraseNotUnderstood
from callframe.nbest import Hypothesis

STALL_SECONDS = 0.4  # with no audio at all, as from a phone that sends none in silence

CallEvent = LineInput | PlaybackProgress | EndReason | WizardCommand | WizardChanged | TransferFailed


class Turns:
    """`post` queues an event for `handle`. Whoever sets `ending` ends the call."""

    def __init__(
        self,
        services: Services,
        line: Line,
        observer: CallObserver,
        post: Callable[[CallEvent], Awaitable[None]],
        ending: asyncio.Future[EndReason],
        *,
        max_turn_seconds: float,
        end_silence: float,
        ghost: bool,
    ) -> None:
        self._agent, self._line, self._observer = services.agent, line, observer
        self._endpointer = Endpointer(max_turn_seconds)
        self._floor = Floor(end_silence)
        self._keypad = DtmfCollector()
        self._speaker = ReplyPlayer(services.voice, observer, post, self._agent.wording.say("fault", None))
        self._conversation = TurnHistory(services, observer, ghost)
        self._replies = Replies(
            self._agent,
            line,
            observer,
            self._floor,
            self._speaker,
            self._conversation,
            post,
            ending,
            on_commit=self._endpointer.close_turn,
        )
        self._hearing = SpeechInput(
            AsrStream(services.recogniser, line.rate), self._endpointer, self._keypad, self._replies
        )

    async def greet(self) -> None:
        greeting = await self._conversation.consider(
            self._agent.after_failed_transfer
            if self._line.after_failed_transfer
            else lambda _: self._agent.greet(self._line.can_transfer)
        )
        self._replies.prepare(greeting)
        self._conversation.get_ready()

    @property
    def deadline(self) -> float | None:
        """When to `tick`, if no event comes first."""
        if self._endpointer.speaking:
            return self._hearing.audio_at + STALL_SECONDS
        deadline = self._keypad.deadline or self._floor.deadline
        if deadline and self._endpointer.stirring:
            return max(deadline, self._hearing.audio_at + 2 * FRAME_SECONDS)
        return deadline

    async def tick(self) -> None:
        """Call it only when no event waits, since one that does may show that the caller went on."""
        now, deadline = monotonic(), self.deadline
        if deadline is None or now < deadline:
            return
        if self._endpointer.speaking:
            await self._hearing.stop()
        elif self._keypad.deadline:
            await self._answer_keys(now)
        else:
            await self._replies.act(self._floor.tick(now))

    def fall_silent(self) -> None:
        self._observer.reply_was_heard(self._speaker.reply.heard)
        self._speaker.drop()

    def close(self) -> None:
        for part in (self._hearing, self._replies, self._observer):
            part.close()

    async def handle(self, event: CallEvent, at: float) -> None:
        match event:
            case AudioInput() | DtmfInput() | TextInput() | WizardCommand() if self._replies.is_transferring:
                pass
            case AudioInput(samples):
                await self._hearing.feed(samples, at)
            case DtmfInput(key) if not self._keypad.ignores(key):
                await self._make_way(at)
                last = self._conversation.last
                if self._keypad.press(key, last.keys_wanted if last else 1, at):
                    await self._answer_keys(at)
            case TextInput(text):
                await self._answer_typing(text, at)
            case MicrophoneState(in_use):
                self._floor.expect_speech(in_use, at)
            case PlaybackProgress(reply, ReplyBegan() as began) if reply is self._speaker.reply:
                self._floor.reply_began(began.at)
                self._conversation.time_reply(began.at, began.synthesis_seconds)
            case PlaybackProgress(reply) if reply is self._speaker.reply:
                self._observer.reply_was_heard(reply.heard)
                self._floor.reply_ended(at)
                self._line.show(Activity.WAITING)
            case PlaybackProgress(reply, ReplyEnded()) if reply is self._speaker.aside:
                self._line.show(Activity.WAITING)
            case WizardCommand():
                await self._obey(event, at)
            case WizardChanged() if self._replies.is_held:
                self._replies.offer_to_wizard()
            case TransferFailed():
                await self._replies.answer(self._agent.after_failed_transfer)
            case EndReason():
                await self._hearing.stop()

    async def _make_way(self, at: float) -> None:
        """Keys, typing and a wizard end a spoken turn, and withdraw a yes that has not yet been acted on."""
        await self._hearing.stop()
        for action in (*self._floor.caller_began(at), *self._floor.settle()):
            if action is FloorAction.COMMIT:
                self._replies.commit()
            else:
                await self._replies.act([action])

    async def _answer_keys(self, at: float) -> None:
        keys = self._keypad.take()
        self._floor.caller_stopped(at)
        self._replies.note_what_was_heard()
        if self._line.has_screen and at > self._conversation.shown_at:  # not the second of a double click
            self._note_what_was_read()
        await self._replies.answer(lambda context: self._agent.press(context, keys), TurnTiming(at))

    async def _answer_typing(self, text: str, at: float) -> None:
        await self._make_way(at)
        self._keypad.take()
        self._floor.caller_stopped(at)
        self._note_what_was_read()  # who can type can read
        await self._replies.answer(
            lambda context: self._agent.respond(context, [Hypothesis(text)]), TurnTiming(at)
        )

    def _note_what_was_read(self) -> None:
        shown = self._speaker.reply.text
        self._observer.reply_was_heard(shown)
        self._conversation.reply_was_heard(shown, len(shown), to_its_close=True)

    async def _obey(self, order: WizardCommand, at: float) -> None:
        """What cannot be carried out as it was meant goes back to the wizard, and changes nothing."""
        await self._hearing.stop()
        wizard_session, held = self._observer.wizard_session, self._replies.is_held
        order = await self._conversation.screen(order)
        if order.news not in (None, wizard_session.news) and order.kind != "aside":
            return wizard_session.hand_back(order, "overtaken")
        if held and order.kind == "aside":
            return self._replies.say_aside(order)
        if not held:
            if order.kind == "suggestion":
                return None
            await self._make_way(at)
            self._floor.caller_stopped(at)
            self._replies.note_what_was_heard()
        try:
            draft = await self._conversation.obey(order)
        except ParaphraseNotUnderstood as error:
            if held:
                self._replies.offer_to_wizard()
            return wizard_session.hand_back(order, "unusable", str(error))
        return await self._replies.go_ahead(draft, may_hold=False)
