"""What the templates need to know of the rows that are a caller's own."""

from dataclasses import dataclass
from typing import Any

from callframe.slu.columns.spec import LIKE, NAME
from callframe.tables.deriving.identity_columns import FactWords
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.plan import TablePlan

_UNDATED = ("state", "carrier", "tracking")


@dataclass(frozen=True)
class _Record:
    """A table whose rows are known by their numbers, as orders are."""

    table: str
    nouns: list[str]
    status: dict[str, str]  # slots, by what they tell
    is_only: bool  # callers are identified by such a row, so each has just the one
    contents: list[str] | None  # the table of its lines, and their slot that names it


def own_variables(line: LinePlan, own: str, words: FactWords) -> dict[str, Any]:
    callers, private = line.plans[own], [plan for plan in line.tables.values() if plan.private]
    numbered = [plan for plan in private if plan.name.kind == "code" and not plan.name.points_to]
    own_row = callers.row_names[0]
    numbered = [callers] * (own_row != words.own_row) + numbered
    records = [_record(plan, plan is callers, private, words) for plan in numbered]
    fields = [facet for facet in callers.facets[1:] if facet.counts is None]
    tables: dict[str, Any] = {callers.table: {"column": callers.name.column, "name": own_row}}
    for plan, record in zip(numbered, records, strict=True):
        placed = record.status.get("placed") or next(
            (one.slot for one in plan.facets if one.kind == "date"), None
        )
        keys = {"placed": placed, "status": list(record.status.values()), "contents": record.contents}
        tables[plan.table] = tables.get(plan.table, {"column": plan.name.column}) | keys
    return {
        "own": callers.table,
        "own_rows": tables,
        "records": records,
        "own_slots": [facet.slot for facet in fields],
        "private": numbered,
        "fields": {
            facet.slot: said
            for facet in fields
            if (said := facet.words.get(NAME, []) + facet.words.get(LIKE, []))
        },
        "owed": next(
            (one.slot for one in fields if one.kind in ("money", "number") and words.owed.search(one.label)),
            None,
        ),
    }


def _record(plan: TablePlan, is_only: bool, private: list[TablePlan], words: FactWords) -> _Record:
    status: dict[str, str] = {}
    for role, pattern in words.status.items():
        fitting = (
            facet.slot
            for facet in plan.facets[1:]
            if (facet.kind == "date") != (role in _UNDATED) and pattern.search(facet.label)
        )
        if slot := next((slot for slot in fitting if slot not in status.values()), None):
            status[role] = slot
    lines = (
        [other.table, facet.slot]
        for other in sorted(private, key=lambda one: not one.name.points_to)
        for facet in other.facets[1:]
        if facet.points_to == plan.table and other is not plan
    )
    nouns = [
        plan.nouns[0],
        *(words.sent_nouns if "sent" in status and plan.nouns[0] == words.sent_nouns[0] else ()),
    ]
    return _Record(plan.table, nouns, status, is_only, next(lines, None))
