"""The dates, each with its year, that an answer may name. Recognisers cut their digits up in any way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import accumulate

from callframe.domain.cell_notation import notation
from callframe.slu.identity.spelled import LEFT_OUT, SOUNDS_ALIKE, Step, best_paths, filled
from callframe.slu.identity.words import AnswerReader, AnswerWord

YEARS = range(1900, 2100)
MAX_DIGITS = 8
CUT = 0.5  # a numeral is cut in two, where the digits are not those of a date written in full
JOINED = 0.5  # two numerals are one day or one month
OTHER_ORDER = 1.5
_MONTH, _DAY_FIRST = "m", "/"  # marks among a path's numerals


def read_dates(
    words: Sequence[AnswerWord], reader: AnswerReader, order: str | None, today: date
) -> dict[str, float]:
    """ISO dates with their costs. With no `order`, "05 02 2011" is two of them."""
    found: dict[str, float] = {}
    start: tuple[str, ...] = ()
    for path, cost in best_paths(len(words), lambda place: _steps(words, place, reader), start).items():
        for (year, month, day), more in _fields(path, order):
            with suppress(ValueError):
                named = date(_year(year, today), int(month), int(day))
                if named.year in YEARS and cost + more < found.get(named.isoformat(), float("inf")):
                    found[named.isoformat()] = cost + more
    return found


def _steps(words: Sequence[AnswerWord], place: int, reader: AnswerReader) -> Iterator[Step[tuple[str, ...]]]:
    word, spec = words[place], reader.spec
    if word.digits:
        yield 1, (word.digits,), 0
        if whole := filled(words, place, reader):
            yield 2, (whole,), SOUNDS_ALIKE
    elif month := notation().month_written.get(word.text):
        yield 1, (f"{_MONTH}{month}",), 0
    elif word.text in spec.day_first:
        yield 1, (_DAY_FIRST,), 0
    elif word.text in spec.digits:
        yield 1, (str(spec.digits[word.text]),), SOUNDS_ALIKE
        yield 1, (), 2 * LEFT_OUT
    else:
        yield 1, (), 0 if word.text in spec.within_dates | spec.ordinal_endings else SOUNDS_ALIKE


def _fields(path: tuple[str, ...], order: str | None) -> Iterator[tuple[tuple[str, str, str], float]]:
    """Each way to take it as a year, a month and a day."""
    months = [part[1:] for part in path if part.startswith(_MONTH)]
    numerals = [part for part in path if part.isdecimal()]
    digits, ends = "".join(numerals), set(accumulate(map(len, numerals)))
    if len(months) > 1 or not digits or len(digits) > MAX_DIGITS:
        return
    lengths = (4,) if len(numerals[-1]) == 4 and int(numerals[-1]) in YEARS else (2, 4)  # of the year
    if months:
        before = sum(len(part) for part in path[: path.index(_MONTH + months[0])] if part.isdecimal())
        for cut in [before] if before else [1, 2]:
            first, rest = digits[:cut], digits[cut:]
            cost = CUT * (cut not in ends) + _joined(digits, ends, 0, cut)
            if cut <= 2 and len(rest) in lengths:
                yield (rest, months[0], first), cost
            elif cut == 4 and len(rest) in (1, 2):
                yield (first, months[0], rest), 0
        return
    if _DAY_FIRST in path[1:3]:
        order = "dmy"
    for one, two in ((1, 2), (1, 3), (2, 3), (2, 4)):
        if len(digits) - two in lengths:
            cuts = 0 if two == 4 else len({one, two} - ends)
            cost = CUT * cuts + _joined(digits, ends, 0, one) + _joined(digits, ends, one, two)
            first, second, year = digits[:one], digits[one:two], digits[two:]
            yield (year, second, first), cost + OTHER_ORDER * (order == "mdy")
            yield (year, first, second), cost + OTHER_ORDER * (order == "dmy")
    if len(numerals) == 3 and len(numerals[0]) == 4 and len(numerals[2]) <= 2:
        yield (numerals[0], numerals[1], numerals[2]), 0
    elif len(digits) == MAX_DIGITS:
        yield (digits[:4], digits[4:6], digits[6:]), CUT


def _joined(digits: str, ends: set[int], start: int, end: int) -> float:
    """ "Oh five" is a plain way to say a day, and "one five" is not."""
    return JOINED * (end - start == 2 and start + 1 in ends and digits[start] != "0")


def _year(digits: str, today: date) -> int:
    """Two digits name the last such year, or the next one."""
    if len(digits) != 2:
        return int(digits) if len(digits) == 4 else 0
    return today.year + 1 - (today.year + 1 - int(digits)) % 100
