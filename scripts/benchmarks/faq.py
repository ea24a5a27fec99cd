"""Crowd-written questions put to FAQ lines that `callframe new` made and nobody edited.

A caller who is offered a question says yes if it is the right one, and otherwise no. A sample is also
spoken, by synthetic voices over a noisy telephone line.

`one_wording` has the figures for a sheet cut down to the first wording of each answer. `held_out_answered`
is the share of questions that get a neighbour's answer at once when their own is left out of the sheet. A
fifth of the answers is left out at a time.
"""

import csv
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from corpora import CORPORA, TEST_MODEL, read_lines

from benchmarks._phone_line import PhoneLine, Say, typing
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.settings import Settings
from callframe.slu.faq.entries import FaqEntry

NAMES = ("banking", "travel", "banking77")
SUFFIX = ".questions.jsonl"
TUNED_ON = ("banking", "banking77")  # their even lines
MAX_REPLIES = 4
FOLDS = 5
SPOKEN_EVERY = 9  # odd, so that the sample has both odd and even lines


def run(test: Path | None) -> dict[str, Any]:
    results = {}
    for path in [test] if test else [CORPORA / "faq" / f"{name}{SUFFIX}" for name in NAMES]:
        name = path.name.removesuffix(SUFFIX)
        sheet, questions = path.with_name(f"{name}.csv"), read_lines(path)
        with open_line(sheet) as agent:
            calls = [call(agent, question) for question in questions]
            spoken = spoken_calls(agent, questions[::SPOKEN_EVERY])
            entries = agent.faq.matcher.entries if agent.faq else ()
        with line_of([replace(entry, wordings=entry.wordings[:1]) for entry in entries]) as agent:
            one_wording = [call(agent, question) for question in questions]
        results[name] = figures(calls) | {
            "held_out_answered": held_out_answered(entries, questions),
            "one_wording": figures(one_wording),
            "spoken": figures(spoken) | {"model": TEST_MODEL.name},
        }
        if not test and name in TUNED_ON:
            print(f"{name}, even lines (tuned on)", figures(calls[1::2]))
            print(f"{name}, odd lines", figures(calls[::2]))
        print(name, results[name])
    return next(iter(results.values())) if test else results


@contextmanager
def open_line(sheet: Path) -> Iterator[Agent]:
    sheet.stat()  # so that a missing file is named
    with tempfile.TemporaryDirectory() as scratch:
        folder = f"{scratch}/line"
        command = [sys.executable, "-m", "callframe", "new", folder, "--from", str(sheet)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with closing(Agent(Settings(domain=folder, model=TEST_MODEL))) as agent:
            yield agent


@contextmanager
def line_of(entries: Sequence[FaqEntry]) -> Iterator[Agent]:
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(scratch) / "faq.csv"
        rows = [(wording, entry.answer) for entry in entries for wording in entry.wordings]
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("question", "answer"), *rows])
        with open_line(sheet) as agent:
            yield agent


def held_out_answered(entries: Sequence[FaqEntry], questions: Sequence[dict[str, Any]]) -> float | None:
    calls = []
    for fold in range(FOLDS):
        left_out = {entry.answer for entry in entries[fold::FOLDS]}
        if asked := [one for one in questions if _answer(one) in left_out]:
            with line_of([entry for entry in entries if entry.answer not in left_out]) as agent:
                calls += [call(agent, one | {"answer": None}) for one in asked]
    answered: float | None = figures(calls)["unanswerable_answered"] if calls else None
    return answered


def _answer(question: dict[str, Any]) -> str:
    return " ".join((question["answer"] or "").split())


def spoken_calls(agent: Agent, questions: Sequence[dict[str, Any]]) -> list[Counter[str]]:
    with closing(PhoneLine(agent)) as line:
        voices = (partial(line.say, caller=number, turn=0) for number in range(len(questions)))
        return [call(agent, question, say) for question, say in zip(questions, voices, strict=True)]


def call(agent: Agent, question: dict[str, Any], say: Say | None = None) -> Counter[str]:
    right, say = _answer(question), say or typing(agent)
    context, turn = say(Context(), question["text"], None)
    outcome = Counter(ms=turn.timings.get("slu", 0) + turn.timings["dialog"])
    if not right:
        return outcome + Counter(unanswerable=1, answered=turn.act == "answer", needless=bool(context.faq))
    at_once, noes = turn.act == "answer", 0
    for _ in range(MAX_REPLIES):
        if not context.faq:
            break
        is_right = context.faq.entries[0].answer == right
        noes += not is_right
        context, turn = say(context, "yes" if is_right else "no", None)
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
