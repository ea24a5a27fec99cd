"""Patterns over concepts, such as `arrive ... <time>`: a head in angle brackets with markers around it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from callframe.domain.spans import Span, Value

ARTICLE = "article"  # may stand between any two parts of a pattern
FILLER = "filler"  # may stand between a pattern and the edge of the clause
GAP, START, END = "...", "^", "$"
MAX_PARTS = 12
MAX_GAP = 24  # concepts; it keeps matching linear on a ramble

_PART = re.compile(r"(?P<absent>!)?(?P<open><)?(?P<options>[@\w=|]+)(?(open)>)(?P<optional>\?)?")


@dataclass(frozen=True)
class PatternPart:
    options: tuple[tuple[str, str | None], ...] = ()  # concepts, each with the value it must have, if any
    symbol: str = ""
    optional: bool = False
    absent: bool = False
    barriers: frozenset[str] = frozenset()  # for a gap: concepts that it does not cross

    def concept_in(self, span: Span) -> str | None:
        for concept, value in self.options:
            if concept in span.meanings and (value is None or _has_value(span.meanings[concept], value)):
                return concept
        return None


@dataclass(frozen=True)
class Pattern:
    text: str
    head: PatternPart
    before: tuple[PatternPart, ...]  # nearest first
    after: tuple[PatternPart, ...]

    @property
    def concepts(self) -> set[str]:
        return {concept for part in (self.head, *self.before, *self.after) for concept, _ in part.options}

    @property
    def marked(self) -> bool:
        """Whether anything beside the head has to be there."""
        return any(not part.absent and not part.optional for part in (*self.before, *self.after))

    @property
    def only_placed(self) -> bool:
        """Whether all that it needs beside the head is the clause's edge."""
        parts = (*self.before, *self.after)
        return self.marked and not any(part.options and not (part.absent or part.optional) for part in parts)

    @property
    def is_whole(self) -> bool:
        """Whether it runs from one edge of the clause to the other, with no gap."""
        symbols = {part.symbol for part in (*self.before, *self.after)}
        return {START, END} <= symbols and GAP not in symbols

    def markers_at(self, spans: Sequence[Span], head: int) -> tuple[int, ...] | None:
        """The positions of the markers if the pattern fits with its head here, else None."""
        left = next(_walk(self.before, spans, head - 1, -1), None)
        right = None if left is None else next(_walk(self.after, spans, head + 1, 1), None)
        return None if left is None or right is None else left + right


def is_padding(span: Span) -> bool:
    return FILLER in span.meanings or ARTICLE in span.meanings


def _has_value(meaning: Value, wanted: str) -> bool:
    """A value with fields, such as a time, fits by the name or the value of one of them."""
    return wanted in map(str, (*meaning, *meaning.values()) if isinstance(meaning, dict) else [meaning])


def parse_pattern(
    text: str, groups: Mapping[str, Sequence[str]], barriers: Mapping[str, Sequence[str]]
) -> Pattern:
    """Raises ValueError. With no angle brackets, the first plain part is the head."""
    pieces = text.split()
    if len(pieces) > MAX_PARTS:
        raise ValueError(f"a pattern has at most {MAX_PARTS} parts")
    parts = [_parse_part(piece, groups) for piece in pieces]
    heads = [index for index, piece in enumerate(pieces) if piece.startswith("<")]
    heads = heads or [index for index, part in enumerate(parts) if part.options and not part.absent][:1]
    if len(heads) != 1 or parts[heads[0]].optional:
        raise ValueError(f"{text!r} needs exactly one head, such as <city>")
    head = heads[0]
    before, after = parts[:head][::-1], parts[head + 1 :]
    return Pattern(text, parts[head], _with_barriers(before, barriers), _with_barriers(after, barriers))


def _parse_part(piece: str, groups: Mapping[str, Sequence[str]]) -> PatternPart:
    if piece in (GAP, START, END):
        return PatternPart(symbol=piece)
    match = _PART.fullmatch(piece)
    if not match:
        raise ValueError(f"cannot read {piece!r} in a pattern")
    names = [name for option in match["options"].split("|") for name in groups.get(option, [option])]
    options = tuple((name.partition("=")[0], name.partition("=")[2] or None) for name in names)
    return PatternPart(options, optional=bool(match["optional"]), absent=bool(match["absent"]))


def _with_barriers(
    parts: list[PatternPart], barriers: Mapping[str, Sequence[str]]
) -> tuple[PatternPart, ...]:
    """Gives each gap the barriers of the marker beyond it."""
    for index, part in enumerate(parts):
        if part.symbol == GAP:
            if index + 1 == len(parts) or not parts[index + 1].options:
                raise ValueError("... must lead to a marker")
            stops = (stop for concept, _ in parts[index + 1].options for stop in barriers.get(concept, ()))
            parts[index] = PatternPart(symbol=GAP, barriers=frozenset(stops))
    return tuple(parts)


def _walk(
    parts: Sequence[PatternPart], spans: Sequence[Span], at: int, step: int
) -> Iterator[tuple[int, ...]]:
    """Each way that the parts fit, going outwards from a position."""
    if not parts:
        yield ()
        return
    part, rest = parts[0], parts[1:]
    if part.symbol == GAP:
        if rest[0].absent:
            if next(_find(rest[0], spans, at, step, part), None) is None:
                yield from _walk(rest[1:], spans, at, step)
            return
        places, rest = _find(rest[0], spans, at, step, part), rest[1:]
    elif part.symbol:
        beyond = spans[at:] if step > 0 else spans[: at + 1]
        if all(map(is_padding, beyond)):
            yield ()
        return
    else:
        places = _find(part, spans, at, step, None)
    if part.absent:
        if next(places, None) is None:
            yield from _walk(rest, spans, at, step)
        return
    for place in places:
        yield from ((place, *others) for others in _walk(rest, spans, place + step, step))
        if part.symbol == GAP:
            break  # only the nearest marker counts, so that gaps cannot multiply
    if part.optional:
        yield from _walk(rest, spans, at, step)


def _find(
    part: PatternPart, spans: Sequence[Span], at: int, step: int, gap: PatternPart | None
) -> Iterator[int]:
    for place in range(at, at + step * MAX_GAP, step):
        if not 0 <= place < len(spans):
            return
        meanings = spans[place].meanings
        if part.concept_in(spans[place]):
            yield place
        if (not gap.barriers.isdisjoint(meanings)) if gap else ARTICLE not in meanings:
            return


def matches(
    pattern: Pattern, spans: Sequence[Span], without: str | None = None
) -> Iterator[tuple[int, str, tuple[int, ...]]]:
    """Each place where the head fits, with its concept and the positions of the markers."""
    for position in range(len(spans)):
        concept = pattern.head.concept_in(spans[position])
        if concept and without not in spans[position].meanings:
            markers = pattern.markers_at(spans, position)
            if markers is not None:
                yield position, concept, markers
