"""Works out what each column holds, from its cells and its header."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace

from callframe.domain.cell_notation import Ambiguous, notation
from callframe.domain.hours.parser import has_times, is_readable, named_days
from callframe.domain.hours.weekdays import read_weekdays
from callframe.tables.csv_tables import PUBLIC
from callframe.tables.deriving.vocabulary import TableVocabulary, finds, header_words
from callframe.tables.reading import dates
from callframe.tables.reading.columns import split_list
from callframe.tables.reading.numbers import is_inexact, read_number, split_number

MAX_SAMPLE = 500  # distinct cells that are looked at
FITTING_SHARE = 0.8  # of the cells; the others are taken to be slips
MAX_CATEGORY_WORDS = 5

# Each kind, and its type in the schema.
KINDS = {
    "category": "NAME TEXT COLLATE NOCASE",
    "place": "NAME TEXT COLLATE NOCASE",
    "code": "NAME TEXT COLLATE NOCASE",
    "text": "NAME TEXT COLLATE NOCASE",
    "phone": "NAME TEXT",
    "contact": "NAME TEXT",
    "list": "LIST TEXT",
    "number": "NUMERIC",
    "money": "NUMERIC",
    "date": "DATE TEXT",
    "datetime": "DATETIME TEXT",
    "time": "TIME TEXT",
    "hours": "SCHEDULE TEXT",
    "weekday": "WEEKDAYS TEXT",
    "flag": "YESNO TEXT",
}
LATE_TIME = "CLOCK TEXT"  # it keeps a timetable's 25:10, which TIME makes 01:10
MIN_HOURS_SHARE = 0.3  # under a header that says so; the other cells are read out as they are written

_PHONE = re.compile(r"(?=(?:\D*\d){7,15}\D*$)(\+?[\d ()./-]+)")
_PLAINLY_PHONE = re.compile(r"\+\d.*|\(\d+\).*|\d{3}[-.]\d{3}[-.]\d{4}|0\d+ [\d ]+")
_CONTACT = re.compile(r"\S+@\S+\.\w+|(https?://|www\.)\S+")
_TECHNICAL = re.compile(
    r"(POINT ?)?[(\[]?-?\d+\.\d{4,}[, ]+-?\d+\.\d{4,}[)\]]?|\S+\.(jpe?g|png|gif|webp)(\?\S*)?"
)
_PRICE = re.compile(r"[$£€]\d[\d.,]*")
_CODE = re.compile(r"(?=.*\d)[\w./#-]+(?: [\w-]{1,4})?|\d+(?:,\d{3})+")


@dataclass(frozen=True)
class InferredColumn:
    header: str
    kind: str
    unit: str | None = None  # one of cells.yaml, or any word that stands beside every number
    label: str = ""  # the header's words without its unit
    distinct: float = 1.0  # the share of the rows that have a value of their own
    public: bool = False  # the owner wants it heard, whatever its cells look like

    @property
    def declared(self) -> str:
        declared = LATE_TIME if self.kind == "time" else KINDS[self.kind]
        return PUBLIC * self.public + (f'{declared} "{self.unit}"' if self.unit else declared)


class CellSample:
    """A sample of a column's filled cells."""

    def __init__(self, cells: list[str]) -> None:
        counts = Counter(cell for cell in cells if cell and cell.lower() not in notation().empty)
        self.distinct = len(counts) / max(len(cells), 1)
        self.counts = dict(list(counts.items())[:: len(counts) // MAX_SAMPLE + 1])

    def share(self, fits: Callable[[str], object]) -> float:
        fitting = 0
        for cell, count in self.counts.items():
            try:
                fitting += count * bool(fits(cell))
            except Ambiguous:
                fitting += count
            except ValueError:
                continue
        return fitting / max(sum(self.counts.values()), 1)

    def with_exact_prices(self) -> "CellSample":
        """A column of "from $110" and "call us" is one of prices too."""
        prices = {cell: found[0] for cell in self.counts if (found := _PRICE.search(cell))}
        exact = Counter[str]()
        for cell, count in self.counts.items():
            exact[prices.get(cell, "") if is_inexact(cell) else cell] += count
        other = copy(self)
        other.counts = {cell: count for cell, count in exact.items() if cell}
        return other if prices else self

    def mostly(self, fits: Callable[[str], object]) -> bool:
        return self.share(fits) >= FITTING_SHARE


def infer(
    header: str, cells: CellSample, vocabulary: TableVocabulary, kind: str | None = None
) -> InferredColumn:
    """`kind` is the owner's choice, if they made one."""
    label, unit = _header_unit(header, vocabulary.variants.minor)
    cells = cells if vocabulary.hints("band", header) else cells.with_exact_prices()
    label, kind = (
        re.sub(vocabulary.spec.header_noise, "", label),
        kind or _kind(header, unit, cells, vocabulary),
    )
    if kind not in ("number", "money"):
        return InferredColumn(
            header, kind, None, re.sub(vocabulary.spec.header_noise, "", _label(header)), cells.distinct
        )
    bracketed = re.search(r"[(\[]([a-z]{2,5})[)\]]", header.lower())  # a unit such as mph
    unit = unit or _cell_unit(header, cells, vocabulary)
    unit = unit or (bracketed[1] if bracketed and not vocabulary.hints("money", header) else None)
    measure = notation().units[unit].measure if unit in notation().units else None
    is_money = measure == "money" or (not unit and vocabulary.hints("money", header))
    return InferredColumn(header, "money" if is_money else kind, unit, label, cells.distinct)


def with_serving_prices(
    columns: list[InferredColumn], guessed: Mapping[str, CellSample], vocabulary: TableVocabulary
) -> list[InferredColumn]:
    """Numbers under Small and Large are prices if some have cents, and nothing else gives a price.

    `guessed` has the cells of the columns whose kind the owner has not chosen.
    """
    sized = [one for one in columns if one.header in guessed and is_serving(one, vocabulary)]
    cells = (cell for one in sized for cell in guessed[one.header].counts)
    is_priced = any(one.kind == "money" for one in columns)
    if not sized[1:] or is_priced or not any(re.search(r"\d[.,]\d\d?$", cell) for cell in cells):
        return columns
    return [replace(one, kind="money", unit=None) if one in sized else one for one in columns]


def is_serving(column: InferredColumn, vocabulary: TableVocabulary) -> bool:
    return column.kind == "number" and vocabulary.hints("serving", column.header)


def is_technical(header: str, cells: CellSample, vocabulary: TableVocabulary) -> bool:
    """Such as coordinates, or a picture's address."""
    return vocabulary.hints("technical", header) or cells.mostly(_TECHNICAL.fullmatch)


def _kind(header: str, unit: str | None, cells: CellSample, vocabulary: TableVocabulary) -> str:
    def hinted(kind: str) -> bool:
        return vocabulary.hints(kind, header)

    bare = cells.mostly(lambda cell: re.fullmatch(r"[\d.,]+", cell))
    lasts = hinted("duration") or (unit in notation().units and not hinted("time"))
    if _is_flag(header, cells, vocabulary):
        return "flag"
    if cells.mostly(_CONTACT.fullmatch) or hinted("web"):
        return "contact"
    if (not bare or hinted("date") or cells.mostly(lambda cell: cell.count(".") == 2)) and cells.mostly(
        _any_date
    ):
        return (
            "datetime" if cells.share(lambda cell: dates.split_clock(cell)[1].strip("0:")) > 0.5 else "date"
        )
    if _is_hours(header, cells, hinted("hours")):
        return "hours"
    if cells.mostly(_PHONE.fullmatch) and (hinted("phone") or cells.mostly(_PLAINLY_PHONE.fullmatch)):
        return "phone"
    clocklike = cells.mostly(lambda cell: re.search(r"\d:\d|\dh\d|\d ?[ap]\.?m|^[a-z]+$", cell.lower()))
    written_out = hinted("time") and cells.mostly(lambda cell: re.fullmatch(r"\d\d?[.]?\d\d(?<=...)", cell))
    if (clocklike or written_out) and not lasts and cells.mostly(dates.read_time):
        return "time"
    wordy = cells.mostly(lambda cell: re.search(r"[^\W\d]", cell))
    if wordy and (hinted("weekday") or max(map(len, cells.counts)) > 2) and cells.mostly(read_weekdays):
        return "weekday"
    padded = cells.share(lambda cell: re.fullmatch(r"0\d+", cell)) > 0
    is_code = (hinted("code") or padded) and not hinted("money") and unit is None
    if not is_code and _is_number(unit or _cell_unit(header, cells, vocabulary), cells):
        return "number"
    return _text_kind(header, cells, vocabulary)


def _is_hours(header: str, cells: CellSample, hinted: bool) -> bool:
    if named_days(header):
        return cells.share(has_times) >= MIN_HOURS_SHARE
    if hinted:  # "24 hours" may be one of several lengths of time
        return cells.share(has_times) >= MIN_HOURS_SHARE and not cells.mostly(split_number)
    worded = cells.mostly(lambda cell: re.search(r"\d:\d|[a-z]", cell.lower()) and not split_number(cell))
    return worded and cells.mostly(lambda cell: has_times(cell) and is_readable(cell))


def _text_kind(header: str, cells: CellSample, vocabulary: TableVocabulary) -> str:
    if cells.mostly(_CODE.fullmatch):
        return "code"
    if vocabulary.hints("place", header):
        return "place"
    items = [item.lower() for cell in cells.counts for item in split_list(cell)]
    listing = cells.share(lambda cell: len(split_list(cell)) > 1)
    repeats = (
        len(set(items)) <= 0.85 * len(items) or vocabulary.variants.singular(header.lower()) != header.lower()
    )
    short = sum(len(item.split()) for item in items) <= 3 * len(items)
    if (
        listing > 0
        and repeats
        and short
        and not any(vocabulary.hints(kind, header) for kind in ("prose", "name"))
    ):
        return "list"
    wordy = cells.share(lambda cell: len(cell.split()) > MAX_CATEGORY_WORDS) > 0.5
    is_prose = vocabulary.hints("remarks", header) or (
        vocabulary.hints("prose", header) and cells.distinct > 0.5
    )
    return "text" if wordy or is_prose else "category"


def _is_flag(header: str, cells: CellSample, vocabulary: TableVocabulary) -> bool:
    words = {cell.lower().rstrip(".\N{VARIATION SELECTOR-16}").removesuffix(".0") for cell in cells.counts}
    if words <= {"0", "1"}:
        counts = vocabulary.variants.singular(header.lower()) != header.lower()
        return (
            (not vocabulary.hints("plain_number", header) and not counts)
            or finds(vocabulary.spec.flags.being, header)
            or finds(vocabulary.spec.flags.prefix + "|" + vocabulary.spec.flags.does, header)
        )
    answers = {*notation().yes, *notation().no} - {"0", "1"}
    return words != {"f"} and (words <= answers or cells.share(lambda cell: cell.lower() in answers) >= 0.75)


def _any_date(cell: str) -> str:
    with suppress(ValueError):
        return dates.read_date(cell, "dmy")
    return dates.read_date(cell, "mdy")


def _is_number(unit: str | None, cells: CellSample) -> bool:
    has_figures = cells.share(lambda cell: re.search(r"\d", cell)) >= 0.5
    return has_figures and cells.mostly(lambda cell: read_number(cell, unit, None) is not None)


def _label(header: str) -> str:
    return " ".join(header_words(re.sub(r"[(\[].*", "", header)) or header_words(header))


def _header_unit(header: str, minor: list[str]) -> tuple[str, str | None]:
    """The label, and the unit in "Mass (kg)", "mass_kg", "Price $" or "Years of service"."""
    written, words = notation().unit_written, _label(header).split()
    text = header.lower().replace("²", "2")
    for inside in re.findall(r"[(\[]([^)\]]*)", text):
        whole = inside.strip(" .")
        for part in (whole, *reversed(re.findall(r"[$£€%¥₹]|\w+", whole.partition("/")[0]))):
            if part in written:
                return " ".join(words), written[part]
    for length in (2, 1):
        last = " ".join(words[-length:]).replace("²", "2")
        if last in minor:
            break  # "check in"
        rate = words[-length - 1 : -length] and finds("per|a|an", words[-length - 1])
        if (
            len(words) >= length
            and last in written
            and not rate
            and (last.endswith("s") or written[last] != last)
        ):
            kept = words[:-length]
            kept = kept[:-1] if kept and kept[-1] in minor else kept
            return " ".join(kept or words), written[last]
    if sign := re.search("[$£€%¥₹]", text):
        return " ".join(words), written[sign[0]]
    return " ".join(words), written.get(words[0]) if words and words[0].endswith("s") else None


def _cell_unit(header: str, cells: CellSample, vocabulary: TableVocabulary) -> str | None:
    numbers = [number for cell in cells.counts if (number := split_number(cell))]
    beside = Counter(written for _, written in numbers if written and written not in ("k", "+"))
    commonest = beside.most_common(1)[0][0] if beside else ""
    unit = notation().unit_written.get(commonest)
    lengthy = vocabulary.hints("duration", header)
    if cells.share(lambda cell: re.fullmatch(r"\d+ ?(h[a-z]*|:) ?\d\d? ?(m[a-z]*|:00)?", cell.lower())) > 0:
        return "minute"
    if unit == "metre" and commonest == "m" and lengthy and not finds("length", header):
        return "minute"
    if unit or not re.fullmatch(r"[a-z]{2,12}", commonest):
        return unit
    return commonest if len({word[:3] for word in beside}) == 1 else None
