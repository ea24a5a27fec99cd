"""What a simulated caller wants, and which flights and bookings would do, by SQL of its own."""

import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any

TODAY = date(2027, 3, 1)
PERIODS = {"morning": (0, 1200), "afternoon": (1200, 1800), "evening": (1800, 2200)}
CABINS = {"ECONOMY": "economy", "BUSINESS": "business class", "FIRST": "first class"}
CHANGEABLE = ("date", "destination", "passengers", "cabin", "return_date", "depart_time")

_FLIGHTS = """
    SELECT DISTINCT flight.*, a.city_name AS origin, b.city_name AS destination, day_name,
        CASE economy WHEN 'YES' THEN 'ECONOMY' ELSE class_type END AS cabin,
        round_trip_required = 'NO' AND COALESCE(restriction_code, '') = ''
            AND basis_days = 'DAILY' AS always_sold
    FROM flight JOIN days ON days_code = flight_days JOIN flight_fare USING (flight_id)
    JOIN fare USING (fare_id) JOIN fare_basis USING (fare_basis_code)
    JOIN airport_service s ON s.airport_code = flight.from_airport JOIN city a ON a.city_code = s.city_code
    JOIN airport_service t ON t.airport_code = flight.to_airport JOIN city b ON b.city_code = t.city_code
    WHERE a.city_name = ? AND b.city_name = ?
"""

Row = dict[str, Any]


@dataclass(frozen=True)
class Trip:
    """The fields are named as the domain's slots are. None is no wish."""

    origin: str
    destination: str
    date: date
    return_date: date | None
    depart_time: str | None
    return_time: str | None
    airline: str | None
    routing: str | None
    passengers: int
    cabin: str
    name: str

    @property
    def days(self) -> list[date]:
        return [self.date, self.return_date] if self.return_date else [self.date]


class Timetable:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._routes: dict[tuple[str, str], list[Row]] = {}
        self.cities = [row["city_name"] for row in self._rows("SELECT city_name FROM city ORDER BY 1")]
        self.airlines = [
            row["airline_code"] for row in self._rows("SELECT DISTINCT airline_code FROM flight")
        ]

    def fitting(self, trip: Trip, leg: int) -> list[Row]:
        """The flights that would do for the way out (0) or back (1)."""
        route = (trip.destination, trip.origin) if leg else (trip.origin, trip.destination)
        if route not in self._routes:
            self._routes[route] = self._rows(_FLIGHTS, *route)
        first, last = PERIODS.get((trip.return_time if leg else trip.depart_time) or "", (0, 2400))
        return [
            row
            for row in self._routes[route]
            if (row["day_name"], row["cabin"]) == (f"{trip.days[leg]:%A}".upper(), trip.cabin)
            and first <= row["departure_time"] <= last
            and trip.airline in (None, row["airline_code"])
            and not (trip.routing and row["stops"])
        ]

    def fulfils(self, trip: Trip, booking: Row) -> bool:
        legs = booking["details"]["legs"]
        return (
            [leg["date"] for leg in legs] == [str(day) for day in trip.days]
            and all(
                leg["flight_id"] in [row["flight_id"] for row in self.fitting(trip, number)]
                and leg["class_type"] == trip.cabin.replace("ECONOMY", "COACH")
                for number, leg in enumerate(legs)
            )
            and booking["quantity"] == trip.passengers
            and booking["holder"].split()[-1].casefold() == trip.name.casefold()
        )

    def draw(self, rng: random.Random, name: str) -> Trip:
        """A trip that can be booked."""
        while True:
            origin, destination = rng.sample(self.cities, 2)
            day = TODAY + timedelta(rng.randint(1, 40))
            back = day + timedelta(rng.randint(2, 12)) if rng.random() < 0.45 else None
            trip = Trip(
                origin,
                destination,
                day,
                back,
                rng.choice([*PERIODS, None]),
                rng.choice([*PERIODS, None, None]) if back else None,
                None,
                "nonstop" if rng.random() < 0.2 else None,
                rng.choice([1, 1, 1, 2, 2, 3, 4, 5]),
                rng.choice(["ECONOMY", "ECONOMY", *CABINS]),
                name,
            )
            if rng.random() < 0.25 and (flights := self._on_sale(trip, 0)):
                trip = replace(trip, airline=rng.choice(flights)["airline_code"])
            if self._is_possible(trip):
                return trip

    def second_thought(self, rng: random.Random, trip: Trip) -> tuple[str, Trip]:
        """A slot, and the trip with another value in it."""
        while True:
            slot = rng.choice(CHANGEABLE)
            value = getattr(self.draw(rng, trip.name), slot)
            changed = replace(trip, **{slot: value})
            if slot == "return_date" and not value:
                changed = replace(changed, return_time=None)
            if (value or slot == "return_date") and changed != trip and self._is_possible(changed):
                return slot, changed

    def _is_possible(self, trip: Trip) -> bool:
        in_order = not trip.return_date or (trip.return_date - trip.date).days >= 2
        legs = range(len(trip.days))
        return in_order and trip.origin != trip.destination and all(self._on_sale(trip, leg) for leg in legs)

    def _on_sale(self, trip: Trip, leg: int) -> list[Row]:
        return [row for row in self.fitting(trip, leg) if row["always_sold"]]

    def _rows(self, sql: str, *values: str) -> list[Row]:
        with closing(sqlite3.connect(self._path)) as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(sql, values)]
