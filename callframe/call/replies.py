"""A call's replies: from a turn that has been considered to its being said, made certain and acted on."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from time import monotonic

from callframe.agent import Agent
from callframe.call.conversation import PendingTurn, TurnFunction, TurnHistory, TurnTiming
from callframe.call.floor import Floor, FloorAction
from callframe.call.line import EndReason, Line
from callframe.call.observer import CallObserver
from callframe.call.player import ReplyPlayer
from callframe.call.screen import Activity, CallProblem
from callframe.call.wizard.session import WizardCommand
from callframe.util.threads import log_failure


@dataclass(frozen=True)
class TransferFailed:
    pass


@dataclass
class Replies:
    """`post` queues an event for the call. Whoever sets `ending` ends it."""

    agent: Agent
    line: Line
    observer: CallObserver
    floor: Floor
    speaker: ReplyPlayer
    conversation: TurnHistory
    post: Callable[[TransferFailed], Awaitable[None]]
    ending: asyncio.Future[EndReason]
    on_commit: Callable[[], None]
    _transfer: asyncio.Task[None] | None = None

    @property
    def is_transferring(self) -> bool:
        """From when that is certain, so that a "thank you" over the announcement does not call it off."""
        last = self.conversation.last
        return last is not None and last.transfers and not self.conversation.open

    @property
    def is_held(self) -> bool:
        return self.conversation.open is not None and self.conversation.open.held

    def note_what_was_heard(self) -> None:
        reply = self.speaker.reply
        self.conversation.reply_was_heard(reply.text, reply.noticed, reply.closing)

    async def consider(self, move: TurnFunction, asked: TurnTiming | None = None) -> PendingTurn:
        try:
            return await self.conversation.consider(move, asked)
        except Exception as error:
            log_failure("the agent", error)
            self.line.show(CallProblem.AGENT)
            return self.conversation.apology()

    async def answer(self, move: TurnFunction, asked: TurnTiming | None = None) -> None:
        await self.go_ahead(await self.consider(move, asked))

    async def go_ahead(self, draft: PendingTurn, may_hold: bool = True) -> None:
        if draft.early and self._is_under_way(draft.turn.reply):
            self.conversation.open = draft  # begun again, it would never end for a caller who keeps agreeing
            return self.commit()
        self.prepare(draft)
        if may_hold:
            self.offer_to_wizard()
        if self.conversation.has_transaction and draft.patience is None:
            await self.act(self.floor.settle())
        return None

    def say_aside(self, order: WizardCommand) -> None:
        """The held turn goes on waiting, and the wizard has their time again."""
        self.line.show(meanwhile := self.conversation.note_aside(order))
        self.line.show(Activity.SPEAKING)
        self.speaker.say_aside(order.text, meanwhile.turn.slow)
        self.offer_to_wizard()

    def offer_to_wizard(self) -> None:
        self.floor.hold_until(self.conversation.offer_to_wizard())

    def prepare(self, draft: PendingTurn) -> None:
        """In place of any turn that was open."""
        self.observer.reply_was_heard(self.speaker.reply.heard)
        if not draft.turn.reply.startswith(notice := self.observer.notice_due):
            reply, written = draft.turn.reply, draft.turn.written
            draft.turn = replace(
                draft.turn, reply=f"{notice} {reply}", written=written and f"{notice} {written}"
            )
        turn = draft.turn
        self.conversation.open = draft
        self.speaker.prepare(turn.reply, turn.slow)
        self.floor.reply_ready(
            draft.asked.at if draft.asked else monotonic(),
            patience=draft.patience,
            binding=turn.needs_store,
            ends_call=turn.ends_call,
        )

    def commit(self) -> None:
        """Without running any transaction. A reply that is still held is never said."""
        if self.is_held:
            self.speaker.prepare("", slow=False)
            self.floor.reply_ready(monotonic())
        self.floor.settle()
        self.conversation.commit()
        self.on_commit()

    async def act(self, actions: Iterable[FloorAction]) -> None:
        for action in actions:
            match action:
                case FloorAction.PLAY:
                    self.conversation.reveal()
                    if self.speaker.reply.text:
                        self.line.show(Activity.SPEAKING)
                    self.speaker.play()
                case FloorAction.PAUSE:
                    self.speaker.reply.pause()
                case FloorAction.COMMIT if self.conversation.has_transaction and not self.ending.done():
                    self.prepare(await self.conversation.settle())
                    self.commit()
                case FloorAction.COMMIT:
                    self.commit()
                case FloorAction.PROMPT:
                    self.note_what_was_heard()
                    await self.answer(self.agent.prompt_after_silence)
                case FloorAction.HANG_UP if self.is_transferring:
                    self._transfer = asyncio.create_task(self._put_through())
                case FloorAction.HANG_UP:
                    self._end(EndReason.GOODBYE)

    def close(self) -> None:
        if self._transfer:
            self._transfer.cancel()
        self.speaker.close()
        self.conversation.close()

    def _is_under_way(self, reply: str) -> bool:
        return self.floor.has_reply and self.speaker.reply.text == reply and not self.conversation.open

    async def _put_through(self) -> None:
        try:
            if await self.line.transfer():
                return self._end(EndReason.TRANSFERRED)
        except Exception as error:
            log_failure("the transfer", error)
        return await self.post(TransferFailed())

    def _end(self, ending: EndReason) -> None:
        if not self.ending.done():
            self.ending.set_result(ending)
