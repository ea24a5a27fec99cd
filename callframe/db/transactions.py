"""What a turn can ask of the store of bookings, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal


@dataclass(frozen=True)
class Stock:
    """Something of which there are only so many, such as the seats of one flight on one day."""

    item: str
    day: str  # YYYY-MM-DD
    capacity: int


@dataclass(frozen=True)
class BookingRequest:
    """Anything that a caller leaves with the line: a booking, an order, a call-back or a message."""

    serial: int  # within its call, so that trying again cannot book twice
    holder: str
    quantity: int
    price: float | None
    stock: tuple[Stock, ...]
    details: dict[str, Any]  # `slots`, and any lists of rows, each of which may have a `date`
    replaces: str | None = None  # the code of a booking that is cancelled in the same step
    kind: str = "booking"  # the transaction's name
    title: str = ""  # for the owner's list and calendar
    starts_at: datetime | None = None  # without a zone, it is on the line's clock
    ends_at: datetime | None = None
    has_code: bool = True  # codes that can be keyed are few, so what nobody will ask for takes none


@dataclass(frozen=True)
class BookingLookup:
    """A caller asks for a booking by its code and name, to hear it or to cancel it."""

    code: str
    holder: str
    cancel: bool = False
    kind: str | None = None  # None is any


@dataclass(frozen=True)
class StockLookup:
    """How much is gone on these days, both included, of the items whose names begin so."""

    first_day: str
    last_day: str
    prefix: str = ""


Transaction = BookingRequest | BookingLookup | StockLookup


@dataclass(frozen=True)
class IdentityTry:
    """A caller's facts have been weighed. It is `found` if they fit a record, within the limits on tries."""

    known: Mapping[str, int] = field(repr=False)  # as `IdentityVerdict` has it
    fits: bool


StoreErrand = Transaction | IdentityTry


@dataclass(frozen=True)
class Booking:
    code: str
    holder: str
    quantity: int
    price: float | None
    details: dict[str, Any]
    status: str  # held, booked or cancelled
    kind: str = "booking"
    title: str = ""
    starts_at: datetime | None = None  # in UTC
    ends_at: datetime | None = None
    done: bool = False  # the owner has dealt with it, so the caller can no longer change it


@dataclass(frozen=True)
class TransactionResult:
    result: Literal[
        "booked", "sold_out", "checked", "found", "not_found", "locked", "cancelled", "failed", "unsure"
    ]
    booking: Booking | None = None
    sold: dict[tuple[str, str], int] = field(default_factory=dict)  # by item and day
