"""Makes the plans of several tables fit one domain: no name twice, and words for what links them."""

import re

from callframe.domain.name_variants import changed
from callframe.slu.columns.spec import ASK, LIKE, MARKER, NAME, NONE, STOCK, VERB
from callframe.slu.tables.spec import DIGITS, OTHERS, REFERS, UNSERVED
from callframe.tables.deriving.facets import NAMED_KINDS, Facet, slug_of
from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.links import Link
from callframe.tables.deriving.plan import TablePlan
from callframe.tables.deriving.relation_words import (
    FieldWords,
    RelationsFile,
    is_named,
    noun_of,
    read_relations,
)
from callframe.tables.deriving.vocabulary import TableVocabulary, header_words, listed

QUANTITY = "quantity"  # the sense of how many an order has of one thing
_KEPT_NAMES = (
    "closed",
    "purchase",
    REFERS,
    OTHERS,
    UNSERVED,
    "rows_of",
)  # signals, and a key of a call's state


def relate(line: LinePlan, vocabulary: TableVocabulary) -> None:
    words = read_relations(vocabulary.language)
    _name_apart(line)
    nouns = heard_nouns(line, vocabulary)
    taken = {form for forms in nouns.values() for form in forms}
    for name, plan in line.tables.items():
        for facet in plan.facets[1:]:
            if STOCK in facet.senses:
                facet.words[LIKE] = [
                    *facet.words.get(LIKE, []),
                    *(one for one in facet.label.split() if one in plan.nouns),
                ]
            _leave_nouns(facet, taken)
        plan.name.words = _row_words(plan, nouns[name], vocabulary)
        if plan.name.kind == "code":
            _as_numbered(plan, line, vocabulary)
        if plan.private:
            _keep_from_grammars(plan)
    if goods := goods_of(line):
        goods.name.words[NAME] = [*goods.name.words.get(NAME, []), *listed(words.goods)]
    for link in line.named_links:
        _describe_link(link, line, nouns[link.parent], vocabulary)
    _shorten_firms(line, words)
    for name, plan in line.tables.items():
        for child, header in line.tallies.get(name, {}).items():
            for facet in _under(header, plan):
                facet.words, facet.is_told = {NAME: nouns.get(child) or [facet.label]}, False
                facet.counts = line.plans[child].table if child in line.tables else ""
        for facet in _under(words.total, plan) if name in line.totals else ():
            facet.words = {NAME: facet.words[NAME]}
            _speak_as(facet, words.fields["total"])
            _outrank(facet, plan)
        for facet in _under(words.total, plan) if name in line.totalled else ():  # it is only for adding up
            facet.words, facet.heard_as, facet.is_told = {}, [], False
        _describe_record(plan, is_sale(name, line), words)


def goods_of(line: LinePlan) -> TablePlan | None:
    """The first table with prices."""
    priced = (plan for plan in line.tables.values() if any(facet.kind == "money" for facet in plan.facets))
    return next((plan for plan in priced if plan.name.kind != "code" and not plan.private), None)


def is_sale(name: str, line: LinePlan) -> bool:
    """Its rows are orders or the like, or their lines."""
    parents = (link.parent for link in line.served_links if link.table == name)
    return any(one in line.tables and line.tables[one].name.kind == "code" for one in (name, *parents))


def is_event(facet: Facet, words: RelationsFile) -> bool:
    return facet.kind == "date" and any(is_named(event.name, facet.header) for event in words.events)


def name_slot(plan: TablePlan) -> str:
    """In a request for this table's own rows, it is `named`."""
    return f"{plan.table} named"


def link_phrase(plan: TablePlan, words: RelationsFile) -> str:
    """How a condition on one of its rows is read back."""
    usual = words.numbered_link if plan.name.kind == "code" else words.link
    return words.thing(plan.nouns[0]).link or usual % {"noun": plan.nouns[0]}


