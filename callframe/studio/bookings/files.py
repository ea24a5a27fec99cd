"""Bookings as a spreadsheet and as a calendar. Each is made in a process of its own, as it can be long."""

import io
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from typing import Any

from callframe.db.store.booking_details import days_in
from callframe.db.store.bookings.listing import BookingSearch, Entry, Listing
from callframe.db.store.core import Store, domain_name
from callframe.settings import Settings
from callframe.studio.local_time import LocalTime
from callframe.util.spreadsheet import write_rows

MAX_EVENTS = 10_000
PAST_DAYS = 30
REFRESH = timedelta(minutes=15)

_HEADINGS = (
    "kind",
    "status",
    "code",
    "name",
    "title",
    "starts",
    "ends",
    "quantity",
    "price",
    "items",
    "received",
)
_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")  # which RFC 5545 or UTF-8 refuses


def as_text(value: Any) -> str:
    if isinstance(value, dict):
        said = ((name, as_text(part)) for name, part in value.items())
        return ", ".join(f"{name.replace('_', ' ')}: {text}" for name, text in said if text)
    if isinstance(value, list):
        return "; ".join(map(as_text, value))
    return "" if value is None else _NOT_TEXT.sub(" ", str(value))


def spreadsheet(settings: Settings, search: BookingSearch) -> bytes:
    with closing(Store(settings.store)) as store:
        entries = [(entry, entry.fields) for entry in Listing(store, settings.domain).find(search)]
    clock, names = LocalTime(settings), list(dict.fromkeys(name for _, fields in entries for name in fields))

    def local(at: datetime | None) -> str:
        return f"{clock.local(at):%Y-%m-%d %H:%M}" if at else ""

    def cells(entry: Entry, fields: dict[str, Any]) -> list[Any]:
        texts = map(as_text, [entry.kind, entry.state, entry.told_code, entry.holder, entry.title])
        times = local(entry.starts_at) or min(days_in(entry.details), default=""), local(entry.ends_at)
        rest = entry.quantity, entry.price, as_text(entry.rows), local(entry.created_at)
        return [*texts, *times, *rest, *(as_text(fields.get(name)) for name in names)]

    file, headings = io.StringIO(), [f"{name} given" if name in _HEADINGS else name for name in names]
    write_rows([[*_HEADINGS, *headings], *(cells(*pair) for pair in entries)], file)
    return file.getvalue().encode()


def calendar(settings: Settings, title: str, today: date) -> bytes:
    """Times are in UTC, which every calendar shows in its reader's zone."""
    from icalendar import Calendar, Event  # which a server's start does without

    with closing(Store(settings.store)) as store:
        entries = Listing(store, settings.domain).around(today, today - timedelta(PAST_DAYS), MAX_EVENTS)
    feed = Calendar()
    feed.add("prodid", "-//callframe//bookings//EN")
    feed.add("version", "2.0")
    for name in ("name", "x-wr-calname"):
        feed.add(name, as_text(title))
    feed.add("refresh-interval", REFRESH, {"VALUE": "DURATION"})
    for entry in entries:
        for properties in _events(entry, domain_name(settings.domain)):
            event = Event()
            for name, value in properties.items():
                event.add(name, value)
            feed.add_component(event)
    return bytes(feed.to_ical())


def _events(entry: Entry, domain: str) -> Iterator[dict[str, Any]]:
    """A move keeps the UID. With no time of day, there is an event for each of its days."""
    is_cancelled = entry.state == "cancelled"
    summary = ", ".join(filter(None, [entry.holder, entry.title])) or entry.kind
    facts = {
        "code": entry.told_code,
        "quantity": entry.quantity if entry.quantity > 1 else None,
    } | entry.fields
    lines = [as_text({name: value}) for name, value in facts.items()]
    lines += map(as_text, entry.listed_rows)
    days = dict.fromkeys(days_in(entry.details) or [str(entry.last_day)])
    starts = [entry.starts_at] if entry.starts_at else map(date.fromisoformat, days)
    lasts = entry.starts_at and entry.ends_at and entry.ends_at > entry.starts_at
    for number, start in enumerate(starts):
        yield {
            "uid": f"{entry.first_code}-{number}@{as_text(domain)}.callframe",
            "dtstamp": entry.changed_at,
            "sequence": entry.moves + is_cancelled,
            "dtstart": start,
            # Some calendars show a cancelled event like any other.
            "summary": as_text(f"Cancelled: {summary}" if is_cancelled else summary),
            "status": "CANCELLED" if is_cancelled else "CONFIRMED",
            "transp": "TRANSPARENT" if is_cancelled else "OPAQUE",
            "description": "\n".join(filter(None, lines)),
        } | ({"dtend": entry.ends_at} if lasts else {})
