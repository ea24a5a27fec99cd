"""Finds card numbers in what a caller said, so that they are never understood, stored or shown."""

from collections.abc import Sequence

from callframe.slu.lexicon import Lexicon
from callframe.slu.normalise import BREAK

DIGIT_WORD = "digit_word"  # a cue for single words, whose value is how many digits the word stands for
MASK = "****"
CARD_DIGITS = 13  # the shortest card number
MAX_STRAY_WORDS = 2  # among the digits, since a recogniser may hear "two" as "to"


def masked(text: str, lexicon: Lexicon) -> str | None:
    """The words with all of their digits hidden, or None if they hold no card number."""
    words = [word for word in lexicon.words(text) if word != BREAK]
    if len(words) < CARD_DIGITS // 2:
        return None
    digits = [_digits_in(word, lexicon) for word in words]
    if not _has_long_run(digits):
        return None
    shown = [MASK if count else word for word, count in zip(words, digits, strict=True)]
    return " ".join(word for at, word in enumerate(shown) if word != MASK or shown[at - 1 : at] != [MASK])


def _digits_in(word: str, lexicon: Lexicon) -> float:
    return float(lexicon.spans((word,))[0].meanings.get(DIGIT_WORD, 0))


def _has_long_run(digits: Sequence[float]) -> bool:
    start, total, strays = 0, 0.0, 0
    for count in digits:
        total, strays = total + count, strays + (not count)
        while strays > MAX_STRAY_WORDS:
            total, strays = total - digits[start], strays - (not digits[start])
            start += 1
        if total >= CARD_DIGITS:
            return True
    return False
