"""Plans a line that identifies callers, so that it never tells the facts that they prove it by."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from callframe.domain.line_file import ColumnEntry, IdentifyEntry
from callframe.tables.deriving.identity_columns import (
    FactColumn,
    IdentifyError,
    fact_columns,
    read_fact_words,
)
from callframe.tables.deriving.line_plan import LinePlan, LineTable, plan_line
from callframe.tables.deriving.plan import CALLER
from callframe.tables.deriving.relation_words import is_named, noun_of, read_relations
from callframe.tables.deriving.vocabulary import TableVocabulary
from callframe.tables.reading.grid import column_key

A_PROOF = "callers prove who they are by it"


def plan_for_callers(
    tables: Mapping[str, LineTable],
    vocabulary: TableVocabulary,
    identify: IdentifyEntry | None,
    apart: Collection[str],
) -> LinePlan:
    if not identify or not (sheet := tables[own := identify.table].sheet):
        return plan_line(tables, vocabulary, None, apart)
    if not sheet.rows:
        raise IdentifyError("table", f"{own} has no rows, so nobody could be identified")
    facts = fact_columns(sheet, identify.by, vocabulary.language)
    words, table = read_fact_words(vocabulary.language), tables[own]
    # The caller's own row is called the same for everybody, since their name may be one of the facts.
    header = next(one for one in (words.own_header, f"{words.own_header} {own}") if not sheet.find(one))
    noun = table.choices.noun or noun_of(own, vocabulary)
    is_order = is_named(read_relations(vocabulary.language).numbered, noun)
    name = words.own_record % noun if is_order else words.own_row
    rows = [(line, [*cells, name]) for line, cells in sheet.rows]
    listed = {**table.choices.listed, column_key(header): ColumnEntry(kind="category")}
    table = replace(
        table,
        sheet=replace(sheet, header=[*sheet.header, header], rows=rows),
        choices=replace(table.choices, name=header, listed=listed),
    )
    proofs = [header for fact in facts for header in fact.headers]
    tables = {**tables, own: _without(table, proofs)}
    plan = plan_line(tables, vocabulary, own, apart)
    if copies := {name: found for name in plan.plans if (found := _copies_of(facts, own, name, plan))}:
        tables = {name: _without(one, copies.get(name, [])) for name, one in tables.items()}
        plan = plan_line(tables, vocabulary, own, apart)
    for name, headers in (copies | {own: proofs}).items():
        if name in plan.plans:
            plan.plans[name].left_out |= dict.fromkeys(headers, A_PROOF)
    plan.sheets[own] = sheet
    return plan


def _without(table: LineTable, headers: list[str]) -> LineTable:
    return replace(table, choices=replace(table.choices, exclude=[*table.choices.exclude, *headers]))


def _copies_of(facts: list[FactColumn], own: str, name: str, line: LinePlan) -> list[str]:
    """The columns that mostly repeat a fact of the row's owner, as an order's postcode may."""
    plan, sheet = line.plans[name], line.sheets[name]
    if not plan.private:
        return []
    callers = line.plans[own].keys[CALLER]
    on_file = [dict(zip(callers, fact.cells, strict=True)) for fact in facts]

    def repeats(header: str) -> bool:
        cells = [pair for pair in zip(plan.keys[CALLER], sheet.cells(header), strict=True) if pair[1]]
        return any(2 * sum(one.get(key) == cell for key, cell in cells) > len(cells) for one in on_file)

    served = (column.header for column in plan.columns if column.header != plan.name.header)
    return [header for header in served if header in sheet.header and repeats(header)]
