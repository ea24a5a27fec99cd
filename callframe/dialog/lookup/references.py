"""Words that point at something: "the second one", "a bit later", "the next flight"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from callframe.db.query.builder import Inexpressible
from callframe.dialog.context.state import Context
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.clocks import LAST_MINUTE
from callframe.dialog.lookup.searches import Searches, constants, date_fill
from callframe.dialog.spec import DialogFile
from callframe.domain.spans import Value
from callframe.slu.semantics.dialog_state import SystemAct
from callframe.slu.semantics.frames import ANY, Frame, SlotValue
from callframe.slu.slot_types import FROM_UNTIL
from callframe.turn import Row

THAT_ONE = "it"
MATCHING = "matching"  # the row that the turn's own values single out, as in "the Delta one"
ALLOWED = "allowed"
MIDDAY = 1200


def resolved(frame: Frame, heard: Mapping[str, Value], context: Context, searches: Searches) -> Frame:
    """The frame with the values that the turn's signals stand for."""
    if any(fill.slot == context.expected and fill.kind == "text" for fill in frame.fills):
        frame = replace(frame, intent=None)  # a name may well hold a keyword
    if heard.get("answer") == ANY and context.expected not in (None, searches.spec.identity):
        if not values_of(frame.fills, str(context.expected)):  # "I don't mind, Thai" still names one
            frame = _with(frame, SlotValue(str(context.expected), ANY, ANY))
    elif (
        heard.get("answer") == ANY
        and context.listed
        and not (context.expected or context.asked or context.offers_more)
    ):
        frame = with_picked(frame, 1, context, searches)
    frame = _with_both_days(frame, context, searches, heard.get("goal", context.topic.goal) == "book")
    if heard.get("pick") == MATCHING:
        frame = _with_matching(frame, context, searches)
    elif "pick" in heard and not (heard["pick"] == THAT_ONE and "beyond" in heard):
        frame = with_picked(frame, heard["pick"], context, searches)
    if "adding" in heard and (booking := searches.spec.on_rows) and booking.quantity:
        so_far = values_of((*context.topic.fills, *constants(booking.defaults)), booking.quantity)[0].value
        changes = values_of(frame.fills, booking.quantity)
        more = [replace(fill, value=max(so_far + fill.value, 1)) for fill in changes]
        frame = replace(frame, fills=(*without(frame.fills, [booking.quantity]), *more))
    if heard.get("widen") == ALLOWED:
        frame = _with_allowed(frame, context)
    elif "widen" in heard and slots_in(frame.fills).isdisjoint(searches.spec.subject):
        slots = slots_in(fill for fill in frame.fills if not fill.negated)
        held = [fill for slot in sorted(slots) for fill in values_of(context.topic.fills, slot)]
        frame = replace(frame, fills=(*(fill for fill in held if fill not in frame.fills), *frame.fills))
    if "shift" in heard:
        frame = _with_shift(frame, heard["shift"] == "later", context, searches)
    try:
        return _with_next_day(frame, context, searches)
    except Inexpressible:
        return frame


def picked_row(pick: object, context: Context, spec: DialogFile) -> Row | None:
    listed = context.listed
    if isinstance(pick, dict):
        return _nth(context.shown, pick["row"])
    if not context.next_row and len(listed) > spec.page and pick not in (1, -1):
        listed = ()  # the rows were only counted, so they are meant as the table has them
    if pick == THAT_ONE and context.interrupted in listed:
        return context.interrupted
    if pick == THAT_ONE:
        return listed[0] if len({row[str(spec.identity)] for row in listed}) == 1 else None
    if not isinstance(pick, int):
        return None
    if len(listed) == 1 and context.chosen_from:
        listed = context.chosen_from
    if 0 < abs(pick) <= len(listed):
        return listed[pick - (pick > 0)]
    shown = [row for row in context.shown if row]
    return _nth(context.shown, pick) or _numbered(pick, listed, spec) or _numbered(pick, shown, spec)


def _nth(rows: Sequence[Row | None], number: int) -> Row | None:
    return rows[number - 1] if 0 < number <= len(rows) else None


def _numbered(pick: int, rows: Sequence[Row], spec: DialogFile) -> Row | None:
    clocks = spec.timetable.times.values() if spec.timetable else ()
    named = [
        row
        for row in rows
        for column in spec.numbered_by
        if {pick, pick + MIDDAY * (column in clocks)}
        & set(map(int, re.findall(r"\d+", str(row.get(column)))))
    ]
    return named[0] if len(named) == 1 else None


