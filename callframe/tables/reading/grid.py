"""Finds the table in a CSV file or a workbook: its header, and the rows below it."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from callframe.errors import DomainError
from callframe.tables.reading.hidden import SheetLayout, read_layout
from callframe.tables.reading.layout import header_place, is_row_of_units, is_total
from callframe.tables.reading.variants import with_variants
from callframe.util.decoding import decode_with_name, plain_characters, read_bytes

DELIMITERS = ",;\t|"
MAX_ROWS_ABOVE_HEADER = 30
MAX_COLUMNS = 200
MAX_UNPACKED_WORKBOOK_BYTES = 500_000_000

NumberedLine = tuple[int, list[str]]  # a row's line in the file, and its cells

_ACCENTED = re.compile(r"[^\W\x00-\x7f]|\ufffd")
_GARBLED = re.compile("[ÃÂ][\xa1-\xbf]|â€|\ufffd")  # UTF-8 that was once read as Windows text
_MARKUP = re.compile(
    r"</[a-zA-Z]\w*>|<(br|hr|img|p|li)\b[^<>]*>|&(#\d+|#x[\da-f]+|[a-z]{2,8});", re.IGNORECASE
)
_MOMENT = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|\d[/.-]\d\d?[/.-]\d|\d\w{0,2},? (\w+ )?20\d\d\b", re.IGNORECASE)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument"  # stands uncompressed at the start of such a file


class ForeignKey(NamedTuple):
    headers: tuple[str, ...]
    table: str
    targets: tuple[str, ...]


@dataclass
class Sheet:
    path: Path
    header_line: int
    header: list[str]
    rows: list[NumberedLine]
    name: str | None = None  # within a workbook or a database
    decimal: str | None = "point"  # what "1.250" is taken to have when no cell shows the mark
    notes: list[DomainError] = field(default_factory=list)  # what was left out, and why
    hidden: list[str] = field(default_factory=list)  # the headers of the columns that a workbook hides
    binary: list[str] = field(default_factory=list)  # the headers of columns whose bytes were left out
    others: list[str] = field(default_factory=list)  # the workbook's other sheets, where none was named
    key: tuple[str, ...] = ()  # the headers of a database's primary key
    foreign_keys: list[ForeignKey] = field(default_factory=list)

    def column(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows]

    def find(self, header: str) -> str | None:
        """The header as this sheet spells it."""
        return next((one for one in self.header if column_key(one) == column_key(header)), None)

    def cells(self, header: str) -> list[str]:
        return self.column(self.header.index(header))

    def note(self, line: int, text: str) -> None:
        self.notes.append(DomainError(self.path, line, text))


@dataclass
class _Page:
    """A file's or a sheet's rows, before the table is found in them."""

    name: str | None
    records: list[NumberedLine]
    others: list[str] = field(default_factory=list)  # sheets that could have been chosen
    hidden_sheets: list[str] = field(default_factory=list)
    hidden_lines: set[int] = field(default_factory=set)
    hidden_places: list[int] = field(default_factory=list)


def read_sheet(
    path: Path, name: str | None = None, choice: str = "left out the others", *, visible_only: bool = False
) -> Sheet:
    """Empty rows, a title and rows of totals are left out. `choice` comes before the sheets not read."""
    content, delimiter, guessed = read_bytes(path), ",", None
    if content.startswith(_WORKBOOK_STARTS):
        page = _workbook(path, content, name, visible_only)
    else:
        text, encoding = decode_with_name(content)
        guessed = None if encoding.startswith("utf") else encoding
        text = re.sub(r"(?m)^```\w*\r?$|\Asep=.(?=\r?\n)", "", plain_characters(text))
        delimiter = max(DELIMITERS, key=lambda delimiter: _regularity(path, text, delimiter))
        page = _Page(None, list(_records(path, text, delimiter)))
    records = [(line, cells) for line, cells in page.records if line not in page.hidden_lines]
    start = header_place([cells for _, cells in records[:MAX_ROWS_ABOVE_HEADER]])
    line, header = records[start] if records else (1, [])
    if sum(map(bool, header)) > MAX_COLUMNS:
        raise DomainError(path, line, f"the table is over the limit of {MAX_COLUMNS} columns")
    # Spreadsheets that save semicolons mostly write decimal commas, but not all of them.
    sheet = Sheet(path, line, header, [], page.name, None if delimiter == ";" else "point")
    _note_accents(sheet, records, guessed)
    if page.others:
        sheet.others = page.others
        sheet.note(1, f"read the sheet {page.name!r}; {choice}: {', '.join(page.others)}")
    for line, cells in records[start + 1 :]:
        if is_total(cells):
            sheet.note(line, "left out a row of totals")
        else:
            sheet.rows.append((line, cells))
    if visible_only:
        _leave_out_hidden(sheet, page)
    return sheet


def _note_accents(sheet: Sheet, records: list[NumberedLine], guessed: str | None) -> None:
    doubtful = _ACCENTED if guessed else _GARBLED
    for line, cells in records:
        if doubtful.search("".join(cells)) and (cell := next(filter(doubtful.search, cells), "")[:40]):
            cause = f"the file is not UTF-8, and was read as {guessed}" if guessed else "accents look garbled"
            sheet.note(line, f"{cause}: if {cell!r} is wrong, save the file again as CSV UTF-8")
            return


def _leave_out_hidden(sheet: Sheet, page: _Page) -> None:
    for name in page.hidden_sheets:
        sheet.note(1, f"left out the hidden sheet {name!r}")
    for place in (place for place in page.hidden_places if place < len(sheet.header) and sheet.header[place]):
        sheet.hidden.append(" ".join(sheet.header[place].split()))
        sheet.note(sheet.header_line, f"left out the hidden column {sheet.hidden[-1]!r}; unhide it to use it")
    for cells in (sheet.header, *(cells for _, cells in sheet.rows)) if page.hidden_places else ():
        cells[:] = [cell for place, cell in enumerate(cells) if place not in page.hidden_places]
    if lines := sorted(page.hidden_lines):
        rows = f"{len(lines):,} hidden rows, from this one on" if lines[1:] else "a hidden row"
        sheet.note(lines[0], f"left out {rows}; unhide or clear the filter to use what is hidden")


def _holds_moments(sheet: Sheet, place: int) -> bool:
    cells = [cells[place] for _, cells in sheet.rows[:200] if cells[place : place + 1] not in ([], [""])]
    return sum(bool(_MOMENT.search(cell)) for cell in cells) >= 0.8 * len(cells)


def tidy(sheet: Sheet) -> Sheet:
    """For a table that was made for people: gives every row the header's columns, and keeps only data."""
    width, named = len(sheet.header), [place for place, name in enumerate(sheet.header) if name]
    header = [" ".join(sheet.header[place].split()) for place in named]
    if twice := [name for name, count in Counter(map(column_key, header)).items() if count > 1]:
        raise DomainError(sheet.path, sheet.header_line, f"two columns are named {twice[0]!r}; rename one")
    tidied = replace(sheet, header=header, rows=[], notes=list(sheet.notes))
    unnamed: dict[int, int] = {}
    moments = cache(partial(_holds_moments, sheet))
    for line, cells in sheet.rows:
        if any(cells[width:]):
            problem = (
                f"the row has {len(cells)} cells and the header has {width}; is a cell's comma unquoted?"
            )
            raise DomainError(sheet.path, line, problem)
        if len(named) < width:
            unnamed = {
                at: line for at, cell in enumerate(cells[:width]) if cell and at not in named
            } | unnamed
        kept = [_without_markup(cells[place]) if place < len(cells) else "" for place in named]
        is_alone = len(kept) > 2 and len(kept) - kept.count("") == 1
        # A diary has a day as a heading, and nothing beside a time that is free.
        if is_alone and not (_MOMENT.search(max(kept)) and moments(named[kept.index(max(kept))])):
            tidied.note(line, f"left out {max(kept)[:40]!r}, which is alone in its row")
        elif kept != header and any(kept):
            tidied.rows.append((line, kept))
    for place, line in unnamed.items():
        tidied.note(line, f"left out column {place + 1}, which has no header")
    if len(tidied.rows) > 2 and is_row_of_units(tidied.rows[0][1], tidied.rows[1][1]):
        tidied.note(
            tidied.rows.pop(0)[0], "left out a row of units; put a unit in its header, as in Mass (kg)"
        )
    tidied.header, tidied.rows, left_out = with_variants(tidied.header, tidied.rows)
    for line in left_out:
        tidied.note(line, "left out a product that is not published")
    return tidied


