"""Real-time calls, timed at the caller's end."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

import numpy as np
from callers import Caller, dial
from callers.caller import AUDIBLE, PACKET_SECONDS
from callers.server import Server
from corpora import ATIS_DATABASE

from benchmarks._latency_clips import RATE, Clip
from callframe.audio.samples import resample
from callframe.db.store.core import Store

NO_REPLY_SECONDS = 5.0  # a call with no reply counts as this slow
LATE_REPLY_SECONDS = 0.5  # after a pause, within which a reply still counts as set off by it
STAGGER_SECONDS = 5.0  # about a call's length, over which the first ones are spread

T = TypeVar("T")
Rows = list[dict[str, Any]] | None


@dataclass(frozen=True)
class Result:
    clip: Clip
    delay: float
    early: list[float]  # seconds into the clip at which a reply was heard, before the question had ended
    rows: Rows
    timings: dict[str, float]
    act: str = ""

    @property
    def talked_over(self) -> bool:
        """In the pause that was put in the clip. Its voice also makes short pauses of its own."""
        pause = self.clip.pause
        return any(pause.start <= time <= pause.end + LATE_REPLY_SECONDS for time in self.early)


async def at_once(count: int, calls: Sequence[Awaitable[T]]) -> list[T]:
    room = asyncio.Semaphore(count)

    async def place(number: int, call: Awaitable[T]) -> T:
        async with room:
            await asyncio.sleep(STAGGER_SECONDS * number / count if number < count else 0)
            return await call

    return await asyncio.gather(*(place(number, call) for number, call in enumerate(calls)))


async def ask(caller: Caller, clip: Clip) -> tuple[float, list[float]]:
    """The delay from the last sound to the reply's first, and when a reply was heard too early."""
    began = caller.send(resample(clip.samples, RATE, caller.rate))
    ended = began + clip.end
    await asyncio.sleep(ended - monotonic())
    delay = NO_REPLY_SECONDS
    with suppress(TimeoutError):
        delay = await asyncio.wait_for(caller.next_sound(ended), NO_REPLY_SECONDS) - ended
    return delay, [packet.plays_at - began for packet in caller.sounds(began) if packet.plays_at < ended]


class Exchange:
    """Calls to one server. Each is known in its store as the newest, when it has been greeted."""

    def __init__(self, server: Server) -> None:
        self._addresses = server.addresses
        self._store = Store(str(server.store))
        self._dialling = asyncio.Lock()
        self._known: set[str] = set()

    async def ask(self, kind: str, clip: Clip, **options: Any) -> Result:
        async with self._greeted(kind, **options) as (caller, call_id):
            delay, early = await ask(caller, clip)
        while not any(call.id == call_id and call.ended_at for call in self._store.calls(50)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        turn = (await asyncio.to_thread(self._store.turns, call_id))[-1].record
        return Result(
            clip, delay, early, await asyncio.to_thread(_whole_rows, turn), turn["timings"], turn["act"]
        )

    async def interrupt(self, kind: str, clip: Clip) -> float:
        """From the caller's first sound to the voice's last."""
        async with self._greeted(kind) as (caller, _):
            pressed = monotonic()
            await caller.press("9")  # it means nothing, and the line says so at some length
            await asyncio.sleep(await caller.next_sound(pressed) + 0.7 - monotonic())
            speech = clip.samples[np.argmax(np.abs(clip.samples) > AUDIBLE) :]
            began = caller.send(resample(speech, RATE, caller.rate))
            await asyncio.sleep(began + 1 - monotonic())
            return caller.sounds(pressed)[-1].plays_at + PACKET_SECONDS - began

    def close(self) -> None:
        self._store.close()

    @asynccontextmanager
    async def _greeted(self, kind: str, **options: Any) -> AsyncIterator[tuple[Caller, str]]:
        await self._dialling.acquire()
        async with dial(kind, self._addresses[kind], **options) as caller:
            (call_id,) = await caller.until(lambda: {self._newest()} - self._known - {None})
            self._known.add(call_id)
            self._dialling.release()
            await caller.hear_out(quiet=0.4)
            yield caller, call_id

    def _newest(self) -> str | None:
        return next((call.id for call in self._store.calls(1)), None)


def _whole_rows(turn: dict[str, Any]) -> Rows:
    """The store keeps only the first rows of a long result, so that query is run again."""
    if turn["rows"] is None or turn["row_count"] == len(turn["rows"]):
        return turn["rows"]
    with closing(sqlite3.connect(f"file:{ATIS_DATABASE}?mode=ro", uri=True)) as database:
        found = database.execute(turn["sql"], turn["params"])
        names = [column[0].lower() for column in found.description]
        return [dict(zip(names, row, strict=True)) for row in found]
