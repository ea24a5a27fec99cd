"""A line keeps a copy of the columns that are on, so that it still answers where its source is absent."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from callframe.domain.line_file import Source
from callframe.domain.watch import SOURCE_FILE
from callframe.errors import CallframeError
from callframe.tables.csv_tables import NumberedRows
from callframe.tables.reading.grid import Sheet
from callframe.tables.reading.source import EVERY_TABLE
from callframe.transit.feed import feed_key
from callframe.util.cache import content_key

FAQ_COPY = "faq.copy"  # no table's name has a full stop
FEED_COPY = "feed.zip"
READY_DATABASE = "data/ready.sqlite"  # in a derived folder: the tables that come from no CSV file
_DIGEST_LENGTH = 10


def copy_path(root: Path, name: str) -> Path:
    return root / "data" / (name if name == FEED_COPY else f"{name}.csv")


def file_key(path: Path) -> str:
    """SQLite puts changes in a second file first."""
    if path.is_dir() or path.suffix.lower() == ".zip":
        return feed_key(path)[:_DIGEST_LENGTH]
    log = Path(f"{path}-wal")
    return content_key(path, *[log] * (log.is_file() and log.stat().st_size > 0))[:_DIGEST_LENGTH]


def write_copy(copy: Path, sheet: Sheet, headers: Sequence[str], original: Path | None) -> str:
    """These columns, as their cells are written. It gives the value of `copied`."""
    places = [sheet.header.index(header) for header in headers]
    rows = ([cells[place] for place in places] for _, cells in sheet.rows)
    replace_text(copy, csv_text([headers, *rows], "," if sheet.decimal else ";"))
    return "-".join(file_key(path) for path in (original, copy) if path)


def current_file(root: Path, name: str, source: Source) -> Path:
    """The original, unless it is absent or only the copy has been edited."""
    original, copy = source.original(root), copy_path(root, name)
    if original and not (source.copied and copy.is_file()):
        return original
    if not original or not original.exists():
        return copy
    digests = str(source.copied).split("-")
    if file_key(copy) in digests:
        return original
    if file_key(original) in digests:
        return copy
    raise CallframeError(
        f"both {original} and its copy {copy} have changed: to keep the original's rows, "
        f"run `callframe new {root} --refresh`; to keep the copy's, remove `from` from line.yaml"
    )


def write_served(path: Path, header: Sequence[str], rows: NumberedRows, one_of_several: bool = False) -> None:
    """A table of a derived domain."""
    replace_text(path, csv_text([header, *(values for _, values in rows)]))
    replace_text(path.with_name(SOURCE_FILE), f'into: "{EVERY_TABLE if one_of_several else path.stem}"\n')


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def replace_text(path: Path, text: str) -> None:
    """At once, since a server may be watching."""
    draft = path.with_name(f".{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise CallframeError(f"cannot write {path}: {error.strerror}") from error
