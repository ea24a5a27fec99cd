"""The Schema-Guided flight dialogs: their values in the domain's terms, and a database of their names."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from callframe.dialog.lookup.searches import date_fill
from callframe.domain.folder import find_folder
from callframe.slu.semantics.frames import SlotValue
from callframe.tables.embedded import embedded_database
from corpora import CORPORA

TRAINING_DIALOGS = CORPORA / "sgd" / "flights.train.jsonl.gz"
TODAY = date(2019, 3, 1)

GOAL_SLOTS = {
    "origin": "origin",
    "destination": "destination",
    "departure_date": "date",
    "return_date": "return_date",
    "airline": "airline",
    "cabin": "cabin",
    "passengers": "passengers",
}
SLOTS = GOAL_SLOTS | {"outbound_departure_time": "depart_time", "inbound_departure_time": "return_time"}
CABINS = {
    "ECONOMY": "Economy",
    "PREMIUM": "Premium Economy",
    "BUSINESS": "Business",
    "FIRST": "First Class",
    "COACH": "Economy",
}

# What a timetable would hold of the cities that the shipped one lacks: region, country and airports.
ABROAD = {
    "Berlin": ("", "", "GERMANY", "TXL"),
    "Delhi": ("", "", "INDIA", "DEL"),
    "Kuala Lumpur": ("", "", "MALAYSIA", "KUL"),
    "London": ("", "", "UNITED KINGDOM", "LHR"),
    "Mexico City": ("", "", "MEXICO", "MEX"),
    "Nairobi": ("", "", "KENYA", "NBO"),
    "Paris": ("", "", "FRANCE", "CDG"),
    "Portland": ("OR", "OREGON", "USA", "PDX"),
    "Rio de Janeiro": ("", "", "BRAZIL", "GIG"),
    "Sydney": ("NSW", "NEW SOUTH WALES", "AUSTRALIA", "SYD"),
    "Vancouver": ("BC", "BRITISH COLUMBIA", "CANADA", "YVR"),
    "Warsaw": ("", "", "POLAND", "WAW"),
}
AIRLINE_CODES = {
    "Air Canada": "AC",
    "Air France": "AF",
    "Alaska Airlines": "AS",
    "American Airlines": "AA",
    "British Airways": "BA",
    "Delta Airlines": "DL",
    "Southwest Airlines": "WN",
    "United Airlines": "UA",
}
_FLIGHTS = """
    INSERT INTO flight SELECT NULL, 'DAILY', a.airport_code, b.airport_code, 900, 1100, airline_code || '1',
        airline_code, 1, (SELECT MIN(aircraft_code_sequence) FROM equipment_sequence), '', 0, 0, 'NO', 120
        FROM airport a, airport b, airline WHERE a.airport_code <> b.airport_code;
    INSERT INTO flight_leg SELECT flight_id, 1, flight_id FROM flight;
    INSERT INTO fare_basis VALUES ('W', 'Y', 'PREMIUM', 'YES', 'YES', 'NO', 'NO', 'NONE', 'DAILY');
    INSERT INTO fare SELECT NULL, '', '', fare_basis_code, '', NULL, 100, 200, 'NO' FROM fare_basis
        WHERE basis_days = 'DAILY' GROUP BY class_type;
    INSERT INTO flight_fare SELECT flight_id, fare_id FROM flight, fare;
    ANALYZE;
"""


class Timetable:
    """The corpus's cities and airlines in the ATIS schema. Each airline flies each route once a day."""

    def __init__(self, path: Path, dialogs: Path) -> None:
        beside = dialogs.with_name("names.json")
        names = json.loads((beside if beside.exists() else CORPORA / "sgd" / "names.json").read_text("utf-8"))
        self.path = path
        self._codes = {
            name: AIRLINE_CODES.get(name, f"Z{number}") for number, name in enumerate(names["airlines"])
        }
        shipped = embedded_database(find_folder("flights", "en"))
        with closing(sqlite3.connect(shipped)) as source, closing(sqlite3.connect(path)) as database:
            source.backup(database)
            _keep_cities(database, names["cities"])
            database.execute("DELETE FROM airline")
            airlines = [(code, name.upper()) for name, code in self._codes.items()]
            database.executemany("INSERT INTO airline VALUES (?, ?, '')", airlines)
            database.executescript(_FLIGHTS)
            self._airline_of = dict(database.execute("SELECT flight_id, airline_code FROM flight"))
            served = database.execute(
                "SELECT airport_code, city_name FROM airport_service JOIN city USING (city_code)"
                " ORDER BY miles_distant DESC"
            ).fetchall()
        cities = {name.upper(): name for name in names["cities"]}
        places = cities | {airport: cities[city] for airport, city in served}
        self._names = {
            "origin": places,
            "destination": places,
            "airline": {code: name for name, code in self._codes.items()},
            "cabin": CABINS,
        }

    def fill(self, slot: str, value: str) -> SlotValue:
        """A value of the corpus, as the domain holds it."""
        slot = GOAL_SLOTS[slot]
        if slot.endswith("date"):
            return date_fill(slot, date.fromisoformat(value))
        if slot == "passengers":
            return SlotValue(slot, "number", int(value))
        own = next((code for code, name in self._names[slot].items() if name == value), value)
        return SlotValue(slot, slot if slot in ("airline", "cabin") else "city", own)

    def airline_of(self, flight_id: int) -> SlotValue:
        return SlotValue("airline", "airline", self._airline_of[flight_id])

    def goal(self, fills: list[SlotValue]) -> dict[str, str]:
        """The corpus notes no value for a slot where any of several will do."""
        pairs = set(self._values(fills))
        counts = Counter(slot for slot, _ in pairs)
        return {slot: value for slot, value in pairs if counts[slot] == 1}

    def _values(self, fills: list[SlotValue]) -> Iterator[tuple[str, str]]:
        for name, slot in GOAL_SLOTS.items():
            for fill in (fill for fill in fills if fill.slot == slot and not fill.negated):
                value: Any = fill.value
                if isinstance(value, dict):
                    value = value.get("date")
                elif not isinstance(value, int):
                    value = self._names.get(slot, {}).get(value)
                if value is not None:
                    yield name, str(value)


def _keep_cities(database: sqlite3.Connection, cities: list[str]) -> None:
    for table in ("flight", "flight_fare", "flight_leg", "flight_stop", "fare"):
        database.execute(f"DELETE FROM {table}")
    wanted = json.dumps([name.upper() for name in cities])
    database.execute("DELETE FROM city WHERE city_name NOT IN (SELECT value FROM json_each(?))", [wanted])
    database.execute("DELETE FROM airport_service WHERE city_code NOT IN (SELECT city_code FROM city)")
    database.execute(
        "DELETE FROM airport WHERE airport_code NOT IN (SELECT airport_code FROM airport_service)"
    )
    held = {name for (name,) in database.execute("SELECT city_name FROM city")}
    for number, name in enumerate(name for name in cities if name.upper() not in held):
        state, state_name, country, airport = ABROAD.get(name, ("", "", "", f"Z{number:02}"))
        city = f"X{airport}"
        database.execute("INSERT INTO city VALUES (?, ?, ?, ?, '')", [city, name.upper(), state, country])
        database.execute("INSERT INTO airport VALUES (?, '', '', ?, ?, '', 0)", [airport, state, country])
        database.execute("INSERT INTO airport_service VALUES (?, ?, 0, '', 0)", [city, airport])
        if state:
            database.execute("INSERT INTO state VALUES (?, ?, ?)", [state, state_name, country])
