"""Other ways to say the names that a table holds: plurals, synonyms, and some of a name's words."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from callframe.domain.dictionary import everyday_words, is_real
from callframe.domain.files import Spec
from callframe.domain.spans import Name

MAX_PART_WORDS = 3
MAX_VARIED_NAMES = 3000  # a longer list gets only its single words, and no inflections
MAX_PARTS = 30_000
MIN_RESPELLED = 7  # letters

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_INITIAL = re.compile(r"(?<=\w\w) [A-Z]\. ")  # callers leave it out of a person's name
_DETAIL = re.compile(r", | [-–('‘\"\d]")  # starts what follows a thing's name: "Shampoo (500 ml)"
_PLAIN_GAP = re.compile(r"[ &.-]+")

Endings = dict[str, str]  # a regular expression for the end of a word, and what takes its place


class Variants(Spec):
    """A language's rules for them, in `names.yaml`."""

    plurals: Endings = {}  # the first that fits is used
    singulars: Endings = {}
    related: list[Endings] = []  # as from "cardiology" to "cardiologist"; each is tried
    done: list[Endings] = []  # as from "vaccination" to "vaccinated"
    read_as: dict[str, str] = {}  # a regular expression for some signs, and the words for them
    alike: list[list[str]] = []  # words and phrases that mean the same
    short_for: dict[str, str] = {}  # an abbreviation, and its meanings between bars
    called: dict[str, str] = {}  # a whole cell, and what callers ask for it by, between bars
    compass: dict[str, str] = {}  # abbreviations in an address, which callers may also leave out
    streets: dict[str, str] = {}  # and those for kinds of street
    minor: list[str] = []  # words that are no part of a name by themselves

    def plural(self, phrase: str) -> str:
        return self._to_plural(self._to_singular(phrase))

    def singular(self, phrase: str) -> str:
        return self._to_singular(phrase)

    def synonyms(self, phrase: str) -> list[str]:
        """The phrase itself comes first."""
        phrase, apart = phrase.lower(), re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", phrase).lower()  # "FlexPad"
        ways = [phrase, apart, *self._alike.get(self.singular(phrase), ()), *self._alike.get(phrase, ())]
        words = _WORD.findall(phrase)
        for word in (word for word in words if len(words) > 1 and word not in self._minor):
            ways += [re.sub(rf"\b{word}\b", other, phrase) for other in self._alike.get(word, ())]
        return list(dict.fromkeys(ways))

    def forms(self, phrase: str, language: str) -> list[str]:
        """The synonyms, with those of their singulars and plurals that are words."""
        ways = [*self.synonyms(phrase), *_respelled(phrase.lower(), language)]
        inflected = (form for way in ways for form in (self.singular(way), self.plural(way)))
        return list(dict.fromkeys([*ways, *(form for form in inflected if is_real(form, language))]))

    def meanings(self, cell: str) -> list[str]:
        """What callers say for a whole cell, though the cell's word does not stand for theirs."""
        cell = cell.lower()
        found = (self.short_for.get(cell), self.called.get(cell) or self.called.get(self.singular(cell)))
        return [words for meanings in found if meanings for words in meanings.split("|")]

    def of_names(self, names: Sequence[Name], language: str) -> list[Name]:
        few = names if len(names) <= MAX_VARIED_NAMES else ()
        meant = [Name(full, name.value) for name in few for full in self.meanings(name.spoken)]
        addresses = [Name(full, name.value) for name in few for full in self._in_full(name.spoken)]
        # A name that is filed as "Lee, Ann B." is said as "Ann B. Lee".
        filed = ((name.spoken.split(", "), name.value) for name in few if name.spoken.count(", ") == 1)
        addresses += [Name(f"{given} {family}", value) for (family, given), value in filed]
        return addresses + [
            Name(form, name.value) for name in (*few, *meant) for form in self.forms(name.spoken, language)
        ]

    def _in_full(self, address: str) -> list[str]:
        """ "12 N. Elm St." is "12 north elm street", and "12 elm street"."""
        words = [word.strip(".,") for word in address.lower().split()]
        if (
            not words[2:]
            or not words[0].isdecimal()
            or (self.compass | self.streets).keys().isdisjoint(words)
        ):
            return []
        words = [self.streets.get(word, word) for word in words]
        ways = [words, [word for word in words if word not in self.compass]]
        ways += (
            [words[:-1]]
            if words[1] in self.compass and words[3:] and words[-1] in self.streets.values()
            else []
        )
        return [" ".join(self.compass.get(word, word) for word in way) for way in ways]

    def _streets(self, address: str) -> Iterator[Name]:
        """ "12 N. Elm St." is on "north elm street", "north elm" and "elm street"."""
        found = list(_WORD.finditer(address))
        words = [word[0].lower() for word in found]
        last = next((at for at in range(2, len(words)) if words[at] in self._street_kinds), None)
        if last is None or not words[0].isdecimal():
            return
        has_compass = last > 2 and words[1] in (*self.compass, *self.compass.values())
        said = [
            self.compass.get(words[1], words[1]),
            *words[2:last],
            self.streets.get(words[last], words[last]),
        ]
        for first, end in [(1, last), *[(2, last), (1, last - 1)] * has_compass]:
            yield Name(" ".join(said[first - 1 : end]), address[found[first].start() : found[end].end()])

    @cached_property
    def _street_kinds(self) -> frozenset[str]:
        return frozenset((*self.streets, *self.streets.values()))

    def numbered(self, names: Sequence[Name]) -> list[Name]:
        """In the singular and the plural, of which the dictionary lacks many, such as "lemonades"."""
        few = names if len(names) <= MAX_VARIED_NAMES else ()
        changes = (self.singular, self.plural)
        return [Name(change(name.spoken.lower()), name.value) for name in few for change in changes]

    def read_out(self, names: Sequence[Name]) -> list[Name]:
        """With signs as words: "5 by 10" for "5x10"."""
        found = ((name, signs) for signs in self.read_as for name in names if re.search(signs, name.spoken))
        return [Name(re.sub(signs, self.read_as[signs], name.spoken), name.value) for name, signs in found]

    def last_words(self, names: Sequence[Name]) -> list[Name]:
        """What each name is a name of: the trowel of "garden trowel"."""
        heads = ((_DETAIL.split(name.spoken)[0], name.spoken) for name in names)
        found = (words[-1] for head, whole in heads if (words := _WORD.findall(head)) and words[-1] != whole)
        return [Name(word, word) for word in found if word.isalpha() and word.lower() not in self._minor]

    def as_verbs(self, parts: Sequence[Name], language: str) -> list[Name]:
        words = [part for part in parts if part.spoken == str(part.value).lower() and part.spoken.isalpha()]
        few = words if len(words) <= MAX_VARIED_NAMES else ()
        verbs = (Name(changed(word.spoken, rule), word.value) for rule in self.done for word in few)
        return [verb for verb in verbs if is_real(verb.spoken, language)]

    def parts(self, names: Sequence[Name], varied: bool, language: str) -> list[Name]:
        """Runs of a name's words, each with the run as it is written for its value."""
        few = len(names) <= MAX_VARIED_NAMES
        runs: dict[str, str] = {}
        for name in names:
            for run in self._runs(name.spoken, MAX_PART_WORDS if few else 1):
                if len(runs) < MAX_PARTS:
                    runs.setdefault(run.lower(), run)
        parts = [Name(spoken, runs.get(self.singular(spoken), run)) for spoken, run in runs.items()]
        parts += [Name(_INITIAL.sub(" ", run), run) for run in runs.values() if _INITIAL.search(run)]
        parts += [street for name in (names if few else ()) for street in self._streets(name.spoken)]
        if few and varied:
            changes = [_changer(*rule.items()) for rule in self.related]
            related = ((change(part.spoken), part) for change in changes for part in parts)
            others = (
                Name(stem, part.value)
                for stem, part in related
                if stem != part.spoken and is_real(stem, language)
            )
            stems = dict.fromkeys([*parts, *others])
            parts += [Name(form, stem.value) for stem in stems for form in self.forms(stem.spoken, language)]
        return list(dict.fromkeys(parts))

    def _runs(self, text: str, longest: int) -> Iterator[str]:
        words = list(_WORD.finditer(text))
        major = [word[0].lower() not in self._minor and len(word[0]) > 1 for word in words]
        for first in (at for at, word in enumerate(words) if major[at] or text.startswith("-", word.end())):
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
    def _to_singular(self) -> Callable[[str], str]:
        return _changer(*self.singulars.items())

    @cached_property
    def _to_plural(self) -> Callable[[str], str]:
        return _changer(*self.plurals.items())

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


def _respelled(phrase: str, language: str) -> Iterator[str]:
    """With a long word that no dictionary has as callers say it: "bean bag", or "Washington" for a slip."""
    for word in _WORD.findall(phrase):
        if len(word) >= MIN_RESPELLED and word.isalpha() and not is_real(word, language):
            ways = [f"{word[:at]} {word[at:]}" for at in range(3, len(word) - 2)]
            ways = [way for way in ways if not everyday_words(language).isdisjoint(way.split())]
            ways += [word[:at] + word[at + 1 :] for at in range(1, len(word) - 2)]
            yield from (phrase.replace(word, way) for way in dict.fromkeys(ways) if is_real(way, language))


def changed(phrase: str, endings: Endings) -> str:
    return _changer(*endings.items())(phrase)


@lru_cache(maxsize=64)
def _changer(*endings: tuple[str, str]) -> Callable[[str], str]:
    rules = [(re.compile(f"(?:{ending})$"), replacement) for ending, replacement in endings]

    @lru_cache(maxsize=16_384)
    def change(phrase: str) -> str:
        for ending, replacement in rules:
            if ending.search(phrase):
                return ending.sub(replacement, phrase, count=1)
        return phrase

    return change
