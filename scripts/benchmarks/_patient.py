"""A simulated caller of the clinic. It knows its own errand and the text of each reply, and nothing else."""

import random
import re
from dataclasses import astuple, dataclass, replace
from datetime import date, datetime

from benchmarks._caller import ALPHABET, PLACES, Keys, keyed_letters, ordinal
from benchmarks._clinic import DENTISTS, NOW, PERIODS, Slot, draw_wish

CHANGES_MIND, WANTS_LATER, VOLUNTEERS = 0.2, 0.2, 0.6
_DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_MONTHS = "|".join(f"{date(2000, month, 1):%B}" for month in range(1, 13))
_MENTION = re.compile(
    rf"(?P<day>(?:{_MONTHS}) \d+)|(?P<near>today|tomorrow)(?!,)|(?P<clock>\d+(?::\d\d)? [AP]M|noon)"
    rf"|(?P<all>(?:all|both) with )?(?P<dentist>{'|'.join(map(re.escape, DENTISTS))})"
    rf"|(?P<period>{'|'.join(PERIODS)})"
)


@dataclass(frozen=True)
class Held:
    """A booking from an earlier call."""

    code: str
    slot: Slot


def mentions(text: str) -> list[tuple[str, object]]:
    found: list[tuple[str, object]] = []
    for match in _MENTION.finditer(text):
        if match["day"]:
            found.append(("day", datetime.strptime(f"{match['day']} {NOW.year}", "%B %d %Y").date()))
        elif match["near"]:
            found.append(("day", date.fromordinal(NOW.toordinal() + (match["near"] == "tomorrow"))))
        elif clock := match["clock"]:
            hour, _, minute = clock.split()[0].replace("noon", "12").partition(":")
            found.append(("clock", (int(hour) % 12 + 12 * ("AM" not in clock)) * 100 + int(minute or 0)))
        else:
            kind = "period" if match["period"] else "all" if match["all"] else "dentist"
            found.append((kind, match["period"] or match["dentist"]))
    return found


def slots_in(text: str) -> list[Slot]:
    """Each time, with the day before it and the dentist after it."""
    slots: list[Slot] = []
    day = None
    for kind, value in mentions(text):
        if kind == "day":
            day = value
        elif kind == "clock" and day:
            slots.append(Slot(day, value, ""))
        elif kind != "period" and slots:
            first = 0 if kind == "all" else len(slots) - 1
            slots[first:] = [replace(slot, dentist=value) for slot in slots[first:]]
    return slots


