"""Real-time calls with synthetic ATIS questions on every line, beside stock Vosk with Piper.

A delay runs from the caller's last sound to the first sound of the reply at the caller's end. Each
question is asked whole and then with a pause in it, on the same line. Only the first asking is timed, since
the voice then has the reply in its cache. The bad network is put on the RTP that the caller sends.
"""

import asyncio
import os
import statistics
import tempfile
from collections.abc import Awaitable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from callers import KINDS, Faults, private_network, start_server
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL

from benchmarks._latency_baseline import Baseline
from benchmarks._latency_calls import NO_REPLY_SECONDS, Exchange, Result, at_once
from benchmarks._latency_clips import Clip, read_clips, with_pause
from benchmarks._latency_detectors import pipecat_python, plot, run_pipecat
from benchmarks._marks import mark, share, shares_right
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.domain.language import read_language
from callframe.settings import Settings
from callframe.tts.voice import Voice

CLIPS = 100  # for callframe and the baseline alike
LOSSY_CLIPS = 80
INTERRUPTIONS = 24
TIMED_AT_ONCE = 5  # calls
OTHERS_AT_ONCE = 10
LOSS, JITTER_SECONDS = 0.05, 0.06
STAGES = ("asr", "slu", "dialog", "tts")
PLOT = Path(__file__).parents[2] / "docs" / "images" / "latency.svg"

Figures = dict[str, Any]


def run(test: Path | None) -> Figures:
    clips = read_clips(test or CORPORA / "speech" / "atis" / "manifest.jsonl", CLIPS)
    today = clips[0].question["today"]
    settings = Settings(db=str(ATIS_DATABASE), model=TEST_MODEL, today=date.fromisoformat(today))
    python, agent = pipecat_python(), Agent(settings)
    voice = Voice(settings, read_language(agent.lexicon.folder))
    voice.load()
    with (
        closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser,
        ThreadPoolExecutor(2) as pool,
    ):
        paused = list(pool.map(lambda clip: with_pause(clip, recogniser), clips))
    options = [f"--db={ATIS_DATABASE}", f"--model={TEST_MODEL}", f"--today={today}", "--greeting=Hello."]
    options.append(f"--max-calls={4 * OTHERS_AT_ONCE}")  # left to itself, a server that lags turns calls away
    options += [f"--{kind}=0" for kind in KINDS if kind != "websocket"]
    with tempfile.TemporaryDirectory() as scratch:
        with (
            closing(agent),
            closing(Baseline(TEST_MODEL, agent, voice)) as baseline,
            private_network(),
            start_server(Path(scratch), *options) as server,
            closing(exchange := Exchange(server)),
        ):
            figures = asyncio.run(_place_calls(exchange, baseline, clips, paused))
        work = sum(figures["stage_median_ms"].values()) / 1000
        detectors = run_pipecat(python, paused, work, Path(scratch))
    figures["pipecat"] = {name: _delays(found) | _cut_offs(found) for name, found in detectors.items()}
    if test is None:
        ours = figures["pauses"] | {"median_ms": figures["median_ms"]}
        theirs = figures["baseline_pauses"] | {"median_ms": figures["baseline"]["median_ms"]}
        plot({"callframe": ours, "baseline": theirs, **figures["pipecat"]}, PLOT)
    return {"clips": len(clips), "model": TEST_MODEL.name} | figures


async def _place_calls(
    exchange: Exchange, baseline: Baseline, clips: list[Clip], paused: list[Clip]
) -> Figures:
    loads: dict[str, float] = {}

    async def phase(name: str, count: int, calls: Sequence[Awaitable[Any]]) -> list[Any]:
        results = await at_once(count, calls)
        loads[name] = round(os.getloadavg()[0], 2)
        print(f"{name}: {len(calls)} calls, {count} at once, load average {loads[name]}", flush=True)
        return results

    def on_lines(some: list[Clip]) -> list[tuple[str, Clip]]:
        return list(zip(cycle(KINDS), some))

    whole = await phase("whole", TIMED_AT_ONCE, [exchange.ask(*call) for call in on_lines(clips)])
    stock = await phase("baseline", TIMED_AT_ONCE, [baseline.ask(clip) for clip in clips])
    stops = await phase(
        "barge_in", TIMED_AT_ONCE, [exchange.interrupt(*call) for call in on_lines(clips[:INTERRUPTIONS])]
    )
    broken = await phase("pauses", OTHERS_AT_ONCE, [exchange.ask(*call) for call in on_lines(paused)])
    stock_broken = await phase("baseline_pauses", OTHERS_AT_ONCE, [baseline.ask(clip) for clip in paused])
    networks = [
        exchange.ask("sip", clip, faults=faults)
        for seed, clip in enumerate(clips[:LOSSY_CLIPS])
        for faults in (Faults(), Faults(loss=LOSS, jitter=JITTER_SECONDS, seed=seed))
    ]
    both = await phase("loss", OTHERS_AT_ONCE + 2, networks)
    lines = {kind: whole[number :: len(KINDS)] for number, kind in enumerate(KINDS)}
    changed = [_answer(one) != _answer(other) for one, other in zip(whole, broken, strict=True)]
    return {
        **_delays(whole),
        **_accuracy(whole),
        **_false_starts(whole),
        "median_over_baseline": round(_delays(whole)["median_ms"] / _delays(stock)["median_ms"], 3),
        "p95_over_baseline_median": round(_delays(whole)["p95_ms"] / _delays(stock)["median_ms"], 3),
        "lines": {kind: _delays(results) | _accuracy(results) for kind, results in lines.items()},
        "stage_median_ms": {
            stage: round(statistics.median(result.timings.get(stage, 0) for result in whole))
            for stage in STAGES
        },
        "baseline": _delays(stock) | _accuracy(stock) | _false_starts(stock),
        "barge_in": {"median_ms": round(1000 * statistics.median(stops)), "max_ms": round(1000 * max(stops))},
        "pauses": {"different_answer": share(changed)}
        | _cut_offs(broken)
        | _false_starts(broken)
        | _accuracy(broken),
        "baseline_pauses": _cut_offs(stock_broken) | _false_starts(stock_broken) | _accuracy(stock_broken),
        "unfinished_pauses": sum(clip.pause.unfinished for clip in paused),
        "loss": {"clips": len(both) // 2, "clean": _accuracy(both[::2]), "lossy": _accuracy(both[1::2])},
        "load_average": loads,
    }


def _delays(results: Sequence[Result]) -> Figures:
    median, slow = np.percentile([1000 * result.delay for result in results], [50, 95])
    unanswered = sum(result.delay >= NO_REPLY_SECONDS for result in results)
    return {
        "calls": len(results),
        "median_ms": round(median),
        "p95_ms": round(slow),
        "unanswered": unanswered,
    }


def _accuracy(results: Sequence[Result]) -> Figures:
    return shares_right([mark(result.clip.question, result.act, result.rows) for result in results])


def _cut_offs(results: Sequence[Result]) -> Figures:
    unfinished = [result for result in results if result.clip.pause.unfinished]
    return {
        "talked_over": share([result.talked_over for result in results]),
        "talked_over_unfinished": share([result.talked_over for result in unfinished]),
    }


def _false_starts(results: Sequence[Result]) -> Figures:
    return {"replied_early_anywhere": share([bool(result.early) for result in results])}


def _answer(result: Result) -> set[str] | None:
    return None if result.rows is None else {repr(sorted(row.items())) for row in result.rows}
