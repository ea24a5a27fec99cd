"""A simulated caller. It takes flights and the read-back from a reply's words, the rest from its state."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from benchmarks._trips import CABINS, PERIODS, TODAY, Timetable, Trip
from callframe.turn import Turn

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
HARMLESS = {"task", "goal", "expected", "pending", "also", "returning", "flight_id", "return_flight", "name"}
SIGNALS = {"answer", "amend", "pick", "command", "change"}
NUMBERS = ("no", "one", "two", "three", "four", "five")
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

_CLOCK = r"(\d+(?::\d+)? [AP]M|noon|midnight)"
_OFFERED = re.compile(rf"flight (\d+)[^.]*? leaves [^.]*?at {_CLOCK}")
_READ_BACK_LEG = re.compile(rf"flight (\d+)[^.]*?, (\w+day, \w+ \d+)\w\w, at {_CLOCK}")


@dataclass(frozen=True)
class Keys:
    digits: str


class Caller:
    def __init__(
        self,
        seed: int,
        wording: dict[str, list[str]],
        timetable: Timetable,
        say_name: Callable[[str, Any], str],
    ) -> None:
        self._rng = rng = random.Random(seed)
        self._wording, self._timetable, self._say_name = wording, timetable, say_name
        self.trip = timetable.draw(rng, rng.choice(wording["names"]))
        self._second_thought = (
            timetable.second_thought(rng, self.trip) if rng.random() < CHANGES_MIND else None
        )
        self._changes_at = rng.choice(["flights", "name", "read_back"])
        self._read_back = self._verdict = ""  # the last one, and any objection to it

    def open(self) -> str:
        wishes = [
            slot for slot, share in VOLUNTEERED.items() if self._wishes(slot) and self._rng.random() < share
        ]
        kind = "open_booking" if self._rng.random() < SAYS_BOOK_AT_ONCE or not wishes else "open_search"
        return self._one_of(kind).format(details=" ".join(map(self._part, wishes))).strip()

    def reply(self, turn: Turn) -> str | Keys:
        reply, state = turn.reply, turn.state
        offered = _OFFERED.findall(reply)
        read_back = "The total is" in reply
        stage = "read_back" if read_back else "flights" if offered else state.get("expected")
        if self._second_thought and (stage == self._changes_at or read_back):
            (slot, self.trip), self._second_thought = self._second_thought, None
            self._verdict = self._one_of("change").format(self._part(slot))
            return self._verdict
        if read_back:
            self._read_back, self._verdict = reply, self._objection(reply) or ""
        if read_back or "Shall I book it?" in reply:
            if "press 1" in reply:
                return Keys("2" if self._verdict else "1")
            return self._verdict or self._one_of("yes")
        if "What should I change?" in reply:
            fresh = self._objection(self._read_back) if self._read_back else None
            return self._correction(state, complete=False) or fresh or self._one_of("book")
        if "pending" in state:
            return self._judge_pending(turn)
        if turn.act in ("answer", "confirm") and (
            correction := self._correction(state, complete=bool(offered))
        ):
            return correction
        if "book it?" in reply or "go on with the booking?" in reply:
            return self._one_of("yes")
        if offered and turn.act == "answer":
            return self._choose(offered, turn)
        if slot := state.get("expected"):
            return self._answer(slot, reply)
        if not state.get("task"):
            return self.open()
        return self._correction(state, complete=True) or self._one_of("book")

    def _answer(self, slot: str, reply: str) -> str | Keys:
        if slot in ("flight_id", "return_flight"):
            return Keys("1") if "press 1" in reply else self._one_of("pick_place").format(PLACES[0])
        if slot == "name":
            return self._name(reply)
        if slot == "trip":
            return self._one_of("round_trip" if self.trip.return_date else "one_way")
        if slot not in Trip.__dataclass_fields__:
            return self._one_of("start_over")
        value = getattr(self.trip, slot)
        if value is None:
            return self._one_of("one_way" if slot == "return_date" else "any_time")
        if "keypad" in reply or "press 1" in reply:
            return Keys(self._keys(slot, value))
        return self._one_of("answer").format(self._value(slot))

    def _name(self, reply: str) -> str | Keys:
        if "keypad" in reply:
            pairs = ((KEY_OF[letter], letter) for letter in self.trip.name.upper())
            return Keys("".join(f"{key}{KEYS[int(key)].index(letter) + 1}" for key, letter in pairs))
        if "spell" not in reply:
            return self._one_of("name").format(self.trip.name)
        letters = list(self.trip.name.upper())
        if "with words" in reply:
            letters = [f"{letter} as in {ALPHABET[ord(letter) - ord('A')]}" for letter in letters]
        return self._one_of("spell").format(", ".join(letters))

    def _choose(self, offered: list[tuple[str, str]], turn: Turn) -> str:
        leg = int("Coming back" in turn.reply or ("flight_id" in turn.state and bool(self.trip.return_date)))
        leg = min(leg, len(self.trip.days) - 1)
        good = [place for place, flight in enumerate(offered) if self._would_do(leg, *flight)]
        if "goal" not in turn.state and ("Coming back" in turn.reply or not good):
            return self._one_of("book")
        if not good:
            return self._one_of("more")
        place = self._rng.choice(good)
        if len(offered) == 1:
            return self._one_of("pick_only")
        if self._rng.random() < 0.3:
            return self._one_of("pick_time").format(offered[place][1])
        return self._one_of("pick_place").format(PLACES[place])

    def _would_do(self, leg: int, number: str, clock: str) -> bool:
        return any(
            row["airline_flight"].split("/")[0][2:] == number and _clock(row["departure_time"]) == clock
            for row in self._timetable.fitting(self.trip, leg)
        )

    def _objection(self, reply: str) -> str | None:
        """What the caller says to the first thing in the read-back that is not as it wants."""
        trip, legs = self.trip, _READ_BACK_LEG.findall(reply)
        days = [f"{day:%A, %B} {day.day}" for day in trip.days]
        right = {
            "origin": re.search(rf"(from|for) {self._value('origin')} to ", reply),
            "destination": re.search(rf"(to|for) {self._value('destination')},", reply),
            "date": legs[0][1] == days[0],
            "return_date": [leg[1] for leg in legs[1:]] == days[1:],
            "passengers": re.search(rf"That's ({NUMBERS[trip.passengers]}|{trip.passengers}) pass", reply),
            "cabin": f"in {CABINS[trip.cabin]}." in reply,
        }
        if wrong := [slot for slot, is_right in right.items() if not is_right]:
            return self._one_of("correct").format(" ".join(map(self._part, wrong[:2])))
        for leg, (number, _, clock) in enumerate(legs):
            if not self._would_do(leg, number, clock):
                slots = ("return_time" if leg else "depart_time", "airline", "routing")
                wishes = " ".join(self._part(slot) for slot in slots if self._wishes(slot))
                return self._one_of("correct").format(wishes) if wishes else self._one_of("start_over")
        return None if f"spelled {' '.join(trip.name.upper())}." in reply else self._one_of("fix_name")

    def _judge_pending(self, turn: Turn) -> str | Keys:
        heard = {slot: value for frame in turn.state["pending"] for slot, value in frame["slots"].items()}
        wrong = [
            slot for slot, value in heard.items() if slot not in SIGNALS and not self._holds(slot, value)
        ]
        if "name" in heard and str(heard["name"]).split()[-1].casefold() != self.trip.name.casefold():
            wrong.append("name")
        if turn.rules[-1:] in (["choose"], ["which_of_two"]):
            return self._answer(turn.state.get("expected", ""), "")
        if "For yes, press 1" in turn.reply:
            return Keys("2" if wrong else "1")
        if not wrong:
            return self._one_of("yes")
        known = [slot for slot in wrong if slot in VOLUNTEERED and self._wishes(slot)]
        return self._one_of("correct").format(self._part(known[0])) if known == wrong else self._one_of("no")

    def _correction(self, state: dict[str, Any], complete: bool) -> str | None:
        """For a reply that repeats the request. Once flights are read, a wish that it lacks is missed too."""
        wrong = [slot for slot, value in state.items() if not self._holds(slot, value)]
        if any(slot not in Trip.__dataclass_fields__ or getattr(self.trip, slot) is None for slot in wrong):
            only_return = all(slot == "trip" or slot.startswith("return_") for slot in wrong)
            if only_return and not self.trip.return_date:
                return self._one_of("correct").format(self._part("return_date"))
            return self._one_of("start_over")
        if wrong:
            return self._one_of("correct").format(" ".join(map(self._part, wrong[:2])))
        back = "flight_id" in state and "return_date" in state
        slots = ("return_time",) if back else ("date", "depart_time", "airline", "routing", "cabin")
        lacking = [slot for slot in slots if complete and self._wishes(slot) and slot not in state]
        if "stops" in state and "routing" in lacking:
            lacking.remove("routing")
        return " ".join(map(self._part, lacking)) or None

    def _holds(self, slot: str, value: Any) -> bool:
        """Whether a value of the line's agrees with the trip."""
        if slot in HARMLESS or value == "any":
            return True
        if slot == "trip":
            return value == ("round_trip" if self.trip.return_date else "one_way")
        if slot == "stops":
            return value == 0 and bool(self.trip.routing)
        wanted = getattr(self.trip, slot, None)
        if slot in ("return_date", "return_time") and not self.trip.return_date:
            return True  # the read-back says whether it is one way
        if slot.endswith("_time") and isinstance(value, dict) and "from" in value:
            first, last = PERIODS.get(wanted or "", (0, 2400))
            return slot in ("depart_time", "return_time") and first <= value["from"] <= value["to"] <= last
        return str(value.get("date") if isinstance(value, dict) else value) == str(wanted)

    def _wishes(self, slot: str) -> bool:
        return getattr(self.trip, slot) not in (None, 1, "ECONOMY")

    def _part(self, slot: str) -> str:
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
            return self._say_name("airline" if slot == "airline" else "city", value)
        return CABINS.get(value, value)

    def _day(self, day: date, near: bool) -> str:
        nth = f"{day.day}{'th' if 10 < day.day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day.day % 10, 'th')}"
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
            flights = self._timetable.fitting(self.trip, int(slot == "return_time"))
            return f"{flights[0]['departure_time']:04}"
        if isinstance(value, str):
            return "".join(KEY_OF.get(letter, "") for letter in self._value(slot).upper())
        return str(value)

    def _one_of(self, kind: str) -> str:
        return self._rng.choice(self._wording[kind])


def _clock(time: int) -> str:
    hour, minute = divmod(time, 100)
    named = {0: "midnight", 1200: "noon"}.get(time)
    return named or f"{(hour - 1) % 12 + 1}{f':{minute:02}' if minute else ''} {'AM' if hour < 12 else 'PM'}"
