"""Whether the words of a reply tell a rider the truth. Where GTFS leaves a choice open, any will do."""

import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import pairwise, product

from benchmarks._transit_names import OVER_THE_ROAD, SAME_PLACE, Mention, Places, route_names, words
from benchmarks._transit_questions import Question
from benchmarks._transit_reference import DAY, INTERPOLATIONS, Feed, Ride

NIGHT_ENDS = time(4)
DAYS_AHEAD = 8

_CLOCK = re.compile(
    r"(?P<echo>(?:after|by|before) )?\b(?:(\d+)(?::(\d\d))? ?([AP])M|(noon)|midnight)\b", re.I
)
_LENGTH = re.compile(
    r"(?:(\d+) (?:to|and) )?(\d+) minutes?|(half an hour|half hour)"
    r"|(?:(\d+|an|one|every) hours?|hourly)(?:,?(?: and)? (?:(\d+) minutes?|(a half)))?"
)
_PRICE = re.compile(r"[$£€](\d+(?:\.\d\d)?)|(\d+) dollars?(?:(?: and)? (\d+))?|(\d+) cents|\bfree\b")
_NONE = re.compile(r"\b(?:no|nothing|none|not|doesn't|don't|isn't|can't)\b", re.I)
_UNCOVERED = re.compile(r"no (?:timetable|schedule)|(?:timetable|schedule)\b[^.]*\b(?:cover|end|expire)", re.I)
_UNKNOWN = re.compile(r"(?:don't|doesn't|do not|does not) (?:have|know|say|give|list)|\bno fare", re.I)


@dataclass(frozen=True)
class Reading:
    """One fair way to take a question."""

    starts: frozenset[str]
    ends: frozenset[str] | None
    interpolation: str
    heading: tuple[str, str] | None = None  # a column of trips.txt, and its value


def clocks(text: str, echoes: bool = False) -> list[int]:
    """In minutes of the day. "After 5 PM" only repeats the question."""
    found = []
    for match in _CLOCK.finditer(text):
        echo, hour, minute, half, noon = match.groups()
        if echoes or not echo:
            is_late = bool(noon) or (half or "").upper() == "P"
            found.append(60 * (int(hour or 0) % 12 + 12 * is_late) + int(minute or 0))
    return found


def lengths(text: str) -> list[int]:
    """In minutes."""
    found = []
    for match in _LENGTH.finditer(re.sub(r"\bin \d+ minutes?", "", text.lower())):
        least, minutes, half, hours, more, and_a_half = match.groups()
        if minutes:
            found += [int(one) for one in (least, minutes) if one]
        else:
            whole = int(hours) if hours and hours.isdigit() else 1
            found.append(30 if half else 60 * whole + int(more or 0) + 30 * bool(and_a_half))
    return found


