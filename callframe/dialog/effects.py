"""What a rule can do to the context. Rules name these under `do`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from callframe.db.errands import Claim
from callframe.dialog.context import MAX_HISTORY, Topic
from callframe.dialog.references import THAT_ONE, with_picked
from callframe.dialog.searches import Searches
from callframe.dialog.situation import Situation, with_best_guesses
from callframe.dialog.topics import slots_in, without
from callframe.slu.frames import ANY, Fill

SILENCES_ON_HOLD = 6
MAX_DENIED = 20

Effect = Callable[[Situation, Searches], None]
EFFECTS: dict[str, Effect] = {}


def effect(function: Effect) -> Effect:
    EFFECTS[function.__name__] = function
    return function


def change(call: Situation, **changes: Any) -> None:
    call.after = replace(call.after, **changes)


def _move_to(call: Situation, topic: Topic) -> None:
    """Changes the topic that the turn's frames have yet to be merged into."""
    change(call, topic=topic)
    call.reconsider()


def _leave(call: Situation, topic: Topic, history: tuple[Topic, ...]) -> None:
    change(call, history=history[-MAX_HISTORY:], expected=None, listed=(), next_row=0, denied=(), beliefs={})
    _move_to(call, topic)


# Doubt.


@effect
def hold(call: Situation, _: Searches) -> None:
    """Keeps the turn's frames until the caller confirms them or chooses a value."""
    expected = call.candidates[0].slot if call.candidates else call.after.expected
    change(
        call,
        pending=tuple(map(with_best_guesses, call.frames)),
        candidates=call.candidates,
        expected=expected,
    )


@effect
def resume(call: Situation, _: Searches) -> None:
    """Takes up what was held, with whatever the caller added or put right."""
    frames = [replace(frame, leftovers=(), problems=()) for frame in call.before.pending]
    for frame in call.frames:
        if frame.intent in (None, frames[-1].intent):
            fills = without(frames[-1].fills, slots_in(frame.fills)) + frame.fills
            frames[-1] = replace(frame, intent=frames[-1].intent, fills=fills)
        else:
            frames.append(frame)
    call.frames = frames
    call.reconsider()


@effect
def deny(call: Situation, _: Searches) -> None:
    """Notes what the caller said no to: the values put right, or else the least sure one."""
    offered = [fill for frame in call.before.pending for fill in frame.fills]
    replaced = [fill for fill in offered or call.before.topic.fills if fill.slot in slots_in(call.fills)]
    refused: list[Fill] = [fill for fill in (*replaced, *call.before.candidates) if fill not in call.fills]
    if not refused and not call.fills and not any(frame.leftovers for frame in call.before.pending):
        refused = sorted(offered, key=lambda fill: fill.confidence)[:1]
    change(call, denied=(*call.after.denied, *refused)[-MAX_DENIED:])


@effect
def fail(call: Situation, _: Searches) -> None:
    change(call, failures=call.before.failures + 1)


@effect
def wait(call: Situation, _: Searches) -> None:
    """Leaves everything open as it was."""
    silences = call.before.silences + 1 if call.event == "silence" else 0
    call.after = replace(call.before, silences=silences, failures=call.after.failures)


# The request.


@effect
def accept(call: Situation, _: Searches) -> None:
    """Merges the turn's frames into the context, without the values that were refused."""
    refused = [problem.slot for problem in call.problems]
    topic = replace(
        call.topic, fills=without(call.topic.fills, refused), aside=without(call.topic.aside, refused)
    )
    earlier = call.before.topic
    if topic != call.after.topic or (topic != earlier and call.gave_values):
        denied = tuple(fill for fill in call.after.denied if fill not in topic.fills)
        history = (*call.after.history, earlier)[-MAX_HISTORY:]
        change(call, topic=topic, history=history, expected=None, next_row=0, failures=0, denied=denied)


@effect
def expect(call: Situation, _: Searches) -> None:
    """Asks for a refused value again, or for what is missing. Asking the same twice counts as a failure."""
    slot = next(iter([problem.slot for problem in call.problems] + call.missing), None)
    stuck = slot is not None and slot == call.before.expected
    change(
        call, expected=slot, listed=(), failures=call.before.failures + 1 if stuck else call.after.failures
    )


@effect
def read(call: Situation, searches: Searches) -> None:
    """Notes which rows the reply reads out."""
    main, legs = call.main, searches.topics.legs
    if main is None:
        return
    if call.heard.get("shift") == "earlier" and main.rows and searches.spec.identity in main.rows[0]:
        call.first_row = max(len(main.rows) - call.page, 0)  # the nearest ones are the last
    rows = [] if call.narrowing else call.rows_to_read(main)
    offered = main.relaxed.near if not main.rows and main.relaxed else rows
    if call.narrowing:
        offered = (
            main.rows[: call.page] + main.rows[-1:]
        )  # "the first one" is clear enough without being read
    listed = tuple(row for row in offered if searches.spec.identity in row)
    if not listed and not call.narrowing and not slots_in(call.fills) & set(searches.spec.subject):
        listed = call.after.listed  # a fare was read, and "it" is still the flight
    expected = legs.second_slot(call.narrowing) if call.narrowing and main.second else call.narrowing
    change(call, listed=listed, next_row=call.first_row + len(rows), expected=expected, failures=0)


@effect
def pick_offered(call: Situation, searches: Searches) -> None:
    """Takes a yes as choosing the one row that was read."""
    call.frames = [with_picked(frame, THAT_ONE, call.before, searches) for frame in call.frames]
    call.reconsider()


