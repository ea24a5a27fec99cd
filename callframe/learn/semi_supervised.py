"""Semi-supervised learning: unlabelled sentences that the classifier is sure of, under its own labels."""

from collections.abc import Sequence

from callframe.learn.pool import MAX_CANDIDATES, candidates, margins_of, pattern_of
from callframe.slu.intents.classifier import evidence, sigmoid
from callframe.slu.intents.training import Sample, train_intents
from callframe.slu.lexicon import Lexicon

SURE_ABOVE = 0.95
IMPORTANCE = 0.1  # beside 1 for a sentence that a person labelled


def confident_samples(lexicon: Lexicon, labelled: Sequence[Sample], pool: Sequence[str]) -> list[Sample]:
    """To append to `labelled`. Together they never weigh more than it does."""
    known = {(), *(pattern_of(sample.tokens) for sample in labelled)}
    found = candidates(lexicon, pool, MAX_CANDIDATES, seed=0).values()
    fresh = list({pattern_of(tokens): tokens for tokens in found if pattern_of(tokens) not in known}.values())
    if not fresh or not labelled:
        return []
    classifier = train_intents(lexicon, labelled)
    scores = sigmoid(evidence(margins_of(classifier, fresh)) @ classifier.calibration)
    sure = [
        (tokens, classifier.intents[row.argmax()])
        for tokens, row in zip(fresh, scores, strict=True)
        if row.max() > SURE_ABOVE and row.sum() - row.max() < 1 - SURE_ABOVE
    ]
    importance = min(IMPORTANCE, len(labelled) / max(len(sure), 1))
    return [Sample(tokens, frozenset([intent]), importance) for tokens, intent in sure]
