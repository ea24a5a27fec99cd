"""The files of a GTFS feed, in a zip or a folder, as rows of text."""

import codecs
import csv
import hashlib
import io
import lzma
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import IO

from callframe.errors import CallframeError, DomainError
from callframe.util.decoding import plain_characters

STOP_TIMES = "stop_times.txt"
REQUIRED = ("agency.txt", "stops.txt", "routes.txt", "trips.txt", STOP_TIMES)
MAX_FILE_BYTES = 2_000_000_000  # once unpacked
MAX_LINE_CHARACTERS = 100_000
MAX_STOP_TIMES = 20_000_000
MAX_ROWS = {STOP_TIMES: MAX_STOP_TIMES, "stops.txt": 50_000, "routes.txt": 10_000}
MAX_OTHER_ROWS = 2_000_000

_DAMAGED = (OSError, EOFError, RuntimeError, UnicodeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
_AS_WINDOWS = "callframe.windows"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def is_feed(path: Path) -> bool:
    """A workbook is a zip too, so the name or the contents must say so."""
    if path.is_dir() or path.suffix.lower() == ".zip":
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.lower().endswith(STOP_TIMES) for name in archive.namelist())
    except (*_DAMAGED, ValueError):
        return False


def feed_files(path: Path) -> list[Path]:
    """Those on the disk."""
    return sorted([*path.glob("*.[tT][xX][tT]"), *path.glob("*/*.[tT][xX][tT]")]) if path.is_dir() else [path]


def feed_key(path: Path) -> str:
    """A digest of its contents."""
    digest = hashlib.sha256()
    for one in feed_files(path):
        with one.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest() + one.name.encode() * path.is_dir())
    return digest.hexdigest()[:24]


@contextmanager
def open_feed(path: Path) -> Iterator["Feed"]:
    with ExitStack() as stack:
        try:
            archive = None if path.is_dir() else stack.enter_context(zipfile.ZipFile(path))
        except zipfile.BadZipFile as error:
            raise CallframeError(f"{path} is no zip file, or is cut short: download it again") from error
        except (*_DAMAGED, ValueError) as error:
            raise CallframeError(
                f"cannot read {path}: {getattr(error, 'strerror', None) or error}"
            ) from error
        yield Feed(path, archive)


class Feed:
    def __init__(self, path: Path, archive: zipfile.ZipFile | None) -> None:
        self.path, self._archive = path, archive
        names = archive.namelist() if archive else [str(one.relative_to(path)) for one in feed_files(path)]
        files = {PurePosixPath(name.replace("\\", "/")): name for name in names}
        homes = sorted({one.parent for one in files if one.name.lower() == STOP_TIMES}, key=str)
        homes = [home for home in homes if len(home.parts) == min(len(one.parts) for one in homes)]
        if len(homes) > 1:
            raise CallframeError(
                f"{path} holds several feeds, in {homes[0]} and {homes[1]}: give one of them"
            )
        if not homes and (inner := [name for name in names if name.lower().endswith(".zip")]):
            raise CallframeError(
                f"{path} holds other zips, such as {inner[0]}: unpack it, and give one of them"
            )
        self._names = {
            one.name.lower(): name for one, name in files.items() if not homes or one.parent in homes
        }
        if lacking := [name for name in REQUIRED if name not in self._names]:
            raise CallframeError(f"{path} is no GTFS feed: it has no {', '.join(lacking)}")
        self._file, self._line = STOP_TIMES, 1
        self._faults: Counter[tuple[str, str]] = Counter()
        self._first_lines: dict[tuple[str, str], int] = {}

    def rows(self, file: str, required: str, optional: str = "") -> Iterator[tuple[str, ...]]:
        """These columns' cells, tidied. A file that the feed lacks has no rows."""
        for cells in self.raw_rows(file, required, optional):
            yield tuple(" ".join(plain_characters(cell).split()) for cell in cells)

    def raw_rows(self, file: str, required: str, optional: str = "") -> Iterator[tuple[str, ...]]:
        if file not in self._names:
            return
        self._file, self._line = file, 1
        try:
            with self._open(file) as binary:
                yield from self._cells(self._lines(binary), required.split(), optional.split())
        except csv.Error as error:
            raise self.mistake(
                f"this row cannot be read, perhaps for a stray quotation mark: {error}"
            ) from error
        except _DAMAGED as error:
            raise CallframeError(f"cannot read {self.path / self._names[file]}: {error}") from error

    def mistake(self, problem: str) -> DomainError:
        """At the row that is being read."""
        return DomainError(self.path / self._names[self._file], self._line, problem)

    def pass_over(self, problem: str) -> None:
        """Notes that the row being read is left out."""
        self._faults[self._file, problem] += 1
        self._first_lines.setdefault((self._file, problem), self._line)

    @property
    def notes(self) -> list[tuple[str, int, str]]:
        """Each kind of row that was left out, with its file and first line."""
        return [
            (self._names[file], self._first_lines[file, problem], f"{problem}. Rows left out: {count:,}")
            for (file, problem), count in self._faults.items()
        ]

    def _open(self, file: str) -> IO[bytes]:
        name, archive = self._names[file], self._archive
        if (
            archive.getinfo(name).file_size if archive else (self.path / name).stat().st_size
        ) > MAX_FILE_BYTES:
            raise self.mistake(f"the file is over the limit of {MAX_FILE_BYTES:,} bytes, once unpacked")
        if archive and archive.getinfo(name).flag_bits & 1:
            raise self.mistake("the zip needs a password: unpack it, and give the folder")
        return archive.open(name) if archive else (self.path / name).open("rb")

    def _lines(self, binary: IO[bytes]) -> Iterator[str]:
        is_wide = binary.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        binary.seek(0)
        text = io.TextIOWrapper(binary, "utf-16" if is_wide else "utf-8-sig", _AS_WINDOWS, newline="")
        most = MAX_ROWS.get(self._file, MAX_OTHER_ROWS)
        for self._line, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS), ""), 1):
            if len(line) == MAX_LINE_CHARACTERS:
                raise self.mistake(f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters")
            if self._line > most + 1:
                raise self.mistake(f"the file is over the limit of {most:,} rows")
            yield line

    def _cells(
        self, lines: Iterator[str], required: list[str], optional: list[str]
    ) -> Iterator[tuple[str, ...]]:
        first = next((line for line in lines if line.strip()), "")
        reading = partial(csv.reader, delimiter=max(",;\t", key=first.count), skipinitialspace=True)
        header = [plain_characters(name).strip().lower() for name in next(reading([first]), [])]
        width = len(header)
        pick = itemgetter(*(header.index(name) if name in header else -1 for name in (*required, *optional)))
        lacking = [name for name in required if name not in header]
        for cells in reading(lines):
            if any(cells):
                if lacking:
                    self._line = 1
                    raise self.mistake(f"there is no column {lacking[0]}")
                cells += [""] * max(1, width - len(cells) + 1)  # the last stands for a column that is absent
                yield pick(cells)
