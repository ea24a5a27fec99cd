"""`dictation.yaml`: the words with which a language gives, spells and corrects a name."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from callframe.domain.files import Spec

FILE_NAME = "dictation.yaml"
MAX_PHRASE_WORDS = 12
_NOTHING = re.compile("(?!)")


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(_either(list(patterns)))


def _either(patterns: Any) -> Any:
    if not isinstance(patterns, list):
        return patterns
    return "|".join(f"(?:{pattern})" for pattern in patterns) or _NOTHING


# Regular expressions over whole words, in lower case and without accents.
PhrasePattern = Annotated[re.Pattern[str], BeforeValidator(_either)]


class DictationVocabulary(Spec):
    """The English file explains each key."""

    openings: PhrasePattern = _NOTHING
    introductions: PhrasePattern = _NOTHING
    amendments: PhrasePattern = _NOTHING
    closings: PhrasePattern = _NOTHING
    joins: PhrasePattern = _NOTHING
    first_joins: PhrasePattern = _NOTHING
    connectives: PhrasePattern = _NOTHING
    repairs: PhrasePattern = _NOTHING
    restarts: PhrasePattern = _NOTHING
    denials: PhrasePattern = _NOTHING
    own_name: PhrasePattern = _NOTHING
    own_name_after: PhrasePattern = _NOTHING
    before_a_name: PhrasePattern = _NOTHING
    first_part: PhrasePattern = _NOTHING
    last_part: PhrasePattern = _NOTHING

    titles: frozenset[str] = frozenset()
    suffixes: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()
    prefixes: list[str] = []
    abbreviations: dict[str, str] = {}
    first_names: frozenset[str] = frozenset()
    last_names: frozenset[str] = frozenset()
    unlikely: frozenset[str] = frozenset()
    never: frozenset[str] = frozenset()

    letters: dict[str, str] = {}
    sound_alikes: dict[str, str] = {}
    marks: dict[str, Literal["'", "-", " "]] = {}
    repeats: dict[str, int] = {}
    plural: str = ""
    as_in: PhrasePattern = _NOTHING
    capital_before: PhrasePattern = _NOTHING
    capital_after: PhrasePattern = _NOTHING
    small: PhrasePattern = _NOTHING
    not_letters: PhrasePattern = _NOTHING

    hint_parts: dict[str, str] = {}
    hints: list[str] = []
    respellings: dict[str, dict[re.Pattern[str], str]] = {}
    further_respellings: dict[str, dict[re.Pattern[str], str]] = {}

    @property
    def lead_ins(self) -> tuple[re.Pattern[str], ...]:
        """What may come before a name."""
        return self.openings, self.introductions, self.amendments

    @property
    def links(self) -> tuple[re.Pattern[str], ...]:
        """What may come between two parts of one."""
        return self.connectives, self.joins, self.first_joins, self.repairs, self.restarts


def one_of(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) or _NOTHING)


def phrase_at(phrases: re.Pattern[str], keys: Sequence[str], start: int) -> tuple[int, re.Match[str]] | None:
    """The end of the longest of these phrases that begins at a word, and its match."""
    if phrases.match(" ".join(keys[start : start + MAX_PHRASE_WORDS])):
        for end in range(min(len(keys), start + MAX_PHRASE_WORDS), start, -1):
            if found := phrases.fullmatch(" ".join(keys[start:end])):
                return end, found
    return None
