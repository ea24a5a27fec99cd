"""Text files as editors and spreadsheets save them."""

import gzip
import re
import unicodedata
import zlib
from pathlib import Path

from callframe.errors import CallframeError

MAX_FILE_BYTES = 100_000_000  # once unpacked

_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xA0: 0x20, 0x202F: 0x20}  # full width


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
    return decode_with_name(content)[0]


def decode_with_name(content: bytes) -> tuple[str, str]:
    """By the byte-order mark if there is one, else as UTF-8, else as Western Windows text."""
    if content.isascii():
        return content.decode(), "utf-8"

    from bs4.dammit import UnicodeDammit  # slow to import

    found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"


def plain_characters(text: str) -> str:
    """Without control codes, and with one spelling for each character."""
    text = _NOT_TEXT.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))
