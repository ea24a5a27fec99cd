"""Each airline's fares on each route, and the flights that they buy."""

import random
from collections.abc import Iterator
from itertools import groupby

from timetable.legs import HOUR, SHORT_MILES
from timetable.network import Flight
from timetable.world import Airline, Airport, Row, Tables

NIGHT_BEGINS = 21 * HOUR
SHARE_OF_COACH = {"F": 2.6, "C": 1.8, "Y": 1.0, "YN": 0.8, "M": 0.7, "QX": 0.45, "QW": 0.52}
ROUND_TRIP_ONLY = ("QX", "QW")


def fare_tables(flights: dict[int, Flight], rng: random.Random) -> Tables:
    """The flights come in order of route and airline."""
    fares, links = [], []
    salt = rng.random()
    for (route, airline), group in groupby(
        flights, key=lambda key: (flights[key].route, flights[key].airline)
    ):
        flight_ids = list(group)
        by_night = [key for key in flight_ids if flights[key].departure >= NIGHT_BEGINS]
        # A generator for the market, so that both directions get the same prices.
        market = random.Random(f"{salt} {airline.code} {sorted(end.code for end in route)}")
        for fare in _fares(airline, *route, market):
            if valid_on := by_night if fare["fare_basis_code"] == "YN" else flight_ids:
                fares.append({"fare_id": len(fares) + 1, **fare})
                links += [(flight_id, len(fares)) for flight_id in valid_on]
    return {
        "fare": fares,
        "flight_fare": [{"flight_id": flight, "fare_id": fare} for flight, fare in sorted(links)],
    }


def _fares(airline: Airline, origin: Airport, destination: Airport, market: random.Random) -> Iterator[Row]:
    miles = origin.miles_to(destination)
    coach = (120 + 0.16 * miles) * airline.price * market.uniform(0.85, 1.15)
    restrictions = {"M": market.choice(["AP/3", "AP/7"])}
    restrictions |= dict.fromkeys(ROUND_TRIP_ONLY, market.choice(["AP/14", "AP/57", "EX/5"]))
    offered = {
        "F": "FIRST" in airline.cabins,
        "C": "BUSINESS" in airline.cabins and (miles >= SHORT_MILES or "FIRST" not in airline.cabins),
        "M": market.random() < 0.7,
    }
    for basis, share in SHARE_OF_COACH.items():
        if offered.get(basis, True):
            cost = round(coach * share / 5) * 5 - 1
            yield {
                "from_airport": origin.code,
                "to_airport": destination.code,
                "fare_basis_code": basis,
                "fare_airline": airline.code,
                "restriction_code": restrictions.get(basis, ""),
                "one_direction_cost": cost,
                "round_trip_cost": 2 * cost,
                "round_trip_required": "YES" if basis in ROUND_TRIP_ONLY else "NO",
            }
