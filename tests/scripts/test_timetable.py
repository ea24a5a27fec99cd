import gzip
import sqlite3
from contextlib import closing

import pytest
from timetable import SEED, generate
from timetable.__main__ import as_csv

from callframe.domain.folder import find_folder
from callframe.tables.embedded import embedded_database

FOLDER = find_folder("flights", "en")
VIEWS = """
CREATE TEMP VIEW zone AS
    SELECT airport_code, 60 * hours_from_gmt AS ahead FROM airport JOIN time_zone USING (time_zone_code);
CREATE TEMP VIEW timed AS
    SELECT flight.*, minutes(departure_time) + time_elapsed + b.ahead - a.ahead AS lands
    FROM flight JOIN zone a ON a.airport_code = from_airport JOIN zone b ON b.airport_code = to_airport;
CREATE TEMP TABLE leg AS
    SELECT l.flight_id AS whole, leg_number, f.* FROM flight_leg l JOIN flight f ON f.flight_id = leg_flight;
CREATE TEMP TABLE trip AS
    SELECT x.city_name AS origin, y.city_name AS destination, flight.* FROM flight
    JOIN airport_service a ON a.airport_code = from_airport JOIN city x ON x.city_code = a.city_code
    JOIN airport_service b ON b.airport_code = to_airport JOIN city y ON y.city_code = b.city_code;
"""
REFERENCES = """
airport.state_code state.state_code, airport.time_zone_code time_zone.time_zone_code,
airport.airport_code ground_service.airport_code, city.state_code state.state_code,
city.city_code airport_service.city_code, airport_service.airport_code airport.airport_code,
ground_service.city_code city.city_code, dual_carrier.dual_airline airline.airline_code,
flight.from_airport airport.airport_code, flight.to_airport airport.airport_code,
flight.airline_code airline.airline_code, flight.flight_days days.days_code,
flight.meal_code food_service.meal_code, flight.flight_id flight_leg.flight_id,
flight.aircraft_code_sequence equipment_sequence.aircraft_code_sequence,
equipment_sequence.aircraft_code aircraft.aircraft_code, flight_leg.leg_flight flight.flight_id,
flight_stop.flight_id flight.flight_id, flight_fare.flight_id flight.flight_id,
flight_fare.fare_id fare.fare_id, fare.fare_id flight_fare.fare_id,
fare.fare_basis_code fare_basis.fare_basis_code, fare.restriction_code restriction.restriction_code,
fare_basis.basis_days days.days_code, fare_basis.booking_class class_of_service.booking_class
"""
FAULTS = {
    "arrival disagrees with the duration": "SELECT * FROM timed WHERE lands % 1440 != minutes(arrival_time)",
    "the clock hides the day of arrival": """
        SELECT * FROM timed WHERE (lands >= 1440) != (arrival_time < departure_time)""",
    "a nonstop is too quick or too slow": """
        SELECT * FROM flight WHERE stops = 0 AND time_elapsed NOT BETWEEN 40 AND 720""",
    "legs do not join up": """
        SELECT * FROM leg a JOIN leg b ON b.whole = a.whole AND b.leg_number = a.leg_number + 1
        LEFT JOIN flight_stop s ON s.flight_id = a.whole AND stop_number = a.leg_number
        WHERE (stop_airport, stop_airport, s.arrival_time, s.departure_time, stop_time) IS NOT (a.to_airport,
            b.from_airport, a.arrival_time, b.departure_time,
            minutes(b.departure_time) - minutes(a.arrival_time))
            OR stop_time < (SELECT minimum_connect_time FROM airport WHERE airport_code = stop_airport)""",
    "legs do not span their flight": """
        SELECT * FROM flight f JOIN leg ON whole = f.flight_id WHERE leg.stops > 0 OR leg_number > f.stops + 1
        OR leg_number = 1 AND (leg.from_airport, leg.departure_time) != (f.from_airport, f.departure_time)
        OR leg_number > f.stops AND (leg.to_airport, leg.arrival_time) != (f.to_airport, f.arrival_time)""",
    "a leg does not fly that day": """
        SELECT * FROM flight f JOIN leg ON whole = f.flight_id JOIN days ON days_code = f.flight_days
        WHERE day_name NOT IN (SELECT day_name FROM days WHERE days_code = leg.flight_days)""",
    "a number leaves one airport twice": """
        SELECT * FROM flight WHERE stops = 0 GROUP BY airline_flight, from_airport HAVING count(*) > 1""",
    "a flight has no one-way coach fare": """
        SELECT flight_id FROM flight EXCEPT SELECT flight_id FROM flight_fare JOIN fare USING (fare_id)
        WHERE fare_basis_code = 'Y' AND round_trip_required = 'NO'""",
    "a fare is for another route or airline": """
        SELECT * FROM flight f JOIN flight_fare USING (flight_id) JOIN fare USING (fare_id)
        WHERE (f.from_airport, f.to_airport, airline_code)
            != (fare.from_airport, fare.to_airport, fare_airline)""",
    "the way back costs another price": """
        SELECT * FROM fare a JOIN fare b USING (fare_airline, fare_basis_code)
        WHERE (a.from_airport, a.to_airport) = (b.to_airport, b.from_airport)
        AND a.round_trip_cost != b.round_trip_cost""",
    "breakfast is after noon": """
        SELECT * FROM flight WHERE stops = 0 AND meal_code = 'B' AND departure_time > 1200""",
}
METROS = [
    {"BALTIMORE", "WASHINGTON"},
    {"BURBANK", "LONG BEACH", "LOS ANGELES"},
    {"DALLAS", "FORT WORTH"},
    {"FORT LAUDERDALE", "MIAMI"},
    {"MINNEAPOLIS", "ST. PAUL"},
    {"NEW YORK", "NEWARK"},
    {"OAKLAND", "SAN FRANCISCO", "SAN JOSE"},
    {"SEATTLE", "TACOMA"},
    {"ST. PETERSBURG", "TAMPA"},
]
MAJOR = """('ATLANTA', 'BALTIMORE', 'BOSTON', 'DALLAS', 'DENVER', 'NEW YORK', 'PHILADELPHIA', 'PITTSBURGH',
    'SAN FRANCISCO', 'WASHINGTON')"""


