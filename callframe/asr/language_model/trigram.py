"""An interpolated trigram, smoothed for sentences that a grammar generated.

A grammar can repeat one word order without end, which proves nothing about callers. So on top of Witten-Bell
smoothing, every history gives a fixed share to the shorter one, however often it was seen.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

START, END = "<s>", "</s>"

LEAST_BACKOFF = (0.02, 0.1, 0.15)  # by the length of the history; the empty one backs off to all tokens alike
NOVELTY = 2.0  # Witten-Bell's count for each kind of word that was seen to follow
UNIGRAM_DAMPING = 0.7  # a word in a place that no example shows need not be a common one

NgramHistory = tuple[str, ...]
NgramCounts = dict[NgramHistory, Counter[str]]


@dataclass(frozen=True)
class Trigram:
    following: dict[NgramHistory, dict[str, float]]  # with the shorter histories' share already in them
    backoff: dict[NgramHistory, float]

    def probability(self, history: NgramHistory, token: str) -> float:
        seen = self.following.get(history, {})
        if token in seen or not history:
            return seen.get(token, 0.0)
        return self.backoff.get(history, 1.0) * self.probability(history[1:], token)

    def known_history(self, history: NgramHistory) -> NgramHistory:
        """The longest ending of these tokens that the model tells apart."""
        history = history[-2:]
        while history not in self.following:
            history = history[1:]
        return history


def estimate(
    sentences: Iterable[Sequence[str]],
    fragments: Iterable[Sequence[str]],
    tokens: Iterable[str],
    max_histories: Mapping[str, int],
) -> Trigram:
    """`fragments` count once each, as pairs of words, and all `tokens` get some probability.

    `max_histories` keeps only so many of the commonest two-token histories that end in a given token.
    """
    pairs: NgramCounts = defaultdict(Counter)
    triples: NgramCounts = defaultdict(Counter)
    for sentence in sentences:
        padded = (START, *sentence, END)
        for first, second in pairwise(padded):
            pairs[first,][second] += 1
        for first, second, third in zip(padded, padded[1:], padded[2:], strict=False):
            triples[first, second][third] += 1
    for first, second in chain.from_iterable(map(pairwise, fragments)):
        pairs[first,].setdefault(second, 1)

    singles = Counter(dict.fromkeys(tokens, 0))
    for following in pairs.values():
        singles.update(following)
    damped = {token: count**UNIGRAM_DAMPING for token, count in singles.items()}
    own, even = (1 - LEAST_BACKOFF[0]) / sum(damped.values()), LEAST_BACKOFF[0] / len(damped)
    model = Trigram({(): {token: own * count + even for token, count in damped.items()}}, {})
    for history, counts in (pairs | _commonest(triples, max_histories)).items():
        _interpolate(model, history, counts)
    return model


def _commonest(triples: NgramCounts, max_histories: Mapping[str, int]) -> NgramCounts:
    kept: NgramCounts = {}
    used: Counter[str] = Counter()
    for history in sorted(triples, key=lambda history: -triples[history].total()):
        used[history[-1]] += 1
        if used[history[-1]] <= max_histories.get(history[-1], len(triples)):
            kept[history] = triples[history]
    return kept


def _interpolate(model: Trigram, history: NgramHistory, counts: Counter[str]) -> None:
    total, novel = counts.total(), NOVELTY * len(counts)
    own = (1 - LEAST_BACKOFF[len(history)]) * total / (total + novel)
    model.backoff[history] = 1 - own
    model.following[history] = {
        word: own * count / total + (1 - own) * model.probability(history[1:], word)
        for word, count in counts.items()
    }
