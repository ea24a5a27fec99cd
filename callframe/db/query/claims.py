"""What the words of a cell claim: that a row has something, that it lacks it, or neither for certain."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from callframe.domain.cell_notation import notation, whole_words

MAX_CLAIMS_KEPT = 100_000

_CLAUSE_END = re.compile(r"[,;.!] ")


@dataclass(frozen=True)
class CellClaim:
    words: frozenset[str]  # what it is about, in the singular
    allergens: frozenset[str]
    only_allergens: bool  # it names nothing else, so nothing can hide in it as nuts do in "pesto"
    hedged: bool  # "may contain nuts", "ask staff"
    denials: int  # one in "nut free", and two in "not nut free"
    nothing: bool  # "none"

    @property
    def plain(self) -> bool:
        return not (self.hedged or self.denials or self.nothing)

    @property
    def denies(self) -> bool:
        return self.denials == 1 and not self.hedged


@lru_cache(MAX_CLAIMS_KEPT)
def read_claim(text: str) -> CellClaim:
    spec, plain = notation().claims, " ".join(re.findall(r"[^\W_]+", text.lower()))
    if plain in notation().nothing:
        return CellClaim(frozenset(), frozenset(), True, False, 0, True)
    rest, hedges = whole_words(spec.hedge).subn("", plain)
    rest, denials = whole_words(spec.denial).subn("", rest)
    rest = whole_words(spec.idle).sub("", rest)
    allergens = frozenset(_allergen_words().findall(rest))
    only_allergens = bool(allergens) and not _allergen_words().sub("", rest).strip()
    hedged = bool(hedges) or "?" in text or text.lower() in ("n/a", "n.a.")
    words = frozenset(word.removesuffix("s") for word in rest.split())
    return CellClaim(words, allergens, only_allergens, hedged, denials, False)


def read_header(header: str) -> CellClaim:
    """The question mark of "Vegan?" casts no doubt on the cells."""
    return read_claim(header.replace("?", ""))


def fits_all(cell: str) -> bool:
    return bool(re.fullmatch(notation().claims.every, cell.lower()))


def clauses_of(text: str) -> list[CellClaim]:
    return [read_claim(clause) for clause in _CLAUSE_END.split(text)]


def is_plain(cell: str) -> bool:
    return all(claim.plain for claim in clauses_of(cell))


def related_allergens(allergens: frozenset[str]) -> set[str]:
    """Those that these may be or may hold, and themselves."""
    found = set(allergens)
    for group in notation().allergens:
        if not allergens.isdisjoint(group.names):
            found.update(group.names, group.kinds)
        elif not allergens.isdisjoint(group.kinds):
            found.update(group.names)
    return found


@cache
def allergen_names() -> frozenset[str]:
    return frozenset(name for group in notation().allergens for name in group.names)


@cache
def _allergen_words() -> re.Pattern[str]:
    words = {word for group in notation().allergens for word in (*group.names, *group.kinds)}
    return re.compile(rf"\b({'|'.join(sorted(words, key=len, reverse=True))})s?\b")
