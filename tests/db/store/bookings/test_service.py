import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from callframe.db.store.bookings import bookings, lookup_limits
from callframe.db.store.bookings.bookings import Bookings
from callframe.db.store.bookings.service import BookingService, load_hook
from callframe.db.store.core import Store, utc_now
from callframe.db.transactions import BookingLookup, BookingRequest, Stock
from callframe.errors import CallframeError, StoreUnavailable

OUT, BACK = Stock("1", "2027-03-01", 3), Stock("2", "2027-03-05", 2)
ORDER = BookingRequest(0, "ann van dyke", 2, 400.0, (OUT, BACK), {"legs": []})


@pytest.fixture
def store(tmp_path):
    store = Store(str(tmp_path / "store.sqlite"))
    yield store
    store.close()


def test_trying_again_gives_the_same_booking(store):
    first, again = (BookingService(store).run("call", ORDER) for _ in range(2))
    assert first.result == "booked"
    assert again == first


def test_an_order_that_does_not_fit_takes_nothing(store):
    booking_service = BookingService(store)
    assert booking_service.run("a", replace(ORDER, quantity=3)).result == "sold_out"
    assert booking_service.run("b", replace(ORDER, quantity=3, stock=(OUT,))).result == "booked"


def test_callers_racing_for_the_last_seats_get_them_once(store):
    with ThreadPoolExecutor(8) as pool:
        outcomes = pool.map(
            lambda call: BookingService(store).run(str(call), replace(ORDER, quantity=1)), range(16)
        )
    assert sorted(outcome.result for outcome in outcomes) == ["booked"] * 2 + ["sold_out"] * 14


def test_cancelling_frees_the_seats_once(store):
    booking_service = BookingService(store)
    claim = BookingLookup(booking_service.run("a", ORDER).booking.code, "dyke", cancel=True)
    assert [booking_service.run("a", claim).result for _ in range(2)] == ["cancelled"] * 2
    assert [booking_service.run(call, ORDER).result for call in "bc"] == ["booked", "sold_out"]


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("ann van dyke", "found"),
        ("vandyke", "found"),
        ("Dyke", "found"),
        ("ann", "not_found"),
        ("", "not_found"),
    ],
)
def test_a_booking_is_found_by_code_and_last_name(store, name, result):
    code = BookingService(store).run("a", ORDER).booking.code
    assert BookingService(store).run("b", BookingLookup(code, name)).result == result


def test_guessing_names_over_many_calls_locks_the_code(store):
    booking_service = BookingService(store)
    code = booking_service.run("a", ORDER).booking.code
    assert {booking_service.run("b", BookingLookup(code, "dyke")).result for _ in range(25)} == {"found"}
    for guess in range(10):
        assert booking_service.run(str(guess), BookingLookup(code, f"guess{guess}")).result == "not_found"
    assert booking_service.run("c", BookingLookup(code, "dyke")).result == "locked"
    assert booking_service.run("a", BookingLookup(code, "dyke")).result == "found"  # the call that made it


def guesses(store, count, code=None, name=None, caller=None):
    """Each from a call of its own. What is not given is new each time."""
    calls = (
        store.start_call(line="sip", domain="flights", language="en", caller=caller or f"+1555{number}")
        for number in range(count)
    )
    claims = (
        BookingLookup(code or str(100_000 + number), name or "abcdefghijklmnopqrstuvwxyz"[number] * 3)
        for number in range(count)
    )
    return [BookingService(store).run(call, claim).result for call, claim in zip(calls, claims, strict=True)]


@pytest.mark.parametrize("same", [{"code": "999999"}, {"name": "Smith"}, {"caller": "+15550100"}])
def test_wrong_tries_are_limited_across_calls_whether_or_not_there_is_a_booking(store, same):
    assert guesses(store, 12, **same) == ["not_found"] * 10 + ["locked"] * 2


def test_callers_with_numbers_do_not_lock_each_other_out(store):
    assert set(guesses(store, 26)) == {"not_found"}


