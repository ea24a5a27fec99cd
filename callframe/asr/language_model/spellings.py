"""How a domain's normalised words are written in a speech model's own vocabulary."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.domain.spans import Words
from callframe.nbest import UNKNOWN_WORD

MAX_PHRASE_WORDS = 4  # that one word of a model may stand for
LEAST_WEIGHT = 0.03


@dataclass(frozen=True)
class Spelling:
    domain: Words
    model: Words
    weight: float  # beside the plain spelling's 1


def needed_sounds_like(sounds_like: Mapping[str, str], vocabulary: AsrVocabulary) -> dict[str, Words]:
    """The entries for words that the model lacks, where it has the words that they sound like."""
    return {
        word: tuple(like.split())
        for word, like in sounds_like.items()
        if word not in vocabulary.ids
        and like.split()
        and all(part in vocabulary.ids for part in like.split())
    }


class Spellings:
    """Runs the normaliser backwards: a model's contractions, accents and hyphens are ways to say words."""

    def __init__(
        self,
        domain_words: Collection[str],
        vocabulary: AsrVocabulary,
        normalise: Callable[[str], Words],
        sounds_like: Mapping[str, Words],
    ) -> None:
        self._vocabulary = vocabulary
        self._ways: defaultdict[Words, list[Spelling]] = defaultdict(list)
        self.pauses: list[str] = []  # words that the normaliser drops, such as filled pauses
        for word in domain_words:
            if word in vocabulary.ids or word in sounds_like:
                self._ways[word,].append(Spelling((word,), sounds_like.get(word, (word,)), 1.0))
        for word in vocabulary.ids:
            if not word[0].isalpha():
                continue
            phrase = normalise(word)
            if not phrase:
                self.pauses.append(word)
            elif word in domain_words or len(phrase) > MAX_PHRASE_WORDS:
                continue
            elif all(part in domain_words for part in phrase):
                weight = self._weight(word, phrase)
                if weight >= LEAST_WEIGHT:
                    self._ways[phrase].append(Spelling(phrase, (word,), weight))
        covered = {word for phrase in self._ways if len(phrase) == 1 for word in phrase}
        self.lacking = [word for word in domain_words if word not in covered]

    def __iter__(self) -> Iterator[Spelling]:
        return (spelling for ways in self._ways.values() for spelling in ways)

    def write(self, words: Words, rng: random.Random) -> list[str]:
        """One way to write these words. A word that has none becomes the unknown word."""
        written: list[str] = []
        while words:
            lengths = range(1, min(len(words), MAX_PHRASE_WORDS) + 1)
            ways = [way for length in lengths for way in self._ways.get(words[:length], ())]
            ways = ways or [Spelling(words[:1], (UNKNOWN_WORD,), 1.0)]
            (way,) = rng.choices(ways, [way.weight for way in ways]) if len(ways) > 1 else ways
            written += way.model
            words = words[len(way.domain) :]
        return written

    def _weight(self, word: str, phrase: Sequence[str]) -> float:
        """By how common the word is beside the rarest that it stands for. A whole phrase is rarer still."""
        costs = self._vocabulary.costs
        if not all(part in costs for part in phrase):
            return 1.0
        if word not in costs or word.removesuffix(".") in phrase:
            return 0.0  # a letter with a dot would only double the hypotheses
        return min(1.0, math.exp((max(costs[part] for part in phrase) - costs[word]) / len(phrase)))
