"""A day's night runs on past midnight: "Friday night" has Saturday's small hours, and not Friday's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from callframe.dialog.context.topics import values_of
from callframe.dialog.lookup.clocks import hhmm
from callframe.dialog.spec import Timetable
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.times import NEXT_DAY
from callframe.slu.values import Fields

# For each kind of day, the kind by which sql.yaml knows it when it runs on. All but the first are a column's.
NIGHTS = {
    "date": "night",
    "weekday": "weekday_night",
    "weekly": "weekly_night",
    "dates": "dates_night",
    "yearly": "yearly_night",
}
SMALL_HOURS = "small_hours"  # its field for the last minute that still belongs to it, as HHMM
DAYS_APART = "days_apart"  # a slot that the engine fills when both the first day and the last are given
MAX_GAPS = 7  # of two long ranges, only days this near each other can be one row's


def with_nights(
    fills: tuple[SlotValue, ...], slots: Iterable[tuple[str, str]], now: datetime
) -> tuple[SlotValue, ...]:
    """Marks the days whose time of day runs on into the next."""
    for time_slot, date_slot in slots:
        windows = [fill.value for fill in values_of(fills, time_slot) if fill.kind == "time"]
        late = [window for window in windows if window["from"] > window["to"] or NEXT_DAY in window]
        until = max((window["to"] for window in late), default=None)
        if until is None or any(window["from"] <= until for window in windows if window not in late):
            continue  # "Friday morning or night" asks for Friday's own small hours
        days = values_of(fills, date_slot)
        if len(days) == 1 and _is_today(days[0], now) and 0 < hhmm(now) <= until:
            continue  # at one in the morning, "tonight" is the night that has begun
        fills = tuple(
            replace(fill, value=fill.value | {SMALL_HOURS: until})
            if fill.slot == date_slot and fill.kind in NIGHTS and "relation" not in fill.value
            else fill
            for fill in fills
        )
    return fills


def _is_today(day: SlotValue, now: datetime) -> bool:
    if day.kind == "weekday":
        return bool(day.value["weekday"] == now.isoweekday())
    return day.kind in NIGHTS and now.date().isoformat() == day.value.get("date", day.value.get("from"))


def with_days_apart(fills: tuple[SlotValue, ...], timetable: Timetable | None) -> tuple[SlotValue, ...]:
    """A daily row fits any first day and any last, so with both there is also the number of days between."""
    if timetable is None or len(timetable.nights) != 2:
        return fills
    start, end = timetable.nights.values()
    gaps = {
        _gap(first.value, last.value) for first in values_of(fills, start) for last in values_of(fills, end)
    }
    nights = {
        f"{name}_{SMALL_HOURS}": -1 if (until := small_hours(fills, slot)) is None else until
        for name, slot in (("start", start), ("end", end))
    }
    nearest = sorted(gaps, key=lambda gap: (abs(gap), gap))[:MAX_GAPS]
    return (*fills, *(SlotValue(DAYS_APART, DAYS_APART, {"days": gap} | nights) for gap in nearest))


def _gap(first: Fields, last: Fields) -> int:
    if "date" in first and "date" in last:
        return (date.fromisoformat(last["date"]) - date.fromisoformat(first["date"])).days
    return int(last["weekday"] - first["weekday"] + 1) % 7 - 1


def small_hours(fills: Sequence[SlotValue], slot: str) -> int | None:
    return next((fill.value[SMALL_HOURS] for fill in fills if fill.slot == slot and _is_night(fill)), None)


def as_nights(fills: Sequence[SlotValue]) -> list[SlotValue]:
    return [
        replace(fill, kind=NIGHTS[fill.kind], value=fill.value | _day_after(fill.value))
        if _is_night(fill)
        else fill
        for fill in fills
    ]


def _day_after(days: Fields) -> Fields:
    """The day after a range's last. One with no year is counted in a leap year."""
    if not (last := days.get("to")):
        return {}
    return {"to_after": (date.fromisoformat(f"2000-{last}"[-10:]) + timedelta(1)).isoformat()[-len(last) :]}


def _is_night(fill: SlotValue) -> bool:
    return fill.kind in NIGHTS and SMALL_HOURS in fill.value