def with_picked(frame: Frame, pick: object, context: Context, searches: Searches) -> Frame:
    spec = searches.spec
    row = picked_row(pick, context, spec)
    conditions = slots_in(frame.fills) - set(spec.beside_identity)
    conditions -= slots_in(searches.source.opening(frame.fills).given)  # "is it open on Sunday"
    if not context.topic.second:
        conditions -= searches.topics.pair.slots.keys()
    # "Make it Monday" changes the search. Only a question is about the row.
    changes = pick == THAT_ONE and conditions and frame.intent in (None, context.topic.task)
    own = searches.topics.row_slot(context.topic.second)
    if pick == THAT_ONE and (chosen := values_of(context.topic.fills, own)):
        row = {str(spec.identity): chosen[0].value}
    if not spec.identity or row is None or changes or conditions.intersection(spec.subject):
        return frame
    return _with(frame, SlotValue(spec.identity, spec.identity, row[spec.identity]))


def _with(frame: Frame, *fills: SlotValue) -> Frame:
    return replace(frame, fills=frame.fills + fills)


def _with_allowed(frame: Frame, context: Context) -> Frame:
    """After "not United", "United is fine" only lifts that, and does not ask for United alone."""
    excluded = [fill for fill in context.topic.fills if fill.negated]
    lifted = [fill for fill in frame.fills if replace(fill, negated=True) in excluded]
    slots = slots_in(fill for fill in lifted if not values_of(context.topic.fills, fill.slot))
    still = [fill for fill in excluded if fill.slot in slots and replace(fill, negated=False) not in lifted]
    opened = (SlotValue(slot, ANY, ANY) for slot in sorted(slots))
    return replace(frame, fills=(*without(frame.fills, slots), *opened, *still))


def _with_matching(frame: Frame, context: Context, searches: Searches) -> Frame:
    """If several of the rows that were read fit, or none, the values only narrow the search."""
    identity = searches.spec.identity
    if not identity or not context.next_row:
        return frame
    search = replace(frame, intent=None)
    try:
        answers = searches.answers(searches.topics.merged(context.topic, search))
    except Inexpressible:
        return frame
    found = {row.get(identity) for answer in answers for row in answer.rows}
    fitting = [row[identity] for row in context.listed if row[identity] in found]
    return _with(frame, SlotValue(identity, identity, fitting[0])) if len(fitting) == 1 else frame


def _with_shift(frame: Frame, later: bool, context: Context, searches: Searches) -> Frame:
    """Later or earlier than the rows that were read, or else than the time that was asked for."""
    timetable = searches.spec.timetable
    if timetable is None or slots_in(frame.fills) & timetable.times.keys():
        return frame
    slot, column = next(iter(timetable.times.items()))
    held = searches.topics.pair.slot_of_item(slot, context.topic.second)
    windows = [fill.value for fill in values_of(context.topic.fills, held)]
    # A window that already reaches the end of the day has only its other edge to move from.
    asked = [
        window["to" if window["from"] == 0 or (later and window["to"] != LAST_MINUTE) else "from"]
        for window in windows
    ]
    read = [row[column] for row in context.listed if column in row and context.next_row]
    edge = (max if later else min)(read or asked or [MIDDAY])
    start, end = (min(edge + 1, LAST_MINUTE), LAST_MINUTE) if later else (0, max(edge - 1, 0))
    window = {"from": start, "to": end, "said": [{"relation": "after" if later else "before", "clock": edge}]}
    return _with(frame, SlotValue(slot, "time", window), SlotValue(searches.topics.order_slot, "order", ANY))


def _with_both_days(frame: Frame, context: Context, searches: Searches, booking: bool) -> Frame:
    """For a request of two items, "the 5th till the 9th" gives the day of each and not a choice of days."""
    spec, pair = searches.spec, searches.topics.pair
    if not spec.timetable or not spec.on_rows:
        return frame
    own = (spec.timetable.date, pair.second_slot(spec.timetable.date))
    days = [fill for fill in frame.fills if fill.slot in own and fill.kind == "date" and not fill.negated]
    held = (*frame.fills, *without(context.topic.fills, slots_in(frame.fills)))
    both_ways = any(fill in held for fill in constants(spec.on_rows.two_items))
    both_ways = both_ways or SystemAct("request", own[1]) in context.said
    if len(days) < 2 or pair.wishing_one(held) or not (both_ways or booking):
        return frame
    if any(fill.value.get("of") != FROM_UNTIL for fill in days):
        return frame
    ends = zip(own, (days[0], days[-1]), strict=True)
    dated = (date_fill(slot, date.fromisoformat(fill.value["date"])) for slot, fill in ends)
    return replace(frame, fills=(*without(frame.fills, own), *dated))


def _with_next_day(frame: Frame, context: Context, searches: Searches) -> Frame:
    """The next one is today's if any is left, and otherwise tomorrow's."""
    timetable = searches.spec.timetable
    if timetable is None or timetable.next not in slots_in(frame.fills):
        return frame
    plain = replace(frame, fills=without(frame.fills, [timetable.next]))
    if timetable.date in slots_in(frame.fills):
        return plain
    now = searches.now_for(searches.topics.merged(context.topic, plain).fills)
    today, tomorrow = (_with(plain, date_fill(timetable.date, now.date() + timedelta(n))) for n in (0, 1))
    left = any(answer.rows for answer in searches.answers(searches.topics.merged(context.topic, today)))
    return today if left else tomorrow
