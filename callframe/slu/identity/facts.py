"""How a fact is kept on a record, heard in a try, and weighed over all the tries.

A record is found by its anchors, and a value can fit only if it shares one with what was heard.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from callframe.domain.text.keypad import keys_of
from callframe.nbest import Hypothesis
from callframe.slu.identity.records import FactSpec, Heard
from callframe.slu.identity.words import AnswerReader

MAX_HYPOTHESES = 20
RANK_COST = 0.25  # times the log of the rank, for lists that come with no scores
SCORE_WEIGHT = 0.3  # a recogniser's own odds are too sure
KEYED = "#"


@dataclass(frozen=True)
class FactEvidence:
    """All the tries at one fact."""

    anchors: set[str]
    cost: Callable[[str], float | None]  # of a value on file; None if it does not fit


class Fact(ABC):
    def __init__(self, spec: FactSpec, reader: AnswerReader) -> None:
        self.spec, self._reader = spec, reader

    def on_file(self, cell: str) -> str:
        """Empty if the cell can prove nothing."""
        return "".join(self._reader.plain(cell))

    def anchors(self, value: str) -> set[str]:
        return self._anchors(value) | {KEYED + keys_of(value)}

    def hear(self, hypotheses: Sequence[Hypothesis], today: date) -> Heard:
        heard: dict[str, float] = {}
        likely = [one for one in hypotheses[:MAX_HYPOTHESES] if one.posterior > 0]
        for rank, hypothesis in enumerate(likely, 1):
            odds = SCORE_WEIGHT * math.log(likely[0].posterior / hypothesis.posterior)
            for form, cost in self._forms(hypothesis.text, today).items():
                total = cost + max(odds, RANK_COST * math.log(rank))
                heard[form] = min(total, heard.get(form, total))
        return heard

    def keyed(self, keys: str, today: date) -> Heard:
        """A key stands for its digit, or for any of its letters."""
        return {KEYED + keys: 0.0}

    def is_clear(self, tries: Sequence[Heard]) -> bool:
        """Whether it is worth looking at the records. They have no part in this, since callers can tell."""
        return any(tries)

    def weigh(self, tries: Sequence[Heard]) -> FactEvidence:
        keyed = {form for heard in tries for form in heard if form.startswith(KEYED)}
        said = self._weigh([{form: heard[form] for form in heard.keys() - keyed} for heard in tries])

        @cache
        def cost(value: str) -> float | None:
            if keyed and KEYED + keys_of(value) in keyed:
                return 0.0
            return said.cost(value) if not said.anchors.isdisjoint(self._anchors(value)) else None

        return FactEvidence(said.anchors | keyed, cost)

    @abstractmethod
    def _anchors(self, value: str) -> set[str]: ...

    @abstractmethod
    def _forms(self, text: str, today: date) -> dict[str, float]: ...

    @abstractmethod
    def _weigh(self, tries: Sequence[Heard]) -> FactEvidence: ...


def cheapest(tries: Sequence[Heard]) -> dict[str, float]:
    return dict(sorted((item for heard in tries for item in heard.items()), key=lambda item: -item[1]))
