"""Kills, damaged input, input past the limits, and long results."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from corpora import TEST_MODEL

from benchmarks._capped import capped
from benchmarks._kills import book_through_kills, collect_through_kills
from benchmarks._large_timetable import time_long_results
from benchmarks._limits import CASES, run_case
from benchmarks._parsers import PARSERS, faults_in
from callframe.errors import CallframeError
from tests.postgres import running_postgres

BOOKINGS = 200
DAMAGED_INPUTS = 2000  # for a parser that is quick
FUZZING_SECONDS = 120  # of processor time, for one parser


def run(test: Path | None) -> dict[str, Any]:
    if test:
        raise CallframeError("this benchmark has no data to score")
    figures = {}
    # Those that fork go before any thread starts.
    phases = {"fuzzing": _fuzzing, "limits": _limits, "kills": _kills, "long_results": time_long_results}
    for name, phase in phases.items():
        with tempfile.TemporaryDirectory() as scratch:
            figures[name] = found = phase(Path(scratch))
        print(found, flush=True)
    return figures


def _fuzzing(folder: Path) -> dict[str, int]:
    inputs, faults = 0, 0
    for name, parser in PARSERS.items():
        count = DAMAGED_INPUTS // parser.cost
        done = capped(partial(faults_in, parser, folder, count), FUZZING_SECONDS)
        found = {done.error: b""} if done.error else done.result
        inputs, faults = inputs + count, faults + len(found)
        for fault, content in found.items():
            print(f"{name}: {fault}: {content!r:.500}")
    return {"parsers": len(PARSERS), "inputs": inputs, "faults": faults}


def _limits(folder: Path) -> dict[str, float]:
    runs = []
    for name, case in CASES.items():
        runs.append(done := run_case(case, folder))
        print(f"{name:<40}{done.seconds:5.1f} s {done.megabytes:5} MB  {done.error or ''}")
    return {
        "cases": len(runs),
        "failed": sum(done.error is not None for done in runs),
        "most_seconds": round(max(done.seconds for done in runs), 1),
        "most_megabytes": max(done.megabytes for done in runs),
    }


def _kills(folder: Path) -> dict[str, Any]:
    options = [f"--model={TEST_MODEL}"] if TEST_MODEL.is_dir() else []
    with running_postgres(folder) as postgres:
        return {
            "sqlite": book_through_kills(folder, BOOKINGS, *options),
            "postgresql": book_through_kills(folder, BOOKINGS, *options, store=postgres.new_database()),
            "forms_sqlite": collect_through_kills(folder, BOOKINGS // 4, *options),
            "forms_postgresql": collect_through_kills(
                folder, BOOKINGS // 4, *options, store=postgres.new_database()
            ),
        }
