"""`--config FILE`: a command's options as TOML, under their own names."""

import os
import re
import tomllib
from collections.abc import Callable
from datetime import date
from difflib import get_close_matches
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from callframe.domain.files import read_text
from callframe.errors import CallframeError

SECRETS = ("secret", "studio-token", "metrics-token", "sip-user", "sip-password", "twilio-token")
MAX_CHARACTERS = 100_000
MAX_LINE_CHARACTERS = 4_000  # the memory that tomllib takes grows with the square of a dotted key

_KINDS: dict[object, tuple[str, tuple[type, ...]]] = {
    bool: ("true or false", (bool,)),
    int: ("a whole number", (int,)),
    float: ("a number", (int, float)),
    date: ("a date such as 2027-03-01", (date,)),
    list: ('a list such as ["a", "b"]', (list,)),
}
_NO_OPTIONS = ("config", "context")
_TEXT = ("text in quotes", (str,))
_PASSWORD_IN_URL = re.compile(r"[\w+]+://([^/@:]*:[^@]*@|[^?]*\?(.*&)?password=)")


def read_config(path: Path, command: Callable[..., None]) -> dict[str, Any]:
    """Gives defaults by parameter. Files of secrets go into the environment, unless it names its own."""
    hints = get_type_hints(command, include_extras=True)
    options = {
        name.replace("_", "-"): get_args(hint) for name, hint in hints.items() if name not in _NO_OPTIONS
    }
    defaults = {}
    for key, value in _read_table(path).items():
        try:
            if key.endswith("-file") and key.removesuffix("-file") in SECRETS:
                _name_secret_file(key, _checked(value, Path))
            elif key in options:
                defaults[key.replace("-", "_")] = _within_range(
                    _checked(value, options[key][0]), options[key][1]
                )
            else:
                raise ValueError(_why_unknown(key, value, [*options, *(f"{name}-file" for name in SECRETS)]))
        except ValueError as error:
            raise CallframeError(f"{path}: {key!r:.80} {error}") from None
    return defaults


def _read_table(path: Path) -> dict[str, Any]:
    if len(text := read_text(path)) > MAX_CHARACTERS:
        raise CallframeError(f"{path} is over the limit of {MAX_CHARACTERS:,} characters")
    if any(len(line) > MAX_LINE_CHARACTERS for line in text.split("\n")):
        raise CallframeError(f"{path} has a line over the limit of {MAX_LINE_CHARACTERS:,} characters")
    try:
        return tomllib.loads(text + "\n")  # so that a mistake at the very end has a line too
    except (ValueError, RecursionError) as error:
        raise CallframeError(f"{path} is not TOML: {error!s:.200}") from error


def _checked(value: Any, kind: Any) -> Any:
    """A value is never quoted in a message, since it may be a secret in the wrong place."""
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    wanted, types = _KINDS.get(get_origin(kind) or kind, _TEXT)
    if type(value) not in types or (isinstance(value, list) and not all(type(item) is str for item in value)):
        raise ValueError(f"takes {wanted}")
    if isinstance(value, str):
        if not value:
            raise ValueError("is empty: give it a value, or leave the line out")
        if "\0" in value:
            raise ValueError("cannot hold a null character")
        if _PASSWORD_IN_URL.match(value):
            raise ValueError("may not hold a password: end the URL with ?passfile=FILE")
        if issubclass(kind, Enum) and value not in (choices := [choice.value for choice in kind]):
            raise ValueError(f"takes one of {', '.join(choices)}")
    return value.isoformat() if isinstance(value, date) else value


def _within_range(value: Any, option: Any) -> Any:
    if option.min is not None and not value >= option.min:  # which nan is not
        raise ValueError(f"is at least {option.min}")
    if option.max is not None and value > option.max:
        raise ValueError(f"is at most {option.max}")
    return value


def _name_secret_file(key: str, file: str) -> None:
    variable = "CALLFRAME_" + key.upper().replace("-", "_")
    if variable.removesuffix("_FILE") not in os.environ and not os.environ.get(variable):
        os.environ[variable] = file


def _why_unknown(key: str, value: object, known: list[str]) -> str:
    plain = key.lower().replace("_", "-").strip("-")
    if plain in SECRETS:
        return f"is a secret: keep it in a file of its own, and name that as {plain}-file"
    if isinstance(value, dict):
        return "is a table, and the options go at the top level, under no heading"
    return "is not an option" + "".join(
        f"; did you mean {name}?" for name in get_close_matches(plain[:80], known, 1)
    )
