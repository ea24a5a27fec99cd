"""One server under a crowd: steps of load, and what each cost and how it was served."""

import asyncio
import gc
import json
import os
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

import numpy as np
import psutil
from callers.server import Server

from benchmarks._capacity_crowd import Crowd, Exchange
from benchmarks._capacity_questions import marks_in_store
from benchmarks._latency_calls import NO_REPLY_SECONDS
from benchmarks._marks import shares_right
from callframe.call.turn_taking.timers import TAKE_BACK_SECONDS

MAX_DELAY_SECONDS = 1.0
MAX_BROKEN_SHARE = 0.05  # of the replies, as for the delay
STEP_SECONDS, JOIN_SECONDS = 22, 11
CALLERS_PRIORITY = 10
LOADING_SECONDS = 2  # for the voice, which a server loads behind its first calls
RECOVERY_SECONDS = 4  # not judged, after a step that failed
MIN_GROWTH, MAX_GROWTH = 1.1, 2.0

T = TypeVar("T")
Figures = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    at: float
    server_cpu: float  # seconds so far, of all its processes
    own_cpu: float
    memory: int  # proportional set size, in bytes


@dataclass(frozen=True)
class Step:
    calls: int
    start: Reading
    full: Reading  # when all had joined
    end: Reading


class Trial:
    def __init__(self, server: Server, crowd: Crowd, cores: int) -> None:
        self.server, self.crowd, self._cores = server, crowd, cores
        self.steps: list[Step] = []
        time.sleep(LOADING_SECONDS)
        self._idle = self._read()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        async def then_leave() -> T:
            try:
                return await work
            finally:
                await asyncio.sleep(TAKE_BACK_SECONDS)  # so that the last turns are stored
                await self.crowd.leave()

        return run_callers(then_leave())

    async def first_calls(self, count: int, together: int) -> Figures:
        """All that the server spends from the first ring to the last hang-up."""
        start = await asyncio.to_thread(self._read)
        await self.crowd.call(count, together)
        cpu = (await asyncio.to_thread(self._read)).server_cpu - start.server_cpu
        waits = delays(self.crowd.exchanges)
        return {
            "at_once": min(count, together),
            "cpu_ms_per_call": round(1000 * cpu / count),
            "unanswered": sum(one.delay >= NO_REPLY_SECONDS for one in self.crowd.exchanges),
        } | {key: waits[key] for key in ("median_ms", "p95_ms")}

    async def step(self, calls: int, seconds: float) -> Step:
        start = await asyncio.to_thread(self._read)
        await self.crowd.become(calls, JOIN_SECONDS)
        await asyncio.sleep(start.at + JOIN_SECONDS - monotonic())
        full = await asyncio.to_thread(self._read)
        await asyncio.sleep(start.at + seconds - monotonic())
        self.steps.append(step := Step(calls, start, full, await asyncio.to_thread(self._read)))
        print(" ", json.dumps(self.describe(step)), flush=True)
        return step

    async def ramp(self, calls: int, steps: int, seconds: float) -> None:
        """Each step takes half of the CPU that is left. After one that fails, the steps bisect."""
        passed, failed = 0, None
        for _ in range(steps):
            step = await self.step(calls, seconds)
            passed, failed = (calls, failed) if self.passes(step) else (passed, calls)
            if failed is None:
                busy = self._share(step, "server_cpu") / self._cores
                busy += self._share(step, "own_cpu") / self._cores if self._cores > 1 else 0
                calls = round(calls * np.clip((1 + busy) / 2 / busy, MIN_GROWTH, MAX_GROWTH))
            elif (calls := (passed + failed) // 2) == passed:
                return

    def passes(self, step: Step) -> bool:
        found = self.service(step)
        is_prompt = found["p95_ms_less_planned_waits"] <= 1000 * MAX_DELAY_SECONDS
        return is_prompt and found["broken"] <= MAX_BROKEN_SHARE and not found["refused"]

    def refusals(self, step: Step) -> list[float]:
        """How long each took, in seconds."""
        return [one.seconds for one in self.crowd.refusals if step.start.at <= one.rang < step.end.at]

    def service(self, step: Step) -> Figures:
        """A reply may outlast its step, so a break counts in the step where it happens."""
        judged, start = self._judged(step), self._judged_from(step)
        breaks = sum(start <= one.broke_at < step.end.at for one in self.crowd.exchanges)
        broken = round(breaks / (len(judged) or 1), 3)
        return delays(judged) | {"broken": broken, "refused": len(self.refusals(step))}

    def describe(self, step: Step) -> Figures:
        return {
            "calls": step.calls,
            **self.service(step),
            "server_cores": round(self._share(step, "server_cpu"), 3),
            "generator_cores": round(self._share(step, "own_cpu"), 3),
            "cpu_ms_per_question": self._cpu_per_question([step]),
            "mb_per_call": round((step.end.memory - self._idle.memory) / 1e6 / step.calls, 1),
            "passes": self.passes(step),
        }

    def summary(self) -> Figures:
        """Of the steps that passed. If none did, there are no calls, and the rest is of the first step."""
        good = [step for step in self.steps if self.passes(step)] or self.steps[:1]
        best = max(good, key=lambda step: step.calls)
        exchanges = [exchange for step in good for exchange in self._judged(step)]
        first_repeat = min((one.ended for one in self.crowd.exchanges if one.repeat), default=np.inf)
        new = [step for step in good if step.end.at < first_repeat]
        wall_clock = time.time() - monotonic()
        asked = [(exchange.question, exchange.ended + wall_clock) for exchange in exchanges]
        return {
            "calls": best.calls if self.passes(best) else 0,
            "limit_found": not all(map(self.passes, self.steps)),
            "cpu_ms_per_question": self._cpu_per_question(good),
            "cpu_ms_per_new_question": self._cpu_per_question(new or good[:1]),
            **shares_right(marks_in_store(self.server.store, asked)),
            "questions": len(exchanges),
            "repeats": sum(exchange.repeat for exchange in exchanges),
            "idle_mb": round(self._idle.memory / 1e6),
            "at_capacity": self.describe(best),
        }

    def _judged(self, step: Step) -> list[Exchange]:
        return self._settled(self._judged_from(step), step.end.at)

    def _judged_from(self, step: Step) -> float:
        before = self.steps[: self.steps.index(step)]
        return step.start.at + (RECOVERY_SECONDS if before and before[-1].calls > step.calls else 0)

    def _settled(self, start: float, end: float) -> list[Exchange]:
        """Those whose reply began, or was given up, between the times."""
        settled = (one for one in self.crowd.exchanges if one.delay is not None)
        return [one for one in settled if start <= one.ended + one.delay < end]

    def _cpu_per_question(self, steps: Sequence[Step]) -> int:
        cpu = sum(step.end.server_cpu - step.start.server_cpu for step in steps)
        replies = [one for step in steps for one in self._settled(step.start.at, step.end.at)]
        return round(1000 * cpu / (sum(one.delay < NO_REPLY_SECONDS for one in replies) or 1))

    def _share(self, step: Step, cpu: str) -> float:
        return (getattr(step.end, cpu) - getattr(step.full, cpu)) / (step.end.at - step.full.at)

    def _read(self) -> Reading:
        top, cpu, memory = psutil.Process(self.server.process.pid), 0.0, 0
        for process in (top, *top.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                cpu += sum(process.cpu_times()[:4])
                memory += process.memory_full_info().pss
        return Reading(monotonic(), cpu, time.process_time(), memory)


def run_callers(work: Coroutine[Any, Any, T]) -> T:
    """Callers who were kept waiting, by a server or a collection, would take it for a break in the reply."""
    gc.disable()
    os.nice(-CALLERS_PRIORITY)
    try:
        return asyncio.run(work)
    finally:
        os.nice(CALLERS_PRIORITY)
        gc.enable()


def delays(exchanges: Sequence[Exchange]) -> Figures:
    """What the callers waited. Only a step's verdict leaves out the pauses that a system makes on purpose."""
    both = np.array([(one.delay, one.delay - one.waited) for one in exchanges] or [(NO_REPLY_SECONDS,) * 2])
    median, slow = (
        np.percentile(1000 * both, [50, 95], axis=0, method="inverted_cdf").round().astype(int).tolist()
    )
    return {
        "replies": len(exchanges),
        "median_ms": median[0],
        "p95_ms": slow[0],
        "p95_ms_less_planned_waits": slow[1],
    }
