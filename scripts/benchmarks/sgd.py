"""Crowd-written flight dialogs through the agent, which is told what the corpus's own system said.

The agent gets each user turn's text and nothing else of it. Without a test file, every fourth training dialog
is scored; the domain was tuned on the others.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path
from typing import Any

from corpora import read_lines
from corpora.replay import after_reply, believed
from corpora.sgd import GOAL_SLOTS, SLOTS, TODAY, TRAINING_DIALOGS, Timetable

from callframe.agent import Agent
from callframe.db.query.fetching import with_rows
from callframe.dialog.context.state import Context
from callframe.dialog.context.topics import values_of, without
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.semantics.dialog_state import SystemAct
from callframe.slu.semantics.frames import Frame, SlotValue
from callframe.turn import Row, Turn

HELD_OUT_EVERY = 4
# Of several questions in one breath, the line waits for one that a bare value would not go to anyway.
_UNMARKED = {"origin": "destination", "return_date": "date", "return_time": "depart_time"}

Json = dict[str, Any]


def run(test: Path | None) -> dict[str, float]:
    path = test or TRAINING_DIALOGS
    dialogs = read_lines(path) if test else read_lines(path)[::HELD_OUT_EVERY]
    counts: Counter[tuple[str, str]] = Counter()
    whole = []
    with tempfile.TemporaryDirectory() as scratch:
        timetable = Timetable(Path(scratch, "timetable.sqlite"), path)
        with closing(Agent(Settings(db=str(timetable.path), today=TODAY))) as agent:
            for dialog in dialogs:
                for turn, _, found in replay(agent, timetable, dialog):
                    wanted = {slot: value for slot, value in turn["goal"].items() if slot in GOAL_SLOTS}
                    whole.append(found == wanted)
                    counts.update((slot, "wanted") for slot in wanted)
                    counts.update((slot, "found") for slot in found)
                    counts.update((slot, "right") for slot, _ in found.items() & wanted.items())
    for slot in GOAL_SLOTS:
        print(f"{slot:<16} F1 {_f1(counts, [slot]):.3f} of {counts[slot, 'wanted']}")
    return {
        "dialogs": len(dialogs),
        "turns": len(whole),
        "slot_f1": round(_f1(counts, list(GOAL_SLOTS)), 4),
        "joint_goal": round(sum(whole) / max(len(whole), 1), 4),
    }


def replay(agent: Agent, timetable: Timetable, dialog: Json) -> Iterator[tuple[Json, Turn, dict[str, str]]]:
    """Each user turn, with the agent's record of it and the goal that the agent then holds."""
    context, offered = Context(), list[Row]()
    for turn in dialog["turns"]:
        if turn["speaker"] == "user":
            context, record = agent.respond(context, [Hypothesis(turn["text"])])
            context = _with_choice_as_airline(context, record, timetable)
            yield turn, record, timetable.goal(list(believed(context)))
            continue
        if any(act["act"] != "inform" for act in turn["acts"]):  # an offer stands while it is asked about
            offered = _offered(agent, context, _fills(turn["acts"], "offer", timetable))
        context = _after_system(context, turn["acts"], timetable)
        if offered:
            context = replace(context, listed=tuple(offered), next_row=1, expected="flight_id")


def _after_system(context: Context, acts: list[Json], timetable: Timetable) -> Context:
    requested = [SLOTS[act["slot"]] for act in acts if act["act"] == "request" and act["slot"] in SLOTS]
    requested = sorted(requested, key=lambda slot: _UNMARKED.get(slot, slot) in requested)
    context = after_reply(context, [SystemAct("request", slot) for slot in requested])
    read_back = _fills(acts, "confirm", timetable)
    # The corpus's system books by itself, and asks for both legs at once.
    topic = replace(context.topic, task="request(flight)", aside=(), left=None, second=False, goal=None)
    return replace(context, topic=topic, offer=None, pending=(Frame(None, read_back),) if read_back else ())


def _fills(acts: list[Json], name: str, timetable: Timetable) -> tuple[SlotValue, ...]:
    given = (act for act in acts if act["act"] == name and act["slot"] in GOAL_SLOTS and act["values"])
    return tuple(timetable.fill(act["slot"], act["values"][0]) for act in given)


def _offered(agent: Agent, context: Context, offer: tuple[SlotValue, ...]) -> list[Row]:
    """The timetable's flight on the airline that the system named."""
    airline = [fill for fill in offer if fill.slot == "airline"]
    route = [fill for fill in believed(context) if fill.slot in ("origin", "destination")]
    source = agent.manager.searches(datetime.combine(TODAY, time())).source
    return agent.look_up(with_rows(source.rows, "flights", airline + route))[:1] if airline else []


def _with_choice_as_airline(context: Context, record: Turn, timetable: Timetable) -> Context:
    """The corpus notes a chosen flight by its airline, and notes nothing of one that is only asked about."""
    fills = believed(context)
    chosen = [timetable.airline_of(fill.value) for fill in values_of(fills, "flight_id")]
    if chosen and set(record.intents) <= {"request(flight)"} and "check_row" not in record.rules:
        fills = (*without(fills, ["airline"]), *chosen)
    fills = without(fills, ["flight_id", "return_flight"])
    return replace(context, topic=replace(context.topic, fills=fills), pending=())


def _f1(counts: Counter[tuple[str, str]], slots: list[str]) -> float:
    right, found, wanted = (
        sum(counts[slot, kind] for slot in slots) for kind in ("right", "found", "wanted")
    )
    return 2 * right / max(found + wanted, 1)
