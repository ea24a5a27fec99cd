"""Crowd-written requests, put to lines that `callframe new` made and nobody edited.

A case has `turns`, which are played as one call, and `where`, the search that they ask for. It is right
when the last turn's rows are the table's rows that fit `where`, and answered wrongly when they are not and
the line did not ask first. FILE is `NAME.cases.jsonl` with `NAME.csv` beside it, or a folder of such.
A sample of the cases is also played in synthetic speech.
"""

import csv
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any

from corpora import CORPORA, TEST_MODEL, read_lines

from benchmarks._marks import Mark
from benchmarks._phone_line import Say, speaking, typing
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.cell_notation import notation
from callframe.settings import Settings
from callframe.turn import Turn

CASES = ".cases.jsonl"
TODAY = date(2019, 3, 1)
SPOKEN_CASES = 70  # over all the tables

Case = dict[str, Any]


def run(test: Path | None) -> dict[str, Any]:
    path = test or CORPORA / "searches"
    files = sorted(path.glob(f"*{CASES}")) if path.is_dir() else [path]
    if not files:
        raise SystemExit(f"{path} holds no NAME{CASES}")
    typed: dict[str, list[Mark]] = {}
    spoken: list[Mark] = []
    with tempfile.TemporaryDirectory() as scratch:
        for file in files:
            name, cases = file.name.removesuffix(CASES), list(read_lines(file))
            table = file.with_name(f"{name}.csv")
            with closing(open_line(table, Path(scratch, name))) as agent:
                typed[name] = marks(table, cases, typing(agent))
                print(f"{name:<16} {figures(typed[name])}", flush=True)
                if TEST_MODEL.is_dir():
                    step = max(len(cases) * len(files) // SPOKEN_CASES, 1)
                    with speaking(agent) as say:
                        spoken += marks(table, cases[::step], say)
    whole = figures([mark for own in typed.values() for mark in own])
    heard = {f"{key}_spoken": value for key, value in figures(spoken).items()} if spoken else {}
    return whole | heard | {"tables": {name: figures(own) for name, own in typed.items()}}


def open_line(table: Path, folder: Path) -> Agent:
    command = [sys.executable, "-m", "callframe", "new", str(folder), "--from", str(table)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return Agent(Settings(domain=str(folder), model=TEST_MODEL))


def marks(table: Path, cases: Iterable[Case], say: Say) -> list[Mark]:
    with table.open(encoding="utf-8", newline="") as file:
        rows = [{header.lower(): cell for header, cell in row.items()} for row in csv.DictReader(file)]
    found = []
    for case in cases:
        context = Context()
        for text in case["turns"]:
            context, turn = say(context, text, TODAY)
        found.append(Mark(_has_rows(turn, rows, case["where"]), turn.act))
    return found


def figures(found: Sequence[Mark]) -> dict[str, Any]:
    shares = {
        "accuracy": [mark.right_rows for mark in found],
        "answered_at_once": [mark.right_at_once for mark in found],
        "answered_wrongly": [mark.wrong_answer for mark in found],
    }
    return {"cases": len(found)} | {key: round(statistics.mean(own), 4) for key, own in shares.items()}


def _has_rows(turn: Turn, rows: Sequence[Mapping[str, str]], where: Mapping[str, str]) -> bool:
    """Rows are compared on the columns that the line serves."""
    wanted = [row for row in rows if all(_plain(row[key.lower()]) == _plain(where[key]) for key in where)]
    if turn.rows is None or len(turn.rows) != len(wanted):
        return False
    given = list(turn.rows)
    keys = [key for key in rows[0] if given and key in given[0]]
    if given and not keys:
        return False
    ours, theirs = (
        Counter(tuple(_plain(row[key]) for key in keys) for row in own) for own in (given, wanted)
    )
    return ours == theirs


def _plain(cell: object) -> object:
    """The same for a cell as the file has it and as the line stores it."""
    text = "" if cell is None else str(cell).strip().lower()
    if text in notation().empty:
        return ""
    if text in (*notation().yes, *notation().no):
        return float(text in notation().yes)
    with suppress(ValueError):
        return float(text)
    return "".join(filter(str.isalnum, text))
