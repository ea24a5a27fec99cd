import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import create_engine, select

from callframe.db.store import engine, migrations, tables
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import MAX_ROWS_KEPT, Store, record_of
from callframe.db.urls import database_url
from callframe.dialog.context.state import Context
from callframe.errors import StoreError
from callframe.nbest import Hypothesis, TimedWord
from callframe.turn import Turn

HELLO = Turn("greet", "Hello.")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(Store(str(tmp_path_factory.mktemp("store") / "odd %20 name?.sqlite"))) as store:
        yield store


def start(store):
    return store.start_call(line="browser", domain="flights", language="en")


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_call_reads_back_as_it_went(store):
    before = datetime.now(UTC)
    heard = Hypothesis("boston", -3.0, 0.9, (TimedWord("boston", 0.1, 0.6),))
    turn = Turn("ask", "To where?", "boston", slots={"origin": "BOSTON"}, hypotheses=[heard])
    earlier, call_id = start(store), start(store)
    store.add_turn(call_id, HELLO)
    store.add_turn(call_id, turn)
    store.end_call(call_id, "hung up")

    call, other = store.calls(2)
    assert (call.id, call.line, call.turn_count, call.end_reason) == (call_id, "browser", 2, "hung up")
    assert (other.id, other.ended_at) == (earlier, None)
    first, second = store.turns(call_id)
    assert before <= call.started_at <= first.created_at <= call.ended_at
    assert second.record == json.loads(json.dumps(turn.to_json())) | {"row_count": None}


def test_a_long_result_is_cut_short_but_counted(store):
    call_id = start(store)
    store.add_turn(call_id, Turn("answer", "Many.", rows=[{"day": date(2030, 1, 2)}] * 700))
    record = store.turns(call_id)[0].record
    assert (record["rows"], record["row_count"]) == ([{"day": "2030-01-02"}] * MAX_ROWS_KEPT, 700)


@given(
    st.text(st.characters(exclude_categories=())).filter(lambda text: json.loads(json.dumps(text)) == text)
)
def test_any_words_are_kept_as_they_are(store, text):
    call_id = start(store)
    store.add_turn(call_id, Turn("reject", "Sorry?", text))
    assert store.turns(call_id)[0].record["transcript"] == text


def test_threads_lose_no_turn(store):
    call_id = start(store)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda index: store.add_turn(call_id, Turn("ask", str(index))), range(48)))
    turns = store.turns(call_id)
    assert [turn.number for turn in turns] == list(range(1, 49))
    assert sorted(int(turn.record["reply"]) for turn in turns) == list(range(48))


def test_starting_a_call_again_changes_nothing(store):
    assert store.start_call(line="sip", domain="flights", language="en", call_id="known") == "known"
    store.add_turn("known", HELLO)
    store.start_call(line="other", domain="flights", language="en", call_id="known")
    assert (store.call("known").line, store.call("known").turn_count) == ("sip", 1)


def summaries(store, call_id):
    query = select(tables.turn_summaries).filter_by(call_id=call_id).order_by("number")
    with store.transaction("read") as connection:
        return connection.execute(query).all()


def test_turns_are_summarised(store):
    call_id = start(store)
    wizard = {"name": "first", "mode": "paraphrase", "system_act": "reject"}
    timings = {"asr": 20.0, "delay": 412.6}
    store.add_turn(call_id, HELLO)
    store.add_turn(call_id, Turn("answer", "So.", "To  ÉVRY\0", ["b", "a"], timings=timings, wizard=wizard))
    store.add_turn(call_id, Turn("goodbye", "Bye.", "bye"))
    greeting, turn, _ = summaries(store, call_id)
    assert (greeting.heard, greeting.spoken, greeting.rejected, greeting.delay_ms) == (
        False,
        False,
        False,
        None,
    )
    assert (turn.words, turn.intents, turn.delay_ms, turn.wizard) == ("to évry", "a b", 413, "first")
    assert (turn.heard, turn.spoken, turn.rejected) == (True, True, True)
    assert store.call(call_id).served is True


@pytest.mark.parametrize(
    ("said", "served"),
    [
        (["hello"], None),
        (["flights from Boston to Denver on Friday morning", "thanks", "goodbye"], True),
        (["flights from Boston to Denver on Friday morning", "flights to Gotham"], False),
        (["flights to Denver"], False),
        (["book a flight from Boston to Denver on Friday morning"], False),
        (["book the first flight from Boston to Denver on Friday under the name Lee", "yes", "thanks"], True),
    ],
)
def test_a_call_is_served_if_its_last_request_is_met(store, flights, said, served):
    call_id, context = start(store), Context()
    for text in said:
        step = flights.respond(context, [Hypothesis(text)])
        context, turn = flights.settle(step, partial(BookingService(store).run, call_id))
        store.add_turn(call_id, turn)
    assert store.call(call_id).served is served


