"""Recorded coffee orders through the coffee line, in quiet, on the telephone and in a kitchen.

Keys with no engine in them are of the default settings, on every clip. Of a long manifest, each engine alone
hears only the first clips: `alone_clips` says how many.
"""

import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil
from corpora import TEST_MODEL

from benchmarks._coffee import CONDITIONS, LINE, MANIFEST, Order, read_orders, slots_taken
from benchmarks._marks import share
from callframe.api import Service
from callframe.check.hearing import DOUBTING_ACTS
from callframe.settings import Engine, Settings

WORKERS = 2
LONG_FROM, CLIPS_ALONE = 200, 105  # of a long manifest, each engine alone hears only so many


@dataclass(frozen=True)
class Result:
    order: Order
    condition: str
    slots: dict[str, str]
    act: str
    confidence: float
    had_second_opinion: bool
    cpu_s: float

    @property
    def is_right(self) -> bool:
        return self.slots == self.order.slots

    @property
    def is_wrong_and_unconfirmed(self) -> bool:
        """The line tells each item back and reads the whole order back. Neither counts as confirming."""
        return bool(self.slots) and not self.is_right and self.act not in DOUBTING_ACTS


def run(test: Path | None) -> dict[str, Any]:
    orders = read_orders(test or MANIFEST)
    some = orders if len(orders) < LONG_FROM else orders[:CLIPS_ALONE]
    hear(Settings(domain=str(LINE), model=TEST_MODEL), orders[:1])  # compiles, so that the workers need not
    figures: dict[str, Any] = {"clips": len(orders), "alone_clips": len(some), "model": TEST_MODEL.name}
    for engine, prefix, chosen in (
        (Engine.AUTO, "", orders),
        (Engine.VOSK, "vosk_", some),
        (Engine.WHISPER, "whisper_", some),
    ):
        settings = Settings(domain=str(LINE), model=TEST_MODEL, engine=engine)
        with ProcessPoolExecutor(WORKERS, get_context("spawn")) as pool:
            parts = pool.map(hear, [settings] * WORKERS, [chosen[at::WORKERS] for at in range(WORKERS)])
            results = [result for part in parts for result in part]
        own = figures_of(results)
        if engine == Engine.AUTO and not test:
            held_out = figures_of([one for one in results if one.order.is_held_out])
            own |= {f"held_out_{name}": held_out[name] for name in (*CONDITIONS, "wrong_unconfirmed")}
        print(f"{engine.value}:", ", ".join(f"{name} {figure}" for name, figure in own.items()), flush=True)
        figures |= {prefix + name: figure for name, figure in own.items()}
    return figures


def figures_of(results: list[Result]) -> dict[str, Any]:
    figures = _shares(results)
    for condition in CONDITIONS:
        own = _shares([one for one in results if one.condition == condition])
        figures[condition] = own.pop("right")
        figures |= {f"{condition}_{name}": figure for name, figure in own.items()}
    return figures


def _shares(results: list[Result]) -> dict[str, Any]:
    return {
        "right": share([one.is_right for one in results]),
        "wrong": share([bool(one.slots) and not one.is_right for one in results]),
        "wrong_unconfirmed": share([one.is_wrong_and_unconfirmed for one in results]),
        "confirmed": share([one.act == "confirm" for one in results]),
        "second_opinion": share([one.had_second_opinion for one in results]),
        "cpu_s": round(statistics.fmean(one.cpu_s for one in results), 3) if results else None,
    }


def hear(settings: Settings, orders: list[Order], conditions: Sequence[str] = (*CONDITIONS,)) -> list[Result]:
    results = []
    with Service(settings) as service:
        listener, (context, _) = service.listener, service.agent.greet()
        service.agent.prepare_for_speech()
        for order in orders:
            for name in conditions:
                audio, before = CONDITIONS[name](order), _cpu_seconds()
                after, turn = listener.hear(context, *audio)
                spent, asked = _cpu_seconds() - before, "opinion" in turn.timings
                results.append(
                    Result(order, name, slots_taken(after), turn.act, turn.confidence, asked, spent)
                )
    return results


def _cpu_seconds() -> float:
    """Of this process and the recogniser's."""
    own = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in (own, *own.children(recursive=True)))
