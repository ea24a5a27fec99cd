import math
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import String, func, select

from callframe.db.store import tables
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.transactions import BookingLookup, BookingRequest
from callframe.turn import Turn

# A high surrogate that is followed by a low one is a whole character in JSON, so the low ones are followed.
PIECES = [
    "\0",
    "\ud83d ",
    "\udc00",
    "\ufdd0",
    "\ufdd00000",
    "\\",
    "\\u0000",
    "u0000",
    '"',
    "%",
    "é",
    "😀",
    "a",
]


@pytest.fixture
def store(location):
    with closing(Store(location)) as store:
        yield store


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_text_and_json_come_back_as_they_were(store, text):
    call_id = store.start_call(line=text, domain="flights", language="en")
    store.add_turn(call_id, Turn("reject", "Sorry?", text, slots={text: [text]}))
    (turn,) = store.turns(call_id)
    assert (turn.record["transcript"], turn.record["slots"]) == (text, {text: [text]})
    assert store.calls(1)[0].line == text
    with store.transaction("read") as connection:
        line, this = tables.calls.c.line, tables.calls.c.id == call_id
        for fits in (line == text, line.in_([text]), line.contains(text, autoescape=True)):
            assert connection.scalar(select(func.min(line)).where(this, fits)) == text

    code = BookingService(store).run(call_id, BookingRequest(0, f"a{text}", 1, 1.0, (), {})).booking.code
    assert BookingService(store).run(call_id, BookingLookup(code, f"a{text}")).booking.holder == f"a{text}"


def test_awkward_characters_are_stored_as_every_release_has_them(store):
    call_id = store.start_call(line="a\0\udc00\ufdd0", domain="flights", language="en")
    with store.transaction("read") as connection:
        stored = connection.exec_driver_sql("SELECT line FROM calls").scalar()
    assert stored == "a\ufdd00000\ufdd0dc00\ufdd0fdd0"
    assert store.call(call_id).line == "a\0\udc00\ufdd0"


def test_no_column_has_a_plain_text_type():
    columns = [column for table in tables.metadata.tables.values() for column in table.c]
    assert [column for column in columns if isinstance(column.type, String)] == []


def test_a_number_that_json_lacks_costs_only_itself(store):
    call_id = store.start_call(line="api", domain="flights", language="en")
    store.add_turn(call_id, Turn("answer", "NaN", rows=[{"price": math.inf, "seats": 2}]))
    (turn,) = store.turns(call_id)
    assert (turn.record["reply"], turn.record["rows"]) == ("NaN", [{"price": None, "seats": 2}])
