"""A clinic's bookings and messages, as its dialog would ask the store for them."""

from datetime import datetime, timedelta

from callframe.db.transactions import BookingRequest, Stock


def message(text="my crown fell out", serial=0, holder="Ann Lee"):
    return BookingRequest(
        serial, holder, 1, None, (), {"slots": {"text": text}}, kind="message", has_code=False
    )


def visit(day, serial=0, month=7, holder="Ann Lee", **more):
    start = datetime(2030, month, day, 9, 30)
    stock = (Stock("rao 09:30", str(start.date()), 1),)
    details = {"slots": {"phone": "01632 960123", "_row": 4}, "request": ["unseen"]}
    times = {"starts_at": start, "ends_at": start + timedelta(minutes=30)}
    return BookingRequest(
        serial, holder, 1, None, stock, details, kind="visit", title="Dr Rao", **times, **more
    )
