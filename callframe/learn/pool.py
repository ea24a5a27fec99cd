"""Unlabelled sentences as the learning methods see them: without repeats, scored, and as vectors."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from callframe.learn.labelled import MAX_TEXT_CHARACTERS
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.features import sentence_features
from callframe.slu.intents.training import tokens_of
from callframe.slu.lexicon import Lexicon
from callframe.slu.spans import Token
from callframe.slu.weights import Floats, SparseMatrix, feature_matrix, number_features

MAX_CANDIDATES = 20_000  # distinct texts read at one time; a larger pool is sampled

Pattern = tuple[str, ...]


def pattern_of(tokens: Sequence[Token]) -> Pattern:
    """Sentences that differ only in their entities are the same to a classifier."""
    return tuple(token.text for token in tokens)


def read_text(lexicon: Lexicon, text: str) -> list[Token]:
    return tokens_of(lexicon, text[:MAX_TEXT_CHARACTERS])


def candidates(lexicon: Lexicon, pool: Sequence[str], limit: int, seed: int) -> dict[int, list[Token]]:
    """Up to `limit` sentences with different words, in a random order, by their first place in the pool."""
    first: dict[str, int] = {}
    for index, text in enumerate(pool):
        first.setdefault(text, index)
    found: dict[tuple[str, ...], tuple[int, list[Token]]] = {}
    for index in Random(seed).sample(list(first.values()), len(first)):
        if len(found) >= limit:
            break
        tokens = read_text(lexicon, pool[index])
        words = tuple(word for token in tokens for word in token.words)
        if words not in found or index < found[words][0]:
            found[words] = index, tokens
    return dict(found.values())


def margins_of(classifier: IntentClassifier, sentences: Iterable[Sequence[Token]]) -> Floats:
    """Sentence by intent."""
    rows = [sentence_features(tokens, classifier.prior) for tokens in sentences]
    return np.asarray(feature_matrix(rows, classifier.features) @ classifier.weights + classifier.bias)


def unit_vectors(rows: Sequence[set[str]]) -> SparseMatrix:
    """TF-IDF, so the product of two rows is their cosine."""
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import TfidfTransformer

    return csr_array(TfidfTransformer().fit_transform(feature_matrix(rows, number_features(rows) or {"": 0})))
