"""Digits or letters that were dictated, chosen sign by sign from several hearings of them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from rapidfuzz.distance import Levenshtein

from callframe.domain.dictionary import known_names
from callframe.domain.lexicon import Lexicon
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis, with_posteriors

# Natural logs.
WRONG_LENGTH_COST = 6.0
KNOWN_NAME_ODDS = 4.0  # of letters that spell a common family name, against any other string
MOST_KEPT = 12  # of a hearing's strings
MOST_CROSSED, MOST_CROSSINGS = 2, 64


@dataclass(frozen=True)
class Ballot:
    """One hearing. It supports each of its strings, and less so those that are a few edits away."""

    shares: Mapping[str, float]  # likeliest first
    edit_cost: float  # the more it is trusted, the higher

    @classmethod
    def of(cls, scored: Iterable[tuple[str, float]], edit_cost: float) -> "Ballot":
        ranked = with_posteriors(Hypothesis(signs, score) for signs, score in scored)[:MOST_KEPT]
        return cls({one.text: one.posterior for one in ranked}, edit_cost)

    def support(self, signs: str) -> float:
        return math.log(
            sum(
                share * math.exp(-self.edit_cost * min(Levenshtein.distance(signs, own), MOST_KEPT))
                for own, share in self.shares.items()
            )
        )


def voted(ballots: Sequence[Ballot], expected: Expectation, lexicon: Lexicon) -> tuple[Hypothesis, ...]:
    """In spoken words, best first. The best may be no hearing's own, if each had a different sign wrong."""
    ballots = [ballot for ballot in ballots if ballot.shares]
    candidates = {signs for ballot in ballots for signs in ballot.shares}
    for pair in combinations(ballots, 2):
        for one, other in product(*(list(ballot.shares)[:MOST_CROSSED] for ballot in pair)):
            candidates.update(filter(None, _crossings(one, other)))
    scored = [
        (prior(signs, expected) + sum(ballot.support(signs) for ballot in ballots), signs)
        for signs in candidates
    ]
    return with_posteriors(
        Hypothesis(" ".join(word for sign in signs for word in lexicon.spoken(sign)), score)
        for score, signs in sorted(scored, reverse=True)[:MOST_KEPT]
    )


def prior(signs: str, expected: Expectation) -> float:
    """The log odds that the answer's form gives."""
    if expected.kind == "name":
        return KNOWN_NAME_ODDS * (signs in known_names()[1])
    return -WRONG_LENGTH_COST if expected.length not in (None, len(signs)) else 0


def _crossings(one: str, other: str) -> list[str]:
    """Wherever the two differ, either's signs."""
    found = [""]
    for _, start, end, first, last in Levenshtein.opcodes(one, other).as_list():
        own, theirs = one[start:end], other[first:last]
        for choices in zip(own, theirs, strict=True) if len(own) == len(theirs) else [(own, theirs)]:
            found = [begun + more for begun in found for more in dict.fromkeys(choices)][:MOST_CROSSINGS]
    return found
