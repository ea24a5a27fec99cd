"""Riders' questions, put to lines that `callframe new` made from GTFS feeds and nobody edited.

Each reply is judged by its words, against a reference that reads the raw files. FILE is a feed, or a folder
of zipped feeds. Without it, generated towns and a generated large city are tried too. To read the calls that
went badly, run `python -m benchmarks.transit FEED`.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora import CORPORA, TEST_MODEL

from benchmarks._caller import Keys
from benchmarks._marks import share
from benchmarks._phone_line import PhoneLine, typing
from benchmarks._transit_cities import LARGE, TOWNS, write_feed
from benchmarks._transit_judge import Judge
from benchmarks._transit_questions import Question, Questions
from benchmarks._transit_reference import Feed
from benchmarks._transit_rider import Outcome, Rider
from benchmarks.searches import open_line
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.turn import Turn

QUESTIONS, SPOKEN_QUESTIONS = 300, 200  # over all the feeds
TOWN_QUESTIONS, CITY_QUESTIONS = 50, 100


@dataclass(frozen=True)
class Result:
    question: Question
    outcome: Outcome
    is_right: bool
    milliseconds: list[float]  # of CPU, from words to reply, for each turn

    @property
    def is_wrong(self) -> bool:
        return bool(self.outcome.answers) and not self.is_right

    @property
    def is_right_at_once(self) -> bool:
        return self.is_right and len(self.outcome.exchanges) == len(self.outcome.answers)


class Trial:
    """A feed, and the line that was made from it."""

    def __init__(self, path: Path, scratch: Path) -> None:
        started = time.perf_counter()
        self._agent: Agent = open_line(path, scratch / f"{path.stem}-line")
        self.ready_seconds = time.perf_counter() - started
        self.feed = Feed(path)
        self._questions = Questions(self.feed)
        self.judge = Judge(self.feed, self._questions.places)

    def typed(self, numbers: range) -> list[Result]:
        return [self._ask(number, None) for number in numbers]

    def spoken(self, numbers: range) -> list[Result]:
        with closing(PhoneLine(self._agent)) as line:
            return [self._ask(number, line) for number in numbers]

    def close(self) -> None:
        self._agent.close()

    def _ask(self, number: int, line: PhoneLine | None) -> Result:
        question, context, spent = self._questions.draw(number), Context(), []

        def say(said: str | Keys) -> Turn:
            nonlocal context
            started = time.process_time()
            if isinstance(said, Keys):
                context, turn = self._agent.press(context, said.digits, question.now)
            elif line:
                context, turn = line.say(context, said, question.now, number, len(spent))
            else:
                context, turn = typing(self._agent)(context, said, question.now)
            spent.append(1000 * (time.process_time() - started))
            return turn

        outcome = Rider(self.feed, question, repeats=line is not None).call(say)
        is_right = bool(outcome.answers) and self.judge.is_right(question, outcome.answers, outcome.narrowed)
        return Result(question, outcome, is_right, spent)


def run(test: Path | None) -> dict[str, Any]:
    path = test or CORPORA / "transit"
    feeds = sorted(path.glob("*.zip")) or [path]
    typed: dict[str, list[Result]] = {}
    spoken: list[Result] = []
    with tempfile.TemporaryDirectory() as scratch:
        for feed in feeds:
            with closing(Trial(feed, Path(scratch))) as trial:
                typed[feed.stem] = trial.typed(range(QUESTIONS // len(feeds)))
                print(f"{feed.stem:<12} {figures(typed[feed.stem])}", flush=True)
                if TEST_MODEL.is_dir():
                    spoken += trial.spoken(range(SPOKEN_QUESTIONS // len(feeds)))
        generated = {} if test else _towns(Path(scratch)) | _city(Path(scratch))
    every = [result for own in typed.values() for result in own]
    found = figures(every)
    for form, own in (
        ("{}_held_out", _held_out(every)),
        ("{}_spoken", spoken),
        ("{}_spoken_held_out", _held_out(spoken)),
    ):
        found |= _named(form, figures(own)) if own else {}
    return found | generated | {"feeds": {name: figures(own) for name, own in typed.items()}}


def figures(results: Sequence[Result]) -> dict[str, Any]:
    return {
        "questions": len(results),
        "accuracy": share([one.is_right for one in results]),
        "answered_at_once": share([one.is_right_at_once for one in results]),
        "answered_wrongly": share([one.is_wrong for one in results]),
    }


def _held_out(results: Sequence[Result]) -> list[Result]:
    return [one for one in results if one.question.part == "reporting"]


def _named(form: str, found: dict[str, Any]) -> dict[str, Any]:
    return {form.format(key): value for key, value in found.items()}


def _towns(scratch: Path) -> dict[str, Any]:
    results = []
    for town in TOWNS:
        with closing(Trial(write_feed(town, scratch), scratch)) as trial:
            results += trial.typed(range(TOWN_QUESTIONS))
    return _named("towns_{}", figures(results))


def _city(scratch: Path) -> dict[str, Any]:
    with closing(Trial(write_feed(LARGE, scratch), scratch)) as trial:
        return _named("city_{}", _size_and_speed(trial, trial.typed(range(CITY_QUESTIONS))))


def _size_and_speed(trial: Trial, results: Sequence[Result]) -> dict[str, Any]:
    spent = [milliseconds for one in results for milliseconds in one.milliseconds]
    return figures(results) | {
        "stops": len(trial.feed.stops),
        "stop_times": sum(map(len, trial.feed.calls.values())),
        "ready_seconds": round(trial.ready_seconds, 1),
        "answer_ms": round(statistics.median(spent), 1),
        "answer_ms_p95": round(statistics.quantiles(spent, n=20)[-1], 1),
    }


def _failures(trial: Trial, results: Sequence[Result]) -> Iterator[str]:
    """Those of the held-out wording are not shown."""
    for one in results:
        question = one.question
        if not one.is_right and question.part == "tuning":
            verdict = "WRONG" if one.is_wrong else "unanswered"
            yield f"{verdict}: {question.kind} at {question.now:%a %F %R}; {trial.judge.expected(question)}"
            yield from (f"  > {said}\n  < {turn.act}: {turn.reply}" for said, turn in one.outcome.exchanges)


def _main() -> None:
    cities = {city.name: city for city in (*TOWNS, LARGE)}
    parser = argparse.ArgumentParser(description="Shows the calls about one feed that went badly.")
    parser.add_argument("feed", help=f"a path, or one of: {', '.join(cities)}")
    parser.add_argument("--questions", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the number of the first question")
    parser.add_argument("--spoken", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        city = cities.get(options.feed)
        with closing(
            Trial(write_feed(city, Path(scratch)) if city else Path(options.feed), Path(scratch))
        ) as trial:
            numbers = range(options.first, options.first + options.questions)
            results = trial.spoken(numbers) if options.spoken else trial.typed(numbers)
            held_out = figures(_held_out(results))
            print(
                *_failures(trial, results), f"held out: {held_out}", _size_and_speed(trial, results), sep="\n"
            )


if __name__ == "__main__":
    _main()
