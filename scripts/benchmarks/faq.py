"""Crowd-written questions put to FAQ lines that `callframe new` made and nobody edited.

A caller who is offered a question says yes if it is the right one, and otherwise no. A sample is also
spoken, by synthetic voices over a noisy telephone line.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from corpora import CORPORA, TEST_MODEL, read_lines

from benchmarks._phone_line import PhoneLine
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings

NAMES = ("banking", "travel", "banking77")
SUFFIX = ".questions.jsonl"
TUNED_ON = ("banking", "banking77")  # their even lines
MAX_REPLIES = 4
SPOKEN_EVERY = 9  # odd, so that the sample has both odd and even lines

Hear = Callable[[str], Sequence[Hypothesis]]


def run(test: Path | None) -> dict[str, Any]:
    results = {}
    for path in [test] if test else [CORPORA / "faq" / f"{name}{SUFFIX}" for name in NAMES]:
        name = path.name.removesuffix(SUFFIX)
        with tempfile.TemporaryDirectory() as scratch:
            folder = make_line(path.with_name(f"{name}.csv"), Path(scratch))
            with closing(Agent(Settings(domain=str(folder), model=TEST_MODEL))) as agent:
                calls = [call(agent, question) for question in read_lines(path)]
                spoken = spoken_calls(agent, read_lines(path)[::SPOKEN_EVERY])
        results[name] = figures(calls) | {"spoken": figures(spoken) | {"model": TEST_MODEL.name}}
        if not test and name in TUNED_ON:
            print(f"{name}, even lines (tuned on)", figures(calls[1::2]))
            print(f"{name}, odd lines", figures(calls[::2]))
        print(name, results[name])
    return next(iter(results.values())) if test else results


def make_line(sheet: Path, scratch: Path) -> Path:
    sheet.stat()  # so that a missing file is named
    command = [sys.executable, "-m", "callframe", "new", str(scratch / "line"), "--from", str(sheet)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return scratch / "line"


def spoken_calls(agent: Agent, questions: Sequence[dict[str, Any]]) -> list[Counter[str]]:
    with closing(PhoneLine(agent)) as line:
        voices = (partial(line.hear, caller=number, turn=0) for number in range(len(questions)))
        return [call(agent, question, hear) for question, hear in zip(questions, voices, strict=True)]


def call(
    agent: Agent, question: dict[str, Any], hear: Hear = lambda text: [Hypothesis(text)]
) -> Counter[str]:
    right = question["answer"] and " ".join(question["answer"].split())
    context, turn = agent.respond(Context(), hear(question["text"]))
    outcome = Counter(ms=turn.timings.get("slu", 0) + turn.timings["dialog"])
    if not right:
        return outcome + Counter(unanswerable=1, answered=turn.act == "answer", needless=bool(context.faq))
    at_once, noes = turn.act == "answer", 0
    for _ in range(MAX_REPLIES):
        if not context.faq:
            break
        is_right = context.faq.entries[0].answer == right
        noes += not is_right
        context, turn = agent.respond(context, hear("yes" if is_right else "no"))
    reached = turn.act == "answer" and turn.shown == right
    return outcome + Counter(
        answerable=1,
        reached=reached,
        first=reached and not noes,
        at_once=reached and at_once,
        wrong=turn.act == "answer" and not reached,
    )


def figures(calls: Sequence[Counter[str]]) -> dict[str, Any]:
    total = sum(calls, Counter[str]())

    def share(part: str, whole: str = "answerable") -> float | None:
        return round(total[part] / total[whole], 4) if total[whole] else None

    return {
        "questions": total["answerable"],
        "reached": share("reached"),  # with at most one yes
        "reached_without_a_no": share("first"),
        "at_once": share("at_once"),
        "wrong": share("wrong"),
        "unanswerable": total["unanswerable"],
        "unanswerable_answered": share("answered", "unanswerable"),
        "unanswerable_offered": share("needless", "unanswerable"),
        "median_ms": round(median(one["ms"] for one in calls), 1),
    }
