"""Chooses what a table's rows are called."""

from collections.abc import Sequence
from itertools import chain

from callframe.tables.deriving.facets import NAMED_KINDS, Facet
from callframe.tables.deriving.vocabulary import TableVocabulary, finds, header_words, listed

MAX_VALUES_FOR_WORDS = 5000


def nouns_of(names: Sequence[str], facets: Sequence[Facet], vocabulary: TableVocabulary) -> list[str]:
    """What the rows are called, in the singular and then the plural. The line itself says the first."""
    spec, variants = vocabulary.spec, vocabulary.variants
    phrases = (
        " ".join(word for word in header_words(name) if word.isalpha() and word not in listed(spec.no_noun))
        for name in names
    )
    own = [variants.singular(phrase) for phrase in phrases if phrase]
    own = [spec.collective.get(phrase.split()[-1], phrase) for phrase in own] + own
    implied = [
        noun
        for pattern, noun in spec.implied.items()
        if any(finds(pattern, facet.header) for facet in facets)
    ]
    own += implied[:1] if set(own) <= {spec.default_noun} else []
    own = own or [spec.default_noun]
    own.sort(key=lambda noun: noun in listed(spec.weak_nouns))
    own += [word for phrase in own for word in phrase.split()]
    strong = [noun for noun in own if noun not in listed(spec.weak_nouns)] or own
    groups = [group for group in map(listed, spec.nouns) if not set(group).isdisjoint(strong)]
    cells = (
        str(value)
        for facet in facets
        if facet.kind in NAMED_KINDS
        for value in facet.values[:MAX_VALUES_FOR_WORDS]
    )
    taken = {variants.singular(word) for text in cells for word in header_words(text)}
    taken |= {variants.singular(facet.label) for facet in facets if not facet.names_row}
    found = dict.fromkeys(
        [*own[:1], *(noun for noun in (*own, *chain(*groups)) if noun not in taken or noun in own[:2])]
    )
    found |= dict.fromkeys(variants.singular(noun) for noun in implied[:1] if noun not in taken)
    return [form for noun in found for form in (noun, variants.plural(noun))]
