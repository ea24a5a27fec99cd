"""An FAQ's entries, and what a turn makes of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FaqEntry:
    answer: str
    wordings: tuple[str, ...]

    @property
    def question(self) -> str:
        """The wording that callers are offered."""
        return self.wordings[0]


@dataclass(frozen=True)
class FaqMatch:
    entries: tuple[FaqEntry, ...]  # those worth offering, the likeliest first
    sure: bool = False  # the first can be answered at once
    refused: tuple[FaqEntry, ...] = ()  # those that the caller has just said no to
