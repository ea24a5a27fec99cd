"""Cuts opening hours into days, seasons, times and the words between them."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from callframe.domain.cell_notation import notation
from callframe.domain.hours.schedule import WEEK, Season
from callframe.domain.hours.weekdays import read_weekdays

_LEAP_YEAR = 2000


class HoursPart(Enum):
    DAYS = auto()
    SEASON = auto()
    TIMES = auto()
    ALL_DAY = auto()
    LOOSE = auto()  # open, at times such as "dawn to dusk"
    UNSURE = auto()
    CLOSED = auto()
    PAUSE = auto()
    EXCEPT = auto()
    REMARK = auto()
    COMMA = auto()
    STOP = auto()
    OTHER = auto()


@dataclass(frozen=True)
class HoursToken:
    kind: HoursPart
    text: str
    days: frozenset[int] = frozenset()
    season: Season = ("", "")
    ends: tuple[str, str] = ("", "")


def hours_tokens(text: str) -> Iterator[HoursToken]:
    for match in _pattern().finditer(text.lower()):
        name, found = match.lastgroup or "", match[0]
        try:
            if name == "always":
                yield from (HoursToken(HoursPart.DAYS, found, WEEK), HoursToken(HoursPart.ALL_DAY, found))
            elif name == "days":
                yield HoursToken(HoursPart.DAYS, found, frozenset(read_weekdays(found)))
            elif name == "season":
                yield HoursToken(HoursPart.SEASON, found, season=_season(found))
            elif name == "times":
                yield HoursToken(
                    HoursPart.TIMES, found, ends=(match["opens"].strip(), match["closes"].strip())
                )
            elif name not in ("idle", "label"):
                yield HoursToken(HoursPart[name.upper()], found)
        except ValueError:
            yield HoursToken(HoursPart.OTHER, found)


def _season(text: str) -> Season:
    months = [
        month for word in re.findall(r"[^\W\d]+", text) if (month := notation().month_written.get(word))
    ]
    days = list(map(int, re.findall(r"\d+", text))) or [1, monthrange(_LEAP_YEAR, months[-1])[1]]
    ends = (months[0], days[0]), (months[-1], days[-1])
    if not all(1 <= day <= monthrange(_LEAP_YEAR, month)[1] for month, day in ends):
        raise ValueError(text)
    first, last = (f"{month:02}-{day:02}" for month, day in ends)
    return first, last


@cache
def _pattern() -> re.Pattern[str]:
    words, end = notation(), r"(?![^\W\d])"

    def whole(pattern: str) -> str:
        return rf"(?:{pattern.replace('| ', '|')}){end}"

    def any_of(names: Iterable[str]) -> str:
        return whole("|".join(map(re.escape, sorted(names, key=len, reverse=True))))

    dash = rf" ?(?:[-–—~]+|{any_of(words.through)}) ?"
    figures = rf"\d\d?(?:[:.h]?\d\d|h)?(?::\d\d)?(?!\d)(?: ?[ap](?:\.? ?m)?{end}\.?)?"
    clock = rf"(?:(?:12 ?)?{any_of(words.clocks)}|{figures})"
    loose, month = whole(words.hours.loose), rf"{any_of(words.month_written)}\.?"
    number = rf"\d\d?(?:st|nd|rd|th)?(?![\d:]\d|\d| ?[ap]\.?m?{end})"
    dated = rf"(?:{month} ?{number}|{number} ?{month})"
    letters = "|".join(name for name in words.weekday_written if len(name) <= 2)
    day = rf"(?:{any_of(words.weekday_written)}|(?:{letters}){{2,7}}{end})\.?"
    day_set = any_of(name for names in words.day_sets.values() for name in names)
    kinds = {
        "remark": whole(words.hours.remark),
        "label": rf"{whole(words.hours.season)}(?=[ :(,]*(?:{dated}|{month}))",
        "times": rf"(?P<opens>{clock}){dash}(?P<closes>{clock})(?<!24-7)",
        "always": whole(words.hours.always),
        "all_day": whole(words.hours.all_day),
        "loose": rf"(?:{clock}|{loose}){dash}(?:{clock}|{loose})",
        # In "Dec 1-15" the figures could be days or hours.
        "season": rf"{dated}{dash}{dated}|{month}{dash}{month}|{dated}(?!{dash})|{month}(?! ?{number})",
        "unsure": whole(words.hours.unsure),
        "pause": whole(words.hours.pause),
        "closed": whole(words.hours.closed),
        "except": any_of(words.excepting),
        "days": rf"{day_set}|{day}(?:{dash}{day})*",
        "idle": whole(words.hours.idle),
        "comma": r"[,(]",
        "stop": r"[;|)]|\.(?= )",
        "other": r"[^\W\d]+|\d+|[?*]",
    }
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in kinds.items()))
