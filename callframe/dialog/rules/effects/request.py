"""Effects on the request, and on the reading of its rows."""

from contextlib import suppress
from dataclasses import replace

from callframe.db.query.builder import Inexpressible
from callframe.dialog.context.state import MAX_HISTORY, Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.references import THAT_ONE, with_picked
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import change, effect, failures_if, move_to, set_frames
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.columns.spec import ASKED, SOME, SUMMARY
from callframe.slu.semantics.frames import ANY, Frame, SlotValue


def _leave(call: TurnState, topic: Topic, history: tuple[Topic, ...]) -> None:
    change(call, history=history[-MAX_HISTORY:], expected=None, listed=(), next_row=0, denied=(), beliefs={})
    move_to(call, topic)


@effect
def accept(call: TurnState, searches: Searches) -> None:
    """Merges the turn's frames into the context, without the values that were refused."""
    refused = [problem.slot for problem in call.problems]
    topic = replace(
        call.topic, fills=without(call.topic.fills, refused), aside=without(call.topic.aside, refused)
    )
    earlier, subject = call.before.topic, searches.spec.subject
    if any(values_of(topic.fills, slot) != values_of(call.request_before.fills, slot) for slot in subject):
        change(call, listed=(), chosen_from=())  # those rows were of something else
    if topic != call.after.topic or (topic != earlier and call.gave_values):
        denied = tuple(fill for fill in call.after.denied if fill not in topic.fills)
        history = (*call.after.history, earlier)[-MAX_HISTORY:]
        change(call, topic=topic, history=history, expected=None, next_row=0, failures=0, denied=denied)


@effect
def expect(call: TurnState, _: Searches) -> None:
    """Asks for a refused value, or for what is missing. Asking again with nothing gained is a failure."""
    slot = next(iter([problem.slot for problem in call.problems] + call.missing), None)
    gained = not call.problems and call.after.topic != call.before.topic
    stuck = slot is not None and slot == call.before.expected and not gained
    change(call, expected=slot, listed=(), failures=failures_if(call, stuck))


@effect
def read(call: TurnState, searches: Searches) -> None:
    """Notes which rows the reply reads out."""
    main, pair = call.main, searches.topics.pair
    if main is None:
        return
    if call.heard.get("shift") == "earlier" and main.rows and searches.spec.identity in main.rows[0]:
        call.first_row = max(len(main.rows) - call.page, 0)  # the nearest ones are the last
    rows = [] if call.narrowing else call.rows_to_read(main)
    offered = main.relaxed.near if not main.rows and main.relaxed else rows
    if call.narrowing:  # "the first one" is clear enough without being read
        offered = [*main.rows[: call.page], *main.rows[-1:]]
    listed = tuple(row for row in offered if searches.spec.identity in row)
    is_search = main.intent == searches.topics.default and not main.query.counts
    if not listed and not call.narrowing and not is_search:
        listed = call.after.listed  # a fare was read, and "it" is still the flight
    expected = call.narrowing and pair.slot_of_item(call.narrowing, main.second)
    earlier = call.after.listed if call.before.next_row and call.after.listed[1:] else call.after.chosen_from
    change(call, chosen_from=earlier if main.has(str(searches.spec.identity)) and call.after.listed else ())
    next_row = call.first_row + len(rows)
    change(
        call,
        listed=listed,
        next_row=next_row,
        unread=next_row < len(main.rows),
        expected=expected,
        failures=0,
    )


@effect
def pick_offered(call: TurnState, searches: Searches) -> None:
    """Takes a yes as choosing the one row that was read."""
    set_frames(call, (with_picked(frame, THAT_ONE, call.before, searches) for frame in call.frames))


@effect
def check_row(call: TurnState, searches: Searches) -> None:
    """Sets `verdict` to whether the row pointed at meets the turn's conditions, which are not kept."""
    spec, said = searches.spec, call.frames
    conditions = without(call.fills, [str(spec.identity)])
    if len(said) > 1 or not _asks_yes_or_no(conditions, searches):
        return
    bare = Frame(said[0].intent or searches.topics.default)
    set_frames(call, [with_picked(bare, call.heard.get("pick", THAT_ONE), call.before, searches)])
    with suppress(Inexpressible):
        call.verdict = searches.meets(call.main, conditions) if call.fills and call.main else None
    if call.verdict is None:
        set_frames(call, said)
    elif call.verdict:  # after a yes to "does it fly on Friday", that is the day to book
        days = [fill for fill in conditions if fill.kind == "date" and "date" in fill.value]
        beside = [fill for fill in conditions if fill.slot in spec.beside_identity]
        set_frames(call, [replace(bare, fills=(*call.fills, *days, *beside))])


def _asks_yes_or_no(conditions: tuple[SlotValue, ...], searches: Searches) -> bool:
    """Not so "is it Delta or United", nor a value that starts a search."""
    spec, topics, slots = searches.spec, searches.topics, slots_in(conditions)
    searching = {*spec.subject, *spec.passing, *topics.pair.slots, topics.order_slot}
    named = [fill.slot for fill in conditions if fill.relation == "is" and not isinstance(fill.value, dict)]
    plain = len(set(named)) == len(named) and not any(fill.negated for fill in conditions)
    return bool(slots) and slots.isdisjoint(searching) and plain


@effect
def read_on(call: TurnState, searches: Searches) -> None:
    call.first_row = call.before.next_row
    read(call, searches)


@effect
def forget(call: TurnState, _: Searches) -> None:
    _leave(call, Topic(), (*call.after.history, call.after.topic))


@effect
def open_compared(call: TurnState, searches: Searches) -> None:
    """After "on Friday", "which day is cheapest" is not about Friday alone. A choice of days stays."""
    topic, timetable = call.after.topic, searches.spec.timetable
    slots = [timetable.date] if timetable else [fill.value for fill in values_of(call.fills, ASKED)]
    slots += [fill.value.get("by") for fill in call.fills if fill.kind == SUMMARY]
    single = [slot for slot in slots if len(held := values_of(topic.fills, slot)) == 1 and _is_one(held[0])]
    move_to(call, replace(topic, fills=without(topic.fills, single)))


def _is_one(fill: SlotValue) -> bool:
    ends = fill.value if isinstance(fill.value, dict) else {}
    return fill.relation == "is" and fill.kind != SOME and ends.get("from") == ends.get("to")


@effect
def undo(call: TurnState, _: Searches) -> None:
    *history, topic = call.after.history or (Topic(),)
    _leave(call, topic, tuple(history))
    change(call, failures=0)


@effect
def reopen(call: TurnState, searches: Searches) -> None:
    """Empties the slot that the signal `change` names, so that it is asked for again."""
    slot, topic, pair = str(call.heard["change"]), call.after.topic, searches.topics.pair
    if topic.second and searches.spec.identity and slot not in searches.spec.beside_identity:
        slot = pair.second_slot(slot)
    names = [fill for fill in values_of(topic.fills, slot) if fill.kind == "text"]
    change(call, denied=(*call.after.denied, *names))
    second = slot in pair.slots
    row = searches.topics.row_slot(second)
    chosen = [] if slot in searches.spec.beside_identity else [row]
    # An open slot still counts, so that the second item outlives its only value.
    opened = (SlotValue(slot, ANY, ANY),) if second and slot != row else ()
    move_to(call, replace(topic, fills=(*without(topic.fills, [slot, *chosen]), *opened), second=second))
    change(call, expected=slot, failures=0, history=(*call.after.history, call.before.topic)[-MAX_HISTORY:])
