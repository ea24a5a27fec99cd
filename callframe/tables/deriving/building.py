"""Derives a domain's files from its line.yaml and its data."""

from pathlib import Path

from callframe.domain.files import mistake
from callframe.domain.folder import LINE_FILE, SHIPPED, Folder, find_folder
from callframe.domain.line_file import LineFile, Source, TableEntry
from callframe.errors import CallframeError, DomainError
from callframe.tables.deriving.choices import ListedTable
from callframe.tables.deriving.copies import (
    FAQ_COPY,
    FEED_COPY,
    copy_path,
    replace_text,
    write_served,
)
from callframe.tables.deriving.departments import write_departments
from callframe.tables.deriving.diary.part import derive_diary
from callframe.tables.deriving.faq import write_faq, write_faq_domain
from callframe.tables.deriving.findings import Findings, at_source
from callframe.tables.deriving.forms import MESSAGE, kept_slots, plan_forms, write_forms
from callframe.tables.deriving.identity import derive_identity
from callframe.tables.deriving.orders import write_order
from callframe.tables.deriving.plan import TablePlan
from callframe.tables.deriving.several import plan_listed, write_tables
from callframe.tables.deriving.templates import render_folder
from callframe.tables.deriving.timetable import read_timetable, write_timetable
from callframe.tables.deriving.transit import ReadFeed
from callframe.tables.deriving.vocabulary import header_words, read_vocabulary
from callframe.tables.faq import FAQ_FILE, faq_sheet
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import read_table
from callframe.util.progress import note

NOTHING_OPEN = (
    "every table is closed: give one `open: true`, or let callers prove who they are with `identify`"
)


def title_of(root: Path) -> str:
    return " ".join(header_words(root.resolve().name)).capitalize()


def derive(target: Path, folder: Folder, line: LineFile, files: dict[str, Path]) -> None:
    root, title, findings = folder.root, line.name or title_of(folder.root), Findings()
    plan, faq, plans = None, None, dict[str, TablePlan]()
    forms = plan_forms(root, line, folder.language)
    kept = kept_slots(line, forms)
    if line.is_related:
        sheets = {
            name: read_listed(root, name, one, files[name])
            for name, one in line.tables.items()
            if name in files
        }
        copies = [name for name in sheets if files[name] != line.tables[name].original(root)]
        plan, findings = plan_listed(root, line, sheets, copies, folder.language, kept)
        plans = plan.tables
        write_tables(target, plan, title, folder.language)
    for name, entry in () if plan else line.tables.items():
        sheet = read_listed(root, name, entry, files[name])
        table = ListedTable(root, name, entry, sheet, files[name] != entry.original(root))
        if entry.like:
            notes = _derive_timetable(target, table, entry, title, folder.language)
        else:
            plans[name], notes = table.plan(folder.language, kept), table.sheet.notes
            _write_table(target, plans[name], title, folder.language)
        findings = Findings(table.findings.mistakes, [*table.findings.notes, *map(str, notes)])
    if line.faq:
        faq = faq_sheet(read_listed(root, FAQ_COPY, line.faq, files[FAQ_COPY]))
        if files[FAQ_COPY].resolve() != (root / FAQ_FILE).resolve():  # that one is read where it is
            write_faq(target, faq)
            findings.notes += map(str, faq.notes)
    if line.transit:
        feed = ReadFeed(files[FEED_COPY], folder.language)
        feed.write_domain(target, title)
        findings.notes += feed.notes
    has_tables = bool(plan.tables if plan else line.tables or line.transit)
    if not has_tables:
        if not line.has_faq and not line.transacts:
            raise mistake([root / LINE_FILE], ["tables"], NOTHING_OPEN)
        read_vocabulary(folder.language)
        write_faq_domain(target, faq, title, folder.language)
    if line.book:
        findings.notes += derive_diary(target, folder, line, plan)
    if plan and line.identify:
        found = derive_identity(target, folder, line, plan)
        findings = Findings(findings.mistakes + found.mistakes, findings.notes + found.notes)
    write_forms(target, forms, line, has_tables, folder.language)
    write_order(target, root, forms, line, plans, folder.language)
    if any(form.name == MESSAGE for form in forms):
        write_departments(target, line, folder.language)
    findings.save(target)
    for problem in findings.mistakes:
        note(problem)


def _derive_timetable(
    target: Path, table: ListedTable, entry: TableEntry, title: str, language: str
) -> list[DomainError]:
    """It gives the notes on the table's cells."""
    find_folder(str(SHIPPED / str(entry.like)), language)
    sheet = table.visible()
    write_timetable(target, str(entry.like), read_timetable(sheet, entry), title)
    return sheet.notes


def _write_table(target: Path, plan: TablePlan, title: str, language: str) -> None:
    for name, text in render_folder(plan, title or plan.nouns[1], language):
        replace_text(target / name, text)
    write_served(copy_path(target, plan.table), *plan.served())


def read_listed(root: Path, name: str, source: Source, file: Path) -> Sheet:
    try:
        sheet = tidy(read_table(str(file), source.table, preferred=name))
    except DomainError:
        raise
    except CallframeError as error:
        raise at_source(root, name, str(error)) from error
    if (original := source.original(root)) and not original.is_file():
        sheet.notes.append(at_source(root, name, f"{original} is not there, so the line answers from {file}"))
    return sheet
