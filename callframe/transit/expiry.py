"""Tells an owner that a feed, or some of its routes, will soon have no timetable."""

from collections.abc import Iterator
from datetime import date, timedelta

from callframe.transit.network import Network

WARNING_DAYS = 30
MAX_ROUTES_NAMED = 5


def expiry_warnings(network: Network, today: date) -> Iterator[str]:
    calendar, soon = network.calendar, today + timedelta(WARNING_DAYS)
    first, last = calendar.first_day, calendar.last_day
    if last < today:
        yield f"the feed expired on {last}, so callers are told that there is no timetable: get a new one"
    elif first > today:
        yield f"the feed starts on {first}, and until then callers are told that there is no timetable"
    if today <= last <= soon:
        yield f"the feed expires on {last}, with {(last - today).days} more days to run: get a new one"
    ends: dict[str, date] = {}
    for pattern in network.patterns if last > soon else ():
        ends[pattern.route.label] = max(
            ends.get(pattern.route.label, date.min), calendar.period(pattern.services)[1]
        )
    if ending := [f"{label} on {end}" for label, end in ends.items() if today <= end <= soon]:
        more = f" and {len(ending) - MAX_ROUTES_NAMED} more" * (len(ending) > MAX_ROUTES_NAMED)
        yield f"the timetables of some routes expire soon: {', '.join(ending[:MAX_ROUTES_NAMED])}{more}"
