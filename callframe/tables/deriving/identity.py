"""Derives what `identify` in line.yaml asks for: the facts, their records, and the wording."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal, cast, get_args

from callframe.db.caller_records import write_records
from callframe.domain.cell_notation import CellStyle, notation
from callframe.domain.files import KeyPath, mistake
from callframe.domain.folder import LINE_FILE, PARTS, Folder
from callframe.domain.line_file import IdentifyEntry, LineFile
from callframe.errors import DomainError
from callframe.slu.identity.facts import Fact
from callframe.slu.identity.kinds import open_fact
from callframe.slu.identity.records import (
    PART,
    RECORDS_FILE,
    SPEC_FILE,
    CallerRecord,
    FactKind,
    FactSpec,
    IdentitySpec,
)
from callframe.slu.identity.words import AnswerReader
from callframe.tables.deriving.copies import replace_text
from callframe.tables.deriving.findings import Findings
from callframe.tables.deriving.identity_columns import (
    NAME,
    FactColumn,
    IdentifyError,
    fact_columns,
    read_fact_words,
)
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.own_questions import own_variables
from callframe.tables.deriving.plan import CALLER
from callframe.tables.deriving.templates import write_part
from callframe.tables.deriving.vocabulary import finds, header_words
from callframe.tables.reading.columns import read_column
from callframe.tables.reading.dates import date_orders, read_date
from callframe.tables.reading.grid import Sheet, column_key

MOSTLY = 0.9
SAMPLE = 1000
MAX_CHANCE = 0.05  # that two records have the same value, for a fact that tells them apart
MIN_FACTS = 2


@dataclass(frozen=True)
class _FactOnFile:
    fact: Fact
    label: str
    values: list[str]  # one for each row


def derive_identity(target: Path, folder: Folder, line: LineFile, plan: LinePlan) -> Findings:
    """It comes after the line's other parts, since with none of those every caller is asked at once."""
    assert line.identify
    own = line.identify.table
    try:
        deriver = _IdentityDeriver(folder, line, line.identify, plan.sheets[own])
    except IdentifyError as error:
        raise mistake([folder.root / LINE_FILE], ["identify", error.key], str(error)) from error
    closed = [one.table for one in plan.plans.values() if one.private]
    parts = {part.name for part in target.glob(f"{PARTS}/*")} - {"related"}
    is_public = bool(line.has_faq or parts) or not all(one.private for one in plan.tables.values())
    variables = own_variables(plan, own, read_fact_words(folder.language)) | {
        "forms": [f"form_{name}" for name, form in line.collect.items() if not form.items]
        + ["book"] * bool(line.book),
        "takes_orders": any(form.items for form in line.collect.values()),
    }
    deriver.write(target, list(map(str, plan.plans[own].keys[CALLER])), closed, not is_public, variables)
    return deriver.findings()


