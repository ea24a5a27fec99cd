"""Effects on the choice of a time in a diary."""

from dataclasses import replace

from callframe.dialog.context.topics import without
from callframe.dialog.lookup.references import THAT_ONE
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import change, effect, move_to, set_frames
from callframe.dialog.rules.turn_state import TurnState
from callframe.dialog.transactions.diary.plan import DiaryPlan
from callframe.dialog.transactions.diary.steering import Steering
from callframe.dialog.transactions.diary.wish import DATE
from callframe.slu.semantics.frames import Frame


@effect
def steer(call: TurnState, searches: Searches) -> None:
    """Turns "later" or "the second one" into values. What is free is then asked of the store anew."""
    if steering := _steering(call, searches):
        is_yes = call.heard.get("answer") == "yes" and not call.before.pending
        agrees = is_yes or call.heard.get("pick") == THAT_ONE or "pointing" in call.heard
        held, said = steering.after(tuple(call.fills), agrees, call.heard.get("answer") == "no")
        set_frames(call, [Frame(call.topic.task, said, tuple(call.problems))])
        change(call, checked=())
        move_to(call, replace(call.after.topic, fills=held))


@effect
def decline_time(call: TurnState, searches: Searches) -> None:
    """Drops the time that was offered or chosen, and asks for another wish."""
    if steering := _steering(call, searches):
        fills = steering.declined()
        fills = without(fills, [DATE]) if call.heard.get("change") == DATE else fills
        change(call, expected=DATE, history=(*call.after.history, call.before.topic), checked=())
        move_to(call, replace(call.after.topic, fills=fills))


def _steering(call: TurnState, searches: Searches) -> Steering | None:
    if not isinstance(plan := call.plan, DiaryPlan):
        return None
    quantity = searches.spec.transactions[str(call.transaction)].quantity
    return Steering(call.after.topic.fills, plan.choices, quantity, searches.now)
