"""Names and other words, which fit by their sound or their spelling."""

import math
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from rapidfuzz.distance import Levenshtein

from callframe.slu.identity.facts import Fact, FactEvidence, cheapest
from callframe.slu.identity.records import FactSpec, Heard
from callframe.slu.identity.spelled import SpelledStrings
from callframe.slu.identity.words import AnswerReader


class WordsFact(Fact):
    """A name, or any text. Each word must fit, except a person's middle names."""

    SOUNDS_ALIKE = 0.6
    MISSPELLED = 0.9  # for each letter
    LETTERS_PER_SLIP = 5
    MAX_SAID_WORDS = 8
    SPELLED = "="
    PART = 3

    def __init__(self, spec: FactSpec, reader: AnswerReader) -> None:
        super().__init__(spec, reader)
        self._strings = SpelledStrings(reader, letters=True, digits=False)

    def on_file(self, cell: str) -> str:
        dictation, reader = self._reader.dictation, self._reader
        if self.spec.kind != "name":
            return " ".join(word.digits or word.text for word in reader.words(cell))
        words = [word for part in reversed(cell.split(",", 1)) for word in part.split()]
        words = ["".join(reader.plain(word)) for word in words]
        kept = [word for word in words if word and word not in dictation.titles | dictation.suffixes] or words
        return " ".join(kept[:1] + kept[1:][-1:])

    def _anchors(self, value: str) -> set[str]:
        words = value.split()
        return {*map(self._reader.sound, words), *self._ends(words[0], words[-1])}

    def _ends(self, first: str, last: str) -> tuple[str, str]:
        return self.SPELLED + first[: self.PART], last[-self.PART :] + self.SPELLED

    def _forms(self, text: str, today: date) -> dict[str, float]:
        words = self._reader.words(text, *self._reader.dictation.lead_ins[:2])
        texts = [word.digits or word.text for word in words]
        forms = dict.fromkeys(self._runs(texts[: self.MAX_SAID_WORDS]), 0.0)
        if forms:  # what seemed to lead up to it may be its first word, as in "Great Lakes"
            forms |= {word.text: 0.0 for word in self._reader.words(text)[:1]}
        if sum(len(text) == 1 for text in texts) >= 2 or len(texts) >= 4:
            forms |= {self.SPELLED + form: cost / 2 for form, cost in self._strings.read(words).items()}
        return forms

    def _runs(self, texts: list[str]) -> Iterator[str]:
        """A recogniser may cut one word in two."""
        for size in (1, 2):
            yield from ("".join(texts[at : at + size]) for at in range(len(texts) - size + 1))

    def _weigh(self, tries: Sequence[Heard]) -> FactEvidence:
        forms = cheapest(tries)
        spelled = {form[1:]: cost for form, cost in forms.items() if form.startswith(self.SPELLED)}
        sounds = {self._reader.sound(form): cost for form, cost in forms.items() if form[0] != self.SPELLED}

        @cache
        def word_cost(word: str) -> float:
            if word.isdecimal():
                return forms.get(word, math.inf)
            costs = [
                forms.get(word, math.inf),
                sounds.get(self._reader.sound(word), math.inf) + self.SOUNDS_ALIKE,
            ]
            slips = len(word) // self.LETTERS_PER_SLIP
            for letters, cost in spelled.items():
                sizes = range(len(word) - slips, len(word) + slips + 1)
                ends = (end for size in sizes for end in (letters[:size], letters[-size:]))
                distance = (
                    0
                    if len(word) > self.PART and word in letters
                    else min(Levenshtein.distance(word, end) for end in ends)
                )
                costs += [cost + self.MISSPELLED * distance] * (distance <= slips)
            return min(costs)

        def cost(value: str) -> float | None:
            total = sum(map(word_cost, value.split()))
            return total if total < math.inf else None

        return FactEvidence(
            {*sounds, *(end for letters in spelled for end in self._ends(letters, letters))}, cost
        )
