"""What real callers said to a restaurant's booking line, understood by the restaurants line as it ships.

Each turn is the first of a call, or else the answer to the line's own question for the first slot under
`asked`. A slot is right when the turn's record has one value for it, and that is what the labelled span
means. `_span_meanings` works that out without callframe's grammars. A span that it cannot read counts
against the line: as a miss, and as a false value too if the line gives one. The corpus labels no part of
the day, such as "tonight", as a time, so only a time with a clock is a value here.

`slot_f1` is over the third of the turns that were never read, or over all of a test file.
"""

import statistics
import zlib
from collections import Counter
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from corpora import CORPORA, read_lines

from benchmarks import _span_meanings as meanings
from callframe.agent import Agent
from callframe.check.dialogs import scratch_booking_service
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings

SLOTS = ("date", "time", "people", "first_name", "last_name")
NOW = datetime(2018, 4, 2, 9, 0)  # before the days that callers name, in the year of their weekdays
UNREAD_EVERY = 3
# What a caller says to be asked each question.
LEADS = {
    "people": "a table at Amber Lantern",
    "date": "a table for two at Amber Lantern",
    "time": "a table for two at Amber Lantern tomorrow",
    "name": "a table for two at Amber Lantern tomorrow at 7 pm",
    "first_name": "a table for two at Amber Lantern tomorrow at 7 pm, my last name is Quennell",
    "last_name": "a table for two at Amber Lantern tomorrow at 7 pm, my first name is Ottoline",
}

Labelled = dict[str, Any]


def run(test: Path | None) -> dict[str, Any]:
    turns = read_lines(test or CORPORA / "reservations" / "turns.jsonl.gz")
    with closing(Agent(Settings(domain="restaurants"))) as agent:
        line = Line(agent)
        if test:
            return figures(line, turns, "test")
        read = figures(line, [turn for turn in turns if not is_unread(turn)], "read")
        unread = figures(line, [turn for turn in turns if is_unread(turn)], "unread")
    return unread | {"read_turns": read["turns"], "read_slot_f1": read["slot_f1"]}


def is_unread(turn: Labelled) -> bool:
    """By its words, so that a sentence that comes twice is on one side."""
    return zlib.crc32(turn["text"].encode()) % UNREAD_EVERY == 0


class Line:
    """It is given the caller's words and what was asked, and no label."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._greeted, _ = agent.greet(today=NOW)
        self._asking: dict[str, Context] = {}
        with scratch_booking_service() as store:
            for lead in LEADS.values():
                step = agent.respond(self._greeted, [Hypothesis(lead)], NOW)
                context, turn = agent.settle(step, partial(store.run, "lead"), NOW)
                self._asking[turn.state["expected"]] = context

    def values(self, text: str, asked: list[str]) -> dict[str, list[Any]]:
        _, turn = self._agent.respond(self._context(asked), [Hypothesis(text)], NOW)
        heard = {slot: turn.slots[slot] for slot in SLOTS if slot in turn.slots}
        listed = {slot: value if isinstance(value, list) else [value] for slot, value in heard.items()}
        plain = {slot: {_plain(slot, value) for value in values} - {None} for slot, values in listed.items()}
        return {slot: list(values) for slot, values in plain.items() if values}

    def _context(self, asked: list[str]) -> Context:
        if not asked:
            return self._greeted
        slot = "name" if {"first_name", "last_name"} <= set(asked) and "name" in asked[0] else asked[0]
        return self._asking[slot]


def meant(turn: Labelled, slot: str) -> set[Any]:
    span = turn["spans"][slot]
    if slot == "time":
        return meanings.minutes(span, turn["text"].partition(span)[2], NOW)
    if slot == "date":
        return meanings.dates(span, NOW)
    return meanings.head_counts(span) if slot == "people" else meanings.names(span)


def figures(line: Line, turns: list[Labelled], title: str) -> dict[str, Any]:
    right, given, labelled, unreadable = (Counter[str]() for _ in range(4))
    for turn in turns:
        values = line.values(turn["text"], turn["asked"])
        given.update(values.keys())
        for slot in turn["spans"]:
            truth, found = meant(turn, slot), values.get(slot, [])
            labelled[slot] += 1
            unreadable[slot] += not truth
            right[slot] += len(found) == 1 and found[0] in truth
    scores = {slot: 2 * right[slot] / (given[slot] + labelled[slot]) for slot in SLOTS if labelled[slot]}
    print(f"{title:<12}{'spans':>7}{'unreadable':>12}{'precision':>11}{'recall':>8}{'F1':>8}")
    for slot, score in scores.items():
        precision, recall = right[slot] / (given[slot] or 1), right[slot] / labelled[slot]
        print(
            f"{slot:<12}{labelled[slot]:>7}{unreadable[slot]:>12}{precision:>11.3f}{recall:>8.3f}{score:>8.3f}"
        )
    return {
        "turns": len(turns),
        "slot_f1": round(statistics.fmean(scores.values() or [0]), 4),
        **{f"{slot}_f1": round(score, 4) for slot, score in scores.items()},
        "unreadable_spans": unreadable.total(),
    }


def _plain(slot: str, value: Any) -> Any:
    """In the terms of `_span_meanings`. None for "any", "not Friday" and their like."""
    if slot == "date":
        return value.get("date") if isinstance(value, dict) else None
    if slot == "time":
        clocks = (
            [part["clock"] for part in value.get("said", ()) if "clock" in part]
            if isinstance(value, dict)
            else []
        )
        return clocks[0] // 100 % 24 * 60 + clocks[0] % 100 if clocks else None
    if slot == "people":
        return value if isinstance(value, int) else None
    return "".join(meanings.names(value))
