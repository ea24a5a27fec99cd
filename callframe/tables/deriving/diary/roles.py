"""What each column of a sheet of slots is for."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial

from callframe.domain.cell_notation import Ambiguous, notation
from callframe.domain.dictionary import known_names
from callframe.domain.files import Spec, read_spec
from callframe.domain.hours.weekdays import read_weekdays
from callframe.errors import DomainError
from callframe.tables.deriving.diary.starts import read_day, read_span, split_start
from callframe.tables.deriving.vocabulary import TEMPLATES, header_words
from callframe.tables.reading.grid import Sheet
from callframe.tables.reading.numbers import split_number

CHOICES = ("who", "where", "what")  # in the order in which they tell one slot from another
MARKS = ("status", "free", "taken", "holder", "grid")
MAX_CHOICES, MAX_VALUES = 5, 500
MAX_UNNAMED_VALUES = 12  # of a column whose header does not say that it is a choice
_SINGLE = ("id", "date", "time", "weekday", "ends", "length", "capacity", "left", "price")
_NUMBERS = ("length", "capacity", "left", "price")
_SAMPLE, _MOST = 200, 0.8


class SheetWords(Spec):
    headers: dict[str, str]
    title: str
    time: str
    is_table: str
    free: str
    taken: str
    away: str
    notes: str
    titles: list[str]
    staff: str
    before: dict[str, str]
    before_role: dict[str, str]
    alike: list[list[str]]
    idle_endings: list[str]
    nouns: dict[str, str]
    currencies: dict[str, tuple[str, str]]


@cache
def read_sheet_words(language: str) -> SheetWords:
    return read_spec([TEMPLATES / "slots" / language / "columns.yaml"], SheetWords)


def is_all(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(re.sub(r"\|\s+", "|", pattern), " ".join(header_words(text)) or text))


def find_roles(sheet: Sheet, stated: Mapping[str, str], words: SheetWords) -> dict[str, str]:
    """By header. A stated column that is gone must have a successor, or taken slots might be offered."""
    if not sheet.rows:
        raise DomainError(sheet.path, sheet.header_line, "the sheet has no slots: give each one a row")
    roles = {header: role for given, role in stated.items() if (header := sheet.find(given))}
    unstated = [header for header in sheet.header if header not in roles]
    for header in unstated:
        role = _role(header, sheet.cells(header), words)
        roles[header] = "ignored" if role in _SINGLE and role in roles.values() else role
    roles |= _unnamed_marks(sheet, roles, unstated, words, is_new=not stated)
    found = set(roles.values())
    for header, role in stated.items():
        kept = found.intersection(MARKS if role in MARKS else [role])
        is_new = any(roles[one] in kept and one not in map(sheet.find, stated) for one in roles)
        if role in (*MARKS, "capacity", "left", "seats") and not sheet.find(header) and not is_new:
            problem = f"there is no column {header!r}, which line.yaml lists under book.columns"
            raise DomainError(sheet.path, sheet.header_line, problem)
    if found.isdisjoint(("date", "weekday")):
        problem = "no column holds the slots' dates: give each slot a row, with a date such as 2027-03-31"
        raise DomainError(sheet.path, sheet.header_line, problem)
    for header in [header for header, role in roles.items() if role in CHOICES][MAX_CHOICES:]:
        roles[header] = "ignored"
    has_tables = any(role == "where" and is_all(words.is_table, header) for header, role in roles.items())
    seated = {one: "seats" for one, role in roles.items() if role == "capacity" and has_tables}
    return {header: (seated | roles if stated else roles | seated)[header] for header in sheet.header}


def grid_kind(header: str, words: SheetWords) -> str | None:
    """Whether a header such as "Court 1" or "Dr Lee" names a who or a where."""
    first, *rest = header_words(header) or [""]
    kinds = [kind for kind in ("who", "where") if is_all(words.headers[kind], first)]
    return next(iter(kinds + ["who"] * (first in words.titles)), None) if rest else None


def _unnamed_marks(
    sheet: Sheet, roles: Mapping[str, str], unstated: list[str], words: SheetWords, is_new: bool
) -> dict[str, str]:
    """Columns that show what is taken, though their headers do not say so."""
    unnamed = [one for one in unstated if not any(is_all(kind, one) for kind in words.headers.values())]
    unnamed = [one for one in unnamed if roles[one] in ("ignored", "status", "what")]
    grid = [one for one in unnamed if grid_kind(one, words)]
    if grid[1:] or "grid" in roles.values():
        return dict.fromkeys(grid, "grid")
    if (marks := [one for one in unnamed if roles[one] == "status"])[1:]:
        return dict.fromkeys(marks, "grid")
    if not is_new or not {*MARKS, "left"}.isdisjoint(roles.values()):
        return {}
    # With nothing else to go by, it is better to offer too few slots than one that is taken.
    filled = {one: sum(map(bool, sheet.cells(one))) for one in unnamed if roles[one] == "ignored"}
    return {one: "holder" for one, count in filled.items() if 0 < count < len(sheet.rows)}


def _role(header: str, cells: list[str], words: SheetWords) -> str:
    filled = [cell for cell in cells if cell and cell.lower() not in notation().empty]
    values = list(dict.fromkeys(filled))
    named = next((role for role, pattern in words.headers.items() if is_all(pattern, header)), None)

    def mostly(test: Callable[[str], object]) -> bool:
        sample = filled[:_SAMPLE]
        return bool(sample) and sum(_passes(test, cell) for cell in sample) >= _MOST * len(sample)

    is_full = len(filled) >= _MOST * len(cells)
    is_flag = all(cell.lower() in (*notation().yes, *notation().no) for cell in values[:_SAMPLE])
    is_counted = named in ("capacity", "left", "free")
    if named in (None, "what") or is_counted:  # "Session" and "Slots" may hold either
        if mostly(lambda cell: _is_day(split_start(cell)[0]) and not (is_counted and read_count(cell))):
            return "date"
        takes_bare = is_all(words.time, header) and not is_counted
        if mostly(lambda cell: read_span(cell) and (takes_bare or not _is_number(cell))):
            return "time"
    if named in _NUMBERS:
        is_numeric = mostly(lambda cell: split_number(cell) or re.match(r"\d", cell) or _is_mark(cell, words))
        return named if is_numeric else "ignored"
    if named in ("named", "who") and any(is_all(words.free, cell) for cell in values):
        return "holder"
    if named == "named":
        return "what" if len(filled) == len(cells) and len(values) * 2 <= len(filled) else "holder"
    if named in CHOICES:
        is_idle = is_flag and not mostly(_is_number) and named == "what"
        return named if 0 < len(values) <= MAX_VALUES and not is_idle else "ignored"
    if named or not values:
        return named or "ignored"
    if all(_is_mark(cell, words) for cell in values[:_SAMPLE]):
        return "status"
    if mostly(lambda cell: read_weekdays(cell) and not _is_number(cell)):
        return "weekday"
    is_few = len(values) <= MAX_UNNAMED_VALUES and len(values) * 2 <= len(filled)
    if not is_full or not is_few or is_flag or mostly(split_number):
        return "ignored"
    return "who" if known_names()[0].issuperset(value.split()[0].lower() for value in values) else "what"


def read_count(cell: str) -> int | None:
    """Of "3", "3/5" or "3 left"."""
    found = re.fullmatch(r"(\d{1,6})(?:\.0| ?/ ?\d+|(?: [^\W\d]+)+(?: \d+)?)?", cell)
    return int(found[1]) if found else None


def _is_mark(cell: str, words: SheetWords) -> bool:
    return is_all(words.free, cell) or is_all(words.taken, cell)


def _is_day(cell: str) -> bool:
    return any(_passes(partial(read_day, order=order), cell) for order in ("dmy", "mdy"))


def _is_number(cell: str) -> bool:
    return cell.replace(".", "").isdecimal()


def _passes(test: Callable[[str], object], cell: str) -> bool:
    try:
        return bool(test(cell))
    except Ambiguous:
        return True
    except ValueError:
        return False
