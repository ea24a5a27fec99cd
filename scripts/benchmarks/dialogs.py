"""Simulated callers book trips, and book, move and cancel appointments, typed and through synthetic speech.

A caller is given the text of each reply and nothing else.
A call succeeds when the store then holds exactly what the caller wanted. `wrong_bookings` counts both lines'.
A test file has the form of data/callers.yaml or of data/appointment_callers.yaml, and takes that one's place.
"""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import mean

import yaml
from corpora import TEST_MODEL
from sqlalchemy import select

from benchmarks._appointments import Reception
from benchmarks._caller import Caller
from benchmarks._calls import Result, hold_call
from benchmarks._clinic import NOW, write_line
from benchmarks._phone_line import NOISE_DB, PhoneLine
from benchmarks._trips import TODAY, Timetable
from callframe.api import Service
from callframe.db.store.tables import bookings
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database

WORDING = Path(__file__).parent / "data" / "callers.yaml"
PATIENTS = WORDING.with_name("appointment_callers.yaml")
TYPED_CALLERS, SPOKEN_CALLERS = 500, 100
TYPED_PATIENTS, SPOKEN_PATIENTS = 300, 60
FIRST_SEED = {"tuning": 0, "reporting": 10_000}


class Switchboard:
    def __init__(self, service: Service, path: Path, part: str) -> None:
        self._service, self._first_seed = service, FIRST_SEED[part]
        self._wording = yaml.safe_load(path.read_text(encoding="utf-8"))[part]
        self._timetable = Timetable(embedded_database(service.agent.lexicon.folder))
        say_name = service.agent.names.say
        self._names = {
            kind: {value: say_name(kind, value) for value in values}
            for kind, values in (("city", self._timetable.cities), ("airline", self._timetable.airlines))
        }

    def call(self, number: int, line: PhoneLine | None = None) -> Result:
        caller = Caller(self._first_seed + number, self._wording, self._timetable, self._names)
        call = self._service.conversation()
        exchanges = hold_call(self._service, call, caller, number, line)
        with self._service.store.transaction("read") as connection:
            made = select(bookings).where(bookings.c.call_id == call.id, bookings.c.status == "booked")
            right = [
                self._timetable.fulfils(caller.trip, dict(row)) for row in connection.execute(made).mappings()
            ]
        return Result(right == [True], right.count(False), exchanges)


def run(test: Path | None) -> dict[str, float]:
    given = yaml.safe_load(test.read_text(encoding="utf-8")) if test else {}
    is_of_patients = "open_book" in given.get("reporting", ())
    with tempfile.TemporaryDirectory() as scratch:
        with Service(Settings(today=TODAY, store=f"{scratch}/trips.sqlite", model=TEST_MODEL)) as service:
            board = Switchboard(service, WORDING if is_of_patients else test or WORDING, "reporting")
            typed, spoken = _calls(service, board.call, TYPED_CALLERS, SPOKEN_CALLERS)
        slots = write_line(clinic := Path(scratch, "clinic"))
        wording = (given if is_of_patients else yaml.safe_load(PATIENTS.read_text(encoding="utf-8")))[
            "reporting"
        ]
        settings = Settings(domain=str(clinic), today=NOW, store=f"{scratch}/clinic.sqlite", model=TEST_MODEL)
        with Service(settings) as service:
            reception = Reception(service, slots, wording, FIRST_SEED["reporting"])
            patients = _calls(service, reception.call, TYPED_PATIENTS, SPOKEN_PATIENTS)
    figures = _figures(typed, spoken) | {"noise_db": NOISE_DB}
    figures |= {f"appointment_{name}": figure for name, figure in _figures(*patients).items()}
    figures["wrong_bookings"] += figures["appointment_wrong_bookings"]
    return figures


def _calls(
    service: Service, call: Callable[[int, PhoneLine | None], Result], typing: int, speaking: int
) -> tuple[list[Result], list[Result]]:
    typed = [call(number, None) for number in range(typing)]
    with closing(PhoneLine(service.agent)) as line, ThreadPoolExecutor(2) as pool:
        return typed, list(pool.map(lambda number: call(number, line), range(speaking)))


def _figures(typed: list[Result], spoken: list[Result]) -> dict[str, float]:
    return {
        "callers": len(typed),
        "success": _success(typed),
        "spoken_callers": len(spoken),
        "spoken_success": _success(spoken),
        "wrong_bookings": sum(result.wrong_bookings for result in typed + spoken),
        "turns": _mean_turns(typed),
        "spoken_turns": _mean_turns(spoken),
    }


def _success(results: list[Result]) -> float:
    return round(mean(result.success for result in results), 4)


def _mean_turns(results: list[Result]) -> float:
    return round(mean(len(result.exchanges) for result in results), 2)
