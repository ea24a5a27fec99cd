"""How a question fared. Rows that the line holds while it confirms or refuses have not been told."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from corpora.atis import is_right


@dataclass(frozen=True)
class Mark:
    right_rows: bool
    act: str

    @property
    def right_at_once(self) -> bool:
        return self.right_rows and self.act == "answer"

    @property
    def wrong_answer(self) -> bool:
        return not self.right_rows and self.act == "answer"


def mark(question: dict[str, Any], act: str, rows: Sequence[dict[str, Any]] | None) -> Mark:
    return Mark(is_right(question, rows), act)


def share(outcomes: Sequence[bool]) -> float | None:
    return round(fmean(outcomes), 4) if outcomes else None


def shares_right(marks: Sequence[Mark]) -> dict[str, float | None]:
    return {
        "accuracy": share([one.right_rows for one in marks]),
        "right_at_once": share([one.right_at_once for one in marks]),
    }
