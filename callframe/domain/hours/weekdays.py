"""Days of the week as people write them. The reader raises ValueError for anything else."""

import re

from callframe.domain.cell_notation import notation
from callframe.domain.hours.schedule import WEEK

_DAYS_ADVICE = "write days such as Mon, Wed or Mon-Fri"


def read_weekdays(cell: str) -> list[int]:
    """Monday is 1."""
    words, text = notation(), cell.lower()
    wanted, *excepted = re.split(rf"\b(?:{'|'.join(words.excepting)})\b", text, maxsplit=1)
    days = (_days(wanted) if wanted.strip() else set(WEEK)) - (_days(excepted[0]) if excepted else set())
    if not days:
        raise ValueError(_DAYS_ADVICE)
    return sorted(days)


def _days(text: str) -> set[int]:
    words = notation()
    for numbers, names in words.day_sets.items():
        text = re.sub(rf"\b(?:{'|'.join(names)})\b", f" {numbers} ", text)
    if re.fullmatch(r"[1-7 ,.-]+", text) and not re.fullmatch(r" ?\d ?- ?\d ?", text):
        return {int(digit) for digit in text if digit.isdecimal()}  # as timetables have it: "1-3-5--"
    days: list[int] = []
    through = False
    for token in re.findall(r"\w+|[-–—]", text):
        if token in words.through or not token.isalnum():
            through = bool(days)
        elif token not in words.joining:
            named = _named_days(token)
            while through and days[-1] != named[0]:
                days.append(days[-1] % 7 + 1)
            days, through = days + named, False
    return set(days)


def _named_days(token: str) -> list[int]:
    """One day, or several run together as in "MWF"."""
    written = notation().weekday_written | {str(day): day for day in WEEK}
    parts = re.findall("|".join(sorted(written, key=len, reverse=True)), token)
    days = [written[part] for part in parts]
    if "".join(parts) != token or days != sorted(set(days)):
        raise ValueError(_DAYS_ADVICE)
    return days
