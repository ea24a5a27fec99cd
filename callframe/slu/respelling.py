"""Puts right a typed word that is a slip away from a word of some name."""

from collections.abc import Collection, Sequence

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from callframe.domain.lexicon import Lexicon

MIN_LETTERS = 4
LETTERS_FOR_TWO_SLIPS = 8


def respelled(words: Sequence[str], lexicon: Lexicon, known: Collection[str]) -> tuple[str, ...]:
    """Only words that no grammar has, and that one of the `known` is nearest to."""
    mended = list(words)
    for span in (span for span in lexicon.spans(words) if not span.meanings):
        for at, word in enumerate(span.words, span.start):
            slips = 1 + (len(word) >= LETTERS_FOR_TWO_SLIPS)
            near = extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=2)
            if len(word) >= MIN_LETTERS and near and (not near[1:] or near[0][1] < near[1][1]):
                mended[at] = near[0][0]
    return tuple(mended)
