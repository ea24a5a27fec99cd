"""How many real-time calls a core carries, and at what cost, beside stock Vosk with Piper.

docs/design/benchmarks.md has the method. Part of it can be run alone, or at one load:
`PYTHONPATH=scripts python -m benchmarks.capacity sip workers --calls 10 --steps 1`.
"""

import argparse
import json
import os
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from callers import private_network, start_server
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL

from benchmarks._capacity_crowd import GREETING, Crowd
from benchmarks._capacity_questions import plan_calls
from benchmarks._capacity_trial import JOIN_SECONDS, Figures, Step, Trial
from benchmarks._latency_clips import read_clips
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.call.rehearsal import rehearse
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.tts.voice import Voice

PHASES = ("baseline", "websocket", "sip", "workers", "overload")
CLIPS = 1000
BASELINE_STEP = 1.4  # times as long, since its few calls give few replies to judge
WORKERS_START = 1.5  # times the calls of one core
ADMITTED_SHARE = 0.8  # of the capacity, as an operator is told to set it
CALLERS_PRIORITY = 10
NO_LIMIT = 450  # calls; the SIP library has RTP ports for 500


@dataclass(frozen=True)
class Plan:
    phases: Sequence[str] = PHASES
    calls: int | None = None  # to start from, in place of each phase's own
    steps: int = 4
    seconds: float = 22  # of a step


def run(test: Path | None, plan: Plan = Plan()) -> Figures:
    bench = _Bench(test or CORPORA / "speech" / "atis" / "manifest.jsonl", plan)
    figures: Figures = {"clips": bench.clips, "model": TEST_MODEL.name, "load_average": os.getloadavg()[0]}
    for phase in (phase for phase in PHASES if phase in plan.phases):
        print(f"{phase}:", flush=True)
        one_core = figures.get("websocket", {}).get("calls") or plan.calls or 1
        match phase:
            case "baseline":
                figures[phase] = bench.ramp("websocket", plan.calls or 6, stock=True)
            case "websocket" | "sip":
                figures[phase] = bench.ramp(phase, plan.calls or 16)
            case "workers":
                figures[phase] = bench.two_workers(one_core)
            case "overload":
                figures[phase] = bench.overload(one_core)
    for line in {"websocket", "sip"} & figures.keys() if "baseline" in figures else ():
        for key in ("calls", "cpu_ms_per_question", "cpu_ms_per_new_question"):
            figures[line][f"{key}_over_baseline"] = _ratio(figures[line][key], figures["baseline"][key])
    return figures


class _Bench:
    def __init__(self, manifest: Path, plan: Plan) -> None:
        self._cores = sorted(os.sched_getaffinity(0))[:2]
        if len(self._cores) < 2:
            raise CallframeError("this benchmark needs two cores")
        clips = read_clips(manifest, CLIPS)
        self.clips, self._plan, today = len(clips), plan, clips[0].question["today"]
        settings = Settings(db=str(ATIS_DATABASE), model=TEST_MODEL, today=date.fromisoformat(today))
        with closing(Agent(settings)) as agent:
            voice = Voice(settings, read_language(agent.lexicon.folder))
            rehearse(settings)  # as an earlier start would have left it in the cache
            with closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser:
                self._calls = plan_calls(agent, recogniser, clips)
        self._options = [f"--db={ATIS_DATABASE}", f"--model={TEST_MODEL}", f"--today={today}"]
        self._options.append(f"--greeting={GREETING}")

    def ramp(self, kind: str, calls: int, *, stock: bool = False) -> Figures:
        with self._trial(kind, stock=stock) as trial:
            seconds = self._plan.seconds * (BASELINE_STEP if stock else 1)
            trial.run(trial.ramp(calls, self._plan.steps, seconds))
            return trial.summary()

    def two_workers(self, one_core: int) -> Figures:
        """The callers share the two cores, so the calls are scaled up by the share that they leave."""
        with self._trial("websocket", workers=2) as trial:
            trial.run(
                trial.ramp(round(WORKERS_START * one_core), min(3, self._plan.steps), self._plan.seconds)
            )
            found = trial.summary()
        net = found["calls"] * 2 / (2 - found["at_capacity"]["generator_cores"])
        return found | {
            "over_one_core": _ratio(found["calls"], one_core),
            "net_over_one_core": _ratio(net, one_core),
        }

    def overload(self, capacity: int) -> Figures:
        """Twice as many callers as a core can carry. Those who are refused ring again."""
        admitted = round(ADMITTED_SHARE * capacity) or 1

        async def fill_and_overfill(trial: Trial) -> Step:
            await trial.step(admitted, self._plan.seconds)
            return await trial.step(2 * capacity, self._plan.seconds)

        with self._trial("websocket", max_calls=admitted) as trial:
            step = trial.run(fill_and_overfill(trial))
            busy = [round(1000 * seconds) for seconds in trial.refusals(step)] or [None]
            return trial.service(step) | {
                "max_calls": admitted,
                "just_full": trial.service(trial.steps[0]),
                "callers": step.calls,
                "busy_median_ms": statistics.median_low(busy),
                "busy_max_ms": max(busy),
            }

    @contextmanager
    def _trial(
        self, kind: str, *, stock: bool = False, workers: int = 1, max_calls: int = NO_LIMIT
    ) -> Iterator[Trial]:
        """A new server, which with its children has a core for each worker. The callers have the last."""
        options = [] if stock else [f"--workers={workers}", f"--max-calls={max_calls}"]
        options += ["--sip=0"] if kind == "sip" else []
        program = ("benchmarks._capacity_baseline",) if stock else ("callframe", "serve")
        with (
            tempfile.TemporaryDirectory() as scratch,
            private_network(),
            _on_cores(self._cores[:workers]),
            start_server(Path(scratch), *self._options, *options, program=program) as server,
            _on_cores(self._cores[1:] if workers == 1 else self._cores),
            _ahead_of_the_server(),
        ):
            yield Trial(server, Crowd(kind, server.all_addresses[kind], self._calls), workers)


@contextmanager
def _on_cores(cores: Sequence[int]) -> Iterator[None]:
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@contextmanager
def _ahead_of_the_server() -> Iterator[None]:
    """On a core that they share, callers who were kept waiting would take it for a break in the reply."""
    os.nice(-CALLERS_PRIORITY)
    try:
        yield
    finally:
        os.nice(CALLERS_PRIORITY)


def _ratio(ours: float, theirs: float) -> float | None:
    return round(ours / theirs, 3) if theirs else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phases", nargs="+", choices=PHASES)
    parser.add_argument("--calls", type=int, help="the load to start from")
    parser.add_argument("--steps", type=int, default=Plan.steps)
    parser.add_argument("--seconds", type=float, default=Plan.seconds, help=f"of a step; over {JOIN_SECONDS}")
    print(json.dumps(run(None, Plan(**vars(parser.parse_args())))))