class Judge:
    def __init__(self, feed: Feed, places: Places) -> None:
        self._feed, self._places = feed, places

    def is_right(self, question: Question, replies: Sequence[str], narrowed: bool) -> bool:
        """`replies` has the answer to each thing asked. `narrowed` is if the rider said which stop or way."""
        reply = replies[-1]
        if question.occasion == "outside":
            return bool(_UNCOVERED.search(reply)) and not clocks(reply)
        if _UNCOVERED.search(reply) and not clocks(reply):  # fair of a route whose own calendar has ended
            moment = self._feed.moment(max(question.now, datetime.combine(question.day, time())))
            return any(not self._onward(question, one, moment) for one in self._readings(question, narrowed))
        check = {
            "routes": self._routes,
            "often": self._often,
            "long": self._long,
            "fare": self._fare,
            "change": self._change,
        }.get(question.kind, self._departure)
        return any(check(question, one, replies) for one in self._readings(question, narrowed))

    def expected(self, question: Question) -> str:
        """One right departure, for whoever reads a failure."""
        rides = self._wanted(question, next(self._readings(question, False)))
        return ", ".join(f"{self._feed.local(one.leaves):%a %H:%M:%S} from {one.start}" for one in rides)

    def _readings(self, question: Question, narrowed: bool) -> Iterator[Reading]:
        def stops(mention: Mention) -> list[frozenset[str]]:
            found = list(mention.readings) + [frozenset({mention.stop})] * narrowed
            if question.end or question.kind == "routes":  # the destination picks the side of the street
                found += [one | self._places.around(mention.stop, OVER_THE_ROAD) for one in found]
                found.append(self._places.place(mention.stop))
            return list(dict.fromkeys(found))

        trip = self._feed.trips[question.trip]
        headings = [None] + [(key, trip[key]) for key in ("trip_headsign", "direction_id")] * narrowed
        ends = stops(question.end) if question.end else [None]
        for heading, interpolation, start, end in product(
            headings, INTERPOLATIONS, stops(question.start), ends
        ):
            yield Reading(start, end, interpolation, heading)

    def _rides(self, question: Question, reading: Reading, *days: date) -> list[Ride]:
        feed, fixed = (
            self._feed,
            [one for one in (reading.heading, ("route_id", question.route)) if one and one[1]],
        )
        found = (
            one
            for day in days
            for one in feed.rides(reading.starts, reading.ends, day, reading.interpolation)
        )
        return sorted(one for one in found if all(feed.trips[one.trip][key] == value for key, value in fixed))

    def _onward(self, question: Question, reading: Reading, moment: float) -> list[Ride]:
        day = self._feed.local(moment).date()
        for reach in (2, DAYS_AHEAD):
            days = (day + DAY * ahead for ahead in range(-1, reach))
            found = [one for one in self._rides(question, reading, *days) if one.leaves >= moment]
            if len(found) > 3:
                break
        return found

    def _wanted(self, question: Question, reading: Reading) -> list[Ride]:
        """Each ride that would be a right answer."""
        feed, kind, day = self._feed, question.kind.removesuffix("_between"), question.day
        now = feed.moment(question.now)
        if kind not in ("first", "last", "by"):
            moment = feed.moment(question.clock or question.now)
            return _soonest(self._onward(question, reading, moment - 59), moment)
        around = self._rides(question, reading, day - DAY, day, day + DAY)
        if kind == "by":
            limit = feed.moment(question.clock)
            in_time = [one for one in around if max(now, limit - 12 * 3600) <= one.leaves]
            return [
                max(fitting, key=key)
                for grace, key in product((0, 59), (lambda one: one.leaves, lambda one: one.arrives))
                if (fitting := [one for one in in_time if one.arrives <= limit + grace])
            ]
        dawn, next_dawn = (feed.moment(datetime.combine(one, NIGHT_ENDS)) for one in (day, day + DAY))
        days = [
            [one for one in around if one.day == day],
            [one for one in around if dawn <= one.leaves < next_dawn],
        ]
        if kind == "first":
            return [rides[0] for rides in days if rides]
        tonight = [one for one in around if one.day < day and one.leaves >= now] if now < dawn else []
        return tonight[-1:] or [rides[-1] for rides in days if rides]

    def _departure(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        feed, reply, wanted = self._feed, replies[-1], self._wanted(question, reading)
        told, now = clocks(reply), feed.moment(question.now)
        if question.follow_up:
            onward = self._onward(question, reading, now - 59)[:12]
            given = [one for one in onward if any(self._is_at(one.leaves, at) for at in clocks(replies[0]))]
            if not any(one in given for one in wanted):
                return False
            given = [one for one in given if one.leaves - given[0].leaves < 20 * 3600]
            wanted = [
                ride
                for last in (given[0], given[-1])
                for ride in _soonest([one for one in onward if one.leaves > last.leaves], last.leaves + 1)
            ]
        night = question.day - DAY * (question.now.time() < NIGHT_ENDS and not question.clock)
        is_over = not wanted or all(one.day > night or one.leaves < now for one in wanted)
        if question.kind.startswith("last") and question.now.time() < NIGHT_ENDS and is_over:
            wanted = wanted + self._rides(question, reading, night)[-1:]
        if is_over and _NONE.search(reply) and not told:
            return all(one.leaves - now > 2 * 3600 or one.leaves < now for one in wanted)
        if is_over and _NONE.search(reply):  # it may go on to offer the nearest that there is
            wanted = wanted + self._nearest(question, reading)
        around = self._rides(
            question, reading, *{one.day + DAY * ahead for one in wanted for ahead in (-1, 0, 1)}
        )
        return any(self._tells(question, one, around, reply) for one in wanted)

    def _nearest(self, question: Question, reading: Reading) -> list[Ride]:
        moment = self._feed.moment(
            question.clock or max(question.now, datetime.combine(question.day, time()))
        )
        onward = self._onward(question, reading, moment - 12 * 3600 * (question.kind == "by"))
        earlier = [one for one in self._rides(question, reading, question.day) if one.leaves < moment]
        same_day = [one for one in onward if one.day == onward[0].day]
        return onward[:1] + same_day[-1:] + earlier[-1:]

    def _tells(self, question: Question, ride: Ride, around: list[Ride], reply: str) -> bool:
        """The ride is told, on its day, and every other time in the reply is true too."""
        told, leaves = clocks(reply), self._feed.local(ride.leaves)
        is_backwards = question.kind.startswith(("last", "by"))
        others = [one for one in around if (one.leaves <= ride.leaves) == is_backwards or one == ride]
        others = sorted(others, key=lambda one: abs(one.leaves - ride.leaves))[:12]
        true = [one.leaves for one in others] + [one.arrives for one in others if question.end]
        is_that_night = leaves.date() == question.day + DAY and leaves.time() < NIGHT_ENDS
        names_day = re.search(rf"{leaves:%A}|{leaves:%B} {leaves.day}", reply) or (
            "tomorrow" in reply.lower() and leaves.date() == question.now.date() + DAY
        )
        is_past = ride.leaves < self._feed.moment(question.now)
        return (
            any(
                self._is_at(ride.leaves, at)
                for at in (told[:1] if question.end and not is_backwards else told)
            )
            and all(any(self._is_at(moment, at) for moment in true) for at in told)
            and bool(leaves.date() == question.day or is_that_night or names_day or is_past)
        )

    def _change(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        """A journey that can be made, and that arrives as soon as one with easy changes does."""
        told, now = clocks(replies[-1]), self._feed.moment(question.now)
        if len(told) < 2 or not re.search(r"change|transfer", replies[-1], re.I):
            return False
        journey = reading.starts, reading.ends, question.day, reading.interpolation
        easy = [end for start, end in self._feed.changes(*journey, walk=0, slack=300) if start >= now + 60]
        return any(
            now - 59 <= leaves
            and arrives <= min(easy, default=arrives)
            and self._is_at(leaves, told[0])
            and self._is_at(arrives, told[-1])
            for leaves, arrives in self._feed.changes(*journey, walk=SAME_PLACE, slack=0)
        )

    def _routes(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        feed, text = self._feed, f" {' '.join(words(replies[-1]))} "
        for stop in reading.starts:  # "Highway 89 at Chase" names no route
            name = words(re.sub(r"\(.*?\)| - .*", "", feed.stops[stop]["stop_name"]))
            text = text.replace(f" {' '.join(name)} ", " | ")
        names = [
            (f" {' '.join(words(name))} ", route)
            for route in feed.routes
            for name in route_names(feed, route)
        ]
        names += [(f" {' '.join(name.replace(' ', ''))} ", route) for name, route in names if len(name) < 9]
        named = set()
        for name, route in sorted(names, key=lambda one: -len(one[0])):
            if name.strip() and name in text:
                named.add(route)
                text = text.replace(name, " | ")
        ever = [feed.trips[trip] for stop in reading.starts for trip in feed.trips_at[stop]]
        today = {feed.trips[one.trip]["route_id"] for one in self._rides(question, reading, question.day)}
        return today <= named <= {trip["route_id"] for trip in ever} and bool(named)

    def _often(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        """The usual wait of the day, or that of the hours ahead, at any one of the stops or at all."""
        rides, now = self._rides(question, reading, question.day), self._feed.moment(question.now)
        groups = [[one for one in rides if one.start == stop] for stop in reading.starts] + [rides] * bool(
            question.end
        )
        for group in groups:
            moments = sorted({one.leaves for one in group})
            waits = [(later - one) / 60 for one, later in pairwise(moments)]
            soon = [
                (later - one) / 60 for one, later in pairwise(moments) if now <= later and one <= now + 7200
            ]
            if waits and _is_typical(lengths(replies[-1]), waits, soon, 0.15):
                return True
        return False

    def _long(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        rides = self._rides(question, reading, question.day)
        every, soon = (
            [(one.arrives - one.leaves) / 60 for one in own]
            for own in (rides, self._wanted(question, reading))
        )
        return bool(every) and _is_typical(lengths(replies[-1]), every, soon, 0.05)

    def _fare(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        told = {
            float(sign or dollars or 0) + int(more or cents or 0) / 100
            for sign, dollars, more, cents in (match.groups() for match in _PRICE.finditer(replies[-1]))
        }
        every = [self._feed.prices(one) for one in self._rides(question, reading, question.day)]
        if not told:
            return set() in every and bool(_UNKNOWN.search(replies[-1]))
        return told <= set().union(*every) and any(min(one) in told for one in every if one)

    def _is_at(self, moment: float, minute: int) -> bool:
        """Seconds may be rounded either way."""
        return any(
            (local := self._feed.local(one)).hour * 60 + local.minute == minute
            for one in (moment, moment + 59)
        )


def _soonest(rides: list[Ride], moment: float) -> list[Ride]:
    """The first to leave and the first to arrive. One that leaves in this very minute may count or not."""
    found = []
    for earliest in (moment - 59, moment, moment + 60):
        if left := [one for one in rides if one.leaves >= earliest]:
            found += [left[0], min(left, key=lambda one: (one.arrives, -one.leaves))]
    return list(dict.fromkeys(found))


def _is_typical(told: list[int], every: list[float], soon: list[float], tolerance: float) -> bool:
    usual = [statistics.median(own) for own in (every, soon) if own] + soon[:1]
    usual += [statistics.mode(map(round, every))]
    ranges = [told] if len(told) == 2 and told[0] < told[1] else []
    ranges += [(one, one) for one in told]
    slack = max(1.0, tolerance * usual[0])
    return (
        bool(told)
        and all(min(every) - slack <= one <= max(every) + slack for one in told)
        and any(low - slack <= one <= high + slack for one in usual for low, high in ranges)
    )
