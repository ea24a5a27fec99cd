"""Reads a whole column, since one cell can settle how the others are meant."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from callframe.domain.cell_notation import Ambiguous, CellStyle, notation, whole_words
from callframe.domain.hours.parser import is_readable
from callframe.domain.hours.weekdays import read_weekdays
from callframe.errors import DomainError
from callframe.tables.reading import dates
from callframe.tables.reading.grid import Sheet
from callframe.tables.reading.numbers import decimal_marks, is_inexact, read_number

SEPARATOR = ", "  # between the values of a list, as the database holds it

CellValue = str | int | float | None
CellReader = Callable[[str], CellValue]


@dataclass
class ColumnValues:
    of: dict[str, CellValue] = field(default_factory=dict)  # by cell
    unreadable: dict[str, str] = field(default_factory=dict)  # cells that have no value, with advice
    as_written: dict[str, str] = field(default_factory=dict)  # those that can only be read out, likewise


def read_column(sheet: Sheet, place: int, declared: str, style: CellStyle) -> ColumnValues:
    """`declared` is the column's type in the schema, such as `DATE TEXT` or `NUMERIC "kilogram"`."""
    cells = Counter(sheet.column(place))
    read, values = _reader(declared, cells, sheet, style), ColumnValues()
    is_text = read is str
    for cell in cells:
        try:
            is_word = declared.upper().startswith("NAME") and cell.isalpha()  # "Nan", or the status "Closed"
            is_word |= read is _as_written and is_readable(cell)
            is_empty = not is_text and not is_word and (not cell or cell.lower() in notation().empty)
            is_rough = declared.startswith("NUMERIC") and is_inexact(cell)
            values.of[cell] = None if is_empty or is_rough else read(cell)
            if is_rough or (read is _as_written and not is_empty and not is_readable(cell)):
                values.as_written[cell] = "one exact figure" if is_rough else "hours such as Mon-Fri 9am-5pm"
        except ValueError as error:
            values.of[cell], values.unreadable[cell] = None, str(error)
        except Ambiguous as error:
            raise cell_error(sheet, place, cell, str(error)) from error
    return values


def cell_error(sheet: Sheet, place: int, cell: str, advice: str) -> DomainError:
    line = next(line for line, cells in sheet.rows if cells[place] == cell)
    return DomainError(sheet.path, line, f"{sheet.header[place]} is {cell[:40]!r}: {advice}")


def split_list(cell: str) -> list[str]:
    joined = "|".join(notation().joining[:1])
    parts = (part.strip() for part in re.split(rf"[;|]|,(?: {joined} )?|(?<=\w\w) ?/ ?(?=\w\w)", cell))
    return [part for part in parts if part and part.lower() not in notation().nothing]


def _reader(declared: str, cells: Counter[str], sheet: Sheet, style: CellStyle) -> CellReader:
    kind, _, unit = declared.partition(" ")
    match kind.upper():
        case "DATE" | "DATETIME":
            order = style.date_order or _shown(dates.date_orders, cells, sheet)
            read = dates.read_date if kind.upper() == "DATE" else dates.read_date_and_time
            return lambda cell: read(cell, order)
        case "TIME":
            return dates.read_time
        case "CLOCK":
            return dates.read_late_time
        case "SCHEDULE":
            return _as_written
        case "HOURS":
            return dates.read_hours
        case "WEEKDAYS":
            return lambda cell: SEPARATOR.join(map(notation().day_name, read_weekdays(cell)))
        case "YESNO":
            return _yes_or_no
        case "LIST":
            return _list
        case "NAME" if all(re.fullmatch(r"(\d+\.0)?", cell) for cell in cells):
            return lambda cell: cell.removesuffix(".0")  # codes that a program has taken for numbers
        case "NAME":
            usual = {_bare(cell): cell for cell, _ in reversed(cells.most_common())}
            return lambda cell: usual[_bare(cell)]
    # From here on SQLite's rules of affinity, which by themselves would keep a mistyped number as text.
    whole = "INT" in kind.upper()
    if whole or re.search("REAL|FLOA|DOUB|NUMERIC|DECIMAL", declared.upper()):
        decimal = style.decimal or _shown(decimal_marks, cells, sheet) or sheet.decimal
        return lambda cell: _number(cell, unit.strip('"').lower() or None, decimal, whole)
    return str if not declared or re.search("CHAR|CLOB|TEXT", declared.upper()) else lambda cell: cell


def _shown(evidence: Callable[[Collection[str]], set[str]], cells: Counter[str], sheet: Sheet) -> str | None:
    """The way of writing that the column shows, or failing that the top of the whole table."""
    top = [cell for _, row in sheet.rows[:1000] for cell in row]
    ways = evidence(cells) or (set() if evidence is decimal_marks and sheet.decimal else evidence(top))
    return ways.pop() if len(ways) == 1 else None


def _as_written(cell: str) -> str:
    return " ".join(cell.split())


def _number(cell: str, unit: str | None, decimal: str | None, whole: bool) -> int | float:
    number = int(cell) if cell.isascii() and cell.isdecimal() and len(cell) < 19 else None
    value = read_number(cell, unit, decimal) if number is None else number
    if whole and not isinstance(value, int):
        raise ValueError("write a whole number such as 1234")
    return value


def _list(cell: str) -> str | None:
    """In "may contain nuts, soy" the soy is in doubt too, so each item is made to stand by itself."""
    items, lead = [], ""
    for item in split_list(cell):
        if start := whole_words(notation().claims.carried).match(item):
            lead = f"{start[0]} "
        elif whole_words(notation().claims.idle).match(item):
            lead = ""
        items.append(item if start else lead + item)
    return SEPARATOR.join(items) or (notation().nothing[0] if cell.lower() in notation().nothing else None)


def _yes_or_no(cell: str) -> str:
    word = _bare(cell).removesuffix(".0").replace("\N{VARIATION SELECTOR-16}", "")
    yes, no = notation().yes, notation().no
    if word not in yes + no:
        raise ValueError(f"write {yes[0]} or {no[0]}")
    return yes[0] if word in yes else no[0]


def _bare(cell: str) -> str:
    return cell.casefold().rstrip(".")
