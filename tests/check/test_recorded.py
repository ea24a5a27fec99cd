import json
from datetime import datetime
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.check.dialogs import run_script
from callframe.check.recorded import dialog_test
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store, record_of
from callframe.nbest import Hypothesis, with_posteriors

WHEN = datetime(2027, 6, 2, 9, 30)
REQUEST = "flights from boston to denver on friday"


@pytest.fixture(scope="module")
def booking_service(tmp_path_factory):
    store = Store(str(tmp_path_factory.mktemp("store") / "calls.sqlite"))
    yield BookingService(store)
    store.close()


@pytest.fixture(scope="module")
def hold(flights, booking_service):
    """A turn is words, a list of rival hypotheses, or None for a silence."""

    def call(*said):
        steps = [flights.greet(today=WHEN)]
        for heard in said:
            if heard is None:
                step = flights.prompt_after_silence(steps[-1][0], WHEN)
            else:
                step = flights.respond(
                    steps[-1][0], [Hypothesis(heard)] if isinstance(heard, str) else heard, WHEN
                )
            steps.append(flights.settle(step, partial(booking_service.run, "held"), WHEN))
        return [json.loads(json.dumps(record_of(turn), default=str)) for _, turn in steps]

    return call


@pytest.fixture(scope="module")
def passing_test(flights, tmp_path_factory):
    def write(records):
        path = tmp_path_factory.mktemp("dialogs") / "call.txt"
        path.write_text(dialog_test(flights, records, WHEN), encoding="utf-8")
        assert run_script(flights, path, set()) == [[]]
        return path.read_text(encoding="utf-8").splitlines()

    return write


def test_a_booking_is_checked_turn_by_turn_but_for_its_code(hold, passing_test):
    records = hold("book the first flight from Boston to Denver on Friday", None, "Lee", "yes")
    lines = passing_test(records)
    assert lines[2:4] == [
        "today: 2027-06-02 09:30",
        "> book the first flight from Boston to Denver on Friday",
    ]
    assert {"state: date = 2027-06-04", "silence:", "act: booked", "< You're booked."} <= set(lines)
    assert not any(records[-1]["state"]["code"] in line or line.startswith("#") for line in lines[1:])


def test_doubt_is_kept_where_rivals_bring_it_back(hold, passing_test):
    rivals = with_posteriors([Hypothesis("flights to boston"), Hypothesis("flights to austin", -0.1)])
    lines = passing_test(hold(rivals, "austin"))
    assert lines[3:5] == ["> flights to boston | flights to austin", "act: confirm"]
    assert "state: destination = AUSTIN" in lines


def test_a_turn_that_was_misheard_does_not_lead_the_test_astray(hold, passing_test):
    records = hold(REQUEST, "pancakes", "in the morning")
    records[2] |= {"transcript": "to miami", "hypotheses": [{"text": "to miami"}]}
    lines = passing_test(records)
    assert "# Left out, as it would lead the test away from the call: to miami" in lines
    assert not any("MIAMI" in line for line in lines)


def test_a_wizards_part_is_told_apart(hold, passing_test):
    records = hold(REQUEST, "pancakes")
    records[1] |= {"transcript": "get me\nout west", "wizard": {"mode": "paraphrase", "paraphrase": REQUEST}}
    records[2] |= {
        "act": "answer",
        "reply": "With syrup.",
        "wizard": {"mode": "reply", "system_act": "reject"},
    }
    lines = passing_test(records)
    assert lines[3:5] == ["# A wizard's paraphrase of: get me out west", f"> {REQUEST}"]
    assert lines[-1] == "# On the call the act was answer, and the reply: With syrup."


@settings(max_examples=8)
@given(
    st.lists(st.sampled_from(["to boston", " | ", "\n\n", "{code}", "#", "\u2028", "\0", "é"]), max_size=5)
)
def test_whatever_was_typed_the_test_passes(hold, passing_test, parts):
    passing_test(hold("".join(parts), REQUEST))
