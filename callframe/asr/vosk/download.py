"""Fetches an official Vosk model into the cache, once."""

import hashlib
import http.client
import json
import re
import time
import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from urllib.request import urlopen

from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from callframe.asr.vosk.model import find_model
from callframe.errors import CallframeError
from callframe.util.cache import cache_root, cached_folder, content_key
from callframe.util.progress import console, note

CATALOGUE_SECONDS = 8.0
RETRY_SECONDS = 2.5  # all that a hurried start waits for a site that has just been silent
SILENCE_KEPT_SECONDS = 600  # after which such a site is waited for in full again
STALL_SECONDS = 30.0
MAX_CATALOGUE_BYTES = 5_000_000
MAX_ZIP_BYTES = 5_000_000_000
MAX_UNPACKED_BYTES = 10_000_000_000
MAX_UNPACKED_RATIO = 50
MAX_FILES = 1_000

_KIND = "vosk-models"


def official_model(site: str, name: str, *, hurried: bool = True) -> Path:
    """The model's folder. The network is not touched once it is in the cache.

    A start is `hurried` if it can do without the model.
    """
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise CallframeError(f"{name!r} is not the name of a Vosk model")
    site = site.rstrip("/")
    return cached_folder(_KIND, name, lambda folder: _install(site, name, folder, hurried)) / name


def _install(site: str, name: str, folder: Path, hurried: bool) -> None:
    archive = folder / f"{name}.zip"
    checksum = _listed_checksum(site, name, hurried)
    if _fetch(f"{site}/{archive.name}", archive) != checksum.lower():
        raise CallframeError(f"{archive.name} does not match the catalogue's checksum")
    _unpack(archive, folder)
    archive.unlink()
    try:
        find_model(folder / name)
    except CallframeError as error:
        raise CallframeError(f"{archive.name} holds no Vosk model") from error


def _listed_checksum(site: str, name: str, hurried: bool) -> str:
    url = f"{site}/model-list.json"
    text = _catalogue(url, hurried)
    try:
        listed = [model["md5"] for model in json.loads(text) if model["name"] == name]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise CallframeError(f"{url} is not a catalogue of models with checksums") from error
    if not listed:
        raise CallframeError(f"{url} does not list {name}")
    return str(listed[0])


def _catalogue(url: str, hurried: bool) -> bytes:
    """Fetched in a thread, because a socket's timeout does not cover looking up the host.

    Only a full wait in vain marks a site as silent. The mark lapses, and an answer, however late, clears it.
    """
    mark = cache_root() / _KIND / f"{content_key(url)}.silent"
    answer: Future[bytes] = Future()

    def fetch() -> None:
        try:
            with _reaching(url), urlopen(url, timeout=STALL_SECONDS) as response:
                text = response.read(MAX_CATALOGUE_BYTES)
        except CallframeError as error:
            answer.set_exception(error)
        else:
            with suppress(OSError):
                mark.unlink()
            answer.set_result(text)

    brief = hurried and _is_recent(mark)
    Thread(target=fetch, daemon=True).start()
    try:
        return answer.result(RETRY_SECONDS if brief else CATALOGUE_SECONDS)
    except TimeoutError as error:
        if not brief:
            mark.touch()
        raise CallframeError(f"cannot fetch {url}: no answer") from error


def _is_recent(mark: Path) -> bool:
    try:
        return abs(time.time() - mark.stat().st_mtime) < SILENCE_KEPT_SECONDS
    except FileNotFoundError:
        return False


def _fetch(url: str, path: Path) -> str:
    """Saves the file and gives its MD5, the only checksum that the catalogue has."""
    digest = hashlib.md5(usedforsecurity=False)
    note(f"Downloading {url}")
    bar = Progress(BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=console, transient=True)
    with _reaching(url), urlopen(url, timeout=STALL_SECONDS) as response, path.open("wb") as file, bar:
        task = bar.add_task("", total=int(response.headers.get("Content-Length", 0)) or None)
        while block := response.read(1 << 16):
            if file.tell() + len(block) > MAX_ZIP_BYTES:
                raise CallframeError(f"{path.name} is over the limit of {MAX_ZIP_BYTES:,} bytes")
            file.write(block)
            digest.update(block)
            bar.advance(task, len(block))
    return digest.hexdigest()


@contextmanager
def _reaching(url: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise CallframeError(f"cannot fetch {url}: {getattr(error, 'reason', error)}") from error


def _unpack(archive: Path, folder: Path) -> None:
    """zipfile keeps every name inside the folder, makes no links, and stops at each declared size."""
    try:
        with zipfile.ZipFile(archive) as content:
            size = sum(member.file_size for member in content.infolist())
            limit = min(MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO * archive.stat().st_size)
            if size > limit or len(content.infolist()) > MAX_FILES:
                raise CallframeError(
                    f"{archive.name} unpacks to over the limit of {limit:,} bytes or {MAX_FILES:,} files"
                )
            content.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CallframeError(f"cannot unpack {archive.name}: {error}") from error
