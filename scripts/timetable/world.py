"""The real places, airlines and aircraft that the timetable is invented around."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

REFERENCE = Path(__file__).parent / "reference"
EARTH_RADIUS_MILES = 3959

Row = dict[str, Any]
Tables = dict[str, list[Row]]


@dataclass(frozen=True, eq=False)
class Place:
    code: str
    name: str
    state: str
    country: str
    latitude: float
    longitude: float

    def miles_to(self, other: "Place") -> int:
        here, there = math.radians(self.latitude), math.radians(other.latitude)
        across = math.radians(other.longitude - self.longitude)
        haversine = (
            math.sin((there - here) / 2) ** 2 + math.cos(here) * math.cos(there) * math.sin(across / 2) ** 2
        )
        return round(2 * EARTH_RADIUS_MILES * math.asin(math.sqrt(haversine)))


@dataclass(frozen=True, eq=False)
class Airport(Place):
    metro: str  # nothing flies within one
    zone: str
    offset: int  # minutes ahead of GMT
    size: int  # how much it draws flights from others' hubs, 1 to 5
    has_rail: bool

    @property
    def connect_minutes(self) -> int:
        return 25 + 5 * self.size


@dataclass(frozen=True, eq=False)
class City(Place):
    airports: tuple[Airport, ...]  # the main one first


@dataclass(frozen=True)
class Regional:
    code: str
    name: str
    brand: str
    aircraft: str


@dataclass(frozen=True, eq=False)
class Airline:
    code: str
    name: str
    country: str
    hubs: dict[str, float]
    fleet: list[list[str]]
    cabins: list[str]  # besides coach
    price: float
    regional: Regional | None

    def may_carry(self, origin: Airport, destination: Airport) -> bool:
        """No airline sells trips within another country."""
        return origin.metro != destination.metro and self.country in (origin.country, destination.country)


@dataclass(frozen=True)
class World:
    airports: dict[str, Airport]
    cities: list[City]
    airlines: list[Airline]
    aircraft: dict[str, Row]
    tables: Tables  # those that are used as they are


def read_world() -> World:
    tables = {
        table: [dict(zip(columns, row, strict=True)) for row in rows]
        for table, (columns, *rows) in _yaml("tables.yaml").items()
    }
    countries = {state["state_code"]: state["country_name"] for state in tables["state"]}
    offsets = {zone["time_zone_code"]: 60 * zone["hours_from_gmt"] for zone in tables["time_zone"]}

    def place(row: Row) -> tuple[str, str, str, str, float, float]:
        position = float(row["latitude"]), float(row["longitude"])
        return row["code"], row["name"], row["state"], countries[row["state"]], *position

    airports = {
        row["code"]: Airport(
            *place(row),
            row["metro"],
            row["zone"],
            offsets[row["zone"]],
            int(row["size"]),
            row["rail"] == "YES",
        )
        for row in _csv("airports.csv")
    }
    cities = [
        City(*place(row), tuple(airports[code] for code in row["airports"].split()))
        for row in _csv("cities.csv")
    ]
    airlines = [
        Airline(code, **entry | {"regional": Regional(*entry["regional"]) if "regional" in entry else None})
        for code, entry in _yaml("airlines.yaml").items()
    ]
    return World(
        airports, cities, airlines, {row["aircraft_code"]: row for row in tables["aircraft"]}, tables
    )


def _csv(name: str) -> list[Row]:
    return list(csv.DictReader((REFERENCE / name).read_text().splitlines()))


def _yaml(name: str) -> dict[str, Any]:
    return YAML(typ="safe", pure=True).load(REFERENCE / name)