def test_a_store_from_before_the_studio_opens_whole(location):
    turns = [Turn("reject", "Sorry?", f"Words {number}") for number in range(1, 601)]
    turns += [Turn("answer", "So.", "that", timings={"delay": 300}), Turn("goodbye", "Bye.", "bye")]
    records = [record_of(turn) for turn in turns]
    for record in records:
        del record["wizard"], record["times"]
    now, engine = datetime(2030, 1, 2), create_engine(database_url(location))
    if engine.dialect.name == "sqlite":
        Path(location).parent.mkdir()
    with engine.begin() as connection:
        config = migrations._config()
        config.attributes["connection"] = connection
        command.upgrade(config, "0002")
        call = {"started_at": now, "line": "sip", "domain": "flights", "language": "en", "turn_count": 602}
        connection.execute(tables.calls.insert(), [call | {"id": "old"}, call | {"id": "silent"}])
        same = {"call_id": "old", "created_at": now, "act": "", "confidence": 1, "reliability": 1}
        rows = [same | {"number": number, "record": record} for number, record in enumerate(records, 1)]
        connection.execute(tables.turns.insert(), rows)
    engine.dispose()

    with closing(Store(location)) as store:
        assert [turn.record for turn in store.turns("old")] == records
        found = summaries(store, "old")
        assert [row.words for row in found] == [turn.transcript.lower() for turn in turns]
        assert (found[0].created_at, found[0].rejected, found[600].delay_ms) == (now, True, 300)
        assert (store.call("old").served, store.call("silent").served) == (True, None)


def test_a_turn_needs_its_call(store):
    with pytest.raises(StoreError, match="no call absent"):
        store.add_turn("absent", HELLO)


def test_the_default_store_is_private_and_uses_a_write_ahead_log(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with closing(Store(None)) as store:
        start(store)
        modes = {path.name: path.stat().st_mode & 0o777 for path in (tmp_path / "callframe").iterdir()}
    assert modes == dict.fromkeys(["calls.sqlite", "calls.sqlite-wal", "calls.sqlite-shm"], 0o600)


@pytest.mark.parametrize("statement", ["SELECT 1", "PRAGMA journal_mode = WAL"])
def test_an_empty_file_that_was_there_is_made_private(tmp_path, statement):
    (path := tmp_path / "calls.sqlite").touch()
    path.chmod(0o644)
    run_sql(path, statement)
    with closing(Store(str(path))) as store:
        start(store)
        assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 3


def test_migrations_build_the_tables_as_defined(store):
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(store.name))
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": tables.VERSION_TABLE})
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.metadata) == []
    engine.dispose()


def test_migrations_import_nothing_that_may_change():
    scripts = list(Path(migrations.__file__).with_name("versions").glob("*.py"))
    assert len(scripts) == int(tables.REVISION)
    assert [script.name for script in scripts if "callframe" in script.read_text()] == []


def test_processes_may_open_a_new_store_at_once(tmp_path):
    script = (
        "import sys, callframe.db.store.migrations; from callframe.db.store.core import Store;"
        "print(flush=True); input();"
        "Store(sys.argv[1]).start_call(line='', domain='', language='')"
    )
    path = tmp_path / "new" / "calls.sqlite"
    command = [sys.executable, "-c", script, path]
    processes = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert run_sql(path, "SELECT count(*) FROM calls") == [(3,)]


def test_an_up_to_date_store_opens_without_alembic(store):
    script = "import sys, callframe.db.store.core as s; s.Store(sys.argv[1]); print('alembic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, store.name], text=True) == "False\n"


def from_the_future(path):
    Store(str(path)).close()
    run_sql(path, f"UPDATE {tables.VERSION_TABLE} SET version_num = '9999'")


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (from_the_future, "a newer callframe wrote it"),
        (lambda path: run_sql(path, "CREATE TABLE flight (id)"), "other tables, such as flight"),
        (lambda path: path.write_text("Notes, not a database.\n" * 20), "not a database"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_untouched(tmp_path, make, problem):
    path = tmp_path / "file"
    make(path)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(StoreError, match=problem):
        Store(str(path))
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("place", ["file/calls.sqlite", "."])
def test_an_unwritable_place_gets_one_line(tmp_path, place):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"^cannot open the store [^\n]+$"):
        Store(str(tmp_path / place))


def test_a_locked_store_says_so_and_recovers(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "LOCK_WAIT_SECONDS", 0)
    with closing(Store(str(tmp_path / "calls.sqlite"))) as store:
        with closing(sqlite3.connect(store.name)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StoreError, match=r"cannot write to .*locked"):
                start(store)
        call_id = start(store)
        assert [call.id for call in store.calls(5)] == [call_id]


@pytest.mark.parametrize("url", ["nosuch://me:hunter2@localhost/x", "nosuch://localhost/x?password=hunter2"])
def test_passwords_stay_out_of_messages(url):
    with pytest.raises(StoreError, match="localhost/x") as failure:
        Store(url)
    assert "hunter2" not in str(failure.value)
