"""How a name is written down."""

import re
from difflib import SequenceMatcher

from callframe.domain.text.tokeniser import fold
from callframe.slu.dictation.vocabulary import DictationVocabulary

ALIKE = 0.5
SAME = 0.75  # more than John and Johnson are
MOST_OF_A_PART = 0.6  # letters that spell no more of a word than this only point out a part of it
_PART = re.compile("[^ -]+")


def cased(name: str, vocabulary: DictationVocabulary) -> str:
    """The caller's capitals are kept. Speech has none, and a name all in capitals shows no choice."""
    has_case = not name.islower() and not name.isupper()

    def part(found: re.Match[str]) -> str:
        word = found[0]
        is_particle = word in vocabulary.particles and name[found.end() :].strip()
        follows_hyphen = name[: found.start()].endswith("-") and word.islower()
        if has_case and (is_particle or follows_hyphen or not (word.islower() or word.isupper())):
            return word
        if fold(word) in vocabulary.suffixes and len(set(word.lower())) <= 2 < len(word):  # "III"
            return word.upper()
        word = re.sub(r"^(\w')?\w", lambda start: start[0].upper(), word.lower())
        prefix = next((len(start) for start in vocabulary.prefixes if word.lower().startswith(start)), 0)
        return word[:prefix] + word[prefix : prefix + 1].upper() + word[prefix + 1 :]

    return _PART.sub(part, name)


def as_spelled(letters: str, vocabulary: DictationVocabulary) -> str:
    """Any capitals in `letters` were asked for, and each part begins with one anyway."""
    usual = cased(letters.lower(), vocabulary)
    if len(usual) != len(letters):  # the capital of "ß" is two letters
        return usual
    return "".join(said if said.isupper() else char for said, char in zip(letters, usual, strict=True))


def similarity(one: str, other: str) -> float:
    return SequenceMatcher(None, _letters(one), _letters(other)).ratio()


def closest_part(name: str, other: str) -> tuple[slice, float]:
    """The words of a name that are most like another, and how like it they are."""
    words = list(_PART.finditer(name))
    parts = [
        slice(first.start(), last.end()) for first in words for last in words if last.end() > first.start()
    ]
    return max(((part, similarity(name[part], other)) for part in reversed(parts)), key=lambda pair: pair[1])


def is_fragment(name: str, spelled: str) -> bool:
    """Whether the letters may only put one end of the name right, as in "Peterson, S E N"."""
    word, letters = _letters(_PART.findall(name)[-1]), _letters(spelled)
    ends = (word[: len(letters)], word[-len(letters) :])
    is_short = len(letters) <= MOST_OF_A_PART * len(word)
    return is_short and any(similarity(end, letters) >= ALIKE for end in ends)


def with_spelling(said: str, spelled: str) -> str:
    """In "John Smith, S M Y T H" a word is only a first try at the letters."""
    part, alike = closest_part(said, spelled)
    word, letters = _letters(said[part]), _letters(spelled)
    shows_more = not spelled.isalpha() or not spelled.isascii() or not spelled[1:].islower()
    if (word == letters and not shows_more) or (
        letters in word and len(letters) <= MOST_OF_A_PART * len(word)
    ):
        return said
    return said[: part.start] + spelled + said[part.stop :] if alike >= ALIKE else spelled


def put_together(before: str, part: str, after: str) -> str:
    """A part that the name had already, as in "Ann Smith, last name S M Y T H", takes that word's place."""
    words = (before or after).split()
    if words and part:
        place = -1 if before else 0
        if similarity(words[place], part) >= (ALIKE if words[1:] else SAME):
            words[place] = part
            return " ".join(words)
    return " ".join(filter(None, (before, part, after)))


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, fold(name)))
