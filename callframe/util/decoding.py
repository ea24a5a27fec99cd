"""Text files as editors and spreadsheets save them."""

import gzip
import re
import unicodedata
import zlib
from pathlib import Path

from callframe.errors import CallframeError

MAX_FILE_BYTES = 100_000_000  # once unpacked

_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_WINDOWS = ("windows-1252", "windows-1250")  # Western, and Central European
_SIGN_IN_WORD = re.compile(
    r"[£¥¯¹³¼¾¿\u02c7-\u02dd](?=[^\W\d]{2})|(?<=[^\W\d]{2})[£¥¯¹³¼¾¿\u02c7-\u02dd]|\ufffd"
)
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


def decode_with_name(content: bytes) -> tuple[str, str | None]:
    """By the byte-order mark, else as UTF-8, else as Windows text. It names an encoding that it guessed."""
    from bs4.dammit import UnicodeDammit  # slow to import, and a warm start decodes nothing

    found = content and UnicodeDammit(content, user_encodings=["utf-8", *_WINDOWS])
    if not found or (found.original_encoding or "utf").startswith("utf"):
        return (found and found.unicode_markup) or "", None
    # Lines may have been pasted from several files.
    lines = content.splitlines(keepends=True)
    texts = {name: "".join(_line(line, name) for line in lines) for name in _WINDOWS}
    name = min(texts, key=lambda name: len(_SIGN_IN_WORD.findall(texts[name])))
    return texts[name], name


def _line(line: bytes, encoding: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(encoding, "replace")


def plain_characters(text: str) -> str:
    """Without control codes, and with one spelling for each character."""
    text = _NOT_TEXT.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))
