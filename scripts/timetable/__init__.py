"""Generates the flights domain's fictional timetable. From the scripts folder: `python -m timetable`."""

import random

from timetable.fares import fare_tables
from timetable.flights import flight_tables
from timetable.network import plan_flights
from timetable.places import calendar_tables, place_tables
from timetable.world import Tables, read_world

SEED = 1


def generate(seed: int) -> Tables:
    world, rng = read_world(), random.Random(seed)
    flights = dict(enumerate(plan_flights(world, rng), start=1))
    return {
        **world.tables,
        **calendar_tables(),
        **place_tables(world),
        **flight_tables(world, flights),
        **fare_tables(flights, rng),
    }
