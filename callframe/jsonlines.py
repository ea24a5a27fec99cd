"""JSON Lines files as users bring them: one bad line does not spoil the others."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from callframe.errors import CallframeError

MAX_LINE_BYTES = 1_000_000


def read_objects(path: Path) -> Iterator[tuple[int, dict[str, Any] | CallframeError]]:
    """Each line's number, with its object or with the reason that it has none. Blank lines are skipped."""
    try:
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), start=1):
                if len(line) > MAX_LINE_BYTES:
                    while line and not line.endswith(b"\n"):
                        line = file.readline(MAX_LINE_BYTES)
                    yield number, CallframeError(f"the line is over the limit of {MAX_LINE_BYTES:,} bytes")
                elif line.strip():
                    yield number, _parse(line)
    except OSError as error:
        raise CallframeError(f"cannot read {path}: {error.strerror}") from error


def _parse(line: bytes) -> dict[str, Any] | CallframeError:
    try:
        content = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return CallframeError("this is not UTF-8 text; save the file as UTF-8")
    except json.JSONDecodeError as error:
        return CallframeError(f"not JSON: {error.msg} at column {error.colno}")
    except (RecursionError, ValueError):
        return CallframeError("the JSON is nested too deeply, or holds a number that is too long")
    return content if isinstance(content, dict) else CallframeError("expected a JSON object, in braces")
