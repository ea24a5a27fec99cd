"""Real callers' n-best lists, put to a line that `callframe new --identify` made and nobody edited.

A call has the `customer` and their `tries` at each fact. The next try is given whenever the line asks for
that fact. The same calls then go to lines that have another date of birth on file for everybody. FILE holds
the calls; the customers are in `customers.csv` beside it, or else in the corpus.

The corpus labels a few calls with one customer while the caller gives another's details. Those count
against `identified`, and are `mislabelled`, not `taken_for_another`, if the recogniser wrote out the other's
last name and never the labelled one's.
"""

import csv
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from corpora import CORPORA, TEST_MODEL, read_lines

from callframe.api import Service
from callframe.settings import Settings

FACTS = {"postcode": "postcode", "name": "name", "date_of_birth": "dob"}  # each column's key in `tries`
TODAY = date(2027, 1, 1)
OTHER_DATES = 3  # lines, so that one in a thousand can be told from none
LARGE, TIMED_CALLS = 100_000, 200

Call = dict[str, Any]
Customer = dict[str, str]


@dataclass(frozen=True)
class Played:
    call: Call
    caller: str | None
    seconds: list[float]  # of CPU, for each fact given

    @property
    def is_right(self) -> bool:
        return self.caller == self.call["customer"]


def run(test: Path | None) -> dict[str, Any]:
    file = test or CORPORA / "identity" / "calls.jsonl.gz"
    table = next(
        path for folder in (file.parent, CORPORA / "identity") for path in folder.glob("customers.csv")
    )
    with table.open(encoding="utf-8", newline="") as opened:
        customers = list(csv.DictReader(opened))
    calls, rng = list(read_lines(file)), random.Random(0)
    played = play(customers, calls)
    by_id = {customer["id"]: customer for customer in customers}
    others = [one for one in played if one.caller and not one.is_right]
    mislabelled = [
        one
        for one in others
        if _names(one, by_id[str(one.caller)]) > _names(one, by_id[one.call["customer"]])
    ]
    figures = {
        "calls": len(calls),
        "identified": _share(played),
        "identified_held_out": _share([one for one in played if is_held_out(one.call)]),
        "taken_for_another": len(others) - len(mislabelled),
        "mislabelled": len(mislabelled),
        "facts_given": round(statistics.mean(len(one.seconds) for one in played if one.is_right), 2),
        **_times(played, ""),
    }
    print(figures, flush=True)
    anyones = [_born(customers, lambda _: rng.choice(customers)["date_of_birth"]) for _ in range(OTHER_DATES)]
    let_in = [one.caller is not None for changed in anyones for one in play(changed, calls)]
    near = play(_born(customers, lambda born: str(date.fromisoformat(born) + timedelta(days=1))), calls)
    started = _cpu_seconds()
    large = play([*customers, *_invented(customers, rng)], calls[:TIMED_CALLS])
    return figures | {
        "let_in_with_another_date": round(statistics.mean(let_in), 5),
        "let_in_with_the_next_day": round(statistics.mean(one.caller is not None for one in near), 5),
        "identified_100k": _share(large),
        "make_seconds_100k": round(_cpu_seconds() - started - sum(sum(one.seconds) for one in large), 1),
        **_times(large, "_100k"),
    }


def is_held_out(call: Call) -> bool:
    """A third of the calls, which are not read while the line is worked on."""
    return zlib.crc32(call["id"].encode()) % 3 == 0


def play(customers: Sequence[Customer], calls: Sequence[Call]) -> list[Played]:
    with tempfile.TemporaryDirectory() as scratch:
        table, folder = Path(scratch, "customers.csv"), Path(scratch, "line")
        with table.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, customers[0])
            writer.writeheader()
            writer.writerows(customers)
        command = ["new", str(folder), "--from", str(table), "--identify", f"customers:{','.join(FACTS)}"]
        subprocess.run([sys.executable, "-m", "callframe", *command], check=True, stdout=subprocess.DEVNULL)
        with Service(
            Settings(domain=str(folder), store=f"{scratch}/store.sqlite", model=TEST_MODEL)
        ) as service:
            return [_play_call(service, call) for call in calls]


def _play_call(service: Service, call: Call) -> Played:
    conversation, seconds = service.conversation(), []
    tries = {column: list(call["tries"][key]) for column, key in FACTS.items()}
    turn = conversation.greet()
    while left := tries.get(turn.state.get("expected", "")):
        started = time.process_time()
        turn = conversation.consider(((text, -0.1 * rank) for rank, text in enumerate(left.pop(0))), TODAY)
        seconds.append(time.process_time() - started)
    conversation.end()
    return Played(call, str(turn.state["caller"]) if "caller" in turn.state else None, seconds)


def _cpu_seconds() -> float:
    """With that of `callframe new`."""
    return sum(os.times()[:4])


def _names(played: Played, customer: Customer) -> bool:
    name = customer["last_name"].lower()
    return any(name in text.lower().split() for heard in played.call["tries"]["name"] for text in heard)


def _share(played: Sequence[Played]) -> float | None:
    return round(statistics.mean(one.is_right for one in played), 4) if played else None


def _times(played: Sequence[Played], suffix: str) -> dict[str, float]:
    cuts = statistics.quantiles((1000 * seconds for one in played for seconds in one.seconds), n=100)
    return {f"turn_ms_median{suffix}": round(cuts[49], 1), f"turn_ms_p99{suffix}": round(cuts[98], 1)}


def _born(customers: Sequence[Customer], other: Callable[[str], str]) -> list[Customer]:
    def changed(born: str) -> str:
        return new if (new := other(born)) != born else changed(born)

    return [customer | {"date_of_birth": changed(customer["date_of_birth"])} for customer in customers]


def _invented(customers: Sequence[Customer], rng: random.Random) -> list[Customer]:
    """More of them, each with cells from several of those there are, and the end of a postcode of its own."""
    rows = ({key: rng.choice(customers)[key] for key in customers[0]} for _ in range(LARGE - len(customers)))
    return [
        row
        | {
            "id": f"x{number}",
            "postcode": row["postcode"][:-2] + "".join(rng.sample(string.ascii_uppercase, 2)),
        }
        for number, row in enumerate(rows)
    ]
