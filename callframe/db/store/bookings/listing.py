"""Bookings, orders and messages as their owner sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, and_, func, select

from callframe.db.store.booking_details import searchable, shown_details
from callframe.db.store.core import Store, domain_name, utc_now, zoned
from callframe.db.store.tables import bookings, calls

CODE_DIGITS = 6

State = Literal["open", "done", "cancelled", "moved"]

_STANDS = bookings.c.status == "booked"
_STATES: dict[State, ColumnElement[bool]] = {
    "open": _STANDS & ~bookings.c.done,
    "done": _STANDS & bookings.c.done,
    "cancelled": (bookings.c.status == "cancelled") & bookings.c.moved_to.is_(None),
    "moved": bookings.c.moved_to.is_not(None),
}
_SOONEST = bookings.c.last_day, bookings.c.starts_at, bookings.c.code
_NEWEST = bookings.c.created_at.desc(), bookings.c.code


@dataclass(frozen=True)
class Entry:
    code: str
    first_code: str
    kind: str
    status: str
    done: bool
    holder: str
    title: str
    quantity: int
    price: float | None
    details: dict[str, Any]
    starts_at: datetime | None
    ends_at: datetime | None
    last_day: str | None
    created_at: datetime
    changed_at: datetime
    moves: int
    moved_from: str | None
    moved_to: str | None
    call_id: str

    @property
    def state(self) -> State:
        if self.status == "booked":
            return "done" if self.done else "open"
        return "moved" if self.moved_to else "cancelled"

    @property
    def told_code(self) -> str | None:
        """None if the caller was given none."""
        return self.code if len(self.code) == CODE_DIGITS else None

    @property
    def fields(self) -> dict[str, Any]:
        details = shown_details(self.details)
        slots: dict[str, Any] = details.pop("slots", {})
        return slots | {name: value for name, value in details.items() if not _are_rows(value)}

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [row for value in shown_details(self.details).values() if _are_rows(value) for row in value]

    @property
    def listed_rows(self) -> list[dict[str, Any]]:
        """Without a lone slot, which its title and times describe."""
        return [] if self.starts_at and len(self.rows) == 1 else self.rows


@dataclass(frozen=True)
class BookingSearch:
    words: str = ""
    kind: str | None = None
    state: State | None = None
    days: tuple[date, date] | None = None  # that it is for, or else on which it was left; both are included
    times: tuple[datetime, datetime] | None = None  # the start and end of those days, in UTC
    soonest_first: bool = False  # which leaves out what is for no day


class Listing:
    def __init__(self, store: Store, domain: str) -> None:
        self._store = store
        self._own = (bookings.c.domain == domain_name(domain)) & (bookings.c.status != "held")

    def find(self, search: BookingSearch, skip: int = 0, limit: int | None = None) -> list[Entry]:
        order = _SOONEST if search.soonest_first else _NEWEST
        query = select(*_COLUMNS).where(self._own, *_conditions(search)).order_by(*order)
        return self._entries(query.offset(skip).limit(limit))

    def count(self, search: BookingSearch) -> int:
        return int(self._store.scalar(select(func.count()).where(self._own, *_conditions(search))))

    def get(self, code: str) -> Entry | None:
        return next(iter(self._entries(select(*_COLUMNS).where(self._own, bookings.c.code == code))), None)

    def kinds(self) -> list[str]:
        return sorted(self._store.scalars(select(bookings.c.kind).where(self._own).distinct()))

    def around(self, today: date, since: date, limit: int) -> list[Entry]:
        """Each as it stands after any moves. Where there are too many, those to come go first."""
        query, day = select(*_COLUMNS).where(self._own, ~_STATES["moved"]), bookings.c.last_day
        coming = self._entries(query.where(day >= str(today)).order_by(*_SOONEST).limit(limit))
        past = query.where(day >= str(since), day < str(today)).order_by(day.desc())
        return self._entries(past.limit(limit - len(coming))) + coming

    def kept_calls(self, entries: Sequence[Entry]) -> set[str]:
        ids = [entry.call_id for entry in entries]
        return set(self._store.scalars(select(calls.c.id).where(calls.c.id.in_(ids))))

    def mark(self, code: str, done: bool) -> bool:
        """False if it no longer stands."""
        change = bookings.update().where(self._own, _STANDS, bookings.c.code == code)
        return bool(self._store.write(change.values(done=done, changed_at=utc_now())))

    def _entries(self, query: Select[Any]) -> list[Entry]:
        return [Entry(**zoned(row)) for row in self._store.rows(query)]


_COLUMNS = [bookings.c[field.name] for field in fields(Entry)]


def _conditions(search: BookingSearch) -> list[ColumnElement[bool]]:
    """What has been moved is listed only to one who looks for it, as by its old code."""
    booking, words = bookings.c, searchable(search.words).split()
    found = [booking.folded.contains(word, autoescape=True) for word in words]
    if search.kind:
        found.append(booking.kind == search.kind)
    if search.state:
        found.append(_STATES[search.state])
    elif not words:
        found.append(~_STATES["moved"])
    if search.days and search.times:
        at, (start, end) = func.coalesce(booking.starts_at, booking.created_at), search.times
        only_day = booking.starts_at.is_(None) & booking.last_day.is_not(None)
        by_day = only_day & booking.last_day.between(str(search.days[0]), str(search.days[1]))
        found.append(by_day | and_(~only_day, at >= start, at < end))
    if search.soonest_first:
        found.append(booking.last_day >= str(search.days[0] if search.days else date.min))
    return found


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)
