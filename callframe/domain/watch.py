"""Tells when a domain has to be opened again, by the sizes and times of its files alone."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import ConfigDict

from callframe.domain.files import Spec, read_spec
from callframe.domain.line_file import read_line
from callframe.errors import CallframeError

SOURCE_FILE = "source.yaml"  # in the data folder
PUBLISHED_FILE = ".studio/published"  # written anew when the studio has changed line.yaml
_SUFFIXES = (".yaml", ".jsgf", ".sql", ".csv", ".gz", ".zip")
_LOCK_FILES = (".", "~")  # as editors name theirs

FileStamps = frozenset[tuple[str, int, int, int]]


class _Origin(Spec):
    model_config = ConfigDict(extra="ignore")

    file: str | None = None


def stamp(root: Path, database: Path | None = None) -> FileStamps:
    """It differs from an earlier one if the folder, its source table or the database file has changed.

    It never raises, so it can be polled while someone is half way through an edit.
    """
    own = _stamps([*_files_in(root, _SUFFIXES), root / PUBLISHED_FILE])
    files: list[Path | str] = [*filter(None, [database]), *_sources(root, own)]
    files += [file for path in files for file in _files_in(path, (".txt",))]  # a feed may be a folder
    return own | _stamps([*files, *(f"{path}-wal" for path in files)])  # where SQLite writes first


def _stamps(paths: Iterable[Path | str]) -> FileStamps:
    """With plain strings, since a server does this several times a second."""
    found = set()
    for path in paths:
        with suppress(OSError, ValueError):
            status = os.stat(path)  # noqa: PTH116
            found.add((str(path), status.st_size, status.st_mtime_ns, status.st_ino))
    return frozenset(found)


def _files_in(folder: Path | str, suffixes: tuple[str, ...], depth: int = 1) -> Iterator[str]:
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.lower().endswith(suffixes) and not entry.name.startswith(_LOCK_FILES):
                yield entry.path
            elif depth and entry.is_dir():
                yield from _files_in(entry.path, suffixes, depth - 1)


@lru_cache(maxsize=8)
def _sources(root: Path, own: FileStamps) -> list[Path]:
    """The files that the folder's own name. Those are read again only when their stamps differ."""
    files = []
    with suppress(CallframeError):
        if file := read_spec([root / "data" / SOURCE_FILE], _Origin).file:
            files.append(root / "data" / file)
    with suppress(CallframeError):
        line = read_line(root)
        sources = (*line.tables.values(), line.faq, line.transit)
        files += [path for one in sources if one and (path := one.original(root))]
    return files
