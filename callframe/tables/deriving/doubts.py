"""The guesses in a plan that its owner should look at, each with the key of line.yaml that settles it."""

from collections.abc import Iterator, Mapping, Sequence

from callframe.domain.cell_notation import notation
from callframe.tables.deriving.facets import FIGURES, NAMED_KINDS
from callframe.tables.deriving.inference import CellSample, InferredColumn
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.links import stated_form
from callframe.tables.deriving.plan import OwnerChoices, TablePlan
from callframe.tables.deriving.vocabulary import TableVocabulary, listed
from callframe.tables.reading.grid import Sheet, column_key
from callframe.tables.reading.numbers import is_inexact, split_number

_ZONE = "The time zone. The line goes by this machine's clock; set `timezone`."
_TIMED = ("time", "hours", "date", "weekday")


def doubts_of(
    plan: TablePlan, sheet: Sheet, choices: OwnerChoices, timezone: str | None, vocabulary: TableVocabulary
) -> Iterator[str]:
    spec, name = vocabulary.spec, plan.name
    if not choices.noun and plan.nouns[0] in (spec.default_noun, *listed(spec.weak_nouns)):
        yield f"What a row is called. The line says {plan.nouns[0]!r}; set `row`."
    if not choices.name and name.header in sheet.header and 2 * len(name.values) < len(plan.rows):
        yield f"Whether {name.header} names a row, since many rows share one; set `name_column`."
    for place, column in ((at, one) for at, one in enumerate(plan.columns) if one.header in sheet.header):
        if column_key(column.header) not in map(column_key, choices.kinds) and column.header != name.header:
            cells = ["" if is_inexact(cell) else cell for cell in sheet.cells(column.header)]
            read = [values[place] for _, values in plan.rows]
            yield from _of_column(column, cells, read, plan)
        if column.header != name.header and not any(map(vocabulary.is_real, column.label.split())):
            yield f"What callers call {column.header}; give it `also`."
    if not timezone and any(facet.kind in _TIMED for facet in plan.facets):
        yield _ZONE


def doubts_of_several(
    line: LinePlan, choices: Mapping[str, OwnerChoices], timezone: str | None, vocabulary: TableVocabulary
) -> Iterator[str]:
    for link in (link for link in line.links if link.guessed):
        header, parent = stated_form(link, line.sheets)
        yield f"{link.table}: Whether {header} points to {parent}; if not, make that `false` in its `links`."
    for name, plan in line.tables.items():
        yield from (
            f"{name}: {doubt}"
            for doubt in doubts_of(plan, line.sheets[name], choices[name], "any", vocabulary)
        )
    if not timezone and any(facet.kind in _TIMED for plan in line.tables.values() for facet in plan.facets):
        yield _ZONE


def _of_column(
    column: InferredColumn, cells: list[str], read: Sequence[object], plan: TablePlan
) -> Iterator[str]:
    header, units = column.header, [facet.said_unit for facet in plan.facets if facet.header == column.header]
    filled = [
        value
        for cell, value in zip(cells, read, strict=True)
        if cell and cell.lower() not in notation().empty
    ]
    if column.kind not in NAMED_KINDS and None in filled:
        yield f"Whether {header} is of the kind {column.kind}: {filled.count(None):,} of its cells are not."
    elif column.kind == "category" and CellSample(cells).share(split_number) >= 0.5:
        yield f"Whether {header} holds numbers. It is read as words, so callers cannot compare by it."
    if column.kind == "money" and not any(units):
        yield f"The currency of {header}; give it a `unit`, such as dollar."
    elif column.kind in FIGURES and not column.unit and any(units) and _is_measured(header, plan):
        yield f"The unit of {header}. The line says {units[0]}; give it a `unit`."


def _is_measured(header: str, plan: TablePlan) -> bool:
    return any(facet.measure and facet.form != "tally" for facet in plan.facets if facet.header == header)
