"""Finds the table in a CSV file or a workbook: its header, and the rows below it."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from callframe.db.sheets.layout import header_place, is_row_of_units, is_total
from callframe.decoding import decode, read_bytes
from callframe.errors import DomainError

DELIMITERS = ",;\t|"
MAX_ROWS_ABOVE_HEADER = 30
MAX_COLUMNS = 200
MAX_UNPACKED_WORKBOOK_BYTES = 500_000_000

Record = tuple[int, list[str]]  # a row's line in the file, and its cells

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument"  # stands uncompressed at the start of such a file
_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xA0: 0x20, 0x202F: 0x20}  # full width


@dataclass
class Sheet:
    path: Path
    header_line: int
    header: list[str]
    rows: list[Record]
    name: str | None = None  # within a workbook or a database
    decimal: str | None = "point"  # what "1.250" is taken to have when no cell shows the mark
    notes: list[DomainError] = field(default_factory=list)  # what was left out, and why

    def column(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows]

    def note(self, line: int, text: str) -> None:
        self.notes.append(DomainError(self.path, line, text))


def read_sheet(path: Path, name: str | None = None, choice: str = "left out the others") -> Sheet:
    """Empty rows, a title and rows of totals are left out. `choice` comes before the sheets not read."""
    content, delimiter, others = read_bytes(path), ",", list[str]()
    if content.startswith(_WORKBOOK_STARTS):
        name, others, records = _workbook(path, content, name)
    else:
        text = re.sub(r"(?m)^```\w*\r?$|\Asep=.(?=\r?\n)", "", _plain(decode(content)))
        delimiter = max(DELIMITERS, key=lambda delimiter: _regularity(path, text, delimiter))
        name, records = None, list(_records(path, text, delimiter))
    start = header_place([cells for _, cells in records[:MAX_ROWS_ABOVE_HEADER]])
    line, header = records[start] if records else (1, [])
    if sum(map(bool, header)) > MAX_COLUMNS:
        raise DomainError(path, line, f"the table is over the limit of {MAX_COLUMNS} columns")
    # Spreadsheets that save semicolons mostly write decimal commas, but not all of them.
    sheet = Sheet(path, line, header, [], name, None if delimiter == ";" else "point")
    if others:
        sheet.note(1, f"read the sheet {name!r}; {choice}: {', '.join(others)}")
    for line, cells in records[start + 1 :]:
        if is_total(cells):
            sheet.note(line, "left out a row of totals")
        else:
            sheet.rows.append((line, cells))
    return sheet


def tidy(sheet: Sheet) -> Sheet:
    """For a table that was made for people: gives every row the header's columns, and keeps only data."""
    width, named = len(sheet.header), [place for place, name in enumerate(sheet.header) if name]
    header = [" ".join(sheet.header[place].split()) for place in named]
    if twice := [name for name, count in Counter(map(column_key, header)).items() if count > 1]:
        raise DomainError(sheet.path, sheet.header_line, f"two columns are named {twice[0]!r}; rename one")
    tidied = Sheet(sheet.path, sheet.header_line, header, [], sheet.name, sheet.decimal, list(sheet.notes))
    unnamed: dict[int, int] = {}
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
        kept = [" ".join(cells[place].split()) if place < len(cells) else "" for place in named]
        if len(kept) > 2 and len(kept) - kept.count("") == 1:
            tidied.note(line, f"left out {max(kept)[:40]!r}, which is alone in its row")
        elif kept != header and any(kept):
            tidied.rows.append((line, kept))
    for place, line in unnamed.items():
        tidied.note(line, f"left out column {place + 1}, which has no header")
    if len(tidied.rows) > 2 and is_row_of_units(tidied.rows[0][1], tidied.rows[1][1]):
        tidied.note(
            tidied.rows.pop(0)[0], "left out a row of units; put a unit in its header, as in Mass (kg)"
        )
    return tidied


def column_key(name: str) -> str:
    """What two spellings of one header share."""
    return re.sub(r'[\s_"″:-]+', "_", name.lower())


def cell_text(value: object) -> str:
    """A workbook's or a database's value, as a CSV file would hold it."""
    match value:
        case None | bytes():
            return ""
        case float():
            return f"{value:.12g}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return _plain(str(value)).strip()


def _plain(text: str) -> str:
    text = _NOT_TEXT.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))


def _workbook(path: Path, content: bytes, name: str | None) -> tuple[str, list[str], list[Record]]:
    """The named sheet or else the fullest, the names of the others, and its rows."""
    try:
        if content.startswith(_WORKBOOK_STARTS[0]):
            packed = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in packed) > MAX_UNPACKED_WORKBOOK_BYTES:
                raise DomainError(path, 1, f"unpacks past the limit of {MAX_UNPACKED_WORKBOOK_BYTES:,} bytes")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        merges = _OPEN_DOCUMENT not in content[:100]  # the reader cannot tell that format's merged cells
        chosen = (one for one in names if (name or one).lower() == one.lower())
        wanted = [book.get_sheet_by_name(one, load_merged_cells=merges) for one in chosen]
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise DomainError(path, 1, f"cannot be read as a workbook: {' '.join(str(error).split())}") from error
    if not wanted:
        raise DomainError(path, 1, f"there is no sheet {name!r}: there are {', '.join(names)}")
    sheet = max(wanted, key=lambda sheet: sheet.height * sheet.width)
    rows = [[cell_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else ():
        for row in rows[top + 1 : bottom + 1] if left == right else ():  # it holds for each row beside it
            row[left : left + 1] = rows[top][left : left + 1]
    others = [] if name else [one for one in names if one != sheet.name]
    return sheet.name, others, [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]


def _records(path: Path, text: str, delimiter: str) -> Iterator[Record]:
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
