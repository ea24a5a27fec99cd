"""Inputs past each limit that the readers state, and awkward ones just within a limit."""

import gzip
import io
import sqlite3
import struct
import zipfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from json import dumps
from pathlib import Path

from benchmarks._capped import Run, capped
from benchmarks._parsers import PARSERS, SHEET, Parser, recording, workbook
from callframe import agent
from callframe.audio import files as audio
from callframe.cli import batch_file
from callframe.domain import files
from callframe.learn.data import labelled
from callframe.learn.exchange import formats
from callframe.server.lines import browser
from callframe.tables.reading import databases, grid
from callframe.tables.reading.source import read_table
from callframe.util import decoding, jsonlines

SECONDS = 10  # of processor time


@dataclass(frozen=True)
class Case:
    parser: Parser
    content: Callable[[], bytes | str]
    refusal: str | None  # words of the message; None if the input may be read as well


def run_case(case: Case, folder: Path) -> Run:
    """Its error is None if the input was dealt with as it should be."""
    path = case.parser.saved(folder, case.content())

    def read() -> None:
        try:
            case.parser.read(path)
        except case.parser.refusal as error:
            if (case.refusal or "") not in str(error):
                raise
        else:
            if case.refusal is not None:
                raise AssertionError("it was read")

    return capped(read, SECONDS)


def _case(parser: str, content: Callable[[], bytes | str], refusal: str | None = "limit", **changes) -> Case:
    return Case(replace(PARSERS[parser], **changes), content, refusal)


def _rules(*bodies: str) -> str:
    """Rule 0 is the public one."""
    return "#JSGF V1.0;\ngrammar entities;\npublic " + "\n".join(
        f"<r{n}> = {body};" for n, body in enumerate(bodies)
    )


def _doubling(levels: int, between: str) -> str:
    return _rules(*(f"a <r{n + 1}> {between} b <r{n + 1}>" for n in range(levels)), "c")


def _aliases(first: str = "[a, a]", form: str = "[*a{0}, *a{0}]") -> str:
    return f"a0: &a0 {first}\n" + "".join(f"a{n + 1}: &a{n + 1} {form.format(n)}\n" for n in range(40))


def _phrase(body: str) -> str:
    return dumps({"title": "", "phrases": {"greet": body}})