def _without_markup(cell: str) -> str:
    if ("<" in cell or "&" in cell) and _MARKUP.search(cell):
        from bs4 import BeautifulSoup

        page = BeautifulSoup(f"<div>{cell}</div>", "html.parser")
        for block in page.find_all(["p", "li", "br", "div", "tr", "td", "h1", "h2", "h3", "h4"]):
            block.insert_before("\0")
        parts = [part.strip() for part in page.get_text().split("\0") if part.strip()]
        cell = " ".join(part + "." * part[-1].isalnum() for part in parts[:-1]) + " " + "".join(parts[-1:])
    return " ".join(cell.split())


def column_key(name: str) -> str:
    """What two spellings of one header share."""
    return re.sub(r'[\s_"″:-]+', "_", name.lower())


def cell_text(value: object) -> str:
    """A workbook's or a database's value, as a CSV file would hold it."""
    match value:
        case None | bytes():
            return ""
        case float() if value.is_integer() and abs(value) < 1e19:
            return f"{value:.0f}"  # all of a long number, which may be a code or a card's
        case float():
            return f"{value:.12g}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return plain_characters(str(value)).strip()


def _workbook(path: Path, content: bytes, name: str | None, visible_only: bool) -> _Page:
    """The named sheet, or else the fullest."""
    try:
        if content.startswith(_WORKBOOK_STARTS[0]):
            packed = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in packed) > MAX_UNPACKED_WORKBOOK_BYTES:
                raise DomainError(path, 1, f"unpacks past the limit of {MAX_UNPACKED_WORKBOOK_BYTES:,} bytes")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        hidden = [one for one in book.sheet_names if one not in names]
        merges = _OPEN_DOCUMENT not in content[:100]  # the reader cannot tell that format's merged cells
        chosen = (one for one in names if (name or one).lower() == one.lower())
        wanted = [book.get_sheet_by_name(one, load_merged_cells=merges) for one in chosen]
        if not wanted:
            is_hidden = (name or "").lower() in map(str.lower, hidden)
            problem = f"the sheet {name!r} is hidden" if is_hidden else f"there is no sheet {name!r}"
            raise DomainError(path, 1, f"{problem}: there are {', '.join(names)}")
        sheet = max(wanted, key=lambda sheet: sheet.height * sheet.width)
        layout = read_layout(content, sheet.name) if visible_only or not merges else SheetLayout()
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise DomainError(path, 1, f"cannot be read as a workbook: {' '.join(str(error).split())}") from error
    rows = [
        [
            f"{cell_text(round(value * 100, 9))}%"
            if isinstance(value, int | float) and (top, left) in layout.percentages
            else cell_text(value)
            for left, value in enumerate(row)
        ]
        for top, row in enumerate(sheet.to_python(skip_empty_area=False))
    ]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else layout.merges:
        for row in rows[top + 1 : bottom + 1] if left == right else ():  # it holds for each row beside it
            row[left : left + 1] = rows[top][left : left + 1]
    records = [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]
    page = _Page(sheet.name, records, [] if name else [one for one in names if one != sheet.name], hidden)
    if visible_only:
        lines = {at + 1 for span in layout.hidden_rows for at in span[: len(rows)]}
        page.hidden_lines = lines.intersection(line for line, _ in records)
        width = len(rows[0]) if rows else 0
        page.hidden_places = [at for at in range(width) if any(at in span for span in layout.hidden_columns)]
    return page


def _records(path: Path, text: str, delimiter: str) -> Iterator[NumberedLine]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise DomainError(path, line, f"not CSV, perhaps for a stray quotation mark: {error}") from error


def _regularity(path: Path, text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows this delimiter cuts into the same number of cells, and that number."""
    widths: Counter[int] = Counter()
    with suppress(DomainError):
        for _, cells in islice(_records(path, text[:100_000], delimiter), 2 * MAX_ROWS_ABOVE_HEADER):
            widths[len(cells)] += 1
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
