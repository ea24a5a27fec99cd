"""What the templates need to know of the rows that are a caller's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from callframe.slu.columns.spec import ASK, LIKE, NAME
from callframe.tables.deriving.facets import Facet
from callframe.tables.deriving.identity_columns import FactWords
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.plan import TablePlan
from callframe.tables.deriving.relating import QUANTITY

_UNDATED = ("state", "carrier", "tracking")


@dataclass(frozen=True)
class _Record:
    """A table whose rows are known by their numbers, as orders are."""

    table: str
    nouns: list[str]
    several: str
    words: str  # the cue of its nouns
    prefixes: list[str]  # ways to say the letters that all its numbers begin with
    status: dict[str, str]  # slots, by what they tell
    is_only: bool  # callers are identified by such a row, so each has just the one
    own: dict[str, Any]  # as `own_rows` in dialog.yaml has it


def own_variables(line: LinePlan, own: str, words: FactWords) -> dict[str, Any]:
    callers, private = line.plans[own], [plan for plan in line.tables.values() if plan.private]
    numbered = [plan for plan in private if plan.name.kind == "code" and not plan.name.points_to]
    own_row = callers.row_names[0]
    numbered = [callers] * (own_row != words.own_row) + numbered
    records = [_record(plan, plan is callers, private, words) for plan in numbered]
    fields = [facet for facet in callers.facets[1:] if facet.counts is None]
    tables = {record.table: record.own for record in records}
    tables[callers.table] = tables.get(callers.table, {}) | {"column": callers.name.column, "name": own_row}
    lines = [record.own["contents"][0] for record in records if record.own["contents"]]
    others = [plan for plan in private if not (plan is callers or plan.name.points_to or plan.table in lines)]
    return {
        "own": callers.table,
        "own_rows": tables,
        "records": records,
        "own_slots": [facet.slot for facet in fields],
        "private": [plan for plan in private if plan in numbered or plan in others],
        "fields": {
            facet.slot: said
            for facet in fields
            if (said := facet.words.get(NAME, []) + facet.words.get(LIKE, []))
        },
        "owed": next(iter(_amounts(fields, words.owed)), None),
    }


def _record(plan: TablePlan, is_only: bool, private: list[TablePlan], words: FactWords) -> _Record:
    status, fields = _status(plan, words), [facet for facet in plan.facets[1:] if facet.counts is None]
    dates = {facet.slot: facet.column for facet in fields if facet.kind == "date"}
    lines, link = next(
        (
            (other, facet.slot)
            for other in sorted(private, key=lambda one: not one.name.points_to)
            for facet in other.facets[1:]
            if facet.points_to == plan.table and other is not plan
        ),
        (None, None),
    )
    tells = {
        "status": list(status.values()),
        "sent": list(status.values()),
        "list": [status[role] for role in ("state", "delivered", "sent") if role in status][:1],
        "destination": [facet.slot for facet in fields if facet.kind == "place" and ASK in facet.words],
        "contents": [facet.slot for facet in fields if words.goods.search(facet.label)],
        "lines": [facet.slot for facet in (lines.facets if lines else ()) if QUANTITY in facet.senses],
    }
    own = {
        "column": plan.name.column,
        "placed": dates.get(status.get("placed", "")) or next(iter(dates.values()), None),
        # A status may say that an order is cancelled, which a blank date does not.
        "done": None if "state" in status else status.get("delivered") or status.get("sent"),
        "total": next(iter(_amounts(fields, words.total)), None),
        "tells": tells,
        "contents": lines and [lines.table, link],
    }
    nouns = words.sent_nouns if plan.nouns[0] == words.sent_nouns[0] else plan.nouns[:1]
    prefixes = [] if is_only else _prefixes(plan.row_names)
    return _Record(
        plan.table, nouns, plan.nouns[1], f"{plan.name.slug}_words", prefixes, status, is_only, own
    )


def _status(plan: TablePlan, words: FactWords) -> dict[str, str]:
    status: dict[str, str] = {}
    for role, pattern in words.status.items():
        fitting = (
            facet.slot
            for facet in plan.facets[1:]
            if (facet.kind == "date") != (role in _UNDATED) and pattern.search(facet.label)
        )
        if slot := next((slot for slot in fitting if slot not in status.values()), None):
            status[role] = slot
    return status


def _amounts(fields: list[Facet], label: re.Pattern[str]) -> list[str]:
    return [one.slot for one in fields if one.kind in ("money", "number") and label.search(one.label)]


def _prefixes(names: Sequence[str]) -> list[str]:
    letters = {re.sub(r"[^a-z]", "", re.split(r"\d", name.lower())[0]) for name in names}
    return [form for one in letters if one for form in (one, " ".join(one))] if len(letters) == 1 else []
