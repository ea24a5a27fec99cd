"""The letters on a telephone's keys."""

import unicodedata

_KEYS = dict(zip("abcdefghijklmnopqrstuvwxyz0123456789", "222333444555666777788899990123456789", strict=True))


def keys_of(text: str) -> str:
    """One key for each letter or digit."""
    return "".join(_KEYS.get(sign, "") for sign in unicodedata.normalize("NFKD", text.lower()))
