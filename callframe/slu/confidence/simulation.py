"""A simulated recogniser, which turns a domain's examples into labelled turns before anyone has called.

Each word or entity gets rivals that fit its place, as a language model would choose them. Their scores are
honest log odds, blurred by a scale that changes from turn to turn, and sometimes the truth is not among them.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from random import Random

from callframe.domain.spans import Example, ExamplePiece, Words
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.confidence.claims import LEFTOVER, ConceptClaim, claims_of
from callframe.slu.confidence.interpretations import OTHER
from callframe.slu.intents.prior import END, START
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState, SystemAct
from callframe.slu.semantics.frames import fills_of

EXAMPLES = 3000
TODAY = date(2030, 1, 1)
CLARITY = (4.0, 80.0)  # the mean log odds of the truth against a rival, on the worst line and on the best
SCALE = (0.6, 1.6)  # how much surer than it should be the recogniser is
LIST_SIZES = (2, 5, 10, 10, 20, 30)
BEAM = 14.0
LOST = 0.3  # divided by the clarity squared: how often the truth is missing from a place
UNKNOWN_NAMES = 0.04
PULL_TO_KNOWN = 2.0  # what a domain's language model takes from the log odds of an unknown name
NOISE_TURNS = 0.03
OWN_WORDING = 0.12  # how often a caller departs from the examples at a word
ANSWERS, REPEATS, SHORTENED = 0.6, 0.08, 0.25
LONGEST_ANSWER = 4

_Choices = list[tuple[Words, float]]


@dataclass(frozen=True)
class LabelledTurn:
    hypotheses: Sequence[Hypothesis]
    dialog_state: DialogState  # without beliefs, which come from the call's earlier turns
    text: str  # what was really said
    truth: frozenset[ConceptClaim]


@dataclass(frozen=True)
class LabelledCall:
    caller: str
    turns: Sequence[LabelledTurn]


class Simulator:
    def __init__(self, parser: Parser) -> None:
        self._parser, self._rng = parser, Random(0)
        self.examples = parser.lexicon.examples(EXAMPLES) or self._bare_concepts()
        self._after: dict[str, list[ExamplePiece]] = defaultdict(list)
        self._before: dict[str, set[str]] = defaultdict(set)
        for example in self.examples:
            for first, second in pairwise([ExamplePiece((START,)), *example.pieces, ExamplePiece((END,))]):
                self._before[_class(second)].add(_class(first))
                if second.words != (END,):
                    self._after[_class(first)].append(second)
        self._pieces = [piece for example in self.examples for piece in example.pieces]
        self._names = defaultdict(list)
        for piece in self._pieces:
            self._names[piece.entity].append(piece.words)

    def calls(self, turns: int) -> Iterator[LabelledCall]:
        """Calls of two turns, in which the second now and then says the first again."""
        for number in range(turns // 2):
            first = self._rng.choice(self.examples)
            second = first if self._rng.random() < REPEATS else self._rng.choice(self.examples)
            if self._rng.random() < SHORTENED:
                second = self._shortened(second)
            yield LabelledCall(str(number), [self._turn(first), self._turn(second)])

    def _shortened(self, example: Example) -> Example:
        """To one value, perhaps with the word before it. Examples give few slots as short answers."""
        places = [at for at, piece in enumerate(example.pieces) if piece.entity]
        if not places:
            return example
        at = self._rng.choice(places)
        return replace(example, pieces=example.pieces[max(0, at - self._rng.randint(0, 1)) : at + 1])

    def _bare_concepts(self) -> list[Example]:
        """For a domain that has no examples."""
        lexicon = self._parser.lexicon
        names = [name for name in (*lexicon.entities, *lexicon.cues) if lexicon.acceptor(name).num_states()]
        picked = (self._rng.choices(names, k=self._rng.randint(1, 3)) for _ in range(EXAMPLES))
        return [
            Example("", tuple(ExamplePiece(lexicon.sample(name, self._rng), name) for name in some))
            for some in picked
        ]

    def _turn(self, example: Example) -> LabelledTurn:
        rng, parser = self._rng, self._parser
        pieces = self._as_spoken(example.pieces)
        noise = rng.random() < NOISE_TURNS
        text = UNKNOWN_WORD if noise else " ".join(word for piece in pieces for word in piece.words)
        state = self._dialog_state(parser.lexicon.words(text))
        truth = claims_of(parser.parse(parser.lexicon.words(text), state).frames, parser.rules.spec.default)
        if noise:
            pieces = rng.choices(self._pieces, k=rng.randint(1, 5))
        clarity = 1.0 if noise else _between(rng, *CLARITY)
        classes = [START, *map(_class, pieces), END]
        places = [self._choices(piece, classes[n], classes[n + 2], clarity) for n, piece in enumerate(pieces)]
        unserved = {LEFTOVER} if example.intent == OTHER else set()
        return LabelledTurn(self._nbest(places), state, text, truth | unserved)

    def _as_spoken(self, pieces: Sequence[ExamplePiece]) -> list[ExamplePiece]:
        """Real callers use other words than the examples do, and names that the database lacks."""
        spoken = []
        for piece in pieces:
            if self._rng.random() >= (UNKNOWN_NAMES if piece.entity else OWN_WORDING):
                spoken.append(piece)
            elif piece.entity:
                spoken.append(ExamplePiece((UNKNOWN_WORD,), piece.entity))
            elif self._rng.random() < 0.5:
                spoken += [self._rng.choice(self._pieces), piece]
        return spoken

    def _dialog_state(self, words: Words) -> DialogState:
        """A short sentence is often the answer to a question about one of its slots."""
        state, slots = DialogState(TODAY), self._parser.rules.slots
        askable = [name for name, slot in slots.items() if not slot.is_signal]
        if len(words) > LONGEST_ANSWER or not askable or self._rng.random() > ANSWERS:
            return state
        given = [fill.slot for fill in fills_of(self._parser.parse(words, state).frames)]
        if "answer" in given:
            return replace(state, system_acts=(SystemAct("confirm"),))
        slot = self._rng.choice([name for name in given if name in askable] or askable)
        return replace(state, expected=slot, system_acts=(SystemAct("request", slot),))

    def _choices(self, piece: ExamplePiece, before: str, after: str, clarity: float) -> _Choices:
        rng = self._rng
        likely = rng.choices(self._after[before] or self._pieces, k=6)
        fitting = [other for other in likely if _class(other) in self._before[after]] or likely
        rivals = [
            fitting[0].words,
            (),
            (*piece.words, *rng.choice(self._after[_class(piece)] or likely).words),
        ]
        if piece.entity:
            rivals += [*rng.choices(self._names[piece.entity], k=2), (UNKNOWN_WORD,)]
        unknown = piece.words == (UNKNOWN_WORD,)
        choices = (
            [] if rng.random() < LOST / clarity**2 * (1 if piece.entity else 0.3) else [(piece.words, 0.0)]
        )
        for rival in dict.fromkeys(rivals):
            mean = clarity * _between(rng, 0.7, 3.0) / (3 if unknown else 1)
            if rival != piece.words:
                choices.append((rival, PULL_TO_KNOWN * unknown - rng.gauss(mean, math.sqrt(2 * mean))))
        return choices

    def _nbest(self, places: Sequence[_Choices]) -> list[Hypothesis]:
        size, scale = self._rng.choice(LIST_SIZES), _between(self._rng, *SCALE)
        best: _Choices = [((), 0.0)]
        for choices in places:
            longer = ((words + more, score + gain) for words, score in best for more, gain in choices)
            best = heapq.nlargest(size, longer, key=lambda choice: choice[1])
        return [
            Hypothesis(" ".join(words), scale * score) for words, score in best if best[0][1] - score < BEAM
        ]


def _class(piece: ExamplePiece) -> str:
    return f"${piece.entity}" if piece.entity else " ".join(piece.words)


def _between(rng: Random, least: float, most: float) -> float:
    """Evenly spread on a log scale."""
    return math.exp(rng.uniform(math.log(least), math.log(most)))
