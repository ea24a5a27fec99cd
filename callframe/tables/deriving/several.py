"""Derives the tables of a line that has several, or one that is closed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from callframe.domain.files import mistake
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import IdentifyEntry, LineFile
from callframe.tables.deriving.choices import ListedTable
from callframe.tables.deriving.combining import CombinedTables
from callframe.tables.deriving.copies import copy_path, replace_text, write_served
from callframe.tables.deriving.findings import Findings
from callframe.tables.deriving.line_plan import LinePlan, LineTable, TableError, plan_line
from callframe.tables.deriving.links import LinkError
from callframe.tables.deriving.relating import relate
from callframe.tables.deriving.relation_words import is_named, read_relations
from callframe.tables.deriving.templates import write_part
from callframe.tables.deriving.vocabulary import read_vocabulary
from callframe.tables.reading.grid import Sheet, column_key


def plan_listed(
    root: Path, line: LineFile, sheets: Mapping[str, Sheet], copies: Collection[str], language: str
) -> tuple[LinePlan, Findings]:
    """`sheets` are the tables that were read, and `copies` those that were read from their copies."""
    listed = {
        name: ListedTable(root, name, line.tables[name], sheet, name in copies, alone=False)
        for name, sheet in sheets.items()
    }
    tables = {name: LineTable(None, links=entry.links) for name, entry in line.tables.items()}
    for name, table in listed.items():
        entry = line.tables[name]
        tables[name] = LineTable(table.sheet, entry, table.choices(), entry.open, entry.links)
    own = line.identify.table if line.identify else None
    if line.identify and own:
        tables[own] = without_proofs(tables[own], line.identify.by, language)
    try:
        plan = plan_line(tables, read_vocabulary(language), own, line.apart)
    except LinkError as error:
        raise mistake(
            [root / LINE_FILE], ["tables", error.table, "links", error.header], str(error)
        ) from error
    except TableError as error:
        raise mistake([root / LINE_FILE], ["tables", error.table], str(error)) from error
    findings = Findings()
    for name, table in listed.items():
        if name in plan.tables:
            table.compare(plan.tables[name])
            findings.notes += [*table.findings.notes, *map(str, table.sheet.notes)]
        findings.mistakes += table.findings.mistakes
    return plan, findings


def without_proofs(table: LineTable, by: Collection[str], language: str) -> LineTable:
    """The line never tells what callers prove who they are by, except their name."""
    naming = read_relations(language).naming
    found = (table.sheet.find(header) for header in by if table.sheet and not is_named(naming, header))
    return replace(
        table, choices=replace(table.choices, exclude=[*table.choices.exclude, *filter(None, found)])
    )


def copied_headers(plan: LinePlan, name: str, identify: IdentifyEntry | None, language: str) -> list[str]:
    """Nothing is copied of a table that nobody may hear."""
    header, naming = plan.sheets[name].header, read_relations(language).naming
    if identify and name == identify.table:
        kept = set(map(column_key, [header[0], *plan.needed(name), *identify.by]))
        return [one for one in header if column_key(one) in kept or is_named(naming, one)]
    return [] if name in plan.closed and name not in plan.plans else plan.needed(name)


def write_tables(target: Path, line: LinePlan, title: str, language: str) -> None:
    if not line.tables:
        return
    vocabulary = read_vocabulary(language)
    relate(line, vocabulary)
    combined = CombinedTables(line, title, vocabulary)
    for name, text in combined.files():
        replace_text(target / name, text)
    write_part(target, "related", language, combined.part_variables())
    for plan in line.plans.values():
        keys = zip(*plan.keys.values(), strict=True)
        rows = [(number, (*values, *own)) for (number, values), own in zip(plan.rows, keys, strict=True)]
        header = [*(column.header for column in plan.columns), *plan.keys]
        write_served(copy_path(target, plan.table), header, rows, one_of_several=True)
