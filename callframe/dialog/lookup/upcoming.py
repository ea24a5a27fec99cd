"""Questions to a table that go by the time of the call: "open now", and "the next one"."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from callframe.dialog.context.topics import values_of, without
from callframe.dialog.lookup.clocks import LAST_MINUTE, hhmm
from callframe.slu.columns.calendar import date_conditions
from callframe.slu.columns.spec import EITHER, EXTREME, FROM_NOW, LEAST, NOW, SOME, ColumnSlot
from callframe.slu.semantics.frames import SlotValue

SlotValues = tuple[SlotValue, ...]


def from_now(
    fills: SlotValues,
    columns: Mapping[str, ColumnSlot],
    now: datetime,
    has_rows: Callable[[SlotValues], bool],
) -> SlotValues:
    """The next is sought in what is left of today, and then in the days after."""
    fills = _at_present(fills, columns, now)
    ranked = next((fill for fill in fills if fill.slot == EXTREME and fill.relation == FROM_NOW), None)
    clocks = [slot for slot, column in columns.items() if column.type == "time"]
    if not ranked or not clocks:
        return fills
    slot = ranked.value[LEAST]
    clock = hhmm(now)
    window = {"from": clock, "to": LAST_MINUTE, "said": [{"relation": "from", "clock": clock}]}
    later = (SlotValue(slot if slot in clocks else clocks[0], "time", window, joint=True),) if clock else ()
    if slot in clocks:
        days = [name for name, column in columns.items() if column.type == "weekday"]
        choices = _by_weekday(fills, days[0], now.date(), later) if days else iter([fills + later, fills])
    else:
        choices = _by_date((*fills, SlotValue(EXTREME, EXTREME, {LEAST: clocks[0]})), slot, now.date(), later)
    first = next(choices, fills)
    return first if has_rows(first) else next(filter(has_rows, choices), first)


def _at_present(fills: SlotValues, columns: Mapping[str, ColumnSlot], now: datetime) -> SlotValues:
    asked = next((fill for fill in fills if (fill.kind, fill.value) == (SOME, NOW)), None)
    if not asked:
        return fills
    clock = hhmm(now)
    window = {"from": clock, "to": clock, "said": [{"relation": "at", "clock": clock}]}
    present = [replace(asked, kind="time", value=window)]
    days = [slot for slot, column in columns.items() if column.type == "weekday"][:1]
    present += [
        SlotValue(slot, "weekday", {"weekday": now.isoweekday()}, negated=asked.negated) for slot in days
    ]
    if days and asked.negated:  # closed at this hour, or all day
        present.append(SlotValue(EITHER, EITHER, {"slots": [asked.slot, *days]}))
    return (*without(fills, [asked.slot, *days]), *present)


def _by_weekday(fills: SlotValues, slot: str, today: date, later: SlotValues) -> Iterator[SlotValues]:
    wanted = {fill.value.get("weekday") for fill in values_of(fills, slot) if isinstance(fill.value, dict)}
    others = (*without(fills, [slot]), *(fill for fill in fills if fill.slot == slot and fill.negated))
    for ahead in range(8):
        weekday = (today + timedelta(ahead)).isoweekday()
        if weekday in wanted or not wanted:
            yield (*others, SlotValue(slot, "weekday", {"weekday": weekday}), *(() if ahead else later))


def _by_date(fills: SlotValues, slot: str, today: date, later: SlotValues) -> Iterator[SlotValues]:
    for day, times in (({"days": 0}, later), ({"relation": "over", "days": 0}, ())):
        days = (SlotValue(slot, kind, value, joint=True) for kind, value in date_conditions(day, today))
        yield (*(fill for fill in fills if not _is_from(fill, slot, today)), *days, *times)


def _is_from(fill: SlotValue, slot: str, today: date) -> bool:
    """The condition that "next" itself makes, which the narrower ones replace."""
    open_ended = fill.slot == slot and fill.kind == "dates" and "relation" in fill.value and not fill.negated
    return open_ended and (fill.value["from"], fill.value["to"]) == (today.isoformat(), date.max.isoformat())
