"""Which replies wait for a wizard, and for how long."""

from callframe.call.turn_taking.history import UNANSWERED, PendingTurn
from callframe.call.wizard.session import WizardMode, WizardView
from callframe.dialog.context.state import Context
from callframe.settings import Answerer
from callframe.turn import Turn

AWAITING_SECONDS = 15  # for a wizard to take a call that is meant for one
LISTING_SECONDS = 2  # within which any open console has listed a new call
DECIDING_SECONDS = 45
STEPPING_IN_SECONDS = 10
UNSURE_RELIABILITY = 3


class WizardHold:
    def __init__(self, answerer: Answerer, now: float) -> None:
        self.mode: WizardMode | None = None  # None with no wizard
        self.news = 0  # counts what the caller has added, and what the system has answered by itself
        self._awaited = answerer is not Answerer.SYSTEM  # until one comes, or the system has answered
        self._may_come = answerer is not Answerer.GHOST  # a ghost is for when nobody is at a console
        self._began = now
        self._latest: tuple[int, str, bool] | None = None

    def change(self, mode: WizardMode | None) -> None:
        self.mode, self._may_come = mode, True
        self._awaited &= mode is None

    def release(self, turn: Turn) -> None:
        """A turn of the caller's goes out."""
        self._awaited &= turn.act == UNANSWERED or turn.hides_card

    def seconds(self, draft: PendingTurn, before: Context, now: float) -> float:
        """A card number is refused at once, whoever is listening."""
        turn, after = draft.turn, draft.context
        if draft.asked_at is None or turn.wizard or turn.hides_card:
            return 0
        if self.mode is None:
            seconds = AWAITING_SECONDS if self._may_come else self._began + LISTING_SECONDS - now
            return max(seconds, 0) if self._awaited else 0
        if self.mode is not WizardMode.WATCH:
            return DECIDING_SECONDS
        failed = turn.act == "reject" or after.failures > before.failures or "give_up" in turn.events
        doubts = after.pending or after.candidates or turn.reliability >= UNSURE_RELIABILITY
        return STEPPING_IN_SECONDS if failed or doubts else 0

    def view(self, number: int, turn: Turn, held_until: float | None = None) -> WizardView:
        """For the console. It counts as news unless the console has had it so already."""
        latest = number, turn.said, held_until is None and turn.wizard is None
        if turn.said and latest != self._latest:
            self._latest, self.news = latest, self.news + 1
        return WizardView(number, turn, held_until, self.news, self._awaited)
