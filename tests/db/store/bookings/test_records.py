"""One record serves bookings, orders and messages."""

from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from alembic import command
from sqlalchemy import MetaData, Table, create_engine, select

from callframe.db.store import migrations
from callframe.db.store.bookings import bookings as placing
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store, utc_now
from callframe.db.store.deletion.deleting import delete_calls, expire_calls, finish_deletions
from callframe.db.store.tables import bookings, deliveries
from callframe.db.transactions import BookingLookup, StockLookup
from callframe.db.urls import database_url
from callframe.errors import StoreError
from callframe.settings import Settings
from tests.records import message, visit

LINE = Settings(domain="clinic", timezone="Europe/London", notify="http://127.0.0.1:9/")


@pytest.fixture
def store(location):
    with closing(Store(location)) as store:
        for call_id in "ab":
            store.start_call(line="sip", domain="clinic", language="en", call_id=call_id)
        yield store


@pytest.fixture
def service(store):
    return BookingService(store, settings=LINE)


def events(store):
    return store.scalars(select(deliveries.c.event).order_by(deliveries.c.number))


@pytest.mark.parametrize("hook", [None, lambda *_: None])
def test_each_change_is_queued_once(store, hook):
    service = BookingService(store, hook, LINE)
    first = service.run("a", visit(1)).booking
    assert first.starts_at == datetime(2030, 7, 1, 8, 30, tzinfo=UTC)
    assert service.run("a", visit(1)).booking == first
    assert service.run("b", visit(1)).result == "sold_out"
    moved = service.run("b", visit(2, replaces=first.code)).booking
    assert service.run("b", StockLookup("2030-07-01", "2030-07-02")).sold == {("rao 09:30", "2030-07-02"): 1}
    assert service.run("b", BookingLookup(moved.code, "lee", kind="order")).result == "not_found"
    for _ in range(2):
        assert service.run("b", BookingLookup(moved.code, "lee", True, "visit")).result == "cancelled"
    assert events(store) == ["created", "moved", "cancelled"]
    assert set(store.scalars(select(bookings.c.first_code))) == {first.code}


def test_nothing_is_booked_if_it_cannot_be_queued(store, service, monkeypatch):
    def fail(*_):
        raise StoreError("full")

    monkeypatch.setattr(placing, "queue", fail)
    assert service.run("a", visit(1)).result == "failed"
    assert store.rows(bookings.select()) == []
    assert BookingService(store).run("a", visit(1)).result == "booked"  # with no webhook


def test_what_the_owner_has_done_cannot_be_changed(store, service):
    code = service.run("a", visit(1)).booking.code
    store.write(bookings.update().values(done=True))
    assert service.run("b", BookingLookup(code, "lee", cancel=True)).result == "failed"
    assert service.run("b", visit(2, replaces=code)).result == "failed"
    assert events(store) == ["created"]


def test_a_message_goes_with_its_call_and_a_booking_waits_for_its_day(store, service):
    service.run("a", message())
    code = service.run("a", visit(1, serial=1)).booking.code
    service.run("b", message())
    assert delete_calls(store, ["a"], date(2030, 7, 1)).kept == [code]
    assert expire_calls(store, utc_now()) == 1
    service.run("b", message(serial=1))  # the call was still going on
    service.run("spooled", message())
    finish_deletions(store, date(2030, 7, 2))
    past, spooled = store.rows(bookings.select().order_by(bookings.c.call_id))
    assert (past.holder, past.title, past.details, past.folded) == ("", "", {}, code)
    assert spooled.holder == "Ann Lee"


def test_earlier_bookings_get_their_domain_and_day(location, tmp_path):
    (tmp_path / "new").mkdir()
    engine = create_engine(database_url(location))
    with engine.begin() as connection:
        config = migrations._config()
        config.attributes["connection"] = connection
        command.upgrade(config, "0012")
        calls, old = (Table(name, MetaData(), autoload_with=connection) for name in ("calls", "bookings"))
        call = {"started_at": utc_now(), "line": "sip", "language": "en", "turn_count": 0}
        connection.execute(calls.insert(), call | {"id": "kept", "domain": "skyhop"})
        same = {"serial": 0, "created_at": utc_now(), "status": "booked", "holder": "Zoë Ray", "quantity": 1}
        same |= {"price": 9.5, "stock": [["7", "2030-01-02"]], "details": {"legs": [{"date": "2030-01-05"}]}}
        connection.execute(
            old.insert(), [same | {"code": name, "call_id": name} for name in ("kept", "gone")]
        )
    engine.dispose()
    with closing(Store(location)) as store:
        rows = store.rows(bookings.select())
    assert [(row.domain, row.last_day, row.price) for row in rows] == [("skyhop", "2030-01-05", 9.5)] * 2
    assert all("zoe ray" in row.folded and row.first_code == row.code for row in rows)
