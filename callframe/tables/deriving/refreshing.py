"""Copies a folder's rows from their source again, and leaves the rest as its owner has it."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from callframe.domain.cell_notation import CellStyle
from callframe.domain.files import read_text
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import LineFile, Source, read_line
from callframe.domain.watch import SOURCE_FILE
from callframe.errors import CallframeError
from callframe.tables.csv_tables import served_rows
from callframe.tables.deriving.choices import ListedTable
from callframe.tables.deriving.copies import (
    FAQ_COPY,
    FEED_COPY,
    copy_path,
    csv_text,
    replace_text,
    write_copy,
)
from callframe.tables.deriving.several import copied_headers, plan_listed
from callframe.tables.deriving.sources import Sources, SourceSheet, read_sources
from callframe.tables.deriving.templates import to_yaml
from callframe.tables.deriving.timetable import read_timetable
from callframe.tables.deriving.transit import ReadFeed, keep_feed
from callframe.tables.faq import COLUMNS, faq_sheet
from callframe.tables.reading.databases import open_database
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import is_database, read_source, read_table, source_file
from callframe.tables.schema import table_columns
from callframe.transit.feed import is_feed
from callframe.util.cache import content_key

_NEEDS_URL = "give the database's URL again with --from: it is not kept, as it may hold a password"
_SOURCE_HEADING = "# Where the rows came from. While `file` exists, changes to it are picked up.\n"


class Refreshed(NamedTuple):
    tables: list[Sheet]
    faq: Sheet | None
    notes: list[str]
    has_feed: bool = False


def refresh_folder(
    root: Path,
    origins: Sequence[str] = (),
    table: str | None = None,
    style: CellStyle | None = None,
    language: str = "en",
) -> Refreshed:
    """An origin takes the place of the one recorded."""
    changes = (style or CellStyle()).model_dump(exclude_none=True) | ({"table": table} if table else {})
    if (root / LINE_FILE).is_file():
        return _refresh_line(root, origins, changes, language)
    if len(origins) > 1:
        raise CallframeError(f"{root} has one table and no {LINE_FILE}, so give --from once")
    sheet = _refresh_written_out(root, next(iter(origins), None), changes)
    return Refreshed([sheet], None, list(map(str, sheet.notes)))


class _Copy(NamedTuple):
    name: str
    origin: str
    sheet: Sheet
    headers: list[str]  # of the columns that are on


def _refresh_line(root: Path, origins: Sequence[str], changes: dict[str, Any], language: str) -> Refreshed:
    line = read_line(root)
    feeds = [Path(origin).expanduser() for origin in origins if is_feed(Path(origin).expanduser())]
    if line.transit and (feeds or not origins):
        notes = _refresh_feed(
            root, feeds or [line.transit.original(root) or copy_path(root, FEED_COPY)], language
        )
        origins = [origin for origin in origins if Path(origin).expanduser() not in feeds]
        rest = (
            _refresh_tables(root, read_line(root), origins, changes, language)
            if origins or not feeds
            else None
        )
        return Refreshed(
            [], rest.faq if rest else None, [*notes, *(rest.notes if rest else ())], has_feed=True
        )
    if feeds:
        raise CallframeError(f"{root} is no transit line: give {feeds[0].name} a new folder")
    return _refresh_tables(root, line, origins, changes, language)


def _refresh_feed(root: Path, feeds: list[Path], language: str) -> list[str]:
    """The feed is read first, so that a bad one replaces nothing."""
    if feeds[1:]:
        raise CallframeError("a line can have only one feed: merge them, or write a line for each")
    notes, keys = ReadFeed(feeds[0], language).notes, keep_feed(feeds[0], root, root)
    with _editing(root) as document:
        entry = document["transit"] = document["transit"] if isinstance(document["transit"], dict) else {}
        entry.update(keys)
        if "copied" not in keys:
            entry.pop("copied", None)
    return notes


def _refresh_tables(
    root: Path, line: LineFile, origins: Sequence[str], changes: dict[str, Any], language: str
) -> Refreshed:
    if len(line.tables) > 1 and "table" in changes:
        raise CallframeError(f"this line has several tables, so give each its `table` in {LINE_FILE}")
    tables = {name: entry.model_copy(update=changes) for name, entry in line.tables.items()}
    line = line.model_copy(update={"tables": tables})
    sources, questions = _given(origins, line, language) if origins else Sources({}, None)
    if not origins or (sources and line.is_related):
        needed = (name for name, entry in tables.items() if entry.open is not False or entry.copied)
        sources |= {name: _recorded(root, tables[name], name) for name in needed if name not in sources}
    if line.faq and not origins:
        questions = _recorded(root, line.faq, None)
    copies, notes = _copies(root, line, sources, language) if sources else ([], [])
    faq = faq_sheet(questions.sheet) if questions else None
    sheets = [copy.sheet for copy in copies]
    if questions and faq:
        copies.append(_Copy(FAQ_COPY, questions.origin, faq, list(COLUMNS)))
        notes += map(str, faq.notes)
    with _editing(root) as document:
        _write(root, document, copies, changes)
    return Refreshed(sheets, faq, notes)


def _copies(
    root: Path, line: LineFile, sources: dict[str, SourceSheet], language: str
) -> tuple[list[_Copy], list[str]]:
    """With what their owner should be told."""
    if line.is_related:
        sheets = {name: source.sheet for name, source in sources.items()}
        plan, findings = plan_listed(root, line, sheets, (), language)
        kept = ((name, copied_headers(plan, name, line.identify, language)) for name in sheets)
        copies = [
            _Copy(name, sources[name].origin, plan.sheets[name], headers) for name, headers in kept if headers
        ]
        return copies, [*findings.mistakes, *findings.notes]
    ((name, entry),) = line.tables.items()
    listed = ListedTable(root, name, entry, sources[name].sheet, is_copy=False)
    sheet = listed.visible() if entry.like else listed.sheet
    if entry.like:
        headers = [column.name for column in read_timetable(sheet, entry).columns.values()]
    else:
        headers = [column.header for column in listed.plan(language).columns]
    notes = [*listed.findings.mistakes, *listed.findings.notes, *map(str, sheet.notes)]
    return [_Copy(name, sources[name].origin, sheet, headers)], notes


def _given(origins: Sequence[str], line: LineFile, language: str) -> Sources:
    """Each listed table that these sources have. A line's only table may come from a file of any name."""
    found, faq = dict[str, SourceSheet](), None
    for origin in origins:
        own = {}
        if is_database(origin):
            with open_database(origin) as database:
                names = {name: database.find(entry.table or name) for name, entry in line.tables.items()}
                own = {
                    name: SourceSheet(origin, tidy(database.sheet(one))) for name, one in names.items() if one
                }
        if not own:
            only = next(iter(line.tables.items())) if len(line.tables) == 1 else None
            wanted = [only[1].table] if only and only[1].table else []
            own, questions = read_sources([origin], wanted, language)
            own = {only[0]: next(iter(own.values()))} if only and len(own) == 1 else own
            faq = questions or faq
        if unlisted := [source for name, source in own.items() if name not in line.tables]:
            name = unlisted[0].sheet.path.name
            raise CallframeError(
                f"{name} is no FAQ, nor one of this line's tables: to add it, list it in {LINE_FILE}"
            )
        found |= own
    return Sources(found, faq)


