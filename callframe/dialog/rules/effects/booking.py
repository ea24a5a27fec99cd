"""Effects that make, find, move and cancel the record of a transaction."""

from dataclasses import replace

from callframe.db.transactions import Booking, BookingLookup
from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import slots_in, without
from callframe.dialog.lookup.searches import Searches, constants
from callframe.dialog.rules.effects.registry import change, effect, failures_if, move_to, set_frames
from callframe.dialog.rules.effects.request import accept
from callframe.dialog.rules.turn_state import TurnState
from callframe.dialog.transactions.plan import FIRST_WORDS, SKIPPED, TransactionPlan
from callframe.dialog.transactions.plans import plan_for
from callframe.slu.semantics.frames import VERBATIM, Frame, SlotValue


@effect
def take_goal(call: TurnState, searches: Searches) -> None:
    """Sets out to do what the signal `goal` names: book, find or cancel. A plain yes means book."""
    _set_goal(call, searches, str(call.heard.get("goal", "book")))


@effect
def seek_booking(call: TurnState, searches: Searches) -> None:
    """Sets out to find a booking."""
    _set_goal(call, searches, "find")


@effect
def seek_move(call: TurnState, searches: Searches) -> None:
    """Sets out to find a booking and change it. Only values from here on are changes to it."""
    _set_goal(call, searches, "move")
    if spec := searches.spec.transactions.get(call.transaction or ""):
        claim = tuple(fill for fill in call.after.topic.fills if fill.slot in spec.claim)
        move_to(call, Topic(spec.task, claim, goal="move"))


def begin(call: TurnState, searches: Searches, name: str) -> None:
    """For a rule's `start`: the reply asks for the transaction's first slot."""
    set_frames(call, [Frame(None)])
    _enter(call, searches, name, "book")
    change(call, expected=call.plan and call.plan.lacks, failures=0)


def _set_goal(call: TurnState, searches: Searches, goal: str) -> None:
    transactions = searches.spec.transactions
    likely = (call.transaction, call.booking and call.booking.kind, *transactions)
    able = (name for name in likely if name in transactions and (goal == "book" or transactions[name].claim))
    if name := next(able, None):
        _enter(call, searches, str(name), goal)


def _enter(call: TurnState, searches: Searches, name: str, goal: str) -> None:
    spec, topic = searches.spec.transactions[name], call.after.topic
    call.frames = [replace(frame, intent=frame.intent and spec.task) for frame in call.frames]
    in_form = searches.spec.form_at(topic.task)
    if not spec.is_form:
        topic = searches.topics.on_task(Topic() if in_form else topic, spec.task)
    elif in_form != name or not topic.goal or (topic.goal == "book") != (goal == "book"):
        if not in_form:
            change(call, beside=topic, beside_rows=call.after.listed)
        own = [booking for booking in call.standing if booking.kind == name and goal != "book"]
        topic = Topic(spec.task, _claim_to(own[-1], searches) if own else ())
        change(call, expected=None, listed=(), chosen_from=(), next_row=0, waiting=None, checked=())
    more = topic.more_to_cancel if goal == topic.goal == "cancel" else 0
    if goal == "cancel" and "every" in call.heard:
        more = max(len(call.standing) - 1, 1)
    replaces = topic.replaces if goal == "book" else None
    move_to(call, replace(topic, goal=goal, replaces=replaces, more_to_cancel=more))


@effect
def drop_goal(call: TurnState, searches: Searches) -> None:
    """Giving up a change to a booking goes back to that booking. Giving up a form drops its values."""
    replaces = call.after.topic.replaces
    if replaces or searches.spec.form_at(call.after.topic.task):
        change(call, topic=Topic(), history=(), next_row=0, listed=())
    if replaces:
        remember_booking(call, searches)
    move_to(call, replace(call.after.topic, goal=None))
    change(call, expected=None)


@effect
def change_booking(call: TurnState, searches: Searches) -> None:
    """Takes up the request that the latest booking was made from, for an order in its place."""
    known = call.before.bookings[-1]
    booking, spec = known.booking, searches.spec.transactions[known.booking.kind]
    plan, claim = _plan_of(booking, call, searches), _claim_to(booking, searches)
    request = (not spec.is_form and known.request) or Topic(spec.task, plan.request_of(booking), goal="book")
    fills = (*without(request.fills, slots_in(claim)), *claim)
    call.request_before = replace(request, fills=fills, replaces=booking.code)
    booked = replace(
        call.before, topic=call.request_before, listed=tuple(plan.rows_of(booking)[:1]), next_row=1
    )
    call.frames = [replace(frame, intent=None) for frame in call.frames_in(booked)]
    if call.outcome:  # the changes were said before the code
        parts = searches.topics.parts.get(spec.holder or "", ())
        changes = without(call.before.topic.fills, (*spec.claim, *parts))
        call.frames = [call.for_form(Frame(None, changes), booked)]
    change(call, checked=(), expected=None, **({"history": ()} if call.outcome else {}))
    move_to(call, call.request_before)


@effect
def advance(call: TurnState, searches: Searches) -> None:
    """Accepts the turn, and fills in whatever has no rival."""
    accept(call, searches)
    set_frames(call, [Frame(None)])
    change(call, beside_rows=())
    while call.plan and not call.plan.errand and not call.plan.obstacle:
        topic, earlier = _with_callers_name(call, searches, call.plan.settled), call.after.topic
        if topic.second != call.before.topic.second or topic.fills != earlier.fills:
            change(call, listed=(), next_row=0)  # those rows are of another choice
        if topic == earlier:
            break
        move_to(call, topic)


