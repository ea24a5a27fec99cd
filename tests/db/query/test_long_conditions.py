import sqlite3
from contextlib import closing
from datetime import date, timedelta

from callframe.db.query.builder import QueryBuilder
from callframe.db.query.rules import SqlRules
from callframe.slu.semantics.frames import SlotValue

DAYS = [str(date(2027, 1, 1) + timedelta(count)) for count in range(1200)]
RULES = {
    "conditions": {"day": "event.day"},
    "extremes": {"first": {"least": "event.day"}},
    "lookups": {"events": {"select": ["event.day"]}},
}


def found(days, negated):
    fills = [SlotValue("day", "date", {"date": day}, negated=negated) for day in days]
    query = QueryBuilder(SqlRules.model_validate(RULES)).build(
        "events", [*fills, SlotValue("order", "order", "first")]
    )
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE event (day)")
        database.executemany("INSERT INTO event VALUES (?)", zip(DAYS))
        return database.execute(query.sql, query.params).fetchall()


def test_years_of_days_can_be_chosen_or_excluded():
    assert found(DAYS[50:], negated=False) == [(DAYS[50],)]
    assert found(DAYS[:-50], negated=True) == [(DAYS[-50],)]


def test_a_long_range_names_each_weekday_once(ask):
    turn = ask("flights from Boston to Denver between March first and December third")
    assert turn.sql.count("d.day_name") == 7
