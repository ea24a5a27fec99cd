"""Turns a question about the caller's own rows, such as "where is my order", into a request."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import values_of
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import effect, set_frames
from callframe.dialog.rules.effects.request import forget
from callframe.dialog.rules.turn_state import TurnState
from callframe.dialog.spec import OwnTable
from callframe.slu.columns.spec import ASKED, EXTREME
from callframe.slu.semantics.frames import SlotValue
from callframe.slu.tables.spec import DIGITS, NAMED


@effect
def look_at_own(call: TurnState, searches: Searches) -> None:
    """Whatever else the turn asked for is put to the caller, as words that were not followed."""
    question: Mapping[str, Any] = call.heard["own"]
    table, frame = question["table"], call.frames[-1]
    own = searches.spec.own_rows[table]
    name = own.name or question.get("number") or _name_meant(call, searches, question, own)
    slot, asked = NAMED, [question["slot"]] if "slot" in question else own.status
    if question["ask"] == "contents" and own.contents and name:
        (table, slot), asked = own.contents, []
        name = None if own.name else name  # all the lines that they can see are that row's
    fills = [SlotValue(slot, own.column if own.name else DIGITS, name, words=str(name))] if name else []
    fills += [SlotValue(ASKED, ASKED, one) for one in asked if name]
    others = [one.words for one in frame.fills if one.slot not in searches.spec.passing]
    others += [problem.words for problem in frame.problems]
    forget(call, searches)
    request = replace(frame, intent=searches.topics.default, table=table, fills=tuple(fills), problems=())
    set_frames(call, [replace(request, leftovers=(*frame.leftovers, *filter(None, others)))])


def _name_meant(call: TurnState, searches: Searches, question: Mapping[str, Any], own: OwnTable) -> object:
    """Of the row that the talk is about, or else of the latest. None if the caller has none."""
    held, table = call.before.topic, question["table"]
    if question["which"] == "in_hand":
        if own.contents and (given := values_of(held.fills, own.contents[1])):
            return given[0].value
        answers = searches.answers(held) if held.table == table else []
        if answers and not answers[0].query.counts and len(answers[0].rows) == 1:
            return answers[0].rows[0][own.column]
    by_date = (SlotValue(EXTREME, EXTREME, {"most": own.placed}),) if own.placed else ()
    rows = searches.answers(Topic(searches.topics.default, by_date, table=table))[0].rows
    return rows[-1][own.column] if rows else None
