"""Unlabelled sentences as the learning methods see them: without repeats, scored, and as vectors."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from callframe.db.store.labels.consensus import MAX_TEXT_CHARACTERS
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Token, words_of
from callframe.slu.intents.features import sentence_features
from callframe.slu.intents.training import TrainingSet, tokens_of
from callframe.slu.weights import SparseMatrix, feature_matrix, number_features
from callframe.util.model_files import Floats

MAX_CANDIDATES = 20_000  # distinct texts read at one time; a larger pool is sampled

TokenPattern = tuple[str, ...]


def pattern_of(tokens: Sequence[Token]) -> TokenPattern:
    """Sentences that differ only in their entities are the same to a classifier."""
    return tuple(token.text for token in tokens)


@dataclass(frozen=True)
class Candidate:
    tokens: list[Token]
    pattern: TokenPattern
    places: list[int]  # everywhere that the pool has these words, in order


def candidates(lexicon: Lexicon, pool: Sequence[str], limit: int, seed: int = 0) -> list[Candidate]:
    """Up to `limit` sentences with different words, drawn at random, so a common one is seldom left out."""
    places: dict[str, list[int]] = {}
    for index, text in enumerate(pool):
        places.setdefault(text, []).append(index)
    found: dict[tuple[str, ...], Candidate] = {}
    for text in list(dict.fromkeys(Random(seed).sample(pool, len(pool))))[:limit]:
        tokens = tokens_of(lexicon, text[:MAX_TEXT_CHARACTERS])
        words = words_of(tokens)
        found.setdefault(words, Candidate(tokens, pattern_of(tokens), [])).places.extend(places[text])
    for candidate in found.values():
        candidate.places.sort()
    return list(found.values())


def pattern_counts(found: Iterable[Candidate]) -> Counter[TokenPattern]:
    return Counter(candidate.pattern for candidate in found for _ in candidate.places)


def margins_of(training: TrainingSet, found: Iterable[Candidate]) -> Floats:
    """Sentence by intent. One fit, without the further ones that calibration takes."""
    weights, bias = training.fit()
    rows = [sentence_features(candidate.tokens, training.prior) for candidate in found]
    return np.asarray(feature_matrix(rows, training.features) @ weights + bias)


def lead_of(margins: Floats) -> Floats:
    """How far each sentence's best intent is ahead of the next. With a single intent nothing is known."""
    best_two = np.sort(margins)[:, -2:]
    return np.asarray(best_two[:, -1] - best_two[:, 0])


def unit_vectors(rows: Sequence[Collection[str]]) -> SparseMatrix:
    """TF-IDF, so the product of two rows is their cosine."""
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import TfidfTransformer

    return csr_array(TfidfTransformer().fit_transform(feature_matrix(rows, number_features(rows) or {"": 0})))
