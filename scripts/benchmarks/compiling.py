"""What an owner waits for: a new table's first answer, and a changed row in a running server.

docs/design/benchmarks.md has the method. FILE is a CSV file with the columns of the restaurants table.
"""

import asyncio
import csv
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any
from unittest.mock import patch

import psutil
from callers import dial, start_server
from callers.server import Server
from corpora import CORPORA, TEST_MODEL, read_lines

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.server.rehearsing import rehearsal_lock
from callframe.settings import Settings
from callframe.slu.encoder import sentence_encoder
from callframe.tables.deriving.derived import open_folder
from callframe.util.cache import NotCachedError, building_only, cache_root

ROWS = 1500
PLAIN = "i am looking for italian food in san jose"
HARDEST = "italian food in oakland, sorry, san jose. my sister just flew in and she is starving"
CHANGES = (("row", "phone_number", "408-555-0142"), ("name", "restaurant_name", "Copper Walrus"))
BUILDING = re.compile("Training|Learning|Compiling the grammars")  # as the server reports it
TIMEOUT_SECONDS = 120


def run(test: Path | None) -> dict[str, Any]:
    with (test or CORPORA / "searches" / "restaurants.csv").open(encoding="utf-8", newline="") as file:
        rows = list(islice(csv.DictReader(file), ROWS))
    figures: dict[str, Any] = {"rows": len(rows)}
    with tempfile.TemporaryDirectory() as scratch:
        _write(table := Path(scratch, "restaurants.csv"), rows)
        with _only_downloads(Path(scratch, "cache")):
            line = str(Path(scratch, "line"))
            new = _cpu_seconds("new", line, f"--from={table}")
            ask = ("ask", f"--domain={line}", f"--store={Path(scratch, 'asked.sqlite')}")
            figures["first_answer_cpu_s"] = round(first := new + _cpu_seconds(*ask, PLAIN), 1)
            figures["next_answer_cpu_s"] = round(again := _cpu_seconds(*ask, PLAIN), 1)
            figures["requests_needing_no_training"] = _needing_no_training(line)
            figures["hardest_first_answer_cpu_s"] = round(first + _cpu_seconds(*ask, HARDEST) - again, 1)
        print(figures, flush=True)
        with _serving(Path(scratch), line) as server:
            before, process = len(server.log.read_text()), psutil.Process(server.process.pid)
            for reloads, (name, column, value) in enumerate(CHANGES, 1):
                rows[0][column] = value
                began, spent = monotonic(), sum(process.cpu_times()[:2])
                _write(table, rows)
                asyncio.run(_until_live(server, reloads, rows[0]))
                figures[f"changed_{name}_s"] = round(monotonic() - began, 1)
                figures[f"changed_{name}_cpu_s"] = round(sum(process.cpu_times()[:2]) - spent, 1)
            figures["retrained"] = len(BUILDING.findall(server.log.read_text()[before:]))
    return figures


def _write(table: Path, rows: list[dict[str, str]]) -> None:
    with table.open("w", encoding="utf-8", newline="") as file:
        (writer := csv.DictWriter(file, list(rows[0]))).writeheader()
        writer.writerows(rows)


@contextmanager
def _only_downloads(cache: Path) -> Iterator[None]:
    encoder = sentence_encoder().fetch()
    shutil.copytree(encoder, cache / encoder.relative_to(cache_root()))
    with patch.dict(os.environ, CALLFRAME_CACHE=str(cache)):
        yield


@contextmanager
def _serving(folder: Path, line: str) -> Iterator[Server]:
    """With no rehearsal, which nothing here waits for."""
    open_folder(line, "en")  # as `new` leaves it
    with ExitStack() as stack:
        with suppress(TimeoutError):
            stack.enter_context(rehearsal_lock())
        yield stack.enter_context(start_server(folder, f"--domain={line}", f"--model={TEST_MODEL}"))


def _cpu_seconds(*arguments: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "callframe", *arguments], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _needing_no_training(line: str) -> float:
    """Of the crowd's requests, the share whose first turn would not wait for any model."""
    cases, quick = read_lines(CORPORA / "searches" / "restaurants.cases.jsonl"), 0
    with closing(Agent(Settings(domain=line))) as agent, building_only(()):
        for case in cases:
            with suppress(NotCachedError):
                agent.respond(Context(), [Hypothesis(case["turns"][0])])
                quick += 1
    return quick / len(cases)


async def _until_live(server: Server, reloads: int, row: dict[str, str]) -> None:
    """Until the server says that new calls get the change, and one of them has been told it."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while server.log.read_text().count("The domain has changed") < reloads:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        async with dial("websocket", server.url) as caller:
            question = f"what is the phone number of {row['restaurant_name']}"
            await caller.socket.send_json({"type": "text", "text": question})
            while row["phone_number"] not in str(caller.messages):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