def heard_nouns(line: LinePlan, vocabulary: TableVocabulary) -> dict[str, list[str]]:
    """Of every table, closed ones too. A noun that fits several goes to the one that is named so."""
    words, variants = read_relations(vocabulary.language), vocabulary.variants
    names = [*line.tables, *(name for name in line.closed if name not in line.plans)]
    own = {name: noun_of(name, vocabulary) for name in names}
    said = {name: line.tables[name].nouns[::2] if name in line.tables else [own[name]] for name in names}
    choices = [
        (name, own[name]) for name in names if vocabulary.is_real(own[name]) or name not in line.tables
    ]
    choices += [(name, said[name][0]) for name in names]
    choices += [(name, noun) for name in names for noun in listed(words.thing(said[name][0]).nouns)]
    choices += [(name, noun) for name in names for noun in said[name] if noun not in own[name].split()[:-1]]
    choices += [(name, noun) for name in line.tables for noun in said[name]]
    choices += [
        (name, own[name].rpartition(" ")[2]) for name in line.tables if is_named(words.sorts, own[name])
    ]
    # Under "Bottles in stock", a bottle is no word for a wine.
    stocks = (one for plan in line.tables.values() for one in plan.facets if STOCK in one.senses)
    counted = {variants.singular(word) for facet in stocks for word in facet.label.split()}
    choices = [
        (name, noun) for name, noun in choices if noun not in counted or noun in (own[name], said[name][0])
    ]
    owners: dict[str, str] = {}
    for name, noun in choices:
        if noun and (noun == own[name] or noun not in listed(words.generic)):
            owners.setdefault(noun, name)
    plurals = {own[name]: whole for name in names if (whole := " ".join(header_words(name))) != own[name]}
    return {
        name: [
            form
            for noun in owners
            if owners[noun] == name
            for form in (noun, plurals.get(noun) or variants.plural(noun))
        ]
        for name in names
    }


def _shorten_firms(line: LinePlan, words: RelationsFile) -> None:
    """ "Acme" is the whole of "Acme, Ltd.", unless something else is called that."""
    facets = [one for plan in line.tables.values() for one in plan.facets if one.names_row or one.points_to]
    taken = {str(value).lower() for facet in facets for value in facet.values}
    for facet in (one for one in facets if one.proper and not one.person):
        for value in map(str, facet.values):
            if (short := re.sub(words.legal_form, "", value)).lower() not in taken:
                facet.also[value] = [*facet.also.get(value, []), short]


def _name_apart(line: LinePlan) -> None:
    taken = set(_KEPT_NAMES)
    for plan in line.tables.values():
        renamed = {one.slot: f"{plan.table} {one.slot}" for one in plan.facets[1:] if one.slot in taken}
        for facet in plan.facets:
            facet.slot, facet.slug = renamed.get(facet.slot, facet.slot), f"{plan.table}__{facet.slug}"
            facet.until = facet.until and renamed.get(facet.until, facet.until)
            taken.add(facet.slot)


def _leave_nouns(facet: Facet, nouns: set[str]) -> None:
    """ "Order" is a table, and no word for "Units on order" or "Order date"."""
    label = facet.label.split()
    if LIKE in facet.words:
        pairs = [" ".join(label[at - 1 : at + 1]) for at in range(1, len(label)) if label[at] in nouns]
        facet.words[LIKE] = [*(phrase for phrase in facet.words[LIKE] if phrase not in nouns), *pairs]
    facet.words = {role: phrases for role, phrases in facet.words.items() if phrases}


def _as_numbered(plan: TablePlan, line: LinePlan, vocabulary: TableVocabulary) -> None:
    """ "On order" may lead up to an order's number, though it is a column's name as well."""
    words, noun = read_relations(vocabulary.language), plan.nouns[0]
    labels = (facet.label.split() for other in line.tables.values() for facet in other.facets)
    leads = [" ".join(label[-2:]) for label in labels if label[1:] and label[-1] == noun]
    plan.name.link, number = words.numbered_as, words.number_of % noun
    plan.name.words[NAME] = [*plan.name.words.get(NAME, []), number, vocabulary.variants.plural(number)]
    plan.name.words[NAME] += listed(words.bought) if plan.private and is_named(words.purchases, noun) else []
    plan.name.words |= {MARKER: [*leads, *(words.number_of % lead for lead in leads)]} if leads else {}


def _describe_record(plan: TablePlan, is_sold: bool, words: RelationsFile) -> None:
    """The date and the address of an order, and the quantity on one of its lines."""
    places = [facet for facet in plan.facets if facet.kind == "place"]
    for facet in plan.facets[1:]:
        if facet.kind == "date" and facet.label.split()[:1] == plan.nouns[:1] and plan.name.kind == "code":
            _speak_as(facet, words.fields["begun"])
        elif (
            facet.kind in ("money", "number")
            and plan.name.kind == "code"
            and is_named(words.carriage, facet.label)
        ):
            _speak_as(facet, words.fields["carriage"])
        elif is_event(facet, words):
            verbs = (listed(event.verbs) for event in words.events if is_named(event.name, facet.header))
            facet.words[VERB] = [*facet.words.get(VERB, []), *next(verbs)]
            facet.words[NONE] = [
                form % word for form in listed(words.not_yet) for word in facet.label.split()
            ]
        elif is_named(words.destination, facet.header) and facet.kind in NAMED_KINDS:
            facet.words[LIKE] = [one for one in facet.words.get(LIKE, []) if not is_named(words.sending, one)]
            facet.words = {role: phrases for role, phrases in facet.words.items() if phrases}
            if facet in places:
                _speak_as(facet, words.fields["destination"])
        elif is_sold and facet.kind == "number" and is_named(words.quantity, facet.label):
            facet.words, facet.senses, facet.form, facet.said_unit, facet.ends = (
                {},
                [QUANTITY],
                None,
                None,
                None,
            )
            _speak_as(facet, words.fields[QUANTITY])
        is_minor = not all(place.optional for place in places) or (
            places[1:] and is_named(words.minor_place, facet.header)
        )
        if facet in places and facet.optional and is_minor:
            facet.words.pop(ASK, None)  # "where" is answered without a region that most rows lack


