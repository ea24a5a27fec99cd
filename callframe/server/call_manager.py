"""The calls in progress, on every kind of line."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import monotonic, process_time
from typing import Any, TypeVar

from callframe.call.call import Call
from callframe.call.limits import SURE_CALLS, Limits
from callframe.call.line import EndReason, Line, LineError
from callframe.call.services import Services
from callframe.call.turn_taking.timers import END_SILENCE_SECONDS
from callframe.server.monitoring.logs import call_id, log_event
from callframe.server.monitoring.metrics import Metrics
from callframe.server.monitoring.overload import STAGES, CpuMeter, OverloadDetector
from callframe.turn import Turn
from callframe.util.threads import usable_cores

BEAT_SECONDS = 0.2

T = TypeVar("T")


@dataclass(eq=False)
class Admission:
    """One caller's place. They keep its services to the end, whatever is loaded meanwhile."""

    services: Services
    end: Callable[[EndReason], object] | None = None  # how to make them leave
    line: Line | None = None
    call: Call | None = None  # once it has been picked up
    left: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait_for(self, work: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
        """Work that can simply be dropped. Raises LineError if it is, or if it runs out of time."""
        task = asyncio.create_task(work)
        self.end = lambda _: task.cancel()
        try:
            await asyncio.wait([task], timeout=seconds)
            if task.cancelled() or not task.done():
                raise LineError(EndReason.SHUTDOWN if task.cancelled() else EndReason.TIME_LIMIT)
            return task.result()
        finally:
            task.cancel()


class CallManager:
    def __init__(
        self,
        services: Services,
        limits: Limits,
        end_silence: float = END_SILENCE_SECONDS,
        metrics: Metrics | None = None,
    ) -> None:
        self.services = services  # for new calls
        self.limits = limits
        self.metrics = metrics or Metrics()
        self.worker_status = self.metrics.own
        self.draining = asyncio.Event()  # no new call will be taken
        self._end_silence = end_silence
        self._admissions: set[Admission] = set()
        self._overload = OverloadDetector()
        self._overloaded = False
        self._closed = False
        self._publish()

    @property
    def refusal(self) -> str | None:
        """Why a caller would not be taken now."""
        if self.draining.is_set():
            return "stopping"
        if len(self._admissions) >= self.limits.max_calls:
            return "full"
        return "overloaded" if self._overloaded and len(self._admissions) >= SURE_CALLS else None

    @property
    def calls(self) -> list[Call]:
        return [admission.call for admission in self._admissions if admission.call]

    def turns_away(self, line: str) -> bool:
        """Whether a caller on this kind of line is refused, which is then noted."""
        if reason := self.refusal:
            self.metrics.calls_refused.labels(line, reason).inc()
            log_event("call refused", line=line, reason=reason)
        return bool(reason)

    @contextmanager
    def admit(self, line: str = "other") -> Iterator[Admission]:
        """Raises LineError if there is no room."""
        self.worker_status.arrivals += 1
        if self.turns_away(line):
            raise LineError(EndReason.SHUTDOWN if self.draining.is_set() else EndReason.BUSY)
        self._admissions.add(admission := Admission(self.services))
        self._publish()
        try:
            yield admission
        finally:
            self._admissions.remove(admission)
            self._publish()
            admission.left.set()

    async def answer(self, line: Line) -> EndReason:
        """Returns when the call is over and stored."""
        try:
            with self.admit(line.kind) as admission:
                admission.line = line
                services = await admission.wait_for(_pick_up(line, admission.services))
                if self._closed:
                    raise LineError(EndReason.SHUTDOWN)
                return await self._run(line, admission, services)
        except LineError as error:
            await line.hang_up(error.reason)
            return error.reason

    def end(self, line: Line, reason: EndReason) -> None:
        for admission in self._admissions:
            if admission.line is line and admission.end:
                admission.end(reason)

    async def outlast(self, services: Services) -> None:
        """Returns when no call in progress has these services."""
        for admission in [admission for admission in self._admissions if admission.services is services]:
            await admission.left.wait()

    async def drain(self) -> None:
        """Takes no more calls, and returns when the last is over."""
        self.draining.set()
        self._publish()
        for admission in list(self._admissions):
            await admission.left.wait()

    async def close(self) -> None:
        self._closed = True
        for admission in self._admissions:
            if admission.end:
                admission.end(EndReason.SHUTDOWN)
        await self.drain()
        await asyncio.to_thread(self.services.backlog.close)

    async def keep_pulse(self) -> None:
        """Watches the event loop for as long as the server runs."""
        cpu = CpuMeter(cores := usable_cores() / len(self.metrics.of_workers))
        while True:
            self.worker_status.beat = before = monotonic()
            await asyncio.sleep(BEAT_SECONDS)
            lag = (now := monotonic()) - before - BEAT_SECONDS
            self.metrics.loop_lag.observe(max(lag, 0))
            self._overload.loop_was_late(lag, now)
            is_behind = self._overload.is_too_much(now)
            self.services.budget.load = max(cpu.load(process_time(), now), is_behind)
            self.services.budget.calls_a_core = len(self._admissions) / cores
            self._overloaded = self.limits.sheds and is_behind
            self._publish()

    def _publish(self) -> None:
        self.worker_status.calls = len(self._admissions)
        self.worker_status.room = 0 if self.refusal else self.limits.max_calls - len(self._admissions)

    async def _run(self, line: Line, admission: Admission, services: Services) -> EndReason:
        call = Call(services, line, self.limits, self._end_silence, on_turn=self._note_turn)
        admission.call, admission.end = call, call.end
        running = asyncio.create_task(self._follow(call, line.kind))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            call.end(EndReason.HUNG_UP)
            await running  # it still has its last turn to store
            raise

    async def _follow(self, call: Call, line: str) -> EndReason:
        call_id.set(call.id)  # for this task, and all that it starts
        log_event("call began", line=line)
        began, reason = monotonic(), EndReason.FAILED
        try:
            reason = await call.run()
            return reason
        finally:
            self.metrics.calls_ended.labels(line, reason).inc()
            log_event("call ended", line=line, ending=reason, seconds=round(monotonic() - began, 1))

    def _note_turn(self, turn: Turn) -> None:
        timings = turn.timings
        self._overload.turn_took(timings, monotonic())
        self.metrics.turns.labels(turn.act).inc()
        if turn.opinion:
            self.metrics.second_opinions.labels(turn.opinion["why"], turn.opinion["outcome"]).inc()
        for stage in filter(timings.__contains__, (*STAGES, "opinion")):
            self.metrics.stage.labels(stage).observe(max(timings[stage], 0) / 1000)
        if "delay" in timings and "asr" in timings:
            self.metrics.reply_delay.observe(max(timings["delay"], 0) / 1000)
        log_event("turn", act=turn.act, **{f"{name}_ms": round(time) for name, time in timings.items()})


async def _pick_up(line: Line, services: Services) -> Services:
    """Gives them with the line's own prompts, whose first use compiles the wording."""
    if prompts := line.options.prompts:
        services = replace(services, agent=await asyncio.to_thread(services.agent.reworded, prompts))
    await line.pick_up()
    return services
