"""A day's night runs on past midnight: "Friday night" has Saturday's small hours, and not Friday's."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from callframe.dialog.spec import Timetable
from callframe.dialog.topics import values_of
from callframe.slu.frames import Fill
from callframe.slu.times import NEXT_DAY

NIGHT = "night"  # the kind by which sql.yaml knows such a day
SMALL_HOURS = "small_hours"  # its field for the last minute that still belongs to it, as HHMM


def with_nights(fills: tuple[Fill, ...], timetable: Timetable, now: datetime) -> tuple[Fill, ...]:
    """Marks the days whose time of day runs on into the next."""
    for time_slot, date_slot in timetable.nights.items():
        windows = [fill.value for fill in values_of(fills, time_slot)]
        late = [window for window in windows if window["from"] > window["to"] or NEXT_DAY in window]
        until = max((window["to"] for window in late), default=None)
        if until is None or any(window["from"] <= until for window in windows if window not in late):
            continue  # "Friday morning or night" asks for Friday's own small hours
        days = [day.value.get("date") for day in values_of(fills, date_slot)]
        if days == [now.date().isoformat()] and 0 < now.hour * 100 + now.minute <= until:
            continue  # at one in the morning, "tonight" is the night that has begun
        fills = tuple(
            replace(fill, value=fill.value | {SMALL_HOURS: until})
            if (fill.slot, fill.kind) == (date_slot, "date")
            else fill
            for fill in fills
        )
    return fills


def small_hours(fills: Sequence[Fill], slot: str) -> int | None:
    return next((fill.value[SMALL_HOURS] for fill in fills if fill.slot == slot and _is_night(fill)), None)


def as_nights(fills: Sequence[Fill]) -> list[Fill]:
    return [replace(fill, kind=NIGHT) if _is_night(fill) else fill for fill in fills]


def _is_night(fill: Fill) -> bool:
    return fill.kind == "date" and SMALL_HOURS in fill.value
