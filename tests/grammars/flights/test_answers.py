"""The rows of a turn, against SQL written apart from the domain's rules."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from callframe.agent import Agent
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database

BOS_DEN = "from_airport = 'BOS' AND to_airport = 'DEN'"
FRIDAYS = "flight_days IN (SELECT days_code FROM days WHERE day_name = 'FRIDAY')"

QUESTIONS = {
    "flights from Boston to Denver on Friday after 5 pm": (
        f"SELECT flight_id FROM flight WHERE {BOS_DEN} AND {FRIDAYS} AND departure_time > 1700"
    ),
    "the last nonstop from Boston to Denver": (
        f"SELECT flight_id FROM flight WHERE {BOS_DEN} AND stops = 0 ORDER BY departure_time DESC LIMIT 1"
    ),
    "Boston to Denver before 7 am or after 8 pm": (
        f"SELECT flight_id FROM flight WHERE {BOS_DEN} AND departure_time NOT BETWEEN 700 AND 2000"
    ),
    "Boston to Denver, not on United": (
        f"SELECT flight_id FROM flight WHERE {BOS_DEN} AND airline_code <> 'UA'"
    ),
    "Boston to Denver on any day but Friday": (
        f"SELECT flight_id FROM flight JOIN days ON days_code = flight_days WHERE {BOS_DEN}"
        " AND day_name <> 'FRIDAY'"
    ),
    "flights from Los Angeles to Boston at night": (
        "SELECT flight_id FROM flight JOIN airport_service ON airport_code = from_airport"
        " JOIN city USING (city_code)"
        " WHERE city_name = 'LOS ANGELES' AND to_airport = 'BOS'"
        " AND (departure_time >= 1800 OR departure_time <= 600)"
    ),
    "Boston to Denver on Friday, returning on Friday": (
        f"SELECT flight_id FROM flight WHERE {FRIDAYS} AND ({BOS_DEN} OR from_airport = 'DEN'"
        " AND to_airport = 'BOS')"
    ),
    "the cheapest one way fare from Boston to Denver": (
        f"SELECT fare_id FROM fare WHERE {BOS_DEN} AND round_trip_required = 'NO'"
        " ORDER BY one_direction_cost LIMIT 1"
    ),
    "how many flights go from Boston to Denver": f"SELECT count(*) AS count FROM flight WHERE {BOS_DEN}",
    "which airlines fly from Boston to Denver": f"SELECT airline_code FROM flight WHERE {BOS_DEN}",
    "ground transportation at Logan": "SELECT transport_type FROM ground_service WHERE airport_code = 'BOS'",
}


@pytest.fixture(scope="module")
def timetable(flights):
    with closing(sqlite3.connect(embedded_database(flights.lexicon.folder))) as connection:
        yield connection


@pytest.mark.parametrize("text", QUESTIONS)
def test_rows(ask, timetable, text):
    cursor = timetable.execute(QUESTIONS[text])
    expected = {row[0] for row in cursor}
    assert expected
    assert {row[cursor.description[0][0]] for row in ask(text).rows} == expected


@pytest.mark.parametrize("text", QUESTIONS)
def test_the_recorded_query_gives_the_recorded_rows(ask, timetable, text):
    turn = ask(text)
    assert timetable.execute(turn.sql, turn.params).fetchall() == [tuple(row.values()) for row in turn.rows]


def test_the_real_database_needs_no_other_change(ask, atis_database):
    agent = Agent(Settings(db=str(atis_database), today=date(1991, 1, 19)))
    turn = ask("TWA flights from St. Louis to Tacoma", agent=agent)
    with closing(sqlite3.connect(f"file:{atis_database}?mode=ro", uri=True)) as connection:
        route = "from_airport = 'STL' AND to_airport = 'SEA'"
        sql = f"SELECT flight_id FROM flight WHERE airline_code = 'TW' AND {route}"
        assert {row["flight_id"] for row in turn.rows} == {row[0] for row in connection.execute(sql)} != set()
    assert agent.about.notice == ""
