"""Chooses what a table's rows are called."""

from collections.abc import Sequence
from itertools import chain

from callframe.domain.name_variants import changed
from callframe.tables.deriving.facets import NAMED_KINDS, Facet
from callframe.tables.deriving.inference import InferredColumn
from callframe.tables.deriving.vocabulary import TableVocabulary, finds, header_words, listed

MAX_VALUES_FOR_WORDS = 5000
MAX_SORTS = 100
MIN_DISTINCT = 0.1  # the share of a timetable's rows that a column must tell apart, to name them


def route_columns(
    columns: Sequence[InferredColumn], named: InferredColumn, vocabulary: TableVocabulary
) -> list[InferredColumn] | None:
    """The two ends of a journey, if they name it better than the column `named` does."""
    ends = [
        [column for column in columns if column.kind in sense.kinds and finds(sense.header, column.header)]
        for sense in vocabulary.spec.senses
        if sense.name in ("origin", "destination") and sense.header
    ]
    is_end = any(named in found for found in ends)
    is_sort = (
        named.kind != "code"
        and named.distinct < MIN_DISTINCT
        and not vocabulary.hints("proper", named.header)
    )
    is_free = all(column.header.lower() != vocabulary.spec.wordings.full_name for column in columns)
    return [found[0] for found in ends] if all(ends) and is_free and (is_end or is_sort) else None


def is_proper(facet: Facet, facets: Sequence[Facet], noun: str, vocabulary: TableVocabulary) -> bool:
    """The names of places, firms and works are proper names. Those of goods say what each one is."""
    if not facet.names_row:
        return facet.kind == "place" or vocabulary.hints("proper", facet.header)
    has_premises = any(one.kind == "phone" or vocabulary.hints("premises", one.header) for one in facets)
    return has_premises or noun.split()[-1] in listed(vocabulary.spec.titled)


def nouns_of(
    chosen: str | None, titles: Sequence[str], facets: Sequence[Facet], vocabulary: TableVocabulary
) -> list[str]:
    """What the rows are called, in the singular and then the plural. The line itself says the first.

    `chosen` is the owner's word, and `titles` are the file's and the sheet's. The name's facet comes first.
    """
    spec, variants = vocabulary.spec, vocabulary.variants
    titles = [title for title in titles if vocabulary.names_things(title)]
    # In a file of trains, a column "Class" that tells few rows apart does not say what they are.
    known = {noun for group in spec.nouns for noun in listed(group)} - spec.collective.keys()
    plain = [title for title in titles if variants.singular(title.lower()) in known]
    names = [*(() if facets[0].unique else plain), facets[0].label, *titles]
    phrases = (
        " ".join(word for word in header_words(name) if word.isalpha() and word not in listed(spec.no_noun))
        for name in names
    )
    own = [variants.singular(phrase) for phrase in phrases if phrase]
    whole = {word for title in titles for word in header_words(title)} - set(facets[0].label.split())
    members = {
        key: one for key, one in spec.collective.items() if key in whole or key not in listed(spec.own_kind)
    }
    own = [members.get(phrase.split()[-1], phrase) for phrase in own] + own
    implied = [
        noun
        for pattern, noun in spec.implied.items()
        if any(finds(pattern, facet.header) for facet in facets)
    ]
    own += implied[:1] if set(own) <= {spec.default_noun} else []
    own = own or [spec.default_noun]
    own.sort(key=lambda noun: (noun in listed(spec.uncounted), noun in listed(spec.weak_nouns)))
    if said := " ".join(header_words(chosen or "")):
        own = list(dict.fromkeys([said if said == own[0] else variants.singular(said), *own]))
    own += [word for phrase in own for word in phrase.split()]
    strong = [noun for noun in own if noun not in listed(spec.weak_nouns)] or own
    groups = [group for group in map(listed, spec.nouns) if not set(group).isdisjoint(strong)]
    cells = (
        str(value)
        for facet in facets
        if facet.kind in NAMED_KINDS and not is_proper(facet, facets, own[0], vocabulary)
        for value in facet.values[:MAX_VALUES_FOR_WORDS]
    )
    taken = {variants.singular(word) for text in cells for word in header_words(text)}
    # Among events of several sorts, "a concert" is a condition.
    sorts = (value for facet in facets[1:] if facet.kind == "category" for value in facet.values[:MAX_SORTS])
    taken |= {word for value in sorts for word in variants.meanings(str(value))}
    taken |= {variants.singular(facet.label) for facet in facets if not facet.names_row}
    flags = (facet for facet in facets if facet.kind == "flag")  # "Appointment needed"
    taken |= {variants.singular(changed(facet.label, spec.flags.objects)) for facet in flags}
    found = dict.fromkeys(
        [*own[:1], *(noun for noun in (*own, *chain(*groups)) if noun not in taken or noun in own[:2])]
    )
    found |= dict.fromkeys(variants.singular(noun) for noun in implied[:1] if noun not in taken)
    return [form for noun in found for form in (noun, variants.plural(noun))]
