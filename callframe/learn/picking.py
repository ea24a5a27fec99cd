"""Active learning: which unlabelled sentences are most worth a person's time."""

from collections.abc import Sequence

import numpy as np

from callframe.learn.pool import MAX_CANDIDATES, candidates, margins_of, pattern_of, unit_vectors
from callframe.slu.intents.training import Sample, train_intents
from callframe.slu.lexicon import Lexicon
from callframe.slu.weights import Floats, SparseMatrix

MAX_VARIED = 1000  # picks that are kept apart from each other; any further ones follow by doubt alone


def pick(lexicon: Lexicon, labelled: Sequence[Sample], pool: Sequence[str], count: int) -> list[int]:
    """Indexes into the pool, the most useful first. No two have the same words, so there may be fewer."""
    found = candidates(lexicon, pool, max(count, MAX_CANDIDATES), seed=len(labelled))
    if not found or count <= 0:
        return []
    ranked = np.sort(margins_of(train_intents(lexicon, labelled), found.values()))
    doubt = np.exp(ranked[:, -2] - ranked[:, -1])
    known = {(), *(pattern_of(sample.tokens) for sample in labelled)}
    patterns = [pattern_of(tokens) for tokens in found.values()]
    doubt[[pattern in known for pattern in patterns]] = 0
    indexes = list(found)
    return [indexes[place] for place in _varied(doubt, unit_vectors(list(map(set, patterns))), count)]


def _varied(doubt: Floats, vectors: SparseMatrix, count: int) -> list[int]:
    """Each pick makes the sentences like it less worth asking about."""
    worth, picked = doubt.copy(), []
    for _ in range(min(count, len(doubt), MAX_VARIED)):
        best = int(worth.argmax())
        picked.append(best)
        likeness = vectors @ vectors[[best]].toarray()[0]
        worth = np.minimum(worth, doubt * np.clip(1 - likeness**2, 0, 1))
        worth[best] = -1
    return picked + np.argsort(-worth, kind="stable")[: min(count, len(doubt)) - len(picked)].tolist()
