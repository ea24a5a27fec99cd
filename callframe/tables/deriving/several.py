"""Derives the tables of a line that has several, or one that is closed."""

from collections.abc import Collection, Mapping
from pathlib import Path

from callframe.domain.files import mistake
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import IdentifyEntry, LineFile
from callframe.tables.deriving.choices import ListedTable
from callframe.tables.deriving.combining import CombinedTables
from callframe.tables.deriving.copies import copy_path, replace_text, write_served
from callframe.tables.deriving.findings import Findings
from callframe.tables.deriving.identity_columns import IdentifyError, fact_columns
from callframe.tables.deriving.line_plan import LinePlan, LineTable, TableError
from callframe.tables.deriving.links import LinkError
from callframe.tables.deriving.own_rows import plan_for_callers
from callframe.tables.deriving.relating import relate
from callframe.tables.deriving.templates import write_part
from callframe.tables.deriving.vocabulary import read_vocabulary
from callframe.tables.reading.grid import Sheet


def plan_listed(
    root: Path,
    line: LineFile,
    sheets: Mapping[str, Sheet],
    copies: Collection[str],
    language: str,
    kept_slots: tuple[str, ...] = (),
) -> tuple[LinePlan, Findings]:
    """`sheets` are the tables that were read, and `copies` those that were read from their copies."""
    listed = {
        name: ListedTable(root, name, line.tables[name], sheet, name in copies, alone=False)
        for name, sheet in sheets.items()
    }
    tables = {name: LineTable(None, links=entry.links) for name, entry in line.tables.items()}
    for name, table in listed.items():
        entry = line.tables[name]
        tables[name] = LineTable(table.sheet, entry, table.choices(kept_slots), entry.open, entry.links)
    try:
        plan = plan_for_callers(tables, read_vocabulary(language), line.identify, line.apart)
    except IdentifyError as error:
        raise mistake([root / LINE_FILE], ["identify", error.key], str(error)) from error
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


def copied_headers(plan: LinePlan, name: str, identify: IdentifyEntry | None, language: str) -> list[str]:
    """Nothing is copied of a table that nobody may hear."""
    sheet = plan.sheets[name]
    if identify and name == identify.table:
        facts = (header for fact in fact_columns(sheet, identify.by, language) for header in fact.headers)
        kept = {sheet.header[0], *plan.needed(name), *facts}
        return [one for one in sheet.header if one in kept]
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
        write_served(copy_path(target, plan.table), *plan.served(), one_of_several=True)
