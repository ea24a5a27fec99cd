"""What looks like a person's name though nobody asked for one, and which part of it is the last name."""

from collections.abc import Iterator

from callframe.domain.dictionary import everyday_words, known_names
from callframe.domain.text.tokeniser import fold
from callframe.slu.dictation.text import PERSON, WrittenText
from callframe.slu.dictation.vocabulary import DictationVocabulary
from callframe.slu.dictation.writing import put_together
from callframe.slu.semantics.frames import UNKNOWN

FIRST, LAST = 0, 1
MAX_LEAD = 3  # words
PART_NAMED_WITHIN = 5  # words from the name


class PersonNames:
    def __init__(self, text: WrittenText, words: DictationVocabulary, language: str) -> None:
        self._text, self._words, self._language = text, words, language

    def places(self, in_form: bool) -> Iterator[tuple[int, int]]:
        """Where the words that lead up to a name begin, and where it does."""
        text, words = self._text, self._words
        opened = text.skip(0, words.openings)
        for cut in range(len(text)):
            place = text.after(words.own_name, cut)
            if place and self._is_name_at(text.skip(place, words.introductions)):
                yield cut, text.skip(place, words.introductions)
        is_claimed = any(text.after(words.own_name_after, place) for place in range(1, len(text)))
        for place in range(len(text) if in_form or is_claimed or len(text) == 2 else 0):
            is_full = self.is_full_name(place)
            if place and self.is_full_name(place - 1):
                continue
            if self._is_name_word(place) and text.after(words.own_name_after, place + 1 + is_full):
                word = text.words[place]
                is_rare = word.text.istitle() and word.key not in everyday_words(self._language)
                if is_full or is_rare or self._names_part(place, place + 1) is not None:
                    yield place, place
            elif is_full and (in_form or len(text) == 2):
                is_set_off = text.words[place].after_pause or text.keys[place - 1] == "-"
                if place == opened or is_set_off or self.with_lead(place) < place:
                    yield place, place

    def with_lead(self, place: int) -> int:
        """Where the words begin that only lead up to a name, such as "under"."""
        starts = range(max(place - MAX_LEAD, 0), place)
        return next((at for at in starts if self._text.after(self._words.before_a_name, at) == place), place)

    def is_full_name(self, place: int) -> bool:
        """Two words, of which the first is a known first name, or which are both rare and have capitals."""
        if not (self._is_name_word(place) and self._is_name_word(place + 1)):
            return False
        (first, last), (given, family) = self._text.words[place : place + 2], known_names()
        everyday = everyday_words(self._language)
        if last.after_pause:
            return False
        if first.text[0].isupper() and last.text[0].isupper() and not last.text.isupper():
            return first.key in given or (first.key not in everyday and last.key not in everyday)
        return first.key in given and first.key not in everyday and last.key in family

    def parts(self, name: str, start: int, end: int, expected: int | None) -> tuple[str, str]:
        """The first and the last name, or one of them. `expected` is the one that was asked for."""
        words, (given, family) = name.split(" "), known_names()
        named = self._names_part(start, end)
        which, key = expected if named is None else named, fold(words[0])
        is_titled = start > 0 and self._text.keys[start - 1] in self._words.titles
        while len(words) > 1 and fold(words[-1]) in self._words.suffixes:
            words[-2:] = [" ".join(words[-2:])]
        if len(words) == 1:
            is_first = key in given and key not in family and not is_titled
            is_first = is_first if which is None else which == FIRST
            return (name, "") if is_first else ("", name)
        is_particle = key in self._words.particles and key not in self._words.first_names
        has_both = any(self._text.after(self._words.joins, at) for at in range(start + 1, end))
        if not has_both and (is_particle or (which == LAST and key not in given)):
            return "", name
        return self._split(words)

    def in_place(self, part: str, held: str, start: int, end: int) -> str:
        """With the rest of the name held, if the caller says which part this is: "my first name is Karl"."""
        which, words = self._names_part(start, end), held.split(" ")
        if which is None or " " in part:
            return part
        if not words[1:]:
            return put_together("", part, held) if which == FIRST else part
        first, last = self._split(words)
        return f"{part} {last}" if which == FIRST else f"{first} {part}"

    def _split(self, words: list[str]) -> tuple[str, str]:
        particles = (at for at, word in enumerate(words) if at and fold(word) in self._words.particles)
        cut = next(particles, len(words) - 1)
        return " ".join(words[:cut]), " ".join(words[cut:])

    def _names_part(self, start: int, end: int) -> int | None:
        near = (
            *range(start + 1, end),
            *range(start - 1, max(start - PART_NAMED_WITHIN, 0) - 1, -1),
            *range(end, end + 3),
        )
        for place in near:
            for part, phrases in enumerate((self._words.first_part, self._words.last_part)):
                if self._text.after(phrases, place):
                    return part
        return None

    def _is_name_at(self, place: int) -> bool:
        """After "I am", one word is a name only if it is a known one."""
        while place < len(self._text) and self._text.keys[place] in self._words.titles:
            place += 1
        if self.is_full_name(place) or not self._is_name_word(place):
            return self.is_full_name(place)
        key = self._text.keys[place]
        is_known = any(key in names for names in known_names())
        is_said_to_be = self._names_part(place, place + 1) is not None
        return key not in everyday_words(self._language) and (is_known or is_said_to_be)

    def _is_name_word(self, place: int) -> bool:
        if place >= len(self._text) or self._text.after(self._words.own_name_after, place):
            return False
        word, words = self._text.words[place], self._words
        if (
            not word.is_alphabetic
            or word.is_letter
            or word.key in words.never | words.unlikely | words.titles
        ):
            return False
        is_listed = word.key in words.first_names | words.last_names and word.text.istitle()
        return not self._text.phrase(place) and (is_listed or word.meanings.keys() <= {UNKNOWN, PERSON})


def joined(new: tuple[str, str], held: tuple[str, str]) -> tuple[str, str]:
    """A known last name, given as the first, shows that the unknown word before it was the first name."""
    _, family = known_names()
    first, last = fold(new[FIRST]), fold(held[LAST])
    if not new[LAST] and not held[FIRST] and last and first in family and last not in family:
        return held[LAST], new[FIRST]
    return new[FIRST] or held[FIRST], new[LAST] or held[LAST]