@pytest.fixture(scope="module")
def query():
    with closing(sqlite3.connect(f"{embedded_database(FOLDER).as_uri()}?mode=ro", uri=True)) as database:
        database.create_function("minutes", 1, lambda clock: clock // 100 * 60 + clock % 100)
        database.executescript(VIEWS)
        yield lambda sql: database.execute(sql).fetchall()


def test_the_shipped_data_is_what_the_seed_gives():
    shipped = {
        path.name.partition(".")[0]: gzip.decompress(path.read_bytes())
        if path.suffix == ".gz"
        else path.read_bytes()
        for path in (FOLDER.root / "data").glob("*.csv*")
    }
    generated = {table: as_csv(rows) for table, rows in generate(SEED).items()}
    assert [table for table in shipped | generated if shipped.get(table) != generated.get(table)] == []


def test_the_schema_is_that_of_atis(query, atis_database):
    columns = """SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid"""
    with closing(sqlite3.connect(f"{atis_database.resolve().as_uri()}?mode=ro", uri=True)) as atis:
        assert query(columns) == atis.execute(columns).fetchall()


def test_every_reference_leads_to_a_row(query):
    for reference in REFERENCES.split(","):
        source, target = (f"SELECT {name} FROM {name.split('.')[0]}" for name in reference.split())
        assert query(f"{source} EXCEPT {target} EXCEPT SELECT ''") == [], reference


@pytest.mark.parametrize("fault", FAULTS)
def test_the_timetable_is_consistent(query, fault):
    assert query(f"{FAULTS[fault]} LIMIT 3") == []


def test_cities_in_different_areas_have_a_daily_flight(query):
    cities = [name for (name,) in query("SELECT city_name FROM city")]
    assert len(cities) >= 50
    apart = {
        (a, b) for a in cities for b in cities if a != b and not any({a, b} <= metro for metro in METROS)
    }
    assert set(query("SELECT origin, destination FROM trip WHERE flight_days = 'DAILY'")) == apart


def test_major_routes_have_a_nonstop_and_a_choice_of_times(query):
    routes = query(
        f"""SELECT origin, destination, count(*), min(stops), min(departure_time), max(departure_time)
        FROM trip WHERE origin IN {MAJOR} AND destination IN {MAJOR}
        AND flight_days = 'DAILY' GROUP BY 1, 2"""
    )
    assert len(routes) == 88
    for *route, count, fewest_stops, first, last in routes:
        assert count >= 4 and fewest_stops == 0 and first <= 1000 and last >= 1300, route


def test_flying_east_is_quicker_and_sometimes_overnight(query):
    nonstops = "FROM trip WHERE stops = 0 AND origin = '{}' AND destination = '{}'"
    [(east,)] = query("SELECT avg(time_elapsed) " + nonstops.format("LOS ANGELES", "NEW YORK"))
    [(west,)] = query("SELECT avg(time_elapsed) " + nonstops.format("NEW YORK", "LOS ANGELES"))
    assert 300 < east < west < 390
    assert query(
        "SELECT 1 " + nonstops.format("LOS ANGELES", "NEW YORK") + " AND arrival_time < departure_time"
    )
