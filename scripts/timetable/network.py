"""Joins nonstop legs into what is sold: nonstops, through flights and connections."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations

from timetable.legs import DAILY, DAY, HOUR, Leg, hub_legs, route_legs
from timetable.world import Airline, Airport, World

MAJOR_SIZE, MAJOR_FLIGHTS = 4, 4  # between airports of this size, at least this many a day
MAX_THROUGH_LEGS = 3
MAX_THROUGH_WAIT, MAX_CONNECTION_WAIT = 80, 3 * HOUR
MAINLINE_NUMBERS, REGIONAL_NUMBERS = range(10, 2000), range(3000, 4000)


@dataclass(frozen=True)
class Flight:
    legs: tuple[Leg, ...]

    @property
    def airline(self) -> Airline:
        return self.legs[0].airline

    @property
    def route(self) -> tuple[Airport, Airport]:
        return self.legs[0].origin, self.legs[-1].destination

    @property
    def departure(self) -> int:
        return self.legs[0].departure

    @property
    def days(self) -> frozenset[int]:
        """Every leg leaves on the same day."""
        return DAILY.intersection(*(leg.days for leg in self.legs))

    @property
    def minutes(self) -> int:
        waits = sum(onward.departure - leg.arrival for leg, onward in pairwise(self.legs))
        return waits + sum(leg.minutes for leg in self.legs)


def plan_flights(world: World, rng: random.Random) -> list[Flight]:
    legs = list(hub_legs(world, rng))
    leaving: dict[tuple[Airline, Airport], list[Leg]] = defaultdict(list)
    for leg in legs:
        leaving[leg.airline, leg.origin].append(leg)
    runs = _aircraft_runs(legs, leaving, rng)
    direct = [Flight(run[start:end]) for run in runs for end in range(len(run) + 1) for start in range(end)]
    flights = [*direct, *_connections(legs, leaving, direct)]
    extra = list(_missing_legs(world, flights, rng))
    _give_numbers(runs + [(leg,) for leg in extra], rng)
    flights += [Flight((leg,)) for leg in extra]
    return sorted(
        flights,
        key=lambda flight: (*(end.code for end in flight.route), flight.airline.code, flight.departure),
    )


def _joins(legs: tuple[Leg, ...], onward: Leg, max_wait: int, max_detour: float) -> bool:
    origin, destination = legs[0].origin, onward.destination
    return (
        onward.origin.connect_minutes <= onward.departure - legs[-1].arrival <= max_wait
        and all(onward.airline.may_carry(leg.origin, destination) for leg in legs)
        and sum(leg.origin.miles_to(leg.destination) for leg in (*legs, onward))
        <= max_detour * (origin.miles_to(destination) + 200)
    )


def _aircraft_runs(
    legs: list[Leg], leaving: dict[tuple[Airline, Airport], list[Leg]], rng: random.Random
) -> list[tuple[Leg, ...]]:
    """Every leg once, in runs that one aircraft flies under one number."""
    runs, taken = [], set()
    for first in sorted(legs, key=lambda leg: leg.departure - leg.origin.offset):
        if first in taken:
            continue
        run: tuple[Leg, ...] = (first,)
        while len(run) < MAX_THROUGH_LEGS:
            choices = [
                onward
                for onward in leaving[first.airline, run[-1].destination]
                if onward not in taken
                and (onward.aircraft, onward.days) == (first.aircraft, first.days)
                and _joins(run, onward, MAX_THROUGH_WAIT, max_detour=1.1)
            ]
            if not choices:
                break
            run += (rng.choice(choices),)
        taken.update(run)
        runs.append(run)
    return runs


def _connections(
    legs: list[Leg], leaving: dict[tuple[Airline, Airport], list[Leg]], direct: list[Flight]
) -> Iterator[Flight]:
    """The quickest in each part of the day. A busier route's day has more parts."""
    through = set(direct)
    best: dict[tuple[Airport, Airport, int], tuple[tuple[bool, int], Flight]] = {}
    for leg in legs:
        for onward in leaving[leg.airline, leg.destination]:
            flight = Flight((leg, onward))
            if (
                _joins((leg,), onward, MAX_CONNECTION_WAIT, max_detour=1.45)
                and flight.days
                and flight not in through
            ):
                origin, destination = flight.route
                hours = max(2, 9 - origin.size * destination.size // 2)
                part = origin, destination, (leg.departure - 5 * HOUR) % DAY // (hours * HOUR)
                rank = flight.days != DAILY, flight.minutes
                if part not in best or rank < best[part][0]:
                    best[part] = rank, flight
    for _, flight in best.values():
        yield flight


def _missing_legs(world: World, flights: list[Flight], rng: random.Random) -> Iterator[Leg]:
    """Daily nonstops where the hubs leave cities with no flight, or a major route with little choice."""
    daily = defaultdict(list)
    for flight in flights:
        if flight.days == DAILY:
            daily[flight.route].append(flight)
    presence = defaultdict(int)
    for flight in flights:
        presence[flight.airline, flight.route[0]] += 1
    for start, end in permutations(world.cities, 2):
        route = origin, destination = start.airports[0], end.airports[0]
        is_major = min(origin.size, destination.size) >= MAJOR_SIZE and not _has_choice(daily[route])
        is_served = any(daily[here, there] for here in start.airports for there in end.airports)
        if origin.metro != destination.metro and (is_major or not is_served):
            airline = max(
                (airline for airline in world.airlines if airline.may_carry(*route)),
                key=lambda airline: presence[airline, origin] * presence[airline, destination],
            )
            for leg in route_legs(world, airline, origin, destination, MAJOR_FLIGHTS if is_major else 1, rng):
                leg.days = DAILY
                daily[route].append(Flight((leg,)))
                yield leg


def _has_choice(flights: list[Flight]) -> bool:
    departures = sorted(flight.departure for flight in flights)
    has_nonstop = any(len(flight.legs) == 1 for flight in flights)
    return (
        has_nonstop
        and len(flights) >= MAJOR_FLIGHTS
        and departures[0] <= 10 * HOUR
        and departures[-1] >= 17 * HOUR
    )


def _give_numbers(runs: list[tuple[Leg, ...]], rng: random.Random) -> None:
    groups = defaultdict(list)
    for run in runs:
        groups[run[0].airline, run[0].is_regional].append(run)
    for (_, is_regional), group in groups.items():
        numbers = rng.sample(REGIONAL_NUMBERS if is_regional else MAINLINE_NUMBERS, len(group))
        for run, number in zip(group, numbers, strict=True):
            for leg in run:
                leg.number = number
