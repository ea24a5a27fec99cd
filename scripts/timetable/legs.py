"""Nonstop flights: which routes are flown, how often, when and with what."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from timetable.world import Airline, Airport, World

HOUR = 60
DAY = 24 * HOUR
DAILY = frozenset(range(7))  # Monday is 0
PART_WEEKS = [
    frozenset(days) for days in ([0, 1, 2, 3, 4], [0, 1, 2, 3, 4, 6], range(6), [5, 6], [0, 3, 4, 6])
]
SHORTEST_HUB_ROUTE_MILES = 120
SHORT_MILES, LONG_MILES, OCEAN_MILES = 700, 1900, 3000
FIRST_DEPARTURE, LAST_DEPARTURE = 6 * HOUR, 22 * HOUR


@dataclass(eq=False)
class Leg:
    airline: Airline
    origin: Airport
    destination: Airport
    aircraft: str
    days: frozenset[int]
    departure: int  # minutes after midnight, local time
    minutes: int
    number: int = 0

    @property
    def arrival(self) -> int:
        """Local time; over a day's minutes if it is the next day."""
        return self.departure + self.minutes + self.destination.offset - self.origin.offset

    @property
    def is_regional(self) -> bool:
        return self.airline.regional is not None and self.aircraft == self.airline.regional.aircraft


def hub_legs(world: World, rng: random.Random) -> Iterator[Leg]:
    for airline in world.airlines:
        done = set()
        for code, busyness in airline.hubs.items():
            hub = world.airports[code]
            done.add(hub)
            for spoke in world.airports.values():
                miles = hub.miles_to(spoke)
                if spoke in done or miles < SHORTEST_HUB_ROUTE_MILES or not airline.may_carry(hub, spoke):
                    continue
                size = 5 if spoke.code in airline.hubs else spoke.size
                demand = busyness * size * (1.2 - min(miles, 3500) / 5000) * rng.uniform(0.85, 1.25)
                if count := int(demand * (1 if hub.country == spoke.country else 0.8)):
                    yield from route_legs(world, airline, hub, spoke, count, rng)
                    yield from route_legs(world, airline, spoke, hub, count, rng)


def route_legs(
    world: World, airline: Airline, origin: Airport, destination: Airport, count: int, rng: random.Random
) -> Iterator[Leg]:
    """A day's flights one way, spread over the day. At least one is daily."""
    shift = destination.offset - origin.offset
    daily = rng.randrange(count)
    for index in range(count):
        aircraft = _aircraft(airline, origin, destination, rng)
        minutes = _minutes(origin, destination, world.aircraft[aircraft]["cruising_speed"]) + rng.randrange(9)
        on_the_clock = minutes + shift
        if index == count - 1 and on_the_clock > 6 * HOUR and shift > 0 and rng.random() < 0.35:
            departure = rng.uniform(
                min(DAY + 5 * HOUR - on_the_clock, 23 * HOUR), DAY - 5
            )  # lands after dawn
            departure -= max(0, on_the_clock - 9 * HOUR)
        else:
            last = min(LAST_DEPARTURE, DAY - 10 - on_the_clock)
            departure = FIRST_DEPARTURE + (last - FIRST_DEPARTURE) * (index + rng.random()) / count
        days = DAILY if index == daily or rng.random() < 0.7 else rng.choice(PART_WEEKS)
        yield Leg(airline, origin, destination, aircraft, days, int(departure) // 5 * 5, minutes)


def _aircraft(airline: Airline, origin: Airport, destination: Airport, rng: random.Random) -> str:
    miles = origin.miles_to(destination)
    if airline.regional and miles < SHORT_MILES and min(origin.size, destination.size) <= 2:
        return airline.regional.aircraft
    choices = airline.fleet[(miles >= SHORT_MILES) + (miles >= LONG_MILES)]
    return choices[-1] if miles > OCEAN_MILES else rng.choice(choices)


def _minutes(origin: Airport, destination: Airport, speed: int) -> int:
    """Gate to gate, with the wind from the west."""
    miles = origin.miles_to(destination)
    eastward = max(-1.0, min(1.0, (destination.longitude - origin.longitude) * 53 / miles))
    minutes = round(36 + 60 * miles / (speed - 15 + 30 * eastward))
    # Never landing before take-off by the clocks, so an earlier arrival time always means the next day.
    return max(minutes, origin.offset - destination.offset + 5)
