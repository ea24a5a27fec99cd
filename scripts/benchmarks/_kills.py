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
CAFE = {
    "line.yaml": "timezone: America/Denver\ntables: {menu: menu.csv}\n"
    "collect: {order: {items: menu}, message: }",
    "menu.csv": "Name,Price\nScone,$2\nMuffin,$3\n",
}
_NUMBERS = count()


class _Desk:
    """What the callers did and heard, over all lives of the server."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.heard: list[str] = []  # what each record is known by
        self.changed: list[str] = []
        self.unanswered = 0  # a yes after which the line went dead
        self.agreed = asyncio.Event()

    async def book_again_and_again(self, url: str) -> None:
        with suppress(ConnectionError, aiohttp.ClientError):
            while True:
                await self._book(url)

    async def _agree(self, caller, offer: dict) -> dict:
        assert offer["act"] == "confirm", offer["reply"]
        self.unanswered += 1
        self.agreed.set()
        turn = await caller.say("yes")
        self.unanswered -= 1
        assert turn["act"] == "booked", turn["reply"]
        return turn

    async def _book(self, url: str) -> None:
        (origin, destination), day = self.random.sample(CITIES, 2), self.random.choice(DAYS)
        async with typing_to(url) as caller:
            found = await caller.say(f"book the earliest flight from {origin} to {destination} on {day}")
            if found["state"].get("expected") != "name":  # several leave at that time
                await caller.say("the first one")
            offer = await caller.say("my name is Okafor")
            self.heard.append(read_code((await self._agree(caller, offer))["reply"]))


class _Counter(_Desk):
    """Callers, each with a phone number of their own, leave a message, or order and may change that."""

    async def _book(self, url: str) -> None:
        phone, is_message = f"(212) 555-{next(_NUMBERS):04}", self.random.random() < 0.3
        opening = ["leave a message"] if is_message else ["two scones please", "that's all"]
        async with typing_to(url) as caller:
            for text in (*opening, "Okafor", phone, *["The scones were fine."] * is_message):
                offer = await caller.say(text)
            await self._agree(caller, offer)
            self.heard.append(phone)
            if not is_message and self.random.random() < 0.5:
                await self._agree(caller, await caller.say("add a muffin"))
                self.changed.append(phone)


def read_code(reply: str) -> str:
    return "".join(re.findall(r"\d", reply.partition("Your code is")[2].partition(".")[0])) or reply


def book_through_kills(folder: Path, wanted: int, *options: str, store: str | None = None) -> dict[str, int]:
    store = store or str(folder / "calls.sqlite")
    kills, desk = _through_kills(_Desk, folder, wanted, f"--store={store}", *options)
    return {"kills": kills, "cut_off_after_yes": desk.unanswered} | _audit(store, desk.heard, desk.unanswered)


def collect_through_kills(
    folder: Path, wanted: int, *options: str, store: str | None = None
) -> dict[str, int]:
    """The same with forms. A change that is cut off must leave the old order or the new, and only one."""
    store, line = store or str(folder / "forms.sqlite"), folder / "cafe"
    line.mkdir(exist_ok=True)
    for name, text in CAFE.items():
        (line / name).write_text(text)
    kills, desk = _through_kills(_Counter, folder, wanted, f"--domain={line}", f"--store={store}", *options)
    with closing(Store(store)) as opened, opened.transaction("read") as connection:
        rows = connection.execute(select(bookings)).all()
    standing = [row for row in rows if row.status == "booked"]
    phones = Counter(row.details["slots"]["phone"] for row in standing)
    changed = {row.details["slots"]["phone"] for row in standing if len(row.details.get("rows", ())) > 1}
    return {
        "kills": kills,
        "cut_off_after_yes": desk.unanswered,
        "read_back": len(desk.heard),
        "changed": len(desk.changed),
        "lost": len(set(desk.heard) - phones.keys()) + len(set(desk.changed) - changed),
        "twice": phones.total() - len(phones),
        "without_a_yes": max(0, len(rows) - len(desk.heard) - len(desk.changed) - desk.unanswered),
    }


def _through_kills(kind: type[_Desk], folder: Path, wanted: int, *options: str) -> tuple[int, _Desk]:
    total, kills = kind(0), 0
    while len(total.heard) < wanted:
        kills += 1
        with start_server(folder, "--today=2027-03-01", *options) as server:
            desk = asyncio.run(_until_killed(server, kind(kills), wanted - len(total.heard)))
        total.heard += desk.heard
        total.changed += desk.changed
        total.unanswered += desk.unanswered
    return kills, total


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
