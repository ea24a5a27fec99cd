"""Searches stored calls, without reading any turn's record."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, func, select

from callframe.db.store.calls.callers import matching_callers
from callframe.db.store.core import Store
from callframe.db.store.summaries import folded, plain_words
from callframe.db.store.tables import calls, turn_summaries, turns
from callframe.errors import CallframeError

MAX_TERMS = 12
UNFINISHED = "unfinished"  # as an ending
ANY_WIZARD, NO_WIZARD = "any", "none"  # as a mode

_QUOTES = '"“”„‟«»\N{FULLWIDTH QUOTATION MARK}'
_TERM = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|([^\s{_QUOTES}]+)")
_call, _turn = calls.c, turn_summaries.c


@dataclass(frozen=True)
class CallSearch:
    """What is asked of turns has to hold for one and the same turn of a call."""

    words: str = ""  # each must be in the transcript; quotation marks keep some together
    act: str | None = None
    reliability: int | None = None
    rejected: bool = False
    misunderstood: bool = False
    wizard: str | None = None
    mode: str | None = None  # the wizard's
    since: datetime | None = None
    until: datetime | None = None  # not included
    line: str | None = None
    caller: str | None = None
    condition: str | None = None
    ending: str | None = None


@dataclass(frozen=True)
class SearchHit:
    call: Row[Any]
    turn: Row[Any] | None  # the first that fits the search, or else the first with words
    rejections: int
    has_wizard: bool


def find_calls(store: Store, search: CallSearch, skip: int, limit: int) -> tuple[list[SearchHit], int]:
    """Some of the calls that fit, the newest first, and how many fit."""
    of_turn = _of_turn(search)
    with store.transaction("read") as connection:
        fitting = select(_call.id, func.count().over()).where(*_of_call(connection, search))
        if of_turn:
            fitting = fitting.where(_call.id.in_(select(_turn.call_id).where(*of_turn)))
        newest = fitting.order_by(_call.started_at.desc(), _call.id).offset(skip).limit(limit)
        page = connection.execute(newest).all()
        ids = [call_id for call_id, _ in page]
        kept = {call.id: call for call in connection.execute(calls.select().where(_call.id.in_(ids)))}
        fits = and_(*of_turn or [_turn.heard])
        query = select(turn_summaries, fits.label("fits")).where(_turn.call_id.in_(ids))
        rows = connection.execute(query.order_by(_turn.call_id, _turn.number))
        by_call = {call_id: list(own) for call_id, own in groupby(rows, lambda row: row.call_id)}
    found = [_hit(kept[call_id], by_call.get(call_id, [])) for call_id in ids if call_id in kept]
    return found, page[0][1] if page else 0


def choices(store: Store) -> dict[str, list[str]]:
    """The values that there are to search for."""
    columns = {
        "line": _call.line,
        "act": turns.c.act,
        "condition": _call.condition,
        "ending": _call.end_reason,
        "wizard": _turn.wizard,
    }
    return {
        name: sorted(store.scalars(select(column).where(column > "").distinct()))
        for name, column in columns.items()
    }


def _hit(call: Row[Any], summaries: list[Row[Any]]) -> SearchHit:
    return SearchHit(
        call,
        next((turn for turn in summaries if turn.fits), None),
        sum(turn.rejected for turn in summaries),
        any(turn.wizard_mode for turn in summaries),
    )


def _of_turn(search: CallSearch) -> list[ColumnElement[bool]]:
    mode = None if search.mode in (ANY_WIZARD, NO_WIZARD) else search.mode
    equal = {
        "act": search.act,
        "reliability": search.reliability,
        "wizard": search.wizard,
        "wizard_mode": mode,
    }
    conditions: list[ColumnElement[bool]] = [_turn[name] == value for name, value in equal.items() if value]
    if search.reliability:
        conditions.append(_turn.heard)
    if search.rejected:
        conditions.append(_turn.rejected)
    if search.misunderstood:
        conditions.append(_turn.misunderstood)
    if search.mode == ANY_WIZARD:
        conditions.append(_turn.wizard_mode > "")
    return conditions + _of_words(search.words)


def _of_words(words: str) -> list[ColumnElement[bool]]:
    typed = [phrase or word for phrase, word in _TERM.findall(words)]
    column, terms = _turn.folded, set(map(folded, typed)) - {""}
    if not terms:  # punctuation counts when there is nothing else
        column, terms = _turn.words, set(map(plain_words, typed)) - {""}
    if len(terms) > MAX_TERMS:
        raise CallframeError(f"search for at most {MAX_TERMS} words, or put them in quotation marks")
    longest_first = sorted(terms, key=len, reverse=True)  # they are the likeliest to rule a turn out
    return [column.contains(term, autoescape=True) for term in longest_first]


def _of_call(connection: Connection, search: CallSearch) -> list[ColumnElement[bool]]:
    equal = {"line": search.line, "condition": search.condition}
    conditions = [_call[name] == value for name, value in equal.items() if value]
    if search.since:
        conditions.append(_call.started_at >= search.since)
    if search.until:
        conditions.append(_call.started_at < search.until)
    if search.caller:
        conditions.append(_call.caller.in_(matching_callers(connection, search.caller)))
    if search.ending:
        conditions.append(_call.end_reason == (None if search.ending == UNFINISHED else search.ending))
    if search.mode == NO_WIZARD:
        conditions.append(_call.id.not_in(select(_turn.call_id).where(_turn.wizard_mode > "")))
    return conditions
