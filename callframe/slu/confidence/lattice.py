"""The word lattice of an n-best list, and the concepts that the transducers find along it.

The lattice has the list's paths and no others, so it is composed with the transducers one path at a time.
"""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby
from statistics import median_low

from propcache.api import cached_property

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span, Token, Words
from callframe.nbest import Hypothesis
from callframe.slu.semantics.frames import UNKNOWN, Branch
from callframe.slu.semantics.patterns import ARTICLE, FILLER

MAX_PATHS = 50
ALWAYS_KEPT, FAINT = 10, 0.01  # a later path is dropped if it is this unlikely beside the best
MAX_WORDS = 2000  # on all paths together
WIDEST_USUAL_GAP = 25.0  # in natural logs, from the best score to the median one; more is another scale
LONGEST_GAP = 50.0

_PADDING = frozenset([FILLER, ARTICLE])


@dataclass(frozen=True)
class LatticePath:
    text: str
    words: Words
    posterior: float
    spans: Sequence[Span]
    tokens: Sequence[Token]

    @cached_property
    def meaning(self) -> tuple[tuple[str, str], ...]:
        """Its concepts with their values. Paths that differ only in filler words have the same."""
        found = (
            _concept(span) for span in self.spans if not span.meanings or span.meanings.keys() - _PADDING
        )
        return tuple(concept for concept, _ in groupby(found))

    @cached_property
    def unknown_words(self) -> int:
        return sum(not span.meanings for span in self.spans)


class Lattice:
    def __init__(
        self, hypotheses: Sequence[Hypothesis], lexicon: Lexicon, read: Callable[[str], Words] | None = None
    ) -> None:
        """`read` gives a text's words, where that takes more than normalising it."""
        paths: dict[Words, LatticePath] = {}
        room = MAX_WORDS
        for text, weight in _weighed(hypotheses or [Hypothesis("")]):
            if len(paths) >= ALWAYS_KEPT and weight < FAINT:
                break
            words = (read or lexicon.words)(text)
            if paths and (len(paths) == MAX_PATHS or len(words) > room):
                break
            room -= len(words) or 1
            if words in paths:
                paths[words] = replace(paths[words], posterior=paths[words].posterior + weight)
            else:
                spans = lexicon.spans(words)
                paths[words] = LatticePath(text, words, weight, spans, lexicon.tokens(spans))
        total = sum(path.posterior for path in paths.values())
        ranked = sorted(paths.values(), key=lambda path: -path.posterior)
        self.paths = [replace(path, posterior=path.posterior / total) for path in ranked]

    def flattened(self, power: float) -> list[float]:
        """The paths' posteriors if the scores were this much closer together."""
        weights = [path.posterior**power for path in self.paths]
        total = sum(weights)
        return [weight / total for weight in weights]

    def word_posteriors(self, path: int) -> list[float]:
        """For each word of a path, the posterior of all the paths that share its arc."""
        routes, posteriors = self._arcs
        return [posteriors[arc] for arc in routes[path]]

    @cached_property
    def _arcs(self) -> tuple[list[list[tuple[int, str]]], dict[tuple[int, str], float]]:
        routes = [_aligned(path.words, self.paths[0].words) for path in self.paths]
        posteriors: dict[tuple[int, str], float] = defaultdict(float)
        for path, route in zip(self.paths, routes, strict=True):
            for arc in set(route):
                posteriors[arc] += path.posterior
        return routes, posteriors


def structured(paths: Sequence[LatticePath]) -> tuple[Branch, ...]:
    """The structured n-best list: concept sequences, then values, then word strings."""
    return _branches(
        paths,
        [
            lambda path: " ".join(concept for concept, _ in path.meaning),
            lambda path: ", ".join(value for _, value in path.meaning if value),
            lambda path: path.text,
        ],
    )


def _branches(
    paths: Sequence[LatticePath], levels: Sequence[Callable[[LatticePath], str]]
) -> tuple[Branch, ...]:
    groups: dict[str, list[LatticePath]] = defaultdict(list)
    for path in paths if levels else ():
        groups[levels[0](path)].append(path)
    branches = (
        Branch(label, sum(path.posterior for path in group), _branches(group, levels[1:]))
        for label, group in groups.items()
    )
    return tuple(sorted(branches, key=lambda branch: -branch.posterior))


def _concept(span: Span) -> tuple[str, str]:
    meanings = {name: value for name, value in span.meanings.items() if name not in _PADDING}
    values = (json.dumps(value) if isinstance(value, dict) else str(value) for value in meanings.values())
    return next(iter(meanings), UNKNOWN), "|".join(dict.fromkeys(values))


def _weighed(hypotheses: Sequence[Hypothesis]) -> Iterator[tuple[str, float]]:
    """Likeliest first. Posteriors count if someone has worked them out and none vanished, else scores do."""
    posteriors = [hypothesis.posterior for hypothesis in hypotheses]
    usable = all(posterior > 0 for posterior in posteriors) and sum(posteriors) <= 1.001
    logs = [math.log(item.posterior) if usable else item.score for item in hypotheses]
    best = max((log for log in logs if not math.isnan(log)), default=0.0)
    gaps = [0.0 if log == best else math.inf if math.isnan(log) else best - log for log in logs]
    usual = median_low([gap for gap in gaps if 0 < gap < math.inf] or [0.0])
    scale = WIDEST_USUAL_GAP / max(usual, WIDEST_USUAL_GAP)
    for gap, hypothesis in sorted(zip(gaps, hypotheses, strict=True), key=lambda pair: pair[0]):
        yield hypothesis.text, math.exp(-min(scale * gap, LONGEST_GAP))


def _aligned(words: Words, best: Words) -> list[tuple[int, str]]:
    """Each word's arc: the place on the best path that it leaves from, and the word."""
    edits = SequenceMatcher(None, words, best).get_opcodes()
    return [
        (place + offset * (kind == "equal"), word)
        for kind, start, end, place, _ in edits
        for offset, word in enumerate(words[start:end])
    ]
