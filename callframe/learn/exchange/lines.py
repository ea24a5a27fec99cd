"""JSON Lines and tables. `train`'s reader checks them, and a second pass takes what it passes over."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from callframe.learn.data.labelled import TABLE_SUFFIXES, LabelledLine, read_labelled
from callframe.learn.exchange.sentences import KEYS, NESTED, Sentence, sentence_of
from callframe.tables.reading.grid import column_key, read_sheet
from callframe.util.jsonlines import read_objects
from callframe.util.spreadsheet import write_rows

NAMES_SHOWN = 10

_TEXT_MARK = re.compile(r"\A'(?='*\s*[=+\-@])")  # which `write_rows` puts before a formula


def write_json_lines(records: Iterable[dict[str, Any]], file: TextIO) -> None:
    file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def write_table(records: Iterable[dict[str, Any]], file: TextIO) -> None:
    write_rows([KEYS, *([_cell(key, record.get(key)) for key in KEYS] for record in records)], file)


def read_lines(path: Path, notes: list[str]) -> Iterator[Sentence]:
    lines = read_labelled(path)
    if path.suffix.lower() in TABLE_SUFFIXES:
        pairs = _with_cells(path, lines, notes)
    else:
        objects = (record for _, record in read_objects(path) if isinstance(record, dict))
        pairs = zip(lines, objects, strict=True)
    others: dict[str, None] = {}
    for line, written in pairs:
        record = {column_key(key.strip()): value for key, value in written.items()}
        others |= dict.fromkeys(key for key in record if key not in (*KEYS, "intent") and record[key])
        yield sentence_of(line, record)
    if others:
        shown = ", ".join(repr(name[:40]) for name in list(others)[:NAMES_SHOWN])
        notes.append(f"Left out: {shown}.")


def _cell(key: str, value: Any) -> str:
    if value is None or key in NESTED or isinstance(value, bool):
        return "" if value is None else json.dumps(value)
    return value if isinstance(value, str) else {"intents": "+", "tags": " "}[key].join(value)


def _unmarked(cell: str) -> str:
    return _TEXT_MARK.sub("", cell)


def _with_cells(
    path: Path, lines: list[LabelledLine], notes: list[str]
) -> Iterator[tuple[LabelledLine, dict[str, Any]]]:
    sheet = read_sheet(path)
    notes += map(str, sheet.notes)
    rows = {f"{path}:{number}": cells for number, cells in sheet.rows}
    for line in lines:
        record: dict[str, Any] = dict(zip(sheet.header, map(_unmarked, rows[line.where]), strict=False))
        yield replace(line, text=_unmarked(line.text)), record
