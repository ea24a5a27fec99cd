"""Fills a store quickly: python -m benchmarks._full_store STORE [TURNS]

Simulated callers hold 200 calls with the real agent. Those are stored again and again, at other times and by
other callers. What the recogniser heard and the delays are made up, and there is no audio.
"""

import json
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from sqlalchemy import DateTime, column, table

from benchmarks._caller import Caller, Keys
from benchmarks._trips import TODAY, Timetable
from callframe.api import Service
from callframe.db.store import tables
from callframe.db.store.core import Store, record_of, utc_now
from callframe.db.store.summaries import serves, summary_of
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis, TimedWord, with_posteriors
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database
from callframe.turn import Turn
from callframe.util.cache import cached_folder, content_key

DATA = Path(__file__).parent / "data"
DISTINCT_CALLS = 200
DAYS = 90
MAX_TURNS = 16  # then the caller hangs up
CALLS_AT_ONCE = 500
LINES = {"sip": 5, "browser": 3, "twilio": 2, "audiosocket": 1}
SLIPS = ("the", "a", "to", "and", "on", "for", "in", "nine", "may", "boston", "austin", "dallas")

Record = dict[str, Any]

# Its records go in as text, since writing each one's JSON again would take most of the time.
_turns = table(
    "turns", *(column(item.name, DateTime if item.name == "created_at" else None) for item in tables.turns.c)
)


def fill(store: Store, turns: int, seed: int = 0) -> None:
    """Adds exactly so many turns, in calls of the last 90 days."""
    rng, now = random.Random(seed), utc_now()
    pool = [[(record, summary_of(record), json.dumps(record)) for record in call] for call in _held_calls()]
    chosen = []
    while turns:
        chosen.append(rng.choice(pool)[:turns])
        turns -= len(chosen[-1])
    starts = sorted(now - timedelta(days=DAYS * rng.random() ** 1.3, minutes=5) for _ in chosen)
    for first in range(0, len(chosen), CALLS_AT_ONCE):
        calls, summaries, records = [], [], []
        for held, start in zip(chosen[first : first + CALLS_AT_ONCE], starts[first:], strict=False):
            calls.append(call := _call(rng, start, [record for record, _, _ in held]))
            for number, (record, summary, text) in enumerate(held, 1):
                at = start + timedelta(seconds=record["times"]["replied"])
                summaries.append(row := summary | {"call_id": call["id"], "number": number, "created_at": at})
                records.append({name: row.get(name, text) for name in _turns.c.keys()})  # noqa: SIM118
                call["served"] = call["served"] if serves(record) is None else serves(record)
        with store.transaction() as connection:
            connection.execute(tables.calls.insert(), calls)
            connection.execute(_turns.insert(), records)
            connection.execute(tables.turn_summaries.insert(), summaries)


def _call(rng: random.Random, start: datetime, records: list[Record]) -> dict[str, Any]:
    line = rng.choices(list(LINES), list(LINES.values()))[0]
    number = f"+1{rng.randrange(201, 260)}55501{rng.randrange(100):02}"  # kept for fiction
    return {
        "id": f"{rng.getrandbits(128):032x}",
        "started_at": start,
        "ended_at": start + timedelta(seconds=records[-1]["times"]["replied"] + 4),
        "end_reason": "goodbye" if records[-1]["ends_call"] else "hung_up",
        "line": line,
        "domain": "flights",
        "language": "en",
        "turn_count": len(records),
        "caller": number if line in ("sip", "twilio") else None,
        "condition": rng.choice(["brief", "full", None, None]) if line == "browser" else None,
        "served": None,
    }


def _held_calls() -> list[list[Record]]:
    def build(folder: Path) -> None:
        with (
            tempfile.TemporaryDirectory() as scratch,
            Service(Settings(today=TODAY, store=f"{scratch}/store.sqlite")) as service,
        ):
            callers = _Callers(service)
            calls = [callers.call(seed) for seed in range(DISTINCT_CALLS)]
        (folder / "calls.json").write_text(json.dumps(calls, default=str), encoding="utf-8")

    key = content_key(Path(__file__), *Turn.__dataclass_fields__)
    return json.loads((cached_folder("stored-calls", key, build) / "calls.json").read_text(encoding="utf-8"))


class _Callers:
    def __init__(self, service: Service) -> None:
        self._agent, self._booking_service = service.agent, service.booking_service
        self._wording = yaml.safe_load((DATA / "callers.yaml").read_text(encoding="utf-8"))["tuning"]
        self._timetable = Timetable(embedded_database(self._agent.lexicon.folder))
        lines = (DATA / "unservable.jsonl").read_text(encoding="utf-8").splitlines()
        self._unservable = [json.loads(line)["text"] for line in lines]

    def call(self, seed: int) -> list[Record]:
        rng, clock, records = random.Random(seed), 0.0, []
        has_wizard = rng.random() < 0.08
        for turn in self._turns(seed, rng):
            times, timings = {"replied": clock}, turn.timings
            if turn.hypotheses and turn.hypotheses[0].words:
                delay, until = rng.lognormvariate(6.1, 0.5), clock + turn.hypotheses[0].words[-1].end
                times = {"asked": clock, "asked_until": until, "replied": until + delay / 1000}
                timings = timings | {"asr": delay / 8, "tts": delay / 4, "delay": delay}
            if has_wizard and turn.transcript:
                wizard = {"name": "first", "mode": "suggestion"}
                turn = replace(turn, wizard=wizard | {"system_act": turn.act, "system_reply": turn.reply})
            records.append(record_of(replace(turn, times=times, timings=timings)))
            clock = times["replied"] + len(turn.reply) / 15 + 1
        return records

    def _turns(self, seed: int, rng: random.Random) -> Iterator[Turn]:
        agent = self._agent
        caller = Caller(seed, self._wording, self._timetable, agent.names.say)
        context, turn = agent.greet()
        yield turn
        said: str | Keys = caller.open()
        for _ in range(MAX_TURNS if rng.random() < 0.75 else rng.randrange(4)):
            if "goal" not in turn.state and rng.random() < 0.12:  # a few of them often, and the rest seldom
                said = self._unservable[
                    int(len(self._unservable) * rng.random() ** 4) * 37 % len(self._unservable)
                ]
            context, turn = agent.settle(
                self._hear(context, said, rng), partial(self._booking_service.run, str(seed))
            )
            yield turn
            if turn.act == "booked":
                yield self._hear(context, "goodbye", rng)[1]
            if turn.ends_call or turn.act == "booked":
                return
            said = caller.reply(turn)

    def _hear(self, context: Context, said: str | Keys, rng: random.Random) -> tuple[Context, Turn]:
        if isinstance(said, Keys):
            return self._agent.press(context, said.digits)
        words, gap = re.findall(r"[\w':]+", said.lower()), rng.choice([1, 5, 9, 12, 16, 20])
        paths = [words]
        for _ in range(rng.randint(1, min(len(words), 9))):
            place = rng.randrange(len(words))
            paths.append([*words[:place], rng.choice(SLIPS), *words[place + rng.randint(0, 1) :]])
        heard = (
            Hypothesis(" ".join(path), -gap * rank**0.5, words=_timed(path))
            for rank, path in enumerate(paths)
        )
        return self._agent.respond(context, with_posteriors(heard))


def _timed(words: list[str]) -> tuple[TimedWord, ...]:
    return tuple(TimedWord(word, place / 4, (place + 1) / 4) for place, word in enumerate(words))


if __name__ == "__main__":
    with closing(Store(sys.argv[1])) as opened:
        fill(opened, int(sys.argv[2]) if sys.argv[2:] else 100_000)
