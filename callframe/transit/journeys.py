"""Finds the journeys between two sets of stops: direct ones, or else those with one change."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from callframe.transit.geography import metres
from callframe.transit.legs import Journey, Leg
from callframe.transit.live import NO_CALL, LiveRun
from callframe.transit.network import Network, Pattern

NEVER = 2**40
CHANGE_SECONDS = 120  # besides any walk, where the feed does not say
MAX_WAIT_SECONDS = 3 * 3600
MAX_CHANGES_TRIED = 120
POINTS_TRIED = 2  # of those where the same two patterns meet
DETOUR_SECONDS = 600
SAME_KERB_METRES = 50

Times = NDArray[np.int64]


class Ride(NamedTuple):
    """Part of a pattern."""

    pattern: Pattern
    start: int
    end: int


class Change(NamedTuple):
    first: Ride
    second: Ride
    seconds: int  # that it needs


class Span(NamedTuple):
    """The journeys wanted. Times are in seconds since the epoch, and inclusive."""

    days: tuple[date, ...]  # of service
    start: int = -NEVER
    end: int = NEVER
    by: int = NEVER  # for the arrival


class _Runs(NamedTuple):
    """Those of one pattern, on some days."""

    days: list[date]
    runs: list[int]
    live: dict[int, LiveRun]  # by place in those lists
    arrives: Times  # by position and place
    departs: Times


class JourneyFinder:
    """For one request. With no destinations, it finds departures."""

    def __init__(
        self,
        network: Network,
        now: float,
        origins: set[int],
        destinations: Collection[int],
        fits: Callable[[Pattern, int], bool],
        arrivals: bool = False,
    ) -> None:
        """`fits` says whether the caller would board a pattern at a position.

        With `arrivals`, it finds the vehicles that come to the origins, and counts arrivals as departures.
        """
        self._arrivals = arrivals
        self._network, self.origins, self._destinations, self._fits = network, origins, destinations, fits
        self._live, self._now = network.live, now
        self._runs: dict[tuple[int, tuple[date, ...]], _Runs] = {}

    @cached_property
    def rides(self) -> list[Ride]:
        """On a loop, the last chance to board before the first chance to get off."""
        if self._arrivals:
            calls = self._calls(self.origins, lambda one, at: one.alights(at) and self._fits(one, at))
            return [Ride(pattern, at, at) for pattern, own in calls.items() for at in own]
        if not self._destinations:
            return [
                Ride(pattern, at, len(pattern.stops) - 1)
                for pattern, own in self._boardings.items()
                for at in own
            ]
        rides = []
        for pattern, starts in self._boardings.items():
            ends = {
                start: end
                for end in reversed(self._alightings.get(pattern, ()))
                if (start := _before(starts, end)) is not None
            }
            rides += [Ride(pattern, *pair) for pair in ends.items()]
        return rides

    @cached_property
    def changes(self) -> list[Change]:
        """For each two patterns that meet, the points that leave most time. The quickest come first."""
        network, onward = self._network, dict[int, list[tuple[Ride, int]]]()
        for pattern, ends in self._alightings.items():
            leaves, arrives = pattern.departs[:, 0].tolist(), pattern.arrives[:, 0].tolist()
            for start in filter(pattern.boards, range(ends[-1])):
                end = next(end for end in ends if end > start)
                if pattern.stops[start] not in self._destinations:
                    onward.setdefault(pattern.stops[start], []).append(
                        (Ride(pattern, start, end), arrives[end] - leaves[start])
                    )
        found: dict[tuple[int, ...], list[tuple[int, int, Change]]] = {}
        for pattern, starts in self._boardings.items():
            leaves, arrives = pattern.departs[:, 0].tolist(), pattern.arrives[:, 0].tolist()
            for end in filter(pattern.alights, range(starts[0] + 1, len(pattern.stops))):
                stop = pattern.stops[end]
                for other in onward.keys() & network.walks[stop].keys() if stop not in self.origins else ():
                    start = _before(starts, end) or 0
                    for second, riding in onward[other]:
                        if (seconds := self._change_time(stop, other, pattern, second.pattern)) is not None:
                            key = (pattern.id, start, second.pattern.id, second.end)
                            length = arrives[end] - leaves[start] + seconds + riding
                            found.setdefault(key, []).append(
                                (length, seconds, Change(Ride(pattern, start, end), second, seconds))
                            )
        best = (one for points in found.values() for one in sorted(points, key=_cost)[:POINTS_TRIED])
        return [change for *_, change in sorted(best, key=_cost)]

    def direct(self, span: Span) -> list[Journey]:
        """In the order of departure."""
        journeys: dict[object, Journey] = {}
        for ride in self.rides:
            runs = self._runs_of(ride.pattern, span.days)
            departs, arrives = runs.departs[ride.start], runs.arrives[ride.end]
            fits = (departs >= max(span.start, 0)) & (departs <= span.end)
            if self._destinations:
                fits &= (arrives > 0) & (arrives <= span.by)
            for place in np.flatnonzero(fits).tolist():
                journey = _journey(self._leg(ride, runs, place))
                twin = (
                    journey.departs,
                    journey.arrives,
                    ride.pattern.route.number,
                    ride.pattern.stops[ride.start],
                )
                journeys.setdefault(twin, journey)  # as when two calendars overlap
        found = sorted(journeys.values(), key=lambda journey: journey.order)
        return _without_detours(found) if self._destinations else found

    def lost(self, days: Sequence[date]) -> list[Leg]:
        """The rides that are cancelled or skip one of their stops, at the timetable's times."""
        legs = []
        for (pattern, start, end), day in product(self.rides, days):
            zero = self._network.calendar.start_of(day)
            for run, live in self._live.runs.get((pattern.id, day), {}).items():
                calls = (live.departs[start], live.arrives[end] if self._destinations else 0)
                if NO_CALL in calls and self._now <= live.until and not live.is_hidden:
                    times = zero + int(pattern.departs[start, run]), zero + int(pattern.arrives[end, run])
                    legs.append(Leg(*times, self._network, pattern, run, day, start, end, live))
        return sorted(legs, key=lambda leg: leg.departs)

    def with_change(self, span: Span) -> list[Journey]:
        """In the order of departure, without any that leaves sooner than another and arrives no sooner."""
        tried, columns = list[tuple[Change, _Runs, _Runs]](), list[Times]()
        for change in self.changes:
            one, other = (self._runs_of(ride.pattern, span.days) for ride in change[:2])
            if one.runs and other.runs and len(tried) < MAX_CHANGES_TRIED:
                made = self._connections(change, one, other)
                columns.append(np.vstack([made, np.full(made.shape[1], len(tried))]))
                tried.append((change, one, other))
        if not columns:
            return []
        table = np.hstack(columns)
        table = table[:, (table[0] >= max(span.start, 0)) & (table[0] <= span.end) & (table[1] <= span.by)]
        table = table[:, np.lexsort((table[4], table[1], -table[0]))]
        soonest = np.minimum.accumulate(np.append(NEVER, table[1]))[:-1]
        return [
            _journey(
                self._leg(tried[at][0].first, tried[at][1], first),
                self._leg(tried[at][0].second, tried[at][2], second),
            )
            for _, _, first, second, at in table[:, table[1] < soonest].T.tolist()[::-1]
        ]

    def _connections(self, change: Change, one: _Runs, other: _Runs) -> Times:
        """Four rows: the departure, the arrival, and the places of the two runs."""
        first, second, seconds = change
        leaves, arrives = other.departs[second.start], other.arrives[second.end]
        order = np.argsort(leaves, kind="stable")
        order = order[arrives[order] > 0]
        sooner = np.minimum.accumulate(np.append(NEVER, arrives[order][::-1]))[-2::-1]
        order = order[arrives[order] <= sooner]  # one that is overtaken is not worth boarding
        ready = one.arrives[first.end]
        caught = np.searchsorted(leaves[order], ready + seconds)
        if first.end == len(first.pattern.stops) - 1 and second.start == 0:
            caught = np.minimum(caught, list(self._same_vehicle(change, one, other, order)))
        places = np.flatnonzero((caught < len(order)) & (ready > 0))
        places = places[leaves[order[caught[places]]] - ready[places] <= MAX_WAIT_SECONDS]
        return np.array(
            [one.departs[first.start][places], arrives[order[caught[places]]], places, order[caught[places]]],
            np.int64,
        )

    def _same_vehicle(self, change: Change, one: _Runs, other: _Runs, order: Times) -> Iterator[int]:
        """Staying aboard takes no time. For each first run, where in `order` the run that it becomes is."""
        trip_of, first, second = self._network.trip_of, change.first.pattern, change.second.pattern
        following = np.searchsorted(other.departs[0][order], one.arrives[-1]).tolist()
        for run, at in zip(one.runs, following, strict=True):
            block = trip_of(first, run).block
            goes_on = block and at < len(order) and trip_of(second, other.runs[order[at]]).block == block
            yield at if goes_on else len(order)

    def _change_time(self, stop: int, other: int, first: Pattern, second: Pattern) -> int | None:
        if rules := self._network.transfers.get((stop, other)):
            one, two = first.route.number, second.route.number
            for routes in ((one, two), (one, None), (None, two), (None, None)):
                if routes in rules:
                    return rules[routes]
        walk = self._network.walks[stop][other]
        return CHANGE_SECONDS + walk if walk >= 0 else None

    @cached_property
    def _boardings(self) -> dict[Pattern, list[int]]:
        """Where a vehicle arrives at one bay and leaves from another, only the second counts."""
        found = self._calls(self.origins, lambda pattern, at: pattern.boards(at) and self._fits(pattern, at))
        stops = self._network.stops

        def leaves(pattern: Pattern, at: int) -> bool:
            here, there = pattern.stops[at : at + 2]
            is_apart = metres(*self._network.points[[here, there]]) > SAME_KERB_METRES
            waits = pattern.departs[at + 1, 0] - pattern.arrives[at, 0] > CHANGE_SECONDS
            stays = stops[here].place == stops[there].place and (waits or not is_apart)
            return not stays or (at + 1 not in found[pattern] and at + 2 < len(pattern.stops))

        kept = {pattern: [at for at in own if leaves(pattern, at)] for pattern, own in found.items()}
        return {pattern: own for pattern, own in kept.items() if own}

    @cached_property
    def _alightings(self) -> dict[Pattern, list[int]]:
        return self._calls(self._destinations, Pattern.alights)

    def _calls(
        self, stops: Collection[int], test: Callable[[Pattern, int], bool]
    ) -> dict[Pattern, list[int]]:
        found: dict[Pattern, list[int]] = {}
        calls = [call for stop in sorted(stops) for call in self._network.calls[stop]]
        calls += ((one, at) for one in self._live.extra for at, stop in enumerate(one.stops) if stop in stops)
        for pattern, position in calls:
            if test(pattern, position):
                found.setdefault(pattern, []).append(position)
        return {pattern: sorted(positions) for pattern, positions in found.items()}

    def _runs_of(self, pattern: Pattern, days: tuple[date, ...]) -> _Runs:
        if (key := (pattern.id, days)) not in self._runs:
            calendar, on, runs, starts = self._network.calendar, list[date](), list[int](), list[int]()
            for day in days:
                if pattern.extra:
                    own = [0] if self._live.run(pattern.id, day, 0, self._now) else []
                else:
                    own = np.flatnonzero(calendar.running(day)[pattern.services]).tolist()
                on, runs, starts = (
                    on + [day] * len(own),
                    runs + own,
                    starts + [calendar.start_of(day)] * len(own),
                )
            offsets = np.array(starts, np.int64)
            found = _Runs(
                on, runs, {}, pattern.arrives[:, runs] + offsets, pattern.departs[:, runs] + offsets
            )
            for place in (
                range(len(runs)) if any((pattern.id, day) in self._live.runs for day in days) else ()
            ):
                if live := self._live.run(pattern.id, on[place], runs[place], self._now):
                    found.live[place] = live
                    for times, own_times in ((found.arrives, live.arrives), (found.departs, live.departs)):
                        times[:, place] = np.where(own_times == NO_CALL, NO_CALL, own_times + offsets[place])
            self._runs[key] = found._replace(departs=found.arrives) if self._arrivals else found
        return self._runs[key]

    def _leg(self, ride: Ride, runs: _Runs, place: int) -> Leg:
        (pattern, start, end), run, live = ride, runs.runs[place], runs.live.get(place)
        departs, arrives = int(runs.departs[start, place]), int(runs.arrives[end, place])
        if live and not live.known[end]:  # a late vehicle does not keep to the timetable's arrival
            arrives = max(arrives, departs + int(pattern.arrives[end, run] - pattern.departs[start, run]))
        return Leg(departs, arrives, self._network, pattern, run, runs.days[place], start, end, live)


def _journey(*legs: Leg) -> Journey:
    return Journey((legs[0].departs, legs[-1].arrives, legs[0].pattern.id, legs[0].run), legs)


def _before(positions: Sequence[int], limit: int) -> int | None:
    return next((position for position in reversed(positions) if position < limit), None)


def _cost(point: tuple[int, int, Change]) -> tuple[int, int]:
    return point[0], point[1]


def _without_detours(journeys: list[Journey]) -> list[Journey]:
    """Not the long way round a loop, if one that leaves later is there first and takes half the time."""
    kept: list[Journey] = []
    best = None
    for journey in reversed(journeys):
        if not best or journey.arrives <= best.arrives:
            best = journey
        elif journey.arrives - journey.departs > 2 * (best.arrives - best.departs) + DETOUR_SECONDS:
            continue
        kept.append(journey)
    return kept[::-1]