def _zeros_in_a_workbook() -> bytes:
    with (
        zipfile.ZipFile(
            file := io.BytesIO(workbook(SHEET.encode())), "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as book,
        book.open("xl/zeros", "w") as part,
    ):
        for _ in range(grid.MAX_UNPACKED_WORKBOOK_BYTES // 10**6 + 1):
            part.write(bytes(10**6))
    return file.getvalue()


def _endless_view() -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        counting = f"SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {10 * databases.MAX_ROWS}"
        database.execute(f"CREATE VIEW v AS WITH RECURSIVE n(i) AS ({counting}) SELECT i FROM n")
        return database.serialize()


def _wav_at(rate: int) -> bytes:
    sound = recording("WAV")
    return sound[:24] + struct.pack("<II", rate, 2 * rate) + sound[32:]


def _line(**fields: object) -> str:
    return dumps(fields)


CASES = {
    "a packed file of zeros": _case(
        "batch",
        lambda: gzip.compress(bytes(10**6)) * (20 * decoding.MAX_FILE_BYTES // 10**6),
        file="batch.jsonl.gz",
    ),
    "a long line": _case("batch", lambda: _line(text="a" * jsonlines.MAX_LINE_CHARACTERS)),
    "nested JSON": _case("batch", lambda: "[" * 500_000, "nested too deeply"),
    "many hypotheses": _case(
        "batch", lambda: _line(nbest=[["a", 0]] * (batch_file.MAX_HYPOTHESES + 1)), "at most"
    ),
    "many words": _case("batch", lambda: _line(text="to " * (agent.MAX_WORDS + 1)), ""),
    "many characters": _case("batch", lambda: _line(text="9" * (agent.MAX_CHARACTERS + 1)), ""),
    "the most digits": _case("batch", lambda: _line(text="9" * agent.MAX_CHARACTERS), None),
    "the most short numbers": _case("batch", lambda: _line(text="777,777.7 " * agent.MAX_WORDS), None),
    "the most words in the most hypotheses": _case(
        "batch",
        lambda: _line(
            nbest=[
                [f"{n} " + "to boston or at six " * 45, -n / 1000] for n in range(batch_file.MAX_HYPOTHESES)
            ]
        ),
        None,
    ),
    "the most cities": _case(
        "batch", lambda: _line(text="from boston to denver or " * (agent.MAX_WORDS // 5)), None
    ),
    "a large domain file": _case("wording", lambda: "#" * (files.MAX_FILE_BYTES + 1)),
    "nested YAML": _case("wording", lambda: "title: " + "[" * 100_000, ""),
    "YAML that doubles": _case("dialog rules", _aliases),
    "YAML mappings that double": _case("dialog rules", lambda: _aliases("{k: v}", "{{<<: [*a{0}, *a{0}]}}")),
    "YAML that holds itself": _case("dialog rules", lambda: "tasks: &a {x: *a}"),
    "nested wording": _case(
        "wording", lambda: _phrase("{{" + "(" * 5000 + "1" + ")" * 5000 + "}}"), "nested"
    ),
    "wording that calls itself": _case("wording", lambda: _phrase("{{ greet() }}"), "recursion"),
    "nested groups": _case("JSGF", lambda: _rules("[a " * 50_000 + "]" * 50_000)),
    "a chain of rules": _case("JSGF", lambda: _rules(*(f"<r{n + 1}>" for n in range(5000)), "a")),
    "sentences that double": _case("JSGF", lambda: _doubling(40, "")),
    "choices that double": _case("JSGF", lambda: _doubling(40, "|")),
    "states that double": _case("JSGF", lambda: _rules("(a | b)* a " + "(a | b) " * 40), ""),
    "a long slot pattern": _case("slot patterns", lambda: "a? " * 10**6, "at most"),
    "phrases that double": _case("intent patterns", lambda: "(a|b) " * 40, "too many"),
    "a long intent pattern": _case("intent patterns", lambda: "a " * 10**6, "too many"),
    "a long tag": _case("tags", lambda: "a " * 500_000 + "$", ""),
    "nested markup": _case("markup", lambda: "[ " * 500_000),
    "unclosed noise": _case("markup", lambda: "<a " * 100_000, None),
    "long hours": _case("hours", lambda: "Mon" + " " * 100_000 + "9", ""),
    "a long comment in a schema": _case("schema", lambda: "/* " * 10**6, None),
    "many columns": _case("CSV", lambda: ",".join(f"c{n}x" for n in range(500_000)) + "\n1"),
    "a long cell": _case("CSV", lambda: "a,b\n1," + "9" * 10**7),
    "the longest cells": _case(
        "CSV", lambda: "a,b,c\n" + f"{'1 ' * 60_000},{'9' * 120_000},{'a-' * 60_000}\n", None
    ),
    "a workbook of zeros": _case("workbook's archive", _zeros_in_a_workbook),
    "a cell in a workbook's far corner": _case(
        "workbook", lambda: SHEET.replace('r="A2"', 'r="XFD1048576"').replace('r="2"', 'r="1048576"')
    ),
    "many rows in a database": _case(
        "CSV", _endless_view, file="many.sqlite", read=lambda path: read_table(str(path), None)
    ),
    "long audio": _case("FLAC", lambda: recording("FLAC", audio.MAX_SECONDS + 1), ""),
    "a high sample rate": _case("WAV", lambda: _wav_at(2 * 10**9), "rate"),
    "a long labelled text": _case(
        "labelled lines", lambda: _line(text="a" * (labelled.MAX_TEXT_CHARACTERS + 1), intents=[])
    ),
    "many Rasa examples": _case(
        "Rasa", lambda: "nlu:\n- intent: a\n  examples: |\n" + "    - a\n" * (formats.MAX_SENTENCES + 1)
    ),
    "Rasa that doubles": _case("Rasa", _aliases),
    "nested Rasa": _case("Rasa", lambda: "nlu: " + "[" * 100_000, ""),
    "a long word in a model": _case(
        "model's words",
        lambda: PARSERS["model's words"].sample.replace(b"\6\0\0\0boston", b"\xff" * 10),
        "damaged",
    ),
    "a long typed turn": _case(
        "browser", lambda: _line(type="text", text="a" * (browser.MAX_TEXT_CHARACTERS + 1)), ""
    ),
    "a nested message": _case("browser", lambda: "[" * browser.MAX_MESSAGE_BYTES, ""),
    "a nested Twilio message": _case("Twilio", lambda: '{"event":' * 20_000, None),
    "a nested vosk-server message": _case("vosk-server", lambda: '{"config":' * 100_000, ""),
    "a long configuration": _case("configuration", lambda: "#\n" * 10**6),
    "a nested configuration": _case("configuration", lambda: "a = " + "[\n" * 40_000, "not TOML"),
    "a long dotted key": _case("configuration", lambda: "a." * 49_000 + "a = 1"),
}
