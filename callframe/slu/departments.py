"""Finds the department that a caller asks for.

Its name is often also a value or a word of a question, as in "when does reception open". So it is kept out of
the grammars, and counts only after words that ask to be put through, or with nothing else but padding.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from callframe.domain.departments import Department, spoken_name
from callframe.domain.files import Spec, read_spec
from callframe.domain.lexicon import Lexicon
from callframe.nbest import Hypothesis

SURE = 0.5  # of the n-best list's weight

Words = tuple[str, ...]


class DepartmentWords(Spec):
    leads: list[str] = []  # that ask to be put through to what follows
    trails: list[str] = []  # that end a turn which asks whether somebody is in
    links: list[str] = []  # that may stand between those and the name
    padding: list[str] = []
    negations: list[str] = []
    anyone: list[str] = []  # answers to "which department?" that leave it to the line
    places: list[list[str]] = []  # answers that choose the first, the second and so on


@dataclass(frozen=True)
class DepartmentRequest:
    name: str | None  # None if it is unclear which, or if any will do
    is_all: bool  # the turn says nothing else


class DepartmentSpotter:
    def __init__(self, departments: Sequence[Department], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        words = read_spec(lexicon.folder.spoken_files("departments.yaml"), DepartmentWords)
        self._leads, self._anyone = set(map(self._words, words.leads)), set(map(self._words, words.anyone))
        self._trails = set(map(self._words, words.trails))
        self._links, self._negations = self._all(words.links), self._all(words.negations)
        self._padding = self._all([*words.padding, *words.leads, *words.links])
        places = zip((one.name for one in departments if one.name), words.places, strict=False)
        self._places = {self._words(phrase): name for name, phrases in places for phrase in phrases}
        names = {self._words(said): one.name for one in departments for said in (one.name, *one.also)}
        self._names = sorted(filter(lambda pair: pair[0], names.items()), key=lambda pair: -len(pair[0]))

    def spot(self, hypotheses: Sequence[Hypothesis], *, asked: bool, alone: bool) -> DepartmentRequest | None:
        """`asked`: the line asked which one. `alone`: a name with no lead can mean nothing else here."""
        found = [(one, self._request(self._words(one.text), asked, alone)) for one in hypotheses]
        weights, half = defaultdict[str | None, float](float), SURE * sum(one.posterior for one in hypotheses)
        for one, request in found:
            if request:
                weights[request.name] += one.posterior
        if not weights or sum(weights.values()) < half:
            return None
        best = max(weights, key=weights.__getitem__)
        request = next(request for _, request in found if request and request.name == best)
        return request if weights[best] > half else DepartmentRequest(None, request.is_all)

    def leaves_it_open(self, text: str) -> bool:
        words = self._words(text)
        return any(self._is_padded(words, phrase) for phrase in self._anyone)

    def _is_padded(self, words: Words, phrase: Words) -> bool:
        starts = (at for at in range(len(words)) if words[at : at + len(phrase)] == phrase)
        return any(self._padding.issuperset(words[:at] + words[at + len(phrase) :]) for at in starts)

    def _request(self, words: Words, asked: bool, alone: bool) -> DepartmentRequest | None:
        for phrase, name in self._places.items() if asked else ():
            if self._is_padded(words, phrase):
                return DepartmentRequest(name, True)
        wanted, rest, start = dict[str, bool](), list[str](), 0
        for name, first, end in self._mentions(words):
            before = words[start:first]
            rest, start = [*rest, *before], end
            if not self._is_refused(before):
                is_sought = any(self._is_padded(words[end:], trail) for trail in self._trails)
                wanted[name] = wanted.get(name, False) or is_sought or self._is_led(before)
        is_all = self._padding.issuperset([*rest, *words[start:]])
        led = [name for name, is_led in wanted.items() if is_led]
        names = list(wanted) if asked or (is_all and (alone or led)) else led
        return DepartmentRequest(None if names[1:] else names[0], is_all) if names else None

    def _mentions(self, words: Words) -> Iterator[tuple[str, int, int]]:
        end = 0
        for at in range(len(words)):
            for said, name in self._names:
                if at >= end and words[at : at + len(said)] == said:
                    end = at + len(said)
                    yield name, at, end

    def _is_led(self, before: Words) -> bool:
        while before:
            if any(before[-len(lead) :] == lead for lead in self._leads):
                return True
            before = before[:-1] if before[-1] in self._links else ()
        return False

    def _is_refused(self, before: Words) -> bool:
        last = next((word for word in reversed(before) if word not in self._padding), None)
        return last in self._negations

    def _words(self, text: str) -> Words:
        return tuple(word for word in self._lexicon.words(spoken_name(text)) if word[:1].isalnum())

    def _all(self, phrases: Iterable[str]) -> set[str]:
        return {word for phrase in phrases for word in self._words(phrase)}
