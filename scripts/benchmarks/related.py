"""Databases made into lines with no edits, and asked typed questions that cross from one table to another.

The databases and questions are model-written. FILE is YAML, beside an SQL script or an SQLite file of the
same name. Each of its `calls` has the SQL that gives the values to be told, or `refuse`.
"""

import random
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from benchmarks._told import tells
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.cell_notation import CellStyle
from callframe.domain.dictionary import dictionary_words
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.turn import Turn

DATA = Path(__file__).parent / "data" / "related"
TODAY = date(2027, 3, 1)
PAGE = 4  # rows that a reply reads out
# Ten times the rows of Microsoft's Northwind.
LARGE = {"Author": 290, "Publisher": 30, "Genre": 80, "Book": 770, "Order": 8300, "OrderLine": 21550}


def run(test: Path | None) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for path in [test] if test else sorted(DATA.glob("*.yaml")):
            marks = _score(path, Path(scratch))
            figures[path.stem] = {mark: marks.count(mark) for mark in ("right", "wrong", "unanswered")}
        return figures if test else figures | _large(Path(scratch))


def _open(database: Path, opened: list[str]) -> Agent:
    folder = database.with_suffix("")
    write_domain(folder, str(database), None, CellStyle(), OwnerChoices(opened=opened), "en")
    return Agent(Settings(domain=str(folder), today=TODAY))


def _score(path: Path, scratch: Path) -> list[str]:
    spec, file, marks = YAML(typ="safe", pure=True).load(path), scratch / f"{path.stem}.sqlite", []
    if (script := path.with_suffix(".sql")).is_file():
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script.read_text(encoding="utf-8"))
    else:
        file.write_bytes(path.with_suffix(".sqlite").read_bytes())
    with closing(sqlite3.connect(file)) as database, closing(_open(file, spec.get("open", []))) as agent:
        for name, sql in spec.get("views", {}).items():
            database.execute(f"CREATE TEMP VIEW {name} AS {sql}")
        for call, sql in spec["calls"].items():
            turn = _last_turn(agent, call.split(" / "))
            values = None if sql == "refuse" else [value for (value,) in database.execute(sql)]
            is_right = _is_right(turn, values)
            marks.append("right" if is_right else "wrong" if turn.act == "answer" else "unanswered")
            print(f"{marks[-1]:<10} {call}\n           {turn.written or turn.reply}")
    return marks


def _last_turn(agent: Agent, turns: list[str]) -> Turn:
    """A request to confirm gets a yes."""
    context = Context()
    for text in turns:
        context, turn = agent.respond(context, [Hypothesis(text)])
        if turn.act == "confirm":
            context, turn = agent.respond(context, [Hypothesis("yes")])
    return turn


def _is_right(turn: Turn, values: list[Any] | None) -> bool:
    rows, reply = list(turn.rows or ()), turn.written or turn.reply
    if values is None or turn.act != "answer":
        return values is None and turn.act == "reject" and not rows
    if values in (["yes"], ["no"]):
        return re.match(rf"{values[0]}\b", reply, re.IGNORECASE) is not None
    if len(rows) > PAGE and values and all(isinstance(value, int) and value < 100 for value in values):
        return all(any(value in row.values() for row in rows) for value in values)  # a count for each row
    if len(values) > PAGE or not values:
        return len(rows) == len(values) and all(
            any(value in row.values() for row in rows) for value in values
        )
    is_figures = all(isinstance(value, int | float) for value in values)
    told = all(_tells_rounded(reply, value) if is_figures else value in reply for value in values)
    return told and (len(rows) in (1, len(values)) or (is_figures and len(values) > 1))


def _tells_rounded(reply: str, value: float) -> bool:
    """Half a cent may go either way."""
    return any(tells(reply, "", "", round(value + nudge, 2)) for nudge in (-1e-6, 1e-6))


def _large(scratch: Path) -> dict[str, float]:
    """The bookshop, with many more rows. Its names are new each time, so nothing comes from the cache."""
    rng = random.Random()
    words = sorted(word for word in dictionary_words("en") if word.isalpha() and len(word) > 5)

    def name(length: int = 2) -> str:
        return " ".join(rng.sample(words, length)).title()

    def key(table: str) -> int:
        return 10_000 + rng.randrange(LARGE[table])

    towns = [name(1) for _ in range(200)]
    makers = {
        "Author": lambda at: (at, name(), rng.choice(["Canada", "India", "Sweden"])),
        "Publisher": lambda at: (at, name(), rng.choice(towns), f"617-555-{at % 10_000:04}"),
        "Genre": lambda at: (at, name(1)),
        "Book": lambda at: (
            at,
            name(),
            key("Author"),
            key("Publisher"),
            f"${at % 40 + 5}",
            at % 700,
            2020,
            3,
        ),
        "Order": lambda at: (at, 1, f"2026-{at % 12 + 1:02}-{at % 28 + 1:02}", "shipped", rng.choice(towns)),
        "OrderLine": lambda at: (key("Order"), key("Book"), at % 9 + 1, f"${at % 40 + 5}"),
    }
    rows = {table: [makers[table](10_000 + at) for at in range(count)] for table, count in LARGE.items()}
    rows["BookGenre"] = [(book[0], key("Genre")) for book in rows["Book"]]
    with closing(sqlite3.connect(scratch / "large.sqlite")) as database, database:
        database.executescript((DATA / "bookshop.sql").read_text(encoding="utf-8"))
        for table, added in rows.items():
            database.executemany(f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(added[0]))})', added)
    forms = [
        "who wrote {Book}",
        "what's in order {order}",
        "which authors write {Genre}",
        "which orders include {Book}",
        "how many books does each publisher have",
        "how many orders have books by {Author}",
        "the cheapest book from {Publisher}",
    ]
    started, milliseconds = time.process_time(), []
    with closing(_open(scratch / "large.sqlite", ["order"])) as agent:
        compiled = time.process_time() - started
        for form in forms * 20:
            text = form.format(order=key("Order"), **{table: rng.choice(rows[table])[1] for table in rows})
            started = time.process_time()
            agent.respond(Context(), [Hypothesis(text)])
            milliseconds.append(1000 * (time.process_time() - started))
    return {
        "large_compile_s": round(compiled, 1),
        "large_median_ms": round(statistics.median(milliseconds), 1),
        "large_p95_ms": round(statistics.quantiles(milliseconds, n=20)[-1], 1),
    }
