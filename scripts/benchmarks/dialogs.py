"""Simulated callers book trips in the shipped timetable, typed and through synthetic speech.

A caller is given the text of each reply and nothing else.
A call succeeds when the store holds exactly one booking of it, and that booking is the caller's trip.
A test file has the form of data/callers.yaml.
"""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean

import yaml
from sqlalchemy import select

from benchmarks._caller import Caller, Keys
from benchmarks._phone_line import NOISE_DB, PhoneLine
from benchmarks._trips import TODAY, Timetable
from callframe.api import Conversation, Service
from callframe.db.store.tables import bookings
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database
from callframe.turn import Turn

WORDING = Path(__file__).parent / "data" / "callers.yaml"
TYPED_CALLERS, SPOKEN_CALLERS = 500, 100
FIRST_SEED = {"tuning": 0, "reporting": 10_000}
MAX_TURNS = 40  # then the caller hangs up


@dataclass(frozen=True)
class Result:
    success: bool
    wrong_bookings: int
    exchanges: list[tuple[str | Keys, Turn]]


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

    def typed(self, number: int) -> Result:
        caller, call = self._caller(number), self._service.conversation()
        call.greet()
        return self._hold(caller, call, caller.open(), lambda text, _: call.say(text))

    def spoken(self, number: int, line: PhoneLine) -> Result:
        caller, call = self._caller(number), self._service.conversation()
        call.greet()
        agent, run_transaction = self._service.agent, partial(self._service.booking_service.run, call.id)

        def say(text: str, count: int) -> Turn:
            step = agent.respond(call.context, line.hear(text, number, count))
            call.context, turn = agent.settle(step, run_transaction)
            return turn

        return self._hold(caller, call, caller.open(), say)

    def _caller(self, number: int) -> Caller:
        return Caller(self._first_seed + number, self._wording, self._timetable, self._names)

    def _hold(
        self, caller: Caller, call: Conversation, said: str | Keys, say: Callable[[str, int], Turn]
    ) -> Result:
        exchanges: list[tuple[str | Keys, Turn]] = []
        for number in range(MAX_TURNS):
            turn = call.press(said.digits) if isinstance(said, Keys) else say(said, number)
            exchanges.append((said, turn))
            if turn.ends_call or (said := caller.reply(turn.reply)) is None:
                break
        with self._service.store.transaction("read") as connection:
            made = select(bookings).where(bookings.c.call_id == call.id, bookings.c.status == "booked")
            right = [
                self._timetable.fulfils(caller.trip, dict(row)) for row in connection.execute(made).mappings()
            ]
        return Result(right == [True], right.count(False), exchanges)


def run(test: Path | None) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(Settings(today=TODAY, store=f"{scratch}/store.sqlite")) as service,
    ):
        board = Switchboard(service, test or WORDING, "reporting")
        typed = [board.typed(number) for number in range(TYPED_CALLERS)]
        with closing(PhoneLine(service.agent)) as line, ThreadPoolExecutor(2) as pool:
            spoken = list(pool.map(lambda number: board.spoken(number, line), range(SPOKEN_CALLERS)))
    return {
        "callers": len(typed),
        "success": _success(typed),
        "spoken_callers": len(spoken),
        "noise_db": NOISE_DB,
        "spoken_success": _success(spoken),
        "wrong_bookings": sum(result.wrong_bookings for result in typed + spoken),
        "turns": _mean_turns(typed),
        "spoken_turns": _mean_turns(spoken),
    }


def _success(results: list[Result]) -> float:
    return round(mean(result.success for result in results), 4)


def _mean_turns(results: list[Result]) -> float:
    return round(mean(len(result.exchanges) for result in results), 2)
