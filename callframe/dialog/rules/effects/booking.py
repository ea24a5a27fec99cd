"""Effects that make, find and cancel bookings."""

from dataclasses import replace

from callframe.db.transactions import Booking, BookingLookup
from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import slots_in, without
from callframe.dialog.lookup.searches import Searches, constants
from callframe.dialog.rules.effects.registry import change, effect, failures_if, move_to, set_frames
from callframe.dialog.rules.effects.request import accept
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.semantics.frames import Frame, SlotValue


@effect
def take_goal(call: TurnState, searches: Searches) -> None:
    """Sets out to do what the signal `goal` names: book, find or cancel. A plain yes means book."""
    _set_goal(call, searches, str(call.heard.get("goal", "book")))


@effect
def seek_booking(call: TurnState, searches: Searches) -> None:
    """Sets out to find a booking."""
    _set_goal(call, searches, "find")


def _set_goal(call: TurnState, searches: Searches, goal: str) -> None:
    if booking := searches.spec.booking:
        call.frames = [replace(frame, intent=frame.intent and booking.task) for frame in call.frames]
        topic = searches.topics.on_task(call.after.topic, booking.task)
        move_to(call, replace(topic, goal=goal, replaces=topic.replaces if goal == "book" else None))


@effect
def drop_goal(call: TurnState, searches: Searches) -> None:
    """Giving up a change to a booking goes back to that booking."""
    if call.after.topic.replaces:
        change(call, topic=Topic(), history=(), next_row=0)
        remember_booking(call, searches)
    move_to(call, replace(call.after.topic, goal=None))
    change(call, expected=None)


@effect
def change_booking(call: TurnState, searches: Searches) -> None:
    """Takes up the request that the latest booking was made from, for an order in its place."""
    known = call.before.bookings[-1]
    assert known.request
    claim = _claim_to(known.booking, searches)
    fills = (*without(known.request.fills, slots_in(claim)), *claim)
    call.request_before = replace(known.request, fills=fills, replaces=known.booking.code)
    booked = replace(
        call.before, topic=call.request_before, listed=tuple(known.booking.details["legs"][:1]), next_row=1
    )
    call.frames = [replace(frame, intent=None) for frame in call.frames_in(booked)]
    move_to(call, call.request_before)


@effect
def advance(call: TurnState, searches: Searches) -> None:
    """Accepts the turn, chooses a row that has no rival, and turns to the leg that is still open."""
    accept(call, searches)
    set_frames(call, [Frame(None)])
    identity = str(searches.spec.identity)
    while call.plan and not call.plan.obstacle:
        topic = replace(call.after.topic, second=bool(call.plan.open_leg))
        move_to(call, topic)
        if topic.second != call.before.topic.second:
            change(call, listed=(), next_row=0)  # those rows are the other leg's
        if call.plan.lacks != identity or not call.main or len(call.main.rows) != 1:
            break
        row = SlotValue(searches.topics.row_slot(topic.second), identity, call.main.rows[0][identity])
        move_to(call, replace(topic, fills=(*without(topic.fills, [searches.topics.order_slot]), row)))
        change(call, listed=(), next_row=0)


@effect
def step_back(call: TurnState, searches: Searches) -> None:
    """Drops the value in the booking's way. If the way back is twice too early, that is the way out."""
    if call.plan and (obstacle := call.plan.obstacle):
        legs = searches.topics.legs
        if obstacle.reason == "order" and call.before.failures and call.before.expected == obstacle.slot:
            obstacle = replace(obstacle, slot=legs.slots[obstacle.slot], second=False)
        change(call, failures=call.before.failures + 1)
        topic = call.after.topic
        topic = replace(topic, fills=without(topic.fills, [obstacle.slot]), second=obstacle.second)
        change(call, topic=topic, expected=obstacle.slot, listed=(), next_row=0)


@effect
def ask_lacking(call: TurnState, _: Searches) -> None:
    if call.plan:
        slot = call.plan.lacks if call.after.topic.goal == "book" else call.plan.claim_lacks
        stuck = slot == call.before.expected and call.after.topic == call.before.topic
        change(call, expected=slot, failures=failures_if(call, stuck))


@effect
def offer_order(call: TurnState, _: Searches) -> None:
    """Reading back the same order twice in a row counts as a failure."""
    order = call.plan and call.plan.order
    change(call, offer=order, expected=None, failures=failures_if(call, order == call.before.offer))


@effect
def offer_cancel(call: TurnState, searches: Searches) -> None:
    """Of the latest booking."""
    if (spec := searches.spec.booking) and (booking := call.booking):
        move_to(call, Topic(spec.task, _claim_to(booking, searches), goal="cancel"))
        change(call, offer=BookingLookup(booking.code, booking.holder, cancel=True), expected=None)


@effect
def offer_again(call: TurnState, _: Searches) -> None:
    change(call, offer=call.before.errand)


@effect
def commit(call: TurnState, _: Searches) -> None:
    """Sends to the store exactly what was read back."""
    change(call, errand=call.before.offer)


@effect
def look_up_booking(call: TurnState, _: Searches) -> None:
    change(call, errand=call.plan and call.plan.claim)


@effect
def count_booking(call: TurnState, _: Searches) -> None:
    change(call, bookings_made=call.before.bookings_made + 1)


@effect
def remember_booking(call: TurnState, searches: Searches) -> None:
    """So that "cancel it" need not ask for the code that was just read out, and "it" is the booked row."""
    if call.booking and call.booking.status == "booked":
        change(call, listed=tuple(call.booking.details["legs"][:1]), chosen_from=())
    if call.booking:
        change(call, topic=replace(call.after.topic, fills=_claim_to(call.booking, searches)))


def _claim_to(booking: Booking | None, searches: Searches) -> tuple[SlotValue, ...]:
    spec = searches.spec.booking
    return constants({spec.reference: booking.code, spec.holder: booking.holder}) if spec and booking else ()


@effect
def count_miss(call: TurnState, _: Searches) -> None:
    change(call, bookings_not_found=call.before.bookings_not_found + 1)


@effect
def unchoose(call: TurnState, searches: Searches) -> None:
    """Forgets the rows that were chosen, and any claim to a booking."""
    booking, topic, slots = searches.spec.booking, call.after.topic, [*searches.topics.row_slots]
    slots += [booking.reference, booking.holder] if booking and topic.goal != "book" else []
    move_to(call, replace(topic, fills=without(topic.fills, slots), second=False))
    change(call, listed=(), next_row=0)
