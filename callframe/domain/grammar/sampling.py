"""Draws sentences from linked grammars, by their weights."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from random import Random

from callframe.domain.grammar.jsgf import (
    Alternatives,
    GrammarRule,
    NameList,
    Node,
    Repeat,
    Series,
    Tagged,
    WordSequence,
)
from callframe.domain.grammar.library import ENTITIES
from callframe.domain.grammar.names import Spellings
from callframe.domain.spans import Example, ExamplePiece, Words
from callframe.domain.text.tokeniser import BREAK, without_breaks
from callframe.errors import DomainError

_Draw = Callable[[Random, list[ExamplePiece]], None]  # adds one random sentence's pieces to the list


class Sampler:
    """Turns each rule into a function, once. What can make no sentence, such as <VOID>, turns into None."""

    def __init__(self, names: Mapping[str, Spellings]) -> None:
        self._names = names
        self._draws: dict[GrammarRule | NameList, _Draw | None] = {}

    def words(self, rule: GrammarRule, rng: Random) -> tuple[str, ...]:
        draw = self._prepare(rule)
        if draw is None:
            raise DomainError(rule.path, rule.line, f"<{rule.name}> makes no sentence")
        return _words(draw, rng)

    def examples(self, intents: Sequence[GrammarRule], count: int, rng: Random) -> list[Example]:
        possible = [(rule, draw) for rule in intents if rule.share and (draw := self._prepare(rule))]
        if not possible:
            return []
        examples = []
        for rule, draw in rng.choices(possible, [rule.share for rule, _ in possible], k=count):
            pieces: list[ExamplePiece] = []
            draw(rng, pieces)
            examples.append(Example(rule.name, tuple(pieces)))
        return examples

    def _prepare(self, node: Node) -> _Draw | None:
        match node:
            case WordSequence(words):
                return _plain(words)
            case Series(items):
                return _in_order([self._prepare(item) for item in items])
            case Alternatives(options, weights):
                return _one_of([self._prepare(option) for option in options], weights)
            case Repeat(item):
                return _repeated(self._prepare(item))
            case Tagged(item):
                return self._prepare(item)
            case NameList(kind) if node not in self._draws:
                self._draws[node] = _name(self._names[kind])
            case GrammarRule() if node not in self._draws:
                draw = self._prepare(node.body)
                is_entity = node.public and node.path.stem == ENTITIES
                self._draws[node] = _entity(node.name, draw) if draw and is_entity else draw
        assert isinstance(node, GrammarRule | NameList), "references are linked before sampling"
        return self._draws[node]


def _words(draw: _Draw, rng: Random) -> tuple[str, ...]:
    pieces: list[ExamplePiece] = []
    draw(rng, pieces)
    return tuple([word for piece in pieces for word in piece.words])


def _plain(words: Sequence[str]) -> _Draw:
    fixed = [ExamplePiece((word,)) for word in without_breaks(words)]
    return lambda _, pieces: pieces.extend(fixed)


def _entity(name: str, inner: _Draw) -> _Draw:
    def draw(rng: Random, pieces: list[ExamplePiece]) -> None:
        if words := _words(inner, rng):
            pieces.append(ExamplePiece(words, name))

    return draw


def _in_order(items: Sequence[_Draw | None]) -> _Draw | None:
    possible = [item for item in items if item]

    def draw(rng: Random, pieces: list[ExamplePiece]) -> None:
        for item in possible:
            item(rng, pieces)

    return draw if len(possible) == len(items) else None


def _one_of(options: Sequence[_Draw | None], weights: Sequence[float]) -> _Draw | None:
    possible = [
        (option, weight) for option, weight in zip(options, weights, strict=True) if option and weight
    ]
    if len(possible) < 2:
        return possible[0][0] if possible else None
    draws = [option for option, _ in possible]
    *bounds, total = accumulate(weight for _, weight in possible)
    return lambda rng, pieces: draws[bisect(bounds, rng.random() * total)](rng, pieces)


def _repeated(item: _Draw | None) -> _Draw | None:
    if item is None:
        return None

    def draw(rng: Random, pieces: list[ExamplePiece]) -> None:
        item(rng, pieces)
        while rng.random() < 0.5:
            item(rng, pieces)

    return draw


def _name(names: Spellings) -> _Draw | None:
    """Every value is as likely, and each of its spellings half as likely as the one before."""
    spellings: dict[str | int, list[Words]] = {}
    for words, value in names.items():
        if BREAK not in words:
            spellings.setdefault(value, []).append(words)
    values = list(spellings.values())

    def draw(rng: Random, pieces: list[ExamplePiece]) -> None:
        ways = values[int(rng.random() * len(values))] if values[1:2] else values[0]
        words = rng.choices(ways, [0.5**rank for rank in range(len(ways))])[0] if ways[1:2] else ways[0]
        pieces.extend(ExamplePiece((word,)) for word in words)

    return draw if values else None
