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


def test_sqlite_is_told_that_a_subquery_finds_few_rows_however_it_is_written():
    rules = RULES | {"conditions": {"day": "event.day", "hall": "event.hall in({halls})"}}
    rules = SqlRules.model_validate(rules | {"terms": {"halls": "select id from hall where name = :value"}})
    fills = [SlotValue("day", "date", {"date": DAYS[0]}), SlotValue("hall", "hall", "east")]
    sql = QueryBuilder(rules).build("events", fills).sql
    assert ("WHERE (event.day" in sql, "AND unlikely(event.hall" in sql) == (True, True)
    assert "unlikely" not in QueryBuilder(rules, "postgresql").build("events", fills).sql


def test_a_sorted_lookup_keeps_and_counts_equal_rows_and_still_has_rules_for_values():
    lookup = {"select": ["event.day"], "sort": ["event.rowid"]}
    conditions = {"day": {"weekend": "event.day > 5", "*": "event.day"}}
    builder = QueryBuilder(SqlRules.model_validate({"conditions": conditions, "lookups": {"events": lookup}}))
    weekend = SlotValue("day", "day", "weekend")
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("CREATE TABLE event (day); INSERT INTO event VALUES (7), (1), (6), (7)")
        for fills, rows in (
            ([weekend], [(7,), (6,), (7,)]),
            ([weekend, SlotValue("count", "count", "rows")], [(3,)]),
        ):
            query = builder.build("events", fills)
            assert database.execute(query.sql, query.params).fetchall() == rows
