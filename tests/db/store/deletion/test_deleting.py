import json
import random
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import ANY

import numpy as np
import psycopg
import pytest
from sqlalchemy import select, true

from callframe.db.store import tables
from callframe.db.store.bookings.bookings import Bookings
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.calls.recordings import Recordings, encode_chunk
from callframe.db.store.core import Store, utc_now
from callframe.db.store.deletion import deleting, postgres_wiping, wiping
from callframe.db.store.deletion.deleting import DeletionResult, delete_calls, expire_calls, finish_deletions
from callframe.db.store.imports import list_imports, undo_import
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.labels import training_labels
from callframe.db.store.labels.reviews import LabelReviews
from callframe.db.store.labels.utterances import Utterances
from callframe.db.store.tables import outcomes, participants, recordings, studies
from callframe.db.store.versions.paraphrases import given_paraphrases
from callframe.db.transactions import BookingLookup, BookingRequest, Stock
from callframe.errors import CallframeError
from callframe.learn.exchange.importing import import_labels
from callframe.settings import Settings
from callframe.turn import Turn
from tests.labelling import label_turn

TODAY = date(2030, 1, 10)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(deleting, "PAUSE_SECONDS", 0)


@pytest.fixture
def store(location):
    with closing(Store(location)) as store:
        yield store


def start(store, caller=None, call_id=None):
    return store.start_call(line="sip", domain="flights", language="en", caller=caller, call_id=call_id)


def full_call(store, caller, words):
    call_id = start(store, caller)
    store.add_turn(call_id, Turn("reject", "Sorry?", words))
    Recordings(store).add_chunk(
        call_id, encode_chunk(0, np.random.default_rng(0).integers(-99, 99, (9000, 2), np.int16), 8000)
    )
    label_turn(store, call_id, 1, Label("first", words, ("other",)))
    store.end_call(call_id, "hung_up")
    return call_id


def book(store, call_id, serial, *days):
    legs = [{"date": day} for day in days]
    order = BookingRequest(
        serial, "Quillfeather", 1, 10, tuple(Stock("seat", day, 9) for day in days), {"legs": legs}
    )
    return Bookings(store).place(call_id, order, "booked").code


def column(store, wanted):
    with store.transaction("read") as connection:
        return sorted(connection.scalars(select(wanted)))


def files(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("calls.sqlite*"))


def test_every_table_about_a_call_goes_with_it():
    about_calls = [table for table in tables.metadata.tables.values() if "call_id" in table.c]
    lasting = [
        table.name
        for table in about_calls
        if {key.ondelete for key in table.c.call_id.foreign_keys} != {"CASCADE"}
    ]
    assert lasting == ["bookings"]


def test_a_participant_goes_with_all_that_was_kept_of_them(store):
    theirs = [full_call(store, "participant:p", "secret words") for _ in range(2)]
    other = full_call(store, "+12025550143", "other words")
    with store.transaction() as connection:
        study = {"id": "s", "created_at": utc_now(), "author": "first", "design": {}, "cards": []}
        connection.execute(studies.insert(), study | {"invited": 1, "withdrawn": 0})
        person = {"id": "p", "study_id": "s", "number": 1, "token": "t", "cards": [], "tasks_done": 0}
        connection.execute(participants.insert(), person)
        outcome = {"participant_id": "p", "card": 0, "turns": 1, "rejections": 0, "seconds": 1}
        connection.execute(outcomes.insert(), outcome | {"call_id": theirs[0]})
        for number, call_id in enumerate([theirs[1], other]):
            version = {
                "id": str(number),
                "domain": "flights",
                "language": "en",
                "number": number,
                "author": "",
            }
            version |= {"created_at": utc_now(), "seen_at": utc_now(), "state": "ready", "progress": 1}
            connection.execute(tables.versions.insert(), version | {"live": False})
            own = {"version_id": str(number)}
            connection.execute(tables.version_contents.insert(), own | {"findings": {}, "archive": b"words"})
            connection.execute(tables.version_calls.insert(), own | {"call_id": call_id})

    assert delete_calls(store, [], TODAY, ["participant:p"]) == DeletionResult(2, 0, [], ANY)
    for table in (tables.turns, tables.turn_summaries, recordings, tables.version_calls):
        assert column(store, table.c.call_id) == [other]
    assert [label.text for label in training_labels(Utterances(store, "flights", "en"))] == ["other words"]
    assert column(store, participants.c.id) == column(store, outcomes.c.call_id) == []
    assert (column(store, studies.c.withdrawn), column(store, tables.version_contents.c.version_id)) == (
        [1],
        ["1"],
    )


