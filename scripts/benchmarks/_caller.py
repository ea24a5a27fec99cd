"""A simulated caller. It knows its own trip and the text of each reply, and nothing else of the line."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from benchmarks._replies import Flight, Mention, Reply
from benchmarks._told import NUMBERS
from benchmarks._trips import CABINS, PERIODS, TODAY, Timetable

CHANGES_MIND = 0.35
SAYS_BOOK_AT_ONCE = 0.65
# How often a wish is in the first sentence. The rest wait until they are asked for, or found missing.
VOLUNTEERED = {
    "origin": 0.8,
    "destination": 0.95,
    "date": 0.7,
    "depart_time": 0.5,
    "airline": 0.7,
    "routing": 0.7,
    "return_date": 0.6,
    "passengers": 0.6,
    "cabin": 0.6,
}
PLACES = ("first", "second", "third")
ALPHABET = [
    "apple",
    "boy",
    "charlie",
    "david",
    "edward",
    "frank",
    "george",
    "henry",
    "india",
    "john",
    "king",
    "lincoln",
    "mary",
    "nancy",
    "oscar",
    "peter",
    "queen",
    "robert",
    "sam",
    "tom",
    "uncle",
    "victor",
    "william",
    "x-ray",
    "yellow",
    "zebra",
]
KEYS = dict(enumerate(["ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ"], start=2))
KEY_OF = {letter: str(key) for key, letters in KEYS.items() for letter in letters}


@dataclass(frozen=True)
class Keys:
    digits: str


class Caller:
    def __init__(
        self,
        seed: int,
        wording: dict[str, list[str]],
        timetable: Timetable,
        names: Mapping[str, Mapping[str, str]],
    ) -> None:
        """`names` has how each city and airline is said. The timetable only supplies a trip that exists."""
        self._rng = rng = random.Random(seed)
        self._wording, self._names = wording, names
        self._known = [
            {said.lower(): value for value, said in names[kind].items()} for kind in ("city", "airline")
        ]
        self.trip = timetable.draw(rng, rng.choice(wording["names"]))
        self._second_thought = (
            timetable.second_thought(rng, self.trip) if rng.random() < CHANGES_MIND else None
        )
        self._changes_at = rng.choice(["flights", "name", "read_back"])
        self._told: set[str] = set()  # the wishes that it has stated
        self._stopping: set[tuple[str, str]] = set()  # flights that it has heard make a stop
        self._objection = ""  # to what it was last asked to agree to
        self._asked_of_return = False
        self._corrected: set[str] = set()  # replies; one that comes again is answered, not argued with

    def open(self) -> str:
        self._told.clear()
        wishes = [
            slot for slot, share in VOLUNTEERED.items() if self._wishes(slot) and self._rng.random() < share
        ]
        kind = "open_booking" if self._rng.random() < SAYS_BOOK_AT_ONCE or not wishes else "open_search"
        return self._one_of(kind).format(details=" ".join(map(self._part, wishes))).strip()

    def reply(self, text: str) -> str | Keys | None:
        """None is hanging up, once it has been given a code."""
        reply = Reply(text, *self._known)
        if reply.says(r"\bcode is\b"):
            return None
        self._stopping |= {(one.airline, one.number) for one in reply.flights if one.stops}
        said = self._change_of_mind(reply) or self._respond(reply)
        if reply.topic not in ("check", "yes_or_no"):
            self._asked_of_return = reply.asks_of_return
        return said

    def _change_of_mind(self, reply: Reply) -> str | None:
        stage = "name" if reply.topic == "name" else "flights" if reply.flights else None
        if not self._second_thought or not (stage == self._changes_at or reply.is_read_back):
            return None
        (slot, self.trip), self._second_thought = self._second_thought, None
        self._objection = self._one_of("change").format(self._part(slot))
        return self._objection

    def _respond(self, reply: Reply) -> str | Keys:
        wrong = list(dict.fromkeys(filter(None, map(self._fault, reply.mentions))))
        if reply.is_read_back:
            self._objection = self._correct(wrong + self._faults_of_booking(reply))
            return self._verdict(reply)
        if reply.topic == "check":
            if reply.says(r" or (?!no\b)", reply.question) and (own := self._own_of_two(reply)):
                return own
            if wrong or reply.is_astray:
                self._objection = (
                    self._one_of("no") if reply.is_astray or "name" in wrong else self._correct(wrong)
                )
            else:
                self._objection = ""
            return self._verdict(reply)
        if reply.topic == "yes_or_no" or (reply.topic == "book" and reply.says(r"\byes\b")):
            return self._verdict(reply)
        if reply.text not in self._corrected:
            self._corrected.add(reply.text)
            if reply.is_astray and not reply.says(r"\b(sorry|no flights|are no)\b"):
                return self._start_over()
            if wrong:
                return self._correct(wrong)
        if reply.flights and reply.topic in ("flight", "more", "book", None):
            return self._choose(reply)
        return self._answer(reply)

    def _verdict(self, reply: Reply) -> str | Keys:
        if reply.says("press 1"):
            return Keys("2" if self._objection else "1")
        return self._objection or self._one_of("yes")

    def _fault(self, mention: Mention) -> str | None:
        """The wish that it goes against. Where the way is not said, a value of either way will do."""
        trip, slot, value = self.trip, mention.slot, mention.value
        if mention.back and not trip.return_date:
            return "return_date"
        if slot in ("origin", "destination", "city"):
            if mention.back:  # it may use a neighbour's airport, and the way out has fixed the cities
                return None
            ends = (trip.origin, trip.destination)
            right = value in ends if trip.return_date or slot == "city" else value == getattr(trip, slot)
            return None if right else "destination" if slot == "city" else slot
        back = mention.back or (self._asked_of_return and bool(trip.return_date))
        if slot == "date":
            days = [(day.month, day.day) for day in trip.days[mention.back :]]
            return None if value in days else "return_date" if back else "date"
        if slot in ("period", "clock"):
            wishes = [trip.depart_time, trip.return_time][mention.back : 2 if back else 1]
            right = any(_within(value, wish) if slot == "clock" else wish in (None, value) for wish in wishes)
            return None if right else "return_time" if back and trip.return_time else "depart_time"
        return None if str(getattr(trip, slot) or value).lower() == str(value).lower() else slot

    def _faults_of_booking(self, reply: Reply) -> list[str]:
        """A read-back must have every value, each on its own leg, and flights that suit."""
        trip = self.trip

        def heard(slot: str) -> list[Any]:
            return [one.value for one in reply.mentions if one.slot == slot]

        days = [(day.month, day.day) for day in trip.days]
        out = [one.value for one in reply.mentions if one.slot == "date" and not one.back]
        right = {
            "origin": trip.origin in heard("origin"),
            "destination": trip.destination in heard("destination"),
            "date": days[0] in out,
            "return_date": [one.value for one in reply.mentions if one.slot == "date" and one.back]
            == days[1:],
            "passengers": trip.passengers in heard("passengers"),
            "cabin": trip.cabin in heard("cabin"),
        }
        wrong = [slot for slot, is_right in right.items() if not is_right]
        return wrong or [slot for flight in reply.flights for slot in self._unmet(flight)]

    def _unmet(self, flight: Flight) -> list[str]:
        trip, time = self.trip, "return_time" if flight.back else "depart_time"
        met = {
            time: _within(flight.leaves, getattr(trip, time)),
            "airline": trip.airline in (None, flight.airline),
            "routing": not (trip.routing and (flight.airline, flight.number) in self._stopping),
        }
        return [slot for slot, is_met in met.items() if not is_met]

    def _correct(self, wrong: list[str]) -> str:
        """Two things at a time, and the name last. Nothing, if nothing is wrong."""
        if slots := [slot for slot in dict.fromkeys(wrong) if slot != "name"]:
            return self._one_of("correct").format(" ".join(map(self._part, slots[:2])))
        return self._one_of("fix_name") if wrong else ""

    def _own_of_two(self, reply: Reply) -> str | None:
        for mention in reply.mentions:
            if (slot := self._fault(mention)) and slot != "name":
                return self._part(slot)
        return None

    def _choose(self, reply: Reply) -> str | Keys:
        untold = [
            slot for slot in ("date", "depart_time", "airline", "routing", "cabin") if self._wishes(slot)
        ]
        back = reply.flights[0].back
        untold = ["return_time"] * self._wishes("return_time") if back else untold
        if untold := [slot for slot in untold if slot not in self._told]:
            return " ".join(map(self._part, untold))
        good = [place for place, flight in enumerate(reply.flights[: len(PLACES)]) if not self._unmet(flight)]
        if not good:
            return self._correct(self._unmet(reply.flights[0]))
        if reply.topic == "book":
            return self._one_of("yes")
        if reply.topic != "flight" and (reply.says("coming back") or len(reply.flights) == 1):
            return self._one_of("book")
        place = self._rng.choice(good)
        if len(reply.flights) == 1:
            return self._one_of("pick_only")
        clocks = [flight.clock for flight in reply.flights]
        if self._rng.random() < 0.3 and clocks.count(clocks[place]) == 1:
            return self._one_of("pick_time").format(clocks[place].upper())
        return self._one_of("pick_place").format(PLACES[place])

    def _answer(self, reply: Reply) -> str | Keys:
        keyed = reply.says("keypad|press 1")
        match reply.topic:
            case "book":
                return self._one_of("yes")
            case "name":
                return self._name(reply)
            case "flight":
                return Keys("1") if keyed else self._one_of("pick_place").format(PLACES[0])
            case "change" if self._objection:
                objection, self._objection = self._objection, ""
                return objection
            case "change" | "more" | None:
                return self._go_on(reply)
        back = reply.asks_of_return or (self._asked_of_return and reply.says("please say|keypad"))
        slots = {"date": ("date", "return_date"), "time": ("depart_time", "return_time")}
        slot = slots[reply.topic][back] if reply.topic in slots else reply.topic
        self._told.add(slot)
        if (value := getattr(self.trip, slot)) is None:
            return self._one_of("one_way" if slot == "return_date" else "any_time")
        return Keys(self._keys(slot, value)) if keyed else self._one_of("answer").format(self._value(slot))

    def _go_on(self, reply: Reply) -> str:
        """At an open question it asks to book, or says all that it wants, or else begins again."""
        if not self._told or reply.says(r"\b(start again|tell me again)\b"):
            return self.open()
        if reply.mentions and not reply.says(r"\b(sorry|no)\b"):
            return self._one_of("book")
        if reply.says(r"\bno\b.*\bflights\b"):
            return self._start_over()
        wishes = " ".join(self._part(slot) for slot in ("origin", "destination", "date"))
        return self._one_of("open_booking").format(details=wishes)

    def _start_over(self) -> str:
        self._told.clear()
        return self._one_of("start_over")

    def _name(self, reply: Reply) -> str | Keys:
        if reply.says("keypad"):
            return keyed_letters(self.trip.name)
        if not reply.says("spell", reply.question):
            return self._one_of("name").format(self.trip.name)
        letters = list(self.trip.name.upper())
        if reply.says("as in"):
            letters = [f"{letter} as in {ALPHABET[ord(letter) - ord('A')]}" for letter in letters]
        return self._one_of("spell").format(", ".join(letters))

    def _wishes(self, slot: str) -> bool:
        return getattr(self.trip, slot) not in (None, 1, "ECONOMY")

    def _part(self, slot: str) -> str:
        self._told.add(slot)
        if slot == "return_date" and not self.trip.return_date:
            return self._one_of("one_way")
        if slot == "passengers" and self.trip.passengers == 1:
            return self._one_of("one_passenger")
        return self._one_of(slot).format(self._value(slot))

    def _value(self, slot: str) -> str:
        value = getattr(self.trip, slot)
        if isinstance(value, date):
            return self._day(value, near=slot == "date")
        if slot == "passengers":
            return NUMBERS[value]
        if slot in ("origin", "destination", "airline"):
            return self._names["airline" if slot == "airline" else "city"][value]
        return CABINS.get(value, value)

    def _day(self, day: date, near: bool) -> str:
        nth = ordinal(day.day)
        ways = [f"{day:%B} {nth}", f"the {nth} of {day:%B}", f"{day:%A}, {day:%B} {nth}"]
        if near and (day - TODAY).days < 7:
            ways += [f"{day:%A}"] * 3
        return self._rng.choice(ways)

    def _keys(self, slot: str, value: Any) -> str:
        if isinstance(value, date):
            return f"{value:%m%d}"
        if slot == "cabin":
            return str(list(CABINS).index(value) + 1)
        if slot.endswith("_time"):
            return f"{PERIODS[value][1] - 300:04}"
        if isinstance(value, str):
            return "".join(KEY_OF.get(letter, "") for letter in self._value(slot).upper())
        return str(value)

    def _one_of(self, kind: str) -> str:
        return self._rng.choice(self._wording[kind])


def ordinal(day: int) -> str:
    return f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


def keyed_letters(name: str) -> Keys:
    """Each letter's key, and then its place on that key."""
    pairs = ((KEY_OF[letter], letter) for letter in name.upper())
    return Keys("".join(f"{key}{KEYS[int(key)].index(letter) + 1}" for key, letter in pairs))


def _within(time: int, period: str | None) -> bool:
    first, last = PERIODS.get(period or "", (0, 2400))
    return first <= time <= last
