"""The dates of holidays that move, from the `holidays` library."""

from datetime import date, timedelta
from functools import lru_cache
from importlib.resources import files

from callframe.errors import CallframeError
from callframe.slu.values import Fields, ImpossibleValue

NAMES_IN = "en_US"  # the language of the names that grammars give, whatever their own


def holiday_date(fields: Fields, start: date, year: int | None = None) -> date:
    """The holiday's date in that year, or else its first from `start` on."""
    years = [year] if year else [start.year, start.year + 1]
    known = [
        _first_day(fields["calendar"], fields["holiday"], each) for each in years if "calendar" in fields
    ]
    for day in (day + timedelta(fields.get("offset", 0)) for day in known if day):
        if year or day >= start:
            return day
    raise ImpossibleValue("undated_holiday")


@lru_cache(maxsize=1024)
def is_public_holiday(calendar: str, day: date) -> bool:
    """Or the day off that stands in for one. A country that the library lacks has none."""
    import holidays

    country, _, region = calendar.partition("-")
    known = country in holidays.list_supported_countries()
    return known and day in holidays.country_holidays(country, region or None, day.year)


@lru_cache(maxsize=64)
def country_of(zone: str) -> str | None:
    """The ISO code of a time zone's country."""
    lines = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    return next((cells[0] for line in lines if (cells := line.split("\t"))[2:3] == [zone]), None)


@lru_cache(maxsize=1024)
def _first_day(calendar: str, name: str, year: int) -> date | None:
    import holidays  # it is slow to load, and most runs never need it

    country, _, region = calendar.partition("-")
    try:
        categories = holidays.country_holidays(country).supported_categories
        # An observed day is the day off that stands in for a holiday, and not the holiday.
        days = holidays.country_holidays(
            country,
            region or None,
            (year - 1, year),
            expand=False,
            observed=False,
            language=NAMES_IN,
            categories=categories,
        )
    except NotImplementedError as error:
        raise CallframeError(f"a grammar names the calendar {calendar!r}, which `holidays` lacks") from error
    named = days.get_named(name, lookup="exact")
    # One that lasts for days may have begun the year before.
    return min((day for day in named if day.year == year and day - timedelta(1) not in named), default=None)
