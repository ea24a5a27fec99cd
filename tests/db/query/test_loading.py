"""Domains loaded into a real PostgreSQL server answer as they do from SQLite. Questions are model-written."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest
from typer.testing import CliRunner

from callframe.agent import Agent
from callframe.check.dialogs import run_dialogs
from callframe.cli import app
from callframe.db.query import database
from callframe.db.query.builder import QueryBuilder
from callframe.db.query.database import Database, QueryError
from callframe.db.query.evidence import read_evidence
from callframe.db.query.loading import load_database
from callframe.db.query.names import Names
from callframe.db.query.rules import SqlRules
from callframe.db.query.schema import check_schema
from callframe.domain.cell_notation import CellStyle
from callframe.domain.files import read_spec
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.slu.semantics.frames import SlotValue
from callframe.tables.deriving.derived import open_folder
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.embedded import embedded_database

SHOPS = """Shop,User,Opened,Hours,Extras,Price,Notes
Éclair Bar,Ann,2027-03-06,9am-5pm,"Éclairs, maps",$12.50,Sells buns (and tea)
Night Owl,,2027-03-20,8pm-2am,"maps, torches",$8,Open late for teas
apple cart,Tom,2026-12-08,7am-1pm,torches,,A steam engine stands outside
"""


@pytest.fixture
def loaded(postgres):
    """Gives an agent with the same settings, on a copy of its data."""
    agents = []

    def load(settings):
        url = postgres.new_database()
        result = CliRunner().invoke(app, ["load", url, f"--domain={settings.domain}"], catch_exceptions=False)
        assert "Loaded" in result.output
        agents.append(Agent(replace(settings, db=url)))
        return agents[-1]

    yield load
    for agent in agents:
        agent.close()


@pytest.fixture
def source(tmp_path):
    def write(script):
        with closing(sqlite3.connect(tmp_path / "source.sqlite")) as connection:
            connection.executescript(script)
        return tmp_path / "source.sqlite"

    return write


def assert_alike(ask, agents, questions):
    for question in questions:
        one, other = (ask(question, agent=agent) for agent in agents)
        assert one.rows is not None, question
        assert (other.reply, other.table) == (one.reply, one.table), question
        assert repr(list(other.rows)) == repr(list(one.rows)), question


def test_the_shipped_timetable(flights, loaded, ask):
    on_server = loaded(flights.settings)
    assert on_server.lexicon.key == flights.lexicon.key
    sampled = [example.text for example in flights.lexicon.examples(60)]
    turns = {text: ask(text) for text in sampled}
    questions = [text for text, turn in turns.items() if turn.rows is not None and len(turn.rows) < 2000]
    assert len(questions) > 20
    assert_alike(ask, [flights, on_server], [*questions, "show me flights"])
    assert run_dialogs(on_server).failures == []


def test_restaurants(loaded, ask):
    settings = Settings(domain="restaurants")
    with closing(Agent(settings)) as on_file:
        questions = [
            "a cheap place",
            "anything but French",
            "any food in the north",
            "Welsh food in the east",
        ]
        assert_alike(ask, [on_file, loaded(settings)], questions)


def test_the_sql_of_a_domain_made_from_a_table(postgres, tmp_path):
    (tmp_path / "shops.csv").write_text(SHOPS, encoding="utf-8")
    write_domain(
        tmp_path / "shops",
        str(tmp_path / "shops.csv"),
        None,
        CellStyle(),
        OwnerChoices(include=["User", "Notes"], kinds={"Extras": "list"}),
        "en",
    )
    folder, url = open_folder(str(tmp_path / "shops"), "en"), postgres.new_database()
    load_database(embedded_database(folder), url)
    rules = read_spec(folder.shared_files("sql.yaml"), SqlRules)
    cases = [  # with the initials of the shops
        (SlotValue("user", "user_name", "ANN", negated=True), "a"),
        (SlotValue("extras", "extras_name", "maps", negated=True), "a"),
        (SlotValue("extras", "some", "some"), "aÉN"),
        (SlotValue("price", "some", "some", negated=True), ""),
        (SlotValue("extras", "extras_name", "Éclairs"), "É"),
        (SlotValue("named", "shop_part", "Éclair"), "É"),
        (SlotValue("notes", "notes_part", "tea"), "ÉN"),
        (SlotValue("notes", "notes_part", "(and"), "É"),
        (SlotValue("opened", "weekly", {"day": 6}), "ÉN"),
        (SlotValue("opened", "since", {"day": "03-10", "near": "2027-03-01"}), "N"),
        (SlotValue("hours", "schedules", {"edge": "|", "fit": "|\t8pm-2am\n|", "unfit": "|"}), "N"),
        (SlotValue("price", "number", 12.5), "É"),
    ]
    for location in (str(embedded_database(folder)), url):
        with closing(Database(location)) as shops:
            names = Names(folder, rules, shops)
            builder = QueryBuilder(rules, shops.backend, read_evidence(folder, names.heard))
            check_schema(folder, builder, shops)
            assert names.in_words["user_name"] == ["Ann", "Tom"]
            for fill, initials in cases:
                query = builder.build("rows", [fill])
                assert "".join(row["shop"][0] for row in shops.rows(query.sql, query.params)) == initials, (
                    fill
                )
            unknown = builder.undecided("rows", [cases[0][0]])
            assert [row["shop"] for row in shops.rows(unknown.sql, unknown.params)] == ["Night Owl"]


def test_a_plain_timetable_fits_the_flights_line(postgres, tmp_path):
    (tmp_path / "ours.csv").write_text("Flight,From,To,Departs,Arrives\nDL 101,BOS,Denver,7:30,10:05\n")
    write_domain(
        tmp_path / "line", str(tmp_path / "ours.csv"), None, CellStyle(), OwnerChoices(), "en", like="flights"
    )
    folder, url = open_folder(str(tmp_path / "line"), "en"), postgres.new_database()
    assert load_database(embedded_database(folder), url)["flight"] == 1
    with closing(Database(url)) as on_server:
        rules = read_spec(folder.shared_files("sql.yaml"), SqlRules)
        check_schema(folder, QueryBuilder(rules, on_server.backend), on_server)


def test_loading_again_replaces_the_rows_and_keeps_the_readers(postgres, source):
    url = postgres.new_database()
    load_database(source("CREATE TABLE Shop (Name TEXT COLLATE NOCASE); INSERT INTO Shop VALUES ('a')"), url)
    with psycopg.connect(url) as owner:
        owner.execute("CREATE ROLE reader LOGIN; GRANT SELECT ON shop TO reader")
    with closing(Database(url.replace("callframe@", "reader@"))) as reader:
        assert load_database(source("INSERT INTO Shop VALUES ('B')"), url) == {"Shop": 2}
        assert reader.rows("SELECT Name FROM Shop WHERE Name = :name", {"name": "b"}) == [{"name": "B"}]


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("CREATE TABLE theirs (x)", "has its own table theirs"),
        ("CREATE TABLE b (x); INSERT INTO b VALUES (1), ('one')", r"b\.x mixes integer and text"),
        (f"CREATE TABLE b ({'x' * 64})", "limit of 63 bytes"),
        ("CREATE TABLE b (x); INSERT INTO b VALUES (char(0))", "NUL"),
    ],
)
def test_a_load_that_fails_changes_nothing(postgres, source, script, problem):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as owner:
        owner.execute("CREATE TABLE theirs (x integer)")
        with pytest.raises(CallframeError, match=problem):
            load_database(source(f"CREATE TABLE a (x); {script}"), url)
        assert owner.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall() == [
            ("theirs",)
        ]


def test_the_connection_is_read_only_timed_and_replaced_when_it_dies(postgres, monkeypatch):
    monkeypatch.setattr(database, "MAX_QUERY_SECONDS", 0.2)
    with closing(Database(postgres.new_database())) as on_server:
        postgres.stop()
        postgres.start()
        with pytest.raises(QueryError, match="read-only"):
            on_server.rows("CREATE TABLE shop (name text)")
        assert on_server.rows("SELECT pg_sleep(0.3)", long=True)
        with pytest.raises(QueryError, match="statement timeout"):
            on_server.rows("SELECT pg_sleep(60)")


def test_an_owner_s_own_types_are_read_as_plain_values(postgres):
    with closing(Database(postgres.new_database())) as on_server:
        (row,) = on_server.rows("SELECT 8.00 AS a, 12.50 AS b, true AS c, date '2027-03-01' AS d")
    assert repr(list(row.values())) == "[8, 12.5, 1, '2027-03-01']"
