"""Whether the words of a reply tell a rider the truth. Where GTFS leaves a choice open, any will do."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import pairwise, product

from num2words import num2words

from benchmarks._transit_names import OVER_THE_ROAD, SAME_PLACE, Mention, Places, route_names, words
from benchmarks._transit_questions import Question
from benchmarks._transit_reference import DAY, INTERPOLATIONS, Feed, Ride

NIGHT_ENDS = time(4)
DAYS_AHEAD = 8

_CLOCK = re.compile(
    r"(?P<echo>(?:after|by|before) )?\b(?:(1?\d)(?::(\d\d))? ?([AP])M|(noon)|midnight)\b", re.I
)
_LENGTH = re.compile(
    r"(?:(\d+) (?:to|and) )?(\d+) minutes?|(half an hour|half hour)"
    r"|(?:(\d+|an|every) hours?|hourly)(?:,?(?: and)? (?:(\d+) minutes?|(a half)))?"
)
_PRICE = re.compile(r"[$£€](\d+(?:\.\d\d)?)|(\d+) dollars?(?:(?: and)? (\d+))?|(\d+) cents|\bfree\b")
_NONE = re.compile(r"\b(?:no|nothing|none|not|doesn't|don't|isn't|can't)\b", re.I)
_UNCOVERED = re.compile(
    r"no (?:timetable|schedule)|(?:timetable|schedule)\b[^.]*\b(?:cover|end|expire)", re.I
)
_UNKNOWN = re.compile(r"(?:don't|doesn't|do not|does not) (?:have|know|say|give|list)|\bno fare", re.I)


_NUMBERS = {num2words(number): str(number) for number in range(100)}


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
    for match in _LENGTH.finditer(re.sub(r"\bin \d+ minutes?", "", _in_digits(text))):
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
        is_night = question.now.date() == day and now < dawn
        tonight = [one for one in around if one.day < day and one.leaves >= now and is_night]
        return tonight[-1:] or [rides[-1] for rides in days if rides]

    def _departure(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        feed, reply, wanted = self._feed, _without_echo(replies[-1]), self._wanted(question, reading)
        told, now = clocks(reply), feed.moment(question.now)
        if question.follow_up:
            onward = self._onward(question, reading, now - 59)[:12]
            given = [one for one in onward if any(self._is_at(one.leaves, at) for at in clocks(replies[0]))]
            if not any(one in given for one in wanted):
                return False
            given = [one for one in given if one.leaves - given[0].leaves < 20 * 3600]
            wanted = [one for one in given[1:] if one.leaves - given[0].leaves < 60] + [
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
        now = self._feed.moment(question.now)
        if is_past := ride.leaves < now:  # then it may go on to the next
            others += [one for one in around if one.leaves >= now][:3]
        if question.kind.startswith(("first", "last")):  # and to the one at the other end of the night
            others += [
                one for one in around if self._feed.local(one.leaves).hour < 8 and one.leaves > ride.leaves
            ]
        true = [one.leaves for one in others] + [one.arrives for one in others if question.end]
        is_that_night = leaves.date() == question.day + DAY and leaves.time() < NIGHT_ENDS
        names_day = re.search(rf"{leaves:%A}|{leaves:%B} {leaves.day}", reply) or (
            "tomorrow" in reply.lower() and leaves.date() == question.now.date() + DAY
        )
        return (
            any(
                self._is_at(ride.leaves, at)
                for at in (told[:1] if question.end and not is_backwards else told)
            )
            and all(any(self._is_at(moment, at) for moment in true) for at in told)
            and bool(leaves.date() == question.day or is_that_night or names_day or is_past)
            and any(self._names_route(reply, one) for one in around if abs(one.leaves - ride.leaves) < 60)
        )

    def _names_route(self, reply: str, ride: Ride) -> bool:
        """One that is offered because there is none may go without."""
        route = self._feed.trips[ride.trip]["route_id"]
        said = "".join(words(re.split(r"\b(?:toward|leaves|left)\b", reply)[0]))
        return bool(_NONE.search(reply)) or any(
            "".join(words(name)) in said for name in route_names(self._feed, route)
        )

    def _change(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        """A journey that can be made, and that arrives as soon as one with easy changes does."""
        told, now = clocks(replies[-1]), self._feed.moment(question.now)
        if len(told) < 2 or not re.search(r"change|transfer|stay on", replies[-1], re.I):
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
        """The usual wait of the day, or of the hours ahead, one way or to the destination."""
        feed, groups = self._feed, defaultdict(set)
        for ride in self._rides(question, reading, question.day):
            trip = feed.trips[ride.trip]
            way = trip["route_id"], trip["direction_id"]
            for key in (way, (way, ride.start), (way, ride.end), ride.start, *["all"] * bool(question.end)):
                groups[key].add(ride.leaves)
        gaps, now = (
            [list(pairwise(sorted(moments))) for moments in groups.values()],
            feed.moment(question.now),
        )
        every = [(later - one) / 60 for own in gaps for one, later in own]
        soon = [[(one, later) for one, later in own if now <= later and one <= now + 7200] for own in gaps]
        samples = [[(later - one) / 60 for one, later in own] for own in gaps + soon]
        return _is_typical(lengths(replies[-1]), every, samples, 0.15)

    def _long(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        rides = self._rides(question, reading, question.day)
        every, soon = (
            [(one.arrives - one.leaves) / 60 for one in own]
            for own in (rides, self._wanted(question, reading))
        )
        return _is_typical(lengths(replies[-1]), every + soon, [every, *([one] for one in soon)], 0.05)

    def _fare(self, question: Question, reading: Reading, replies: Sequence[str]) -> bool:
        told = {
            float(sign or dollars or 0) + int(more or cents or 0) / 100
            for sign, dollars, more, cents in (
                match.groups() for match in _PRICE.finditer(_in_digits(replies[-1]))
            )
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


def _in_digits(text: str) -> str:
    return re.sub(r"[a-z-]+", lambda word: _NUMBERS.get(word[0], word[0]), text.lower())


def _without_echo(reply: str) -> str:
    """A time that comes before anything is said to leave only repeats the question."""
    asked, *told = re.split(r"\b(?=leaves|left|departs)", reply, maxsplit=1)
    return "".join([_CLOCK.sub("", asked), *told]) if told or _NONE.search(reply) else reply


def _soonest(rides: list[Ride], moment: float) -> list[Ride]:
    """The first to leave and the first to arrive. One that leaves in this very minute may count or not."""
    found = []
    for earliest in (moment - 59, moment, moment + 60):
        if left := [one for one in rides if one.leaves >= earliest]:
            found += [left[0], min(left, key=lambda one: (one.arrives, -one.leaves))]
    return list(dict.fromkeys(found))


def _is_typical(told: list[int], every: list[float], samples: list[list[float]], tolerance: float) -> bool:
    """No length that is told is beyond the true ones, and one of them is usual in some sample."""
    usual = [middle(own) for own in samples if own for middle in (statistics.median, statistics.median_low)]
    ranges = [(one, one) for one in told] + [told] * (len(told) == 2)
    return (
        bool(usual)
        and all(min(every) - 1 <= one <= max(every) + 1 for one in told)
        and any(
            low - 1 - tolerance * one <= one <= high + 1 + tolerance * one
            for one in usual
            for low, high in ranges
        )
    )
