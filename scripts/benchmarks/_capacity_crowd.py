"""A crowd of real-time callers. Each asks, listens to the whole reply, asks again, and then calls anew."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, pairwise
from math import inf
from time import monotonic

import numpy as np
from callers import KINDS, Caller, Packet, Refused, dial

from benchmarks._capacity_questions import Question
from benchmarks._latency_calls import NO_REPLY_SECONDS, at_once
from benchmarks._latency_clips import RATE
from callframe.audio.samples import Samples, resample, to_samples
from callframe.call.turn_taking.timers import END_SILENCE_SECONDS

NOISE = 100  # of 32,768, all through the call: 50 dB below full scale
GREETING, GREETING_SECONDS = "Hello.", 1.2
QUIET_SECONDS = 1.0  # after which a reply is taken to be over
REDIAL_SECONDS = 10
POLL_SECONDS = 0.2  # every packet has its time of arrival, so this blurs no figure
MAX_PAUSE_SECONDS = 0.7  # within a reply; a speaker's own are under half a second
MAX_GAP_SECONDS = 0.1  # between the packets of a sound, which a phone's jitter buffer would hide
LOUD, SILENT = 2000, 8  # peaks of two packets that follow each other only where a word is cut off


@dataclass
class Exchange:
    question: Question
    repeat: bool  # this server has been asked it before
    ended: float  # when the question did
    delay: float | None = None  # None until a reply comes, or is given up
    waited: float = 0.0  # the part of the delay that was on purpose, past callframe's usual pause
    broke_at: float = inf  # when its reply was first found to break up


@dataclass(frozen=True)
class Refusal:
    rang: float
    seconds: float  # until the caller knew


class Crowd:
    def __init__(self, kind: str, addresses: Sequence[str], calls: Sequence[Sequence[Question]]) -> None:
        self.exchanges: list[Exchange] = []
        self.refusals: list[Refusal] = []
        self._kind, self._addresses = kind, addresses
        self._calls = ((lap > 0, call) for lap in count() for call in calls)
        rate = KINDS[kind].rate
        noise = np.random.default_rng(0).normal(0, NOISE, 60 * rate)
        self._background = to_samples(noise[: 3 * rate])
        self._sounds: dict[int, Samples] = {}
        for question in (question for call in calls for question in call):
            speech = resample(question.clip.samples, RATE, rate)
            self._sounds[id(question)] = to_samples(speech + noise[: len(speech)])
        self._callers: list[asyncio.Task[None]] = []

    async def become(self, size: int, seconds: float) -> None:
        """Those who must leave hang up at once. Those who join are spread over the time."""
        while len(self._callers) > size:
            self._callers.pop().cancel()
        joining = size - len(self._callers)
        for number in range(len(self._callers), size):
            self._callers.append(asyncio.create_task(self._call_on(number)))
            await asyncio.sleep(seconds / joining)
        for caller in filter(asyncio.Task.done, self._callers):
            caller.result()

    async def call(self, count: int, together: int) -> None:
        await at_once(together, [self._call(self._addresses[0]) for _ in range(count)])

    async def leave(self) -> None:
        for caller in self._callers:
            caller.cancel()
        await asyncio.gather(*self._callers, return_exceptions=True)
        self._callers.clear()

    async def _call_on(self, number: int) -> None:
        while True:
            rang = monotonic()
            try:
                await self._call(self._addresses[number % len(self._addresses)])
            except (Refused, TimeoutError, ConnectionError):
                self.refusals.append(Refusal(rang, monotonic() - rang))
                await asyncio.sleep(REDIAL_SECONDS)

    async def _call(self, address: str) -> None:
        async with dial(self._kind, address) as caller:
            connected = monotonic()
            caller.set_background(self._background)
            greeted = await _first_sound(caller, connected)
            if caller.ended.is_set():
                raise Refused
            await asyncio.sleep(greeted + GREETING_SECONDS - monotonic())
            repeat, questions = next(self._calls)
            for question in questions:
                await self._ask(caller, question, repeat, connected)

    async def _ask(self, caller: Caller, question: Question, repeat: bool, connected: float) -> None:
        ended = caller.send(self._sounds[id(question)]) + question.clip.end
        self.exchanges.append(exchange := Exchange(question, repeat, ended))
        await asyncio.sleep(ended - monotonic())
        exchange.delay = round(await _first_sound(caller, ended) - ended, 3)
        endpoint = next(_endpoints(caller, connected, ended), question.silence)
        exchange.waited = max(0.0, endpoint - END_SILENCE_SECONDS)
        while (left := caller.last_sound() + QUIET_SECONDS - monotonic()) > 0:
            await asyncio.sleep(left)
            if breaks_up(caller.received_since(ended)):
                exchange.broke_at = min(exchange.broke_at, monotonic())


async def _first_sound(caller: Caller, since: float) -> float:
    """Or when the caller gives up."""
    latest = since + NO_REPLY_SECONDS
    while not (sounds := caller.sounds(since)) and monotonic() < latest and not caller.ended.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(caller.ended.wait(), POLL_SECONDS)
    return min(sounds[0].plays_at, latest) if sounds else latest


def _endpoints(caller: Caller, connected: float, ended: float) -> Iterator[float]:
    """How much audio after a question the baseline had been fed when it ended the turn. Only it says."""
    for message in getattr(caller, "messages", ()):
        if message["type"] == "endpoint" and connected + message["seconds"] > ended:
            yield connected + message["seconds"] - ended


def breaks_up(packets: Sequence[Packet]) -> bool:
    times = [packet.plays_at for packet in packets if packet.audible]
    return any(later - earlier > MAX_PAUSE_SECONDS for earlier, later in pairwise(times)) or any(
        one.peak > LOUD and (other.plays_at - one.plays_at > MAX_GAP_SECONDS or other.peak <= SILENT)
        for one, other in pairwise(packets)
    )
