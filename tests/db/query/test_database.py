import sqlite3
from contextlib import closing

import pytest

from callframe.agent import Agent
from callframe.db.query import database
from callframe.db.query.database import Database, QueryError
from callframe.errors import CallframeError
from callframe.settings import Settings


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "odd name #1?.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE shop (Name TEXT); INSERT INTO shop VALUES ('Corner')")
    return path


def test_rows_are_keyed_by_lower_case_names(path):
    assert Database(str(path)).rows("SELECT Name FROM shop WHERE Name = :name", {"name": "Corner"}) == [
        {"name": "Corner"}
    ]


def test_nothing_can_be_written(path):
    with pytest.raises(QueryError, match="readonly"):
        Database(str(path)).rows("DELETE FROM shop RETURNING Name")


def test_an_endless_query_is_stopped(path, monkeypatch):
    monkeypatch.setattr(database, "MAX_QUERY_SECONDS", 0)
    with pytest.raises(QueryError, match="interrupted"):
        Database(str(path)).rows(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
        )


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("These are notes, and no database at all.")
    with pytest.raises(CallframeError, match=r"notes\.txt: file is not a database"):
        Database(str(tmp_path / "notes.txt"))


def test_the_wrong_schema_is_one_line_that_names_the_table(path):
    with pytest.raises(
        CallframeError, match=r"sql\.yaml:\d+: .* does not fit this domain: no such table: city$"
    ):
        Agent(Settings(db=str(path)))


def test_a_password_stays_out_of_errors():
    with pytest.raises(CallframeError) as raised:
        Database("postgresql://user:sesame@127.0.0.1:9/db?password=sesame")
    assert "sesame" not in str(raised.value)


def test_fares_are_reached_from_the_route_and_not_scanned(flights, ask):
    turn = ask("cheapest round trip fare from Boston to Denver")
    plan = flights.database.rows(f"EXPLAIN QUERY PLAN {turn.sql}", turn.params)
    assert plan[0]["detail"].startswith("SEARCH flight")
