"""The booking desk: runs a turn's errand against the store and the deployment's own back end."""

import logging
import pkgutil
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace

from callframe.db.bookings import Bookings, SoldOut, Unsure
from callframe.db.errands import Booking, Claim, Errand, Order, Outcome
from callframe.db.lookup_limits import LockedOut
from callframe.db.store import Store, StoreError
from callframe.errors import CallframeError

HOOK_SECONDS = 5.0
OPPOSITE = {"book": "cancel", "cancel": "book"}

Hook = Callable[[str, Booking], object]

logger = logging.getLogger(__name__)


def load_hook(name: str | None) -> Hook | None:
    """The function named as `package.module:function`."""
    try:
        hook = pkgutil.resolve_name(name) if name else None
    except (ImportError, AttributeError, ValueError) as error:
        raise CallframeError(f"cannot load the booking hook {name}: {error}") from error
    if name and not callable(hook):
        raise CallframeError(f"the booking hook {name} is not a function: give package.module:function")
    return hook


class Desk:
    def __init__(self, store: Store, hook: Hook | None = None, hook_seconds: float = HOOK_SECONDS) -> None:
        self._bookings = Bookings(store)
        self._hook, self._hook_seconds = hook, hook_seconds

    def run(self, call_id: str, errand: Errand) -> Outcome:
        try:
            return self._book(call_id, errand) if isinstance(errand, Order) else self._claim(call_id, errand)
        except SoldOut:
            return Outcome("sold_out")
        except LockedOut:
            return Outcome("locked")
        except StoreError as error:
            logger.error("%s", error)
            return Outcome("unsure" if isinstance(error, Unsure) else "failed")

    def _book(self, call_id: str, order: Order) -> Outcome:
        """With a back end, the stock is held while it is asked, so that no lock waits on it."""
        old = self._bookings.standing(order.replaces) if self._hook else None
        booking = self._bookings.place(call_id, order, "held" if self._hook else "booked")
        if booking.status == "held":
            with ExitStack() as undoing:
                for event, which in [("book", booking), *([("cancel", old)] if old else [])]:
                    if not self._tell(event, which, undo=OPPOSITE[event]):
                        self._bookings.release(booking.code, "held")
                        return Outcome("failed")
                    undoing.callback(self._tell, OPPOSITE[event], which)
                if not self._bookings.confirm(booking.code, order.replaces):
                    return Outcome("failed")
                undoing.pop_all()
        return Outcome("booked", replace(booking, status="booked"))

    def _claim(self, call_id: str, claim: Claim) -> Outcome:
        booking = self._bookings.find(call_id, claim)
        if booking is None:
            return Outcome("not_found")
        if not claim.cancel:
            return Outcome("found", booking)
        if booking.status == "booked":
            if not self._tell("cancel", booking, undo="book"):
                return Outcome("failed", booking)
            try:
                self._bookings.release(booking.code, "booked")
            except StoreError as error:
                if not isinstance(error, Unsure):  # the caller is told that nothing has changed
                    self._tell("book", booking)
                raise
        return Outcome("cancelled", replace(booking, status="cancelled"))

    def _tell(self, event: str, booking: Booking, undo: str | None = None) -> bool:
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


def _succeeds(hook: Hook, event: str, booking: Booking) -> bool:
    try:
        hook(event, booking)
    except Exception as error:  # its message may hold the caller's name, so only its type is logged
        logger.error("the booking hook failed to %s: %s", event, type(error).__name__)
        return False
    return True
