"""Labelled files: JSON Lines, or a table with the columns `text` and `intents`."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from callframe.errors import CallframeError
from callframe.jsonlines import read_objects

MAX_FILE_BYTES = 100_000_000
MAX_TEXT_CHARACTERS = 5_000
MAX_TITLE_ROWS = 20
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
DELIMITERS = "\t,;|"

_FIELDS = {"text": "text", "intents": "intents", "intent": "intents", "tags": "tags", "markup": "markup"}
_INTENT = re.compile(r"(?:[^()+#,;|\n]|\([^()]*\))+|[()]")  # a separator inside brackets is part of the name
_TAG = re.compile(r"O|[BI]-\S+")

Record = tuple[int, dict[str, Any] | CallframeError]


@dataclass(frozen=True)
class Labelled:
    where: str  # file and line
    text: str
    intents: tuple[str, ...] | None  # None is not labelled, and empty is a request for nothing the line does
    tags: tuple[str, ...] | None = None  # IOB, one for each word of the text
    markup: str | None = None


def read_labelled(path: Path) -> list[Labelled]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CallframeError(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes")
        records = list(_table(path) if path.suffix.lower() in TABLE_SUFFIXES else read_objects(path))
    except OSError as error:
        raise CallframeError(f"cannot read {path}: {error.strerror}") from error
    lines, mistakes = [], []
    for number, record in records:
        try:
            if isinstance(record, CallframeError):
                raise record
            lines.append(_labelled(f"{path}:{number}", record))
        except CallframeError as error:
            mistakes.append(f"{path}:{number}: {error}")
    if mistakes:
        raise CallframeError(
            mistakes[0] + (f" (the first of {len(mistakes)} bad lines)" if mistakes[1:] else "")
        )
    if not lines:
        raise CallframeError(f"{path} has no labelled sentences")
    return lines


def _field(name: str) -> str | None:
    return _FIELDS.get(name.strip().casefold())


def _labelled(where: str, record: dict[str, Any]) -> Labelled:
    given = [(_field(name), value) for name, value in record.items() if _field(name) and value is not None]
    fields = dict(given)
    if len(fields) < len(given):
        raise CallframeError(f"two of these keys name the same thing: {', '.join(filter(_field, record))}")
    text, markup = (_text(fields.get(name), name) for name in ("text", "markup"))
    intents, tags = _intents(fields.get("intents")), _tags(fields.get("tags"), text)
    if not text and (intents is not None or not markup):
        raise CallframeError("there is no `text`")
    if intents is None and tags is None and not markup:
        raise CallframeError("there are no `intents`; label a request that the line cannot serve `other`")
    return Labelled(where, text, intents, tags, markup or None)


def _text(value: Any, name: str) -> str:
    if value is not None and not isinstance(value, str):
        raise CallframeError(f"`{name}` must be a string")
    if value and len(value) > MAX_TEXT_CHARACTERS:
        raise CallframeError(f"`{name}` is over the limit of {MAX_TEXT_CHARACTERS:,} characters")
    return " ".join((value or "").split())


def _strings(value: Any, name: str) -> list[str]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise CallframeError(f"`{name}` must be a list of strings")
    return items


def _intents(value: Any) -> tuple[str, ...] | None:
    if value is None:
        return None
    # A table that pandas wrote holds a list as ['one', 'other'].
    names = [
        found.strip().strip("[]'\" ")
        for item in _strings(value, "intents")
        for found in _INTENT.findall(item)
    ]
    if "(" in names or ")" in names:
        raise CallframeError(f"a bracket has no partner in the intents {value!r}")
    return tuple(dict.fromkeys(" ".join(name.split()) for name in names if name)) if value != "" else None


def _tags(value: Any, text: str) -> tuple[str, ...] | None:
    tags = [tag for item in _strings(value or [], "tags") for tag in item.split()]
    if wrong := [tag for tag in tags if not _TAG.fullmatch(tag)]:
        raise CallframeError(f"{wrong[0]!r} is not an IOB tag: write O, B-label or I-label")
    if tags and len(tags) != len(text.split()):
        raise CallframeError(f"there are {len(tags)} tags for {len(text.split())} words")
    return tuple(tags) or None


def _table(path: Path) -> Iterator[Record]:
    try:
        content = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CallframeError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from error
    lines = io.StringIO(content).readlines()
    titles, delimiter, header = _header(path, lines)
    rows = csv.reader(lines[titles + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True)
    number = titles + 2
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                yield number, CallframeError(f"more cells than columns; quote text that holds {delimiter!r}")
            elif any(cells) and list(map(_field, cells)) != list(map(_field, header)):
                yield number, {name: cell for name, cell in zip(header, cells, strict=False) if cell}
            number = titles + 2 + rows.line_num
    except csv.Error as error:
        yield number, CallframeError(f"a quotation mark is out of place, or the row is too long ({error})")


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """How many lines stand above the header, the delimiter that makes it one, and its names."""
    for titles, line in enumerate(lines[: MAX_TITLE_ROWS + 1]):
        for delimiter in DELIMITERS:
            names = next(csv.reader([line[:MAX_TEXT_CHARACTERS]], delimiter=delimiter, skipinitialspace=True))
            fields = list(filter(None, map(_field, names)))
            if {"text", "intents"} <= set(fields):
                if len(set(fields)) < len(fields):
                    raise CallframeError(f"{path}:{titles + 1}: two columns name the same thing")
                return titles, delimiter, names
    raise CallframeError(f"{path}:1: expected a header row with the columns `text` and `intents`")
