"""Typed ATIS questions against the real database, with the shipped domain and no training."""

import statistics
import time
from collections import Counter
from datetime import date
from pathlib import Path

from corpora import ATIS_DATABASE, CORPORA, read_lines
from corpora.atis import is_right

from callframe.agent import Agent
from callframe.dialog.context import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings


def run(test: Path | None) -> dict[str, float]:
    questions = read_lines(test or CORPORA / "atis" / "questions.dev.jsonl.gz")
    agent = Agent(Settings(db=str(ATIS_DATABASE)))
    outcomes: Counter[tuple[bool, str]] = Counter()
    milliseconds = []
    for question in questions:
        started = time.perf_counter()
        _, turn = agent.respond(
            Context(), [Hypothesis(question["text"])], date.fromisoformat(question["today"])
        )
        milliseconds.append(1000 * (time.perf_counter() - started))
        outcomes[is_right(question, turn.rows), turn.act] += 1
    for (right, act), count in sorted(outcomes.items(), reverse=True):
        print(f"{'right' if right else 'wrong'} rows, act {act:<8} {count:>5}")
    right = sum(count for (is_correct, _), count in outcomes.items() if is_correct)
    return {
        "questions": len(questions),
        "accuracy": round(right / len(questions), 4),
        "answered_at_once": round(outcomes[True, "answer"] / max(right, 1), 4),
        "median_ms": round(statistics.median(milliseconds), 2),
        "p99_ms": round(sorted(milliseconds)[int(0.99 * len(milliseconds))], 2),
    }
