"""A made-up dental clinic: its line, its diary, and what its callers want of it."""

import csv
import random
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from pathlib import Path

NOW = datetime(2027, 3, 1, 10, 7)
WEEKS = 8
# Each dentist's days, with Monday as 0.
DENTISTS = {"Dr. Priya Shah": (0, 1, 2, 3, 4), "Dr. Tom Walker": (1, 2, 4, 5), "Dr. Alice Morgan": (0, 2, 3)}
CLOCKS = (830, 900, 930, 1000, 1030, 1100, 1130, 1330, 1400, 1430, 1500, 1530, 1600, 1630)
PERIODS = {"morning": range(1200), "afternoon": range(1200, 1700)}
TAKEN_ALREADY = 0.25
FAQ = {
    "We are open from half past eight to five, Monday to Saturday.": [
        "What are your opening hours?",
        "When do you close?",
    ],
    "There is free parking behind the clinic.": ["Is there parking?", "Where can I park?"],
    "Please give us a day's notice if you can't come.": [
        "What is your cancellation policy?",
        "Is there a fee for cancelling?",
    ],
    "A check-up takes about half an hour.": ["How long does an appointment take?"],
    "We take most insurance plans.": ["Do you take my insurance?"],
}
LINE = """\
name: Riverside Dental
timezone: America/Chicago
tables:
  slots: slots.csv
faq: faq.csv
book: {table: slots}
"""


@dataclass(frozen=True, order=True)
class Slot:
    day: date
    clock: int
    dentist: str


@dataclass(frozen=True)
class Wish:
    """Whatever is None will do in any way."""

    day: date | None = None
    next_week: bool = False
    clock: int | None = None
    period: str | None = None
    dentist: str | None = None
    earliest: bool = False

    def faults(self, slot: Slot) -> list[str]:
        in_week = (slot.day - NOW.date()).days // 7 == 1
        met = {
            "day": self.day in (None, slot.day) and (in_week or not self.next_week),
            "time": self.clock in (None, slot.clock)
            and (not self.period or slot.clock in PERIODS[self.period]),
            "dentist": self.dentist in (None, slot.dentist),
        }
        return [part for part, is_met in met.items() if not is_met]

    def fitting(self, free: Collection[Slot]) -> list[Slot]:
        slots = sorted(slot for slot in free if not self.faults(slot))
        return [
            slot for slot in slots if not self.earliest or replace(slot, dentist=slots[0].dentist) == slots[0]
        ]


def write_line(folder: Path) -> set[Slot]:
    """It gives the slots that can be booked."""
    rng, free = random.Random(0), set()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "slots.csv").open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Date", "Time", "Dentist", "Status"])
        for day in (NOW.date() + timedelta(ahead) for ahead in range(7 * WEEKS)):
            for dentist in (name for name, days in DENTISTS.items() if day.weekday() in days):
                for clock in CLOCKS:
                    is_taken = rng.random() < TAKEN_ALREADY
                    time = "{}:{:02}".format(*divmod(clock, 100))
                    sheet.writerow([f"{day:%m/%d/%Y}", time, dentist, "booked" * is_taken])
                    if not is_taken and (day, clock) > (NOW.date(), NOW.hour * 100 + NOW.minute):
                        free.add(Slot(day, clock, dentist))
    with (folder / "faq.csv").open("w", newline="", encoding="utf-8") as file:
        rows = ((question, answer) for answer, questions in FAQ.items() for question in questions)
        csv.writer(file).writerows([("question", "answer"), *rows])
    (folder / "line.yaml").write_text(LINE, encoding="utf-8")
    return free


def draw_wish(rng: random.Random) -> Wish:
    """With no regard to what is free, so a good many cannot be met."""
    dentist = rng.choice(list(DENTISTS)) if rng.random() < 0.35 else None
    day = NOW.date() + timedelta(rng.randint(1, 6) if rng.random() < 0.4 else rng.randint(7, 7 * WEEKS - 8))
    period = rng.choice(list(PERIODS))
    wishes = {
        Wish(day, clock=rng.choice(CLOCKS)): 4,
        Wish(day, period=period): 3,
        Wish(day): 1,
        Wish(next_week=True, period=period): 1,
        Wish(earliest=True): 1,
    }
    return replace(rng.choices(list(wishes), list(wishes.values()))[0], dentist=dentist)
