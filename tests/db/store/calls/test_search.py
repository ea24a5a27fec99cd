from contextlib import closing
from datetime import datetime, timedelta

import pytest

from callframe.db.store import tables
from callframe.db.store.calls.search import CallSearch, choices, find_calls
from callframe.db.store.calls.statistics import commonest_misunderstood, statistics_between
from callframe.db.store.core import Store
from callframe.db.store.tables import outcomes, participants, studies
from callframe.errors import CallframeError
from callframe.turn import Turn

DAYS = [datetime(2030, 1, 1) + timedelta(days=number) for number in range(4)]
HELLO = Turn("greet", "Hello.", timings={"delay": 9000})
WIZARD = {"name": "first", "mode": "paraphrase", "system_act": "reject"}


def turn(act, words, delay, **more):
    return Turn(act, "So.", words, timings={"delay": delay}, **more)


CALLS = {
    "a": (0, "goodbye", {"caller": "+12025550143"}, [turn("answer", "Flights to Boston", 100)]),
    "b": (
        0,
        "hung_up",
        {},
        [turn("answer", "to Denver", 200), turn("reject", "Boston tea", 900, reliability=4)],
    ),
    "c": (1, "hung_up", {"condition": "brief"}, [turn("answer", "boston  TEA", 300, wizard=WIZARD)]),
    "d": (1, None, {"line": "browser"}, [turn("reject", "100% Évry", 400, reliability=2)]),
    "e": (1, "hung_up", {}, []),
}


@pytest.fixture
def store(location):
    with closing(Store(location)) as store:
        for hour, (call_id, (day, ending, terms, turns)) in enumerate(CALLS.items()):
            store.start_call(**{"line": "sip"} | terms, domain="flights", language="en", call_id=call_id)
            for each in [HELLO, *turns]:
                store.add_turn(call_id, each)
            if ending:
                store.end_call(call_id, ending)
            at = DAYS[day] + timedelta(hours=hour)
            with store.transaction() as connection:
                connection.execute(tables.calls.update().filter_by(id=call_id).values(started_at=at))
                connection.execute(
                    tables.turn_summaries.update().filter_by(call_id=call_id).values(created_at=at)
                )
        yield store


def test_each_search_finds_its_calls(store):
    expected = {
        CallSearch(): "edcba",
        CallSearch("BOSTON"): "cba",
        CallSearch("tea boston"): "cb",
        CallSearch('"tea boston"'): "",
        CallSearch('"boston tea'): "cb",
        CallSearch("denver boston"): "",
        CallSearch("ÉVRY"): "d",
        CallSearch("evry"): "d",
        CallSearch("Denver,"): "b",
        CallSearch("“to bóston”?"): "a",
        CallSearch("« tea boston »"): "",
        CallSearch("\N{LEFT SINGLE QUOTATION MARK}tea\N{RIGHT SINGLE QUOTATION MARK} - boston"): "cb",
        CallSearch("%"): "d",
        CallSearch("_ \0"): "",
        CallSearch("boston", act="reject"): "b",
        CallSearch("denver", act="reject"): "",
        CallSearch(rejected=True): "dcb",
        CallSearch(misunderstood=True): "dcb",
        CallSearch(reliability=1): "cba",
        CallSearch(wizard="first"): "c",
        CallSearch(mode="any"): "c",
        CallSearch(mode="ghost"): "",
        CallSearch(mode="none"): "edba",
        CallSearch(since=DAYS[1]): "edc",
        CallSearch(until=DAYS[1]): "ba",
        CallSearch(line="browser"): "d",
        CallSearch(caller="(202) 555 0143"): "a",
        CallSearch(caller="nobody"): "",
        CallSearch(condition="brief"): "c",
        CallSearch(ending="hung_up"): "ecb",
        CallSearch(ending="unfinished"): "d",
    }
    found = {
        search: "".join(item.call.id for item in find_calls(store, search, 0, 9)[0]) for search in expected
    }
    assert found == expected
    with pytest.raises(CallframeError, match="at most 12 words"):
        find_calls(store, CallSearch(" ".join("abcdefghijklm")), 0, 9)


def test_a_page_shows_the_turn_that_fits(store):
    [found], total = find_calls(store, CallSearch("boston"), 1, 1)
    assert (total, found.call.id, found.turn.number, found.rejections, found.has_wizard) == (
        3,
        "b",
        3,
        1,
        False,
    )
    assert [item.turn and item.turn.number for item in find_calls(store, CallSearch(), 0, 2)[0]] == [None, 2]
    assert choices(store) == {
        "line": ["browser", "sip"],
        "act": ["answer", "greet", "reject"],
        "condition": ["brief"],
        "ending": ["goodbye", "hung_up"],
        "wizard": ["first"],
    }


def test_figures_count_what_callers_said_and_calls_that_are_over(store):
    first, second, empty = statistics_between(store, DAYS)
    assert (first.calls, first.success, first.turns_per_call, first.states) == (2, 0.5, 1.5, (2, 0, 0, 1))
    assert (second.calls, second.judged, second.success, second.rejected) == (3, 1, 1, 1)
    assert (empty.success, empty.turns_per_call, empty.in_state(1), empty.delay(0.5)) == (None,) * 4
    whole = first + second + empty
    assert (whole.delay(0.5), whole.delay(0.95), whole.rejected) == (300, 900, 0.6)
    assert commonest_misunderstood(store, DAYS[0], 5) == [("boston tea", 2), ("100% évry", 1)]
    assert commonest_misunderstood(store, DAYS[1], 1)[0][1] == 1


def test_a_study_has_the_last_word_on_success(store):
    with store.transaction() as connection:
        study = {"id": "s", "created_at": DAYS[0], "author": "first", "design": {}, "cards": []}
        connection.execute(studies.insert(), study | {"invited": 1, "withdrawn": 0})
        person = {"id": "p", "study_id": "s", "number": 1, "token": "t", "cards": [], "tasks_done": 0}
        connection.execute(participants.insert(), person)
        same = {"participant_id": "p", "card": 0, "turns": 1, "rejections": 0, "seconds": 1}
        noted = {"a": None, "c": False, "e": False}
        connection.execute(outcomes.insert(), [same | {"call_id": i, "achieved": noted[i]} for i in noted])
    [whole] = statistics_between(store, [DAYS[0], DAYS[-1]])
    assert (whole.judged, whole.judged_by_study, whole.successes) == (4, 2, 1)
