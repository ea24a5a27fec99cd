"""The user's cache: folders that are built once, whole, and named by their content."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from callframe.errors import CallframeError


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
    package = Path(__file__).parent
    return content_key(*(path for pattern in patterns for path in sorted(package.glob(pattern))))


def cached_folder(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The folder for this key, filled by `build` the first time. A failed build leaves nothing."""
    folder = cache_root() / kind / key
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{key}.lock"):
            if not folder.is_dir():
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    draft = Path(scratch, key)
                    draft.mkdir()
                    build(draft)
                    draft.rename(folder)
    except OSError as error:
        raise CallframeError(f"cannot fill the cache at {folder.parent}: {error}") from error
    return folder
