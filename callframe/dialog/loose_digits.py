"""Counts digits that serve no purpose, since a card number may come a few digits to a turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from callframe.dialog.context import Context
from callframe.dialog.references import picked_row
from callframe.dialog.spec import DialogFile
from callframe.slu.frames import Reading
from callframe.slu.masking import digits_in, longest_run, plain_words
from callframe.slu.mentions import AND
from callframe.slu.parser import Parser
from callframe.slu.patterns import ARTICLE, FILLER

MAX_LOOSE_DIGITS = 6  # a booking's code, or as much of a card as names only its bank
LEAST_IN_A_SENTENCE = 3  # fewer are mostly words, as in "the one" and "oh"


@dataclass(frozen=True)
class LooseDigits:
    so_far: int  # with those of the turns before
    too_many: bool  # this turn must not be kept


def loose_digits(reading: Reading, context: Context, parser: Parser, spec: DialogFile) -> LooseDigits:
    lexicon = parser.lexicon
    words = plain_words(reading.text, lexicon)
    digits = [digits_in(word, lexicon) for word in words]
    bare = all(
        count or lexicon.spans((word,))[0].meanings.keys() & {FILLER, ARTICLE, AND}
        for word, count in zip(words, digits, strict=True)
    )
    left, phrases = list(digits), [phrase.split() for phrase in _used(reading, context, parser, spec, bare)]
    for phrase in phrases:
        _cross_out(phrase, words, left)
    loose = round(longest_run(left))
    if bare and loose > 1 and sum(digits) > MAX_LOOSE_DIGITS:
        loose = round(sum(digits))  # eight digits are no six-digit code
    if loose < LEAST_IN_A_SENTENCE and (phrases or not bare):
        loose = 0
    if not bare and (phrases or any(frame.intent for frame in reading.frames)):
        so_far = loose
    elif bare and context.loose_digits:
        so_far = context.loose_digits + round(sum(digits))  # a group of four may well pass for a time
    else:
        so_far = context.loose_digits + loose
    return LooseDigits(so_far, loose > 0 and so_far > MAX_LOOSE_DIGITS)


def _used(reading: Reading, context: Context, parser: Parser, spec: DialogFile, bare: bool) -> Iterator[str]:
    """The words of each value that answers the question, or that other words show to be what it seems."""
    for frame in reading.frames:
        explained = frame.intent or not (bare or frame.leftovers)
        values = [(item.slot, item.words) for item in frame.problems]
        for fill in frame.fills:
            if parser.rules.slots[fill.slot].type != "signal":
                values.append((fill.slot, fill.words))
            elif fill.slot == "pick" and picked_row(fill.value, context, spec):
                yield fill.words
        for slot, words in values:
            named = not bare and not all(
                digits_in(word, parser.lexicon) for word in plain_words(words, parser.lexicon)
            )
            if explained or named or slot == context.expected:
                yield words


def _cross_out(phrase: list[str], words: list[str], digits: list[float]) -> None:
    """A value's words come in order, though not always side by side."""
    place = next((at for at in range(len(words)) if words[at : at + len(phrase)] == phrase), 0)
    for word in phrase:
        if word in words[place:]:
            place = words.index(word, place) + 1
            digits[place - 1] = 0
