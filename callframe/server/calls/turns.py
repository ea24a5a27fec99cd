"""A call's events, one at a time: puts its parts together, and gives each event to the one that it is for."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from callframe.audio.endpointer import Endpointer
from callframe.audio.floor import Action, Floor
from callframe.audio.keypad import Keypad
from callframe.audio.voice_detector import FRAME_SECONDS
from callframe.nbest import Hypothesis
from callframe.server.calls.conversation import Asked, Conversation
from callframe.server.calls.ear import Ear
from callframe.server.calls.hearing import Hearing
from callframe.server.calls.replies import Replies, TransferFailed
from callframe.server.calls.speaker import Progress, ReplyBegan, ReplyEnded, Speaker
from callframe.server.calls.witness import Witness
from callframe.server.line import Audio, Ending, Input, Key, Line, Microphone, Typed
from callframe.server.screen import Activity
from callframe.server.services import Services
from callframe.server.wizard.booth import Order, Review
from callframe.server.wizard.wizardry import Unusable

STALL_SECONDS = 0.4  # with no audio at all, as from a phone that sends none in silence

Event = Input | Progress | Ending | Order | Review | TransferFailed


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
        self._agent, self._line, self._witness = services.agent, line, witness
        self._endpointer = Endpointer(max_turn_seconds)
        self._floor = Floor(end_silence)
        self._keypad = Keypad()
        self._speaker = Speaker(services.voice, witness, post, self._agent.wording.say("fault", None))
        self._conversation = Conversation(services, witness, ghost)
        self._replies = Replies(
            self._agent,
            line,
            witness,
            self._floor,
            self._speaker,
            self._conversation,
            post,
            ending,
            on_commit=self._endpointer.close_turn,
        )
        self._hearing = Hearing(
            Ear(services.recogniser, line.rate), self._endpointer, self._keypad, self._replies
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
        self._witness.reply_was_heard(self._speaker.reply.heard)
        self._speaker.drop()

    def close(self) -> None:
        for part in (self._hearing, self._replies, self._witness):
            part.close()

    async def handle(self, event: Event, at: float) -> None:
        match event:
            case Audio() | Key() | Typed() | Order() if self._replies.is_transferring:
                pass
            case Audio(samples):
                await self._hearing.feed(samples, at)
            case Key(key) if not self._keypad.ignores(key):
                await self._make_way(at)
                last = self._conversation.last
                if self._keypad.press(key, last.keys_wanted if last else 1, at):
                    await self._answer_keys(at)
            case Typed(text):
                await self._answer_typing(text, at)
            case Microphone(in_use):
                self._floor.expect_speech(in_use, at)
            case Progress(reply, ReplyBegan() as began) if reply is self._speaker.reply:
                self._floor.reply_began(began.at)
                self._conversation.time_reply(began.at, began.synthesis_seconds)
            case Progress(reply) if reply is self._speaker.reply:
                self._witness.reply_was_heard(reply.heard)
                self._floor.reply_ended(at)
                self._line.show(Activity.WAITING)
            case Progress(reply, ReplyEnded()) if reply is self._speaker.aside:
                self._line.show(Activity.WAITING)
            case Order():
                await self._obey(event, at)
            case Review() if self._replies.is_held:
                self._replies.offer_to_wizard()
            case TransferFailed():
                await self._replies.answer(self._agent.after_failed_transfer)
            case Ending():
                await self._hearing.stop()

    async def _make_way(self, at: float) -> None:
        """Keys, typing and a wizard end a spoken turn, and withdraw a yes that has not yet been acted on."""
        await self._hearing.stop()
        for action in (*self._floor.caller_began(at), *self._floor.settle()):
            if action is Action.COMMIT:
                self._replies.commit()
            else:
                await self._replies.act([action])

    async def _answer_keys(self, at: float) -> None:
        keys = self._keypad.take()
        self._floor.caller_stopped(at)
        self._replies.note_what_was_heard()
        if self._line.has_screen and at > self._conversation.shown_at:  # not the second of a double click
            self._note_what_was_read()
        await self._replies.answer(lambda context: self._agent.press(context, keys), Asked(at))

    async def _answer_typing(self, text: str, at: float) -> None:
        await self._make_way(at)
        self._keypad.take()
        self._floor.caller_stopped(at)
        self._note_what_was_read()  # who can type can read
        await self._replies.answer(
            lambda context: self._agent.respond(context, [Hypothesis(text)]), Asked(at)
        )

    def _note_what_was_read(self) -> None:
        shown = self._speaker.reply.text
        self._witness.reply_was_heard(shown)
        self._conversation.reply_was_heard(shown, len(shown), to_its_close=True)

    async def _obey(self, order: Order, at: float) -> None:
        """What cannot be carried out as it was meant goes back to the wizard, and changes nothing."""
        await self._hearing.stop()
        booth, held = self._witness.booth, self._replies.is_held
        order = await self._conversation.screen(order)
        if order.news not in (None, booth.news) and order.kind != "aside":
            return booth.hand_back(order, "overtaken")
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
        except Unusable as error:
            if held:
                self._replies.offer_to_wizard()
            return booth.hand_back(order, "unusable", str(error))
        return await self._replies.go_ahead(draft, may_hold=False)
