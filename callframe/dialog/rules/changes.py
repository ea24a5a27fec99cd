"""The earlier values that a turn has changed, since the caller must hear of each."""

from dataclasses import replace

from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.searches import Searches, constants
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.semantics.frames import SlotValue


def changed_values(before: Topic, after: Topic) -> dict[str, list[SlotValue]]:
    """For each slot that had a value and has another now, the new ones."""
    now: dict[str, list[SlotValue]] = {}
    for fill in after.fills:
        if not fill.negated:
            now.setdefault(fill.slot, []).append(fill)
    return {
        slot: fills
        for slot, fills in now.items()
        if (earlier := values_of(before.fills, slot)) and _plain(earlier) != _plain(fills)
    }


def unsaid_changes(call: TurnState, searches: Searches, act: str) -> list[list[SlotValue]]:
    """Those that the reply may leave out: an answer says its conditions, and a yes was to a question."""
    spec, topics, topic = searches.spec, searches.topics, call.after.topic
    if call.outcome or call.collecting:  # the store's own spelling is no change, and a form has its phrase
        return []
    said = {*spec.passing, *topics.task(topic).passing, topics.order_slot}
    if topic.goal != "book":  # outside a booking, an answer names its row
        said |= topics.row_slots
    if topic.goal != "book" and spec.on_rows:  # and another name changes no booking
        said |= set(spec.on_rows.claim)
    if call.agreed:
        said |= slots_in(fill for frame in call.before.pending for fill in frame.fills)
    before = call.request_before
    if spec.on_rows and before.goal == topic.goal == "book":  # what is assumed counts as a value too
        given = {*slots_in(before.fills), str(call.before.expected)}
        before = replace(before, fills=before.fills + without(constants(spec.on_rows.defaults), given))
    changed = changed_values(before, topic)
    if changed and act == "answer":
        for answer in call.answers:
            if not answer.second and spec.identity not in answer.slots:
                said |= slots_in(answer.fills) - set(spec.beside_identity)
    return [fills for slot, fills in changed.items() if slot not in said]


def _plain(fills: list[SlotValue]) -> set[str]:
    return {repr(fill.plain) for fill in fills}
