"""Secrets, which come from the environment and never from an option or a domain's folder."""

import os
from pathlib import Path

from callframe.errors import CallframeError


def read_secret(variable: str, min_characters: int = 1) -> str | None:
    """From the variable, or the file that `<variable>_FILE` names. An option would show in process lists."""
    secret, file = os.environ.get(variable), os.environ.get(f"{variable}_FILE")
    if file and secret is not None:
        raise CallframeError(f"set only one of {variable} and {variable}_FILE")
    try:
        secret = Path(file).read_text(encoding="utf-8").strip() if file else secret
    except (OSError, UnicodeError) as error:
        raise CallframeError(f"{variable}_FILE does not name a text file that can be read") from error
    if secret is not None and len(secret) < min_characters:
        raise CallframeError(
            f"{variable} needs at least {min_characters} characters" if secret else f"{variable} is empty"
        )
    return secret
