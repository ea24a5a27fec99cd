"""Reads a table's rows from a CSV file, as a program or a spreadsheet saves it."""

import csv
import gzip
import io
import math
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from callframe.errors import DomainError

MAX_TABLE_BYTES = 100_000_000  # once unpacked; past this, a database of one's own serves better
DELIMITERS = ",;\t"

Value = str | int | float | None

_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:\.0{1,2})?")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # as the schema declares it
    is_key: bool


def read_rows(path: Path, columns: Sequence[Column]) -> Iterator[tuple[int, list[Value]]]:
    """Each row's line and its values, in the order of `columns`. Blank rows are skipped."""
    text = _read(path).replace("\N{NO-BREAK SPACE}", " ")  # pasted text has them, and no query would match
    heading = text.lstrip().partition("\n")[0]
    delimiter = max(DELIMITERS, key=heading.count)
    records = _records(path, text, delimiter)
    line, header = next(records, (1, []))
    places = _places(path, line, header, columns)
    unnamed = [place for place, name in enumerate(header) if not name]
    readers = [_reader(column.type, delimiter) for column in columns]
    for line, cells in records:
        if len(cells) != len(header):
            raise DomainError(path, line, f"the row has {len(cells)} cells and the header has {len(header)}")
        if any(cells[place] for place in unnamed):
            raise DomainError(path, line, "the row has a value in a column with no name")
        if cells == header:
            raise DomainError(path, line, "the header is repeated here")
        values = []
        for column, place, read in zip(columns, places, readers, strict=True):
            if column.is_key and not cells[place]:
                raise DomainError(path, line, f"{column.name} is a key, so it cannot be empty")
            try:
                values.append(read(cells[place]))
            except ValueError as error:
                raise DomainError(path, line, f"{column.name} is {cells[place][:40]!r}: {error}") from error
        yield line, values


def _read(path: Path) -> str:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_TABLE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise DomainError(path, 1, f"cannot be read: {error}") from error
    if len(content) > MAX_TABLE_BYTES:
        raise DomainError(path, 1, f"the table is over the limit of {MAX_TABLE_BYTES:,} bytes; give --db")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DomainError(path, line, 'this is not UTF-8 text; save the file as "CSV UTF-8"') from error


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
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


def _places(path: Path, line: int, header: list[str], columns: Sequence[Column]) -> list[int]:
    given = [re.sub(r"[ -]", "_", name.lower()) for name in header]
    wanted = [re.sub(r"[ -]", "_", column.name.lower()) for column in columns]
    problems = [f"lacks {name}" for name in wanted if name not in given]
    problems += [f"has the unknown column {name[:40]!r}" for name in given if name and name not in wanted]
    problems += [f"has {name} twice" for name in wanted if given.count(name) > 1]
    if problems:
        raise DomainError(path, line, f"the first row {problems[0]}; it must name {', '.join(wanted)}")
    return [given.index(name) for name in wanted]


def _reader(declared: str, delimiter: str) -> Callable[[str], Value]:
    """Follows SQLite's rules of affinity, which by themselves would keep a mistyped number as text."""
    declared = declared.upper()
    if "INT" in declared:
        return _whole
    if not declared or re.search("CHAR|CLOB|TEXT", declared):
        return str
    if re.search("REAL|FLOA|DOUB|NUMERIC|DECIMAL", declared):
        return _decimal_beside_semicolons if delimiter == ";" else _decimal
    return lambda cell: cell or None


def _whole(cell: str) -> int | None:
    if not cell:
        return None
    if not (number := _WHOLE.fullmatch(cell)):
        raise ValueError("write a whole number such as 1234, or leave the cell empty")
    return int(number[1])


def _decimal(cell: str) -> float | None:
    if not cell:
        return None
    if not _DECIMAL.fullmatch(cell) or math.isinf(float(cell)):
        raise ValueError("write a number such as 1234.5, or leave the cell empty")
    return float(cell)


def _decimal_beside_semicolons(cell: str) -> float | None:
    """Spreadsheets that save semicolons also put a dot between thousands."""
    if _THOUSANDS_OR_DECIMAL.fullmatch(cell):
        raise ValueError("the dot may mark thousands; drop it if so, and otherwise add a 0 at the end")
    return _decimal(cell)
