"""`relations.yaml`: what a language's names of tables and keys mean."""

import re
from functools import cache

from callframe.domain.files import Spec, read_spec
from callframe.tables.deriving.vocabulary import TEMPLATES, TableVocabulary, header_words


class Thing(Spec):
    name: str = ""
    nouns: str = ""
    verbs: str = ""
    ask: str = ""
    link: str | None = None
    tells: str | None = None


class FieldWords(Spec):
    tells: str
    link: str
    ends: str | None = None
    words: dict[str, str]


class Event(Spec):
    name: str
    verbs: str


class RelationsFile(Spec):
    key: str
    key_ending: str
    idle_keys: list[str]
    naming: str
    numbered: str
    personal: str
    lines: str
    line_noun: str
    goods: str
    verbs: str
    who: str
    legal_form: str
    not_yet: str
    minor_place: str
    contacts: str
    firm_name: str
    buyers: str
    sellers: str
    events: list[Event]
    numbered_tells: str
    purchases: str
    bought: str
    generic: str
    public: str
    sorts: str
    everyday: str
    determiners: str
    ranks: str
    serving: str
    counting: str
    self: str
    verb_leads: str
    price: str
    carriage: str
    quantity: str
    discount: str
    line_total: str
    technical: str
    total: str
    destination: str
    sending: str
    addressee: str
    fields: dict[str, FieldWords]
    agent: str
    no_agent: str
    link: str
    numbered_link: str
    numbered_for: str
    borrowed_link: str
    numbered_as: str
    number_of: str
    sorted_as: str
    things: list[Thing]

    def thing(self, noun: str) -> Thing:
        return next((one for one in self.things if is_named(f"(.* )?({one.name})", noun)), Thing())

    def is_premises(self, noun: str) -> bool:
        return bool(self.thing(noun).ask)

    def role(self, header: str) -> str:
        """What a key's header says of the row that it points to: "supplier" for SupplierID."""
        return re.sub(self.key_ending, "", " ".join(header_words(header)))


@cache
def read_relations(language: str) -> RelationsFile:
    return read_spec([TEMPLATES / language / "relations.yaml"], RelationsFile)


def is_named(pattern: str, name: str) -> bool:
    """Whether a pattern matches the whole of a name. Its alternatives may be on several lines."""
    return re.fullmatch(pattern.replace("| ", "|"), " ".join(header_words(name))) is not None


def noun_of(table: str, vocabulary: TableVocabulary) -> str:
    return vocabulary.variants.singular(" ".join(header_words(table)))
