"""`contacts.yaml`: the words with which a language gives and corrects each kind of contact detail."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from string import Template
from typing import Annotated, Self

from pydantic import Field, model_validator

from callframe.domain.files import Spec
from callframe.slu.dictation.vocabulary import any_of, one_of
from callframe.slu.semantics.slots import CONTACT_TYPES, ContactType

FILE_NAME = "contacts.yaml"
PHONE, POSTCODE, EMAIL = CONTACT_TYPES
Country = Annotated[str, Field(pattern="^[A-Z]{2}$")]


class KindWords(Spec):
    nouns: list[str] = []
    markers: list[str] = []
    signs: dict[str, str] = {}
    unsaid: list[str] = []
    calling_from: list[str] = []


@dataclass(frozen=True)
class Phrases:
    """One kind's, compiled."""

    markers: re.Pattern[str]
    wrong: re.Pattern[str]
    withheld: re.Pattern[str]
    calling_from: re.Pattern[str]
    signs: re.Pattern[str]
    unsaid: re.Pattern[str]
    edits: list[re.Pattern[str]]


class ContactVocabulary(Spec):
    """The English file explains each key."""

    country: Country | None = None
    countries: list[Country] = []
    kinds: dict[ContactType, KindWords] = {}
    markers: list[str] = []
    wrong: list[str] = []
    withheld: list[str] = []
    digits: dict[str, int] = {}
    digit_alikes: dict[str, int] = {}
    within_numbers: frozenset[str] = frozenset()
    dialects: list[str] = []
    providers: dict[str, str] = {}
    endings: frozenset[str] = frozenset()
    edit_parts: dict[str, str] = {}
    edits: list[str] = []

    @model_validator(mode="after")
    def _compiles(self) -> Self:
        try:
            for kind in self.kinds:
                self.phrases(kind)
        except KeyError as error:
            raise ValueError(f"edit_parts has no part named {error} above its use") from error
        except re.error as error:
            raise ValueError(f"a phrase is no regular expression: {error.msg}") from error
        return self

    def phrases(self, kind: ContactType) -> Phrases:
        own = self.kinds.get(kind, KindWords())
        parts = {"noun": f"(?:{any_of(own.nouns).pattern})"}
        for name, part in self.edit_parts.items():
            parts[name] = f"(?:{Template(part).substitute(parts)})"

        def filled(templates: Iterable[str]) -> list[str]:
            return [Template(template).substitute(parts) for template in templates]

        return Phrases(
            any_of([*filled(self.markers), *own.markers]),
            any_of(filled(self.wrong)),
            any_of(filled(self.withheld)),
            any_of(filled(own.calling_from)),
            one_of(own.signs),
            any_of(own.unsaid),
            list(map(re.compile, filled(self.edits))),
        )
