import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database

MONDAY = datetime(2027, 3, 1, 9, 30)
# Each flight's number, with its day, its departure and its arrival.
FLIGHTS = {
    1: ("FR", 30, 400),
    2: ("FR", 2100, 2330),
    3: ("SA", 30, 400),
    4: ("FR", 2300, 130),
    5: ("TH", 2300, 130),
    6: ("SA", 600, 900),
}


@pytest.fixture(scope="module")
def red_eyes(flights, tmp_path_factory):
    path = tmp_path_factory.mktemp("nights") / "flights.sqlite"
    shutil.copyfile(embedded_database(flights.lexicon.folder), path)
    with closing(sqlite3.connect(path)) as database, database:
        route = "from_airport = 'BOS' AND to_airport = 'DEN'"
        ids = [row[0] for row in database.execute(f"SELECT flight_id FROM flight WHERE {route}")]
        database.execute(f"UPDATE flight SET flight_days = 'NEVER' WHERE {route}")
        for flight, (number, (day, leaves, arrives)) in zip(ids, FLIGHTS.items(), strict=False):
            database.execute(
                "UPDATE flight SET flight_number = ?, flight_days = ?, departure_time = ?, arrival_time = ? "
                "WHERE flight_id = ?",
                (number, day, leaves, arrives, flight),
            )
    with closing(Agent(Settings(db=str(path), timezone="America/New_York"))) as agent:
        yield agent


@pytest.mark.parametrize(
    ("when", "now", "numbers"),
    [
        ("Friday night", MONDAY, {2, 3, 4}),
        ("late on Friday", MONDAY, {2, 3, 4}),
        ("leaving Friday, arriving Saturday", MONDAY, {4}),
        ("leaving Friday, arriving Friday", MONDAY, {1, 2}),
        ("leaving Friday night, arriving Saturday", MONDAY, {3, 4}),
        ("leaving Friday, arriving Friday night", MONDAY, {2, 4}),
        ("Friday between 10 pm and 2 am", MONDAY, {3, 4}),
        ("Friday night after midnight", MONDAY, {3}),
        ("Friday at 12:30 at night", MONDAY, {3}),
        ("Friday at 12:30 am", MONDAY, {1}),
        ("Friday morning", MONDAY, {1}),
        ("at night but not on Friday", MONDAY, {1, 5}),
        ("arriving Friday night", MONDAY, {2, 3, 4}),
        ("arriving Thursday night", MONDAY, {1, 5}),
        ("tonight", datetime(2027, 3, 5, 22, 0), {3, 4}),
        ("tonight", datetime(2027, 3, 5, 0, 10), {1, 2, 4}),
    ],
)
def test_a_night_has_the_small_hours_of_the_next_day(red_eyes, when, now, numbers):
    _, turn = red_eyes.respond(Context(), [Hypothesis(f"flights from Boston to Denver {when}")], now)
    assert {row["flight_number"] for row in turn.rows} == numbers
