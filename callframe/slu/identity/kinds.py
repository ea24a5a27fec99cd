"""The class for each kind of fact."""

from callframe.slu.identity.exact_facts import CodeFact, DateFact, PhoneFact
from callframe.slu.identity.facts import Fact
from callframe.slu.identity.names import WordsFact
from callframe.slu.identity.postcodes import PostcodeFact
from callframe.slu.identity.records import FactKind, FactSpec
from callframe.slu.identity.words import AnswerReader

_KINDS: dict[FactKind, type[Fact]] = {
    "date": DateFact,
    "name": WordsFact,
    "text": WordsFact,
    "postcode": PostcodeFact,
    "phone": PhoneFact,
    "number": CodeFact,
    "code": CodeFact,
    "email": CodeFact,
}


def open_fact(spec: FactSpec, reader: AnswerReader) -> Fact:
    return _KINDS[spec.kind](spec, reader)
