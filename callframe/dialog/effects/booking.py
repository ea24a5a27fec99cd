"""Effects that make, find and cancel bookings."""

from dataclasses import replace

from callframe.db.errands import Claim
from callframe.dialog.effects.registry import change, effect, move_to
from callframe.dialog.effects.request import accept
from callframe.dialog.searches import Searches, constants
from callframe.dialog.situation import Situation
from callframe.dialog.topics import without
from callframe.slu.frames import Fill


@effect
def take_goal(call: Situation, searches: Searches) -> None:
    """Sets out to do what the signal `goal` names: book, find or cancel. A plain yes means book."""
    goal = str(call.heard.get("goal", "book"))
    booking = searches.spec.booking
    if booking and goal == "book":
        call.frames = [replace(frame, intent=frame.intent and booking.task) for frame in call.frames]
    if booking:
        move_to(call, replace(searches.topics.on_task(call.after.topic, booking.task), goal=goal))


@effect
def drop_goal(call: Situation, _: Searches) -> None:
    move_to(call, replace(call.after.topic, goal=None))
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
        move_to(call, topic)
        if topic.second != call.before.topic.second:
            change(call, listed=(), next_row=0)  # those rows are the other leg's
        if call.plan.lacks != identity or not call.main or len(call.main.rows) != 1:
            break
        row = Fill(
            legs.second_slot(identity) if topic.second else identity, identity, call.main.rows[0][identity]
        )
        move_to(call, replace(topic, fills=(*without(topic.fills, [searches.topics.order_slot]), row)))
        change(call, listed=(), next_row=0)


@effect
def step_back(call: Situation, searches: Searches) -> None:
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
def ask_lacking(call: Situation, _: Searches) -> None:
    if call.plan:
        slot = call.plan.lacks if call.after.topic.goal == "book" else call.plan.claim_lacks
        stuck = slot == call.before.expected and call.after.topic == call.before.topic
        change(call, expected=slot, failures=call.before.failures + 1 if stuck else call.after.failures)


@effect
def offer_order(call: Situation, _: Searches) -> None:
    """Reading back the same order twice in a row counts as a failure."""
    order = call.plan and call.plan.order
    failures = call.before.failures + 1 if order == call.before.offer else call.after.failures
    change(call, offer=order, expected=None, failures=failures)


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
def remember_booking(call: Situation, searches: Searches) -> None:
    """So that "cancel it" need not ask for the code that was just read out."""
    if (spec := searches.spec.booking) and call.outcome and (booking := call.outcome.booking):
        claim = constants({spec.reference: booking.code, spec.holder: booking.holder})
        change(call, topic=replace(call.after.topic, fills=claim))


@effect
def count_miss(call: Situation, _: Searches) -> None:
    change(call, bookings_not_found=call.before.bookings_not_found + 1)


@effect
def unchoose(call: Situation, searches: Searches) -> None:
    """Forgets the rows that were chosen, and any claim to a booking."""
    identity, booking, topic = str(searches.spec.identity), searches.spec.booking, call.after.topic
    slots = [identity, searches.topics.legs.second_slot(identity)]
    slots += [booking.reference, booking.holder] if booking and topic.goal != "book" else []
    move_to(call, replace(topic, fills=without(topic.fills, slots), second=False))
    change(call, listed=(), next_row=0)
