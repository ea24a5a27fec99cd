"""The same typed questions on SQLite and on a real PostgreSQL server, loaded as `callframe load` does it.

ATIS questions go to the ATIS database, and the questions of the `tables` benchmark to their tables.
"""

import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from corpora import ATIS_DATABASE, CORPORA, read_lines
from corpora.atis import is_right

from benchmarks.tables import QUESTIONS
from callframe.agent import Agent
from callframe.db.query.loading import load_database
from callframe.dialog.context.state import Context
from callframe.domain.cell_notation import CellStyle
from callframe.domain.folder import find_folder
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.embedded import embedded_database
from tests.postgres import running_postgres


def run(test: Path | None) -> dict[str, Any]:
    atis = read_lines(test or CORPORA / "atis" / "questions.dev.jsonl.gz")
    by_table = defaultdict(list)
    for question in read_lines(QUESTIONS):
        by_table[question["table"]].append(question)
    with tempfile.TemporaryDirectory() as scratch, running_postgres(scratch) as server:
        on_atis = _compare(Settings(db=str(ATIS_DATABASE)), server.new_database(), atis)
        on_tables = []
        for number, (table, questions) in enumerate(by_table.items()):
            folder = Path(scratch, str(number))
            write_domain(folder, str(QUESTIONS.parent / table), None, CellStyle(), OwnerChoices(), "en")
            on_tables += _compare(Settings(domain=str(folder)), server.new_database(), questions)
    return _figures(on_atis) | {"tables": _figures(on_tables)}


def _compare(settings: Settings, url: str, questions: list[dict[str, Any]]) -> list[dict[str, float]]:
    load_database(Path(settings.db or embedded_database(find_folder(settings.domain, "en"))), url)
    with closing(Agent(settings)) as on_file, closing(Agent(replace(settings, db=url))) as on_server:
        return [_ask_both(on_file, on_server, question) for question in questions]


def _ask_both(on_file: Agent, on_server: Agent, question: dict[str, Any]) -> dict[str, float]:
    turns, figures = [], {}
    for name, agent in (("sqlite", on_file), ("postgresql", on_server)):
        started = time.perf_counter()
        _, turn = agent.respond(
            Context(), [Hypothesis(question["text"])], date.fromisoformat(question["today"])
        )
        figures[f"{name}_ms"] = 1000 * (time.perf_counter() - started)
        turns.append(turn.to_json())
        figures[f"{name}_accuracy"] = is_right(question, turns[-1]["rows"])
    same = {f"same_{part}": turns[0][part] == turns[1][part] for part in ("rows", "reply")}
    if not all(same.values()):
        print(f"{question['text']}\n  {turns[0]['reply']}\n  {turns[1]['reply']}")
    return same | figures


def _figures(outcomes: list[dict[str, float]]) -> dict[str, float]:
    """Shares of the questions, and median times."""
    figures = {"questions": len(outcomes)}
    for name in outcomes[0]:
        average = statistics.median if name.endswith("_ms") else statistics.mean
        figures[name] = round(average(outcome[name] for outcome in outcomes), 4)
    return figures
