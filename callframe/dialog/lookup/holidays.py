"""A table gives usual days and hours. On a holiday they may not hold, however the caller names the day."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime

from callframe.dialog.spec import HolidaySpec
from callframe.slu.columns.spec import HOLIDAY, NOW, SOME, ColumnSlot
from callframe.slu.dates.holidays import country_of, is_public_holiday
from callframe.slu.semantics.frames import SlotValue


def with_holidays(
    fills: tuple[SlotValue, ...], columns: Mapping[str, ColumnSlot], now: datetime, spec: HolidaySpec | None
) -> tuple[SlotValue, ...]:
    if spec is None:
        return fills

    def is_holiday(day: date) -> bool:
        country = spec.country or country_of(str(now.tzinfo)) or spec.otherwise
        return day.isoformat()[5:] in spec.also or is_public_holiday(country, day)

    def marked() -> Iterator[SlotValue]:
        for fill in fills:
            column = columns.get(fill.slot)
            day = (
                _one_day(fill, now.date())
                if column and (column.opening or column.type == "weekday")
                else None
            )
            yield replace(fill, value=fill.value | {HOLIDAY: True}) if day and is_holiday(day) else fill
            if column and (fill.kind, fill.value) == (SOME, NOW) and is_holiday(now.date()):
                today = dict.fromkeys(("first", "last", "from", "to"), now.date().isoformat())
                slots = (
                    slot for slot, one in columns.items() if (one.opening, one.table) == ("day", column.table)
                )
                yield SlotValue(next(slots), "dates", today | {HOLIDAY: True})

    return tuple(marked())


def _one_day(fill: SlotValue, today: date) -> date | None:
    """A day with no year is the next such."""
    if fill.kind == "weekday" and "date" in fill.value:
        return date.fromisoformat(fill.value["date"])
    if (
        fill.kind not in ("dates", "yearly")
        or (day := fill.value["from"]) != fill.value["to"]
        or day == "02-29"
    ):
        return None
    return date.fromisoformat(
        day if fill.kind == "dates" else f"{today.year + (day < today.isoformat()[5:])}-{day}"
    )
