"""A call's turns: those that are committed, and the open one, which may still be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from callframe.agent import Step
from callframe.call.turn_sides import with_reply_of
from callframe.call.wizard.session import WizardCommand
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.turn import Turn

UNANSWERED = "unanswered"


@dataclass
class PendingTurn:
    """A turn that is not yet committed."""

    context: Context  # after it
    turn: Turn
    asked_at: float | None = None  # when the caller finished; None if the line or a wizard spoke first
    speech: Sequence[Hypothesis] = ()  # as heard: the turn's own record may be masked
    silence: float | None = None  # that must follow it; None unless it is speech that may go on
    doubt: str | None = None  # why it is to have a second opinion, unless the caller goes on
    shown: bool = False
    held: bool = False  # its reply waits for a wizard
    early: bool = False  # a yes to an offer that has not been heard out, so its reply is the read-back

    @property
    def is_blank(self) -> bool:
        """Nobody said anything, as when the line waits at the caller's request."""
        return not self.turn.reply and not self.turn.transcript

    def time(self, stage: str, seconds: float) -> None:
        self.turn = replace(self.turn, timings=self.turn.timings | {stage: round(seconds * 1000, 1)})


class Background(NamedTuple):
    """What a new turn starts from."""

    context: Context  # as last committed
    last: Turn | None
    unheard: Step | None  # an offer that was read back, until the caller has heard it out
    held: PendingTurn | None
    ghost: bool  # the request is to be noted, and the call handed over


class TurnHistory:
    def __init__(self, ghost: bool) -> None:
        """A `ghost` hands the call over after the first request."""
        self.open: PendingTurn | None = None
        self.last: Turn | None = None  # that is committed
        self.context = Context()  # after that
        self.number = 0  # of the open turn, or else of the next
        self._ghost = ghost
        self._unheard: Step | None = None
        self._asides: list[WizardCommand] = []  # said while the open turn was held

    @property
    def held(self) -> PendingTurn | None:
        return self.open if self.open and self.open.held else None

    @property
    def heard_before(self) -> Sequence[Hypothesis]:
        return self.open.speech if self.open else ()

    @property
    def has_transaction(self) -> bool:
        return self.open is not None and self.open.turn.needs_store and not self.open.held

    @property
    def is_transferring(self) -> bool:
        return self.last is not None and self.last.transfers and not self.open

    @property
    def awaits_yes_or_no(self) -> bool:
        context = self.open.context if self.open else self.context
        return bool(context.pending or context.offer or context.faq)

    def background(self, has_wizard: bool) -> Background:
        return Background(self.context, self.last, self._unheard, self.held, self._ghost and not has_wizard)

    def begin(self, draft: PendingTurn) -> None:
        """This takes back any turn that was open."""
        self.open = draft

    def reply_was_heard(self, reply: str, characters: int, to_its_close: bool) -> None:
        """Says how far the caller listened, before what they did next is answered."""
        if self.open:
            return
        if reply == self.context.last_reply:
            self.context = self.context.heard_up_to(characters)
        if to_its_close and self._unheard and reply == self._unheard[1].reply:
            self._unheard = None

    def add_aside(self, command: WizardCommand) -> Turn:
        """Gives the held turn as the caller's screen has it meanwhile."""
        assert self.open
        self._asides.append(command)
        return with_reply_of(self.open.turn, Turn("wait", command.text, state=self.context.to_json()))

    def apology(self, reply: str) -> PendingTurn:
        """For a turn that was lost to a fault. Whatever the caller was asked still stands."""
        last = self.last or Turn("", "")
        turn = Turn("reject", reply, state=last.state, keys_wanted=last.keys_wanted, slow=last.slow)
        return PendingTurn(self.context, turn)

    def leave_unanswered(self) -> None:
        """The caller moved on, or left, while the open turn's reply was held."""
        assert self.open
        nothing = Turn(UNANSWERED, "", state=self.context.to_json(), keys_wanted=self.keys_wanted)
        self.open.context, self.open.turn = self.context, with_reply_of(self.open.turn, nothing)

    @property
    def keys_wanted(self) -> int | None:
        return self.last.keys_wanted if self.last else 1

    def commit(self) -> Turn | None:
        """Gives the turn to store, if any. A transaction that has not been run by now never is."""
        draft, self.open = self.open, None
        if draft is None:
            return None
        draft.turn, self._asides = _with_asides(draft.turn, self._asides), []
        if draft.context.offer not in (None, self.context.offer):
            self._unheard = draft.context, draft.turn
        if not draft.turn.needs_store:
            self.context = draft.context
        if draft.is_blank:
            return None
        self._ghost &= draft.asked_at is None
        self.last, self.number = draft.turn, self.number + 1
        return draft.turn


def _with_asides(turn: Turn, asides: Sequence[WizardCommand]) -> Turn:
    if not asides:
        return turn
    note = turn.wizard or {"name": asides[-1].wizard, "mode": "suggestion"}
    return replace(turn, wizard=note | {"aside": " ".join(command.text for command in asides)})
