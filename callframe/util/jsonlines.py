"""JSON Lines files as users bring them: one bad line does not spoil the others."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from callframe.errors import CallframeError
from callframe.util.decoding import decode, read_bytes

MAX_LINE_CHARACTERS = 1_000_000

ParsedLine = tuple[int, dict[str, Any] | CallframeError]

_ASIDE = re.compile(r"|(//|#|```).*")  # blank lines, comments, and the fence round a file that was pasted
_ARRAY = re.compile(r"(\s*+)\[(.*)\]\s*+", re.DOTALL)
_NEXT = re.compile(r"[^\s,]")


def read_objects(path: Path) -> Iterator[ParsedLine]:
    """Each object with its line, or the reason that a line has none. One JSON array is read too."""
    text = io.StringIO(decode(read_bytes(path)), newline=None).read()
    try:
        return iter(list(_indented(text)))
    except (ValueError, RecursionError):
        lines = enumerate((line.strip(" \t\ufeff") for line in text.split("\n")), start=1)
        return ((number, _parse(line)) for number, line in lines if not _ASIDE.fullmatch(line.strip()))


def _indented(text: str) -> Iterator[ParsedLine]:
    """Objects that may span lines or stand in an array. Raises ValueError unless all of the text is such."""
    if array := _ARRAY.fullmatch(text):
        text = array[1] + array[2]
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while following := _NEXT.search(text, end):
        line, start = line + text.count("\n", start, following.start()), following.start()
        content, end = decoder.raw_decode(text, start)
        if not isinstance(content, dict) or end - start > MAX_LINE_CHARACTERS:
            raise ValueError("not a run of objects")
        yield line, content


def _parse(line: str) -> dict[str, Any] | CallframeError:
    if len(line) > MAX_LINE_CHARACTERS:
        return CallframeError(f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters")
    try:
        content = json.loads(line.removesuffix(","))
    except json.JSONDecodeError as error:
        return CallframeError(f"not JSON: {error.msg} at column {error.colno}")
    except (RecursionError, ValueError):
        return CallframeError("the JSON is nested too deeply, or holds a number that is too long")
    return content if isinstance(content, dict) else CallframeError("expected a JSON object, in braces")
