"""Finds concepts in words, by walking what `compile_concepts` built.

The acceptor finds where each longest match ends, and the transducer is then searched for the value of those
words alone. Arcs are read into Python when first needed. Threads may race to read the same ones, harmlessly.
"""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pynini
import pywrapfst

from callframe.domain.grammar.acceptors import ConceptAcceptors
from callframe.domain.grammar.compiler import (
    ACCEPTOR,
    FIRST_OUTPUT,
    KEEP,
    NAMES,
    OPEN,
    PASS,
    TABLES,
    Arc,
)
from callframe.domain.grammar.names import NameIndex
from callframe.domain.grammar.tags import TooLarge, apply_tag, pass_up
from callframe.domain.spans import Span, Value
from callframe.domain.text.tokeniser import BREAK, without_breaks
from callframe.errors import DomainError

CACHED_MATCHES = 8192

# Tags that mark trailing context: words that count towards the longest match, and are then given back.
# After MAY_END they are given back only to a match that runs further. A rule that builds no value before ENDS
# gives up the match.
ENDS, MAY_END = "/", "/?"

_NO_WORD, _NAME_WORD = -1, -2  # in place of labels; the second is for a word that only names have
# The next state, the output label, and what it reads: one label or none, a kind of name, or the rule
# whose first state it negates.
_Move = tuple[int, int, int | str]
_Output = int | tuple[Value]  # an output label, or a name's value
_Trail = tuple[_Output, int, Any] | None  # an output, the position after it, and the trail before it


class _Step(NamedTuple):
    """An acceptor's state."""

    by_word: dict[int, int]  # the next state, by label
    by_name: dict[str, int]  # and by kind of name
    concepts: tuple[int, ...]  # those that end here


class _Match(NamedTuple):
    value: Value
    marks: dict[str, int]  # for ENDS and MAY_END, the count of words before it


