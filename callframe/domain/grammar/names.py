"""The database's names as normalised words. Grammars only refer to them, so new names compile nothing."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from string import ascii_lowercase

from callframe.domain.spans import Name, Words
from callframe.domain.text.normalise import Normaliser
from callframe.domain.text.tokeniser import without_breaks
from callframe.util.cache import cached_json, code_key, content_key

Spellings = Mapping[Words, str | int]  # the words of each way to say a name, and its value

_STAND_IN_LETTERS = "bdkmt", "aiou"


class NameIndex:
    def __init__(self, spellings: Mapping[str, Spellings], keys: Mapping[str, str]) -> None:
        """Both are by kind of name. A kind's key changes with its names."""
        self.spellings, self._keys = spellings, keys
        self.key = content_key(json.dumps(keys, sort_keys=True))

    @classmethod
    def normalised(cls, names: Mapping[str, Sequence[Name]], normaliser: Normaliser) -> "NameIndex":
        """Each kind is cached by itself, so a changed row costs only the kinds that it changes."""
        spellings, keys = {}, {}
        for kind, own in names.items():
            keys[kind] = content_key(code_key("domain/grammar/names.py"), normaliser.key, json.dumps(own))
            found = cached_json("spellings", keys[kind], partial(_normalised, own, normaliser))
            spellings[kind] = {tuple(words): value for words, value in found}
        return cls(spellings, keys)

    def with_stand_ins(self, kept: Collection[str]) -> "NameIndex":
        """With invented words for the names of all kinds but these."""
        spellings, keys = dict(self.spellings), dict(self._keys)
        for number, kind in enumerate(sorted(spellings)):
            if kind not in kept:
                stem = "zq" + "".join(ascii_lowercase[int(digit)] for digit in str(number))
                words = ("".join((stem, "x", *letters)) for letters in product(*_STAND_IN_LETTERS))
                spellings[kind], keys[kind] = {(word,): word for word in words}, ""
        return NameIndex(spellings, keys)

    def starting_at(self, words: Words, start: int) -> list[tuple[str, int]]:
        """The kind and the end of each name that starts there, the shortest first."""
        kinds, lengths = self._lookup
        ends = (start + length for length in lengths.get(words[start], ()) if start + length <= len(words))
        return [(kind, end) for end in ends for kind in kinds.get(words[start:end], ())]

    def of_kind(self, kind: str, words: Words, start: int) -> list[tuple[int, str | int]]:
        """The end and the value of each of those that is of this kind."""
        found = self.starting_at(words, start) if start < len(words) else ()
        return [(end, self.spellings[kind][words[start:end]]) for other, end in found if other == kind]

    @cached_property
    def _lookup(self) -> tuple[dict[Words, Words], dict[str, list[int]]]:
        """The kinds that have each spelling, and the lengths of the spellings that start with each word."""
        kinds: dict[Words, Words] = {}
        for kind, spellings in self.spellings.items():
            alone = (kind,)
            kinds |= {words: kinds.get(words, ()) + alone for words in spellings}
        lengths: dict[str, list[int]] = {}
        for first, length in sorted({(words[0], len(words)) for words in kinds}):
            lengths.setdefault(first, []).append(length)
        return kinds, lengths


def _normalised(names: Sequence[Name], normaliser: Normaliser) -> list[tuple[Words, str | int]]:
    values: dict[Words, str | int] = {}
    for name in names:
        typed = normaliser.words(name.spoken)
        if spoken := without_breaks(typed):
            values.setdefault(spoken, name.value)
            values.setdefault(typed, name.value)
    return list(values.items())
