"""Reads any source of rows. In a folder with no line.yaml, `data/source.yaml` names the one to follow."""

from pathlib import Path

from callframe.db.urls import database_url
from callframe.domain.cell_notation import CellStyle
from callframe.domain.files import read_spec
from callframe.domain.watch import SOURCE_FILE
from callframe.errors import CallframeError
from callframe.tables.reading.databases import read_database
from callframe.tables.reading.grid import Sheet, read_sheet
from callframe.util.cache import content_key

EVERY_TABLE = "*"
_SQLITE_START = b"SQLite format 3\0"


class SourceFile(CellStyle):
    file: str | None = None  # absolute, or relative to the data folder; None for a database
    table: str | None = None  # the sheet, or the database's table
    into: str  # the schema's table that holds the copy, or EVERY_TABLE
    digests: list[str] = []  # of the file and of its copy, when the copy was made


def read_source(data: Path) -> SourceFile | None:
    return read_spec([data / SOURCE_FILE], SourceFile) if (data / SOURCE_FILE).is_file() else None


def source_file(origin: str) -> Path | None:
    """None for a database on a server."""
    url = database_url(origin)
    return Path(str(url.database)).resolve() if url.get_backend_name() == "sqlite" else None


def read_table(origin: str, name: str | None, preferred: str | None = None) -> Sheet:
    """From a CSV file, a workbook, an SQLite file or a database's URL.

    Without a name, a database gives the `preferred` table if it has it.
    """
    if is_database(origin):
        return read_database(origin, name, preferred)
    return read_sheet(Path(origin).expanduser(), name, "--table chooses another", visible_only=True)


def is_database(origin: str) -> bool:
    if "://" in origin:
        return True
    path = Path(origin).expanduser()
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_START)) == _SQLITE_START
    except OSError as error:
        raise CallframeError(f"cannot read {path}: {error.strerror}") from error


def current_file(source: SourceFile, copy: Path) -> Path:
    """The original once it has changed, and otherwise the copy, with any edits of its own."""
    original = copy.parent / source.file if source.file else None
    if not original or not original.is_file() or content_key(original) in source.digests:
        return copy
    if content_key(copy) not in source.digests:
        raise CallframeError(
            f"both {original} and its copy {copy} have changed: to keep the original's rows, "
            f"run `callframe new {copy.parent.parent} --refresh`; to keep the copy's, "
            f"remove `file` from {copy.parent / SOURCE_FILE}"
        )
    return original
