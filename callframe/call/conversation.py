"""A call's turns: those that are certain, and the latest, which may still be taken back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from time import monotonic

from callframe.agent import Step
from callframe.call.end_of_turn import GHOST_SECONDS, EndOfTurnPolicy
from callframe.call.observer import CallObserver
from callframe.call.screen import PartialResult, TurnAnswered, TurnTimed
from callframe.call.services import Services
from callframe.call.turn_sides import with_reply_of
from callframe.call.wizard.session import WizardCommand
from callframe.call.wizard.turns import ghosted, obeyed, screened
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.slu.masking import masked
from callframe.turn import Turn
from callframe.util.threads import WorkerThread

UNANSWERED = "unanswered"

TurnFunction = Callable[[Context], Step]


@dataclass(frozen=True)
class TurnTiming:
    at: float  # when the caller finished
    speech: Sequence[Hypothesis] = ()  # as heard: the turn's own record may be masked
    decoding_seconds: float | None = None


@dataclass
class PendingTurn:
    """A turn that is not yet certain."""

    context: Context  # after it
    turn: Turn
    asked: TurnTiming | None = None
    patience: float | None = None  # the silence that must follow it, if it was spoken
    shown: bool = False
    held: bool = False  # its reply waits for a wizard
    early: bool = False  # a yes to an offer that has not been heard out, so its reply is the read-back

    def time(self, stage: str, seconds: float) -> None:
        self.turn = replace(self.turn, timings=self.turn.timings | {stage: round(seconds * 1000, 1)})


class TurnHistory:
    def __init__(self, services: Services, observer: CallObserver, ghost: bool) -> None:
        """A `ghost` hands the call over after the first request."""
        self.open: PendingTurn | None = None
        self.last: Turn | None = None  # that is certain
        self.shown_at = 0.0  # when the latest reply was put on the screen
        self._agent, self._booking_service = services.agent, services.booking_service
        self._observer = observer
        self._show = observer.show
        self._ghost = ghost
        self._worker = WorkerThread("agent")
        self._certain = Context()
        self._unheard: Step | None = None  # an offer that was read back, until the caller has heard it out
        self._number = 0  # of the open turn, or else of the next
        self._partial = ""
        self._asides: list[WizardCommand] = []  # said while the open turn waited

    @property
    def heard_before(self) -> Sequence[Hypothesis]:
        return self.open.asked.speech if self.open and self.open.asked else ()

    @property
    def has_transaction(self) -> bool:
        return self.open is not None and self.open.turn.needs_store and not self.open.held

    @property
    def awaits_yes_or_no(self) -> bool:
        context = self.open.context if self.open else self._certain
        return bool(context.pending or context.offer)

    def overhear(self, words_so_far: str) -> None:
        """With none, the screen keeps those of a turn that waits for a wizard."""
        if not words_so_far and self.open and self.open.held:
            words_so_far = self.open.turn.said
        if words_so_far != self._partial:
            self._partial = words_so_far
            hides_cards = self._agent.manager.rule_set.spec.mask_cards
            hidden = masked(words_so_far, self._agent.lexicon) if hides_cards else None
            self._show(PartialResult(self._number, hidden or words_so_far))

    def reply_was_heard(self, reply: str, characters: int, to_its_close: bool) -> None:
        """Says how far the caller listened, before what they did next is considered."""
        if self.open:
            return
        if reply == self._certain.last_reply:
            self._certain = self._certain.heard_up_to(characters)
        if to_its_close and self._unheard and reply == self._unheard[1].reply:
            self._unheard = None

    async def consider(self, move: TurnFunction, asked: TurnTiming | None = None) -> PendingTurn:
        """Starts from the last certain turn, and changes nothing."""
        return await self._worker.run(self._consider, move, asked)

    def offer_to_wizard(self) -> float:
        """Until when the open turn's reply is held, if it is."""
        draft, wizard_session = self.open, self._observer.wizard_session
        assert draft
        seconds = (
            wizard_session.seconds_to_hold(draft.turn, self._certain, draft.context) if draft.asked else 0
        )
        draft.held = seconds > 0 and not (draft.turn.wizard and draft.turn.transfers)
        if not draft.held:
            return 0
        self.overhear(draft.turn.said)
        wizard_session.hold(self._number, draft.turn, until := monotonic() + seconds)
        return until

    async def screen(self, order: WizardCommand) -> WizardCommand:
        return await self._worker.run(screened, self._agent, order)

    def note_aside(self, order: WizardCommand) -> TurnAnswered:
        """Gives the held turn as the caller's screen has it meanwhile."""
        assert self.open
        self._asides.append(order)
        meanwhile = Turn("wait", order.text, state=self._certain.to_json())
        return TurnAnswered(self._number, with_reply_of(self.open.turn, meanwhile))

    async def obey(self, order: WizardCommand) -> PendingTurn:
        """In place of the held turn, if there is one. Raises Unusable."""
        held = self.open
        move = partial(obeyed, self._agent, order, (held.context, held.turn) if held else None)
        draft = await self.consider(move)
        return replace(draft, asked=held.asked, patience=held.patience) if held else draft

    async def settle(self) -> PendingTurn:
        """Runs the open turn's transaction, which nothing can then take back."""
        assert self.open
        step, asked = (self.open.context, self.open.turn), self.open.asked
        run = partial(self._booking_service.run, self._observer.log_writer.id)
        context, turn = await self._worker.run(self._agent.settle, step, run)
        return PendingTurn(context, replace(turn, wizard=step[1].wizard), asked and TurnTiming(asked.at))

    def apology(self) -> PendingTurn:
        """For a turn that was lost to a fault. Whatever the caller was asked still stands."""
        reply = self._agent.wording.say("fault", None)
        return PendingTurn(self._certain, replace(self._asking_again(), act="reject", reply=reply))

    def reveal(self) -> None:
        """Apart from opening a turn, because the reply to words that dangle is usually never given."""
        if self.open and self.open.asked:
            self.open.held = False
            self._observer.wizard_session.awaited &= (
                self.open.turn.act == UNANSWERED or self.open.turn.hides_card
            )
        if self.open and not self.open.shown and not _is_blank(self.open.turn):
            self.open.shown, self._partial, self.shown_at = True, "", monotonic()
            self._show(TurnAnswered(self._number, self.open.turn))

    def time_reply(self, began_at: float, synthesis_seconds: float) -> None:
        if self.open:
            self._observer.reply_began(began_at)
            self.open.time("tts", synthesis_seconds)
            if self.open.asked:
                self.open.time("delay", began_at - self.open.asked.at)
            self._show(TurnTimed(self._number, self.open.turn.timings))

    def commit(self) -> None:
        """A transaction that has not been run by now never is."""
        if self.open and self.open.held:
            self.open.context = self._certain
            self.open.turn = _unanswered(self.open.turn, self._certain, self._asking_again().keys_wanted)
        self.reveal()
        draft, self.open = self.open, None
        if draft is None:
            return
        draft.turn, self._asides = _with_asides(draft.turn, self._asides), []
        if draft.context.offer not in (None, self._certain.offer):
            self._unheard = draft.context, draft.turn
        if not draft.turn.needs_store:
            self._certain = draft.context
        if not _is_blank(draft.turn):
            self.last = draft.turn
            self._ghost &= draft.asked is None
            self._observer.turn_certain(draft.turn, spoken="asr" in draft.turn.timings)
            self._number += 1

    def get_ready(self) -> None:
        """Loads, behind the greeting, what the first spoken turn will need."""
        self._worker.run(lambda: self._patience)

    def close(self) -> None:
        self.commit()
        self._worker.close()

    @cached_property
    def _patience(self) -> EndOfTurnPolicy:
        return EndOfTurnPolicy(self._agent.lexicon)

    def _consider(self, move: TurnFunction, asked: TurnTiming | None) -> PendingTurn:
        draft = PendingTurn(*move(self._certain), asked)
        if self._unheard and draft.context.errand == self._unheard[0].offer:
            draft.context, told = self._unheard  # nobody can agree to what they have not heard
            draft.turn, draft.early = with_reply_of(draft.turn, told), True
        if asked and asked.decoding_seconds is not None:
            draft.time("asr", asked.decoding_seconds)
            draft.patience = self._patience.after(asked.speech, draft.turn, self.last)
        if asked and self._ghost and not draft.turn.hides_card and not self._observer.wizard_session.wizard:
            draft.context, draft.turn = ghosted(self._agent, (draft.context, draft.turn), self._certain)
            if draft.patience is not None and draft.turn.transfers:
                draft.patience = max(draft.patience, GHOST_SECONDS)
        return draft

    def _asking_again(self) -> Turn:
        last = self.last or Turn("", "")
        return Turn("", "", state=last.state, keys_wanted=last.keys_wanted, slow=last.slow)


def _unanswered(turn: Turn, context: Context, keys_wanted: int | None) -> Turn:
    """The caller moved on, or left, while its reply was held."""
    return with_reply_of(turn, Turn(UNANSWERED, "", state=context.to_json(), keys_wanted=keys_wanted))


def _with_asides(turn: Turn, asides: Sequence[WizardCommand]) -> Turn:
    if not asides:
        return turn
    note = turn.wizard or {"name": asides[-1].wizard, "mode": "suggestion"}
    return replace(turn, wizard=note | {"aside": " ".join(order.text for order in asides)})


def _is_blank(turn: Turn) -> bool:
    """Nobody said anything, as when the line waits at the caller's request."""
    return not turn.reply and not turn.transcript
