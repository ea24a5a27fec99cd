"""Derives a domain's files from its line.yaml and its data, into the cache."""

import json
from dataclasses import asdict, replace
from pathlib import Path

from callframe.domain.files import mistake, read_text
from callframe.domain.folder import LINE_FILE, SHIPPED, Folder, find_folder
from callframe.domain.line_file import LineFile, Source, TableEntry, read_line
from callframe.errors import CallframeError, DomainError
from callframe.tables.deriving.choices import Findings, ListedTable
from callframe.tables.deriving.copies import (
    FAQ_COPY,
    copy_path,
    current_file,
    file_key,
    replace_text,
    write_served,
)
from callframe.tables.deriving.faq import FAQ_FILE, read_faq, write_faq, write_faq_domain
from callframe.tables.deriving.templates import render_folder
from callframe.tables.deriving.timetable import read_timetable, write_timetable
from callframe.tables.deriving.vocabulary import header_words, read_vocabulary
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import read_table
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import note

_FINDINGS = "findings.json"
_CODE = (
    "tables/**/*.py",
    "domain/*.py",
    "db/query/*.py",
    "slu/columns/spec.py",
    "util/decoding.py",
    "grammars/tables/**/*.*",
    "grammars/common/*.yaml",
    "grammars/common/*/names.yaml",
)


def open_folder(domain: str, language: str) -> Folder:
    """A shipped domain by its name, or any domain by its path, with all its files ready to read."""
    return with_derived(find_folder(domain, language))


def with_derived(folder: Folder) -> Folder:
    if folder.derived or not folder.is_line:
        return folder
    root, line = folder.root, read_line(folder.root)
    sources: dict[str, Source] = {**line.tables, **({FAQ_COPY: line.faq} if line.faq else {})}
    likes = [f"grammars/{table.like}/**/*.*" for table in line.tables.values() if table.like]
    files, parts = {}, [code_key(*_CODE, *likes), str(root), folder.language, read_text(root / LINE_FILE)]
    for name, source in sources.items():
        try:
            files[name] = current_file(root, name, source)
            parts += [str(files[name]), file_key(files[name])]
        except OSError as error:
            raise _at_source(root, name, f"cannot read {error.filename}: {error.strerror}") from error
    derived = cached_folder("lines", content_key(*parts), lambda target: _derive(target, folder, line, files))
    return replace(folder, derived=derived, timezone=line.timezone)


def read_findings(folder: Folder) -> Findings:
    if not folder.derived:
        return Findings()
    return Findings(**json.loads((folder.derived / _FINDINGS).read_text(encoding="utf-8")))


def title_of(root: Path) -> str:
    return " ".join(header_words(root.resolve().name)).capitalize()


def _derive(target: Path, folder: Folder, line: LineFile, files: dict[str, Path]) -> None:
    root, title, findings = folder.root, line.name or title_of(folder.root), Findings()
    for name, entry in line.tables.items():
        sheet = _read(root, name, entry, files[name])
        table = ListedTable(root, name, entry, sheet, files[name] != entry.original(root))
        notes = _derive_table(target, table, entry, title, folder.language)
        findings = Findings(table.findings.mistakes, [*table.findings.notes, *map(str, notes)])
    if line.faq:
        faq = read_faq(_read(root, FAQ_COPY, line.faq, files[FAQ_COPY]))
        findings.notes += map(str, faq.notes)
        if files[FAQ_COPY].resolve() != (root / FAQ_FILE).resolve():  # that one is read where it is
            write_faq(target, faq)
        if not line.tables:
            read_vocabulary(folder.language)
            write_faq_domain(target, faq, title, folder.language)
    replace_text(target / _FINDINGS, json.dumps(asdict(findings)))
    for problem in findings.mistakes:
        note(problem)


def _derive_table(
    target: Path, table: ListedTable, entry: TableEntry, title: str, language: str
) -> list[DomainError]:
    """It gives the notes on the table's cells."""
    if entry.like:
        find_folder(str(SHIPPED / entry.like), language)
        sheet = table.visible()
        write_timetable(target, entry.like, read_timetable(sheet, entry), title)
        return sheet.notes
    plan = table.plan(language)
    for name, text in render_folder(plan, title or plan.nouns[1], language):
        replace_text(target / name, text)
    write_served(copy_path(target, plan.table), [column.header for column in plan.columns], plan.rows)
    return table.sheet.notes


def _read(root: Path, name: str, source: Source, file: Path) -> Sheet:
    try:
        sheet = tidy(read_table(str(file), source.table, preferred=name))
    except DomainError:
        raise
    except CallframeError as error:
        raise _at_source(root, name, str(error)) from error
    if (original := source.original(root)) and not original.is_file():
        sheet.notes.append(
            _at_source(root, name, f"{original} is not there, so the line answers from {file}")
        )
    return sheet


def _at_source(root: Path, name: str, problem: str) -> DomainError:
    keys = ["faq"] if name == FAQ_COPY else ["tables", name]
    return mistake([root / LINE_FILE], [*keys, "from"], problem)
