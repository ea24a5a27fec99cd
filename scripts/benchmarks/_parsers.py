"""Every reader of outside text or bytes, each with a sound sample, and a fuzzer that damages the samples."""

import io
import re
import shutil
import struct
import traceback
import zipfile
from collections.abc import Callable
from contextlib import closing, redirect_stderr
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from callframe.agent import Agent
from callframe.api import Service
from callframe.asr.language_model.vocabulary import read_vocabulary
from callframe.audio.files import read_audio
from callframe.call.line import LineError
from callframe.check.dialogs import run_script
from callframe.cli.batch_file import answer_file
from callframe.cli.config import read_config
from callframe.cli.serve import serve
from callframe.db.query.rules import SqlRules
from callframe.db.urls import database_url, shown_name
from callframe.dialog.operator_settings import OperatorSettings
from callframe.dialog.wording.phrases import WordingFile
from callframe.dialog.wording.templates import Macro, Macros
from callframe.domain.cell_notation import CellStyle
from callframe.domain.files import read_spec, read_text
from callframe.domain.folder import SHIPPED, find_folder
from callframe.domain.grammar.compiler import compile_concepts
from callframe.domain.grammar.library import GrammarLibrary
from callframe.domain.grammar.tags import apply_tag, parse_tag
from callframe.domain.text.normalise import Normaliser
from callframe.errors import CallframeError
from callframe.learn.exchange.importing import read_for_training
from callframe.server.lines import browser, twilio
from callframe.server.lines.audiosocket import FrameDecoder
from callframe.server.lines.vosk_protocol import VoskCommand, VoskResults
from callframe.server.network.access import read_peers
from callframe.settings import Settings
from callframe.slu.clauses.markup import read_markup
from callframe.slu.intents.rules import expand
from callframe.slu.semantics.patterns import parse_pattern
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.reading.grid import read_sheet, tidy
from callframe.tables.schema import table_columns
from callframe.tts.respelling import Respeller

INSERTS = [
    *(sign.encode() for sign in "\0\n\r\t \"'`\\/<>()[]{}|*+&!?#%$@=:;,.-_^~é²٣ß\u2028😀"),
    *(
        b"0",
        b"-1",
        b"99",
        b"1e999",
        b"9" * 30,
        b"9" * 5000,
        b"NaN",
        b"null",
        b"true",
        b"[]",
        b"{}",
        b"\xff\xff\xff\xff",
    ),
    *(
        b"\\ud800",
        b"\\u0000",
        b"2027-13-45",
        b"0001-01-01",
        b"9999-12-31",
        b"24:60",
        b"&a ",
        b"*a",
        b"!!int ",
        b"<<: ",
        b"? ",
    ),
]


@dataclass(frozen=True)
class Parser:
    file: str  # the name that the input is saved under
    sample: bytes | str
    read: Callable[[Path], object]
    refusal: type[Exception] = CallframeError
    pack: Callable[[bytes], bytes] = bytes  # for a sample that is one part of its file
    cost: int = 1  # one that is slow gets so many times fewer inputs

    def saved(self, folder: Path, content: bytes | str) -> Path:
        (folder / self.file).write_bytes(self.pack(_as_bytes(content)))
        return folder / self.file


def faults_in(parser: Parser, folder: Path, count: int) -> dict[str, bytes]:
    """An input for each way that the parser failed to either read or refuse."""
    random, faults = Random(parser.file), {}
    parser.read(parser.saved(folder, parser.sample))
    for _ in range(count):
        content = _damaged(_as_bytes(parser.sample), random)
        try:
            with redirect_stderr(io.StringIO()):
                parser.read(parser.saved(folder, content))
        except parser.refusal as error:
            if isinstance(error, CallframeError) and "\n" in str(error):
                faults.setdefault(f"a message of several lines {_place(error)}", content)
        except Exception as error:
            faults.setdefault(f"{type(error).__name__} {_place(error)}", content)
    return faults


def _damaged(content: bytes, random: Random) -> bytes:
    for _ in range(random.randint(1, 3)):
        word = random.choice([*re.finditer(rb"\w+|\W|$", content)])
        start = word.start() if random.random() < 0.7 else random.randint(0, len(content))
        end = random.choice([start, start + 1, start + len(word[0]), start + random.randint(0, 20)])
        borrowed = content[random.randint(0, len(content)) :][: random.randint(0, 20)]
        piece = random.choice([b"", borrowed, random.randbytes(1), *random.sample(INSERTS, 4)])
        content = content[:start] + piece + content[end:]
    return content


def _place(error: Exception) -> str:
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if "callframe" in Path(frame.filename).parts
    ]
    return f"in {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""


def _as_bytes(content: bytes | str) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _of_text(read: Callable[[str], object]) -> Callable[[Path], object]:
    return lambda path: read(path.read_bytes().decode(errors="replace"))


@cache
def _normaliser(language: str) -> Normaliser:
    return Normaliser(find_folder("flights", language))


