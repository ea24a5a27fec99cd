"""A study's task cards, and whether a call found out what its card asked for."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from callframe.turn import TurnRecord

_UPPER, _LOWER = {"under", "at_most", "to"}, {"over", "at_least", "from"}  # the limits of amounts and times


class TaskCard(BaseModel):
    """What a participant is shown, and what a call is checked against."""

    goal: str
    facts: list[tuple[str, str]]  # labels and values
    solution: list[str]  # turns that achieve it
    intents: list[str]  # any of which answers it
    slots: dict[str, Any]
    column: str  # that the rows of its answer have; their identity, if `rows` lists them
    rows: list[str] = []
    asked: list[str] = []  # the slots that say what to tell of the rows, not which rows
    follow_up: dict[str, str] = {}


def check_call(card: TaskCard, records: Sequence[TurnRecord]) -> bool | None:
    """None if only a person can tell, since a wizard replied in words of their own."""
    heard = [record for record in records if (record.get("wizard") or {}).get("mode") != "reply"]
    if any(_achieves(card, record) for record in heard):
        return True
    return False if len(heard) == len(records) else None


def _achieves(card: TaskCard, record: TurnRecord) -> bool:
    """An answer for which each of the card's facts was asked, or else is borne out by the rows."""
    rows, state = record["rows"], record["state"]
    if record["act"] != "answer" or not rows or card.column not in rows[0]:
        return False
    if state.get("task") not in card.intents or not _covers(record["slots"], card.follow_up):
        return False
    if not _covers(state, {slot: card.slots[slot] for slot in card.asked}):
        return False
    rows_fit = record["row_count"] == len(rows) and all(
        str(row.get(card.column)) in card.rows for row in rows
    )
    return all(
        _is_asked(state.get(slot), fact) or (rows_fit and _is_borne_out(rows, state.get(slot), fact))
        for slot, fact in card.slots.items()
        if slot not in card.asked
    )


def _is_asked(given: Any, fact: Any) -> bool:
    """And not as one choice among others, as Friday is in "on weekdays"."""
    choices = [one for one in _each(given) if not (isinstance(one, dict) and ("not" in one or _limits(one)))]
    return _covers(given, fact) and all(any(_covers(one, part) for part in _each(fact)) for one in choices)


def _is_borne_out(rows: Sequence[TurnRecord], given: Any, fact: Any) -> bool:
    """By rows that are among the card's own.

    That alone is not enough, since one row serves many requests, as one that holds on every day does.
    A value has to stand in the rows, or else the one asked for in its place, such as a part of a town.
    A limit holds for them, unless they were chosen by the opposite one.
    """
    if limits := _limits(fact):
        asked = _limits(given)
        return not asked or any(limits & side and asked & side for side in (_UPPER, _LOWER))
    values = [fact] if given is None else [fact, given]
    return any(all(part in row.values() for part in _each(value) for row in rows) for value in values)


def _limits(value: Any) -> set[str]:
    return {key for part in _each(value) if isinstance(part, dict) for key in part} & (_UPPER | _LOWER)


def _each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _covers(given: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return all(_covers(given, part) for part in wanted)
    if isinstance(given, list):
        return any(_covers(part, wanted) for part in given)
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(_covers(given.get(key), part) for key, part in wanted.items())
    return bool(given == wanted)
