"""Model-written French questions and their English twins, typed, against the shipped timetable.

Each pair has reference SQL of its own. An answer is right if its rows, cut down to the reference's columns,
are the reference's rows. The questions are for scoring only, so this prints no failures.
"""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from corpora import read_lines

from callframe.agent import Agent
from callframe.db.embedded import embedded_database
from callframe.dialog.context import Context
from callframe.domain.folder import find_folder
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.turn import Turn

QUESTIONS = Path(__file__).parent / "data" / "french.jsonl"
TODAY = date(2027, 3, 1)
LANGUAGES = {"french": "fr", "english": "en"}


def run(test: Path | None) -> dict[str, float]:
    questions = read_lines(test or QUESTIONS)
    figures: dict[str, float] = {"questions": len(questions)}
    with closing(sqlite3.connect(embedded_database(find_folder("flights", "en")))) as database:
        for name, language in LANGUAGES.items():
            right = []
            with closing(Agent(Settings(language=language))) as agent:
                for question in questions:
                    _, turn = agent.respond(Context(), [Hypothesis(question[name])], TODAY)
                    if _is_right(turn, database.execute(question["sql"])):
                        right.append(turn)
            figures[f"{name}_accuracy"] = round(len(right) / len(questions), 4)
            unconfirmed = sum(turn.act != "confirm" for turn in right)
            figures[f"{name}_right_without_confirming"] = round(unconfirmed / len(questions), 4)
    return figures


def _is_right(turn: Turn, reference: sqlite3.Cursor) -> bool:
    columns = [column[0] for column in reference.description]
    return {tuple(row.get(column) for column in columns) for row in turn.rows or []} == set(reference)
