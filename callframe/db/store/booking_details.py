"""Reads a booking's details, whatever its kind: what its owner sees, its days, and its text to search."""

import re
from collections.abc import Iterator
from typing import Any

from callframe.domain.text.tokeniser import fold

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ ().-]+(?=\d)")


def shown_details(details: dict[str, Any]) -> dict[str, Any]:
    """Without what only the dialog reads: what a move starts from, and keys that begin with an underscore."""
    return {name: _shown(value) for name, value in details.items() if name != "request" and name[:1] != "_"}


def days_in(details: dict[str, Any]) -> list[str]:
    """The `date` of its slots and of each of its rows."""
    parts = (part for value in details.values() for part in (value if isinstance(value, list) else [value]))
    dates = (str(part.get("date")) for part in parts if isinstance(part, dict))
    return sorted(filter(_DAY.fullmatch, dates))


def searched_text(code: str, holder: str, title: str, details: dict[str, Any]) -> str:
    return "\n".join(map(searchable, [code, holder, title, *_texts(shown_details(details))]))


def searchable(text: str) -> str:
    """So that a number is found however its digits are grouped."""
    return _BETWEEN_DIGITS.sub("", fold(text))


def _shown(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _shown(part) for name, part in value.items() if not str(name).startswith("_")}
    return list(map(_shown, value)) if isinstance(value, list) else value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif value is not None:
        yield str(value)
