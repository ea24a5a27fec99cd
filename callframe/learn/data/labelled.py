"""Labelled files: JSON Lines, or a table with the columns `text` and `intents` or `paraphrase`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from callframe.db.store.labels.consensus import MAX_TEXT_CHARACTERS
from callframe.errors import CallframeError
from callframe.learn.data.calls import RecordedTurn, recorded_turn
from callframe.slu.confidence.simulation import TODAY
from callframe.slu.semantics.dialog_state import DialogState
from callframe.tables.reading.grid import read_sheet
from callframe.util.jsonlines import ParsedLine, read_objects
from callframe.util.progress import note

NO_INTENTS = "there are no `intents`; label a request that the line cannot serve `other`"
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xls", ".ods")

_FIELDS = {name: name for name in ("text", "intents", "tags", "markup", "paraphrase")} | {"intent": "intents"}
_INTENT = re.compile(r"(?:[^()+#,;|\n]|\([^()]*\))+|[()]")  # a separator inside brackets is part of the name
_OPENING = DialogState(TODAY)
_TAG = re.compile(r"O|[BI]-\S+")


@dataclass(frozen=True)
class LabelledLine:
    where: str  # file and line
    text: str
    intents: tuple[str, ...] | None  # None is not labelled, and empty is a request for nothing the line does
    tags: tuple[str, ...] | None = None  # IOB, one for each word of the text
    markup: str | None = None
    turn: RecordedTurn | None = None  # how the recogniser heard it
    paraphrase: str | None = None  # the same in words that the line knows
    dialog_state: DialogState = _OPENING  # where in a call it was said
    checked: bool = True  # False if the text is the recogniser's own


def read_labelled(path: Path) -> list[LabelledLine]:
    records = _table(path) if path.suffix.lower() in TABLE_SUFFIXES else read_objects(path)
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


def _labelled(where: str, record: dict[str, Any]) -> LabelledLine:
    given = [(_field(name), value) for name, value in record.items() if _field(name) and value is not None]
    fields = dict(given)
    if len(fields) < len(given):
        raise CallframeError(f"two of these keys name the same thing: {', '.join(filter(_field, record))}")
    text, markup, paraphrase = (_text(fields.get(name), name) for name in ("text", "markup", "paraphrase"))
    text, intents = " ".join(text.split()), _intents(fields.get("intents"))
    turn = recorded_turn(record) if record.get("nbest") is not None else None
    if not text and (intents is not None or paraphrase or not (markup or turn)):
        raise CallframeError("there is no `text`")
    tags = _tags(fields.get("tags"), text)
    if intents is None and tags is None and not (markup or turn or paraphrase):
        raise CallframeError(NO_INTENTS)
    state = turn.dialog_state() if turn else _OPENING
    return LabelledLine(where, text, intents, tags, markup or None, turn, paraphrase or None, state)


def _text(value: Any, name: str) -> str:
    if value is not None and not isinstance(value, str):
        raise CallframeError(f"`{name}` must be a string")
    if value and len(value) > MAX_TEXT_CHARACTERS:
        raise CallframeError(f"`{name}` is over the limit of {MAX_TEXT_CHARACTERS:,} characters")
    return (value or "").strip()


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
        unicodedata.normalize("NFKC", found).strip().strip("[]'\". ")
        for item in _strings(value, "intents")
        for found in _INTENT.findall(item)
    ]
    if "(" in names or ")" in names:
        raise CallframeError(f"a bracket has no partner in the intents {value!r}")
    return tuple(dict.fromkeys(" ".join(name.split()) for name in names if name)) or (
        () if value == [] else None
    )


def _tags(value: Any, text: str) -> tuple[str, ...] | None:
    tags = [tag for item in _strings(value or [], "tags") for tag in item.split()]
    if wrong := [tag for tag in tags if not _TAG.fullmatch(tag)]:
        raise CallframeError(f"{wrong[0]!r} is not an IOB tag: write O, B-label or I-label")
    if tags and len(tags) != len(text.split()):
        raise CallframeError(f"there are {len(tags)} tags for {len(text.split())} words")
    return tuple(tags) or None


def _table(path: Path) -> Iterator[ParsedLine]:
    sheet = read_sheet(path)
    for left_out in sheet.notes:  # first, since the wrong sheet has no header
        note(str(left_out))
    header = list(map(_field, sheet.header))
    fields = list(filter(None, header))
    if "text" not in fields or {"intents", "paraphrase"}.isdisjoint(fields) or len(set(fields)) < len(fields):
        problem = "expected a header row with the columns `text` and `intents`, once each"
        found = f"the widest row begins {sheet.header[:3]}; if that is data, is a cell's comma unquoted?"
        raise CallframeError(f"{path}:{sheet.header_line}: {problem}" + (f", but {found}" if header else ""))
    for number, cells in sheet.rows:
        if any(cells[len(header) :]):
            yield number, CallframeError("there are more cells than columns; is a cell's comma unquoted?")
        elif list(map(_field, cells)) != header:  # files joined end to end repeat their header
            yield number, {name: cell for name, cell in zip(header, cells, strict=False) if name and cell}
