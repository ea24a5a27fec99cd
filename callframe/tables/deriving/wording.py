"""Gives each facet the words that callers use for it, and those that the line tells it with."""

import re
from collections.abc import Iterable, Iterator, Sequence

from callframe.domain.cell_notation import notation
from callframe.domain.name_variants import changed
from callframe.slu.columns.spec import ASK, HIGH, LEAST, LIKE, LOW, MOST, NAME, NONE, OVER, PER, UNDER, VERB
from callframe.tables.deriving.facets import FIGURES, Facet
from callframe.tables.deriving.nouns import is_proper
from callframe.tables.deriving.places import other_names
from callframe.tables.deriving.vocabulary import Sense, TableVocabulary, finds, header_words, listed

WordPairs = Iterator[tuple[str, str]]  # a phrase, and its role


def senses_of(facet: Facet, vocabulary: TableVocabulary) -> list[Sense]:
    unit = notation().units.get(facet.unit or "")
    measure, (low, high) = unit.measure if unit else None, facet.usual or (0, 0)

    def fits(sense: Sense) -> bool:
        named = finds(sense.header, facet.header) if sense.header else not sense.measures
        return (
            facet.kind in sense.kinds
            and (named or measure in sense.measures)
            and not (sense.unless and finds(sense.unless, facet.header))
            and not (measure and sense.only_measures and measure not in sense.only_measures)
            and (not sense.between or sense.between[0] <= low <= high <= sense.between[1])
        )

    return list(filter(fits, vocabulary.spec.senses))


def give_words(facets: Sequence[Facet], nouns: list[str], people: bool, vocabulary: TableVocabulary) -> None:
    _qualify_labels(facets, vocabulary)
    for facet in facets:
        senses = [] if facet.names_row else senses_of(facet, vocabulary)
        _describe(facet, senses, vocabulary)
        senses = [sense for sense in senses if not _fits_another_better(sense, facet, facets, vocabulary)]
        facet.person |= facet.names_row and people
        others = {word for other in facets if other is not facet for word in other.label.split()}
        words = [
            *_own_words(facet, {*nouns, *(others if facet.kind == "flag" else ())}, vocabulary),
            *(pair for sense in senses for pair in _sense_words(sense, vocabulary)),
            *([(vocabulary.spec.wordings.person, ASK)] if facet.person and not people else []),
        ]
        for phrase, role in reversed(dict(reversed(words)).items()):
            facet.words.setdefault(role, []).append(phrase)
    for facet in facets:
        _drop_borrowed(facet, facets, vocabulary)
        twins = [other for other in facets if (other.tells, other.kind) == (facet.tells, facet.kind)]
        if facet.tells and not facet.form and facet.kind != "place" and len(twins) > 1:
            for twin in twins:  # two prices cannot both be what a row "costs"
                twin.tells, twin.link, twin.ends = None, None, twin.ends if twin is twins[0] else None
    if any("address" in facet.senses for facet in facets):  # "where" needs no town that every row is in
        for facet in (
            one for one in facets if one.kind == "place" and len(one.values) == 1 < len(facets[0].values)
        ):
            facet.words.pop(ASK, None)
    currency = next((facet.said_unit for facet in facets if facet.kind == "money" and facet.said_unit), None)
    for facet in facets:
        facet.said_unit = facet.said_unit or (currency if facet.kind == "money" else None)
        first, _, rest = facet.label.partition(" ")
        in_full = (
            rest and first in vocabulary.spec.short_words and f"{vocabulary.spec.short_words[first]} {rest}"
        )
        if better := vocabulary.spec.labels.get(facet.label) or in_full:
            facet.label = better
            facet.words.setdefault(NAME, []).append(better)
        elif (
            facet.kind == "flag"
            and (said := changed(facet.label, vocabulary.spec.flags.actively)) != facet.label
        ):
            facet.form, facet.label = "does", said
        elif facet.kind == "money" and vocabulary.hints("bought", facet.label):
            facet.label = vocabulary.spec.price_label % facet.label
    _mark_names(facets, nouns, vocabulary)
    _pair_days(facets)


def _qualify_labels(facets: Sequence[Facet], vocabulary: TableVocabulary) -> None:
    """Spells out "GF", and keeps "Rate (low season)" apart from "Rate (high season)"."""
    labels = [facet.label for facet in facets]
    for facet in facets:
        if facet.kind == "flag" and (full := vocabulary.spec.flags.short_for.get(facet.label)):
            facet.label = facet.header = full
        elif labels.count(facet.label) > 1 and (
            said := " ".join(header_words(facet.header.partition("(")[2]))
        ):
            facet.label = f"{said} {facet.label}"
            facet.words[LIKE] = list(_forms(said, True, vocabulary))


