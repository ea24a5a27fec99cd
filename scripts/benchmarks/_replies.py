"""What a listener takes from a reply of the flights line: values and key words, and no whole sentences."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from benchmarks._told import CLOCK, DAY, MONTHS, NUMBERS, clock_time
from benchmarks._trips import CABINS, PERIODS, TODAY

# The first that fits a question says what it asks for.
_TOPICS = {
    "check": r"\b(did you|do you mean|look up|is that right)\b",
    "book": r"\b(book|reserve) (it|that|this)\b|\b(go on|go ahead|try again)\b",
    "yes_or_no": r"\byes\b.*\bno\b",
    "change": r"\bchange\b",
    "name": r"\bname\b|\bspell the last\b",
    "flight": r"\b(which (flight|one|would)|that one|to choose)\b",
    "more": r"\bmore\b",
    "passengers": r"\b(people|passengers)\b",
    "cabin": r"\b(economy|class|cabin)\b",
    "airline": r"\bairline\b",
    "time": r"\btime\b",
    "date": r"\b(day|date|when)\b",
    "origin": r"\b(leaving|flying|departing) from\b|\bwhere from\b",
    "destination": r"\b(where|going to)\b",
}
_ASKS = r"\?$|\b(please (say|spell|tell)|press|keypad|enter)\b"
_BACK = r"\b(com(e|ing) back|return(ing)?)\b"
# What is quoted back or given as the old value is not what the line now holds.
_SET_ASIDE = r'"[^"]*"|\b(in place of|instead of|rather than)\b[^.?]*|\bfor example\b[^.?]*'
_NEVER_WISHED = (
    r"\b(fares|stopping|arriving|numbered|cheapest|earliest|latest|shortest|airports?|the airlines|ground"
    r"|aircraft|meals?|breakfast|lunch|dinner|the number of|to or from|(under|over|for) \d+ dollars"
    r"|not (from|to|on|in))\b"
)


@dataclass(frozen=True)
class Mention:
    slot: str  # origin, destination, city, date, period, clock, airline, cabin, passengers or name
    value: Any  # a day is a month and a day of it
    back: bool  # it is said of the way back


@dataclass(frozen=True)
class Flight:
    airline: str
    number: str
    clock: str
    stops: bool
    back: bool

    @property
    def leaves(self) -> int:
        return clock_time(self.clock)


class Reply:
    def __init__(self, text: str, cities: Mapping[str, str], airlines: Mapping[str, str]) -> None:
        """The names are in lower case, as they are said, each with its value in the timetable."""
        self.text = re.sub(_SET_ASIDE, "", text.lower().replace("st. ", "saint "))
        self._cities, self._airlines = cities, airlines
        sentences = re.split(r"(?<=[.?!])\s+", self.text.strip())
        self.question = " ".join(one for one in sentences if re.search(_ASKS, one))
        self.topic = next(
            (topic for topic, words in _TOPICS.items() if re.search(words, self.question)), None
        )
        self.asks_of_return = self.says(_BACK, self.question)
        self.flights: list[Flight] = []
        self.mentions: list[Mention] = []
        self.is_read_back = self.topic == "book" and self.says(r"\b(total|spelled)\b")
        self.is_astray = False
        back = False
        for sentence in sentences:
            back = back or bool(re.match(_BACK, sentence))
            flight = self._flight(sentence, back)
            self.flights += [flight] if flight else []
            if self.is_read_back or self.topic == "check" or not (flight or re.search(_ASKS, sentence)):
                self.mentions += self._mentions(sentence, back)
                self.is_astray |= not self.is_read_back and self.says(_NEVER_WISHED, sentence)

    def says(self, pattern: str, part: str | None = None) -> bool:
        return bool(re.search(pattern, self.text if part is None else part))

    def _flight(self, sentence: str, back: bool) -> Flight | None:
        found = re.search(rf"({_any_of(self._airlines)}) (?:flight )?(\d+)\b.*?({CLOCK})", sentence)
        stops = self.says(r"\b(stops?|connecting)\b", sentence)
        return found and Flight(self._airlines[found[1]], found[2], found[3], stops, back)

    def _mentions(self, sentence: str, back: bool) -> Iterator[Mention]:
        city, airline = _any_of(self._cities), _any_of(self._airlines)
        # "From Oakland for San Francisco" is a flight from a neighbour's airport.
        sentence = re.sub(rf"(?:{city}) for (?={city})", "", sentence)
        # A last name may be a city's, and a list of airlines is a choice.
        sentence = re.sub(r"[\w'-]+(?=(,| is) spelled)", "", sentence)
        sentence = re.sub(rf"({airline})((,| and) ({airline}))+", "", sentence)
        turn = re.search(_BACK, sentence)
        patterns = {
            rf"\b(from |to )?({city})\b": lambda m: (
                {"from ": "origin", "to ": "destination"}.get(m[1], "city"),
                self._cities[m[2]],
            ),
            DAY: lambda m: ("date", (MONTHS.index(m[1]), int(m[2]))),
            r"\b(today|tomorrow)\b": lambda m: ("date", (TODAY.month, TODAY.day + (m[1] == "tomorrow"))),
            rf"\b({_any_of(PERIODS)}|night)\b": lambda m: ("period", m[1]),
            rf"\b(?:around|before|after) ({CLOCK})": lambda m: ("clock", clock_time(m[1])),
            rf"\b({airline})\b": lambda m: ("airline", self._airlines[m[1]]),
            rf"\b({_any_of(CABINS.values())})\b": lambda m: ("cabin", m[1].split()[0].upper()),
            rf"\b(\d+|{_any_of(NUMBERS)}) (?:passengers?|people)\b": lambda m: (
                "passengers",
                int(m[1]) if m[1].isdigit() else NUMBERS.index(m[1]),
            ),
            r"\bspelled((?: \w\b)+)": lambda m: ("name", m[1].replace(" ", "")),
        }
        for pattern, read in patterns.items():
            for found in re.finditer(pattern, sentence):
                yield Mention(*read(found), back or bool(turn and turn.start() < found.start()))


def _any_of(names: Any) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
