"""Model-written French questions and their English twins, typed, against the shipped timetable.

Each pair has reference SQL of its own. An answer is right if its rows, cut down to the reference's columns,
are the reference's rows. The questions are for scoring only, so this prints no failures.
"""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from corpora import read_lines

from benchmarks._marks import mark, share
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.folder import find_folder
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.embedded import embedded_database

QUESTIONS = Path(__file__).parent / "data" / "french.jsonl"
TODAY = date(2027, 3, 1)
LANGUAGES = {"french": "fr", "english": "en"}


def run(test: Path | None) -> dict[str, float | None]:
    questions = read_lines(test or QUESTIONS)
    figures: dict[str, float | None] = {"questions": len(questions)}
    with closing(sqlite3.connect(embedded_database(find_folder("flights", "en")))) as database:
        references = [_reference(database.execute(question["sql"])) for question in questions]
    for name, language in LANGUAGES.items():
        marks = []
        with closing(Agent(Settings(language=language))) as agent:
            for question, reference in zip(questions, references, strict=True):
                _, turn = agent.respond(Context(), [Hypothesis(question[name])], TODAY)
                marks.append(mark(reference, turn.act, turn.rows))
        figures[f"{name}_accuracy"] = share([one.right_rows for one in marks])
        figures[f"{name}_right_without_confirming"] = share([one.right_at_once for one in marks])
    return figures | {"empty_references": sum(not reference["answer"] for reference in references)}


def _reference(found: sqlite3.Cursor) -> dict[str, Any]:
    return {"columns": [column[0] for column in found.description], "answer": found.fetchall()}