class Patient:
    def __init__(self, seed: int, wording: dict[str, list[str]]) -> None:
        self._rng = rng = random.Random(seed)
        self._wording = wording
        self.goal = rng.choices(["book", "move", "cancel"], [2, 1, 1])[0]
        self._surname = rng.choice(wording["last_names"])
        self.name = (
            f"{rng.choice(wording['first_names'])} {self._surname}" if rng.random() < 0.5 else self._surname
        )
        area = rng.choice([312, 415, 617, 773])
        self.phone = f"{area}{rng.randint(2, 9)}{rng.randint(2, 9)}{rng.randrange(10**5):05}"
        self.wish, self.held = draw_wish(rng), None
        self.picked: Slot | None = None  # of those that it was offered
        self._second_thought = rng.random() < CHANGES_MIND and not self.wish.earliest
        self._wants_later = rng.random() < WANTS_LATER
        self._told: set[str] = set()
        self._last: str | Keys = ""
        self._objection = ""

    def has_name(self, name: str) -> bool:
        """Its last name will do, alone or after its first."""
        return name.lower() in (self.name.lower(), self._surname.lower())

    def open(self) -> str:
        self._told.clear()
        self.picked = None
        if self.goal == "book":
            parts = self._parts([part for part in self._untold() if self._rng.random() < VOLUNTEERS])
            self._last = self._one_of("open_ask" if parts and self._rng.random() < 0.4 else "open_book")
            self._last = self._last.format(wish=parts).replace(" ,", ",").strip()
        else:
            ways = [way for way in self._wording[f"open_{self.goal}"] if self.wish.day or "{day}" not in way]
            way = self._rng.choice(ways)
            self._last = way.format(day=self._parts(["day"], bare=True)) if "{day}" in way else way
        return self._last

    def reply(self, text: str) -> str | Keys | None:
        """None is hanging up, once it has been told that its errand is done."""
        if re.search(r"\bcode is\b", text) or (self.goal == "cancel" and re.search(r"is cancelled\b", text)):
            return None
        said = self._respond(text)
        if not re.search(r"did you say|yes or no|press 1", text, re.I):
            self._last = said
        return said

    def _respond(self, text: str) -> str | Keys:
        if check := re.search(r"Did you say (.*)\?", text):
            self._objection = "" if self._was_said(check[1]) else self._one_of("no")
            return self._verdict(text)
        if "Shall I book it" in text and (slots := slots_in(text.partition("That's ")[2])):
            self._objection = self._change_of_mind() or self._object_to(slots[0], text)
            return self._verdict(text)
        if "Shall I cancel it" in text or "like to cancel it" in text:
            is_own = self.goal == "cancel" and slots_in(text) in ([], [self.held.slot])
            self._objection = "" if is_own else self._one_of("no")
            return self._verdict(text)
        chosen = re.search(r"(?:I can do|earliest I have is) (.*)", text)
        offer = re.search(r"(?:I have nothing (.*?)\. The nearest )?I have (?!nothing)(.*)", text)
        if chosen and (slots := slots_in(chosen[1])):
            return self._object_to_slot(slots[0]) or self._answer(text)
        if offer and (slots := slots_in(offer[2].partition("For ")[0])):
            return self._choose(slots, offer[1], text)
        return self._answer(text)

    def _answer(self, text: str) -> str | Keys:
        question, keyed = re.split(r"(?<=[.?]) (?=[A-Z])", text)[-1].lower(), "keypad" in text
        if re.search(r"yes or no|For yes, press|Shall I", text) and "suit" not in text:
            return self._verdict(text)
        if re.search(r"digit \w* ?code|six digits", text) and self.held:
            return (
                Keys(self.held.code) if keyed else self._one_of("code").format(self._digits(self.held.code))
            )
        if re.search(r"phone number\?|whole number|enter the number, then", text):
            return Keys(self.phone) if keyed else self._one_of("phone").format(self._digits(self.phone))
        if re.search(r"\bname\b", question) or (keyed and "letter" in text):
            return self._name(text)
        if re.search(r"which time|that suit|the first one|later times, press", text, re.I):
            return Keys("4") if "press" in text and not self.picked else self._again(text)
        if "what should i change" in question and self._objection not in ("", *self._wording["no"]):
            objection, self._objection = self._objection, ""
            return objection
        is_moving = self.goal == "move" and "what should i change" in question
        if self.goal != "cancel" and re.search(
            r"what day|say a day|month and the day|which dentist|i change", text, re.I
        ):
            if keyed and self.wish.day:
                return Keys(f"{self.wish.day:%m%d}")
            parts = self._parts(self._untold() or self._wished(), bare=True)
            return self._one_of("move_to" if is_moving else "answer").format(parts)
        return self.open()

    def _again(self, text: str) -> str | Keys:
        """Its choice was not heard."""
        listed = [(slot.day, slot.clock) for slot in slots_in(text)]
        if self.picked and (self.picked.day, self.picked.clock) in listed:
            return Keys(str(listed.index((self.picked.day, self.picked.clock)) + 1))
        return self._last or self._parts(self._wished(), bare=True)

    def _choose(self, slots: list[Slot], lacking: str | None, text: str) -> str | Keys:
        good = [slot for slot in slots if not self.wish.faults(slot)]
        if self._untold() and (self.wish.earliest or not good):
            return self._one_of("answer").format(self._parts(self._untold(), bare=True))
        if self.picked in slots:
            good = [self.picked]
        elif not good and lacking is not None and self._is_its_wish(lacking):
            good = slots
        elif not good or self.wish.earliest:
            wrong = self.wish.faults(slots[0]) if lacking is None else self._wished()
            return self._correct(wrong or self._wished())
        elif self._wants_later and not self.wish.clock and "other times" in text:
            self._wants_later = False
            return self._one_of("later")
        self.picked = slot = self._rng.choice(good)
        if "press" in text:
            return Keys(str(slots.index(slot) + 1))
        if len(slots) == 1:
            return self._one_of("yes")
        if self._rng.random() < 0.5 and [one.clock for one in slots].count(slot.clock) == 1:
            return self._one_of("pick_time").format(self._clock(slot.clock))
        return self._one_of("pick_place").format(PLACES[slots.index(slot)])

    def _is_its_wish(self, lacking: str) -> bool:
        """What the line has nothing of is what it wants, or less than that."""
        wish = self.wish
        own = {"day": wish.day, "clock": wish.clock, "period": wish.period, "dentist": wish.dentist}
        said = [(kind, value) for kind, value in mentions(lacking) if kind != "day" or not wish.next_week]
        return (
            "free" in lacking
            and "people" not in lacking
            and all(own.get(kind) == value for kind, value in said)
        )

    def _change_of_mind(self) -> str:
        if not self._second_thought:
            return ""
        day = draw_wish(self._rng).day or date(2027, 3, 18)
        self.wish = replace(self.wish, day=day, next_week=False)
        self._second_thought, self.picked = False, None
        return self._one_of("change").format(self._parts(["day"], bare=True))

    def _object_to(self, slot: Slot, text: str) -> str:
        if self.goal == "cancel" or ("replaces" in text) != (self.goal == "move"):
            return self._one_of("start_over")
        name = re.search(r"The name is (.*?)(?:, spelled|\.)", text)
        phone = re.search(r"phone number is ([\d ,()-]*)", text)
        if objection := self._object_to_slot(slot):
            return objection
        if not name or not self.has_name(name[1]):
            return self._one_of("fix_name")
        return "" if phone and re.sub(r"\D", "", phone[1]) == self.phone else self._one_of("fix_phone")

    def _object_to_slot(self, slot: Slot) -> str:
        if self.picked and slot != self.picked:
            day, clock, dentist = astuple(self.picked)
            told = f"{self._day(day)} at {self._clock(clock)} with {self._dentist(dentist)}"
            return self._one_of("correct").format(told)
        wrong = [] if self.picked else self.wish.faults(slot) + ["earliest"] * ("earliest" in self._untold())
        if wrong and self._told.isdisjoint(wrong):
            return self._one_of("answer").format(self._parts(self._untold(), bare=True))
        return self._correct(wrong) if wrong else ""

    def _correct(self, wrong: list[str]) -> str:
        self.picked = None
        return self._one_of("correct").format(self._parts(wrong, bare=True))

    def _was_said(self, check: str) -> bool:
        """Whether a value that the line asks about is one that it has just given."""
        last, wish, picked = str(self._last).lower(), self.wish, self.picked
        if spelled := re.match(r"(.*?), spelled", check):
            return self.has_name(spelled[1])
        if len(digits := re.sub(r"\D", "", check)) >= 6 and not mentions(check):
            return digits in (self.phone, self.held and self.held.code)
        own = [("day", wish.day), ("clock", wish.clock), ("period", wish.period), ("dentist", wish.dentist)]
        own += [("day", picked.day), ("clock", picked.clock), ("dentist", picked.dentist)] if picked else []
        words = re.findall(
            r"first|second|third|last|later|earlier|another|people|person|\bnot\b|\bany\b|same", check
        )
        is_soon = bool(re.search("soon|earliest", check))
        if any(word not in last for word in words) or (is_soon and not wish.earliest):
            return False
        found = mentions(check)
        fits = (one in own or (wish.next_week and one[0] == "day" and "next week" in last) for one in found)
        return bool(found or words or is_soon) and all(fits)

    def _verdict(self, text: str) -> str | Keys:
        if "press 1" in text:
            return Keys("2" if self._objection else "1")
        return self._objection or self._one_of("yes")

    def _name(self, text: str) -> str | Keys:
        if "keypad" in text:
            return keyed_letters(self._surname)
        if "spell" not in text.rpartition("spelled")[2]:
            return self._one_of("name").format(self.name)
        letters = list(self._surname.upper())
        if "as in" in text:
            letters = [f"{letter} as in {ALPHABET[ord(letter) - ord('A')]}" for letter in letters]
        return self._one_of("spell").format(", ".join(letters))

    def _wished(self) -> list[str]:
        wish = self.wish
        parts = {
            "earliest": wish.earliest,
            "day": wish.day or wish.next_week,
            "time": wish.clock or wish.period,
        }
        return [part for part, value in (parts | {"dentist": wish.dentist}).items() if value]

    def _untold(self) -> list[str]:
        return [part for part in self._wished() if part not in self._told]

    def _parts(self, parts: list[str], bare: bool = False) -> str:
        """`bare` leaves out the word before a day."""
        wish, said = self.wish, []
        self._told.update(parts)
        for part in parts:
            if part == "day":
                day = self._day(wish.day) if wish.day else "next week"
                is_bare = bare or day in ("tomorrow", "next week")
                said.append(day if is_bare else self._one_of("day").format(day))
            elif part == "time":
                value = self._clock(wish.clock) if wish.clock else wish.period
                said.append(self._one_of("clock" if wish.clock else "period").format(value))
            else:
                said.append(self._one_of(part).format(wish.dentist and self._dentist(wish.dentist)))
        return " ".join(said)

    def _day(self, day: date) -> str:
        nth, ahead = ordinal(day.day), (day - NOW.date()).days
        ways = [f"{day:%B} {nth}", f"the {nth} of {day:%B}", f"{day:%A}, {day:%B} {nth}"]
        ways += (
            [f"{day:%A} the {nth}"] * (ahead < 28)
            + [f"{day:%A}"] * 4 * (0 < ahead < 7)
            + ["tomorrow"] * 6 * (ahead == 1)
        )
        return self._rng.choice(ways)

    def _clock(self, clock: int) -> str:
        hour, minute = (clock // 100 - 1) % 12 + 1, clock % 100
        plain = f"{hour}:{minute:02}" if minute else str(hour)
        other = f"half past {hour}" if minute else f"{hour} o'clock"
        return self._rng.choice([plain, f"{plain} {'AM' if clock < 1200 else 'PM'}", other])

    def _dentist(self, name: str) -> str:
        return self._rng.choice([f"Dr. {name.split()[-1]}", f"Doctor {name.split()[-1]}", name])

    def _digits(self, digits: str) -> str:
        groups = (digits[:3], digits[3:6], digits[6:])
        return ", ".join(" ".join(_DIGITS[int(digit)] for digit in group) for group in groups if group)

    def _one_of(self, kind: str) -> str:
        return self._rng.choice(self._wording[kind])
