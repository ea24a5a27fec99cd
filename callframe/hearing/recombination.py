"""Sentences made of the parts that each recogniser heard best."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from callframe.domain.spans import Words
from callframe.nbest import Hypothesis

UNHEARD_COST = 8.0  # of words that the first recogniser never considered; its list reaches about this far
MAX_OWN_EDITS = 16
MAX_WORDS = 40  # a longer turn is taken whole from one recogniser, since the search grows as its square
BEAM = 12


@dataclass(frozen=True, order=True)
class _Edit:
    start: int
    end: int
    words: Words


@dataclass(frozen=True)
class Candidate:
    words: Words
    cost: float  # to the first recogniser, in natural logs, beside its best


def recombined(
    first: Sequence[Hypothesis], second: Sequence[Hypothesis], cost_of: Callable[[Candidate], float]
) -> list[Candidate]:
    """The first recogniser's best, with any stretches as other hypotheses have them. Cheapest first."""
    best = tuple(first[0].text.split())
    costs: dict[_Edit, float] = {}
    for one in first[1:]:
        for edit in _edits(best, one.text):
            costs.setdefault(edit, cost_beside(first[0], one))
    edits = {*list(costs)[:MAX_OWN_EDITS], *(edit for one in second for edit in _edits(best, one.text))}

    # Each entry of the beam is a whole sentence, with the place in `best` up to which it is settled.
    beam = [(cost_of(Candidate(best, 0)), 0, Candidate(best, 0))]
    for edit in sorted(edits) if len(best) <= MAX_WORDS else ():
        for _, settled, old in list(beam):
            if settled <= edit.start:
                kept = old.words[: len(old.words) - len(best) + edit.start]
                new = Candidate(
                    kept + edit.words + best[edit.end :], old.cost + costs.get(edit, UNHEARD_COST)
                )
                beam.append((cost_of(new), max(edit.end, edit.start + 1), new))
        beam = sorted(beam, key=lambda entry: entry[0])[:BEAM]
    wholes = (
        Candidate(
            tuple(one.text.split()), sum(costs.get(edit, UNHEARD_COST) for edit in _edits(best, one.text))
        )
        for one in second
    )
    found = {one.words: one for one in (*wholes, *(entry[2] for entry in reversed(beam)))}
    return sorted(found.values(), key=cost_of)


def cost_beside(best: Hypothesis, other: Hypothesis) -> float:
    return min(math.log(best.posterior / max(other.posterior, 1e-30)), UNHEARD_COST)


def _edits(best: Words, text: str) -> Iterator[_Edit]:
    words = tuple(text.split())
    for kind, start, end, first, last in SequenceMatcher(None, best, words, autojunk=False).get_opcodes():
        if kind != "equal":
            yield _Edit(start, end, words[first:last])
