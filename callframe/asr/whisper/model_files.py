"""Finds a Whisper model, and keeps it converted in the cache."""

import tempfile
from pathlib import Path

from callframe.asr.whisper.convert import FILES, FORMAT, convert
from callframe.errors import CallframeError
from callframe.util.cache import cached_folder, content_key
from callframe.util.hub import download, is_repository
from callframe.util.progress import working

_REMEDY = f"set whisper_model in language.yaml to a folder that holds {', '.join(FILES[:-1])} and {FILES[-1]}"


def converted_folder(name: str) -> Path:
    """`name` is a repository on Hugging Face, or the absolute path of a folder with the same files."""
    if Path(name).is_absolute():
        return cached_folder("whisper", _folder_key(Path(name)), lambda to: _convert(name, Path(name), to))
    if not is_repository(name):
        raise CallframeError(f"no Whisper model {name!r}: {_REMEDY}")
    return cached_folder("whisper", f"{name.replace('/', '--')}-{FORMAT}", lambda to: _fetch(name, to))


def _folder_key(folder: Path) -> str:
    """By size and time, since reading the weights would slow every start."""
    lacking = [file for file in FILES if not (folder / file).is_file()]
    if lacking:
        raise CallframeError(f"the Whisper model {folder} has no {lacking[0]}: {_REMEDY}")
    stamps = [(status.st_size, status.st_mtime_ns) for status in ((folder / file).stat() for file in FILES)]
    return content_key(FORMAT, str(folder), str(stamps))


def _fetch(name: str, target: Path) -> None:
    with tempfile.TemporaryDirectory(
        dir=target.parent
    ) as source:  # four times the size, and not needed again
        download(name, FILES, Path(source), "Whisper model", name, _REMEDY)
        _convert(name, Path(source), target)


def _convert(name: str, source: Path, target: Path) -> None:
    from safetensors import SafetensorError

    with working(f"Converting the Whisper model {name}"):
        try:
            convert(source, target)
        except (SafetensorError, ValueError, LookupError, TypeError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise CallframeError(f"cannot load {name} as a Whisper model ({cause}): {_REMEDY}") from error
