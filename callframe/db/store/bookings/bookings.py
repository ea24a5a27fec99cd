"""Bookings in the store: made in one transaction, never twice and never past capacity."""

import secrets
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import ColumnElement, Connection, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from callframe.db.engines import insert_missing
from callframe.db.store.any_text import from_json, to_json
from callframe.db.store.bookings.lookup_limits import limited
from callframe.db.store.bookings.person_names import same_person
from callframe.db.store.core import Store, utc_now
from callframe.db.store.tables import bookings, sold
from callframe.db.transactions import Booking, BookingLookup, BookingRequest, Stock
from callframe.errors import StoreError

MAX_CODE_DRAWS = 1000
HOLD_SECONDS = 60  # a hold older than this was left by a server that died
MAX_TRIES = 3
_DEADLOCK = "40P01"
_TAKEN = bookings.c.quantity, bookings.c.stock

Done = TypeVar("Done")


class SoldOut(Exception):
    """Rolls the whole request back."""


class CommitUnknown(StoreError):
    """The store went away during a commit, and did not come back to say what became of it."""


class Bookings:
    def __init__(self, store: Store) -> None:
        self._store = store

    def place(self, call_id: str, request: BookingRequest, status: str) -> Booking:
        """Raises SoldOut. The same call, serial and request give the same booking again."""
        return self._write(lambda connection: _place(connection, call_id, request, status))

    def confirm(self, code: str, replaces: str | None = None) -> bool:
        """Turns a hold into a booking, in place of another if one is named."""

        def work(connection: Connection) -> bool:
            change = bookings.update().where(bookings.c.code == code, bookings.c.status != "cancelled")
            confirmed = connection.execute(change.values(status="booked")).rowcount
            if confirmed and replaces:
                _release(connection, "booked", bookings.c.code == replaces)
            return bool(confirmed)

        return self._write(work)

    def release(self, code: str, status: str) -> None:
        """Cancels a booking, or drops a hold, and frees its stock."""
        self._write(lambda connection: _release(connection, status, bookings.c.code == code))

    def find(self, call_id: str, lookup: BookingLookup) -> Booking | None:
        """None for a wrong code and for a wrong name alike. Raises LockedOut, unless the call made it."""
        this = (bookings.c.code == lookup.code) & (bookings.c.status != "held")
        if own := self._read(this & (bookings.c.call_id == call_id)):
            return own if same_person(own.holder, lookup.holder) else None

        def search() -> Booking | None:
            booking = self._read(this)
            return booking if booking and same_person(booking.holder, lookup.holder) else None

        return limited(self._store, call_id, lookup, search)

    def booked(self, code: str | None) -> Booking | None:
        return self._read((bookings.c.code == code) & (bookings.c.status == "booked")) if code else None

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


def _place(connection: Connection, call_id: str, request: BookingRequest, status: str) -> Booking:
    _release(connection, "held", bookings.c.created_at < utc_now() - timedelta(seconds=HOLD_SECONDS))
    same = (bookings.c.call_id == call_id) & (bookings.c.serial == request.serial)
    booking = Booking("", request.holder, request.quantity, request.price, request.details, status)
    if earlier := _one(connection, same):
        if asdict(replace(earlier, code="", status=status)) == from_json(to_json(asdict(booking))):
            return earlier
        # The caller never heard that it went through, and has changed their mind since.
        _release(connection, earlier.status, same)
        connection.execute(bookings.delete().where(same))
    old = (bookings.c.code == request.replaces) & (bookings.c.status == "booked")
    quantity, freed = connection.execute(select(*_TAKEN).where(old)).first() or (0, [])
    for stock in sorted(request.stock, key=lambda stock: (stock.item, stock.day)):  # one order of locks
        # What the old booking holds is the caller's own, though it is freed only when the new one stands.
        room = stock.capacity + quantity * ([stock.item, stock.day] in freed)
        _take(connection, replace(stock, capacity=room), request.quantity)
    if status == "booked":
        _release(connection, "booked", old)
    booking = replace(booking, code=_free_code(connection))
    origin = {"call_id": call_id, "serial": request.serial, "created_at": utc_now()}
    stock_list = [[stock.item, stock.day] for stock in request.stock]
    connection.execute(bookings.insert(), asdict(booking) | origin | {"stock": stock_list})
    return booking


def _take(connection: Connection, stock: Stock, quantity: int) -> None:
    insert_missing(connection, sold, [{"item": stock.item, "day": stock.day, "quantity": 0}])
    total = sold.c.quantity + quantity
    change = sold.update().filter_by(item=stock.item, day=stock.day).values(quantity=total)
    if not connection.execute(change.where(total <= stock.capacity)).rowcount:
        raise SoldOut


def _release(connection: Connection, status: str, which: ColumnElement[bool]) -> None:
    """Only the statement that changes a booking's status frees its stock, so it is freed once."""
    change = bookings.delete() if status == "held" else bookings.update().values(status="cancelled")
    changed = change.where(which, bookings.c.status == status).returning(*_TAKEN)
    for quantity, stock in connection.execute(changed).all():
        for item, day in sorted(stock):
            row = (sold.c.item == item) & (sold.c.day == day)
            connection.execute(sold.update().where(row).values(quantity=sold.c.quantity - quantity))


def _one(connection: Connection, which: ColumnElement[bool]) -> Booking | None:
    columns = (bookings.c[name] for name in Booking.__dataclass_fields__ if name in bookings.c)
    row = connection.execute(select(*columns).where(which)).mappings().first()
    return Booking(**row) if row else None


def _free_code(connection: Connection) -> str:
    """Six digits, so that a keypad can enter them, with no zero to be taken for a letter."""
    for _ in range(MAX_CODE_DRAWS):
        code = "".join(secrets.choice("123456789") for _ in range(6))
        if _one(connection, bookings.c.code == code) is None:
            return code
    raise StoreError("the store has run out of booking codes")
