"""An interpolated trigram, smoothed for sentences that a grammar generated.

A grammar can repeat one word order without end, which proves nothing about callers. So counts are damped, and
every history gives a fixed share to the shorter one, however often it was seen.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

START, END = "<s>", "</s>"

# By the length of the history.
DAMPING = (0.7, 0.7, 0.7)
NOVELTY = (0.0, 1.0, 2.0)  # Witten-Bell's count for each kind of word that was seen to follow
LEAST_BACKOFF = (0.02, 0.1, 0.25)

History = tuple[str, ...]
Counts = dict[History, dict[str, float]]


@dataclass(frozen=True)
class Trigram:
    following: Counts  # probabilities, with the shorter histories' share already in them
    backoff: dict[History, float]

    def probability(self, history: History, token: str) -> float:
        seen = self.following.get(history, {})
        if token in seen or not history:
            return seen.get(token, 0.0)
        return self.backoff.get(history, 1.0) * self.probability(history[1:], token)

    def known_history(self, history: History) -> History:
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
    seen: Counter[History] = Counter()
    for sentence in sentences:
        padded = (START, START, *sentence, END)
        seen.update(zip(padded, padded[1:], padded[2:], strict=False))
    triples: Counts = defaultdict(dict)
    for (first, second, third), count in seen.items():
        triples[first, second][third] = count ** DAMPING[2]
    pairs = _shortened(triples, DAMPING[1])
    for fragment in fragments:
        for first, second in pairwise(fragment):
            pairs[first,].setdefault(second, 1.0)
    singles = _shortened(pairs, DAMPING[0])[()]

    everything = dict.fromkeys([*singles, *tokens])
    total, even = sum(singles.values()), LEAST_BACKOFF[0]
    unigram = {
        word: (1 - even) * singles.get(word, 0) / total + even / len(everything) for word in everything
    }
    model = Trigram({(): unigram}, {})
    triples.pop((START, START), None)
    for history, counts in (pairs | _commonest(triples, max_histories)).items():
        _interpolate(model, history, counts)
    return model


def _shortened(counts: Counts, damping: float) -> Counts:
    """Sums of damped counts favour words that follow many histories, as Kneser-Ney does."""
    sums: defaultdict[History, Counter[str]] = defaultdict(Counter)
    for history, following in counts.items():
        sums[history[1:]].update(following)
    damped = {history: {word: count**damping for word, count in row.items()} for history, row in sums.items()}
    return defaultdict(dict, damped)


def _commonest(triples: Counts, max_histories: Mapping[str, int]) -> Counts:
    kept: Counts = {}
    used: Counter[str] = Counter()
    for history in sorted(triples, key=lambda history: -sum(triples[history].values())):
        used[history[-1]] += 1
        if used[history[-1]] <= max_histories.get(history[-1], len(triples)):
            kept[history] = triples[history]
    return kept


def _interpolate(model: Trigram, history: History, counts: dict[str, float]) -> None:
    total, novel = sum(counts.values()), NOVELTY[len(history)] * len(counts)
    own = (1 - LEAST_BACKOFF[len(history)]) * total / (total + novel)
    model.backoff[history] = 1 - own
    model.following[history] = {
        word: own * count / total + (1 - own) * model.probability(history[1:], word)
        for word, count in counts.items()
    }
