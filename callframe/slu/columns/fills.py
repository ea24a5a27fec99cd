"""The values of a column's mentions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from callframe.domain.spans import Value
from callframe.slu.columns.calendar import date_conditions, is_weekly, names_holiday, weekdays_of
from callframe.slu.columns.cues import NOUN
from callframe.slu.columns.spec import (
    ALL_ROWS,
    ASKED,
    CHECKED,
    COUNTED,
    HOLIDAY,
    ROW,
    SOME,
    STOCK,
    ColumnSlot,
)
from callframe.slu.dates.resolution import resolve_dates
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.slu.semantics.mentions import OR, Mention
from callframe.slu.semantics.slots import Slot

QUESTION = "question"  # the signal of "which"
FOLLOWS = "follows"  # the signal of "what about" and "of those"


def column_fills(group: Sequence[Mention], column: ColumnSlot, state: DialogState) -> Iterator[SlotValue]:
    either = any(mention.joined_by == OR for mention in group)
    listed = either or any(mention.joined_by for mention in group)
    for item in group:
        # Words of one name must all be in it, and so must all that a list is asked to hold.
        joint = not either if column.joint else item.kind == column.parts and not listed
        values = [(item.kind, item.value)]
        if item.kind in (SOME, ROW):
            joint = False
        elif column.type == "weekday":
            values = [("weekday", {"weekday": day}) for day in weekdays_of(item.value, state.today)]
            joint = joint and (len(values) == 1 or item.value.keys() == {"every"})
            if len(values) == 1 and not is_weekly(item.value) and "relation" not in item.value:
                day = resolve_dates([item.value], state.today)[0]
                values[0][1].update({"date": day["date"]} if "date" in day else {})
                values[0][1].update({HOLIDAY: True} if names_holiday(item.value) else {})
        elif column.type == "calendar":
            values = list(date_conditions(item.value, state.today))
            joint = "relation" in item.value or (joint and len(values) == 1)
            if column.opening and names_holiday(item.value):
                values = [(kind, value | {HOLIDAY: True}) for kind, value in values]
        relation = "is" if column.type == "calendar" and item.kind != ROW else item.relation
        if (
            column.until
            and len(values) == 1
            and values[0][0] in ("dates", "yearly")
            and _is_range(item.value)
        ):
            yield from _period(item, column.until, *values[0])
            continue
        for kind, value in values:
            fill = SlotValue(item.slot, kind, value, relation, item.negated, joint, item.words)
            rivals = (
                replace(fill, slot=slot, kind=other_kind, value=other)
                if column.type == "name"
                else replace(fill, slot=slot)
                for slot, other_kind, other in item.rivals
                if len(values) == 1 and kind != ROW and not item.negated and not listed
            )
            yield replace(fill, standing=item.standing, rivals=tuple(rivals))


def _is_range(value: Value) -> bool:
    return isinstance(value, dict) and bool(value.keys() & {"until", "last_day"}) and "relation" not in value


def _period(item: Mention, until: str, kind: str, days: Value) -> Iterator[SlotValue]:
    """Of something hired, "from the 3rd to the 7th" gives its first day and its last."""
    for slot, day in ((item.slot, days["from"]), (until, days["to"])):
        value = dict.fromkeys(days, day)
        yield SlotValue(slot, kind, value, negated=item.negated, words=item.words)


def in_context(fills: list[SlotValue], slots: Mapping[str, Slot], state: DialogState) -> list[SlotValue]:
    """ "What about the mocha?" asks for the same field as before, and "how many" of it for its stock."""
    given = [slots[fill.slot] for fill in fills if not slots[fill.slot].is_signal]
    columns = {name: slot for name, slot in slots.items() if isinstance(slot, ColumnSlot)}
    stock = [name for name, column in columns.items() if (column.holds, column.table) == (STOCK, state.table)]
    was_named = any(fill.slot in columns and columns[fill.slot].names_row for fill in state.known)
    counted = SlotValue(COUNTED, COUNTED, ALL_ROWS)
    left = [fill for fill in fills if fill.slot in stock and fill.kind == SOME and not fill.negated]
    if (
        stock
        and was_named
        and len(given) == 1 + len(left)
        and counted in fills
        and all(one.slot != NOUN for one in fills)
    ):
        return [
            SlotValue(ASKED, "column", stock[0]) if fill == counted else fill
            for fill in fills
            if fill not in left
        ]
    only_names = given and all(isinstance(slot, ColumnSlot) and slot.names_row for slot in given)
    follows = any(fill.slot == FOLLOWS for fill in fills)
    # After "is the deli open on Sunday", "which ones are" asks that of them all.
    asks_which = was_named and not given and any(fill.slot == QUESTION for fill in fills)
    if not (follows and (only_names or asks_which)):
        return fills
    # "Is the deli open now" and then "what about the bakery" is the same test.
    was_checked = any(fill.slot == CHECKED for fill in state.known)
    tested = [
        name for name, column in columns.items() if not column.names_row and (was_checked or column.opening)
    ]
    if not only_names:
        anyone = [
            SlotValue(fill.slot, ANY, ANY)
            for fill in state.known
            if fill.slot in columns and columns[fill.slot].names_row
        ]
        tests = [fill for fill in state.known if fill.slot in tested]
        return fills + tests + anyone[:1] if tests else fills
    return fills + [fill for fill in state.known if fill.slot in (ASKED, CHECKED, *tested)]
