"""Chooses what the line tells of a row, and in which style each column is said."""

from collections.abc import Sequence

from callframe.tables.deriving.facets import Facet
from callframe.tables.deriving.vocabulary import TableVocabulary, finds, listed

MAX_FIELDS_TOLD = 5
MAX_INITIALS = 3
MAX_SORTS = 200  # values of one column that the wording lists


def choose_telling(facets: Sequence[Facet], rows: int, vocabulary: TableVocabulary) -> None:
    spec, variants = vocabulary.spec.telling, vocabulary.variants
    known = {noun for group in vocabulary.spec.nouns for noun in listed(group)}
    for facet in facets:
        is_address = "address" in facet.senses or (facet.kind == "place" and _begin_with_numbers(facet))
        styles = {
            "address": is_address,
            "person": facet.person,
            "hours": bool(facet.opening),
            "ages": "age_range" in facet.senses,
            "sex": "sex" in facet.senses,
        }
        facet.style = next((style for style, fits in styles.items() if fits), facet.kind)
        facet.is_sort = (
            facet.kind == "category" and not facet.names_row and _describes(facet, known, vocabulary)
        )
        for value in map(
            str, facet.values[:MAX_SORTS] if facet.is_sort and facet.tells != spec.adjective else ()
        ):
            one = variants.singular(value.lower())
            if one != value.lower() or one in known or finds(spec.nouns, one):
                several = variants.plural(one)
                if value.isupper() and several.startswith(one) and len(value) <= MAX_INITIALS:
                    one, several = value, value + several[len(one) :]  # "SUVs"
                facet.as_nouns[value] = f"{one}|{several}"

    def rank(facet: Facet) -> tuple[bool, ...]:
        is_alike = len(facet.values) == 1 < rows and not facet.opening  # every row has the same
        is_minor = facet.kind in ("code", "contact") or finds(spec.minor, facet.header)
        return (
            is_alike or is_minor,
            "status" not in facet.senses,
            facet.kind == "flag",
            facet.kind not in ("money", "hours") and not facet.is_sort,
        )

    told = sorted(
        (facet for facet in facets[1:] if facet.opening in (None, "at") and not facet.upper), key=rank
    )
    for facet in ([facet for facet in told if not rank(facet)[0]] or told)[:MAX_FIELDS_TOLD]:
        facet.is_told = True


def _describes(facet: Facet, nouns: set[str], vocabulary: TableVocabulary) -> bool:
    """A row is "in Drinks", but it is "a herb"."""
    spec, values = vocabulary.spec.telling, [str(value).lower() for value in facet.values[:MAX_SORTS]]
    if not finds(spec.maybe_sorts, facet.header):
        return finds(spec.sorts, facet.header)
    singular = all(vocabulary.variants.singular(value) == value for value in values)
    return singular and any(value in nouns or finds(spec.nouns, value) for value in values)


def _begin_with_numbers(facet: Facet) -> bool:
    return 2 * sum(str(value)[:1].isdecimal() for value in facet.values) > len(facet.values)
