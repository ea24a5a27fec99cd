"""Builds a domain's own database from its `data` folder: schema.sql, and a CSV file for each table."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from callframe.domain.cell_notation import NOTATION_FILE
from callframe.domain.folder import Folder
from callframe.errors import CallframeError, DomainError
from callframe.tables.csv_tables import read_rows
from callframe.tables.deriving.copies import READY_DATABASE
from callframe.tables.deriving.derived import with_derived
from callframe.tables.deriving.findings import read_findings
from callframe.tables.reading.source import EVERY_TABLE, SourceFile, current_file, read_source
from callframe.tables.schema import columns_of, create_tables
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working

_DATABASE, _NOTES = "data.sqlite", "notes.json"
_CODE = (
    "tables/*.py",
    "tables/reading/*.py",
    "domain/hours/*.py",
    "domain/cell_notation.py",
    "util/decoding.py",
)
_TABLE_FILE = re.compile(r"([^.~].*)\.csv(?:\.gz)?", re.IGNORECASE)  # not an editor's hidden or lock file


@dataclass(frozen=True)
class _DataFolder:
    schema: Path
    files: dict[str, Path]  # by table
    source: SourceFile | None
    has_copies: bool  # of a line's sources, which are no tables of this schema


def embedded_database(folder: Folder) -> Path:
    return _built(with_derived(folder)) / _DATABASE


def data_notes(folder: Folder) -> list[str]:
    """What the database lacks of its files, such as a cell that could not be read, with file and line."""
    folder = with_derived(folder)
    built = json.loads((_built(folder) / _NOTES).read_text(encoding="utf-8"))
    return [*read_findings(folder).notes, *built]


def _built(folder: Folder) -> Path:
    schemas = [path for layer in folder.layers if (path := layer / "data" / "schema.sql").is_file()]
    ready = [
        path
        for layer in folder.layers
        if layer == folder.derived and (path := layer / READY_DATABASE).is_file()
    ]
    if not schemas and not ready:
        wanted = folder.root / "data" / "schema.sql"
        raise CallframeError(f"the domain has no database of its own (no {wanted}): give --db FILE or URL")
    try:
        folders = [_data_folder(schema, bool(ready) or schema is not schemas[0]) for schema in schemas]
        parts = [part for data in folders for part in _key_parts(data)]
        key = content_key(code_key(*_CODE), NOTATION_FILE, *parts, *ready)
    except OSError as error:
        raise CallframeError(f"cannot read {error.filename}: {error.strerror}") from error
    return cached_folder("databases", key, lambda built: _build(built, folders, ready))


def _data_folder(schema: Path, has_copies: bool) -> _DataFolder:
    files, source = _table_files(schema.parent), read_source(schema.parent)
    if source and (copy := files.get(source.into)):
        files[source.into] = current_file(source, copy)
        if files[source.into] == copy and content_key(copy) in source.digests:
            source = SourceFile(into=source.into)  # as it was copied, it is in no style but the plain one
    return _DataFolder(schema, files, source, has_copies)


def _key_parts(data: _DataFolder) -> list[str | Path]:
    settings = [data.source.model_dump_json(), *map(str, data.files.values())] if data.source else []
    return [data.schema, *data.files, *data.files.values(), *settings]


def _table_files(data: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(data.iterdir()):
        if name := _TABLE_FILE.fullmatch(path.name):
            first = files.setdefault(name[1].lower(), path)
            if first != path:
                raise DomainError(path, 1, f"{first.name} holds the same table; keep one of the two")
    return files


def _build(built: Path, folders: list[_DataFolder], ready: list[Path]) -> None:
    target = built / _DATABASE
    for path in ready:
        shutil.copyfile(path, target)
    with working("Building the database"), closing(sqlite3.connect(target, isolation_level=None)) as database:
        database.execute("BEGIN")
        notes = [note for data in folders for note in _add_tables(database, data)]
        database.execute("ANALYZE")
        database.execute("COMMIT")
    (built / _NOTES).write_text(json.dumps(list(map(str, notes))), encoding="utf-8")


def _add_tables(database: sqlite3.Connection, data: _DataFolder) -> list[DomainError]:
    tables, source, notes = create_tables(database, data.schema), data.source, []
    for table, path in data.files.items():
        if table not in tables and not data.has_copies:
            raise DomainError(path, 1, f"{data.schema.name} has no table {table}")
    for table, line in tables.items():
        if table not in data.files:
            raise DomainError(data.schema, line, f"the table {table} has no file {table}.csv")
        own = source if source and source.into in (table, EVERY_TABLE) else None
        notes += _fill(database, table, data.files[table], own)
    return notes


def _fill(
    database: sqlite3.Connection, table: str, path: Path, source: SourceFile | None
) -> list[DomainError]:
    columns = columns_of(database, table)
    quoted = table.replace('"', '""')
    insert = f'INSERT INTO "{quoted}" VALUES ({", ".join("?" * len(columns))})'
    rows, notes = read_rows(path, columns, source)
    for line, values in rows:
        try:
            database.execute(insert, values)
        except sqlite3.Error as error:
            raise DomainError(path, line, " ".join(str(error).split())) from error
    return notes
