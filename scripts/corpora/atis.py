"""ATIS questions, and what counts as a right answer to one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpora import CORPORA, read_lines


def questions_for(manifest: Path) -> dict[str, dict[str, Any]]:
    """By id. Questions beside a manifest of clips come before those of the corpora folder."""
    folders = (CORPORA / "atis", manifest.parent.parent.parent / "atis", manifest.parent)
    files = dict.fromkeys(path for folder in folders for path in sorted(folder.glob("questions.*.jsonl*")))
    return {question["id"]: question for path in files for question in read_lines(path)}


def is_right(question: dict[str, Any], rows: Sequence[dict[str, Any]] | None) -> bool:
    """The rows, cut down to the question's columns, equal its answer as a set. No query is never right."""
    columns = question["columns"]
    if rows is None or any(column not in row for row in rows for column in columns):
        return False
    found = {_folded([row[column] for column in columns]) for row in rows}
    return found == {_folded(row) for row in question["answer"]}


def _folded(row: list[Any]) -> tuple[Any, ...]:
    return tuple(value.lower() if isinstance(value, str) else value for value in row)
