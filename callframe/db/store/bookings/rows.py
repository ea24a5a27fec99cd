"""What the store keeps of a request, and works out from it."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from callframe.db.store.core import domain_name, utc_now
from callframe.db.transactions import Booking, BookingRequest
from callframe.domain.text.tokeniser import fold
from callframe.settings import Settings

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ ().-]+(?=\d)")


def booking_for(request: BookingRequest, status: str, timezone: str | None) -> Booking:
    """It has no code yet."""
    start, end = (
        at and _on_clock(at, timezone).astimezone(UTC) for at in (request.starts_at, request.ends_at)
    )
    taken = request.holder, request.quantity, request.price, request.details
    return Booking("", *taken, status, request.kind, request.title, start, end)


def new_row(booking: Booking, request: BookingRequest, call_id: str, settings: Settings) -> dict[str, Any]:
    now, times = utc_now(), {"starts_at": booking.starts_at, "ends_at": booking.ends_at}
    days = [stock.day for stock in request.stock] + days_in(booking.details)
    days += [_on_clock(at, settings.timezone).date().isoformat() for at in times.values() if at]
    return asdict(booking) | {
        **{name: at and at.replace(tzinfo=None) for name, at in times.items()},
        "call_id": call_id,
        "serial": request.serial,
        "domain": domain_name(settings.domain),
        "created_at": now,
        "changed_at": now,
        "stock": [[stock.item, stock.day] for stock in request.stock],
        "last_day": max(days, default=None),
        "first_code": booking.code,
        "moves": 0,
        "folded": searched_text(booking.code, booking.holder, booking.title, booking.details),
    }


def shown_details(details: dict[str, Any]) -> dict[str, Any]:
    """Without what only the dialog reads: what a move starts from, and keys that begin with an underscore."""
    return {name: _shown(value) for name, value in details.items() if name != "request" and name[:1] != "_"}


def days_in(details: dict[str, Any]) -> list[str]:
    """The `date` of its slots and of each of its rows."""
    parts = (part for value in details.values() for part in (value if isinstance(value, list) else [value]))
    dates = (str(part.get("date")) for part in parts if isinstance(part, dict))
    return sorted(filter(_DAY.fullmatch, dates))


def searched_text(code: str, holder: str, title: str, details: dict[str, Any]) -> str:
    return "\n".join(map(searchable, [code, holder, title, *_texts(shown_details(details))]))


def searchable(text: str) -> str:
    """So that a number is found however its digits are grouped."""
    return _BETWEEN_DIGITS.sub("", fold(text))


def _shown(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _shown(part) for name, part in value.items() if not str(name).startswith("_")}
    return list(map(_shown, value)) if isinstance(value, list) else value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif value is not None:
        yield str(value)


def _on_clock(at: datetime, timezone: str | None) -> datetime:
    zone = ZoneInfo(timezone) if timezone else None  # None is the machine's
    return at.replace(tzinfo=zone) if zone and not at.tzinfo else at.astimezone(zone)