def _mark_names(facets: Sequence[Facet], nouns: list[str], vocabulary: TableVocabulary) -> None:
    for facet in facets:
        is_place = facet.kind == "place" or bool({"origin", "destination", "address"} & set(facet.senses))
        facet.proper = facet.has_parts and (
            facet.person or is_place or is_proper(facet, facets, nouns[0], vocabulary)
        )
        if facet.kind == "category" and not facet.proper:
            pattern = re.compile(vocabulary.spec.catch_all, re.IGNORECASE)
            facet.catch_alls = list(filter(pattern.fullmatch, map(str, facet.values)))
        if is_place and "address" not in facet.senses:
            facet.also = other_names([str(value) for value in facet.values], vocabulary)


def _pair_days(facets: Sequence[Facet]) -> None:
    """Where one thing is on offer for many periods, a caller's period is the one that is wanted."""
    first, last = (
        next((facet for facet in facets if facet.kind == "date" and sense in facet.senses), None)
        for sense in ("first_day", "last_day")
    )
    if first and last and first is not last and not any(facet.unique for facet in facets):
        first.until = last.slot


def _fits_another_better(
    sense: Sense, facet: Facet, facets: Sequence[Facet], vocabulary: TableVocabulary
) -> bool:
    """Beside "Guest rating", "Stars" is not what "rated" means."""
    if not sense.header or LIKE not in sense.words:
        return False
    word = listed(sense.words[LIKE])[0]
    rivals = (other for other in facets if word in other.label.split() and not other.names_row)
    return word not in facet.label.split() and any(sense in senses_of(other, vocabulary) for other in rivals)


def _describe(facet: Facet, senses: list[Sense], vocabulary: TableVocabulary) -> None:
    spec, variants = vocabulary.spec, vocabulary.variants
    facet.senses = [sense.name for sense in senses if sense.name]
    facet.person = any(sense.person for sense in senses)
    facet.tells = next((_filled(sense.tells, sense, facet) for sense in senses if sense.tells), None)
    facet.link = next((_filled(sense.link, sense, facet) for sense in senses if sense.link), None)
    facet.ends = next((sense.ends for sense in senses if sense.ends), None)
    if facet.kind in FIGURES:
        facet.label = re.sub(spec.counting, "", facet.label) or facet.label
        facet.unit = facet.unit or next((sense.unit for sense in senses if sense.unit), None)
        unit = notation().units.get(facet.unit or "")
        facet.measure = (
            unit.measure if unit else next((sense.measure for sense in senses if sense.measure), None)
        )
        facet.said_unit = facet.unit and (
            spec.said_units.get(facet.unit) or (variants.plural(facet.unit) if unit else facet.unit)
        )
        plural = [word for word in facet.label.split() if variants.singular(word) != word]
        if (
            plural
            and not facet.upper
            and facet.kind == "number"
            and not facet.unit
            and not facet.tells
            and not finds(spec.flags.does, facet.label)
        ):
            facet.form, facet.said_unit = "tally", facet.label
            facet.unit_of_one = variants.singular(facet.label) if facet.label.endswith(plural[0]) else None
            facet.tells, facet.link = spec.wordings.tally["tells"], spec.wordings.tally["link"]
    elif facet.kind == "flag":
        facet.form = "is" if finds(spec.flags.being, facet.label) else "has"
        if verb := re.match(spec.flags.does, facet.label):
            base = variants.singular(re.sub("ing$", "", verb[0]))
            facet.form, facet.label = "does", base + facet.label[verb.end() :]
        facet.label = re.sub(spec.flags.prefix, "", facet.label).strip() or facet.label
    elif facet.names_row:
        facet.link = spec.wordings.named
    elif facet.kind in ("list", "text"):
        facet.link = facet.link or spec.wordings.listed


def _filled(text: str, sense: Sense, facet: Facet) -> str:
    found = "%p" in text and re.search(str(sense.header), " ".join(header_words(facet.header)))
    return text.replace("%p", found["p"]) if found else text


