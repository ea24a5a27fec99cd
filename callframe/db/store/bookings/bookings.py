"""Bookings in the store: made in one transaction, never twice and never past capacity."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import ColumnElement, Connection, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from callframe.db.engines import insert_missing
from callframe.db.store.any_text import from_json, to_json
from callframe.db.store.bookings.lookup_limits import caller_of, limited, lookup_counters
from callframe.db.store.bookings.outbox import queue
from callframe.db.store.bookings.person_names import same_person
from callframe.db.store.bookings.rows import booking_for, new_row
from callframe.db.store.core import Store, utc_now, zoned
from callframe.db.store.tables import bookings, sold
from callframe.db.transactions import Booking, BookingLookup, BookingRequest, Stock, StockLookup
from callframe.errors import StoreError
from callframe.settings import Settings

MAX_CODE_DRAWS = 1000
HOLD_SECONDS = 60  # a hold older than this was left by a server that died
MAX_TRIES = 3
_DEADLOCK = "40P01"
_TAKEN = bookings.c.quantity, bookings.c.stock

Done = TypeVar("Done")


class SoldOut(Exception):
    """Rolls the whole request back."""


class AlreadyDone(Exception):
    """The owner has dealt with the booking that was to be moved."""


class CommitUnknown(StoreError):
    """The store went away during a commit, and did not come back to say what became of it."""


class Bookings:
    """Those of the line with these settings. Each change queues its webhook, if the line has one."""

    def __init__(self, store: Store, settings: Settings | None = None) -> None:
        self._store, self._settings = store, settings or Settings()

    def place(self, call_id: str, request: BookingRequest, status: str) -> Booking:
        """Raises SoldOut and AlreadyDone. The same call, serial and request give the same booking again."""
        return self._write(lambda connection: self._place(connection, call_id, request, status))

    def confirm(self, code: str, replaces: str | None = None) -> bool:
        """Turns a hold into a booking, in place of another if one is named."""

        def work(connection: Connection) -> bool:
            held = bookings.update().filter_by(code=code, status="held")
            if connection.execute(held.values(status="booked")).rowcount:
                self._take_effect(connection, code, replaces)
            return _one(connection, _is_booked(code)) is not None

        return self._write(work)

    def release(self, code: str, status: str) -> None:
        """Cancels a booking, or drops a hold, and frees its stock."""
        self._write(lambda connection: self._cancel(connection, status, code))

    def find(self, call_id: str, lookup: BookingLookup) -> Booking | None:
        """None for a wrong code and for a wrong name alike. Raises LockedOut, unless the call made it."""
        this = (bookings.c.code == lookup.code) & (bookings.c.status != "held")
        if lookup.kind:
            this &= bookings.c.kind == lookup.kind
        if own := self._read(this & (bookings.c.call_id == call_id)):
            return own if same_person(own.holder, lookup.holder) else None

        def search() -> Booking | None:
            booking = self._read(this)
            return booking if booking and same_person(booking.holder, lookup.holder) else None

        return limited(self._store, lookup_counters(lookup, caller_of(self._store, call_id)), search)

    def booked(self, code: str | None) -> Booking | None:
        return self._read(_is_booked(code)) if code else None

    def sold(self, lookup: StockLookup) -> dict[tuple[str, str], int]:
        if self._read((bookings.c.status == "held") & _is_stale()):
            self._write(lambda connection: _release(connection, "held", _is_stale()))
        days = sold.c.day.between(lookup.first_day, lookup.last_day)
        query = sold.select().where(days, sold.c.item.startswith(lookup.prefix, autoescape=True))
        return {(row.item, row.day): row.quantity for row in self._store.rows(query) if row.quantity}

    def _place(self, connection: Connection, call_id: str, request: BookingRequest, status: str) -> Booking:
        _release(connection, "held", _is_stale())
        same = (bookings.c.call_id == call_id) & (bookings.c.serial == request.serial)
        booking = booking_for(request, status, self._settings.timezone)
        if earlier := _one(connection, same):
            if earlier.status != "cancelled" and _are_alike(earlier, booking):
                return earlier
            # The caller never heard that it went through, and has changed their mind since.
            self._cancel(connection, earlier.status, earlier.code)
            lowest = connection.scalar(select(func.min(bookings.c.serial)).filter_by(call_id=call_id)) or 0
            connection.execute(bookings.update().where(same).values(serial=min(lowest, 0) - 1))
        old = select(*_TAKEN, bookings.c.done).where(_is_booked(request.replaces)).with_for_update()
        quantity, freed, done = connection.execute(old).first() or (0, [], False)
        if done:
            raise AlreadyDone
        for stock in sorted(request.stock, key=lambda stock: (stock.item, stock.day)):  # one order of locks
            # What the old booking holds is the caller's own, though it is freed only when the new one stands.
            room = stock.capacity + quantity * ([stock.item, stock.day] in freed)
            _take(connection, replace(stock, capacity=room), request.quantity)
        booking = replace(booking, code=_free_code(connection) if request.has_code else secrets.token_hex(8))
        connection.execute(bookings.insert(), new_row(booking, request, call_id, self._settings))
        if status == "booked":
            self._take_effect(connection, booking.code, request.replaces)
        return booking

    def _take_effect(self, connection: Connection, code: str, replaces: str | None) -> None:
        moved = _release(connection, "booked", bookings.c.code == replaces) if replaces else 0
        if moved:
            old = bookings.update().filter_by(code=replaces).values(moved_to=code)
            first, moves = connection.execute(old.returning(bookings.c.first_code, bookings.c.moves)).one()
            new = bookings.update().filter_by(code=code)
            connection.execute(new.values(first_code=first, moves=moves + 1, moved_from=replaces))
        self._notify(connection, code, "moved" if moved else "created")

    def _cancel(self, connection: Connection, status: str, code: str) -> None:
        if _release(connection, status, bookings.c.code == code) and status == "booked":
            self._notify(connection, code, "cancelled")

    def _notify(self, connection: Connection, code: str, event: str) -> None:
        if self._settings.notify:
            queue(connection, code, event)

    def _read(self, which: ColumnElement[bool]) -> Booking | None:
        with self._store.transaction("read") as connection:
            return _one(connection, which)

    def _write(self, work: Callable[[Connection], Done]) -> Done:
        """The work must bear repeating: when a connection dies, nobody knows if its commit went through."""
        tries, unsure = 0, False
        while True:
            tries, committing = tries + 1, False
            try:
                with self._store.transaction() as connection:
                    done = work(connection)
                    committing = True
                return done
            except StoreError as error:
                cause = error.__cause__
                unsure |= committing and isinstance(cause, DBAPIError) and cause.connection_invalidated
                if tries == MAX_TRIES or not _is_retryable(cause):
                    raise CommitUnknown(str(error)) if unsure else error from cause


def _is_retryable(error: BaseException | None) -> bool:
    """A lost connection, two servers that drew one code, or a deadlock. Waiting in vain is none."""
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated
        or isinstance(error, IntegrityError)
        or getattr(error.orig, "sqlstate", None) == _DEADLOCK
    )


def _is_booked(code: str | None) -> ColumnElement[bool]:
    return (bookings.c.code == code) & (bookings.c.status == "booked")


def _is_stale() -> ColumnElement[bool]:
    return bookings.c.created_at < utc_now() - timedelta(seconds=HOLD_SECONDS)


def _are_alike(stored: Booking, wanted: Booking) -> bool:
    wanted = replace(wanted, details=from_json(to_json(wanted.details)))
    return replace(stored, code=wanted.code, status=wanted.status, done=False) == wanted


def _take(connection: Connection, stock: Stock, quantity: int) -> None:
    insert_missing(connection, sold, [{"item": stock.item, "day": stock.day, "quantity": 0}])
    total = sold.c.quantity + quantity
    change = sold.update().filter_by(item=stock.item, day=stock.day).values(quantity=total)
    if not connection.execute(change.where(total <= stock.capacity)).rowcount:
        raise SoldOut


def _release(connection: Connection, status: str, which: ColumnElement[bool]) -> int:
    """Only the statement that changes a booking's status frees its stock, so it is freed once."""
    cancel = bookings.update().values(status="cancelled", changed_at=utc_now())
    change = bookings.delete() if status == "held" else cancel
    released = connection.execute(change.where(which, bookings.c.status == status).returning(*_TAKEN)).all()
    for quantity, stock in released:
        for item, day in sorted(stock):
            row = (sold.c.item == item) & (sold.c.day == day)
            connection.execute(sold.update().where(row).values(quantity=sold.c.quantity - quantity))
    return len(released)


def _one(connection: Connection, which: ColumnElement[bool]) -> Booking | None:
    columns = (bookings.c[name] for name in Booking.__dataclass_fields__)
    row = connection.execute(select(*columns).where(which)).first()
    return Booking(**zoned(row)) if row else None


def _free_code(connection: Connection) -> str:
    """Six digits, so that a keypad can enter them, with no zero to be taken for a letter."""
    for _ in range(MAX_CODE_DRAWS):
        code = "".join(secrets.choice("123456789") for _ in range(6))
        if _one(connection, bookings.c.code == code) is None:
            return code
    raise StoreError("the store has run out of booking codes")
