"""Respells what the voice would say wrongly, so that replies can stay readable on a screen."""

import re
from collections.abc import Mapping

from callframe.errors import CallframeError


class Respeller:
    def __init__(self, by_operator: str | None, by_language: Mapping[re.Pattern[str], str]) -> None:
        """`by_operator` is a list such as "Spokane=Spo can; Nguyen=Win", and goes first."""
        self._rules: list[tuple[re.Pattern[str], str]] = []
        for entry in filter(str.strip, (by_operator or "").split(";")):
            written, _, spoken = (part.strip() for part in entry.partition("="))
            if not written or not spoken:
                raise CallframeError(
                    f"cannot read the pronunciation {entry.strip()!r}: write it as Spokane=Spo can"
                )
            pattern = re.compile(rf"(?<!\w){re.escape(written)}(?!\w)", re.IGNORECASE)
            self._rules.append((pattern, spoken.replace("\\", "")))
        self._rules += by_language.items()

    def __call__(self, text: str) -> str:
        for pattern, spoken in self._rules:
            text = pattern.sub(spoken, text)
        return text
