"""Tells a table of people from one of things, and what sort of people they are."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from callframe.domain.dictionary import known_names
from callframe.domain.files import Spec, read_spec
from callframe.tables.deriving.inference import CellSample
from callframe.tables.deriving.vocabulary import TEMPLATES, TableVocabulary, finds, header_words

# Those who offer a service to the public, those who work somewhere, and everyone else.
Sort = Literal["offering", "staff", "private"]

KNOWN_NAMES_SHARE = 0.4  # no list of names is whole


class PrivacyFile(Spec):
    secret: str
    private: str
    key: str
    accounts: str
    lock: str
    network: str
    service: str
    never_password: str
    people: dict[str, str]
    anyone: str
    title_endings: str
    implied: dict[Sort, str]
    of_a_person: str
    of_a_thing: str
    for_sale: str
    reachable: str
    honorifics: str
    person_name: str
    public_words: str
    public: dict[str, str]
    record_name: str
    workplace: str
    tallied: str
    own_phone: str
    own_mail: str
    contact: str
    firm: str
    contact_person: str
    by_someone: str
    street: str


@cache
def read_privacy(language: str) -> PrivacyFile:
    return read_spec([TEMPLATES / language / "privacy.yaml"], PrivacyFile)


def sort_named(title: str, vocabulary: TableVocabulary, named: bool = False) -> Sort | None:
    """The people that a title or header speaks of. `named` says that the cells are people's names."""
    spec = read_privacy(vocabulary.language)
    words = [word for word in header_words(title) if word.isalpha()]
    sorts: tuple[Sort, ...] = ("staff", "offering", "private")
    while words:
        noun = vocabulary.variants.singular(" ".join(words))
        for sort in sorts:
            weak = spec.people.get(f"{sort}_if_named") if named else None
            if any(finds(f"({pattern})$", noun) for pattern in (spec.people[sort], weak) if pattern):
                return sort
        # "Staff menu" is not about staff, but with people's names in it "staff north" is.
        if not named and not finds(spec.title_endings, words[-1]):
            break
        words.pop()
    return None


def sort_implied(headers: Sequence[str], vocabulary: TableVocabulary, otherwise: Sort = "private") -> Sort:
    implied = read_privacy(vocabulary.language).implied
    plain = [header for header in headers if not is_public(header, "offering", vocabulary)]
    for sort, pattern in implied.items():
        if any(finds(pattern, header) for header in (plain if sort == "private" else headers)):
            return sort
    return otherwise


def is_public(header: str, sort: str, vocabulary: TableVocabulary) -> bool:
    spec = read_privacy(vocabulary.language)
    words = header_words(re.sub(r"[(\[](?:\W|usd|eur|gbp|years|yrs)*[)\]]", "", header, flags=re.IGNORECASE))
    forms = (" ".join(words), " ".join(word for word in words if not finds(spec.public_words, word)))
    patterns = [spec.public[sort], *[spec.public["staff"]] * (sort == "offering")]
    patterns += [spec.workplace] * (sort in ("staff", "offering"))
    return any(finds(f"^({pattern})$", form) for pattern in patterns for form in forms)


def holds_names(
    cells: CellSample, vocabulary: TableVocabulary, *, whole: bool, share: float = KNOWN_NAMES_SHARE
) -> bool:
    """Whether these are people's names. Unless `whole`, a given name alone will do."""
    given, family = known_names()

    def is_name(cell: str) -> bool:
        words = re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)?", " ".join(reversed(cell.lower().split(",", 1))))
        if len(words) < 2:
            return not whole and cell.lower() in given
        if finds(read_privacy(vocabulary.language).honorifics, words[0]):
            return True
        first, last = words[0], words[-1]
        is_family = last in family or len(last) == 1 or not vocabulary.is_real(last)
        in_order = (first in given and is_family) or (len(first) == 1 and last in family)
        return len(words) <= 4 and (in_order or (first in family and last in given))

    return cells.share(is_name) >= share
