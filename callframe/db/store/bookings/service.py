"""The booking service: runs a turn's transaction against the store and the deployment's own back end."""

import logging
import pkgutil
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace

from callframe.db.store.bookings.bookings import AlreadyDone, Bookings, CommitUnknown, SoldOut
from callframe.db.store.bookings.identity_limits import is_admitted
from callframe.db.store.bookings.lookup_limits import LockedOut
from callframe.db.store.core import Store
from callframe.db.transactions import (
    Booking,
    BookingLookup,
    BookingRequest,
    IdentityTry,
    StockLookup,
    StoreErrand,
    TransactionResult,
)
from callframe.errors import CallframeError, StoreError
from callframe.settings import Settings

HOOK_SECONDS = 5.0
OPPOSITE = {"book": "cancel", "cancel": "book"}

BookingHook = Callable[[str, Booking], object]

logger = logging.getLogger(__name__)


def load_hook(name: str | None) -> BookingHook | None:
    """The function named as `package.module:function`."""
    try:
        hook = pkgutil.resolve_name(name) if name else None
    except (ImportError, AttributeError, ValueError) as error:
        raise CallframeError(f"cannot load the booking hook {name}: {error}") from error
    if name and not callable(hook):
        raise CallframeError(f"the booking hook {name} is not a function: give package.module:function")
    return hook


class BookingService:
    def __init__(
        self,
        store: Store,
        hook: BookingHook | None = None,
        settings: Settings | None = None,
        hook_seconds: float = HOOK_SECONDS,
    ) -> None:
        self._store, self._bookings = store, Bookings(store, settings)
        self._hook, self._hook_seconds = hook, hook_seconds

    def run(self, call_id: str, transaction: StoreErrand) -> TransactionResult:
        try:
            if isinstance(transaction, IdentityTry):
                is_found = is_admitted(self._store, call_id, transaction)
                return TransactionResult("found" if is_found else "not_found")
            if isinstance(transaction, BookingRequest):
                return self._book(call_id, transaction)
            if isinstance(transaction, StockLookup):
                return TransactionResult("checked", sold=self._bookings.sold(transaction))
            return self._look_up(call_id, transaction)
        except SoldOut:
            return TransactionResult("sold_out")
        except AlreadyDone:
            return TransactionResult("failed")
        except LockedOut:
            return TransactionResult("locked")
        except StoreError as error:
            logger.error("%s", error)
            return TransactionResult("unsure" if isinstance(error, CommitUnknown) else "failed")

    def cancel(self, code: str) -> bool:
        """For the owner, who gives no name. False if the back end refuses. Raises StoreError."""
        booking = self._bookings.booked(code)
        return booking is None or self._cancel(booking)

    def _book(self, call_id: str, request: BookingRequest) -> TransactionResult:
        """With a back end, the stock is held while it is asked, so that no lock waits on it."""
        old = self._bookings.booked(request.replaces) if self._hook else None
        booking = self._bookings.place(call_id, request, "held" if self._hook else "booked")
        if booking.status == "held":
            with ExitStack() as undoing:
                for event, which in [("book", booking), *([("cancel", old)] if old else [])]:
                    if not self._call_hook(event, which, undo=OPPOSITE[event]):
                        self._bookings.release(booking.code, "held")
                        return TransactionResult("failed")
                    undoing.callback(self._call_hook, OPPOSITE[event], which)
                if not self._bookings.confirm(booking.code, request.replaces):
                    return TransactionResult("failed")
                undoing.pop_all()
        return TransactionResult("booked", replace(booking, status="booked"))

    def _look_up(self, call_id: str, lookup: BookingLookup) -> TransactionResult:
        booking = self._bookings.find(call_id, lookup)
        if booking is None:
            return TransactionResult("not_found")
        if not lookup.cancel:
            return TransactionResult("found", booking)
        if booking.status == "booked" and (booking.done or not self._cancel(booking)):
            return TransactionResult("failed", booking)
        return TransactionResult("cancelled", replace(booking, status="cancelled"))

    def _cancel(self, booking: Booking) -> bool:
        if not self._call_hook("cancel", booking, undo="book"):
            return False
        try:
            self._bookings.release(booking.code, "booked")
        except StoreError as error:
            if not isinstance(error, CommitUnknown):  # the caller is told that nothing has changed
                self._call_hook("book", booking)
            raise
        return True

    def _call_hook(self, event: str, booking: Booking, undo: str | None = None) -> bool:
        """Whether the back end took it in time. If it does so too late, it is told to undo it."""
        hook = self._hook
        if hook is None:
            return True
        answer: Future[bool] = Future()

        def call() -> None:
            done = _succeeds(hook, event, booking)
            if answer.set_running_or_notify_cancel():
                answer.set_result(done)
            elif done and undo:
                _succeeds(hook, undo, booking)

        threading.Thread(target=call, name="booking hook", daemon=True).start()
        try:
            return answer.result(self._hook_seconds)
        except TimeoutError:
            if not answer.cancel():
                return answer.result()
            logger.error("the booking hook took over %g s to %s", self._hook_seconds, event)
            return False


def _succeeds(hook: BookingHook, event: str, booking: Booking) -> bool:
    try:
        hook(event, booking)
    except Exception as error:  # its message may hold the caller's name, so only its type is logged
        logger.error("the booking hook failed to %s: %s", event, type(error).__name__)
        return False
    return True
