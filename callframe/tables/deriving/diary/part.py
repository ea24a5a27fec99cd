"""Writes the layer of a derived folder for `book` in line.yaml."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from callframe.domain.book_entry import BookEntry
from callframe.domain.departments import read_hours
from callframe.domain.files import mistake, read_text
from callframe.domain.folder import COMMON, LINE_FILE, PARTS, SLOT_BOOKING, TRANSACTING, Folder
from callframe.domain.line_file import HIDDEN, LineFile, TableEntry
from callframe.tables.deriving.copies import copy_path, csv_text, replace_text
from callframe.tables.deriving.diary.choices import choices_of
from callframe.tables.deriving.diary.grids import unfolded
from callframe.tables.deriving.diary.roles import SheetWords, find_roles, is_all, read_sheet_words
from callframe.tables.deriving.diary.slots import Slots, read_slots
from callframe.tables.deriving.facets import slug_of
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.links import parent_rows
from callframe.tables.deriving.templates import write_part
from callframe.tables.deriving.vocabulary import header_words
from callframe.tables.reading.grid import Sheet

PART = "slots"  # parts are layered by name, and this one's keywords must be tried before the tables'
TABLE, PARTY = "diary_slots", "people"
FIELDS = ("day", "clock", "hours", "minutes", "capacity", "seats", "price", "id")
WEEKLY_DAYS_AHEAD, SHEET_DAYS_AHEAD = 90, 3660
_OF_TIME = ("date", "calendar", "time")  # types of column
_A_MONDAY = date(2024, 1, 1)


def read_booked_table(
    plan: LinePlan, name: str, entry: TableEntry, book: BookEntry, language: str, zone: str | None
) -> tuple[Slots, dict[str, str]]:
    """With each column's role. A key to an open table stands for that row's name."""
    sheet, words = plan.sheets[name], read_sheet_words(language)
    stated = {header: "ignored" for header, column in entry.columns.items() if column.kind == HIDDEN}
    for link in (link for link in plan.links if link.table == name and len(link.headers) == 1):
        if (parent := plan.tables.get(link.parent)) and not parent.private:
            names = ("" if at is None else parent.row_names[at] for at in parent_rows(link, plan.sheets))
            sheet = _with_cells(sheet, link.headers[0], names)
    roles = find_roles(sheet, book.columns, words)
    # Hiding the column of patients' names must not free their slots.
    roles |= {
        one: "ignored"
        for one in map(sheet.find, stated)
        if one and roles[one] in ("who", "where", "what", "price", "id")
    }
    return read_slots(*unfolded(sheet, roles, words), entry, words, zone), roles


def derive_diary(target: Path, folder: Folder, line: LineFile, plan: LinePlan | None) -> list[str]:
    """It gives the notes on the sheet. The rest of the derived folder must be written already."""
    book, words = line.book, read_sheet_words(folder.language)
    assert book
    entry, notes = line.tables.get(book.table or ""), list[str]()
    if plan and book.table and entry:
        slots, _ = read_booked_table(plan, book.table, entry, book, folder.language, line.timezone)
        notes += map(str, plan.sheets[book.table].notes)
    else:
        slots = _weekly_slots(folder.root, book, words)
    frames = _declared(target)
    used = {*FIELDS, "left", "starts", *frames["slots"], *frames["columns"]}
    choices = list(choices_of(slots, entry, words, used, folder.language))
    rows = ([*map(row.get, FIELDS), *row["choices"]] for row in slots.rows)
    header = [*FIELDS, *(f"by_{choice.slot}" for choice in choices)]
    replace_text(copy_path(target / PARTS / PART, TABLE), csv_text([header, *rows]))
    counts_people = PARTY in book.ask
    largest = max(row.get("seats") or row["capacity"] for row in slots.rows)
    noun = book.noun or (entry and entry.row) or words.nouns["party" if counts_people else "one"]
    diary = {
        "name": book.diary or book.table or PART,
        "lookup": TABLE,
        "by": [choice.slot for choice in choices],
        "services": [choice.slot for choice in choices if choice.kind == "what"],
        "length": book.length,
        "every": book.every,
        "closed": [[str(first), str(last)] for first, last in book.closed],
        "days_ahead": book.days_ahead
        or (WEEKLY_DAYS_AHEAD if slots.rows[0].get("hours") else SHEET_DAYS_AHEAD),
        "headers": {header.lower(): field for header, field in slots.headers.items()}
        | {
            header.lower(): choice.slot
            for header, choice in zip(slots.choices, choices, strict=True)
            if entry
        },
    }
    variables: dict[str, Any] = {
        "diary": diary,
        "ask": book.ask,
        "most": book.largest_party or (max(largest, 1) if book.table or counts_people else 1),
        "choices": choices,
        "service": None if diary["services"] or not plan else _listed_service(plan, words, used),
        "noun": " ".join(header_words(noun)),
        "currency": words.currencies.get(slots.currency or ""),
        "has_prices": any(row.get("price") is not None for row in slots.rows),
        "alike": words.alike,
        "has_tables": bool(plan.tables if plan else line.tables),
        "tables_have_times": any(column.get("type") in _OF_TIME for column in frames["columns"].values()),
        "has_faq": line.has_faq,
    }
    write_part(target, PART, folder.language, variables)
    return notes


def _listed_service(plan: LinePlan, words: SheetWords, used: set[str]) -> dict[str, str] | None:
    """The names in a price list of services. A caller may give one with a booking, which keeps it."""
    for name in (table.name for table in plan.tables.values() if not table.private):
        if name.names_sql and is_all(words.headers["what"], name.label):
            slot = slug_of(name.label)
            return {
                "slot": f"{slot}_wanted" if slot in used else slot,
                "label": name.label,
                "kind": name.takes[0],
            }
    return None


def _weekly_slots(root: Path, book: BookEntry, words: SheetWords) -> Slots:
    by_name = book.hours if isinstance(book.hours, dict) else {"": str(book.hours)}
    for name, text in by_name.items():
        keys = ["book", "hours", *[name] * bool(name)]
        try:
            schedule = read_hours(text)
        except ValueError as error:
            raise mistake([root / LINE_FILE], keys, str(error)) from error
        if not schedule.names_days:
            raise mistake([root / LINE_FILE], keys, "write hours with their days, such as Mon-Fri 9am-5pm")
        days = (schedule.on(_A_MONDAY + timedelta(ahead)).spans for ahead in range(366))
        if not any(closes - opens >= book.length for spans in days for opens, closes in spans or ()):
            raise mistake([root / LINE_FILE], keys, f"these hours have no room for {book.length} minutes")
    rows = [
        {"hours": text, "capacity": book.capacity, "choices": [name] * bool(name)}
        for name, text in by_name.items()
    ]
    return Slots(rows, {} if "" in by_name else {book.staff or words.staff: "who"})


def _declared(target: Path) -> dict[str, dict[str, Any]]:
    """The slots and the columns that the rest of the line has."""
    layers = (COMMON, TRANSACTING, SLOT_BOOKING, target, *target.glob(f"{PARTS}/*"))
    paths = (path for layer in layers if (path := layer / "frames.yaml").is_file())
    files = [YAML(typ="safe", pure=True).load(read_text(path)) for path in paths]
    return {key: dict(ChainMap(*(file.get(key) or {} for file in files))) for key in ("slots", "columns")}


def _with_cells(sheet: Sheet, header: str, cells: Iterator[str]) -> Sheet:
    place = sheet.header.index(header)
    rows = zip(sheet.rows, cells, strict=True)
    return replace(
        sheet,
        rows=[(line, [*row[:place], cell or row[place], *row[place + 1 :]]) for (line, row), cell in rows],
    )
