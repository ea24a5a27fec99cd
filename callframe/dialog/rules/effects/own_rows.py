"""Turns a question about the caller's own rows, such as "where is my order", into a request."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import values_of, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import effect, set_frames
from callframe.dialog.rules.effects.request import forget
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.columns.spec import ASKED, COUNTED, SOME, SUM, SUMMARY
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.tables.spec import DIGITS, NAMED
from callframe.turn import Row


@effect
def look_at_own(call: TurnState, searches: Searches) -> None:
    """Whatever it cannot serve of the turn is put to the caller, as words that were not followed."""
    frame = call.frames[-1]
    question: Mapping[str, Any] = call.heard.get("own") or {"ask": "field", "table": frame.table}
    said = [fill for fill in frame.fills if fill.slot not in call.heard]
    passed_over = set(searches.spec.passing) - {ASKED}
    kept = [fill for fill in said if frame.table == question["table"] and fill.slot not in passed_over]
    table, fills = _OwnQuestion(searches, question, call.before.topic).request(kept)
    others = [fill.words for fill in said if fill not in kept] + [problem.words for problem in frame.problems]
    call.before = replace(call.before, pending=(), candidates=())  # it is no answer to a request to confirm
    forget(call, searches)
    request = replace(frame, intent=searches.topics.default, table=table, fills=tuple(fills), problems=())
    set_frames(call, [replace(request, leftovers=(*frame.leftovers, *filter(None, others)))])


@effect
def match_own_numbers(call: TurnState, searches: Searches) -> None:
    """A caller says only the digits of INV-0303."""
    frame = call.frames[-1]
    columns = searches.source.builder.evidence.column_slots

    def written(fill: SlotValue) -> SlotValue:
        column = columns.get(fill.slot)
        table = (column.points_to or column.table) if column and fill.slot != NAMED else frame.table
        if fill.kind != DIGITS or table not in searches.spec.own_rows:
            return fill
        return replace(fill, value=_as_written(searches, table, fill.value))

    set_frames(call, [*call.frames[:-1], replace(frame, fills=tuple(map(written, frame.fills)))])


class _OwnQuestion:
    def __init__(self, searches: Searches, question: Mapping[str, Any], held: Topic) -> None:
        self._searches, self._question, self._held = searches, question, held
        self._table, self._ask = question["table"], question["ask"]
        self._own = searches.spec.own_rows[self._table]

    def request(self, said: Sequence[SlotValue]) -> tuple[str, list[SlotValue]]:
        """The table and the fills. `said` is what else the turn asked of these rows."""
        # With no order from last week, the rows would choose another of its dates.
        own, conditions = self._own, [replace(fill, rivals=()) for fill in without(said, [ASKED])]
        more = [fill.value for fill in values_of(said, ASKED)]
        if self._ask == "spent":
            return self._table, [*conditions, SlotValue(COUNTED, SUMMARY, {"figure": SUM, "of": own.total})]
        if self._ask == "open" and own.done:
            conditions.append(SlotValue(own.done, SOME, SOME, negated=True))
        name = own.name or self._name(conditions)
        if name is None:
            return self._table, [*conditions, *self._asking("list", more)]
        if self._ask == "contents" and own.contents and not more:
            table, slot = own.contents
            of_row = [] if own.name else [SlotValue(slot, DIGITS, name, words=name)]  # or all are that row's
            if own.name or name in self._names(()):
                return table, [*of_row, *self._asking("lines", more)]
        named = SlotValue(NAMED, own.column if own.name else DIGITS, name, words=name)
        return self._table, [named, *conditions, *self._asking(self._ask, more)]

    def _asking(self, ask: str, more: Sequence[str]) -> list[SlotValue]:
        slots = [self._question["slot"]] if "slot" in self._question else self._own.tells.get(ask, [])
        return [SlotValue(ASKED, ASKED, slot) for slot in dict.fromkeys([*slots, *more])]

    def _name(self, conditions: Sequence[SlotValue]) -> str | None:
        """Of the one row that is meant. None if there are several, or none."""
        which = self._question.get("which")
        if which == "numbered":
            return _as_written(self._searches, self._table, self._question["number"])
        names = self._names(conditions)
        if not names or conditions or which == "all":
            return names[0] if len(names) == 1 and self._ask != "open" else None
        in_hand = self._in_hand() if which in ("in_hand", "earlier") else None
        if which == "earlier":
            place = names.index(in_hand) if in_hand in names else len(names) - 1
            return names[place - 1] if place else None
        return in_hand or names[0 if which == "first" else -1]

    def _names(self, conditions: Sequence[SlotValue]) -> list[str]:
        """The latest last."""
        rows = _rows(self._searches, self._table, conditions)
        rows = sorted(rows, key=lambda row: row.get(self._own.placed or "") or "")
        return [row[self._own.column] for row in rows]

    def _in_hand(self) -> str | None:
        held, own = self._held, self._own
        if own.contents and (given := values_of(held.fills, own.contents[1])):
            return str(given[0].value) if given[0].kind == DIGITS else given[0].words
        answers = self._searches.answers(held) if held.table == self._table else []
        if answers and not answers[0].query.counts and len(answers[0].rows) == 1:
            return str(answers[0].rows[0][own.column])
        named = values_of(held.fills, NAMED) if held.table == self._table else ()
        return str(named[0].value) if len(named) == 1 else None  # one that is not theirs stays so


def _rows(searches: Searches, table: str, conditions: Sequence[SlotValue] = ()) -> Sequence[Row]:
    answers = searches.answers(Topic(searches.topics.default, tuple(conditions), table=table))
    return answers[0].rows if answers else []


def _as_written(searches: Searches, table: str, number: str) -> str:
    """The name of the caller's only row with these digits, or else the digits."""

    def digits(text: str) -> str:
        return re.sub(r"\D", "", text).lstrip("0")

    names = [row[searches.spec.own_rows[table].column] or "" for row in _rows(searches, table)]
    alike = {name for name in names if digits(name) == digits(number)}
    return alike.pop() if len(alike) == 1 else number
