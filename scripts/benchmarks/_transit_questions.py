"""Seeded questions about a feed: what a rider wants, when they call, and the words that they use."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

import holidays
import yaml

from benchmarks._caller import ordinal
from benchmarks._transit_names import SAME_PLACE, Mention, Places, say_route
from benchmarks._transit_reference import DAY, Feed, Ride

WORDING = yaml.safe_load((Path(__file__).parent / "data" / "transit_riders.yaml").read_text(encoding="utf-8"))
KINDS = {
    "next": 10, "between": 12, "first": 4, "first_between": 5, "last": 5, "last_between": 6, "after": 5,
    "after_between": 7, "by": 9, "routes": 5, "often": 5, "long": 5, "fare": 5, "following": 6, "change": 7,
    "keyed": 3,
}  # fmt: skip
OCCASIONS = {"ordinary": 55, "holiday": 15, "clock_change": 10, "midnight": 15, "outside": 5}
ON_A_DAY = ("first", "last", "after", "by", "often")
TIMELESS = ("routes", "often", "long", "fare", "change")  # asked only of a day with service
_HOLIDAYS = ("Christmas Day", "New Year's Day", "Thanksgiving Day", "Labor Day", "Memorial Day")
_PERIODS = {12: "in the morning", 18: "in the afternoon", 21: "in the evening", 24: "at night"}
_TRIES = 300


@dataclass(frozen=True)
class Question:
    kind: str
    occasion: str
    part: str  # of the wording
    now: datetime
    day: date  # that is asked about
    start: Mention
    end: Mention | None
    route: str | None
    clock: datetime | None
    trip: str  # one that goes the rider's way
    text: str = ""
    follow_up: str = ""


class Questions:
    def __init__(self, feed: Feed) -> None:
        self.feed, self.places = feed, Places(feed)
        (first, last), self._widest = feed.spans()
        days = [first + DAY * ahead for ahead in range(1, min((last - first).days - 1, 1100))] or [first]
        self._first = first
        self._trips = defaultdict(list)
        for trip, row in feed.trips.items():
            if len(feed.calls[trip]) > 1:
                self._trips[row["service_id"]].append(trip)
        self._named = holidays.US(years={day.year for day in days})
        self._busyness = {day: sum(len(self._trips[one]) for one in feed.services(day)) for day in days}
        self._days = {
            "holiday": [day for day in days if day in self._named or self._is_unusual(day, days)],
            "clock_change": [day for day in days if feed.day_start(day) - feed.day_start(day - DAY) != 86400],
        }
        self._days["ordinary"] = self._days["midnight"] = self._days["outside"] = days

    def draw(self, number: int) -> Question:
        """Every third has the wording that is held out."""
        rng = random.Random(f"{self.feed.path.stem} {number}")
        while True:
            kind, occasion = (rng.choices(list(one), list(one.values()))[0] for one in (KINDS, OCCASIONS))
            if self._days[occasion] and not (kind in TIMELESS and occasion in ("midnight", "outside")):
                for _ in range(_TRIES if kind != "change" else 30):
                    if found := self._try(kind, occasion, "reporting" if number % 3 == 2 else "tuning", rng):
                        return found

    def _is_unusual(self, day: date, days: list[date]) -> bool:
        around = [
            day + 7 * DAY * weeks for weeks in (-2, -1, 1, 2) if days[0] <= day + 7 * DAY * weeks <= days[-1]
        ]
        same = Counter(self._busyness[one] for one in around)
        return len(same) == 1 and len(around) > 2 and self._busyness[day] not in same

    def _try(self, kind: str, occasion: str, part: str, rng: random.Random) -> Question | None:
        feed, days = self.feed, self._days[occasion]
        most = max(self._busyness.values())
        day = rng.choices(days, [(self._busyness[one] / most) ** 3 or 0.5 for one in days])[0]
        running = [trip for service in sorted(feed.services(day)) for trip in self._trips[service]]
        if not running and kind in TIMELESS:
            return None
        trips = running if running and (kind in TIMELESS or occasion != "holiday") else list(feed.trips)
        if occasion == "midnight" and rng.random() < 0.7:
            trips = sorted(rng.sample(trips, min(len(trips), 40)), key=self._ends)[-3:]
        trip = rng.choice(trips)
        calls = feed.timed(trip, "stops") if len(feed.calls[trip]) > 1 else []
        if len(calls) < 2:
            return None
        on, off = (calls[index] for index in sorted(rng.sample(range(len(calls)), 2)))
        if kind == "change":
            off = rng.choice(feed.calls[rng.choice(running)])
        if not (on.picks_up and off.drops_off) or feed.metres(on.stop, off.stop) < 2 * SAME_PLACE:
            return None
        start = self.places.mention(on.stop, rng, "number" if kind == "keyed" else None)
        end = self.places.mention(off.stop, rng)
        rides = feed.rides({on.stop}, {off.stop}, day, "stops")
        if kind == "keyed" and start.way != "number":
            return None
        if kind == "change" and not (rides := self._changes(start, end, day, trip)):
            return None
        if kind == "often" and len(rides) < 6:
            return None
        question = Question(kind, occasion, part, datetime.min, day, start, end, None, None, trip)
        if occasion == "outside":
            day = self._widest[1] + DAY * rng.randint(3, 40)
        question = self._timed(replace(question, day=day), rides if occasion != "outside" else [], rng)
        return question and self._worded(question, rng)

    def _ends(self, trip: str) -> float:
        return max(call.arrives or 0 for call in self.feed.calls[trip]) if self.feed.calls[trip] else 0

    def _changes(self, start: Mention, end: Mention, day: date, trip: str) -> list[Ride]:
        """Empty if there is a direct ride from anywhere close, at any time."""
        near = [self.places.around(one.stop, SAME_PLACE) for one in (start, end)]
        if any(self.feed.rides(*near, day + DAY * ahead, "stops") for ahead in (0, 1)):
            return []
        found = self.feed.changes({start.stop}, {end.stop}, day, "stops", walk=0, slack=300)
        quick = [one for one in sorted(found) if one[1] - one[0] < 3 * 3600]
        return [Ride(*one, start.stop, end.stop, trip, day) for one in quick]

    def _timed(self, question: Question, rides: list[Ride], rng: random.Random) -> Question | None:
        kind, day = question.kind.removesuffix("_between"), question.day
        midnight = datetime.combine(day, time())
        leaves = arrives = midnight + timedelta(minutes=rng.randrange(7 * 60, 20 * 60))
        if rides:
            leaves, arrives = map(self.feed.local, rng.choice(rides)[:2])
        now = leaves.replace(second=0, microsecond=0) - timedelta(minutes=rng.randint(2, 50))
        if question.occasion == "midnight":
            latest = -5 if kind in ("first", "by", "after") else 45  # after midnight, "tomorrow" is unclear
            now = midnight + DAY + timedelta(minutes=rng.randint(-60, latest))
            if kind in ("first", "by"):
                return self._timed_ahead(question, kind, now - DAY, leaves, arrives, rng)
            clock = midnight + DAY - timedelta(minutes=rng.choice([0, 15, 30])) if kind == "after" else None
            return None if clock and clock <= now else replace(question, now=now, day=now.date(), clock=clock)
        if kind not in ON_A_DAY:
            return replace(question, now=now, day=now.date()) if now.date() == day else None
        ahead = rng.choice([1, 1, 2, 3, 4, 5, 6, 9, 20] + [0] * (0 if kind == "first" else 6))
        if ahead:
            now = midnight - ahead * DAY + timedelta(minutes=rng.randrange(7 * 60, 22 * 60))
        else:
            now -= timedelta(minutes=rng.randint(30, 200))
        if now.date() < self._first or now.hour < 4 or now.date() > day:
            return None
        return self._timed_ahead(question, kind, now, leaves, arrives, rng)

    def _timed_ahead(
        self,
        question: Question,
        kind: str,
        now: datetime,
        leaves: datetime,
        arrives: datetime,
        rng: random.Random,
    ) -> Question | None:
        step = timedelta(minutes=rng.choice([15, 30, 30, 60]))
        clock = {
            "after": leaves - (leaves - datetime.min) % step,
            "by": arrives + (datetime.min - arrives) % step,
        }.get(kind)
        if clock and (clock.date() != question.day or clock <= now or clock.hour < 4):
            return None
        return replace(question, now=now, clock=clock)

    def _worded(self, question: Question, rng: random.Random) -> Question | None:
        wording, kind = WORDING[question.part], question.kind
        if kind == "keyed":
            return replace(question, end=None)
        asked = {"change": "between", "following": rng.choice(["next", "between"])}.get(kind, kind)
        template, route = rng.choice(wording[asked]), self.feed.trips[question.trip]["route_id"]
        has_end = "{to}" in template
        needs_route = kind == "often" and not has_end
        can_name = kind != "change" and ("{route}" in template or "{bus}" in template)
        named = say_route(self.feed, route, rng) if can_name and (needs_route or rng.random() < 0.3) else None
        if needs_route and not named:
            return None
        parts = {
            "from": question.start.said,
            "to": question.end.said,
            "route": f"on {named}" if named else "",
            "bus": named.removeprefix("the ") if named and "{route}" not in template else "bus",
            "day": self._say_day(question, rng),
            "time": question.clock and _say_clock(question.clock, question.now, rng),
        }
        return replace(
            question,
            text=" ".join(template.format_map(parts).split()).replace(" ,", ","),
            end=question.end if has_end else None,
            route=route if named else None,
            follow_up=rng.choice(wording["following"]) if kind == "following" else "",
        )

    def _say_day(self, question: Question, rng: random.Random) -> str:
        day, ahead = question.day, (question.day - question.now.date()).days
        if not ahead:
            is_late = question.kind.startswith("last") or (question.clock or question.now).hour >= 19
            return rng.choice(["", "tonight" if is_late and question.kind != "often" else "today"])
        if (name := self._named.get(day)) in _HOLIDAYS and rng.random() < 0.6:
            return f"on {name}"
        ways = [f"on {day:%B} {ordinal(day.day)}", f"on {day:%A} the {ordinal(day.day)}"]
        if ahead < 7:
            ways += ["tomorrow"] * 6 if ahead == 1 else [f"on {day:%A}"] * 4 + [f"this {day:%A}"]
        return rng.choice(ways)


def _say_clock(clock: datetime, now: datetime, rng: random.Random) -> str:
    hour = (clock.hour - 1) % 12 + 1
    if hour == 12 and not clock.minute:
        return "noon" if clock.hour else "midnight"
    plain = f"{hour}:{clock.minute:02}" if clock.minute else str(hour)
    period = next(words for end, words in _PERIODS.items() if clock.hour < end)
    ways = [f"{plain} {clock:%p}"] * 3 + [f"{plain} {period}"]
    if clock.date() == now.date() and (clock.hour < 12) == (now.hour < 12):
        ways += [plain, {0: f"{hour} o'clock", 30: f"half past {hour}"}.get(clock.minute, plain)]
    return rng.choice(ways)