class _IdentityDeriver:
    def __init__(self, folder: Folder, line: LineFile, entry: IdentifyEntry, sheet: Sheet) -> None:
        self._folder, self._line, self._entry, self._sheet = folder, line, entry, sheet
        self._words, self._reader = read_fact_words(folder.language), AnswerReader(folder)
        self._style: CellStyle = line.tables[entry.table]
        columns = fact_columns(sheet, entry.by, folder.language)
        names = {column_key(column.name): column.name for column in columns}
        self._kinds = {names.get(column_key(name)): kind for name, kind in entry.kinds.items()}
        if None in self._kinds:
            raise IdentifyError("kinds", f"`kinds` is only for the columns under `by`: {', '.join(entry.by)}")
        if wrong := set(entry.kinds.values()).difference(get_args(FactKind)):
            raise IdentifyError(
                "kinds", f"there is no kind {min(wrong)!r}: there are {', '.join(get_args(FactKind))}"
            )
        self._first_is_fact = any(sheet.header[0] in column.headers for column in columns)
        self._facts = [self._on_file(column) for column in columns]
        named = (
            one.cells for one, own in zip(columns, self._facts, strict=True) if own.fact.spec.kind == "name"
        )
        self._names = [" ".join(cell.split(", ", 1)[::-1]) for cell in next(named, [""] * len(sheet.rows))]
        self._caller_id = entry.caller_id and names.get(column_key(entry.caller_id))
        phones = [one.fact.spec.column for one in self._facts if one.fact.spec.kind == "phone"]
        if entry.caller_id and self._caller_id not in phones:
            raise IdentifyError(
                "caller_id", "`caller_id` must name a column of phone numbers that is under `by`"
            )
        if self._caller_id and len(self._telling()) < MIN_FACTS:
            problem = f"anybody can forge a caller ID, so `by` needs {MIN_FACTS} good facts besides it"
            raise IdentifyError("caller_id", problem)

    def write(
        self, target: Path, keys: Sequence[str], closed: Sequence[str], at_once: bool, own: dict[str, Any]
    ) -> None:
        specs = [one.fact.spec for one in self._facts]
        variables = own | {
            "at_once": at_once,
            "proofs": [
                " ".join(header_words(words))
                for one in self._facts
                for words in (one.label, one.fact.spec.column, *[NAME] * (one.fact.spec.kind == "name"))
            ],
            "labels": {one.fact.spec.column: one.label for one in self._facts},
            "kinds": {spec.column: spec.kind for spec in specs},
            "orders": {spec.column: spec.order or "dmy" for spec in specs},
        }
        write_part(target, PART, self._folder.language, variables)
        spec = IdentitySpec(
            facts=specs,
            closed=list(closed),
            caller_id=self._caller_id,
            at_once=at_once,
            first_is_fact=self._first_is_fact,
        )
        replace_text(target / PARTS / PART / SPEC_FILE, spec.model_dump_json())
        firsts = [
            re.sub(r"(?<=\d)\.0$", "", cell) for cell in self._sheet.column(0)
        ]  # as some exports have it
        values = zip(*(one.values for one in self._facts), strict=True)
        records = [CallerRecord(*own) for own in zip(keys, firsts, values, self._names, strict=True)]
        write_records(target / PARTS / PART / RECORDS_FILE, [one.fact for one in self._facts], records)

    def findings(self) -> Findings:
        found, telling = Findings(), self._telling()
        if len(telling) < MIN_FACTS:
            shared = [one.fact.spec.column for one in self._facts if one not in telling]
            why = f"Many records have the same {' or '.join(shared)}" if shared else "One fact can be guessed"
            problem = f"these facts cannot prove who is calling. {why}: name {MIN_FACTS} that few share"
            found.mistakes.append(str(self._mistake(["by"], problem)))
        found.notes += (str(self._mistake(["by"], note)) for note in self._notes())
        return found

    def _notes(self) -> Iterator[str]:
        rows = list(zip(*(one.values for one in self._facts), strict=True))
        counts = Counter(row for row in rows if all(row))
        for one in self._facts:
            spec = one.fact.spec
            if lacking := one.values.count(""):
                yield f"rows with no {spec.column} that can be read identify nobody: {lacking:,} of them"
            if spec.kind == "date" and not spec.order:
                yield "the line cannot tell whether 01 02 1990 is in January: give the table a `date_order`"
        if self._first_is_fact:
            yield "the first column is a fact, so the store will not say who called: put another first"
        if twins := sum(count for count in counts.values() if count > 1):
            yield f"rows with the same facts as another identify nobody: {twins:,} of them"

    def _telling(self) -> list[_FactOnFile]:
        """The facts that few records share."""

        def chance(values: list[str]) -> float:
            counts = Counter(filter(None, values))
            pairs = counts.total() * (counts.total() - 1)
            return (
                sum(count * (count - 1) for count in counts.values()) / pairs if pairs else float(not counts)
            )

        most = max(MAX_CHANCE, 1 / max(len(self._sheet.rows), 1))  # a small table may hold one family
        proving = (one for one in self._facts if one.fact.spec.column != self._caller_id)
        return [one for one in proving if chance(one.values) <= most]

    def _on_file(self, column: FactColumn) -> _FactOnFile:
        cells, words = column.cells, " ".join(header_words(column.written))
        kind = cast(FactKind, self._kinds.get(column.name) or self._kind(column))
        spec = FactSpec(
            column=column.name,
            kind=kind,
            prefix=self._prefix(cells) if kind == "code" else "",
            order=self._order(cells) if kind == "date" else None,
        )
        if kind == "date":
            read = read_column(
                self._sheet, self._sheet.header.index(column.headers[0]), "DATE TEXT", self._style
            )
            cells = [str(read.of[cell] or "") for cell in cells]
            if self._words.labels.get(words, words) == self._words.labels["dob"]:
                cells = list(map(_in_the_past, cells))
        *named, last = words.split() or [""]
        if last in self._words.key_words and kind in self._words.key_label:
            words = " ".join([*named, self._words.key_label[kind]])
        fact = open_fact(spec, self._reader)
        on_file = cache(fact.on_file)
        values = [
            "" if cell.lower() in ("", *notation().empty) and kind != "name" else on_file(cell)
            for cell in cells
        ]
        if kind in ("number", "code") and (lengths := set(map(len, values)) - {0}):
            fact = open_fact(spec.model_copy(update={"lengths": (min(lengths), max(lengths))}), self._reader)
        return _FactOnFile(fact, self._words.labels.get(words, words), values)

    def _prefix(self, cells: list[str]) -> str:
        """The letters before the first digit, where every code has the same."""
        parts = [re.split(r"\d", "".join(self._reader.plain(cell)), maxsplit=1) for cell in cells if cell]
        letters = {part[0] if part[1:] else "" for part in parts}
        return letters.pop() if len(letters) == 1 else ""

    def _kind(self, column: FactColumn) -> FactKind:
        for kind, pattern in self._words.headers.items():
            if finds(pattern, column.written):
                return kind
        cells = [cell for cell in column.cells if cell][:SAMPLE]
        tests: dict[FactKind, str] = {
            "number": r"[\d -]*\d(\.0)?",
            "email": r"\S+@\S+",
            "code": r"\S*\d\S*|[A-Z]{2,8}",
        }
        if cells and sum(map(_is_date, cells)) >= MOSTLY * len(cells):
            return "date"
        for kind, shape in tests.items():
            if sum(bool(re.fullmatch(shape, cell)) for cell in cells) >= MOSTLY * len(cells):
                return kind
        return "text"

    def _order(self, cells: list[str]) -> Literal["dmy", "mdy"] | None:
        """Of a date that is said in digits: as the table writes them, or as is done where callers live."""
        if self._style.date_order:
            return self._style.date_order
        if len(shown := date_orders(cells[:SAMPLE])) == 1:
            return "dmy" if "dmy" in shown else "mdy"
        if zone := self._line.timezone:
            return "mdy" if self._words.month_first_zones.match(zone) else "dmy"
        top = [row for _, row in self._sheet.rows[:SAMPLE]]
        located = sum(any(map(self._words.day_first_postcodes.match, row)) for row in top)
        return "dmy" if located > len(top) / 2 else None

    def _mistake(self, keys: KeyPath, problem: str) -> DomainError:
        return mistake([self._folder.root / LINE_FILE], ["identify", *keys], problem)


def _in_the_past(born: str) -> str:
    """A year of two digits is read as the nearest such, and nobody is born in the future."""
    return f"{int(born[:4]) - 100}{born[4:]}" if born[4:5] == "-" and born > str(date.today()) else born


def _is_date(cell: str) -> bool:
    try:
        return not cell.isdecimal() and bool(
            read_date(cell, "dmy" if "dmy" in date_orders([cell]) else "mdy")
        )
    except ValueError:
        return False
