"""Numbers in cells: either decimal mark, thousands, currency signs and units."""

import math
import re
import unicodedata
from collections.abc import Iterable

from callframe.domain.cell_notation import Ambiguous, notation

MAX_NUMBER_CHARACTERS = 60

_FIGURES = r"(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)(?:e[+-]?\d+)?"
_NUMBER = re.compile(rf"([+-]?)([^\d.,+-]{{0,4}}?) ?([+-]?)({_FIGURES}) ?(/5|\D*?2?)\.?")
_RATE = re.compile(r" ?/ ?[^\W\d]+$|[.,]-$")  # "$20/night" and "20,-"
# As accounts write what is below zero: "($4.50)", "$(4.50)" and "4.50-".
_OWED = re.compile(r"([^\d()+-]{0,4})\(([^()+-]{1,40})\)([^\d()+-]{0,4})|([^()+-]{0,40}[.,]\d\d)-")
_HOURS_AND_MINUTES = re.compile(r"(\d+) ?(?:h[a-z]*|:) ?(\d\d?) ?(?:m[a-z]*|:00)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
_ADVICE = "write a number such as 1234.5"
_MARKS = {"point": ".", "comma": ","}


def split_number(cell: str) -> tuple[str, str] | None:
    """The signed figures, and the unit as it is written beside them."""
    text = _RATE.sub("", unicodedata.normalize("NFKC", cell).lower().replace("\N{MINUS SIGN}", "-"))
    if owed := _OWED.fullmatch(text):
        text = "-" + "".join(filter(None, owed.groups()))
    if text in notation().zero:
        return "0", ""
    match = _NUMBER.fullmatch(text) if len(text) <= MAX_NUMBER_CHARACTERS else None
    if not match:
        return None
    before, after = match[2].strip(), match[5].strip()
    if before and (before not in notation().unit_written or (before.isalpha() and len(before) == 1)):
        return None
    return (match[1] or match[3]) + re.sub("[ '’]", "", match[4]), before or after


def is_inexact(cell: str) -> bool:
    """Such as "from $110", which can be read out but not compared."""
    pattern = notation().inexact.replace("| ", "|")
    return len(cell) <= MAX_NUMBER_CHARACTERS and bool(re.fullmatch(pattern, cell.lower()))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells show beyond doubt."""
    shown = set()
    for cell in cells:
        if ("," in cell or "." in cell) and (number := split_number(cell)):
            figures = number[0].lstrip("+-")
            marks = re.findall("[.,]", figures)
            if len(set(marks)) == 2 or (len(marks) == 1 and not _GROUPED.fullmatch(figures)):
                shown.add("point" if marks[-1] == "." else "comma")
            elif len(marks) > 1 and _GROUPED.fullmatch(figures):
                shown.add("comma" if marks[-1] == "." else "point")
    return shown


def read_number(cell: str, unit: str | None, decimal: str | None) -> int | float:
    """In the column's unit. Raises ValueError, or Ambiguous if `decimal` is needed and not known."""
    units = notation().units
    if unit in units and units[unit].measure == "duration":
        if both := _HOURS_AND_MINUTES.fullmatch(cell.lower()):
            return _tidy((int(both[1]) * 60 + int(both[2])) / units[unit].size)
        cell = re.sub(r"(?<=\d) ?m$", " min", cell)
    number = split_number(cell)
    if number is None:
        raise ValueError(_ADVICE)
    value, written = _value(number[0], decimal), notation().unit_written.get(number[1])
    if written and unit in units and written != unit:
        if units[written].measure != units[unit].measure or units[unit].measure == "money":
            raise ValueError(f"the column's unit is the {unit}")
        value *= units[written].size / units[unit].size
    elif number[1] == "k":
        value *= 1000
    elif number[1] and not written and not number[1].startswith((unit or "\0", "+")):
        raise ValueError(_ADVICE)
    return _tidy(value)


def _value(figures: str, decimal: str | None) -> float:
    decimal = next(iter(decimal_marks([figures])), decimal)
    if decimal is None and re.search("[.,]", figures):
        raise Ambiguous("the mark may be for thousands or decimals: give --decimal point or comma")
    whole, _, fraction = figures.partition(_MARKS[decimal or "point"])
    if _GROUPED.fullmatch(whole.lstrip("+-")):
        whole = re.sub("[.,]", "", whole)
    try:
        return float(f"{whole}.{fraction}" if fraction else whole)
    except ValueError:
        raise ValueError(_ADVICE) from None


def _tidy(value: float) -> int | float:
    if not math.isfinite(value) or abs(value) >= 2**53:
        raise ValueError("the number is too large")
    value = round(value, 9)
    return int(value) if value.is_integer() else value
