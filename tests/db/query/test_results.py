import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.api import Service
from callframe.cli.batch_file import answer_file
from callframe.db.query import results
from callframe.db.query.results import ROWS_AT_ONCE, LongRows, joined
from callframe.db.store.core import MAX_ROWS_KEPT, record_of

PLACES = st.none() | st.integers(-12, 12)


@given(
    st.integers(0, 10), st.builds(slice, PLACES, PLACES, st.sampled_from([None, 2, -1])), st.integers(-10, 9)
)
def test_long_rows_read_as_a_list_does(at_hand, part, place):
    whole = [{"n": number} for number in range(10)]
    rows = LongRows(whole[:at_hand], 10, lambda: whole, lambda: whole[-1:])
    assert (rows[part], rows[place], list(rows)) == (whole[part], whole[place], whole)
    assert joined([whole, rows, whole])[part] == (whole * 3)[part]


@pytest.mark.parametrize(
    "said",
    [
        ["flights from boston to denver"],
        ["flights from boston to denver", "the last one"],
        ["flights and fares from boston to denver", "read them all", "more", "more"],
        ["flights from boston to denver between 10 pm and 8 am"],
        ["flights from boston to denver and from denver to dallas"],
        ["which airlines fly from boston to denver"],
        ["flights from boston to denver at 3 am"],
    ],
)
def test_it_makes_no_difference_how_many_rows_are_fetched_at_once(ask, monkeypatch, said):
    whole = ask(*said).to_json()
    monkeypatch.setattr(results, "ROWS_AT_ONCE", 3)
    assert ask(*said).to_json() | {"timings": None} == whole | {"timings": None}


@pytest.mark.parametrize(
    "text", ["show me flights", "flights and fares", "flights from anywhere to anywhere"]
)
def test_a_question_with_no_conditions_fetches_few_rows(flights, ask, monkeypatch, text):
    run, fetched = flights.database.rows, []

    def fetch(*arguments, **options):
        fetched.extend(rows := run(*arguments, **options))
        return rows

    monkeypatch.setattr(flights.database, "rows", fetch)
    record = record_of(ask(text))
    assert len(fetched) < 2 * ROWS_AT_ONCE < record["row_count"]
    assert len(record["rows"]) == MAX_ROWS_KEPT


def test_batch_prints_the_whole_result(flights, tmp_path):
    (tmp_path / "one.jsonl").write_text('{"text": "show me flights"}')
    with Service(replace(flights.settings, store=str(tmp_path / "calls.sqlite"))) as service:
        (line,) = json.loads(json.dumps(list(answer_file(service, tmp_path / "one.jsonl"))))
    assert line["rows"] == flights.database.rows(line["sql"], line["params"])
    assert len(line["rows"]) > ROWS_AT_ONCE
