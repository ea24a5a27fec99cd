"""Semi-supervised learning: unlabelled sentences that the classifier is sure of, under its own labels."""

from collections import Counter
from collections.abc import Sequence

from callframe.domain.lexicon import Lexicon
from callframe.learn.data.pool import MAX_CANDIDATES, candidates, lead_of, margins_of, pattern_of
from callframe.slu.intents.training import Sample, training_set

MIN_LEAD = 0.5  # of the best margin over the next, where a training sentence aims for 2
MAX_IMPORTANCE = 0.3  # beside 1 for a sentence that a person labelled


def confident_samples(lexicon: Lexicon, labelled: Sequence[Sample], pool: Sequence[str]) -> list[Sample]:
    """To append to `labelled`. Those of an intent together weigh no more than people's labels of it."""
    taught = {(), *(pattern_of(sample.tokens) for sample in labelled)}
    patterns = {candidate.pattern: candidate for candidate in candidates(lexicon, pool, MAX_CANDIDATES)}
    fresh = [candidate for pattern, candidate in patterns.items() if pattern not in taught]
    if not fresh or not labelled:
        return []
    training = training_set(lexicon, labelled)
    margins = margins_of(training, fresh)
    weights = training.importance[: len(labelled)] @ training.truth[: len(labelled)]
    allowed = dict(zip(training.intents, weights, strict=True))
    sure = (lead_of(margins) > MIN_LEAD) & ((margins > 0).sum(axis=1) == 1)
    pseudo_labelled = [
        (candidate.tokens, training.intents[best])
        for candidate, best, is_sure in zip(fresh, margins.argmax(axis=1), sure, strict=True)
        if is_sure
    ]
    counts = Counter(intent for _, intent in pseudo_labelled)
    return [
        Sample(tokens, frozenset([intent]), min(MAX_IMPORTANCE, float(allowed[intent]) / counts[intent]))
        for tokens, intent in pseudo_labelled
        if allowed[intent]
    ]