class Matcher:
    def __init__(self, compiled: Path, files: Sequence[Path], names: NameIndex) -> None:
        tables = json.loads((compiled / TABLES).read_text(encoding="utf-8"))
        self.concepts: tuple[str, ...] = tuple(tables["concepts"])
        self.entities: tuple[str, ...] = tuple(tables["entities"])
        self.kinds_in_cues: list[str] = tables["kinds_in_cues"]
        words: dict[str, int] = tables["words"]
        self._labels = {word: label for word, label in words.items() if not word.startswith(NAMES)}
        self._kinds = {words[word]: word.removeprefix(NAMES) for word in words.keys() - self._labels.keys()}
        self._names = names
        self._outputs: list[list[Any]] = tables["outputs"]
        self._compiled, self._files = compiled, files
        self._hidden: frozenset[int] = frozenset()
        self._transducer: list[list[Arc] | None] = tables["transducer"]
        self._acceptor = pywrapfst.Fst.read(str(compiled / ACCEPTOR))
        self._steps: dict[int, _Step] = {}
        self._moves: dict[int, dict[int, list[_Move]]] = {}
        start = self._acceptor.start()
        self._first_step = self._step(start) if start != pywrapfst.NO_STATE_ID else _Step({}, {}, ())
        self._cached_matches = lru_cache(CACHED_MATCHES)(self._matches)

    def without(self, concepts: Collection[str]) -> "Matcher":
        """One that matches as if the grammars lacked these."""
        other = copy(self)
        other._hidden = frozenset(label for label, name in enumerate(self.concepts, 1) if name in concepts)
        return other

    def with_names(self, names: NameIndex) -> "Matcher":
        return Matcher(self._compiled, self._files, names)

    def spans(self, words: Sequence[str]) -> list[Span]:
        words = tuple(words)
        labels = [self._labels.get(word, _NO_WORD) for word in words]
        spans: list[Span] = []
        tried: set[tuple[int, int]] = set()
        start = 0
        while start < len(words):
            if words[start] == BREAK:
                start += 1
                continue
            end, meanings = self._next(words, labels, start, tried)
            own = {name: deepcopy(v) if isinstance(v, dict) else v for name, v in meanings.items()}
            if own:
                spans.append(Span(start, words[start:end], own))
            else:
                spans += [Span(at, (words[at],), {}) for at in range(start, end) if words[at] != BREAK]
            start = end
        return spans

    def acceptor(self, concept: str) -> pynini.Fst:
        return self._acceptors.of(concept, self.concepts.index(concept) + 1)

    @cached_property
    def _acceptors(self) -> ConceptAcceptors:
        return ConceptAcceptors(self._acceptor, self._labels, self._kinds, self._names, len(self.concepts))

    def _next(
        self, words: tuple[str, ...], labels: list[int], start: int, tried: set[tuple[int, int]]
    ) -> tuple[int, dict[str, Value]]:
        """The end and the meanings of the longest match, less its trailing context."""
        end, concepts = self._longest(words, labels, start, tried)
        found = self._cached_matches(words[start:end], concepts) if concepts else {}
        if any(match.marks for match in found.values()):
            tried.clear()  # words that are given back are walked again
        ends: dict[str, int] = {}
        yielded = None
        for name, (value, marks) in found.items():
            mark = start + marks.get(MAY_END, 0)
            if mark > start and self._longest(words, labels, mark, set())[0] > end:
                yielded = mark
            elif marks.get(ENDS) and value is None:
                yielded = start + marks[ENDS]
            else:
                ends[name] = start + marks[ENDS] if marks.get(ENDS) else end
        if yielded and not ends:
            return self._next(words[:yielded], labels, start, set())
        end = max(ends.values(), default=end)
        return end, {name: found[name].value for name in ends if ends[name] == end}

    def _longest(
        self, words: tuple[str, ...], labels: list[int], start: int, tried: set[tuple[int, int]]
    ) -> tuple[int, tuple[int, ...]]:
        """Where the longest match from `start` ends, and its concepts' labels."""
        longest, found = start + 1, set[int]()
        walks = [(self._first_step, start)]
        while walks:
            (by_word, by_name, concepts), position = walks.pop()
            is_end = concepts and position > start and position >= longest and words[position - 1] != BREAK
            if is_end and (shown := set(concepts) - self._hidden):
                longest, found = position, shown if position > longest else found | shown
            if position == len(words):
                continue
            moves = [(by_word.get(labels[position]), position + 1)]
            if by_name:
                moves += [(by_name.get(kind), end) for kind, end in self._names.starting_at(words, position)]
            for state, end in moves:
                # An earlier walk that came this way found nothing further on. Stopping keeps the work linear.
                if state is not None and (state, end) not in tried:
                    tried.add((state, end))
                    walks.append((self._step(state), end))
        return longest, tuple(sorted(found))

    def _step(self, state: int) -> _Step:
        if state not in self._steps:
            arcs = {arc.ilabel: arc.nextstate for arc in self._acceptor.arcs(state)}
            by_name = {self._kinds[label]: arcs[label] for label in arcs if label in self._kinds}
            concepts = tuple(label for label in arcs if label <= len(self.concepts))
            self._steps[state] = _Step(arcs, by_name, concepts)
        return self._steps[state]

    def _matches(self, words: tuple[str, ...], concepts: tuple[int, ...]) -> dict[str, _Match]:
        """Without any whose number would be too large."""
        found = {}
        for label in concepts:
            with suppress(TooLarge):
                found[self.concepts[label - 1]] = self._match(self._search(label, words), words)
        return found

    def _search(self, concept: int, words: tuple[str, ...]) -> list[tuple[_Output, int]]:
        """The outputs on the concept's first path for the words, each with the count of words before it."""
        labels = [concept, *(self._labels.get(word, _NAME_WORD) for word in words), _NO_WORD]
        stack: list[tuple[int, int, int, _Trail]] = [(0, 0, 0, None)]
        seen: set[tuple[int, int, int]] = set()
        calls, numbers = [(0, 0)], dict[tuple[int, int], int]()  # each is where it returns, and its caller
        while True:  # the acceptor has shown that there is a path
            state, call, position, trail = stack.pop()
            if (state, call, position) in seen:
                continue
            seen.add((state, call, position))
            if self._transducer[state] is None:
                if call:
                    stack.append((*calls[call], position, trail))
                elif position == len(labels) - 1:
                    return _unwound(trail)
                continue
            moves = self._moves.get(state) or self._read_moves(state)
            for target, output, read in moves.get(labels[position]) or moves[0]:
                if isinstance(read, str):
                    for end, value in self._names.of_kind(read, words, position - 1):
                        stack.append((target, call, end + 1, ((value,), end, trail)))
                elif read >= 0:
                    onward = (output, position - 1, trail) if output else trail
                    stack.append((target, call, position + read, onward))
                else:
                    if (inner := numbers.setdefault((target, call), len(calls))) == len(calls):
                        calls.append((target, call))
                    stack.append((-read, inner, position, trail))

    def _read_moves(self, state: int) -> dict[int, list[_Move]]:
        """By label, the arcs that read it, a name, a rule or nothing, last first."""
        moves: dict[int, list[_Move]] = {0: []}
        for label, output, target in reversed(self._transducer[state] or ()):
            if label > 0 and label not in self._kinds:
                moves.setdefault(label, list(moves[0])).append((target, output, 1))
            else:
                for choices in moves.values():
                    choices.append((target, output, self._kinds.get(label, label)))
        self._moves[state] = moves
        return moves

    def _match(self, outputs: list[tuple[_Output, int]], words: tuple[str, ...]) -> _Match:
        marks: dict[str, int] = {}
        value: Value = None
        item: Value = None
        outer: list[tuple[Value, int]] = []
        for output, position in outputs:
            if isinstance(output, tuple):
                (value,) = output
            elif output == OPEN:
                outer.append((value, position))
                value = None
            elif output == PASS:
                value = pass_up(outer.pop()[0], value)
            elif output == KEEP:
                inner, (value, start) = value, outer.pop()
                item = _or_words(inner, words[start:position])
            elif (entry := self._outputs[output - FIRST_OUTPUT])[0] in (ENDS, MAY_END):
                marks[entry[0]] = position
                if entry[0] == ENDS and value is None and all(built is None for built, _ in outer):
                    return _Match(None, marks)
            else:
                value = self._apply(entry, value, item)
        return _Match(_or_words(value, words), marks)

    def _apply(self, entry: list[Any], value: Value, item: Value) -> Value:
        tag, file, line = entry
        try:
            return apply_tag(tag, value, item)
        except TooLarge:
            raise
        except ValueError as error:
            raise DomainError(self._files[file], line, f"the tag {{{tag}}} fails: {error}") from error


def _unwound(trail: _Trail) -> list[tuple[_Output, int]]:
    outputs = []
    while trail:
        output, position, trail = trail
        outputs.append((output, position))
    return outputs[::-1]


def _or_words(value: Value, words: tuple[str, ...]) -> Value:
    return value if value is not None else " ".join(without_breaks(words)) or None