def _with_callers_name(call: TurnState, searches: Searches, topic: Topic) -> Topic:
    """An identified caller is asked for a name only if they want another."""
    slot, caller = searches.spec.transactions[str(call.transaction)].holder, call.before.caller
    is_open = call.plan and call.plan.lacks == slot != call.before.expected and "change" not in call.heard
    if not (slot and caller and caller.name and is_open):
        return topic
    return replace(topic, fills=(*topic.fills, SlotValue(slot, "text", caller.name)))


@effect
def keep_words(call: TurnState, _: Searches) -> None:
    """Words that fit no slot may say whom a message is for, so the whole turn goes into the record."""
    said = SlotValue(FIRST_WORDS, VERBATIM, call.reading.text, words=call.reading.text)
    *others, last = (replace(frame, leftovers=(), unrelated=False) for frame in call.frames)
    set_frames(call, [*others, replace(last, fills=(*last.fills, said))])
    if not call.reading.structure or not call.fills[1:]:  # all of it is read back
        call.decision = "accept"


@effect
def skip_value(call: TurnState, _: Searches) -> None:
    """The caller has no value for the slot that was asked for, and the record does without."""
    skipped = SlotValue(call.problems[0].slot, call.problems[0].reason, SKIPPED)
    set_frames(call, [Frame(None, (skipped,))])


@effect
def step_back(call: TurnState, searches: Searches) -> None:
    """Drops the value in the booking's way. If the second item is twice too early, the first is."""
    if call.plan and (obstacle := call.plan.obstacle):
        pair = searches.topics.pair
        if obstacle.reason == "order" and call.before.failures and call.before.expected == obstacle.slot:
            obstacle = replace(obstacle, slot=pair.slots[obstacle.slot], second=False)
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
def ask_store(call: TurnState, _: Searches) -> None:
    """Sends the store what the plan has to know."""
    change(call, errand=call.plan and call.plan.errand)


@effect
def offer_order(call: TurnState, _: Searches) -> None:
    """Reading back the same order twice in a row counts as a failure."""
    order = call.plan and call.plan.order
    change(call, offer=order, expected=None, failures=failures_if(call, order == call.before.offer))


@effect
def offer_cancel(call: TurnState, searches: Searches) -> None:
    """Of the latest booking."""
    if call.booking:
        _offer_to_cancel(call, searches, call.booking, call.after.topic.more_to_cancel)


@effect
def cancel_next(call: TurnState, searches: Searches) -> None:
    """Offers to cancel another that the call knows of, or else asks for its code. Each takes its own yes."""
    more = call.before.topic.more_to_cancel - 1
    in_time = [one for one in call.standing if not _plan_of(one, call, searches).has_begun(one)]
    if in_time:
        latest_last = sorted(call.after.bookings, key=lambda known: known.booking == in_time[-1])
        change(call, bookings=tuple(latest_last))
        _offer_to_cancel(call, searches, in_time[-1], more)
    elif call.booking:
        spec = searches.spec.transactions[call.booking.kind]
        move_to(call, Topic(spec.task, goal="cancel", more_to_cancel=more))
        change(call, expected=spec.reference)


def _offer_to_cancel(call: TurnState, searches: Searches, booking: Booking, more: int) -> None:
    task = searches.spec.transactions[booking.kind].task
    move_to(call, Topic(task, _claim_to(booking, searches), goal="cancel", more_to_cancel=more))
    change(call, offer=BookingLookup(booking.code, booking.holder, True, booking.kind), expected=None)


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
    booking, latest = call.booking, call.outcome and call.outcome.booking
    if booking is None or (latest and latest.code != booking.code):
        return
    spec, topic = searches.spec.transactions[booking.kind], call.after.topic
    if spec.is_form:
        topic = Topic(spec.task)
    elif booking.status == "booked":
        change(call, listed=tuple(_plan_of(booking, call, searches).rows_of(booking)[:1]), chosen_from=())
    change(call, topic=replace(topic, fills=_claim_to(booking, searches)))


def _plan_of(booking: Booking, call: TurnState, searches: Searches) -> TransactionPlan:
    plan = plan_for(booking.kind, searches, Topic(), call.before)
    assert plan  # the context keeps no booking of another kind
    return plan


def _claim_to(booking: Booking, searches: Searches) -> tuple[SlotValue, ...]:
    slots = searches.spec.transactions[booking.kind].claim
    return constants(dict(zip(slots, (booking.code, booking.holder), strict=False)))


@effect
def count_miss(call: TurnState, _: Searches) -> None:
    change(call, bookings_not_found=call.before.bookings_not_found + 1)


@effect
def unchoose(call: TurnState, searches: Searches) -> None:
    """Forgets what was chosen, and any claim to a booking."""
    spec, topic = searches.spec.transactions.get(call.transaction or ""), call.after.topic
    slots = [*searches.topics.row_slots, *(call.plan.chosen if call.plan and topic.goal == "book" else ())]
    slots += spec.claim if spec and topic.goal != "book" else []
    move_to(call, replace(topic, fills=without(topic.fills, slots), second=False))
    change(call, listed=(), next_row=0)
