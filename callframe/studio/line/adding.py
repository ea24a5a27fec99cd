"""Gives an uploaded file its keys in line.yaml, by the same reading and privacy review as `callframe new`."""

from contextlib import suppress
from pathlib import Path

from callframe.domain.cell_notation import CellStyle
from callframe.domain.files import read_spec
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import HIDDEN, LineFile
from callframe.errors import CallframeError
from callframe.studio.line.edits import Edit, book_from_sheet
from callframe.studio.line.keys import put
from callframe.studio.line.reviewing import read_sheets
from callframe.studio.line.uploads import is_upload, require_plain_tables
from callframe.studio.line.wording import spaced
from callframe.studio.line.yaml_text import Data
from callframe.tables.deriving.diary.listing import NewDiary, looks_like_slots
from callframe.tables.deriving.links import stated_form
from callframe.tables.deriving.listing import NewTables
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.deriving.several import plan_listed
from callframe.tables.deriving.sources import Sources, SourceSheet, read_sources
from callframe.tables.deriving.transit import ReadFeed
from callframe.tables.deriving.vocabulary import read_vocabulary
from callframe.tables.reading.grid import Sheet
from callframe.tables.reading.source import is_database, read_table
from callframe.transit.feed import is_feed


def add_file(edit: Edit, path: Path) -> str:
    """A file takes the place of the table that the form names, or that has its name. It says what it did."""
    data, origin = edit.data, path.relative_to(edit.root).as_posix()
    if is_feed(path):
        agency = ReadFeed(path, edit.language).agency
        if data.get("tables") or data.get("book") or edit.text("table"):
            raise CallframeError(
                "a timetable needs a line with no tables and no bookings: remove those first"
            )
        data["transit"] = {"from": origin}
        put(data, ("name",), data.get("name") or agency)
        return f"{path.name} is a timetable."
    written = {key: edit.text(key) for key in ("date_order", "decimal") if edit.text(key)}
    said, ((tables, faq), main) = [], _read(path, edit.language, CellStyle.model_validate(written))
    if replaced := edit.text("table"):
        tables = {replaced: _successor(replaced, edit.table(replaced).get("table") or main, tables, path)}
    elif faq:
        said.append(f"{path.name} {'replaces the' if 'faq' in data else 'has'} questions and answers.")
        data["faq"] = {"from": origin} | ({"table": faq.sheet.name} if faq.sheet.name else {})
    if tables and "transit" in data:
        raise CallframeError("a line with a timetable can have questions and answers, but no table")
    added = []
    for name, (_, sheet, of_database) in tables.items():
        is_new = name not in data.setdefault("tables", {})
        entry = data["tables"].setdefault(name, {})
        for key, value in {"from": origin, "table": sheet.name, "copied": None}.items():
            put(entry, (key,), value)
        entry |= written
        if not is_new:
            said.append(f"{path.name} replaces the table “{spaced(name)}”.{_fit(entry, sheet, edit, name)}")
        elif "book" not in data and looks_like_slots(sheet, edit.language):
            book_from_sheet(edit, name)
            said.append(f"“{spaced(name)}” is a sheet of slots that callers can book.")
        else:
            if sheet.name != main and not of_database:  # a second sheet is often the owner's own
                entry["open"] = False
            added.append(f"“{spaced(name)}”")
    if added:
        said.append(f"{path.name} has the table{'s' * (len(added) > 1)} {', '.join(added)}.")
    return " ".join(said)


def state_inferred(root: Path, data: Data, language: str) -> None:
    """Writes down what no later file may change: which tables are closed, and what marks a slot as taken.

    `root` is where `data` is staged. Unlike `new`, it does not take a line's only table to be open,
    since files come one at a time.
    """
    line = read_spec([root / LINE_FILE], LineFile)
    uploaded = [name for name, entry in line.tables.items() if is_upload(entry.origin)]
    if not uploaded and not line.is_related:
        return
    plan, _ = plan_listed(root, line, read_sheets(root, line), [], language)
    for name in plan.closed:
        data["tables"][name].setdefault("open", False)
    for link in (link for link in plan.links if link.table in uploaded):
        data["tables"][link.table].setdefault("links", {}).setdefault(*stated_form(link, plan.sheets))
    for name in line.apart if line.book and not line.book.columns else ():
        diary = NewDiary(plan, name, line.tables[name], language, line.timezone)
        data["book"]["columns"] = diary.entry(name)["columns"]


def _read(path: Path, language: str, style: CellStyle) -> tuple[Sources, str | None]:
    """Every table of a database or a workbook, and the name of a workbook's fullest sheet."""
    if is_database(str(path)):
        require_plain_tables(path)
        tables, faq = _with_rows(read_sources([str(path)], [], language), path)
        if len(tables) > 1:
            planned = NewTables(tables, style, OwnerChoices(), read_vocabulary(language), None, ())
            tables = {name: tables[name] for name in planned.in_order(named=False)}
        return Sources(tables, faq), None
    main = read_table(str(path), None)
    names = [main.name] if main.name and main.others else []
    for name in main.others:
        with suppress(CallframeError):
            sheet = read_table(str(path), name)
            names += [name] * (bool(sheet.rows) and len(sheet.header) > 1)
    return _with_rows(read_sources([str(path)], names, language), path), main.name


def _with_rows(sources: Sources, path: Path) -> Sources:
    if not all(one.sheet.rows for one in sources.tables.values()):
        raise CallframeError(f"{path.name} has no table: it needs a row of headings, and rows below it")
    return sources


def _successor(name: str, title: str | None, tables: dict[str, SourceSheet], path: Path) -> SourceSheet:
    """Of several, it never guesses: another's rows would be heard by all who may hear this one's."""
    if not tables:
        raise CallframeError(f"{path.name} has questions and answers, and no table")
    found = [one for one in tables.values() if one.sheet.name == title or len(tables) == 1]
    if not found and name not in tables:
        raise CallframeError(f"{path.name} has several tables, and none is called “{title or spaced(name)}”")
    return found[0] if found else tables[name]


def _fit(entry: Data, sheet: Sheet, edit: Edit, name: str) -> str:
    """Forgets the columns that have gone. If one was private, a new one may be it under another name."""
    before = edit.review.tables[name].columns
    gone = [one for one in before if not sheet.find(one.header)]
    for header in [header for header in entry.get("columns", {}) if not sheet.find(header)]:
        put(entry, ("columns", header), None)
    for headers in [one for one in entry.get("links", {}) if not all(map(sheet.find, one.split(", ")))]:
        put(entry, ("links", headers), None)
    if not sheet.find(entry.get("name_column", "")):
        put(entry, ("name_column",), None)
    known = {sheet.find(one.header) for one in before}
    new = [header for header in sheet.header if header not in known]
    if not new or not any(one.why_off for one in gone):
        return ""
    entry.setdefault("columns", {}).update({header: {"kind": HIDDEN} for header in new})
    return (
        f" A private column has gone, so the new ones are hidden until you say otherwise: {', '.join(new)}."
    )