@effect
def read_on(call: Situation, searches: Searches) -> None:
    call.first_row = call.before.next_row
    read(call, searches)


@effect
def forget(call: Situation, _: Searches) -> None:
    _leave(call, Topic(), (*call.after.history, call.after.topic))


@effect
def undo(call: Situation, _: Searches) -> None:
    *history, topic = call.after.history or (Topic(),)
    _leave(call, topic, tuple(history))


@effect
def reopen(call: Situation, searches: Searches) -> None:
    """Empties the slot that the signal `change` names, so that it is asked for again."""
    slot, topic = str(call.heard["change"]), call.after.topic
    legs, identity = searches.topics.legs, str(searches.spec.identity)
    if topic.second and searches.spec.identity and slot not in searches.spec.beside_identity:
        slot = legs.second_slot(slot)
    second = slot in legs.slots
    row = legs.second_slot(identity) if second else identity
    chosen = [] if slot in searches.spec.beside_identity else [row]
    # An open slot still counts, so that the second leg outlives its only value.
    opened = (Fill(slot, ANY, ANY),) if second and slot != row else ()
    _move_to(call, replace(topic, fills=(*without(topic.fills, [slot, *chosen]), *opened), second=second))
    change(call, expected=slot)


# The call.


@effect
def slow_down(call: Situation, _: Searches) -> None:
    change(call, slow=True)


@effect
def be_patient(call: Situation, _: Searches) -> None:
    change(call, silences=-SILENCES_ON_HOLD)


@effect
def hang_up(call: Situation, _: Searches) -> None:
    call.ends_call = True


@effect
def transfer(call: Situation, _: Searches) -> None:
    call.ends_call = call.transfers = True


# Bookings.


@effect
def take_goal(call: Situation, searches: Searches) -> None:
    """Sets out to do what the signal `goal` names: book, find or cancel. A plain yes means book."""
    goal = str(call.heard.get("goal", "book"))
    booking = searches.spec.booking
    if booking and goal == "book":
        call.frames = [replace(frame, intent=frame.intent and booking.task) for frame in call.frames]
    if booking:
        _move_to(call, replace(searches.topics.on_task(call.after.topic, booking.task), goal=goal))


@effect
def drop_goal(call: Situation, _: Searches) -> None:
    _move_to(call, replace(call.after.topic, goal=None))
    change(call, expected=None)


@effect
def advance(call: Situation, searches: Searches) -> None:
    """Accepts the turn, chooses a row that has no rival, and turns to the leg that is still open."""
    accept(call, searches)
    call.frames = []
    call.reconsider()
    identity, legs = str(searches.spec.identity), searches.topics.legs
    while call.plan and not call.plan.obstacle:
        topic = replace(call.after.topic, second=bool(call.plan.open_leg))
        _move_to(call, topic)
        if call.plan.lacks != identity or not call.main or len(call.main.rows) != 1:
            break
        row = Fill(
            legs.second_slot(identity) if topic.second else identity, identity, call.main.rows[0][identity]
        )
        _move_to(call, replace(topic, fills=(*without(topic.fills, [searches.topics.order_slot]), row)))


@effect
def step_back(call: Situation, _: Searches) -> None:
    """Drops the value that stands in the booking's way."""
    if call.plan and (obstacle := call.plan.obstacle):
        topic = call.after.topic
        topic = replace(topic, fills=without(topic.fills, [obstacle.slot]), second=obstacle.second)
        change(call, topic=topic, expected=obstacle.slot, listed=(), next_row=0)


@effect
def ask_lacking(call: Situation, _: Searches) -> None:
    if call.plan:
        slot = call.plan.lacks if call.after.topic.goal == "book" else call.plan.claim_lacks
        stuck = slot == call.before.expected and call.after.topic == call.before.topic
        change(call, expected=slot, failures=call.before.failures + 1 if stuck else call.after.failures)


@effect
def offer_order(call: Situation, _: Searches) -> None:
    change(call, offer=call.plan and call.plan.order, expected=None)


@effect
def offer_cancel(call: Situation, _: Searches) -> None:
    if isinstance(claim := call.before.errand, Claim):
        change(call, offer=replace(claim, cancel=True), expected=None)


@effect
def offer_again(call: Situation, _: Searches) -> None:
    change(call, offer=call.before.errand)


@effect
def commit(call: Situation, _: Searches) -> None:
    """Sends to the store exactly what was read back."""
    change(call, errand=call.before.offer)


@effect
def look_up_booking(call: Situation, _: Searches) -> None:
    change(call, errand=call.plan and call.plan.claim)


@effect
def count_booking(call: Situation, _: Searches) -> None:
    change(call, bookings_made=call.before.bookings_made + 1)


@effect
def count_miss(call: Situation, _: Searches) -> None:
    change(call, bookings_not_found=call.before.bookings_not_found + 1)


@effect
def unchoose(call: Situation, searches: Searches) -> None:
    """Forgets the rows that were chosen, and any claim to a booking."""
    identity, booking, topic = str(searches.spec.identity), searches.spec.booking, call.after.topic
    slots = [identity, searches.topics.legs.second_slot(identity)]
    slots += [booking.reference, booking.holder] if booking and topic.goal != "book" else []
    _move_to(call, replace(topic, fills=without(topic.fills, slots), second=False))
    change(call, listed=(), next_row=0)
