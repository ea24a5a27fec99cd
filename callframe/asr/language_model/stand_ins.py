"""For a name that the speech model lacks, finds words that it has which sound nearly the same.

No model can be given a new word, but it can be taught to expect "truck key" where "Truckee" is meant.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from callframe.asr.language_model.spellings import Spellings, needed_sounds_like
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.domain.sounds import OTHER_COST, VOWELS, Pronouncer, distance, gap
from callframe.domain.spans import Words

MAX_MODEL_WORDS = 50_000  # the commonest
MAX_NAMES = 3000
MAX_STEPS = 20_000  # in the search for one name
MAX_VISITS = 2  # to one point of it, since the best way there may prove to be taken
WORD_COST = 0.25
COST_A_SOUND = 0.3  # the most that is accepted


@dataclass(eq=False, slots=True)
class _Node:
    """Of a tree of the model's words, by their sounds."""

    onward: dict[str, "_Node"] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)


def stand_ins(lexicon: Lexicon, vocabulary: AsrVocabulary) -> dict[str, Words]:
    """The entries of `sounds_like` that this model needs, and those that are worked out."""
    language = read_language(lexicon.folder)
    given = needed_sounds_like(language.sounds_like, vocabulary)
    return given | (_found(lexicon, vocabulary, given) if language.find_sounds_like else {})


def _found(lexicon: Lexicon, vocabulary: AsrVocabulary, given: dict[str, Words]) -> dict[str, Words]:
    """For the words of entities that the model lacks, and that have none `given`."""
    names, others = lexicon.words_of(lexicon.entities), lexicon.words_of(lexicon.cues)
    lacking = Spellings(names, vocabulary, lexicon.words, given).lacking
    sentences = (*(example.text for example in lexicon.examples(2000)), *lexicon.questions)
    meaningful = {*names, *others, *(word for text in sentences for word in lexicon.words(text))}
    lacking = sorted((word for word in lacking if word.isalpha()), key=lambda word: (-names[word], word))
    if not lacking:
        return {}
    pronouncer = Pronouncer(lexicon.folder.language)
    usable = sorted(
        filter(str.isalpha, vocabulary.ids), key=lambda word: vocabulary.costs.get(word, len(word))
    )
    del usable[MAX_MODEL_WORDS:]
    root = _tree(zip(usable, pronouncer.each(usable), strict=True))
    meaningful |= {word for word in usable if lexicon.words(word) != (word,)}
    found, taken = dict[str, Words](), set(given.values())
    for name in lacking[:MAX_NAMES]:
        # Hypotheses have a stand-in turned back wherever it stands, so it must mean nothing else.
        ways = _nearest(pronouncer.sounds(name), root, meaningful)
        free = (way for way in ways if "".join(way) == name or not meaningful.issuperset(way))
        if way := next((way for way in free if way not in taken), None):
            found[name] = way
            taken.add(way)
    return found


def _tree(words: Iterable[tuple[str, str]]) -> _Node:
    root = _Node()
    for word, sounds in words:
        node = root
        for sound in sounds:
            node = node.onward.get(sound) or node.onward.setdefault(sound, _Node())
        node.words += [word] * (node is not root)
    return root


def _nearest(sounds: str, root: _Node, meaningful: Collection[str]) -> Iterator[Words]:
    """Strings of words, by their edit distance from these sounds."""
    limit, order = COST_A_SOUND * len(sounds) + 2 * WORD_COST, count()
    heap: list[tuple[float, int, int, _Node, Words, bool]] = [(0, next(order), 0, root, (), False)]
    visits: Counter[tuple[int, _Node, bool]] = Counter()
    for _ in range(MAX_STEPS):
        if not heap:
            return
        cost, _, at, node, words, is_free = heapq.heappop(heap)
        if at == len(sounds) and node is root and words:
            yield words
            continue
        if visits[at, node, is_free] == MAX_VISITS:
            continue
        visits[at, node, is_free] += 1
        moves = [
            (WORD_COST, at, root, (*words, word), is_free or word not in meaningful)
            for word in node.words[:3]
        ]
        if 0 < at < len(sounds) and sounds[at - 1] not in VOWELS:  # "truck key" has one k
            moves += [(1.5 * WORD_COST, at - 1, *move[2:]) for move in moves]
        for sound, after in node.onward.items():
            if at < len(sounds) and (change := distance(sounds[at], sound)) < OTHER_COST:
                moves.append((change, at + 1, after, words, is_free))
            if node is not root:
                moves.append((gap(sound), at, after, words, is_free))
        if at < len(sounds):
            moves.append((gap(sounds[at]), at + 1, node, words, is_free))
        for move in moves:
            if (total := cost + move[0]) <= min(limit, OTHER_COST + COST_A_SOUND * move[1]):
                heapq.heappush(heap, (total, next(order), *move[1:]))
