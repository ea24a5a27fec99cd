"""Lets the store keep any Python string, in every text and JSON column.

PostgreSQL refuses NUL, and no database takes half of a surrogate pair. Each is stored as a mark and four
hexadecimal digits, and read back as it was. The mark is a code point that Unicode keeps for such private use.
"""

import json
import re
from typing import Any

from sqlalchemy import Dialect, String, Text, TypeDecorator

_MARK = "\ufdd0"
_AWKWARD = re.compile(f"[\0\ud800-\udfff{_MARK}]")
_AWKWARD_IN_JSON = re.compile(rf"\\\\|(\\u0000|[\ud800-\udfff{_MARK}])")
_MARKED = re.compile(f"{_MARK}([0-9a-f]{{4}})")


class AnyString(TypeDecorator[str]):
    impl: Any = String
    cache_ok = True

    def process_bind_param(self, value: str | None, _dialect: Dialect) -> str | None:
        return _marked(value) if isinstance(value, str) else value

    def process_result_value(self, value: str | None, _dialect: Dialect) -> str | None:
        return _unmarked(value) if value and _MARK in value else value


class AnyText(AnyString):
    impl = Text
    cache_ok = True


def to_json(value: Any) -> str:
    try:
        text = json.dumps(value, default=str, ensure_ascii=False, allow_nan=False)  # rows may hold dates
    except ValueError:  # JSON has no infinity, and PostgreSQL holds to that
        return to_json(json.loads(json.dumps(value, default=str), parse_constant=lambda _: None))
    return _AWKWARD_IN_JSON.sub(
        lambda found: _marked(json.loads(f'"{found[1]}"')) if found[1] else found[0], text
    )


def from_json(text: str | bytes) -> Any:
    return json.loads(_MARKED.sub(r"\\u\1", text if isinstance(text, str) else text.decode()))


def _marked(text: str) -> str:
    return _AWKWARD.sub(lambda found: f"{_MARK}{ord(found[0]):04x}", text)


def _unmarked(text: str) -> str:
    return _MARKED.sub(lambda found: chr(int(found[1], 16)), text)