def _recorded(root: Path, source: Source, name: str | None) -> SourceSheet:
    if not source.origin:
        raise CallframeError(_NEEDS_URL)
    origin = str(source.original(root))
    return SourceSheet(origin, tidy(read_table(origin, source.table, name)))


@contextmanager
def _editing(root: Path) -> Iterator[Any]:
    """line.yaml keeps its comments and its layout."""
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = 4096, True
    document = yaml.load(read_text(root / LINE_FILE))
    yield document
    yaml.dump(document, text := io.StringIO())
    replace_text(root / LINE_FILE, text.getvalue())


def _write(root: Path, document: Any, copies: list[_Copy], changes: dict[str, Any]) -> None:
    for name, origin, sheet, headers in copies:
        holder = document if name == FAQ_COPY else document["tables"]
        key, file = (
            "faq" if name == FAQ_COPY else next(one for one in holder if str(one) == name),
            source_file(origin),
        )
        entry = holder[key] = holder[key] if isinstance(holder.get(key), dict) else {}
        entry.update(({"table": sheet.name} if sheet.name else {}) | ({} if name == FAQ_COPY else changes))
        if file and file.is_relative_to(root.resolve()):
            entry["from"] = file.relative_to(root.resolve()).as_posix()
            entry.pop("copied", None)
            continue
        if not file:
            entry.pop("from", None)
        elif (root / Path(entry.get("from") or "").expanduser()).resolve() != file:
            entry["from"] = str(file)
        entry["copied"] = write_copy(copy_path(root, name), sheet, headers, file)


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
