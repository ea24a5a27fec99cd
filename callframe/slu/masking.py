"""Finds card numbers in what a caller said, so that they are never understood, stored or shown."""

from collections.abc import Callable, Sequence

from callframe.domain.lexicon import Lexicon
from callframe.domain.text.tokeniser import without_breaks
from callframe.slu.semantics.mentions import AND
from callframe.slu.semantics.patterns import ARTICLE, FILLER

DIGIT_WORD = "digit_word"  # a cue for single words, whose value is how many digits the word stands for
DIGIT_REPEAT = "digit_repeat"  # those of them that stand for digits only before one, unlike "triple shot"
CARD_WORD = "card_word"  # a cue such as "my card" or "security code"
GIVING = "giving"  # its value where digits are to follow
CARD_START = "card_start"  # a cue for the digit words that a card number can begin with
MASK = "****"
CARD_DIGITS = 13  # the shortest card number
DIGITS_BESIDE_CARD_WORD = 3  # a security code
HALF = 0.5
MAX_STRAY_WORDS = 2  # among the digits, since a recogniser may hear "two" as "to"


class MaskedValue(str):
    """A value of a turn's state that the store masks."""


def masked(text: str, lexicon: Lexicon, is_other: Callable[[str], object] = lambda _: False) -> str | None:
    """The words with all of their digits hidden, or None if they hold no card number.

    `is_other` knows a text whose many digits are something else.
    """
    words = plain_words(text, lexicon)
    run = longest_run(digit_counts(words, lexicon))
    if run >= CARD_DIGITS:
        run = 0 if is_other(text) else longest_run(_outside_values(words, lexicon))
    is_card = run >= CARD_DIGITS or (run >= DIGITS_BESIDE_CARD_WORD and _follows_card_word(words, lexicon))
    return without_digits(words, lexicon) if is_card else None


def gives_card(words: Sequence[str], lexicon: Lexicon) -> bool:
    """As "my card number is" does, and "do you take cards" does not."""
    return any(span.meanings.get(CARD_WORD) == GIVING for span in lexicon.spans(words))


def _outside_values(words: Sequence[str], lexicon: Lexicon) -> list[float]:
    """The digits of each word, but none in a value that has a word of its own, as a price has "dollars"."""
    digits: list[float] = []
    for span in lexicon.spans(words):
        is_value = not all(is_bare(word, lexicon) for word in span.words)
        digits += [0] * len(span.words) if is_value else digit_counts(span.words, lexicon)
    return digits


def is_bare(word: str, lexicon: Lexicon) -> bool:
    """A digit, or a word that says nothing of what digits are for."""
    return not lexicon.spans((word,))[0].meanings.keys().isdisjoint({DIGIT_WORD, FILLER, ARTICLE, AND})


def _follows_card_word(words: Sequence[str], lexicon: Lexicon) -> bool:
    """In "flight 1168, and can I pay by card" the digits are no part of one."""
    ends = [span.end for span in lexicon.spans(words) if CARD_WORD in span.meanings]
    after = words[ends[0] :] if ends else ()
    return longest_run(digit_counts(after, lexicon)) >= DIGITS_BESIDE_CARD_WORD


def plain_words(text: str, lexicon: Lexicon) -> list[str]:
    return list(without_breaks(lexicon.words(text)))


def without_digits(words: Sequence[str], lexicon: Lexicon) -> str:
    shown = [MASK if digits_in(word, lexicon) else word for word in words]
    return " ".join(word for at, word in enumerate(shown) if word != MASK or shown[at - 1 : at] != [MASK])


def digits_in(word: str, lexicon: Lexicon) -> float:
    return float(lexicon.spans((word,))[0].meanings.get(DIGIT_WORD, 0))


def digit_counts(words: Sequence[str], lexicon: Lexicon) -> list[float]:
    """A half is a digit that the next word may supply, as in "forty two" but not "forty"."""
    counts = [digits_in(word, lexicon) for word in words]
    for at, count in enumerate(counts):
        if counts[at + 1 : at + 2] == [0] and DIGIT_REPEAT in lexicon.spans((words[at],))[0].meanings:
            counts[at] = 0
        elif count % 1 == HALF:
            completed = counts[at + 1 : at + 2] == [1] and len(lexicon.spans(words[at : at + 2])) == 1
            counts[at] += -HALF if completed else HALF
    return counts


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
