import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from callframe.db import bookings, lookup_limits
from callframe.db.bookings import Bookings
from callframe.db.desk import Desk, load_hook
from callframe.db.errands import Claim, Order, Stock
from callframe.db.store import Store, StoreAway, utc_now
from callframe.errors import CallframeError

OUT, BACK = Stock("1", "2027-03-01", 3), Stock("2", "2027-03-05", 2)
ORDER = Order(0, "ann van dyke", 2, 400.0, (OUT, BACK), {"legs": []})


@pytest.fixture
def store(tmp_path):
    store = Store(str(tmp_path / "store.sqlite"))
    yield store
    store.close()


def test_trying_again_gives_the_same_booking(store):
    first, again = (Desk(store).run("call", ORDER) for _ in range(2))
    assert first.result == "booked"
    assert again == first


def test_an_order_that_does_not_fit_takes_nothing(store):
    desk = Desk(store)
    assert desk.run("a", replace(ORDER, quantity=3)).result == "sold_out"
    assert desk.run("b", replace(ORDER, quantity=3, stock=(OUT,))).result == "booked"


def test_callers_racing_for_the_last_seats_get_them_once(store):
    with ThreadPoolExecutor(8) as pool:
        outcomes = pool.map(lambda call: Desk(store).run(str(call), replace(ORDER, quantity=1)), range(16))
    assert sorted(outcome.result for outcome in outcomes) == ["booked"] * 2 + ["sold_out"] * 14


def test_cancelling_frees_the_seats_once(store):
    desk = Desk(store)
    claim = Claim(desk.run("a", ORDER).booking.code, "dyke", cancel=True)
    assert [desk.run("a", claim).result for _ in range(2)] == ["cancelled"] * 2
    assert [desk.run(call, ORDER).result for call in "bc"] == ["booked", "sold_out"]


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
    code = Desk(store).run("a", ORDER).booking.code
    assert Desk(store).run("b", Claim(code, name)).result == result


def test_guessing_names_over_many_calls_locks_the_code(store):
    desk = Desk(store)
    code = desk.run("a", ORDER).booking.code
    assert {desk.run("b", Claim(code, "dyke")).result for _ in range(25)} == {"found"}
    for guess in range(10):
        assert desk.run(str(guess), Claim(code, f"guess{guess}")).result == "not_found"
    assert desk.run("c", Claim(code, "dyke")).result == "locked"
    assert desk.run("a", Claim(code, "dyke")).result == "found"  # the call that made it


def guesses(store, count, code=None, name=None, caller=None):
    """Each from a call of its own. What is not given is new each time."""
    calls = (
        store.start_call(line="sip", domain="flights", language="en", caller=caller or f"+1555{number}")
        for number in range(count)
    )
    claims = (
        Claim(code or str(100_000 + number), name or "abcdefghijklmnopqrstuvwxyz"[number] * 3)
        for number in range(count)
    )
    return [Desk(store).run(call, claim).result for call, claim in zip(calls, claims, strict=True)]


@pytest.mark.parametrize("same", [{"code": "999999"}, {"name": "Smith"}, {"caller": "+15550100"}])
def test_wrong_tries_are_limited_across_calls_whether_or_not_there_is_a_booking(store, same):
    assert guesses(store, 12, **same) == ["not_found"] * 10 + ["locked"] * 2


def test_callers_with_numbers_do_not_lock_each_other_out(store):
    assert set(guesses(store, 26)) == {"not_found"}


def test_callers_with_no_number_share_a_limit_that_passes(store, monkeypatch):
    def guess(number):
        return (
            Desk(store)
            .run(str(number), Claim(str(100_000 + number), "abcdefghijklmnopqrstuvwxyz"[number] * 3))
            .result
        )

    assert [guess(number) for number in range(22)] == ["not_found"] * 20 + ["locked"] * 2
    later = utc_now() + timedelta(minutes=16)
    monkeypatch.setattr(lookup_limits, "utc_now", lambda: later)
    assert guess(22) == "not_found"


@pytest.mark.parametrize("hook", [None, lambda *_: None])
def test_a_booking_is_replaced_in_one_step_and_keeps_its_own_seats(store, hook):
    desk = Desk(store, hook)
    old = desk.run("a", ORDER).booking
    assert desk.run("a", replace(ORDER, serial=1, quantity=3, replaces=old.code)).result == "sold_out"
    assert desk.run("a", Claim(old.code, "dyke")).booking.status == "booked"
    smaller = replace(ORDER, serial=1, quantity=1, replaces=old.code)
    new, again = (desk.run("a", smaller) for _ in range(2))
    assert new == again
    assert [desk.run("a", Claim(code, "dyke")).booking.status for code in (old.code, new.booking.code)] == [
        "cancelled",
        "booked",
    ]
    assert [desk.run(call, replace(ORDER, quantity=1)).result for call in "bc"] == ["booked", "sold_out"]


def test_a_back_end_that_keeps_the_old_booking_loses_the_new_one(store):
    events = []

    def hook(event, booking):
        if (event, booking.quantity) == ("cancel", 2):
            raise RuntimeError
        events.append((event, booking.quantity))

    desk = Desk(store, hook)
    old = desk.run("a", ORDER).booking
    assert desk.run("a", replace(ORDER, serial=1, quantity=1, replaces=old.code)).result == "failed"
    assert events == [("book", 2), ("book", 1), ("cancel", 1)]
    assert desk.run("a", Claim(old.code, "dyke")).booking.status == "booked"


def test_the_hook_hears_of_bookings_and_cancellations(store):
    events = []
    desk = Desk(store, lambda event, booking: events.append((event, booking.holder)))
    desk.run("a", Claim(desk.run("a", ORDER).booking.code, "dyke", cancel=True))
    assert events == [("book", "ann van dyke"), ("cancel", "ann van dyke")]


def test_a_hook_that_fails_books_nothing_and_logs_no_name(store, caplog):
    def refuse(event, booking):
        raise RuntimeError(booking.holder)

    assert Desk(store, refuse).run("a", ORDER).result == "failed"
    assert "RuntimeError" in caplog.text
    assert "dyke" not in caplog.text
    assert Desk(store).run("b", ORDER).result == "booked"


def test_a_hook_that_answers_too_late_is_told_to_undo(store):
    go_on, undone = threading.Event(), threading.Event()

    def slow(event, booking):
        go_on.wait(10) if event == "book" else undone.set()

    assert Desk(store, slow, hook_seconds=0.01).run("a", ORDER).result == "failed"
    go_on.set()
    assert undone.wait(10)
    assert Desk(store).run("b", ORDER).result == "booked"


def test_a_cancellation_that_the_store_refuses_is_undone_in_the_back_end(store, monkeypatch):
    def refuse(*_):
        raise StoreAway("the store is locked")

    events = []
    claim = Claim(Desk(store).run("a", ORDER).booking.code, "dyke", cancel=True)
    monkeypatch.setattr(Bookings, "release", refuse)
    assert Desk(store, lambda event, _: events.append(event)).run("a", claim).result == "failed"
    assert events == ["cancel", "book"]


def test_a_hold_left_by_a_dead_server_expires(store, monkeypatch):
    Bookings(store).place("dead", ORDER, "held")
    assert Desk(store).run("a", ORDER).result == "sold_out"
    monkeypatch.setattr(bookings, "HOLD_SECONDS", -1)
    assert Desk(store).run("a", ORDER).result == "booked"


@pytest.mark.parametrize("name", ["no_such_module:book", "json:no_such_function", "json", "a b"])
def test_a_wrong_hook_is_named(name):
    with pytest.raises(CallframeError, match="booking hook"):
        load_hook(name)