def _speak_as(facet: Facet, field: FieldWords) -> None:
    facet.tells, facet.link, facet.ends = field.tells, field.link, field.ends or facet.ends
    for role, phrases in field.words.items():
        facet.words[role] = list(dict.fromkeys([*listed(phrases), *facet.words.get(role, [])]))


def _outrank(total: Facet, plan: TablePlan) -> None:
    """What an order costs is its total, and not its freight."""
    own = {phrase for phrases in total.words.values() for phrase in phrases}
    for facet in (one for one in plan.facets if one.kind == "money" and one is not total):
        kept = {
            role: [one for one in said if role == NAME or one not in own]
            for role, said in facet.words.items()
        }
        facet.words = {role: said for role, said in kept.items() if said}
        facet.tells = facet.link = facet.ends = None


def _row_words(plan: TablePlan, nouns: list[str], vocabulary: TableVocabulary) -> dict[str, list[str]]:
    words, noun = read_relations(vocabulary.language), plan.nouns[0]
    thing = words.thing(noun)
    is_agent = plan.name.person or (is_named(words.agent, noun) and not is_named(words.no_agent, noun))
    done = (changed(noun, rule) for rule in vocabulary.spec.verbs if is_agent and not thing.verbs)
    verbs = listed(thing.verbs) or [verb for verb in done if verb != noun and vocabulary.is_real(verb)]
    found = {
        NAME: nouns,
        VERB: verbs,
        ASK: [vocabulary.spec.wordings.person, *listed(words.who)] * is_agent,
    }
    return {role: phrases for role, phrases in found.items() if phrases}


def _describe_link(link: Link, line: LinePlan, nouns: list[str], vocabulary: TableVocabulary) -> None:
    words, parent = read_relations(vocabulary.language), line.plans[link.parent]
    siblings = [one for one in line.named_links if (one.table, one.parent) == (link.table, link.parent)]
    for facet in _under(line.named_links[link], line.plans[link.table]):
        if parent.name.names_sql or parent.name.heard_as is not None:
            facet.names_sql, facet.heard_as = parent.name.names_sql, parent.name.heard_as
        facet.proper, facet.person = parent.name.proper, parent.name.person
        if len(siblings) > 1 or link.parent == link.table:  # only its role tells it from the others
            facet.points_to = parent.table if link.parent == link.table else None
            continue
        facet.points_to, thing = parent.table, words.thing(parent.nouns[0])
        if facet.names_row:
            is_same = line.plans[link.table].nouns[0] == parent.nouns[0]
            facet.link = facet.link if is_same else words.borrowed_link
            continue
        for role, phrases in (*parent.name.words.items(), (ASK, listed(thing.ask))):
            if role != MARKER and (
                shared := [one for one in phrases if one not in listed(f"{words.bought}, {words.goods}")]
            ):
                facet.words[role] = list(dict.fromkeys([*facet.words.get(role, []), *shared]))
        if LIKE in facet.words and not (alike := [one for one in facet.words[LIKE] if one not in nouns]):
            del facet.words[LIKE]
        elif LIKE in facet.words:
            facet.words[LIKE] = alike
        if slug_of(facet.label) == slug_of(parent.nouns[0]) and not facet.is_sort:
            facet.link, facet.tells = link_phrase(parent, words), thing.tells or facet.tells
            if parent.name.kind == "code":
                facet.tells = words.numbered_tells % {"noun": parent.nouns[0]}


def _keep_from_grammars(plan: TablePlan) -> None:
    """No cell of a private table may be in any derived file."""
    for facet in plan.facets:
        if facet.kind in NAMED_KINDS:
            facet.heard_as = [DIGITS] * (facet.kind == "code" and facet.names_row)
        facet.values, facet.as_nouns, facet.also, facet.names_sql = [], {}, {}, None


def _under(header: str, plan: TablePlan) -> list[Facet]:
    return [facet for facet in plan.facets if facet.header == header]
