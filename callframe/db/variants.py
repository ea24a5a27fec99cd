"""Other ways to say the names that a table holds: plurals, synonyms, and some of a name's words."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from callframe.domain.files import Spec
from callframe.slu.spans import Name

MAX_PART_WORDS = 3
MAX_VARIED_NAMES = 3000  # a longer list gets only its single words, and no inflections
MAX_PARTS = 30_000

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_PLAIN_GAP = re.compile(r"[ &.-]+")

Endings = dict[str, str]  # a regular expression for the end of a word, and what takes its place


class Variants(Spec):
    """A language's rules for them, in `names.yaml`."""

    plurals: Endings = {}  # the first that fits is used
    singulars: Endings = {}
    related: list[Endings] = []  # as from "cardiology" to "cardiologist"; each is tried
    alike: list[list[str]] = []  # words and phrases that mean the same
    short_for: dict[str, str] = {}  # an abbreviation, and its meanings between bars
    minor: list[str] = []  # words that are no part of a name by themselves

    def plural(self, phrase: str) -> str:
        return changed(self.singular(phrase), self.plurals)

    def singular(self, phrase: str) -> str:
        return changed(phrase, self.singulars)

    def forms(self, phrase: str) -> list[str]:
        """The phrase and its synonyms, in the singular and the plural."""
        phrase, apart = phrase.lower(), re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", phrase)  # "FlexPad"
        ways = [phrase, *self._alike.get(self.singular(phrase), ()), *self._alike.get(phrase, ())]
        ways += [apart.lower()] if apart.lower() != phrase else []
        words = _WORD.findall(phrase)
        for word in (word for word in words if len(words) > 1 and word not in self._minor):
            ways += [re.sub(rf"\b{word}\b", other, phrase) for other in self._alike.get(word, ())]
        return list(
            dict.fromkeys(form for way in ways for form in (way, self.singular(way), self.plural(way)))
        )

    def of_names(self, names: Sequence[Name]) -> list[Name]:
        few = names if len(names) <= MAX_VARIED_NAMES else ()
        meant = [
            Name(full, name.value)
            for name in few
            for full in self.short_for.get(name.spoken.lower(), "").split("|")
            if full
        ]
        return [Name(form, name.value) for name in (*few, *meant) for form in self.forms(name.spoken)]

    def parts(self, names: Sequence[Name], varied: bool) -> list[Name]:
        """Runs of a name's words, each with the run as it is written for its value."""
        few = len(names) <= MAX_VARIED_NAMES
        runs: dict[str, str] = {}
        for name in names:
            for run in self._runs(name.spoken, MAX_PART_WORDS if few else 1):
                if len(runs) < MAX_PARTS:
                    runs.setdefault(run.lower(), run)
        parts = [Name(spoken, runs.get(self.singular(spoken), run)) for spoken, run in runs.items()]
        if few and varied:
            parts += [Name(form, part.value) for part in parts for form in self.forms(part.spoken)]
            words = [part for part in parts if part.spoken in runs]
            related = (
                Name(changed(part.spoken, rule), part.value) for rule in self.related for part in words
            )
            related = (
                Name(form, part.value)
                for part in related
                if part.spoken not in runs
                for form in self.forms(part.spoken)
            )
            parts += related
        return list(dict.fromkeys(parts))

    def _runs(self, text: str, longest: int) -> Iterator[str]:
        words = list(_WORD.finditer(text))
        major = [word[0].lower() not in self._minor and len(word[0]) > 1 for word in words]
        for first in filter(major.__getitem__, range(len(words))):
            for last in range(first, len(words)):
                if last > first and not _PLAIN_GAP.fullmatch(
                    text, words[last - 1].end(), words[last].start()
                ):
                    break
                nearly_all = longest > 1 and first == 1 and last == len(words) - 1  # all but "the"
                if major[last] and (last - first < longest or nearly_all):
                    yield text[words[first].start() : words[last].end()]
                if last - first >= longest and first != 1:
                    break

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        others: dict[str, list[str]] = {}
        for group in self.alike:
            for word in group:
                others.setdefault(word, []).extend(other for other in group if other != word)
        return others

    @cached_property
    def _minor(self) -> frozenset[str]:
        return frozenset(self.minor)


def changed(phrase: str, endings: Endings) -> str:
    for ending, replacement in endings.items():
        if match := re.search(f"(?:{ending})$", phrase):
            return phrase[: match.start()] + match.expand(replacement)
    return phrase
