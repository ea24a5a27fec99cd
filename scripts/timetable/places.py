"""The tables of cities, airports, the ways between them, and the calendar."""

import calendar
import math
from collections.abc import Iterator

from timetable.world import Airport, City, Row, Tables, World

DAY_NAMES = [name.upper() for name in calendar.day_name]
YEARS = range(2025, 2036)  # for other people's queries: the domain's own go by weekday, on any date
COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]


def place_tables(world: World) -> Tables:
    states = {state["state_code"]: state["state_name"] for state in world.tables["state"]}
    served = [(city, airport) for city in world.cities for airport in city.airports]
    homes = {
        airport: min((city for city, other in served if other is airport), key=airport.miles_to)
        for airport in world.airports.values()
    }
    return {
        "city": [
            {
                "city_code": city.code,
                "city_name": city.name,
                "state_code": city.state,
                "country_name": city.country,
                "time_zone_code": city.airports[0].zone,
            }
            for city in world.cities
        ],
        "airport": [
            {
                "airport_code": airport.code,
                "airport_name": airport.name,
                "airport_location": f"{home.name}, {states[home.state]}",
                "state_code": airport.state,
                "country_name": airport.country,
                "time_zone_code": airport.zone,
                "minimum_connect_time": airport.connect_minutes,
            }
            for airport, home in homes.items()
        ],
        "airport_service": [_service(city, airport) for city, airport in served],
        "ground_service": [row for city, airport in served for row in _ground(city, airport)],
    }


def calendar_tables() -> Tables:
    months = range(1, 13)
    return {
        "month": [
            {"month_number": month, "month_name": calendar.month_name[month].upper()} for month in months
        ],
        "date_day": [
            {"month_number": month, "day_number": day, "year": year, "day_name": DAY_NAMES[weekday]}
            for year in YEARS
            for month in months
            for day, weekday in calendar.Calendar().itermonthdays2(year, month)
            if day
        ],
    }


def _road_miles(city: City, airport: Airport) -> int:
    return round(1 + 1.2 * city.miles_to(airport))


def _service(city: City, airport: Airport) -> Row:
    east = (airport.longitude - city.longitude) * math.cos(math.radians(city.latitude))
    bearing = math.degrees(math.atan2(east, airport.latitude - city.latitude))
    miles = _road_miles(city, airport)
    return {
        "city_code": city.code,
        "airport_code": airport.code,
        "miles_distant": miles,
        "direction": COMPASS[round(bearing / 45) % 8],
        "minutes_distant": 5 * round((8 + 1.3 * miles) / 5),
    }


def _ground(city: City, airport: Airport) -> Iterator[Row]:
    miles = _road_miles(city, airport)
    fares = {
        "TAXI": round(12 + 2.6 * miles),
        "LIMOUSINE": 5 * round(11 + 0.7 * miles),
        "RENTAL CAR": 39 + 6 * airport.size,
    }
    if airport.has_rail:
        fares["RAPID TRANSIT"] = 2 + miles // 5
    for transport, fare in fares.items():
        yield {
            "city_code": city.code,
            "airport_code": airport.code,
            "transport_type": transport,
            "ground_fare": fare,
        }
