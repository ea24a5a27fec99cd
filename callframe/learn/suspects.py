"""Finds labels that are likely to be mistakes, by how far a classifier that never saw them diverges."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from callframe.learn.pool import Pattern, pattern_of
from callframe.slu.intents.classifier import ALSO_ABOVE
from callframe.slu.intents.training import Sample, train_intents
from callframe.slu.lexicon import Lexicon

FOLDS = 4
FLAG_ABOVE = 4.0  # nats
LEAST_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Suspect:
    index: int  # into the labelled samples
    divergence: float  # Kullback-Leibler, in nats
    suggested: tuple[str, ...]  # the likeliest first
    flagged: bool  # worth a second look


def suspects(lexicon: Lexicon, labelled: Sequence[Sample]) -> list[Suspect]:
    """One for each sample, the worst first."""
    numbers: dict[Pattern, int] = {}
    folds = [numbers.setdefault(pattern_of(sample.tokens), len(numbers)) % FOLDS for sample in labelled]
    found = []
    for fold in set(folds):
        classifier = train_intents(
            lexicon, [s for s, own in zip(labelled, folds, strict=True) if own != fold]
        )
        for index, sample in enumerate(labelled):
            if folds[index] == fold:
                found.append(_suspect(index, sample.intents, classifier.scores(sample.tokens)))
    return sorted(found, key=lambda suspect: (-suspect.divergence, suspect.index))


def _suspect(index: int, given: frozenset[str], scores: dict[str, float]) -> Suspect:
    agreement = [
        scores.get(name, 0) if name in given else 1 - scores[name] for name in sorted({*scores, *given})
    ]
    divergence = -sum(log(max(share, LEAST_PROBABILITY)) for share in agreement)
    best, *others = sorted(scores, key=lambda intent: -scores[intent])
    suggested = (best, *(other for other in others if scores[other] > ALSO_ABOVE))
    return Suspect(index, divergence, suggested, divergence > FLAG_ABOVE and set(suggested) != given)
