"""Builds a domain's own database from its `data` folder: schema.sql, and a CSV file for each table."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from callframe.domain.cell_notation import NOTATION_FILE
from callframe.domain.files import read_text
from callframe.domain.folder import Folder
from callframe.errors import CallframeError, DomainError
from callframe.tables.csv_tables import SchemaColumn, read_rows
from callframe.tables.reading.source import SourceFile, current_file, read_source
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working

_DATABASE, _NOTES = "data.sqlite", "notes.json"
_CODE = ("tables/*.py", "tables/reading/*.py", "domain/cell_notation.py", "util/decoding.py")
_ONLY_CREATE = "a schema may only create empty tables, indexes and views"
_TABLE_FILE = re.compile(r"([^.~].*)\.csv(?:\.gz)?", re.IGNORECASE)  # not an editor's hidden or lock file
_COMMENT = r"--[^\n]*|/\*.*?(?:\*/|\Z)"
_STATEMENT = re.compile(rf"""(?:\s|{_COMMENT})*+((?:{_COMMENT}|'[^']*'?|"[^"]*"?|[^;])*+)""", re.DOTALL)
_ALLOWED = {
    sqlite3.SQLITE_CREATE_TABLE,
    sqlite3.SQLITE_CREATE_INDEX,
    sqlite3.SQLITE_CREATE_VIEW,
    sqlite3.SQLITE_REINDEX,  # this and the next two are steps of the first three
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
}


def embedded_database(folder: Folder) -> Path:
    return _built(folder) / _DATABASE


def data_notes(folder: Folder) -> list[str]:
    """What the database lacks of its files, such as a cell that could not be read, with file and line."""
    return list(json.loads((_built(folder) / _NOTES).read_text(encoding="utf-8")))


def table_columns(data: Path) -> dict[str, list[SchemaColumn]]:
    """The columns that each table's file must hold."""
    with closing(sqlite3.connect(":memory:")) as database:
        return {table: _columns(database, table) for table in _create_tables(database, data / "schema.sql")}


def _built(folder: Folder) -> Path:
    data = folder.root / "data"
    schema = data / "schema.sql"
    if not schema.is_file():
        raise CallframeError(f"the domain has no database of its own (no {schema}): give --db FILE or URL")
    try:
        files, source = _table_files(data), read_source(data)
        if source and (copy := files.get(source.into)):
            files[source.into] = current_file(source, copy)
            if files[source.into] == copy and content_key(copy) in source.digests:
                source = SourceFile(into=source.into)  # as it was copied, it is in no style but the plain one
        parts = [part for table, path in files.items() for part in (table, path)]
        settings = [source.model_dump_json(), *map(str, files.values())] if source else []
        key = content_key(code_key(*_CODE), NOTATION_FILE, schema, *parts, *settings)
    except OSError as error:
        raise CallframeError(f"cannot read {error.filename}: {error.strerror}") from error
    return cached_folder("databases", key, lambda built: _build(built, schema, files, source))


def _table_files(data: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(data.iterdir()):
        if name := _TABLE_FILE.fullmatch(path.name):
            first = files.setdefault(name[1].lower(), path)
            if first != path:
                raise DomainError(path, 1, f"{first.name} holds the same table; keep one of the two")
    return files


def _build(built: Path, schema: Path, files: dict[str, Path], source: SourceFile | None) -> None:
    target, notes = built / _DATABASE, []
    with working("Building the database"), closing(sqlite3.connect(target, isolation_level=None)) as database:
        database.execute("BEGIN")
        tables = _create_tables(database, schema)
        for table, path in files.items():
            if table not in tables:
                raise DomainError(path, 1, f"{schema.name} has no table {table}")
        for table, line in tables.items():
            if table not in files:
                raise DomainError(schema, line, f"the table {table} has no file {table}.csv")
            notes += _fill(database, table, files[table], source if source and source.into == table else None)
        database.execute("ANALYZE")
        database.execute("COMMIT")
    (built / _NOTES).write_text(json.dumps(list(map(str, notes))), encoding="utf-8")


def _create_tables(database: sqlite3.Connection, schema: Path) -> dict[str, int]:
    """Runs the schema, and gives the line that creates each table."""
    tables: dict[str, int] = {}
    text, line, counted = read_text(schema), 1, 0

    def authorise(action: int, name: str | None, _: object, place: str | None, _trigger: object) -> int:
        if action == sqlite3.SQLITE_CREATE_TABLE and name and name != "sqlite_sequence":
            tables.setdefault(name.lower(), line)
        cataloguing = action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE) and name == "sqlite_master"
        allowed = (action in _ALLOWED or cataloguing) and place != "temp"
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    database.set_authorizer(authorise)
    for statement in _STATEMENT.finditer(text):
        line += text.count("\n", counted, statement.start(1))
        counted = statement.start(1)
        try:
            if statement[1]:
                # VACUUM, for one, asks the authoriser nothing before it starts.
                if not statement[1].upper().startswith("CREATE"):
                    raise DomainError(schema, line, _ONLY_CREATE)
                database.execute(statement[1])
        except (sqlite3.Error, ValueError) as error:
            refused = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_AUTH
            raise DomainError(
                schema, line, _ONLY_CREATE if refused else " ".join(str(error).split())
            ) from error
    database.set_authorizer(None)
    for table, line in tables.items():
        try:
            _columns(database, table)
        except sqlite3.Error as error:
            raise DomainError(schema, line, f"the columns of {table} cannot be read") from error
    return tables


def _columns(database: sqlite3.Connection, table: str) -> list[SchemaColumn]:
    described = database.execute("SELECT name, type, pk > 0 FROM pragma_table_info(?)", [table])
    return [SchemaColumn(*column) for column in described]


def _fill(
    database: sqlite3.Connection, table: str, path: Path, source: SourceFile | None
) -> list[DomainError]:
    columns = _columns(database, table)
    quoted = table.replace('"', '""')
    insert = f'INSERT INTO "{quoted}" VALUES ({", ".join("?" * len(columns))})'
    rows, notes = read_rows(path, columns, source)
    for line, values in rows:
        try:
            database.execute(insert, values)
        except sqlite3.Error as error:
            raise DomainError(path, line, " ".join(str(error).split())) from error
    return notes
