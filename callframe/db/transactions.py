"""What a turn can ask of the store of bookings, and what comes back."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Stock:
    """Something of which there are only so many, such as the seats of one flight on one day."""

    item: str
    day: str  # YYYY-MM-DD
    capacity: int


@dataclass(frozen=True)
class BookingRequest:
    serial: int  # within its call, so that trying again cannot book twice
    holder: str
    quantity: int
    price: float | None
    stock: tuple[Stock, ...]
    details: dict[str, Any]  # `slots`, and any items as a list of rows
    replaces: str | None = None  # the code of a booking that is cancelled in the same step
    kind: str = "booking"  # the name of its transaction


@dataclass(frozen=True)
class BookingLookup:
    """A caller asks for a booking by its code and name, to hear it or to cancel it."""

    code: str
    holder: str
    cancel: bool = False


Transaction = BookingRequest | BookingLookup


@dataclass(frozen=True)
class Booking:
    code: str
    holder: str
    quantity: int
    price: float | None
    details: dict[str, Any]
    status: str  # held, booked or cancelled
    kind: str = "booking"


@dataclass(frozen=True)
class TransactionResult:
    result: Literal["booked", "sold_out", "found", "not_found", "locked", "cancelled", "failed", "unsure"]
    booking: Booking | None = None
