"""Versions as folders in the cache, where each is unpacked and has its speech graphs."""

import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from callframe.db.store.versions.versions import Version, Versions, VersionState
from callframe.errors import CallframeError
from callframe.util.cache import cache_root, cached_folder, content_key

TRAINED = "trained"
TRIAL = "trial"  # the same without the held-out calls, for the next version to be compared with
_KIND, _MODELS = "versions", "models"


def version_at(trained: Path | None) -> str | None:
    """The id of the version that a trained folder is. None for any other folder."""
    return trained.parents[1].name if trained and trained.is_relative_to(cache_root() / _KIND) else None


def packed(models: Path) -> bytes:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(path for name in (TRAINED, TRIAL) for path in (models / name).rglob("*.*")):
            archive.write(path, path.relative_to(models))
    return file.getvalue()


class ModelCache:
    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self._kind = Path(_KIND, content_key(versions.store.name, versions.domain, versions.language))

    def new(self, version: Version) -> Path:
        """For its training to fill."""
        return self._models(version, lambda _: None)

    def trained(self, version: Version) -> Path:
        return self._unpacked(version) / TRAINED

    def trial(self, version: Version) -> Path:
        models = self._unpacked(version)
        return models / (TRIAL if (models / TRIAL).is_dir() else TRAINED)

    def sweep(self) -> list[Version]:
        """Deletes the folders of versions that have failed, been erased or gone. Gives those in the store."""
        folders = list((cache_root() / self._kind).glob("*"))  # first, so that a newer one is never missed
        listed = self._versions.all()
        kept = {
            version.id for version in listed if version.state in (VersionState.READY, VersionState.TRAINING)
        }
        for folder in folders:
            if folder.name not in kept:
                with suppress(OSError):  # another worker is at it too
                    shutil.rmtree(folder)
        return listed

    def _unpacked(self, version: Version) -> Path:
        def unpack(folder: Path) -> None:
            try:
                with ZipFile(BytesIO(self._versions.archive(version.id))) as archive:
                    archive.extractall(folder)
            except (BadZipFile, zlib.error) as error:
                raise CallframeError(f"its archive is damaged ({error}); retrain") from error

        return self._models(version, unpack)

    def _models(self, version: Version, build: Callable[[Path], None]) -> Path:
        return cached_folder(str(self._kind / version.id), _MODELS, build)
