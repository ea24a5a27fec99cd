"""What the store keeps of a request, and works out from it."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from callframe.db.store.booking_details import days_in, searched_text
from callframe.db.store.core import domain_name, utc_now
from callframe.db.transactions import Booking, BookingRequest
from callframe.settings import Settings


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


def _on_clock(at: datetime, timezone: str | None) -> datetime:
    zone = ZoneInfo(timezone) if timezone else None  # None is the machine's
    return at.replace(tzinfo=zone) if zone and not at.tzinfo else at.astimezone(zone)