def test_only_a_live_booking_keeps_its_name_and_only_while_it_is_live(store):
    call_id, other = start(store, "+12025550143"), start(store)
    past, cancelled = book(store, call_id, 1, "2030-01-09"), book(store, call_id, 2, "2030-02-01")
    live, others = book(store, call_id, 3, "2030-01-01", "2030-01-10"), book(store, other, 1, "2030-01-01")
    Bookings(store).release(cancelled, "booked")

    def named():
        return {
            code
            for code in (past, cancelled, live, others)
            if Bookings(store).find("later", BookingLookup(code, "Quillfeather"))
        }

    assert delete_calls(store, [], TODAY, ["+12025550143"]) == DeletionResult(1, 2, [live], ANY)
    finish_deletions(store, TODAY)
    assert named() == {live, others}
    assert Bookings(store).find("later", BookingLookup(past, "")) is None
    finish_deletions(store, TODAY + timedelta(days=1))
    assert named() == {others}
    assert column(store, tables.bookings.c.holder) == ["", "", "", "Quillfeather"]


def test_a_participants_bookings_go_with_them_and_free_their_seats(store):
    told = []
    booking_service = BookingService(store, lambda event, booking: told.append((event, booking.code)))
    theirs, other = start(store, "participant:p"), start(store, "+12025550143")
    live, cancelled, others = (
        book(store, call, n, "2030-02-01") for n, call in enumerate([theirs, theirs, other])
    )
    Bookings(store).release(cancelled, "booked")
    deleted = delete_calls(store, [], TODAY, ["participant:p"], booking_service)
    assert (deleted.study_bookings, deleted.kept, told) == (2, [], [("cancel", live)])
    assert (column(store, tables.bookings.c.code), column(store, tables.sold.c.quantity)) == ([others], [1])

    book(store, theirs, 5, "2030-02-01")  # their call was still open, on another server
    finish_deletions(store, TODAY)
    assert (column(store, tables.bookings.c.code), column(store, tables.sold.c.quantity)) == ([others], [1])


def test_the_calls_that_share_a_booking_are_named(store):
    maker, canceller, stranger = (start(store) for _ in range(3))
    code = book(store, maker, 1, "2030-02-01")
    store.add_turn(canceller, Turn("cancelled", "Done.", "yes", state={"code": code, "name": "Quillfeather"}))
    store.add_turn(stranger, Turn("reject", "Sorry?", code))
    assert delete_calls(store, [maker], TODAY) == DeletionResult(1, 0, [code], ANY, {canceller: [code]})
    Bookings(store).release(code, "booked")
    assert delete_calls(store, [canceller], TODAY) == DeletionResult(1, 1, [], ANY)
    assert column(store, tables.bookings.c.holder) == [""]


def test_a_cluster_keeps_no_keyword_of_a_deleted_call(store):
    texts = ["my parrot Zanzibar", "a parrot, café-trained", "the parrot", "okapi", "none of its words"]
    ids = [start(store) for _ in texts]
    for call_id, text in zip(ids, texts, strict=True):
        store.add_turn(call_id, Turn("reject", "Sorry?", text))
    reviews, places = LabelReviews(Utterances(store, "flights", "en")), [(call_id, 1) for call_id in ids]
    found = [("zanzibar, parrot, cafe", places[:3]), ("okapi", places[3:])]
    reviews.keep_clusters(found)
    assert list(reviews.clusters(true())) == ["zanzibar, parrot, cafe", "okapi"]
    delete_calls(store, [ids[0], ids[3]], TODAY)
    assert list(reviews.clusters(true())) == ["parrot, cafe"]
    reviews.keep_clusters(found)  # of a review that began before
    assert list(reviews.clusters(true())) == ["parrot, cafe"]


def test_a_call_that_is_deleted_while_it_lasts_stays_deleted(store):
    call_id = start(store)
    assert delete_calls(store, [call_id, "absent"], TODAY).calls == 1
    finish_deletions(store, TODAY)
    start(store, call_id=call_id)
    store.add_turn(call_id, Turn("ask", "Where to?", "more words"))
    Recordings(store).add_chunk(call_id, encode_chunk(0, np.ones((80, 2), np.int16), 8000))
    store.end_call(call_id, "hung_up")
    assert store.calls(5) == store.turns(call_id) == []
    assert Recordings(store).read(call_id) is None


def test_servers_expire_old_calls_side_by_side(store, monkeypatch):
    monkeypatch.setattr(deleting, "CALLS_AT_ONCE", 3)
    old = [start(store) for _ in range(10)]
    code, before, new = book(store, old[0], 1, "2030-02-01"), utc_now(), start(store)

    def expire(_):
        return sum(iter(lambda: expire_calls(store, before), 0))

    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(expire, range(3))) == 10
    finish_deletions(store, TODAY)
    assert column(store, tables.calls.c.id) == [new]
    assert Bookings(store).find("later", BookingLookup(code, "Quillfeather")).status == "booked"


