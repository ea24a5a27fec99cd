"""Where uploads land: each in a folder of its own, which no domain reads unless line.yaml names the file."""

import re
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from callframe.db.store.core import utc_now
from callframe.errors import CallframeError
from callframe.studio.line.choosing import UPLOADS

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".xlsb", ".ods", ".zip", ".sqlite", ".sqlite3", ".db")
MAX_LINE_BYTES = 500_000_000  # of the uploads that a draft uses, and again of those kept for going back
MAX_NAME_CHARACTERS = 50

_OURS = re.compile(r"\d{4}-\d\d-\d\d-[\da-f]{8}")


def new_upload(root: Path, name: str) -> Path:
    """Of the name that a browser gave, only the words of its last part are kept."""
    given = Path(name.replace("\\", "/"))
    if (suffix := given.suffix.lower()) not in SUFFIXES:
        raise CallframeError(f"the file's name must end in one of {', '.join(SUFFIXES)}")
    stem = " ".join(re.findall(r"\w[\w-]*", given.stem))[:MAX_NAME_CHARACTERS].strip() or "rows"
    folder = root / UPLOADS / f"{utc_now():%Y-%m-%d}-{uuid4().hex[:8]}"
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise CallframeError(f"cannot write to the line's folder: {error.strerror}") from error
    return folder / f"{stem}{suffix}"


def require_plain_tables(path: Path) -> None:
    """Refuses a database that would run SQL or a module to give its tables' rows.

    Views and triggers may stay, since only tables are read and nothing is written.
    """
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA journal_mode = DELETE")  # or each reading would add files beside it
            tables = database.execute(
                "SELECT name, sql FROM sqlite_master WHERE type LIKE 'table'"
            ).fetchall()
            for name, sql in tables:
                if not sql.upper().startswith("CREATE TABLE ") or any(
                    database.execute("SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden = 2", [name])
                ):
                    raise CallframeError(
                        f"the table “{name}” is virtual or has a computed column: add a copy without it"
                    )
    except sqlite3.Error as error:
        raise CallframeError(f"cannot read the database {path.name}: {error}") from error
    if all(name.startswith("sqlite_") for name, _ in tables):
        raise CallframeError(f"{path.name} has no tables, and views are not read")


def is_upload(origin: str | None) -> bool:
    return bool(re.fullmatch(rf"{UPLOADS}/{_OURS.pattern}/[^/]+", origin or ""))


def uploaded_bytes(root: Path, texts: Collection[str]) -> int:
    """Of the uploads that these texts of line.yaml name."""
    used = (folder for folder in _folders(root) if any(folder.name in text for text in texts))
    return sum(path.stat().st_size for folder in used for path in folder.iterdir())


def remove_unused(root: Path, texts: Collection[str]) -> None:
    for folder in _folders(root):
        if not any(folder.name in text for text in texts):
            shutil.rmtree(folder, ignore_errors=True)


def _folders(root: Path) -> Iterator[Path]:
    return (path for path in (root / UPLOADS).glob("*") if _OURS.fullmatch(path.name))
