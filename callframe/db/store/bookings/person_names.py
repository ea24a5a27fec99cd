"""Whether the name that a caller gives is the one on a booking."""

import re
from dataclasses import dataclass
from functools import cache

from callframe.domain.files import read_spec, read_text
from callframe.domain.folder import COMMON
from callframe.domain.grammar.jsgf import Alternatives, Node, WordSequence, parse_grammar
from callframe.domain.text.normalise import Normalisation
from callframe.domain.text.tokeniser import fold
from callframe.slu.dictation.vocabulary import FILE_NAME, DictationVocabulary

_WORD = re.compile(r"[^\s,.'-]+")
_DOUBLE_BARRELLED = re.compile(r"([^\s-]+)-[^\s-]+$")


@dataclass(frozen=True)
class _NamingConventions:
    """Those of every language at once, since a booking may be made in one and looked up in another."""

    titles: set[str]
    suffixes: set[str]
    particles: set[str]
    last_names: set[str]
    abbreviations: dict[str, str]
    letters: dict[str, str]


def same_person(booked: str, given: str) -> bool:
    """The last name is enough, or either half of a double one, however its accents and spaces are written."""
    pairs = ((booked, given), (given, booked))
    return any(not _last_names(name).isdisjoint(map("".join, _readings(other))) for name, other in pairs)


def _last_names(name: str) -> set[str]:
    conventions, found = _conventions(), set[str]()
    for words in _readings(name):
        endings = ("".join(words[start:]) for start in range(1, len(words)))
        found |= {"".join(words), *(ending for ending in endings if len(ending) > 1)}
        # Speech has no hyphens, so the word before the last counts if it is known as a last name.
        found |= conventions.last_names.intersection(words[-2:-1])
    if double := _DOUBLE_BARRELLED.search(_plain(name)):
        found |= {"".join(_WORD.findall(double[1]))} - conventions.particles
    return found


def _readings(name: str) -> list[list[str]]:
    """Its words as they stand, and with abbreviations written out."""
    words, abbreviations = _WORD.findall(_plain(name)), _conventions().abbreviations
    return [words, [abbreviations.get(word, word) for word in words[:-1]] + words[-1:]] if words else []


def _plain(name: str) -> str:
    """Without accents, titles and suffixes."""
    conventions, name = _conventions(), fold(name)
    for letter, plain in conventions.letters.items():
        name = name.replace(letter, plain)
    words = re.sub("[,.]", " ", name).split()
    # A lone letter is an initial, or part of a name that an earlier version stored letter by letter.
    while len(words) > 1 and len(words[0]) > 1 and words[0] in conventions.titles:
        del words[0]
    while len(words) > 1 and words[-1] in conventions.suffixes:
        del words[-1]
    return " ".join(words)


@cache
def _conventions() -> _NamingConventions:
    conventions = _NamingConventions(set(), set(), set(), set(), {}, {})
    for path in sorted(COMMON.glob(f"*/{FILE_NAME}")):
        words, people = read_spec([path], DictationVocabulary), path.with_name("people.jsgf")
        conventions.titles.update(words.titles)
        conventions.suffixes.update(words.suffixes)
        conventions.particles.update(words.particles)
        conventions.abbreviations.update(words.abbreviations)
        conventions.letters.update(read_spec([path.with_name("normalise.yaml")], Normalisation).letters)
        rules = parse_grammar(people, read_text(people)).rules
        conventions.last_names.update(_listed(rules["last_name"].body) - _listed(rules["first_name"].body))
    return conventions


def _listed(node: Node) -> set[str]:
    if isinstance(node, Alternatives):
        return set().union(*map(_listed, node.options))
    return {fold("".join(node.words))} if isinstance(node, WordSequence) else set()
