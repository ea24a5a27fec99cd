"""Callers book on a real server that is killed again and again. The store is held to what they heard."""

import asyncio
import random
import re
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import aiohttp
import psutil
from callers import start_server
from callers.typist import typing_to
from sqlalchemy import select

from callframe.db.store.core import Store
from callframe.db.store.tables import bookings, sold

CALLERS = 4
BOOKINGS_BETWEEN_KILLS = 16  # at most
CITIES = ("Boston", "Denver", "Dallas", "Atlanta")
DAYS = ("Tuesday", "Wednesday", "Thursday", "Friday")


class _Desk:
    """What the callers did and heard, over all lives of the server."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.heard: list[str] = []  # codes
        self.unanswered = 0  # a yes after which the line went dead
        self.agreed = asyncio.Event()

    async def book_again_and_again(self, url: str) -> None:
        with suppress(ConnectionError, aiohttp.ClientError):
            while True:
                await self._book(url)

    async def _book(self, url: str) -> None:
        (origin, destination), day = self.random.sample(CITIES, 2), self.random.choice(DAYS)
        async with typing_to(url) as caller:
            found = await caller.say(f"book the earliest flight from {origin} to {destination} on {day}")
            if found["state"].get("expected") != "name":  # several leave at that time
                await caller.say("the first one")
            offer = await caller.say("my name is Okafor")
            assert offer["act"] == "confirm", offer["reply"]
            self.unanswered += 1
            self.agreed.set()
            reply = (await caller.say("yes"))["reply"]
            self.unanswered -= 1
            self.heard.append(read_code(reply))


def read_code(reply: str) -> str:
    return "".join(re.findall(r"\d", reply.partition("Your code is")[2].partition(".")[0])) or reply


def book_through_kills(folder: Path, wanted: int, *options: str, store: str | None = None) -> dict[str, int]:
    store, heard, unanswered = store or str(folder / "calls.sqlite"), [], 0
    for kills in count(1):
        with start_server(folder, "--today=2027-03-01", f"--store={store}", *options) as server:
            booking_service = asyncio.run(_until_killed(server, _Desk(kills), wanted - len(heard)))
        heard, unanswered = heard + booking_service.heard, unanswered + booking_service.unanswered
        if len(heard) >= wanted:
            return {"kills": kills, "cut_off_after_yes": unanswered} | _audit(store, heard, unanswered)
    raise AssertionError


async def _until_killed(server, booking_service: _Desk, most: int) -> _Desk:
    """The kill falls shortly after some caller's yes, where it can do harm."""
    process = psutil.Process(server.process.pid)
    family = [process, *process.children(recursive=True)]
    enough = min(most, booking_service.random.randint(1, BOOKINGS_BETWEEN_KILLS))
    async with asyncio.timeout(120), asyncio.TaskGroup() as callers:
        for _ in range(CALLERS):
            callers.create_task(booking_service.book_again_and_again(server.url))
        while len(booking_service.heard) < enough:
            booking_service.agreed.clear()
            await booking_service.agreed.wait()
        await asyncio.sleep(booking_service.random.uniform(0, 0.03))
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    return booking_service


def _audit(location: str, heard: list[str], unanswered: int) -> dict[str, int]:
    with closing(Store(location)) as store, store.transaction("read") as connection:
        rows = connection.execute(select(bookings)).all()
        counted = Counter({(row.item, row.day): row.quantity for row in connection.execute(select(sold))})
        is_file = connection.dialect.name == "sqlite"
        damaged = is_file and connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok"
    taken = Counter(tuple(place) for row in rows for place in row.stock * row.quantity)
    unheard = len({row.code for row in rows} - set(heard))
    return {
        "read_back": len(heard),
        "stored_but_not_read_back": unheard,
        "lost": len(set(heard) - {row.code for row in rows if row.status == "booked"}),
        "twice": len(heard) - len(set(heard)) + len(rows) - len({row.call_id for row in rows}),
        "without_a_yes": max(0, unheard - unanswered),
        "seats_miscounted": (taken - counted).total() + (counted - taken).total(),
        "damaged": int(damaged),
    }
