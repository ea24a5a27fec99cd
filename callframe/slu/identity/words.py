"""`identity.yaml`, and an answer as the words and numerals that may be part of a fact."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from num2words import num2words

from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder
from callframe.domain.text.normalise import Normalisation
from callframe.domain.text.tokeniser import fold
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.dictation.vocabulary import FILE_NAME as DICTATION_FILE
from callframe.slu.dictation.vocabulary import DictationVocabulary, PhrasePattern, phrase_at

FILE_NAME = "identity.yaml"
MAX_WORDS = 80  # of one answer; a spelled email address has some forty
_LONGEST_NUMBER = 4  # in words, below a hundred
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*")


class IdentityVocabulary(Spec):
    """The English file explains each key."""

    to_be_identified: PhrasePattern
    gives_fact: PhrasePattern
    gives_name: PhrasePattern
    requests: PhrasePattern
    asks_why: PhrasePattern
    labels: PhrasePattern
    digits: dict[str, int]
    letters: dict[str, str]
    confused: list[str]
    ordinal_endings: frozenset[str]
    within_numbers: frozenset[str]
    within_dates: frozenset[str]
    day_first: frozenset[str]
    within_addresses: frozenset[str]
    sounds: list[tuple[re.Pattern[str], str]]


@dataclass(frozen=True)
class AnswerWord:
    text: str
    digits: str = ""  # if it is a number
    is_ordinal: bool = False


class AnswerReader:
    def __init__(self, folder: Folder) -> None:
        self.spec = read_spec(folder.spoken_files(FILE_NAME), IdentityVocabulary)
        self.dictation = read_spec(folder.spoken_files(DICTATION_FILE), DictationVocabulary)
        self._plain = str.maketrans(read_spec(folder.spoken_files("normalise.yaml"), Normalisation).letters)

        def said(number: int, form: str = "cardinal") -> tuple[str, ...]:
            return tuple(self.split(num2words(number, lang=folder.language, to=form)))

        self._numbers = {said(day, "ordinal"): (day, True) for day in range(1, 32)}
        self._numbers |= {said(number): (number, False) for number in range(100)}
        self._scales = {said(scale)[-1]: scale for scale in (100, 1000)}
        self.sound = lru_cache(4096)(self._sound)

    def split(self, text: str) -> list[str]:
        return _TOKEN.findall(fold(text).replace(UNKNOWN_WORD, " ").translate(self._plain))

    def plain(self, text: str) -> list[str]:
        """Without apostrophes, as a record's words are kept."""
        return [word.replace("'", "") for word in self.split(text)]

    def says(
        self, what: Literal["to_be_identified", "gives_fact", "asks_why", "requests"], text: str
    ) -> bool:
        keys = self.split(text)[:MAX_WORDS]
        return any(phrase_at(getattr(self.spec, what), keys, start) for start in range(len(keys)))

    def begins_request(self, text: str) -> bool:
        keys = self.split(text)[:MAX_WORDS]
        return len(keys) > 2 and phrase_at(self.spec.requests, keys, 0) is not None

    def without_facts(self, text: str) -> str:
        """A fact that nobody asked for runs from the words that lead up to it as far as the next request."""
        keys, kept, in_fact = self.split(text), list[str](), False
        for place, key in enumerate(keys):
            if any(
                phrase_at(phrases, keys, place) for phrases in (self.spec.gives_fact, self.spec.gives_name)
            ):
                in_fact = True
            elif phrase_at(self.spec.requests, keys, place):
                in_fact = False
            kept += [] if in_fact else [key]
        if kept == keys:
            return text
        return " ".join(kept) if len(kept) > 2 else ""  # not a bare "hello there"

    def words(self, text: str, *lead_ins: re.Pattern[str]) -> list[AnswerWord]:
        """Without the phrases that only say which fact this is."""
        keys, kept, place = self.split(text)[:MAX_WORDS], list[str](), 0
        while place < len(keys):
            phrases = (self.spec.labels, *(() if kept else lead_ins))
            ends = [found[0] for one in phrases if (found := phrase_at(one, keys, place))]
            kept += [] if ends else [keys[place]]
            place = max(ends, default=place + 1)
        return list(self._scaled(list(self._numerals(kept))))

    def _numerals(self, keys: Sequence[str]) -> Iterator[AnswerWord]:
        place = 0
        while place < len(keys):
            key, size = keys[place], 1
            phrases = (tuple(keys[place : place + length]) for length in range(_LONGEST_NUMBER, 0, -1))
            if key.isdecimal():
                ending = "".join(keys[place + 1 : place + 2])
                yield AnswerWord(key, key, ending in self.spec.ordinal_endings)
            elif phrase := next((one for one in phrases if one in self._numbers), None):
                (number, is_ordinal), size = self._numbers[phrase], len(phrase)
                yield AnswerWord("".join(phrase), str(number), is_ordinal)
            else:
                yield AnswerWord(key.replace("'", ""))
            place += size

    def _scaled(self, words: list[AnswerWord]) -> Iterator[AnswerWord]:
        """Joins the parts of "eleven thousand and eighteen". "Eight hundred five" may be four digits."""
        place = 0
        while place < len(words):
            total, room, start = 0, 0, place
            while place < len(words):
                joined = room > 0 and words[place].text in self.spec.within_numbers
                word, after = [*words[place + joined : place + joined + 2], *[AnswerWord("")] * 2][:2]
                scale = self._scales.get(after.text, 0)
                value = int(word.digits) * (scale or 1) if 0 < len(word.digits) <= 2 else 0
                if total and words[place].text in self._scales and total < self._scales[words[place].text]:
                    room = self._scales[words[place].text]
                    total, place = total * room, place + 1
                elif value and scale and (not total or value < room):
                    total, room, place = total + value, scale, place + joined + 2
                elif value and value < room and (joined or value >= 10 or room > 100):
                    total, room, place = total + value, 0, place + joined + 1
                else:
                    break
            yield AnswerWord(str(total), str(total)) if total else words[start]
            place = max(place, start + 1)

    def _sound(self, word: str) -> str:
        for pattern, replacement in self.spec.sounds:
            word = pattern.sub(replacement, word)
        return word
