"""The manager asks for rows, and never fetches them."""

import traceback
from datetime import datetime
from pathlib import Path

import pytest

from callframe import dialog
from callframe.check.dialogs import run_script
from callframe.dialog.context.state import Context
from callframe.dialog.rules.turn_state import DialogEvent, OperatorStatus
from callframe.nbest import Hypothesis
from callframe.slu.semantics.frames import Frame, Reading, SlotValue


@pytest.fixture
def queries(flights, monkeypatch):
    """Each query that is run, with the files that were on the stack."""
    seen, rows = [], flights.database.rows

    def noting(sql, params, **options):
        seen.append(
            ((sql, repr(params)), [frame.f_code.co_filename for frame, _ in traceback.walk_stack(None)])
        )
        return rows(sql, params, **options)

    monkeypatch.setattr(flights.database, "rows", noting)
    return seen


@pytest.mark.parametrize("script", ["searching", "booking", "chosen"])
def test_no_query_runs_inside_a_condition_an_effect_or_a_phrase(flights, queries, script):
    calls = run_script(flights, flights.lexicon.folder.spoken / "dialogs" / f"{script}.txt", set())
    assert queries and not any(calls)
    core = (str(Path(dialog.__file__).parent), "<template>")
    assert not [name for _, stack in queries for name in stack if name.startswith(core)]


def test_a_turn_can_be_played_with_made_up_rows(flights, queries):
    fills = (SlotValue("city", "city", "DENVER"),)
    event = DialogEvent("speech", [Reading("", (Frame("request(ground_service)", fills),))])
    step = flights.manager.step(Context(), event, datetime(2027, 3, 1), OperatorStatus())
    assert "DENVER" in next(step).params.values()
    row = {"city_name": "DENVER", "airport_code": "DEN", "transport_type": "MULE", "ground_fare": 3}
    with pytest.raises(StopIteration) as done:
        step.send([row])
    _, turn = done.value.value
    assert (turn.reply, turn.rows, queries) == ("In Denver, you can go by mule.", [row], [])


def test_only_queries_that_are_read_run_and_each_once(flights, queries):
    context = Context()
    for text in ("book a flight from Boston to Denver on Friday before 8 am", "the first one", "Smith"):
        queries.clear()
        context, turn = flights.respond(context, [Hypothesis(text)])
        assert len({query for query, _ in queries}) == len(queries) > 0
        assert 0 < turn.timings["lookup"] < turn.timings["dialog"]
    context, _ = flights.respond(Context(), [Hypothesis("flights from Boston to Denver")])
    queries.clear()
    assert flights.respond(context, [Hypothesis("say that again")])[1].act == "repeat"
    assert not queries
