"""Typed ATIS questions against the real database, with the shipped domain and no training.

An answer is right if it has the right rows and is given at once. Any query that finds nothing meets an empty
reference, so the questions that have rows are also scored apart.
"""

import statistics
import time
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

from corpora import ATIS_DATABASE, CORPORA, read_lines

from benchmarks._marks import Mark, mark, share
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings


def run(test: Path | None) -> dict[str, Any]:
    questions = read_lines(test or CORPORA / "atis" / "questions.dev.jsonl.gz")
    agent = Agent(Settings(db=str(ATIS_DATABASE)))
    marks, milliseconds = [], []
    for question in questions:
        started = time.perf_counter()
        _, turn = agent.respond(
            Context(), [Hypothesis(question["text"])], date.fromisoformat(question["today"])
        )
        milliseconds.append(1000 * (time.perf_counter() - started))
        marks.append(mark(question, turn.act, turn.rows))
    for (right, act), count in sorted(
        Counter((one.right_rows, one.act) for one in marks).items(), reverse=True
    ):
        print(f"{'right' if right else 'wrong'} rows, act {act:<8} {count:>5}")
    return figures(questions, marks) | {
        "median_ms": round(statistics.median(milliseconds), 2),
        "p99_ms": round(sorted(milliseconds)[int(0.99 * len(milliseconds))], 2),
    }


def figures(questions: list[dict[str, Any]], marks: list[Mark]) -> dict[str, Any]:
    with_rows = [one for question, one in zip(questions, marks, strict=True) if question["answer"]]
    return {
        "questions": len(questions),
        "accuracy": share([one.right_at_once for one in marks]),
        "right_rows_any_act": share([one.right_rows for one in marks]),
        "answered_at_once": share([one.act == "answer" for one in marks]),
        "wrong_answers": sum(one.wrong_answer for one in marks),
        "empty_references": len(questions) - len(with_rows),
        "accuracy_nonempty": share([one.right_at_once for one in with_rows]),
    }
