"""Spelling: "O apostrophe N E I double L", "capital K", "B as in boy"."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from callframe.domain.text.tokeniser import fold
from callframe.slu.dictation.text import WrittenText
from callframe.slu.dictation.vocabulary import DictationVocabulary, one_of

LETTER = "letter"
MARKS = "'- "
_REPEATED_MARK = re.compile(f"(?<=[{re.escape(MARKS)}])[{re.escape(MARKS)}]")
MIN_WORDED = 3
MAX_STRAY_WORDS = 2  # between two letters that come with words
MIN_SAID_TWICE = 4  # letters; a shorter name may well be two like halves
MAX_TAKEN_BACK = 2


@dataclass(frozen=True)
class _Unit:
    end: int
    text: str  # letters, in capitals where the caller said so, or a mark
    worded: bool = False


class Speller:
    def __init__(self, vocabulary: DictationVocabulary) -> None:
        self._words = vocabulary
        self._letters, self._marks = one_of(vocabulary.letters), one_of(vocabulary.marks)

    def read(
        self, text: WrittenText, start: int, least: int = 2, marks: bool = True
    ) -> tuple[int, str] | None:
        """Where the spelling that begins here ends, and what it spells. Without `marks`, one ends it."""
        units = self._with_words(text, start) or self._run(text, start)
        if not marks:
            units = list(takewhile(lambda unit: unit.text not in MARKS, units))
        while units and units[-1].text in MARKS:
            units.pop()
        if sum(unit.text not in MARKS for unit in units) < least or units[0].text in MARKS:
            return None
        spelled = _REPEATED_MARK.sub("", "".join(unit.text for unit in units))
        if set(spelled[1::2]) == {"-"} and len(spelled) > 3:  # "K - I - M"
            spelled = spelled[::2]
        half = spelled[: len(spelled) // 2]
        return units[-1].end, half if len(half) >= MIN_SAID_TWICE and spelled == 2 * half else spelled

    def letter(self, text: WrittenText, place: int) -> tuple[int, str] | None:
        """One letter, or one that is doubled, with the word that it is said with."""
        unit = self._unit(text, place)
        return (unit.end, unit.text) if unit and unit.text not in MARKS else None

    def mark(self, text: WrittenText, place: int) -> tuple[int, str] | None:
        """An apostrophe, a hyphen or a space, typed or named."""
        if place < len(text) and text.keys[place] in MARKS:
            return place + 1, text.keys[place]
        end = text.after(self._marks, place)
        return (end, self._words.marks[" ".join(text.keys[place:end])]) if end else None

    def _run(self, text: WrittenText, place: int) -> list[_Unit]:
        units: list[_Unit] = []
        start = place
        while True:
            may_sound_alike = bool(units) or self.mark(text, place + 1)
            unit = self._unit(text, place) or (self._sound_alike(text, place) if may_sound_alike else None)
            if unit is None or (len(units) > 1 and self._begins_again(text, start, place)):
                return units
            units.append(unit)
            place = unit.end
            while place < len(text) and text.words[place].is_hesitation:
                place += 1

    def _begins_again(self, text: WrittenText, start: int, place: int) -> bool:
        """As in "S M I... S M Y T H": the first letters come again after the first pause."""
        pauses = (
            at
            for at in range(start + 1, place + 1)
            if text.words[at].after_pause or text.words[at - 1].is_hesitation
        )
        return text.keys[place : place + 2] == text.keys[start : start + 2] and next(pauses, None) == place

    def _with_words(self, text: WrittenText, place: int) -> list[_Unit]:
        """Where most letters come as in "B as in boy", stray words between them are the recogniser's."""
        units: list[_Unit] = []
        stray = strays = 0
        while place < len(text) and stray <= (MAX_STRAY_WORDS if units else 0):
            unit = self._unit(text, place)
            if not unit and (
                text.after(self._words.repairs, place) or text.after(self._words.restarts, place)
            ):
                break
            if unit:
                units.append(unit)
            stray, strays = (0, strays + stray) if unit else (stray + 1, strays)
            place = unit.end if unit else place + 1
        worded = sum(unit.worded for unit in units)
        bare = sum(not unit.worded and unit.text not in MARKS for unit in units)
        return units if worded >= MIN_WORDED and 2 * bare < worded and strays else []

    def _unit(self, text: WrittenText, place: int) -> _Unit | None:
        if place >= len(text) or text.after(self._words.not_letters, place):
            return None
        if mark := self.mark(text, place):
            return _Unit(*mark)
        if end := text.after(self._words.capital_before, place):
            unit = self._repeated(text, end) or self._sound_alike(text, end, alone=True)
            return unit and replace(unit, text=unit.text.capitalize())
        unit = self._repeated(text, text.after(self._words.small, place) or place)
        if unit and (end := text.after(self._words.capital_after, unit.end)):
            return replace(unit, end=end, text=unit.text.capitalize())
        return unit and replace(unit, end=text.after(self._words.small, unit.end) or unit.end)

    def _repeated(self, text: WrittenText, place: int) -> _Unit | None:
        if unit := self._letter(text, place):
            return unit
        if place + 1 >= len(text) or not (times := self._words.repeats.get(text.keys[place])):
            return None
        unit, key = self._letter(text, place + 1), text.keys[place + 1]
        if not unit and self._words.plural and key[1:].lstrip("'") == self._words.plural:
            unit = _Unit(place + 2, key[0])
        return unit and replace(unit, text=unit.text * times)

    def _letter(self, text: WrittenText, place: int) -> _Unit | None:
        if place >= len(text):
            return None
        unit = self._bare(text, place)
        # The word after "as in" is heard better than the letter before it, which may be anything, or lost.
        for at in (unit.end,) if unit else (place, place + 1):
            example = text.after(self._words.as_in, at)
            if example is None or example == len(text) or not text.words[example].is_alphabetic:
                continue
            initial = text.keys[example][0]
            agrees = unit and fold(unit.text) == initial
            if example - at > 1 or agrees or (unit and self._is_one(text, place)):
                end = text.after(self._letters, example) or example + 1
                return _Unit(end, unit.text if unit and fold(unit.text) == initial else initial, True)
        return unit

    def _is_one(self, text: WrittenText, place: int) -> bool:
        """Whether the grammar knows these words as a letter with its example."""
        phrase = text.phrase(place)
        return phrase is not None and LETTER in phrase.meanings and len(str(phrase.meanings[LETTER])) == 1

    def _bare(self, text: WrittenText, place: int) -> _Unit | None:
        word = text.words[place]
        if end := text.after(self._letters, place):
            return _Unit(end, self._words.letters[" ".join(text.keys[place:end])], end > place + 2)
        if word.is_letter:
            return _Unit(place + 1, word.text.lower())
        letters = str(word.meanings.get(LETTER, ""))
        beside = text.keys[max(place - 1, 0) : place] if len(letters) > 1 else ["a"]
        if letters.isupper() and any(len(key) == 1 for key in beside):  # "okay" is O K only after a letter
            return _Unit(place + 1, letters.lower())
        return None

    def _sound_alike(self, text: WrittenText, place: int, alone: bool = False) -> _Unit | None:
        """ "Are" is a letter if no sentence goes on from it."""
        letter = self._words.sound_alikes.get(text.keys[place]) if place < len(text) else None
        goes_on = alone or place + 1 == len(text) or self._unit(text, place + 1)
        return _Unit(place + 1, letter) if letter and goes_on else None


def repaired(first: str, later: str) -> str | None:
    """What "S M I, sorry, M Y T H" spells. None if there is no telling where the later letters begin."""
    one, other = first.lower(), later.lower()
    if len(other) == 1:
        return first[:-1] + later
    agreeing = sum(a == b for a, b in zip(one, other, strict=False))
    if len(one) == 1 or (len(other) >= len(one) - 1 and (one[0] == other[0] or 2 * agreeing >= len(one))):
        return later
    reach = max(MAX_TAKEN_BACK, len(other))
    overlaps = [at for at in range(1, len(one)) if one[at] == other[0] and len(one) - at <= reach]
    return first[: overlaps[0]] + later if len(overlaps) == 1 else None