@cache
def _service(folder: Path) -> Service:
    return Service(Settings(store=str(folder / "calls.sqlite")))


def _grammar(path: Path) -> None:
    library = GrammarLibrary({path: read_text(path)}, {}, _normaliser("en"))
    compile_concepts(library.public_rules("entities"), [path], _emptied(path.parent / "compiled", make=True))


def _wording(path: Path) -> None:
    phrases = read_spec([path], WordingFile).phrases
    macros = Macros([path], [Macro(name, body, ["phrases", name]) for name, body in phrases.items()], {})
    macros.bind()("greet")


def _domain(path: Path) -> None:
    """The restaurants line, with this file in place of its own."""
    root = shutil.copytree(SHIPPED / "restaurants", _emptied(path.parent / "restaurants"))
    shutil.copy(path, root)
    with closing(Agent(Settings(domain=str(root)))) as agent:
        agent.press(agent.greet()[0], "1")


def _table(path: Path) -> None:
    write_domain(_emptied(path.parent / "line"), str(path), None, CellStyle(), OwnerChoices(), "en")


def _batch(path: Path) -> None:
    for line in answer_file(_service(path.parent), path):
        if "error" in line or line["act"] == "reject":
            raise CallframeError(line.get("error") or line["reply"])


def _vosk(text: str) -> None:
    if options := VoskCommand.model_validate_json(text).config:
        VoskResults(options).partial("to boston")


def _frame(path: Path) -> None:
    content = path.read_bytes() or b"\0"
    FrameDecoder().decode(content[0], content[1:])


def _emptied(folder: Path, make: bool = False) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    if make:
        folder.mkdir()
    return folder


def recording(kind: str, seconds: float = 0.03, rate: int = 8000) -> bytes:
    tone = np.sin(np.arange(round(seconds * rate)) / 3) / 2
    soundfile.write(file := io.BytesIO(), tone, rate, format=kind)
    return file.getvalue()


def workbook(sheet: bytes) -> bytes:
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{relations}/{{}}" Target="{{}}"/></Relationships>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:  # a ZipInfo has a fixed date
        book.writestr(zipfile.ZipInfo("_rels/.rels"), link.format("officeDocument", "xl/workbook.xml"))
        book.writestr(
            zipfile.ZipInfo("xl/_rels/workbook.xml.rels"), link.format("worksheet", "worksheets/sheet1.xml")
        )
        sheets = '<sheets><sheet name="Menu" sheetId="1" r:id="a"/></sheets>'
        book.writestr(
            zipfile.ZipInfo("xl/workbook.xml"), f'<workbook xmlns:r="{relations}">{sheets}</workbook>'
        )
        book.writestr(zipfile.ZipInfo("xl/worksheets/sheet1.xml"), sheet)
    return file.getvalue()


def _symbols(*words: bytes) -> bytes:
    def text(word: bytes) -> bytes:
        return struct.pack("<I", len(word)) + word

    header = (
        struct.pack("<i", 2125659606)
        + text(b"vector")
        + text(b"standard")
        + struct.pack("<iiQqqq", 2, 2, 0, 0, 1, 0)
    )
    table = struct.pack("<i", 0) + text(b"words") + struct.pack("<qq", len(words), len(words))
    return (
        header + table + b"".join(text(word) + struct.pack("<q", label) for label, word in enumerate(words))
    )


SHEET = """<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>Dish</t></is></c></row>
<row r="2"><c r="A2"><v>4.5</v></c></row></sheetData>
<mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>"""
TABLE = """Dish,Price,Served,Hours,Days,Extras,Vegan,Time (min)
Soup,$4.50,2027-03-14,9am-5pm,Mon-Fri,"bread, salt",yes,1h 30m
Pie,"1,200",3 May 2027,20:00-02:00,Sat,,no,45
"""
GRAMMAR = """#JSGF V1.0 UTF-8 en;
grammar entities;
<digit> = /2/ one {1} | /1/ "two" {2};  // a comment
public <size> = [about] (<digit> {count=$})+ big* <entities.digit> {more+=$, kind="x"} | <NULL> a | <VOID>;
"""
TYPED = "2 on DL12 on 3/14/2027 at 7:30pm for $1,250.50 or 20 €, the 21st; call +1 (555) 010-0199"
LABELLED = '{"text": "to boston", "intents": ["request(flight)"], "tags": ["O", "B-city"], "markup": "a /"}\n'
RASA = """version: "3.1"
nlu:
- intent: book
  examples: |
    - to [boston](city) on [friday]{"entity": "date", "role": "out"}
- intent: greet
  examples:
  - text: hello
"""
SCRIPT = (
    "today: 2027-03-01T09:00\n> to boston | to austin\nact: ask\nkeys: 1\nsilence: 1\nstate: origin =\n! x\n"
)
WORDING = """title: &a Line
phrases:
  greet: "Hello{% for n in range(2) %} {{ twice(n) }}{% endfor %} {{ '%d' % 3 }} {{ [1, 2][0] }}."
  twice(n): >
    {{ n * 2 }}
"""

