"""The store and the booking service on a real PostgreSQL server, with its faults."""

import select
import socket
import socketserver
import sys
import threading
from contextlib import closing, contextmanager
from dataclasses import replace

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, make_url

from callframe.db import postgres as driver
from callframe.db.store import engine, tables
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.transactions import BookingLookup, BookingRequest, Stock
from callframe.errors import StoreError

ORDER = BookingRequest(0, "ann lee", 1, 99.5, (Stock("1", "2027-03-01", 1),), {"legs": []})


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def store(url):
    with closing(Store(url)) as store:
        yield store


def start(store):
    return store.start_call(line="browser", domain="flights", language="en")


def booked(url):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT code FROM bookings WHERE status = 'booked'").fetchall()


@contextmanager
def losing_an_answer(url, for_good):
    """A relay that cuts a client off once its booking is committed, and before it hears so."""
    address, lost = make_url(url), threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            sent = b""
            with socket.create_connection((address.host, address.port)) as server:
                while not (for_good and lost.is_set()):
                    (ready, *_), _, _ = select.select([self.request, server], [], [])
                    if not (data := ready.recv(65536)):
                        return
                    if ready is self.request:
                        sent += data
                    elif b"COMMIT" in data and b"INSERT INTO bookings" in sent and not lost.is_set():
                        lost.set()
                        return
                    (server if ready is self.request else self.request).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        try:
            with closing(Store(str(address.set(port=relay.server_address[1])))) as store:
                yield store
        finally:
            relay.shutdown()
    assert lost.is_set()


def test_migrations_build_the_tables_as_defined(store):
    with store.transaction("read") as connection:
        context = MigrationContext.configure(connection, opts={"version_table": tables.VERSION_TABLE})
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.metadata) == []


def test_the_short_name_of_the_scheme_works(url):
    with closing(Store(url.replace("postgresql:", "postgres:"))) as store:
        assert start(store) == store.calls(1)[0].id


def test_a_missing_driver_is_named(url, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "callframe.db.postgres")
    with pytest.raises(StoreError, match=r"pip install '\.\[postgres\]'$"):
        Store(url)


def test_a_database_with_other_tables_is_left_alone(url):
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE flight (id integer)")
    with pytest.raises(StoreError, match="other tables, such as flight"):
        Store(url)


def test_a_restart_costs_only_the_writes_during_it(postgres, store):
    first = start(store)
    postgres.stop()
    postgres.start()
    second = start(store)  # on a connection that has died
    postgres.stop()
    try:
        assert BookingService(store).run(second, ORDER).result == "failed"
    finally:
        postgres.start()
    assert BookingService(store).run(second, ORDER).result == "booked"
    assert [call.id for call in store.calls(5)] == [second, first]


def test_a_server_that_hangs_is_given_up_on(postgres, url, monkeypatch):
    monkeypatch.setattr(engine, "STATEMENT_SECONDS", 1)
    with closing(Store(f"{url}?connect_timeout=2")) as store:
        with postgres.frozen(), monkeypatch.context() as patch:
            patch.setattr(driver, "GRACE_SECONDS", -0.9)
            with pytest.raises(StoreError, match="connection timeout expired"):
                start(store)
        assert start(store) == store.calls(1)[0].id


def test_a_slow_statement_is_stopped(url, monkeypatch):
    monkeypatch.setattr(engine, "STATEMENT_SECONDS", 0.5)
    with closing(Store(url)) as store:
        with pytest.raises(StoreError, match="statement timeout"), store.transaction("read") as connection:
            connection.execute(func.pg_sleep(60))
        assert store.calls(1) == []


def test_a_lock_is_not_waited_on_for_ever(url, monkeypatch):
    monkeypatch.setattr(engine, "LOCK_WAIT_SECONDS", 0)
    with closing(Store(url)) as store:
        with psycopg.connect(url) as other:
            other.execute("LOCK TABLE sold")
            assert BookingService(store).run("a", ORDER).result == "failed"
        assert BookingService(store).run("a", ORDER).result == "booked"


def test_a_commit_whose_answer_is_lost_books_once_and_says_so(url):
    with losing_an_answer(url, for_good=False) as store:
        outcome = BookingService(store).run("a", ORDER)
    assert booked(url) == [(outcome.booking.code,)]


def test_if_the_store_then_stays_away_the_outcome_is_unsure(url, store):
    with losing_an_answer(url, for_good=True) as cut_off:
        assert BookingService(cut_off).run("a", ORDER).result == "unsure"
    ((code,),) = booked(url)
    assert BookingService(store).run("a", ORDER).booking.code == code


def test_another_order_takes_the_place_of_one_that_was_never_read_back(url, store):
    booking_service = BookingService(store)
    booking_service.run("a", ORDER)
    other = booking_service.run("a", replace(ORDER, holder="bo ray")).booking
    assert booked(url) == [(other.code,)]
    assert booking_service.run("b", BookingLookup(other.code, "ray")).result == "found"
