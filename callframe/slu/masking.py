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
    words = plain_words(text, lexicon)
    if (
        len(words) < CARD_DIGITS // 2
        or longest_run([digits_in(word, lexicon) for word in words]) < CARD_DIGITS
    ):
        return None
    return without_digits(words, lexicon)


def plain_words(text: str, lexicon: Lexicon) -> list[str]:
    return [word for word in lexicon.words(text) if word != BREAK]


def without_digits(words: Sequence[str], lexicon: Lexicon) -> str:
    shown = [MASK if digits_in(word, lexicon) else word for word in words]
    return " ".join(word for at, word in enumerate(shown) if word != MASK or shown[at - 1 : at] != [MASK])


def digits_in(word: str, lexicon: Lexicon) -> float:
    return float(lexicon.spans((word,))[0].meanings.get(DIGIT_WORD, 0))


def longest_run(digits: Sequence[float]) -> float:
    """The most digits in a row, from how many each word stands for."""
    start, total, strays, longest = 0, 0.0, 0, 0.0
    for count in digits:
        total, strays = total + count, strays + (not count)
        while strays > MAX_STRAY_WORDS:
            total, strays = total - digits[start], strays - (not digits[start])
            start += 1
        longest = max(longest, total)
    return longest
