"""Text files as editors and spreadsheets save them."""

import gzip
import zlib
from pathlib import Path

from callframe.errors import CallframeError

MAX_FILE_BYTES = 100_000_000  # once unpacked


def read_bytes(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise CallframeError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if len(content) > MAX_FILE_BYTES:
        raise CallframeError(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes")
    return content


def decode(content: bytes) -> str:
    """By the byte-order mark if there is one, else as UTF-8, else as Western Windows text."""
    from bs4.dammit import UnicodeDammit  # slow to import, and a warm start decodes nothing

    decoded = content and UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return decoded or ""
