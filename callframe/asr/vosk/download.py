"""Fetches an official Vosk model into the cache, once."""

import http.client
import json
import logging
import re
import ssl
import time
import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import urlopen, urlretrieve

from callframe.asr.vosk.model import find_model
from callframe.errors import CallframeError
from callframe.util.cache import cache_root, cached_folder, content_key
from callframe.util.progress import console, note

CATALOGUE_SECONDS = 8.0
RETRY_SECONDS = 2.5  # all that a start with a fallback waits for a site that has just been silent
SILENCE_KEPT_SECONDS = 600  # after which such a site is waited for in full again
STALL_SECONDS = 30.0
CHUNK_BYTES = 65_536
MAX_CATALOGUE_BYTES = 5_000_000
MAX_ZIP_BYTES = 5_000_000_000
MAX_UNPACKED_BYTES = 10_000_000_000
MAX_UNPACKED_RATIO = 50
MAX_FILES = 1_000

_KIND = "vosk-models"


def official_model(site: str, name: str, *, has_fallback: bool = True) -> Path:
    """The model's folder. The network is not touched once it is in the cache."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise CallframeError(f"{name!r} is not the name of a Vosk model")
    site = site.rstrip("/")
    return cached_folder(_KIND, name, lambda folder: _install(site, name, folder, has_fallback)) / name


def _install(site: str, name: str, folder: Path, has_fallback: bool) -> None:
    archive, checksum = folder / f"{name}.zip", _listed_checksum(site, name, has_fallback)

    import pooch  # slow to import, and a start that is warm or offline needs none of it

    pooch.get_logger().setLevel(logging.WARNING)
    try:
        pooch.retrieve(
            f"{site}/{archive.name}", f"md5:{checksum}", archive.name, folder, downloader=_download
        )
    except ValueError as error:
        raise CallframeError(f"{archive.name} does not match the catalogue's checksum") from error
    _unpack(archive, folder)
    archive.unlink()
    try:
        find_model(folder / name)
    except CallframeError as error:
        raise CallframeError(f"{archive.name} holds no Vosk model") from error


def _listed_checksum(site: str, name: str, has_fallback: bool) -> str:
    url = f"{site}/model-list.json"
    text = _catalogue(url, has_fallback)
    try:
        listed = [model["md5"] for model in json.loads(text) if model["name"] == name]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise CallframeError(f"{url} is not a catalogue of models with checksums") from error
    if not listed:
        raise CallframeError(f"{url} does not list {name}")
    return str(listed[0])


def _catalogue(url: str, has_fallback: bool) -> bytes:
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

    brief = has_fallback and _is_recent(mark)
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


def _download(url: str, file: str, _pooch: object) -> None:
    from pooch import HTTPDownloader
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    def update(*_: int) -> None:
        """pooch has no limit on size, and tells a bar only how much it asked for."""
        if (size := Path(file).stat().st_size) > MAX_ZIP_BYTES:
            raise CallframeError(f"{Path(url).name} is over the limit of {MAX_ZIP_BYTES:,} bytes")
        bar.update(task, completed=size, total=meter.total or None)

    note(f"Downloading {url}")
    bar = Progress(BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=console, transient=True)
    with _reaching(url), bar:
        task = bar.add_task("")
        meter = SimpleNamespace(total=0, update=update, reset=update, close=update)  # as pooch expects a bar
        if urlsplit(url).scheme in ("http", "https"):
            system = ssl.get_default_verify_paths()  # whom the catalogue was checked against
            trusted = system.cafile or system.capath or True
            HTTPDownloader(meter, CHUNK_BYTES, timeout=STALL_SECONDS, verify=trusted)(url, file, None)
        else:  # a file: mirror, which pooch does not read
            urlretrieve(url, file, update)


@contextmanager
def _reaching(url: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause: BaseException = error
        while cause.__context__:  # each HTTP library wraps it in a longer message
            cause = cause.__context__
        raise CallframeError(f"cannot fetch {url}: {getattr(cause, 'strerror', None) or cause}") from error


def _unpack(archive: Path, folder: Path) -> None:
    """Not pooch's `Unzip`, which has no limits.

    zipfile keeps every name inside the folder, makes no links, and stops at each declared size.
    """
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
