"""Keeps the context true to what the store has said, whatever a domain's rules make of it."""

from dataclasses import replace

from callframe.db.transactions import BookingRequest, TransactionResult
from callframe.dialog.context.state import Context, KnownBooking

MAX_KNOWN = 20


def with_outcome(context: Context, outcome: TransactionResult) -> Context:
    """The context once its transaction has been run."""
    transaction, known = context.errand, {item.booking.code: item for item in context.bookings}
    if outcome.result == "unsure":
        return replace(context, unsure=transaction)
    if isinstance(transaction, BookingRequest) and transaction.replaces and outcome.result == "booked":
        known.pop(transaction.replaces, None)
    if booking := outcome.booking:
        earlier = known.pop(booking.code, None)
        request = context.topic if outcome.result == "booked" else earlier.request if earlier else None
        known[booking.code] = KnownBooking(booking, request)
    settled = commits(outcome) and type(transaction) is type(context.unsure)
    return replace(
        context, bookings=tuple(known.values())[-MAX_KNOWN:], unsure=None if settled else context.unsure
    )


def commits(outcome: TransactionResult | None) -> bool:
    """Whether the store has changed, which no going back undoes."""
    return outcome is not None and outcome.result in ("booked", "cancelled")
