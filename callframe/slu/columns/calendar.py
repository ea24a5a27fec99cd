"""Dates as conditions on a column, which may hold the past as well as the future.

A day or a month with no year is that of any year, and a bare weekday is every such day.
"""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta

from callframe.slu.dates.resolution import BOUNDS, SETS, resolve_dates
from callframe.slu.values import Fields, ImpossibleValue, spread_choices

_LEAP_YEAR = 2000


def is_weekly(fields: Fields) -> bool:
    return fields.keys() <= {"weekday", "set", "every", "until"} and "day" not in fields.get("until", {})


def names_holiday(fields: object) -> bool:
    """As "Christmas" and "Labor Day weekend" do, and "the week before Easter" does not."""
    if isinstance(fields, list | tuple):
        return any(map(names_holiday, fields))
    if not isinstance(fields, dict):
        return False
    parts = [part for name, part in fields.items() if name != "base" or fields.get("side") == "of"]
    return bool(fields.keys() & {"holiday", "fixed_holiday"}) or names_holiday(parts)


def weekdays_of(given: Fields, today: date) -> list[int]:
    given = {name: value for name, value in given.items() if name != "relation"}
    if given.keys() == {"every"}:
        return list(range(1, 8))
    if "set" in given:
        return list(SETS[given["set"]])
    return list(dict.fromkeys(day["weekday"] for day in resolve_dates([given], today)))


def date_conditions(given: Fields, today: date) -> Iterator[tuple[str, Fields]]:
    """Alternatives with their kinds: `weekly`, `dates`, or with no year `yearly`, `since` and `until`."""
    for fields in spread_choices([given]):
        relation = fields.pop("relation", None)
        if is_weekly(fields):
            if not relation:
                yield from (("weekly", {"day": day}) for day in weekdays_of(fields, today))
                continue
            fields.pop("every", None)
        yearless = any("month" in part for part in (fields, fields.get("until", {}))) and not any(
            "year" in part for part in (fields, fields.get("until", {}))
        )
        ends = _ends(fields, date(_LEAP_YEAR, 1, 1) if yearless and "weekday" not in fields else today)
        first, last = (day.isoformat()[5 * yearless :] for day in ends)
        if relation in BOUNDS:
            later, step = BOUNDS[relation]
            edge = ends[-1 if later == bool(step) else 0] + timedelta(step)
            spoken = {"relation": relation, "first": first, "last": last}
            if yearless:
                near = resolve_dates([{"month": edge.month, "day": min(edge.day, 28)}], today)[0]["date"]
                yield "since" if later else "until", spoken | {"day": edge.isoformat()[5:], "near": near}
            else:
                bounds = (edge, date.max) if later else (date.min, edge)
                yield "dates", spoken | {"from": bounds[0].isoformat(), "to": bounds[1].isoformat()}
        else:
            spans = [(first, last)] if first <= last else [(first, "12-31"), ("01-01", last)]
            kind = "yearly" if yearless else "dates"
            yield from (
                (kind, {"first": start, "last": end, "from": start, "to": end}) for start, end in spans
            )


def _ends(fields: Fields, today: date) -> tuple[date, date]:
    """The first and the last day. A year, a month or a week is whole, with the days that have gone by."""
    try:
        if fields.keys() <= {"year", "last_year", "years"}:
            year = fields.get("year", today.year + fields.get("years", 0))
            return date(year, 1, 1), date(fields.get("last_year", year), 12, 31)
        if "last_month" in fields:
            months = [_ends({"month": fields[end]}, today) for end in ("month", "last_month")]
            return months[0][0], months[1][1]
        if fields.keys() <= {"month", "months", "year"}:
            years, month = divmod(fields.get("month", today.month + fields.get("months", 0)) - 1, 12)
            first = date(fields.get("year", today.year) + years, month + 1, 1)
            return first, first.replace(day=monthrange(first.year, first.month)[1])
    except ValueError as error:
        raise ImpossibleValue("no_such_date", day=None, month=None) from error
    if fields.keys() == {"weeks"}:
        first = today + timedelta(weeks=fields["weeks"], days=-today.weekday())
        return first, first + timedelta(6)
    days = [date.fromisoformat(day["date"]) for day in resolve_dates([fields], today) if "date" in day]
    if not days:
        raise ImpossibleValue("no_earlier_date")
    return days[0], days[-1]
