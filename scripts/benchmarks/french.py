"""French questions against the shipped timetable: spoken to Whisper alone, and typed beside English twins.

A typed pair is model-written and has reference SQL of its own. An answer is right if its rows, cut down to
the reference's columns, are the reference's rows. A spoken question is right if it gets the same rows as its
text. --test takes either kind of file. The questions are for scoring only, so this prints no failures.
"""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from corpora import CORPORA, read_lines

from benchmarks._marks import Mark, mark, share, shares_right
from callframe.agent import Agent
from callframe.api import Service
from callframe.audio.files import read_audio
from callframe.dialog.context.state import Context
from callframe.domain.folder import find_folder
from callframe.nbest import Hypothesis
from callframe.settings import Engine, Settings
from callframe.tables.embedded import embedded_database

QUESTIONS = Path(__file__).parent / "data" / "french.jsonl"
CLIPS = CORPORA / "speech" / "french" / "manifest.jsonl"
TODAY = date(2027, 3, 1)
LANGUAGES = {"french": "fr", "english": "en"}


def run(test: Path | None) -> dict[str, float | None]:
    if test and not all("audio" in line for line in read_lines(test)):
        return _typed(read_lines(test))
    return _typed(read_lines(QUESTIONS)) | _spoken(test or CLIPS)


def _spoken(manifest: Path) -> dict[str, float | None]:
    marks, seconds = [], 0.0
    with Service(Settings(language="fr", engine=Engine.WHISPER)) as service:
        listener = service.listener
        for clip in read_lines(manifest):
            _, typed = service.agent.respond(Context(), [Hypothesis(clip["text"])], TODAY)
            audio, started = read_audio(manifest.parent / clip["audio"]), time.process_time()
            _, turn = listener.hear(Context(), *audio, TODAY)
            seconds += time.process_time() - started
            marks.append(Mark(typed.rows is not None and _rows(turn.rows) == _rows(typed.rows), turn.act))
    return {
        "clips": len(marks),
        **shares_right(marks),
        "wrong_answers": sum(one.wrong_answer for one in marks),
        "held_out_accuracy": share([one.right_rows for one in marks[2::3]]),  # nothing was tuned on these
        "cpu_seconds_a_clip": round(seconds / len(marks), 2),
    }


def _rows(rows: Sequence[dict[str, Any]] | None) -> list[str] | None:
    return None if rows is None else sorted(map(str, rows))


def _typed(questions: list[dict[str, Any]]) -> dict[str, float | None]:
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