PARSERS = {
    "JSGF": Parser("entities.jsgf", GRAMMAR, _grammar),
    "tags": Parser(
        "tag",
        'hour=$, minute+=30, half="pm"',
        _of_text(lambda tag: (parse_tag(tag), apply_tag(tag, None, 7))),
        ValueError,
    ),
    "slot patterns": Parser(
        "slot",
        "^ !not from|@place=x? ... <city> airport? $",
        _of_text(lambda text: parse_pattern(text, {}, {})),
        ValueError,
    ),
    "intent patterns": Parser(
        "intent",
        "(book|get) [me] a <seat> $city",
        _of_text(lambda text: expand(text, {"seat": "(seat|ticket)"})),
        ValueError,
    ),
    "typed English": Parser("english", TYPED, _of_text(lambda text: _normaliser("en").words(text))),
    "typed French": Parser(
        "french", f"l'aller à 7h30 le 1er {TYPED}", _of_text(lambda text: _normaliser("fr").words(text))
    ),
    "markup": Parser(
        "markup", "{D well } [ to + {F uh } from ] boston <noise> / {C and } then -/", _of_text(read_markup)
    ),
    "hours": Parser(
        "hours",
        "Mon-Fri 09:00-17:00, Sat 22:00-02:00",
        _of_text(
            lambda text: OperatorSettings(Settings(agent_hours=text), ()).operator(datetime(2027, 3, 1))
        ),
    ),
    "pronunciations": Parser(
        "pronounce",
        "Spokane=Spo can; St. X=Saint",
        _of_text(lambda text: Respeller(text, {})("Spokane, St. X")),
    ),
    "dialog scripts": Parser(
        "script.txt", SCRIPT, lambda path: run_script(_service(path.parent).agent, path, set()), cost=20
    ),
    "wording": Parser("wording.yaml", WORDING, _wording),
    "SQL rules": Parser(
        "sql.yaml",
        (SHIPPED / "restaurants" / "sql.yaml").read_bytes(),
        lambda path: read_spec([path], SqlRules),
    ),
    "dialog rules": Parser(
        "dialog.yaml", (SHIPPED / "restaurants" / "dialog.yaml").read_bytes(), _domain, cost=20
    ),
    "schema": Parser(
        "schema.sql",
        "-- a\nCREATE TABLE t (a TEXT, 'b;' /* c */ INT);",
        lambda path: table_columns(path.parent),
    ),
    "CSV": Parser("menu.csv", TABLE, _table, cost=5),
    "workbook": Parser("menu.xlsx", SHEET, lambda path: tidy(read_sheet(path)), pack=workbook),
    "workbook's archive": Parser("book.xlsx", workbook(SHEET.encode()), read_sheet),
    "batch": Parser(
        "batch.jsonl",
        '{"id": 1, "nbest": [["to boston tomorrow", -1.5]], "today": "2027-03-01", "session": "a"}\n',
        _batch,
        cost=2,
    ),
    "labelled lines": Parser("labels.jsonl", LABELLED, read_for_training),
    "labelled table": Parser(
        "labels.csv", "text,intents,tags\nto boston,request(flight),O B-city\n", read_for_training
    ),
    "Rasa": Parser("nlu.yml", RASA, read_for_training),
    **{
        kind: Parser(f"sound.{kind.lower()}", recording(kind), read_audio)
        for kind in ("WAV", "FLAC", "OGG", "MP3")
    },
    "model's words": Parser(
        "Gr.fst",
        _symbols(b"<eps>", b"boston"),
        lambda path: read_vocabulary(path, path.with_name("words.txt")),
    ),
    "browser": Parser(
        "browser", '{"type": "text", "text": "to boston"}', _of_text(browser.read_message), LineError
    ),
    "Twilio": Parser(
        "twilio",
        '{"event": "media", "media": {"track": "inbound", "timestamp": "5", "payload": "//8="}}',
        _of_text(twilio.read_message),
        LineError,
    ),
    "AudioSocket": Parser("frame", b"\x12" + bytes(range(40)), _frame),
    "vosk-server": Parser(
        "vosk",
        '{"config": {"sample_rate": 8000, "phrase_list": ["to"], "max_alternatives": 2}}',
        _of_text(_vosk),
        ValueError,
    ),
    "configuration": Parser(
        "serve.toml",
        'port = 8080\ntoday = 2027-03-01\nallow-host = ["a"]\nrecord = true\n',
        lambda path: read_config(path, serve),
    ),
    "database URL": Parser(
        "url",
        "postgresql://me:pw@[::1]:5432/calls?sslmode=require",
        _of_text(lambda text: shown_name(database_url(text))),
    ),
    "peers": Parser("peers", "127.0.0.0/8 ::1", _of_text(lambda text: read_peers(text.split(" ")))),
}
