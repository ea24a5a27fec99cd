"""Keeps a card number out of a call's record, even when it comes a few digits to a turn.

Digits that serve no purpose are never kept. Once a card seems to be under way, neither are those that
could pass for a day or a time.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from callframe.db.query.rules import SqlRules
from callframe.dialog.context.state import Context, DigitCount
from callframe.dialog.lookup.references import picked_row
from callframe.dialog.spec import DialogFile
from callframe.nbest import Hypothesis
from callframe.slu.masking import (
    CARD_START,
    digit_counts,
    gives_card,
    is_bare,
    longest_run,
    masked,
    plain_words,
    without_digits,
)
from callframe.slu.parser import Parser
from callframe.slu.semantics.frames import Frame, Reading, SlotValue
from callframe.slu.semantics.slots import CONTACT_TYPES

HYPOTHESES_SEARCHED = 3
GROUP = 4  # the digits in each part of a card number
LONGEST_CODE = 6  # a longer run that serves no purpose is taken for a card
NUMERIC = ("number", "date", "time")
WHOLE_CARD = 23  # with its expiry and security code
LEAST_IN_A_SENTENCE = 3  # fewer are mostly words, as in "the one" and "oh"


@dataclass(frozen=True)
class CardCheck:
    count: DigitCount  # with this turn's
    masked: Reading | None = None  # in place of all that was heard, if its digits must not be kept
    is_card: bool = False  # then nothing of the turn is acted on


class CardNumberFilter:
    def __init__(self, parser: Parser, spec: DialogFile, sql: SqlRules) -> None:
        self._lexicon, self._slots = parser.lexicon, parser.rules.slots
        self._spec, self._contacts = spec, parser.contacts
        # The slots that "the last four" and "the next four" would fill.
        self._ranking = {sql.order_slot, sql.top_slot, spec.timetable and spec.timetable.next}

    def without_card(self, hypotheses: Sequence[Hypothesis]) -> str | None:
        """If one of the likeliest holds a whole card number, its words with that left out."""
        searched = hypotheses[:HYPOTHESES_SEARCHED]
        hidden = (masked(one.text, self._lexicon, self._contacts.are_phone_numbers) for one in searched)
        return next(filter(None, hidden), None)

    def is_contact(self, slot: str | None) -> bool:
        return slot in self._slots and self._slots[slot].type in CONTACT_TYPES

    def check(self, reading: Reading, context: Context, keys: str | None = None) -> CardCheck:
        """`keys` are those that the reading's words stand for."""
        before, text = context.digits, keys or reading.text
        if before.in_card and not any(map(str.isalpha, text)):
            text = " ".join(re.findall(r"\d+", text))  # a typed "12/29" is no day here
        words = plain_words(text, self._lexicon)
        digits = digit_counts(words, self._lexicon)
        bare = all(is_bare(word, self._lexicon) for word in words)
        named = not bare and any(self._is_named(fill, context) for fill in reading.fills)
        left = self._unused(reading, context, words, digits, bare, keys is not None)
        loose = round(sum(digits) if bare and sum(left) > 1 else longest_run(left))
        if loose >= LEAST_IN_A_SENTENCE:  # the digits beside them only look like a value
            loose = max(loose, round(longest_run(digits)) * self._has_stray_group(reading))
        least = 2 if bare or before.in_card else LEAST_IN_A_SENTENCE
        if loose < (1 if bare and before.in_card and keys is None else least):
            in_card = gives_card(words, self._lexicon) or (before.in_card and not named)
            return CardCheck(DigitCount(0 if named else before.loose, in_card))
        so_far, hidden = before.loose + loose, without_digits(words, self._lexicon)
        first = next(word for word, count in zip(words, left, strict=True) if count)
        begins = loose % GROUP == 0 and CARD_START in self._lexicon.spans((first,))[0].meanings
        # A phone number that lacks a digit is not kept either, but the caller is told what is wrong with it.
        tried = any(self.is_contact(item.slot) for frame in reading.frames for item in frame.problems)
        if before.in_card or ((loose > LONGEST_CODE or (begins and not named)) and not tried):
            count = DigitCount(so_far, before.in_card or begins) if so_far < WHOLE_CARD else DigitCount()
            return CardCheck(count, Reading(hidden, ()), is_card=True)
        if so_far < GROUP:
            return CardCheck(DigitCount(so_far))
        frames = tuple(self._masked(frame, context) for frame in reading.frames)
        kept = Reading(hidden, frames, reading.posterior, reading.confidence, reading.reliability)
        return CardCheck(DigitCount(so_far, begins), kept)

    def _has_stray_group(self, reading: Reading) -> bool:
        strays = (plain_words(words, self._lexicon) for frame in reading.frames for words in frame.leftovers)
        return any(sum(digit_counts(words, self._lexicon)) >= GROUP for words in strays)

    def _unused(
        self,
        reading: Reading,
        context: Context,
        words: list[str],
        digits: list[float],
        bare: bool,
        keyed: bool,
    ) -> list[float]:
        """For each word, the digits of it that serve no purpose."""
        values = list(self._values(reading, context, bare))
        if context.digits.in_card and bare:  # only a longer answer, such as a booking's code, is no group
            answers = any(fill.slot == context.expected for fill in reading.fills) and sum(digits) > GROUP
            if not answers and not any(map(self._is_listed, reading.fills)):
                return digits
        if keyed:
            return [0.0] * len(digits) if values else digits
        left = list(digits)
        for phrase in values:
            _cross_out(phrase.split(), words, left)
        return left

    def _values(self, reading: Reading, context: Context, bare: bool) -> Iterator[str]:
        """The words of each value. In the midst of a card, they must be part of a clear request."""
        in_card = context.digits.in_card and not bare
        for frame in reading.frames:
            asks = not frame.leftovers and any(self._is_named(fill, context) for fill in frame.fills)
            for fill in frame.fills:
                if not self._is_pointless(fill, context) and (asks or not in_card):
                    yield fill.words
            if not bare and not in_card:
                yield from (problem.words for problem in frame.problems)

    def _is_pointless(self, fill: SlotValue, context: Context) -> bool:
        is_number = fill.slot == "pick" and isinstance(fill.value, int)
        return is_number and not picked_row(fill.value, context, self._spec)

    def _is_named(self, fill: SlotValue, context: Context) -> bool:
        """A value with a word that is no digit, as in "seven PM". An unasked date may be a card's expiry."""
        kind = self._slots[fill.slot].type
        if kind == "signal" or fill.slot in self._ranking:
            return False
        words = plain_words(fill.words, self._lexicon)
        if kind == "date" and fill.slot != context.expected and any(digit_counts(words, self._lexicon)):
            return False
        return self._is_listed(fill) or not all(is_bare(word, self._lexicon) for word in words)

    def _is_listed(self, fill: SlotValue) -> bool:
        """A long number that the data has as a name, such as a room's."""
        is_name = fill.kind in self._lexicon.entities and self._slots[fill.slot].type not in NUMERIC
        return is_name and sum(digit_counts(plain_words(fill.words, self._lexicon), self._lexicon)) >= GROUP

    def _masked(self, frame: Frame, context: Context) -> Frame:
        def hidden(words: str) -> str:
            return without_digits(plain_words(words, self._lexicon), self._lexicon)

        return replace(
            frame,
            fills=tuple(fill for fill in frame.fills if not self._is_pointless(fill, context)),
            problems=tuple(replace(item, words=hidden(item.words), nearest=()) for item in frame.problems),
            leftovers=tuple(map(hidden, frame.leftovers)),
        )


def _cross_out(phrase: list[str], words: list[str], digits: list[float]) -> None:
    """A value's words come in order, though not always side by side."""
    place = next((at for at in range(len(words)) if words[at : at + len(phrase)] == phrase), 0)
    for word in phrase:
        if word in words[place:]:
            place = words.index(word, place) + 1
            digits[place - 1] = 0
