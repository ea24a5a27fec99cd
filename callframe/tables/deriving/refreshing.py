"""Copies a folder's rows from their source again, and leaves the rest as its owner has it."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from callframe.domain.cell_notation import CellStyle
from callframe.domain.files import read_text
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import Source, TableEntry, read_line
from callframe.domain.watch import SOURCE_FILE
from callframe.errors import CallframeError
from callframe.tables.csv_tables import served_rows
from callframe.tables.deriving.choices import ListedTable
from callframe.tables.deriving.copies import FAQ_COPY, copy_path, csv_text, replace_text, write_copy
from callframe.tables.deriving.faq import is_faq, read_faq
from callframe.tables.deriving.templates import to_yaml
from callframe.tables.deriving.timetable import read_timetable
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import read_source, read_table, source_file
from callframe.tables.schema import table_columns
from callframe.util.cache import content_key

_NEEDS_URL = "give the database's URL again with --from: it is not kept, as it may hold a password"
_SOURCE_HEADING = "# Where the rows came from. While `file` exists, changes to it are picked up.\n"


def refresh_folder(
    root: Path,
    origins: Sequence[str] = (),
    table: str | None = None,
    style: CellStyle | None = None,
    language: str = "en",
) -> tuple[int, list[str]]:
    """How many rows were read, and the notes on them. An origin takes the place of the one recorded."""
    changes = (style or CellStyle()).model_dump(exclude_none=True) | ({"table": table} if table else {})
    if (root / LINE_FILE).is_file():
        return _refresh_line(root, origins, changes, language)
    if len(origins) > 1:
        raise CallframeError(f"{root} has one table and no {LINE_FILE}, so give --from once")
    sheet = _refresh_written_out(root, next(iter(origins), None), changes)
    return len(sheet.rows), list(map(str, sheet.notes))


def _refresh_line(
    root: Path, origins: Sequence[str], changes: dict[str, Any], language: str
) -> tuple[int, list[str]]:
    line, yaml = read_line(root), YAML()
    yaml.width, yaml.preserve_quotes = 4096, True
    document = yaml.load(read_text(root / LINE_FILE))
    sources: dict[str, Source] = {
        name: entry.model_copy(update=changes) for name, entry in line.tables.items()
    }
    sources |= {FAQ_COPY: line.faq} if line.faq else {}
    copies, notes = [], list[str]()
    for name, (origin, sheet) in _read_sources(root, sources, origins).items():
        source = sources[name]
        if not isinstance(source, TableEntry):
            sheet = read_faq(sheet)
            headers = sheet.header
        else:
            listed = ListedTable(root, name, source, sheet, is_copy=False)
            if source.like:
                sheet = listed.visible()
                headers = [column.name for column in read_timetable(sheet, source).columns.values()]
            else:
                sheet, headers = listed.sheet, [column.header for column in listed.plan(language).columns]
            notes += [*listed.findings.mistakes, *listed.findings.notes]
        notes += map(str, sheet.notes)
        copies.append((name, source_file(origin), sheet, headers))
    for name, file, sheet, headers in copies:
        holder, key = (document, "faq") if name == FAQ_COPY else (document["tables"], _key(document, name))
        entry = holder[key] = holder[key] if isinstance(holder[key], dict) else {"from": holder[key]}
        entry.update({} if name == FAQ_COPY else changes)
        recorded = sources[name].original(root)
        if not file:
            entry.pop("from", None)
        elif not recorded or file != recorded.resolve():
            entry["from"] = str(file)
        if file and file.is_relative_to(root.resolve()):
            entry.pop("copied", None)
        else:
            entry["copied"] = write_copy(copy_path(root, name), sheet, headers, file)
    yaml.dump(document, text := io.StringIO())
    replace_text(root / LINE_FILE, text.getvalue())
    return sum(len(sheet.rows) for _, _, sheet, _ in copies), notes


def _key(document: Any, name: str) -> Any:
    return next(key for key in document["tables"] if str(key) == name)


def _read_sources(
    root: Path, sources: dict[str, Source], origins: Sequence[str]
) -> dict[str, tuple[str, Sheet]]:
    """By name, those that are given, or else those that are recorded."""
    found, first = {}, next(iter(sources))
    for origin in origins:
        is_questions = FAQ_COPY in sources and (first == FAQ_COPY or is_faq(read_table(origin, None)))
        if (name := FAQ_COPY if is_questions else first) in found:
            raise CallframeError("a line can have only one table and one FAQ")
        found[name] = origin
    if not origins:
        if not all(source.origin for source in sources.values()):
            raise CallframeError(_NEEDS_URL)
        found = {name: str(source.original(root)) for name, source in sources.items()}
    return {
        name: (origin, tidy(read_table(origin, sources[name].table, preferred=name)))
        for name, origin in found.items()
    }


def _refresh_written_out(root: Path, origin: str | None, changes: dict[str, Any]) -> Sheet:
    """For a folder that holds its own schema, and names its source in data/source.yaml."""
    data = root / "data"
    if (recorded := read_source(data)) is None:
        raise CallframeError(f"{root} was not written by `callframe new`, so there is nothing to refresh")
    if not origin and not recorded.file:
        raise CallframeError(_NEEDS_URL)
    source, origin = recorded.model_copy(update=changes), origin or str(data / str(recorded.file))
    sheet = tidy(read_table(origin, source.table))
    if not (columns := table_columns(data).get(source.into)):
        raise CallframeError(f"{data / 'schema.sql'} has no table {source.into!r} for the rows")
    copy, file, rows = copy_path(root, source.into), source_file(origin), served_rows(sheet, columns, source)
    replace_text(copy, csv_text([[column.name for column in columns], *(values for _, values in rows)]))
    digests = [content_key(path) for path in (file, copy) if path]
    keys = source.model_dump() | {"file": file and str(file), "table": sheet.name, "digests": digests}
    lines = (f"{key}: {to_yaml(value)}\n" for key, value in keys.items() if value)
    replace_text(data / SOURCE_FILE, _SOURCE_HEADING + "".join(lines))
    return sheet