def test_callers_with_no_number_share_a_limit_that_passes(store, monkeypatch):
    def guess(number):
        return (
            BookingService(store)
            .run(str(number), BookingLookup(str(100_000 + number), "abcdefghijklmnopqrstuvwxyz"[number] * 3))
            .result
        )

    assert [guess(number) for number in range(22)] == ["not_found"] * 20 + ["locked"] * 2
    later = utc_now() + timedelta(minutes=16)
    monkeypatch.setattr(lookup_limits, "utc_now", lambda: later)
    assert guess(22) == "not_found"


@pytest.mark.parametrize("hook", [None, lambda *_: None])
def test_a_booking_is_replaced_in_one_step_and_keeps_its_own_seats(store, hook):
    booking_service = BookingService(store, hook)
    old = booking_service.run("a", ORDER).booking
    assert (
        booking_service.run("a", replace(ORDER, serial=1, quantity=3, replaces=old.code)).result == "sold_out"
    )
    assert booking_service.run("a", BookingLookup(old.code, "dyke")).booking.status == "booked"
    smaller = replace(ORDER, serial=1, quantity=1, replaces=old.code)
    new, again = (booking_service.run("a", smaller) for _ in range(2))
    assert new == again
    assert [
        booking_service.run("a", BookingLookup(code, "dyke")).booking.status
        for code in (old.code, new.booking.code)
    ] == [
        "cancelled",
        "booked",
    ]
    assert [booking_service.run(call, replace(ORDER, quantity=1)).result for call in "bc"] == [
        "booked",
        "sold_out",
    ]


def test_a_back_end_that_keeps_the_old_booking_loses_the_new_one(store):
    events = []

    def hook(event, booking):
        if (event, booking.quantity) == ("cancel", 2):
            raise RuntimeError
        events.append((event, booking.quantity))

    booking_service = BookingService(store, hook)
    old = booking_service.run("a", ORDER).booking
    assert (
        booking_service.run("a", replace(ORDER, serial=1, quantity=1, replaces=old.code)).result == "failed"
    )
    assert events == [("book", 2), ("book", 1), ("cancel", 1)]
    assert booking_service.run("a", BookingLookup(old.code, "dyke")).booking.status == "booked"


def test_the_hook_hears_of_bookings_and_cancellations(store):
    events = []
    booking_service = BookingService(store, lambda event, booking: events.append((event, booking.holder)))
    booking_service.run("a", BookingLookup(booking_service.run("a", ORDER).booking.code, "dyke", cancel=True))
    assert events == [("book", "ann van dyke"), ("cancel", "ann van dyke")]


def test_a_hook_that_fails_books_nothing_and_logs_no_name(store, caplog):
    def refuse(event, booking):
        raise RuntimeError(booking.holder)

    assert BookingService(store, refuse).run("a", ORDER).result == "failed"
    assert "RuntimeError" in caplog.text
    assert "dyke" not in caplog.text
    assert BookingService(store).run("b", ORDER).result == "booked"


def test_a_hook_that_answers_too_late_is_told_to_undo(store):
    go_on, undone = threading.Event(), threading.Event()

    def slow(event, booking):
        go_on.wait(10) if event == "book" else undone.set()

    assert BookingService(store, slow, hook_seconds=0.01).run("a", ORDER).result == "failed"
    go_on.set()
    assert undone.wait(10)
    assert BookingService(store).run("b", ORDER).result == "booked"


def test_a_cancellation_that_the_store_refuses_is_undone_in_the_back_end(store, monkeypatch):
    def refuse(*_):
        raise StoreUnavailable("the store is locked")

    events = []
    claim = BookingLookup(BookingService(store).run("a", ORDER).booking.code, "dyke", cancel=True)
    monkeypatch.setattr(Bookings, "release", refuse)
    assert BookingService(store, lambda event, _: events.append(event)).run("a", claim).result == "failed"
    assert events == ["cancel", "book"]


def test_a_hold_left_by_a_dead_server_expires(store, monkeypatch):
    Bookings(store).place("dead", ORDER, "held")
    assert BookingService(store).run("a", ORDER).result == "sold_out"
    monkeypatch.setattr(bookings, "HOLD_SECONDS", -1)
    assert BookingService(store).run("a", ORDER).result == "booked"


@pytest.mark.parametrize("name", ["no_such_module:book", "json:no_such_function", "json", "a b"])
def test_a_wrong_hook_is_named(name):
    with pytest.raises(CallframeError, match="booking hook"):
        load_hook(name)
