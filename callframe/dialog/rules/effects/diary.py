"""Effects on the choice of a time in a diary."""

from dataclasses import replace

from callframe.dialog.context.topics import slots_in, without
from callframe.dialog.lookup.references import THAT_ONE
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import change, effect, move_to, set_frames
from callframe.dialog.rules.turn_state import TurnState
from callframe.dialog.transactions.diary.plan import DiaryPlan
from callframe.dialog.transactions.diary.steering import Steering
from callframe.dialog.transactions.diary.wish import DATE, TIME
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
def hear_move(call: TurnState, _: Searches) -> None:
    """With no booking under way, "change the time" is about one that has been made."""
    call.heard["move"] = "move"


@effect
def ask_to_confirm(call: TurnState, _: Searches) -> None:
    """In place of whatever the costs chose."""
    call.decision = "confirm"


@effect
def decline_time(call: TurnState, searches: Searches) -> None:
    """Drops the time that was offered or chosen, and asks for another wish."""
    if steering := _steering(call, searches):
        fills = steering.declined()
        fills = without(fills, [DATE]) if call.heard.get("change") == DATE else fills
        change(call, expected=DATE, history=(*call.after.history, call.before.topic), checked=())
        move_to(call, replace(call.after.topic, fills=fills))


@effect
def prefer_possible_time(call: TurnState, _: Searches) -> None:
    """Of doubtful readings, one with a time of day that the diary never has gives way to the next."""
    if not isinstance(plan := call.plan, DiaryPlan) or plan.ever_has(call.fills):
        return
    best = call.reading
    for other in call.readings[1:]:
        is_whole = not any(frame.leftovers or frame.problems for frame in other.frames)
        is_alike = all(fill in best.fills for fill in without(other.fills, [TIME]))
        # The time is dropped altogether only if the recogniser itself thought that likelier.
        needed = without(best.fills, [TIME] if other.posterior > best.posterior else [])
        keeps_all = other.fills and slots_in(needed) <= slots_in(other.fills)
        if is_whole and is_alike and keeps_all and plan.ever_has(other.fills):
            call.reading = other
            set_frames(call, call.frames_in(call.before))
            return


def _steering(call: TurnState, searches: Searches) -> Steering | None:
    if not isinstance(plan := call.plan, DiaryPlan):
        return None
    quantity = searches.spec.transactions[str(call.transaction)].quantity
    return Steering(call.after.topic.fills, plan.choices, quantity, searches.now)
