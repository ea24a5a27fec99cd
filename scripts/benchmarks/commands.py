"""Every command and line as users call it, on a usual input and on one ten times its size.

A command's figures are wall-clock seconds and the peak megabytes of its own process, once the domain is in
the cache; "check, first time" starts with an empty one. `scripts/bench pages` does the same for the studio.
"""

import asyncio
import csv
import json
import random
import sqlite3
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, cycle, islice
from pathlib import Path
from time import monotonic
from typing import Any

import aiohttp
import numpy as np
import soundfile
from callers import KINDS, private_network, start_server
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL, read_lines

from benchmarks._large_timetable import TIMES, write_large_timetable
from benchmarks._latency_calls import Exchange, at_once
from benchmarks._latency_clips import RATE, Clip, read_clips
from benchmarks._timed import time_command
from tests.postgres import running_postgres

QUESTION = "what is the cheapest fare from boston to denver tomorrow morning"
LINES, TURNS, LABELS, TABLE_ROWS = 200, 20, 400, 5_000  # the usual sizes
CALLS_A_LINE = 5

Figures = dict[str, Any]


def run(test: Path | None) -> Figures:
    questions = read_lines(test or CORPORA / "atis" / "questions.dev.jsonl.gz")
    clips = read_clips(CORPORA / "speech" / "atis" / "manifest.jsonl", CALLS_A_LINE * len(KINDS))
    figures: dict[str, Figures] = {}
    with tempfile.TemporaryDirectory() as scratch, running_postgres(Path(scratch) / "postgres") as postgres:
        write_large_timetable(large := Path(scratch) / "large.sqlite")
        for size, scale, timetable in (("usual", 1, ATIS_DATABASE), ("large", TIMES, large)):
            (folder := Path(scratch) / size).mkdir()
            _write_inputs(folder, scale, questions, clips)
            for name, found in chain(
                _time_commands(folder, timetable, postgres.new_database()),
                _time_lines(folder, timetable, clips),
            ):
                figures.setdefault(name, {})[size] = found
                print(name, size, found, flush=True)
    return figures


def _time_commands(folder: Path, timetable: Path, database: str) -> Iterator[tuple[str, Figures]]:
    time_command(["ask", f"--db={timetable}", "--speak=reply.wav", "question.wav"], folder)  # fills the cache
    for name, arguments in _commands(timetable, database):
        # An earlier run would have compiled the domain that is checked.
        cache = {"CALLFRAME_CACHE": str(folder / "cache")} if arguments[0] == "check" else {}
        yield name, time_command(arguments, folder, **cache)


def _commands(timetable: Path, database: str) -> list[tuple[str, list[str]]]:
    db = f"--db={timetable}"
    return [
        ("--help", ["--help"]),
        ("ask text", ["ask", db, QUESTION]),
        ("ask audio", ["ask", db, "question.wav"]),
        ("ask --speak", ["ask", db, "--speak=reply.wav", QUESTION]),
        ("chat", ["chat", db]),
        ("batch, by timetable", ["batch", db, "few.jsonl"]),
        ("batch, by lines", ["batch", f"--db={ATIS_DATABASE}", "lines.jsonl"]),
        ("train", ["train", f"--db={ATIS_DATABASE}", "labels.jsonl"]),
        ("evaluate", ["evaluate", f"--db={ATIS_DATABASE}", "--trained=trained", "labels.jsonl"]),
        ("import", ["import", "--author=bench", "labels.jsonl"]),
        ("export", ["export", "labels.csv"]),
        ("new", ["new", "shop", "--from=products.csv"]),
        ("check, first time", ["check", "--domain=shop"]),
        ("check", ["check", "--domain=shop"]),
        ("load", ["load", database, f"--from={timetable}"]),
    ]


def _write_inputs(folder: Path, scale: int, questions: list[dict[str, Any]], clips: list[Clip]) -> None:
    labels = read_lines(CORPORA / "atis" / "tags.train.jsonl")[: scale * LABELS]
    asked = [
        {"text": line["text"], "today": line["today"]} for line in islice(cycle(questions), scale * LINES)
    ]
    for name, lines in (("lines", asked), ("few", asked[:LINES]), ("labels", labels)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (folder / "typed.txt").write_text(
        "".join(f"{line['text']}\nstart over\n" for line in asked[: scale * TURNS // 2])
    )
    soundfile.write(folder / "question.wav", np.tile(clips[0].samples, scale), RATE)
    with closing(sqlite3.connect(f"file:{ATIS_DATABASE}?mode=ro", uri=True)) as database:
        towns = [name.title() for (name,) in database.execute("SELECT city_name FROM city")]
    said = {word for line in labels for word in line["text"].split()}
    chance, words = random.Random(0), sorted(word for word in said if word.isalpha() and len(word) > 4)
    with (folder / "products.csv").open("w", newline="") as file:
        (table := csv.writer(file)).writerow(["Product", "Town", "Price"])
        names = [" ".join(chance.sample(words, 2)).title() for _ in range(scale * TABLE_ROWS // 10)]
        table.writerows([name, chance.choice(towns), chance.randrange(1, 900)] for name in names * 10)


def _time_lines(folder: Path, timetable: Path, clips: list[Clip]) -> Iterator[tuple[str, Figures]]:
    options = [f"--db={timetable}", f"--model={TEST_MODEL}", f"--today={clips[0].question['today']}"]
    options += [
        "--greeting=Hello.",
        *(f"--{kind}=0" for kind in (*KINDS, "vosk-server") if kind != "websocket"),
    ]
    began = monotonic()
    with private_network(), start_server(folder, *options) as server, closing(Exchange(server)) as exchange:
        yield "serve, until ready", {"s": round(monotonic() - began, 1)}
        calls = [exchange.ask(kind, clip) for kind, clip in zip(cycle(KINDS), clips)]
        results = asyncio.run(at_once(len(KINDS), calls))
        for place, kind in enumerate(KINDS):
            delays = [result.delay for result in results[place :: len(KINDS)]]
            yield f"{kind} line", {"median_reply_ms": round(1000 * statistics.median(delays))}
        yield (
            "vosk-server line",
            asyncio.run(_transcribe(server.addresses["vosk-server"], folder / "question.wav")),
        )


async def _transcribe(address: str, audio: Path) -> Figures:
    samples, began = soundfile.read(audio, dtype="int16")[0], monotonic()
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as server:
        await server.send_json({"config": {"sample_rate": RATE}})
        for start in range(0, len(samples), RATE // 5):
            await server.send_bytes(samples[start : start + RATE // 5].tobytes())
            await server.receive_json()
        await server.send_str('{"eof" : 1}')
        await server.receive_json()
    return {"audio_s": round(len(samples) / RATE), "s": round(monotonic() - began, 2)}
