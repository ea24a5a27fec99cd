"""The strings of letters and digits that an answer may spell, each with a cost: minus the log of its odds."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nsmallest
from typing import TypeVar

from callframe.slu.dictation.vocabulary import phrase_at
from callframe.slu.identity.words import AnswerReader, AnswerWord

BEAM = 24
MAX_COST = 2.5
SOUNDS_ALIKE = 0.3
STANDS_FOR_LETTER = 0.1  # as "Tango" does, or any longer word
SPELLS_ITSELF = 0.8  # a recogniser runs a few letters together, and seldom many
LEFT_OUT = 1.0
SHORT = 3

Path = TypeVar("Path", str, tuple[str, ...])
Step = tuple[int, Path, float]  # how many words it takes, what it adds, and its cost


def best_paths(count: int, steps: Callable[[int], Iterator[Step[Path]]], empty: Path) -> dict[Path, float]:
    """The cheapest ways through so many words."""
    reached: list[dict[Path, float]] = [{empty: 0.0}, *({} for _ in range(count))]
    for place in range(count):
        paths = nsmallest(BEAM, reached[place].items(), key=lambda path: path[1])
        for size, added, cost in steps(place) if paths else ():
            there = reached[place + size]
            for path, so_far in paths:
                if so_far + cost < there.get(path + added, MAX_COST):
                    there[path + added] = so_far + cost
    return dict(nsmallest(BEAM, reached[count].items(), key=lambda path: path[1]))


def filled(words: Sequence[AnswerWord], place: int, reader: AnswerReader) -> str | None:
    """A recogniser may write 1962 as "1960 2", or as "1960 to"."""
    if place + 1 == len(words) or words[place].is_ordinal:
        return None
    round_, after = words[place].digits, words[place + 1]
    rest = after.digits or str(reader.spec.digits.get(after.text, ""))
    fits = rest[:1].strip("0") and len(round_) > len(rest) and round_.endswith("0" * len(rest))
    return round_[: -len(rest)] + rest if fits and int(round_) >= 20 else None


class SpelledStrings:
    def __init__(self, reader: AnswerReader, letters: bool, digits: bool, whole_words: bool = False) -> None:
        """With `whole_words`, as in an email address, a word is likeliest to mean itself."""
        self._reader, self._whole_words, self._has_letters = reader, whole_words, letters
        self._has_digits, spec, dictation = digits, reader.spec, reader.dictation
        self._alike: dict[str, list[str]] = {}
        as_letters = (spec.letters | dictation.sound_alikes).items() if letters else ()
        for word, sign in (*(spec.digits.items() if digits else ()), *as_letters):
            self._alike.setdefault(word, []).append(str(sign))
        self._unsaid = {*dictation.marks, *(spec.within_addresses if whole_words else ())}

    def read(self, words: Sequence[AnswerWord]) -> dict[str, float]:
        keys = [word.text for word in words]
        found = best_paths(len(words), lambda place: self._steps(words, keys, place), "")
        return {text: cost for text, cost in found.items() if text}

    def _steps(self, words: Sequence[AnswerWord], keys: list[str], place: int) -> Iterator[Step[str]]:
        word, dictation = words[place], self._reader.dictation
        if self._has_letters and (letter := dictation.letters.get(" ".join(keys[place : place + 2]))):
            yield min(2, len(keys) - place), letter, 0
        if word.text in dictation.repeats and not word.digits and place + 1 < len(words):
            for sign, cost in self._signs(words[place + 1]):
                if len(sign) == 1:
                    yield 2, sign * dictation.repeats[word.text], cost
            return
        example = phrase_at(dictation.as_in, keys, place + 1) if self._has_letters else None
        end = example[0] if example else len(keys)
        if end < len(keys) and len(keys[end]) > 2 and not words[end].digits:  # "T for Tommy"
            names_it = keys[end][0] in (word.text, *self._alike.get(word.text, ()))
            if names_it or len(word.text) == 1:
                yield end + 1 - place, keys[end][0], 0 if names_it else LEFT_OUT
        if whole := filled(words, place, self._reader):
            yield 2, whole, LEFT_OUT
        yield from ((1, sign, cost) for sign, cost in self._signs(word))

    def _signs(self, word: AnswerWord) -> Iterator[tuple[str, float]]:
        text = word.text
        if word.digits:
            yield word.digits if self._has_digits else word.digits.replace("0", "o"), 0
            return
        yield from ((sign, SOUNDS_ALIKE) for sign in self._alike.get(text, ()))
        if text in self._unsaid:
            yield "", 0
        elif len(text) > 1 or not self._has_letters:
            yield "", LEFT_OUT if self._has_letters or text in self._alike else SOUNDS_ALIKE
        if self._has_letters:
            is_plain = len(text) == 1 or self._whole_words or (len(text) <= SHORT and text not in self._alike)
            yield text, SOUNDS_ALIKE * (text in self._unsaid) if is_plain else SPELLS_ITSELF
            if len(text) >= SHORT:
                yield text[0], STANDS_FOR_LETTER if len(text) > SHORT and not self._whole_words else LEFT_OUT
