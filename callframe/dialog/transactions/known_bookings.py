"""Keeps the context true to what the store has said, whatever a domain's rules make of it."""

from dataclasses import replace

from callframe.db.transactions import BookingRequest, TransactionResult
from callframe.dialog.context.state import Context, KnownBooking
from callframe.dialog.spec import DialogFile

MAX_KNOWN = 20


def as_told(outcome: TransactionResult, spec: DialogFile) -> TransactionResult:
    """A record that callers get no code for, or that another line made, is not theirs to find."""
    is_hidden = outcome.booking and outcome.result == "found" and not _has_code(outcome.booking.kind, spec)
    return TransactionResult("not_found") if is_hidden else outcome


def with_outcome(context: Context, outcome: TransactionResult, spec: DialogFile) -> Context:
    """The context once its transaction has been run."""
    transaction, known = context.errand, {item.booking.code: item for item in context.bookings}
    if outcome.result == "unsure":
        return replace(context, unsure=transaction)
    if transaction and outcome.result == "checked":
        return replace(context, checked=(*context.checked, (transaction, outcome))[-MAX_KNOWN:])
    if isinstance(transaction, BookingRequest) and transaction.replaces and outcome.result == "booked":
        known.pop(transaction.replaces, None)
    if (booking := outcome.booking) and _has_code(booking.kind, spec):
        earlier = known.pop(booking.code, None)
        request = context.topic if outcome.result == "booked" else earlier.request if earlier else None
        known[booking.code] = KnownBooking(booking, request)
    settled = commits(outcome) and type(transaction) is type(context.unsure)
    return replace(
        context,
        bookings=tuple(known.values())[-MAX_KNOWN:],
        unsure=None if settled else context.unsure,
        checked=() if commits(outcome) or outcome.result == "sold_out" else context.checked,
    )


def commits(outcome: TransactionResult | None) -> bool:
    """Whether the store has changed, which no going back undoes."""
    return outcome is not None and outcome.result in ("booked", "cancelled")


def _has_code(kind: str, spec: DialogFile) -> bool:
    return kind in spec.transactions and bool(spec.transactions[kind].reference)
