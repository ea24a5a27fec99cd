"""Tells when a domain has to be opened again, by the sizes and times of its files alone."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import ConfigDict

from callframe.domain.files import Spec, read_spec
from callframe.domain.line_file import read_line
from callframe.errors import CallframeError

SOURCE_FILE = "source.yaml"  # in the data folder
PUBLISHED_FILE = ".studio/published"  # written anew when the studio has changed line.yaml

FileStamps = frozenset[tuple[Path, int, int, int]]


class _Origin(Spec):
    model_config = ConfigDict(extra="ignore")

    file: str | None = None


def stamp(root: Path, database: Path | None = None) -> FileStamps:
    """It differs from an earlier one if the folder, its source table or the database file has changed.

    It never raises, so it can be polled while someone is half way through an edit.
    """
    found = set()
    for path in _watched(root, database):
        with suppress(OSError, ValueError):
            status = path.stat()
            found.add((path, status.st_size, status.st_mtime_ns, status.st_ino))
    return frozenset(found)


def _watched(root: Path, database: Path | None) -> Iterator[Path]:
    for pattern in ("*", "*/*"):
        for suffix in ("yaml", "jsgf", "sql", "[cC][sS][vV]", "gz", "zip"):
            with suppress(OSError):
                yield from root.glob(f"{pattern[:-1]}[!.~]*.{suffix}")  # not an editor's lock files
    yield root / PUBLISHED_FILE
    files = [database] if database else []
    with suppress(CallframeError):
        if file := read_spec([root / "data" / SOURCE_FILE], _Origin).file:
            files.append(root / "data" / file)
    with suppress(CallframeError):
        line = read_line(root)
        sources = (*line.tables.values(), line.faq, line.transit)
        files += [path for one in sources if one and (path := one.original(root))]
    with suppress(OSError):  # a feed may be a folder
        files += [
            file for path in files for depth in ("", "*/") for file in path.glob(f"{depth}*.[tT][xX][tT]")
        ]
    for path in files:
        yield from (path, Path(f"{path}-wal"))  # where SQLite puts changes first
