"""Compares texts by their runs of letters, which needs no model and catches rare words that one blurs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from callframe.domain.text.tokeniser import fold
from callframe.slu.encoder import Vectors

GRAM_LENGTHS = (3, 4, 5)


class SpellingIndex:
    """Cosines of TF-IDF vectors of character n-grams, between a text and each group of texts."""

    def __init__(self, groups: Sequence[Sequence[str]]) -> None:
        counted = [[_grams(text) for text in group] for group in groups]
        having = Counter(gram for group in counted for grams in group for gram in grams)
        self._groups, texts = len(groups), sum(map(len, groups))
        self._rarest = 1 + math.log(1 + texts)
        self._rarity = {gram: self._rarest - math.log(1 + count) for gram, count in having.items()}
        postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, group in enumerate(counted):
            total: defaultdict[str, float] = defaultdict(float)
            for grams in group:
                for gram, weight in self._weighted(grams).items():
                    total[gram] += weight
            for gram, weight in _unit(total).items():
                postings[gram].append((number, weight))
        self._postings = {gram: np.array(pairs).T for gram, pairs in postings.items()}

    def similarities(self, text: str) -> Vectors:
        weights = {
            gram: weight for gram, weight in self._weighted(_grams(text)).items() if gram in self._postings
        }
        if not weights:
            return np.zeros(self._groups, np.float32)
        postings = [self._postings[gram] for gram in weights]
        groups, theirs = np.concatenate(postings, axis=1)
        ours = np.repeat(list(weights.values()), [one.shape[1] for one in postings])
        return np.bincount(groups.astype(int), ours * theirs, self._groups).astype(np.float32)

    def _weighted(self, grams: Counter[str]) -> dict[str, float]:
        """A run that no group has still counts, so that a long text is not matched on one word."""
        rarity = self._rarity.get
        return _unit({gram: (1 + math.log(n)) * rarity(gram, self._rarest) for gram, n in grams.items()})


def _grams(text: str) -> Counter[str]:
    words = [f" {word} " for word in re.findall(r"\w+", fold(text))]
    return Counter(
        word[at : at + size] for word in words for size in GRAM_LENGTHS for at in range(len(word) - size + 1)
    )


def _unit(weights: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {gram: weight / length for gram, weight in weights.items()}
