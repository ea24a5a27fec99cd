"""Words that point at something: "the second one", "a bit later", "the next flight"."""

from dataclasses import replace
from datetime import timedelta

from callframe.dialog.context import Context
from callframe.dialog.searches import Searches, date_fill
from callframe.dialog.topics import slots_in, values_of, without
from callframe.slu.frames import ANY, Fill, Frame
from callframe.turn import Row

THAT_ONE = "it"
LAST_MINUTE = 2359
MIDDAY = 1200


def picked_row(pick: object, listed: tuple[Row, ...], identity: str | None) -> Row | None:
    if pick == THAT_ONE:
        return listed[0] if len({row[str(identity)] for row in listed}) == 1 else None
    return listed[pick - (pick > 0)] if isinstance(pick, int) and 0 < abs(pick) <= len(listed) else None


def with_picked(frame: Frame, pick: object, context: Context, searches: Searches) -> Frame:
    spec = searches.spec
    row = picked_row(pick, context.listed, spec.identity)
    conditions = slots_in(frame.fills) - set(spec.beside_identity)
    # "Make it Monday" changes the search. Only a question is about the row.
    changes = pick == THAT_ONE and conditions and frame.intent in (None, context.topic.task)
    if not spec.identity or row is None or changes or conditions.intersection(spec.subject):
        return frame
    return replace(frame, fills=(*frame.fills, Fill(spec.identity, spec.identity, row[spec.identity])))


def with_shift(frame: Frame, later: bool, context: Context, searches: Searches) -> Frame:
    """Later or earlier than the rows that were read, or else than the time that was asked for."""
    timetable = searches.spec.timetable
    if timetable is None or slots_in(frame.fills) & timetable.times.keys():
        return frame
    slot, column = next(iter(timetable.times.items()))
    held = searches.topics.legs.second_slot(slot) if context.topic.second else slot
    asked = [fill.value["to" if later else "from"] for fill in values_of(context.topic.fills, held)]
    read = [row[column] for row in context.listed if column in row and context.next_row]
    edge = (max if later else min)(read or asked or [MIDDAY])
    bounds = (
        {"from": min(edge + 1, LAST_MINUTE), "to": LAST_MINUTE}
        if later
        else {"from": 0, "to": max(edge - 1, 0)}
    )
    window = Fill(
        slot, "time", bounds | {"said": [{"relation": "after" if later else "before", "clock": edge}]}
    )
    return replace(frame, fills=(*frame.fills, window, Fill(searches.topics.order_slot, "order", ANY)))


def with_next_day(frame: Frame, context: Context, searches: Searches) -> Frame:
    """The next one is today's if any is left, and otherwise tomorrow's."""
    timetable = searches.spec.timetable
    if timetable is None or timetable.next not in slots_in(frame.fills):
        return frame
    plain = replace(frame, fills=without(frame.fills, [timetable.next]))
    if timetable.date in slots_in(frame.fills):
        return plain
    today, tomorrow = (
        replace(plain, fills=(*plain.fills, date_fill(timetable.date, searches.now.date() + timedelta(days))))
        for days in (0, 1)
    )
    left = any(answer.rows for answer in searches.answers(searches.topics.merged(context.topic, today)))
    return today if left else tomorrow
