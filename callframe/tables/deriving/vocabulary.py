"""`vocabulary.yaml`: what a language's headers mean, and callers' words for each sort of column."""

import re
from dataclasses import dataclass
from functools import cache

from callframe.db.query.names import NamesFile
from callframe.domain.dictionary import is_real
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import COMMON, SHIPPED
from callframe.domain.name_variants import Endings, Variants
from callframe.errors import CallframeError

TEMPLATES = SHIPPED / "tables"

# Within "UnitsInStock" and "ISBNCode", but not "WiFi", "kWh" or "McKay".
_CAMEL_BREAK = re.compile(r"(?<=[a-z]{2})(?=[A-Z][A-Za-z])|(?<=[A-Z][A-Za-z])(?<!Mc)(?=[A-Z][a-z][A-Za-z])")


class Sense(Spec):
    name: str | None = None  # for the few that the code looks for
    kinds: list[str]
    header: str | None = None  # with neither this nor `measures`, it fits every column of its kinds
    measures: list[str] = []  # it also fits a column whose unit measures one of these
    only_measures: list[str] = []  # and never one whose unit measures anything else
    between: tuple[float, float] | None = None
    unless: str | None = None
    measure: str | None = None  # what the column measures if it names no unit
    unit: str | None = None
    person: bool = False
    low: str = ""
    high: str = ""
    words: dict[str, str] = {}
    tells: str | None = None
    link: str | None = None
    ends: str | None = None


class Flags(Spec):
    prefix: str
    does: str
    being: str
    opposites: Endings
    short_for: dict[str, str]
    objects: Endings
    actively: Endings


class Wordings(Spec):
    """Patterns with %s for a word."""

    adjectives: dict[str, dict[str, list[str]]]  # for `low` and `high`, by role
    compared: str
    person: str
    tally: dict[str, str]
    named: str
    listed: str
    full_name: str
    route: str


class Ages(Spec):
    header: str
    lowest: str
    label: str
    idle: str
    cells: list[str]


class Telling(Spec):
    adjective: str
    maybe_sorts: str
    sorts: str
    nouns: str
    minor: str


class VocabularyFile(Spec):
    hints: dict[str, str]
    vague: str
    labels: dict[str, str]
    short_words: dict[str, str]
    opening: dict[str, str]
    catch_all: str
    header_noise: str
    telling: Telling
    ages: Ages
    periods: dict[str, str]
    per: str
    price_label: str
    counting: str
    compounds: str  # where a word may be split in two
    flags: Flags
    verbs: list[Endings]
    no_noun: str
    default_noun: str
    uncounted: str
    weak_nouns: str
    people: str
    titled: str
    nicknames: dict[str, str]
    large_airport: str
    collective: dict[str, str]
    own_kind: str
    implied: dict[str, str]
    nouns: list[str]
    said_units: dict[str, str]
    wordings: Wordings
    senses: list[Sense]


@dataclass(frozen=True)
class TableVocabulary:
    spec: VocabularyFile
    variants: Variants
    language: str

    def is_real(self, phrase: str) -> bool:
        return is_real(phrase, self.language)

    def names_things(self, title: str) -> bool:
        """Whether a file's name says what its rows are, as "plants" does and "acme" does not."""
        known = {*self.spec.collective, *(noun for group in self.spec.nouns for noun in listed(group))}
        return any(word in known or self.variants.singular(word) != word for word in header_words(title))

    def hints(self, kind: str, header: str) -> bool:
        return finds(self.spec.hints[kind], header)


@cache
def read_vocabulary(language: str) -> TableVocabulary:
    path = TEMPLATES / language / "vocabulary.yaml"
    if not path.is_file():
        known = ", ".join(sorted(path.parent.name for path in TEMPLATES.glob("*/vocabulary.yaml")))
        raise CallframeError(f"tables cannot be put on the line in {language!r}, only in {known}")
    variants = read_spec([COMMON / language / "names.yaml"], NamesFile).variants
    return TableVocabulary(read_spec([path], VocabularyFile), variants, language)


def finds(pattern: str, header: str) -> bool:
    """Whether a pattern matches whole words of a header. Its alternatives may be on several lines."""
    return re.search(rf"\b(?:{pattern.replace('| ', '|')})\b", " ".join(header_words(header))) is not None


def header_words(header: str) -> list[str]:
    return re.findall(r"[^\W_]+", _CAMEL_BREAK.sub(" ", header).lower())


def listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]
