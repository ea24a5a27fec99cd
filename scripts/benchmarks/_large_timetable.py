"""Questions with no conditions, on the ATIS database with its flights and fares ten times over."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from corpora import ATIS_DATABASE

from callframe.api import Service
from callframe.cli.batch_file import answer_file
from callframe.settings import Settings

TIMES = 10
QUESTIONS = (
    "show me flights",
    "show me fares",
    "flights from anywhere to anywhere",
    "flights to boston",
    "flights and fares",
)
_IDS = ("flight_id", "fare_id", "leg_flight")


def write_large_timetable(path: Path) -> None:
    shutil.copyfile(ATIS_DATABASE, path)
    with closing(sqlite3.connect(path)) as database, database:
        for table in ("flight", "fare", "flight_fare", "flight_leg", "flight_stop"):
            names = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
            columns = ", ".join(f"{name} + column1 * 100000000" if name in _IDS else name for name in names)
            copies = ", ".join(f"({copy})" for copy in range(1, TIMES))
            database.execute(f"INSERT INTO {table} SELECT {columns} FROM (VALUES {copies}), {table}")
        database.execute("ANALYZE")


def time_long_results(folder: Path) -> dict[str, object]:
    """Processor time of a turn, with storing it, beside that of fetching all its rows."""
    write_large_timetable(folder / "large.sqlite")
    figures: dict[str, object] = {}
    with Service(Settings(db=str(folder / "large.sqlite"), store=str(folder / "calls.sqlite"))) as service:
        service.conversation().say("flights from boston to denver")
        for text in QUESTIONS:
            started = time.process_time()
            turn = service.conversation().say(text)
            answered = time.process_time()
            figures[text] = {
                "rows": len(list(turn.rows)),
                "turn_ms": round(1000 * (answered - started)),
                "all_rows_ms": round(1000 * (time.process_time() - answered)),
            }
        (folder / "one.jsonl").write_text(json.dumps({"text": QUESTIONS[0]}))
        (line,) = answer_file(service, folder / "one.jsonl")
    return figures | {"rows_in_batch": len(line["rows"])}
