"""The tables that describe flights and who flies them."""

from collections.abc import Iterator
from itertools import pairwise

from timetable.legs import DAILY, DAY, HOUR, Leg
from timetable.network import REGIONAL_NUMBERS, Flight
from timetable.places import DAY_NAMES
from timetable.world import Row, Tables, World

MEALS = {"B": "BREAKFAST", "L": "LUNCH", "D": "DINNER", "S": "SNACK"}
MEAL_DEPARTURES = {"B": (5 * HOUR, 9.5 * HOUR), "L": (11 * HOUR, 13.5 * HOUR), "D": (16.5 * HOUR, 20 * HOUR)}
SNACK_MINUTES, MEAL_MINUTES = 90, 130


def flight_tables(world: World, flights: dict[int, Flight]) -> Tables:
    rows = [_flight(flight_id, flight) for flight_id, flight in flights.items()]
    nonstop_ids = {
        flight.legs[0]: flight_id for flight_id, flight in flights.items() if len(flight.legs) == 1
    }
    weeks = {flight.days for flight in flights.values()} | {frozenset([day]) for day in DAILY}
    return {
        "flight": rows,
        "flight_leg": [
            {"flight_id": flight_id, "leg_number": number, "leg_flight": nonstop_ids[leg]}
            for flight_id, flight in flights.items()
            for number, leg in enumerate(flight.legs, start=1)
        ],
        "flight_stop": [stop for flight_id, flight in flights.items() for stop in _stops(flight_id, flight)],
        "days": [
            {"days_code": _days_code(week), "day_name": DAY_NAMES[day]}
            for week in sorted(weeks, key=sorted)
            for day in sorted(week)
        ],
        "equipment_sequence": [
            {"aircraft_code_sequence": sequence, "aircraft_code": code}
            for sequence in sorted({row["aircraft_code_sequence"] for row in rows})
            for code in sorted(set(sequence.split("/")))
        ],
        "food_service": [
            meal for code in sorted({row["meal_code"] for row in rows}) for meal in _meals(code)
        ],
        **_airline_tables(world),
    }


def _flight(flight_id: int, flight: Flight) -> Row:
    origin, destination = flight.route
    boarded = {leg.number: leg for leg in flight.legs}  # one for each aircraft
    return {
        "flight_id": flight_id,
        "flight_days": _days_code(flight.days),
        "from_airport": origin.code,
        "to_airport": destination.code,
        "departure_time": _clock(flight.departure),
        "arrival_time": _clock(flight.legs[-1].arrival),
        "airline_flight": "/".join(f"{flight.airline.code}{number}" for number in boarded),
        "airline_code": flight.airline.code,
        "flight_number": flight.legs[0].number if len(boarded) == 1 else None,
        "aircraft_code_sequence": "/".join(leg.aircraft for leg in boarded.values()),
        "meal_code": "".join(dict.fromkeys(_meal(leg) for leg in flight.legs)),
        "stops": len(flight.legs) - 1,
        "connections": len(boarded) - 1,
        "dual_carrier": "YES" if any(leg.is_regional for leg in flight.legs) else "NO",
        "time_elapsed": flight.minutes,
    }


def _stops(flight_id: int, flight: Flight) -> Iterator[Row]:
    for number, (leg, onward) in enumerate(pairwise(flight.legs), start=1):
        yield {
            "flight_id": flight_id,
            "stop_number": number,
            "stop_days": _days_code(flight.days),
            "stop_airport": leg.destination.code,
            "arrival_time": _clock(leg.arrival),
            "arrival_airline": leg.airline.code,
            "arrival_flight_number": leg.number,
            "departure_time": _clock(onward.departure),
            "departure_airline": onward.airline.code,
            "departure_flight_number": onward.number,
            "stop_time": onward.departure - leg.arrival,
        }


def _airline_tables(world: World) -> Tables:
    airlines, partners = [], []
    for airline in world.airlines:
        airlines.append({"airline_code": airline.code, "airline_name": airline.name, "note": ""})
        if regional := airline.regional:
            note = f"FLIES AS {regional.brand}"
            airlines.append({"airline_code": regional.code, "airline_name": regional.name, "note": note})
            partners.append(
                {
                    "main_airline": airline.code,
                    "low_flight_number": REGIONAL_NUMBERS[0],
                    "high_flight_number": REGIONAL_NUMBERS[-1],
                    "dual_airline": regional.code,
                    "service_name": regional.brand,
                }
            )
    return {"airline": airlines, "dual_carrier": partners}


def _meal(leg: Leg) -> str:
    if leg.minutes >= MEAL_MINUTES and leg.airline.cabins:
        for code, (earliest, latest) in MEAL_DEPARTURES.items():
            if earliest <= leg.departure <= latest:
                return code
    return "S" if leg.minutes >= SNACK_MINUTES else ""


def _meals(code: str) -> Iterator[Row]:
    for compartment in ("FIRST", "COACH"):
        for number, letter in enumerate(code, start=1):
            yield {
                "meal_code": code,
                "meal_number": number,
                "compartment": compartment,
                "meal_description": MEALS[letter],
            }


def _days_code(days: frozenset[int]) -> str:
    if days == DAILY:
        return "DAILY"
    prefix, named = ("NOT ", DAILY - days) if len(days) > 4 else ("", days)
    return prefix + " ".join(DAY_NAMES[day][:2] for day in sorted(named))


def _clock(minutes: int) -> int:
    hour, minute = divmod(minutes % DAY, HOUR)
    return 100 * hour + minute
