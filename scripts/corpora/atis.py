"""ATIS questions, and what counts as a right answer to one."""

from typing import Any


def is_right(question: dict[str, Any], rows: list[dict[str, Any]] | None) -> bool:
    """The rows, cut down to the question's columns, equal its answer as a set. No query is never right."""
    columns = question["columns"]
    if rows is None or any(column not in row for row in rows for column in columns):
        return False
    found = {_folded([row[column] for column in columns]) for row in rows}
    return found == {_folded(row) for row in question["answer"]}


def _folded(row: list[Any]) -> tuple[Any, ...]:
    return tuple(value.lower() if isinstance(value, str) else value for value in row)