@pytest.mark.parametrize(
    ("small_bytes", "left"), [(wiping.SMALL_BYTES, None), (0, wiping.RemainingCopies.PAGES)]
)
def test_the_bytes_leave_the_files(tmp_path, monkeypatch, small_bytes, left):
    monkeypatch.setattr(wiping, "SMALL_BYTES", small_bytes)
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        call_id = full_call(store, "+12025550143", "zanzibar " * 500)
        book(store, call_id, 1, "2030-01-01")
        start(store, "+12025550199")
        traces = [b"zanzibar", b"2025550143", b"Quillfeather", column(store, recordings.c.flac)[0][200:240]]
        assert all(trace in files(tmp_path) for trace in traces)
        assert delete_calls(store, [], TODAY, ["+12025550143"]).copies is left
        assert [trace for trace in traces if trace in files(tmp_path)] == []
        assert b"2025550199" in files(tmp_path)


def test_the_bytes_leave_the_tables_of_postgresql(postgres, monkeypatch):
    monkeypatch.setattr(postgres_wiping, "READER_TRIES", 5)
    with (
        closing(Store(url := postgres.new_database())) as store,
        psycopg.connect(url, autocommit=True) as own,
    ):

        def on_disk():
            own.execute("CHECKPOINT")
            folder = "current_setting('data_directory') || '/' || pg_relation_filepath('turns')"
            files = Path(own.execute(f"SELECT {folder}").fetchone()[0]).parent.iterdir()
            return set(re.findall(rb"zanzibar|okapi", b"".join(path.read_bytes() for path in files)))

        call_id, _ = full_call(store, None, "zanzibar"), full_call(store, None, "okapi")
        with psycopg.connect(url) as reader:
            reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").execute("SELECT 1")
            assert delete_calls(store, [call_id], TODAY).copies is wiping.RemainingCopies.TABLES
        assert on_disk() == {b"zanzibar", b"okapi"}
        assert delete_calls(store, [call_id], TODAY).copies is wiping.RemainingCopies.SERVER
        assert on_disk() == {b"okapi"}


def test_rewriting_clears_the_copies_of_rows_that_were_moved(tmp_path, monkeypatch):
    monkeypatch.setattr(wiping, "SMALL_BYTES", 0)
    rng = random.Random(0)
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        same = {"started_at": utc_now(), "line": "", "domain": "", "language": "", "turn_count": 0}
        rows = [same | {"id": str(n), "caller": f"mark{rng.randrange(10**9)}x"} for n in range(5000)]
        with store.transaction() as connection:
            connection.execute(tables.calls.insert(), rows)
        monkeypatch.setattr(deleting, "CALLS_AT_ONCE", 500)
        delete_calls(store, [row["id"] for row in rows[2000:]], TODAY)
        kept = {row["caller"].encode() for row in rows[:2000]}
        assert set(re.findall(rb"mark\d+x", files(tmp_path))) > kept

        store.add_turn("0", Turn("greet", "Hello."))
        with pytest.raises(CallframeError, match="a call is in progress"):
            wiping.rewrite(store)
        store.end_call("0", "hung_up")
        assert wiping.rewrite(store) is None
        assert set(re.findall(rb"mark\d+x", files(tmp_path))) == kept


def test_a_log_that_is_being_read_is_wiped_later(tmp_path, monkeypatch):
    monkeypatch.setattr(wiping, "LOG_TRIES", 1)
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        call_id = full_call(store, None, "zanzibar")
        with closing(sqlite3.connect(store.name)) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM calls").fetchall()
            assert delete_calls(store, [call_id], TODAY).copies is wiping.RemainingCopies.LOG
        finish_deletions(store, TODAY)
        assert b"zanzibar" not in files(tmp_path)
        with store.transaction("read") as connection:
            assert connection.exec_driver_sql("PRAGMA busy_timeout").scalar() == 5000


def test_an_import_is_taken_back_on_either_kind_of_store(store, location, tmp_path):
    call_id, own = full_call(store, None, "old words"), Utterances(store, "flights", "en")
    lines = [{"text": "old words", "callframe_id": f"{call_id}-1"}, {"text": "new words"}]
    more = {"intents": ["request(fare)"], "paraphrase": "fares"}
    (path := tmp_path / "a.jsonl").write_text("\n".join(json.dumps(line | more) for line in lines))
    before = [found.labels for found in own.find()]
    import_labels(Settings(store=location), path, "second")
    assert [(item.number, item.new, item.changed) for item in list_imports(own)] == [(1, 1, 1)]
    assert len(given_paraphrases(own)) == 2
    undo_import(own, 1)
    assert ([found.labels for found in own.find()], given_paraphrases(own), list_imports(own)) == (
        before,
        [],
        [],
    )