def _own_words(facet: Facet, taken: set[str], vocabulary: TableVocabulary) -> WordPairs:
    spec, variants = vocabulary.spec, vocabulary.variants
    words = facet.label.split()
    if facet.names_row or set(variants.minor).issuperset(words):
        return
    yield from (
        (form, NAME)
        for form in _forms(facet.label, " " not in facet.label or facet.kind != "flag", vocabulary)
    )
    yield from ((form, NAME) for form in _compounds(facet.label, vocabulary))
    if facet.kind == "flag":
        yield " ".join(header_words(facet.header)), NAME
        opposite = changed(facet.label, spec.flags.opposites)
        if facet.label.startswith(f"{opposite} "):  # "gluten" is not "gluten free"
            yield from ((form, NONE) for form in _forms(opposite, True, vocabulary))
            return
        yield from [(opposite, NONE)] if opposite != facet.label else []
        words = words[facet.form == "does" and len(words) > 1 :]
    words += [
        word
        for word in header_words(facet.header)
        if word not in words and facet.kind != "flag" and not facet.unit
    ]
    words += [spec.periods[word] for word in words if word in spec.periods and facet.kind == "money"]
    idle = {*variants.minor, *listed(spec.vague), *taken}
    for word in (word for word in words if word not in idle and len(word) > 1):
        is_rate = vocabulary.hints("paid_by", word) or finds(spec.per % re.escape(word), facet.header)
        role = PER if facet.kind == "money" and is_rate else LIKE
        forms = [*_forms(word, True, vocabulary), *_compounds(word, vocabulary)]
        yield from ((form, role) for form in forms if form not in idle)
        if facet.person or (word.endswith("ed") and facet.kind != "flag"):
            yield from (
                (verb, VERB)
                for rule in spec.verbs
                if (verb := changed(word, rule)) != word and vocabulary.is_real(verb)
            )
    if facet.unit and facet.unit not in notation().units:
        yield from ((form, LIKE) for form in (facet.unit, " ".join(facet.unit)))
    elif facet.said_unit and facet.kind == "number":
        yield from ((form, LIKE) for form in _forms(facet.said_unit, True, vocabulary))


def _sense_words(sense: Sense, vocabulary: TableVocabulary) -> WordPairs:
    wordings = vocabulary.spec.wordings
    for role, phrases in sense.words.items():
        for phrase in listed(phrases):
            yield from ((form, role) for form in _forms(phrase, role == LIKE, vocabulary))
    for end, adjectives, compared, extreme in (
        (LOW, sense.low, UNDER, LEAST),
        (HIGH, sense.high, OVER, MOST),
    ):
        for plain, *forms in (adjective.split("/") for adjective in listed(adjectives)):
            yield plain, end
            if forms:
                yield from ((wordings.compared % forms[0], compared), (forms[1], extreme))
            for role, patterns in wordings.adjectives[end].items():
                yield from ((pattern % plain, role) for pattern in patterns if role == ASK or not forms)


def _forms(phrase: str, inflected: bool, vocabulary: TableVocabulary) -> Iterable[str]:
    forms = vocabulary.variants.forms(phrase, vocabulary.language) if inflected else [phrase]
    return dict.fromkeys(" ".join(re.findall(r"[^\W_]+", form)) for form in forms)


def _compounds(label: str, vocabulary: TableVocabulary) -> list[str]:
    """ "Touch screen" for "touchscreen", and the other way round."""
    other = label.replace(" ", "") if " " in label else re.sub(vocabulary.spec.compounds, " ", label)
    return [other] if vocabulary.is_real(other) else []


def _drop_borrowed(facet: Facet, facets: Sequence[Facet], vocabulary: TableVocabulary) -> None:
    """A word that is one column's name is no other's synonym."""
    names = {phrase for other in facets if other is not facet for phrase in other.words.get(NAME, [])}
    if facet.kind == "time":  # two times tell "how long" only where no column does
        names |= {
            phrase for other in facets if other.measure == "duration" for phrase in other.words.get(ASK, [])
        }
    # A "Day rate" is not what a thing costs "a week", and nor is a "Price" beside a "Week rate".
    own = set(facet.words.get(PER, []))
    periods = {word for other in facets for word in other.words.get(PER, [])}
    periods = (periods | set(vocabulary.spec.periods.values()) if own else periods) - own
    names |= {
        phrase
        for phrase in facet.words.get(VERB, [])
        if facet.kind == "money" and phrase.split()[-1] in periods
    }
    kept = {
        role: [
            phrase
            for phrase in phrases
            if role in (NAME, PER) or phrase not in names - {*facet.label.split()}
        ]
        for role, phrases in facet.words.items()
    }
    facet.words = {role: phrases for role, phrases in kept.items() if phrases}
