"""Questions to a table that go by the time of the call: "the next one"."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import chain, islice
from typing import Any

from callframe.dialog.context.topics import values_of, without
from callframe.dialog.lookup.clocks import LAST_MINUTE, hhmm
from callframe.slu.columns.calendar import date_conditions
from callframe.slu.columns.spec import AFTER, EXTREME, FROM_NOW, LEAST, ColumnSlot
from callframe.slu.semantics.frames import SlotValue

SlotValues = tuple[SlotValue, ...]


def from_now(
    fills: SlotValues,
    columns: Mapping[str, ColumnSlot],
    now: datetime,
    has_rows: Callable[[SlotValues], bool],
) -> SlotValues:
    """The next is sought in what is left of today, and then in the days after."""
    ranked = next((fill for fill in fills if fill.slot == EXTREME and fill.relation == FROM_NOW), None)
    clocks = [slot for slot, column in columns.items() if column.type == "time" and not column.opening]
    if not ranked or (slot := ranked.value[LEAST]) not in columns or columns[slot].opening:
        return fills
    for after in values_of(fills, AFTER):
        now = datetime.fromisoformat(after.value) + timedelta(minutes=1)
        if not clocks:
            days = date_conditions({"relation": "over", "days": 0}, now.date())
            return (*fills, *(SlotValue(slot, kind, value, joint=True) for kind, value in days))
    if not clocks:
        return fills
    clock = hhmm(now)
    window = {"from": clock, "to": LAST_MINUTE, "said": [{"relation": "from", "clock": clock}]}
    later = (SlotValue(slot if slot in clocks else clocks[0], "time", window, joint=True),) if clock else ()
    if slot in clocks:
        weekly = [name for name, column in columns.items() if column.type == "weekday"]
        choices = _by_weekday(fills, weekly[0], now.date(), later) if weekly else iter([fills + later, fills])
        if clock < 600 and (columns[slot].usual or (0, 0))[1] >= 2400:  # yesterday's 25:10 is still to come
            night = (
                (replace(later[0], value=window | {"from": clock + 2400, "to": 2 * 2400}),) if later else ()
            )
            yesterday = (
                _by_weekday(fills, weekly[0], now.date() - timedelta(1), night) if weekly else [fills + night]
            )
            choices = chain(filter(has_rows, islice(yesterday, bool(night))), choices)
    else:
        choices = _by_date((*fills, SlotValue(EXTREME, EXTREME, {LEAST: clocks[0]})), slot, now.date(), later)
    first = next(choices, fills)
    return first if has_rows(first) else next(filter(has_rows, choices), first)


def moment_of(
    columns: Mapping[str, ColumnSlot], fills: SlotValues, now: datetime, distinct: Callable[[str], list[Any]]
) -> tuple[list[str], datetime] | None:
    """When an answer's rows are, if that is one moment, and the slots that say so: the ranking one first."""
    dated, clock, weekly = (
        next((slot for slot, column in columns.items() if column.type == kind and not column.opening), None)
        for kind in ("calendar", "time", "weekday")
    )
    if dated:
        days = [date.fromisoformat(day) for day in distinct(dated)]
    elif weekly:
        asked = [fill.value for fill in values_of(fills, weekly)]
        days = [
            date.fromisoformat(day["date"])
            if "date" in day
            else now.date() + timedelta((day["weekday"] - now.isoweekday()) % 7)
            for day in asked
        ]
    else:
        days = [now.date()]
    times = distinct(clock) if clock else [0]
    if len(days) != 1 or len(times) != 1 or not (dated or clock):
        return None
    moment = datetime.combine(days[0], time()) + timedelta(minutes=times[0] // 100 * 60 + times[0] % 100)
    return [slot for slot in (dated, clock, weekly) if slot], moment


def _by_weekday(fills: SlotValues, slot: str, today: date, later: SlotValues) -> Iterator[SlotValues]:
    wanted = {fill.value.get("weekday") for fill in values_of(fills, slot) if isinstance(fill.value, dict)}
    others = (*without(fills, [slot]), *(fill for fill in fills if fill.slot == slot and fill.negated))
    for ahead in range(8):
        day = today + timedelta(ahead)
        if day.isoweekday() in wanted or not wanted:
            value = {"weekday": day.isoweekday(), "date": day.isoformat()}
            yield (*others, SlotValue(slot, "weekday", value), *(() if ahead else later))


def _by_date(fills: SlotValues, slot: str, today: date, later: SlotValues) -> Iterator[SlotValues]:
    for day, times in (({"days": 0}, later), ({"relation": "over", "days": 0}, ())):
        days = (SlotValue(slot, kind, value, joint=True) for kind, value in date_conditions(day, today))
        yield (*(fill for fill in fills if not _is_from(fill, slot, today)), *days, *times)


def _is_from(fill: SlotValue, slot: str, today: date) -> bool:
    """The condition that "next" itself makes, which the narrower ones replace."""
    open_ended = fill.slot == slot and fill.kind == "dates" and "relation" in fill.value and not fill.negated
    return open_ended and (fill.value["from"], fill.value["to"]) == (today.isoformat(), date.max.isoformat())
