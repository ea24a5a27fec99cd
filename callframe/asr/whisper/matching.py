"""Reads Whisper's text as the domain's words where it sounds like them: "pardon v" as "par Denver".

Whisper spells what it does not know by ear, and breaks it into words anywhere. So its text is turned into
sounds, and the cheapest way through them is found, by the domain's trigram and by how far each word's sounds
are from those heard. Any word can be kept as it was written.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

from callframe.asr.language_model.model import class_token
from callframe.asr.language_model.trigram import END, START, NgramHistory
from callframe.asr.whisper.domain_words import DomainWords
from callframe.asr.whisper.sound_search import MAX_SOUNDS, Found, SoundSearch, gaps
from callframe.domain.dictionary import dictionary_words
from callframe.domain.lexicon import Lexicon
from callframe.domain.sounds import Pronouncer
from callframe.domain.spans import Words
from callframe.domain.text.tokeniser import fold

# Costs are negative natural logs, like the trigram's.
SOUND_COST = 6.0  # for each 1 of edit distance
REAL_WORD_COST = 9.0  # of a word that is in the dictionary, and not in the domain
ODD_WORD_COST, ODD_SOUND_COST = 9.0, 1.5  # of one that is in neither, and of each of its sounds
CHANGE_COST = 2.5  # of giving up one of the domain's own words
FIXED = -1.0  # as a word's greatest distance, so that nothing takes its place
NAME_DISTANCE = 0.3  # a real name is taken for another only if it sounds the same
WORD_GAIN = 1.5  # or the trigram would favour whatever has fewest words
# However odd the text, a reading is only so much likelier, and less so the further it is in sound.
MOST_LEAD, LEAD_A_DISTANCE, LEAST_LEAD = 11.0, 3.0, 3.0
BEAM = 8
REMEMBERED_WAYS = 20_000
MAX_WORD_SOUNDS = 40
MAX_WORDS = MAX_SOUNDS // MAX_WORD_SOUNDS - 1  # matched at a time

_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, order=True, slots=True)
class Reading:
    cost: float = 0
    words: Words = ()  # as spoken
    distance: float = 0  # from the sounds that were heard


@dataclass(frozen=True)
class _Heard:
    text: str
    tokens: Words  # as the trigram has them
    sounds: str
    keep_cost: float = 0
    change_cost: float = 0
    max_distance: float = math.inf  # of a word that takes its place


@dataclass(frozen=True)
class _Step:
    end: int
    words: Words
    tokens: Words
    cost: float
    distance: float = 0


class SoundMatcher:
    """Thread-safe."""

    def __init__(self, lexicon: Lexicon, domain: DomainWords) -> None:
        self._lexicon, self._trigram, self._sounds = lexicon, domain.trigram, domain.sounds
        self._classes = set(map(class_token, lexicon.entities))
        self._ways = lru_cache(REMEMBERED_WAYS)(self._find_ways)
        self._search = SoundSearch(domain.sounds)
        self._pronouncer = Pronouncer(lexicon.folder.language)
        self._dictionary = dictionary_words(lexicon.folder.language)

    def readings(self, text: str) -> list[Reading]:
        """The text as it stands, and then its likeliest reading, if that is another."""
        written = {fold(word[0]): word[0] for word in _LETTERS.finditer(text)}
        heard = [self._heard(word, written.get(word, word)) for word in self._lexicon.spoken(text)]
        for place, (one, after) in enumerate(pairwise(list(heard))):
            if len(one.text) == len(after.text) == 1:  # spelled, so the letters are a value
                heard[place : place + 2] = (replace(letter, max_distance=FIXED) for letter in (one, after))
        parts = [heard[start : start + MAX_WORDS] for start in range(0, len(heard), MAX_WORDS)]
        plain, best = (_joined([self._cheapest(part, match) for part in parts]) for match in (False, True))
        if best.words == plain.words:
            return [plain]
        lead = max(LEAST_LEAD, MOST_LEAD - LEAD_A_DISTANCE * best.distance)
        return [replace(plain, cost=min(plain.cost, best.cost + lead)), best]

    def weigher(self) -> Callable[[Words], tuple[float, str]]:
        """Gives the cost of spoken words as they stand, and their sounds. It is for one turn's sentences."""
        hear = cache(lambda word: self._heard(word, word))

        def weigh(words: Words) -> tuple[float, str]:
            heard = list(map(hear, words))
            cost = self._cheapest(heard, matched=False).cost + WORD_GAIN * len(heard)
            return cost, "".join(word.sounds for word in heard)

        return cache(weigh)

    def _heard(self, word: str, written: str) -> _Heard:
        tokens = self._lexicon.words(word)
        sounds = self._sounds[word][0] if word in self._sounds else self._pronouncer.sounds(written.lower())
        sounds = sounds[:MAX_WORD_SOUNDS] or "?"
        if all(token in self._trigram.following[()] for token in tokens):
            is_fixed = not tokens or (len(word) > 1 and self._is_value(tokens))
            return _Heard(word, tokens, sounds, 0, CHANGE_COST, FIXED if is_fixed else math.inf)
        if word in self._dictionary:
            limit = NAME_DISTANCE if written[0].isupper() else math.inf
            return _Heard(word, tokens, sounds, REAL_WORD_COST, 0, limit)
        return _Heard(word, tokens, sounds, ODD_WORD_COST + ODD_SOUND_COST * len(sounds))

    def _is_value(self, tokens: Words) -> bool:
        spans = self._lexicon.spans(tokens)
        return len(spans) == 1 and not spans[0].meanings.keys().isdisjoint(self._lexicon.entities)

    def _cheapest(self, heard: Sequence[_Heard], matched: bool) -> Reading:
        steps: defaultdict[int, list[_Step]] = defaultdict(list)
        place = 0
        for word in heard:
            steps[place].append(_Step(place + len(word.sounds), (word.text,), word.tokens, word.keep_cost))
            place += len(word.sounds)
        for start, step in self._changes(heard) if matched else ():
            steps[start].append(step)
        paths: defaultdict[int, dict[NgramHistory, Reading]] = defaultdict(dict)
        paths[0][START,] = Reading()
        for start in range(place):
            for history, path in sorted(paths[start].items(), key=lambda item: item[1].cost)[:BEAM]:
                for step in steps[start]:
                    ended = paths[step.end]
                    for after, price in self._ways(history, step.tokens):
                        cost = path.cost + price + step.cost - WORD_GAIN * len(step.words)
                        if after not in ended or cost < ended[after].cost:
                            ended[after] = Reading(
                                cost, path.words + step.words, path.distance + step.distance
                            )
        return min(
            replace(path, cost=path.cost + self._follow(history, (END,))[1])
            for history, path in paths[place].items()
        )

    def _changes(self, heard: Sequence[_Heard]) -> Iterator[tuple[int, _Step]]:
        sounds = "".join(word.sounds for word in heard)
        owners = [word for word in heard for _ in word.sounds]
        skips = (Found("", place, place + 1, cost) for place, cost in enumerate(gaps(sounds)))
        for found in (*self._search.find(sounds), *skips):
            taken = owners[found.start : found.end]
            others = [word for word in taken if word.text != found.word]
            if taken and all(_may_change(word, found, len(taken)) for word in others):
                cost = SOUND_COST * found.cost + sum(word.change_cost / len(word.sounds) for word in others)
                words = (found.word,) if found.word else ()
                yield found.start, _Step(found.end, words, words, cost, found.cost)

    def _find_ways(self, history: NgramHistory, tokens: Words) -> list[tuple[NgramHistory, float]]:
        """With and without the end of an entity after these tokens."""
        ends = self._trigram.following.get(tokens[-1:], {}).keys() & self._classes if tokens else ()
        return [self._follow(history, way) for way in (tokens, *((*tokens, end) for end in sorted(ends)))]

    def _follow(self, history: NgramHistory, tokens: Words) -> tuple[NgramHistory, float]:
        """A word that the trigram lacks has a cost of its own, and tells nothing of the next."""
        cost = 0.0
        for token in tokens:
            probability = self._trigram.probability(history, token)
            cost -= math.log(probability or 1)
            history = self._trigram.known_history((*history, token))
        return history, cost


def _may_change(word: _Heard, found: Found, length: int) -> bool:
    """A name must be taken whole, or it could be cut up among several words that each fit well."""
    return word.max_distance == math.inf or (found.cost <= word.max_distance and length >= len(word.sounds))


def _joined(parts: Sequence[Reading]) -> Reading:
    words = tuple(word for part in parts for word in part.words)
    return Reading(sum(part.cost for part in parts), words, sum(part.distance for part in parts))
