"""Active learning: which unlabelled sentences are most worth a person's time."""

from collections.abc import Sequence

import numpy as np

from callframe.domain.lexicon import Lexicon
from callframe.learn.data.pool import (
    MAX_CANDIDATES,
    candidates,
    lead_of,
    margins_of,
    pattern_counts,
    pattern_of,
    unit_vectors,
)
from callframe.slu.intents.training import Sample, training_set
from callframe.slu.weights import SparseMatrix
from callframe.util.model_files import Floats

MAX_DIVERSE = 1000  # picks that are kept apart from each other; further ones go by their utility alone
REPEATS_POWER = 0.15  # a sentence said a hundred times is worth two that were said once


def pick(lexicon: Lexicon, labelled: Sequence[Sample], pool: Sequence[str], count: int) -> list[int]:
    """Indexes into the pool, the most useful first. No two have the same words, so there may be fewer."""
    found = candidates(lexicon, pool, max(count, MAX_CANDIDATES), seed=len(labelled))
    if not found or count <= 0:
        return []
    uncertainty = np.exp(-lead_of(margins_of(training_set(lexicon, labelled), found)))
    counts = pattern_counts(found)
    for taught in [(), *(pattern_of(sample.tokens) for sample in labelled)]:
        counts[taught] = 0
    utility = uncertainty * np.array([counts[candidate.pattern] for candidate in found]) ** REPEATS_POWER
    vectors = unit_vectors([set(candidate.pattern) for candidate in found])
    return [found[place].places[0] for place in _diverse(utility, vectors, min(count, len(found)))]


def _diverse(utility: Floats, vectors: SparseMatrix, count: int) -> list[int]:
    """Each pick makes the sentences like it less worth asking about."""
    left, picked = utility.copy(), []
    for _ in range(min(count, MAX_DIVERSE)):
        best = int(left.argmax())
        picked.append(best)
        similarity = vectors @ vectors[[best]].toarray()[0]
        left = np.minimum(left, utility * np.clip(1 - similarity**2, 0, 1))
        left[best] = -1
    return picked + [int(place) for place in np.argsort(-left, kind="stable")[: count - len(picked)]]
