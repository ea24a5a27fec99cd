"""A clinic, a shop and a bus line through `new`, `chat` and `serve`, at a usual size and ten times it.

docs/design/benchmarks.md has the method.
"""

import asyncio
import csv
import os
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from time import monotonic
from typing import Any
from unittest.mock import patch

from callers import start_server
from callers.typist import typing_to
from corpora import CORPORA, TEST_MODEL
from faker import Faker

from benchmarks._timed import time_command
from benchmarks._transit_cities import LARGE, write_feed
from callframe.server.rehearsing import rehearsal_lock
from callframe.util.cache import cache_root

TODAY = date(2027, 3, 1)
SIZES = {"usual": 1, "large": 10}
DAYS, TIMES_A_DAY, DENTISTS = 40, 16, 3
CUSTOMERS, ORDERS_EACH = 5_000, 3
STREETS = {1: 11, 10: LARGE.streets}
KEPT = ("encoders", "voices", "voice-graphs", "whisper", "calibrations")  # of the cache: none is the line's

Figures = dict[str, Any]


@dataclass(frozen=True)
class Line:
    options: list[str]  # of `new`
    turns: list[str]  # the last must be answered


def run(test: Path | None) -> Figures:
    figures: dict[str, Figures] = {}
    with tempfile.TemporaryDirectory() as scratch, _new_cache(Path(scratch, "cache")):
        for (name, write), (size, scale) in product(LINES.items(), SIZES.items()):
            (folder := Path(scratch, f"{name}-{size}")).mkdir()
            figures.setdefault(name, {})[size] = found = _time(write(folder, scale), folder)
            print(name, size, found, flush=True)
    return figures


@contextmanager
def _new_cache(cache: Path) -> Iterator[None]:
    """With no rehearsal, which nothing here waits for."""
    cache.mkdir()
    for kind in KEPT:
        (kept := cache_root() / kind).mkdir(parents=True, exist_ok=True)
        (cache / kind).symlink_to(kept)
    with patch.dict(os.environ, CALLFRAME_CACHE=str(cache)), rehearsal_lock():
        yield


def _time(line: Line, folder: Path) -> Figures:
    (folder / "typed.txt").write_text("".join(f"{text}\n" for text in line.turns))
    options = [f"--domain={folder / 'line'}", f"--today={TODAY}"]
    figures: Figures = {"new": time_command(["new", "line", *line.options], folder)}
    figures |= {name: time_command(["chat", *options], folder) for name in ("first_chat", "chat")}
    began = monotonic()
    with start_server(folder, *options, f"--model={TEST_MODEL}") as server:
        figures["first_serve_s"] = round(monotonic() - began, 1)
        figures["slowest_turn_ms"] = round(1000 * max(asyncio.run(_call(server.url, line.turns))))
    return figures


async def _call(url: str, turns: Sequence[str]) -> list[float]:
    seconds = []
    async with typing_to(url) as caller:
        for text in turns:
            began = monotonic()
            turn = await caller.say(text)
            seconds.append(monotonic() - began)
    if turn["act"] not in ("answer", "booked"):
        raise RuntimeError(f"the call ended with {turn['reply']!r}")
    return seconds


def _write(path: Path, header: str, rows: Iterable[Sequence[object]]) -> str:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return f"--from={path}"


def _clinic(folder: Path, scale: int) -> Line:
    """The FAQ grows by saying each of its questions of another town."""
    with (CORPORA / "faq" / "banking77.csv").open(encoding="utf-8", newline="") as file:
        entries = list(csv.reader(file))[1:]
    (fake := Faker()).seed_instance(0)
    places = ["", *(f" in {fake.city()}" for _ in range(scale - 1))]
    faq = [[text.rstrip(".?") + place for text in entry] for place in places for entry in entries]
    dentists = [f"Dr. {fake.unique.last_name()}" for _ in range(DENTISTS * scale)]
    slots = (
        (TODAY + timedelta(day), f"{9 + half // 2}:{half % 2 * 30:02}", dentist)
        for day, half, dentist in product(range(DAYS), range(TIMES_A_DAY), dentists)
    )
    sources = [
        _write(folder / "faq.csv", "question,answer", faq),
        _write(folder / "slots.csv", "Date,Time,Dentist", slots),
    ]
    turns = [entries[0][0], "an appointment next week in the morning", "the first one", "Nadia Okafor"]
    return Line([*sources, "--book=slots"], [*turns, "312 555 0148", "yes"])


def _shop(folder: Path, scale: int) -> Line:
    (fake := Faker("en_GB")).seed_instance(0)
    chance = random.Random(0)

    def day(since: int, years: int) -> date:
        return date(since, 1, 1) + timedelta(chance.randrange(365 * years))

    customers = [
        (f"C{number}", fake.first_name(), fake.last_name(), fake.postcode(), day(1940, 60))
        for number in range(CUSTOMERS * scale)
    ]
    orders = (
        (number, chance.choice(customers)[0] if number else "C0", day(2025, 2), chance.randrange(5, 400))
        for number in range(ORDERS_EACH * len(customers))
    )
    sources = [
        _write(
            folder / "customers.csv", "Customer ID,First name,Last name,Postcode,Date of birth", customers
        ),
        _write(folder / "orders.csv", "Order ID,Customer ID,Order date,Total", orders),
    ]
    _, first, last, postcode, born = customers[0]
    turns = [postcode, f"{first} {last}", f"{born:%d %B %Y}", "how many orders do I have", "my last order"]
    return Line([*sources, "--identify=customers:postcode,name,date_of_birth"], turns)


def _buses(folder: Path, scale: int) -> Line:
    feed = write_feed(replace(LARGE, streets=STREETS[scale]), folder)
    return Line([f"--from={feed}"], ["when is the next bus from stop 1001", "and the one after that"])


LINES: dict[str, Callable[[Path, int], Line]] = {"clinic": _clinic, "shop": _shop, "buses": _buses}
