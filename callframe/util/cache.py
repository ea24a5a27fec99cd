"""The user's cache: folders that are built once, whole, and named by their content."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock
from platformdirs import user_cache_path

from callframe.errors import CallframeError

_MANIFEST = ".manifest.json"
_VALUE = "value.json"

FolderListing = dict[str, list[int | str]]  # each file's size, time and digest, by its path in the folder


_buildable: ContextVar[Collection[str] | None] = ContextVar("buildable", default=None)


class NotCachedError(Exception):
    """Inside `building_only`, something else would have had to be built."""


@contextmanager
def building_only(kinds: Collection[str]) -> Iterator[None]:
    """For work that is worth doing in this thread only if it is quick."""
    outer = _buildable.set(kinds)
    try:
        yield
    finally:
        _buildable.reset(outer)


def cache_root() -> Path:
    return Path(os.environ.get("CALLFRAME_CACHE") or user_cache_path("callframe"))


def content_key(*parts: str | bytes | Path) -> str:
    """A digest of texts, bytes and the contents of files."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        digest.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return digest.hexdigest()[:24]


@cache
def code_key(*patterns: str) -> str:
    """A digest of the package's own files, so that new code never reads what old code built."""
    found = [sorted(Path(__file__).parents[1].glob(pattern)) for pattern in patterns]
    assert all(found), f"one of {patterns} names no file"
    return content_key(*(path for paths in found for path in paths))


def cached_folder(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The folder for this key, filled by `build` the first time, and again if it has been damaged.

    A failed build changes nothing.
    """
    folder = cache_root() / kind / key
    if _is_whole(folder):
        return folder
    if (kinds := _buildable.get()) is not None and kind not in kinds:
        raise NotCachedError(kind)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{key}.lock"):
            if not _is_whole(folder):
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    draft = Path(scratch, key)
                    draft.mkdir()
                    build(draft)
                    _write_manifest(draft, _survey(draft))
                    with suppress(FileNotFoundError):
                        folder.rename(Path(scratch, f"{key}.damaged"))
                    draft.rename(folder)
    except OSError as error:
        raise CallframeError(f"cannot fill the cache at {folder.parent}: {error}") from error
    return folder


def finished_folder(kind: str, key: str) -> Path | None:
    """The folder for this key, if some process has built it. It never waits."""
    folder = cache_root() / kind / key
    return folder if _is_whole(folder) else None


def cached_json(kind: str, key: str, make: Callable[[], object]) -> Any:
    """What `make` gave the first time for this key, as JSON gives it back."""

    def build(folder: Path) -> None:
        (folder / _VALUE).write_text(json.dumps(make()), encoding="utf-8")

    return json.loads((cached_folder(kind, key, build) / _VALUE).read_bytes())


def _is_whole(folder: Path) -> bool:
    """A power cut, a full disk or a cleaner of old files can empty, shorten or remove any of them."""
    try:
        has_manifest = (folder / _MANIFEST).exists()
        listed: FolderListing = dict(json.loads((folder / _MANIFEST).read_bytes())) if has_manifest else {}
        if listed:
            found = {name: _describe(folder / name, entry) for name, entry in listed.items()}
            whole = all(found[name][-1] == entry[-1] for name, entry in listed.items())
        else:  # it was filled after its build, or by a release that kept no manifest
            found = _survey(folder)
            whole = all(size for size, _, _ in found.values()) if found else has_manifest
    except (OSError, ValueError, TypeError, LookupError):
        return False
    if whole and found != listed:
        with suppress(OSError):  # a cache may be read-only
            _write_manifest(folder, found)
    return whole


def _survey(folder: Path) -> FolderListing:
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(_MANIFEST))
    return {str(path.relative_to(folder)): _describe(path, []) for path in paths}


def _describe(path: Path, before: list[int | str]) -> list[int | str]:
    """A file is read only if its size or time has changed. A link stands for where it points."""
    status = path.lstat()
    stamp: list[int | str] = [status.st_size, status.st_mtime_ns]
    if stamp == before[:2]:
        return before
    if path.is_symlink():
        return [*stamp, str(path.readlink())]
    with path.open("rb") as file:
        return [*stamp, hashlib.file_digest(file, "sha256").hexdigest()]


def _write_manifest(folder: Path, manifest: FolderListing) -> None:
    """In one step, since other processes read it without the lock."""
    draft = folder / f"{_MANIFEST}.{uuid4().hex}"
    draft.write_text(json.dumps(manifest), encoding="utf-8")
    draft.replace(folder / _MANIFEST)
