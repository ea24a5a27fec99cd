"""The classifiers of Gupta and Bangalore (2002), in their order: sentence boundaries, edits, conjunctions.

Fillers have a stage of their own, as the paper's analysis suggests: with them out of the way, a repair lies
next to the words that it replaces.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from callframe.domain.spans import Token
from callframe.slu.clauses import features
from callframe.slu.clauses.features import Float32s, Ints, TokenStream, Windows
from callframe.slu.clauses.labels import LabelledSpeech, Role

ROWS_AT_ONCE = 2048


@dataclass(frozen=True)
class Stage:
    name: str
    note: int  # the first column of the notes that it fills
    roles: tuple[Role, ...]  # the roles that it gives; later stages skip the tokens that have one
    threshold: float = 0.5
    gap_notes: slice | None = None  # the notes that show where speech was interrupted
    tells_last: bool = False  # the last token of a run is a class of its own

    @property
    def classes(self) -> int:
        return 1 + max(len(self.roles), 1) + self.tells_last


STAGES = (
    Stage("boundaries", features.SENTENCE_END, (), threshold=0.45),
    Stage("fillers", features.FILLED_PAUSE, (Role.FILLED_PAUSE, Role.DISCOURSE_MARKER, Role.EDITING_TERM)),
    # Decides nothing: the next stage sees its scores, and so judges a word along with its neighbours.
    Stage("rough repairs", features.REPAIRED, (Role.REPAIRED,), math.inf, features.FILLERS, tells_last=True),
    Stage("repairs", features.REPAIRED, (Role.REPAIRED,), 0.4, features.INTERRUPTIONS),
    Stage("conjunctions", features.CONJUNCTION, (Role.CONJUNCTION,)),
)
_ROLES = tuple(Role)


@dataclass(frozen=True)
class Network:
    """A perceptron with rectified hidden layers, whose first class is "no action"."""

    evidence: Float32s  # by a phrase's hash: how its labels ran in training
    layers: Sequence[tuple[Float32s, Float32s]]

    def probabilities(self, inputs: Float32s) -> Float32s:
        """Of each class but the first, whose score is fixed at zero."""
        for weights, bias in self.layers[:-1]:
            inputs = np.maximum(inputs @ weights + bias, 0)
        weights, bias = self.layers[-1]
        odds: Float32s = np.exp(np.minimum(inputs @ weights + bias, 50))
        odds /= 1 + odds.sum(1, keepdims=True)
        return odds


def run_stages(
    stream: TokenStream, score: Callable[[Stage, TokenStream, Ints], Float32s]
) -> tuple[Ints, Ints]:
    """Each row's role, and the rows that end a sentence.

    `score` gets what is left of the stream, with those rows' first places, and scores its spoken rows.
    """
    roles = np.zeros(len(stream.words), np.int64)
    places = np.arange(len(stream.words))
    for stage in STAGES:
        rows = stream.spoken
        if not len(rows):
            break
        scores = score(stage, stream, places)
        stream.notes[rows, stage.note : stage.note + scores.shape[1]] = scores
        chosen = scores.sum(1) > stage.threshold
        if not stage.roles:
            sentence_ends = rows[chosen]
        elif chosen.any():
            roles[places[rows[chosen]]] = stage.roles[0] + scores[chosen].argmax(1)
            stream, left = stream.without(roles[places] != Role.WORD)
            places = places[left]
    return roles, sentence_ends


class Cascade:
    def __init__(self, words: Sequence[str], vectors: Float32s, networks: Mapping[str, Network]) -> None:
        self.words, self._vectors, self._networks = words, vectors, networks
        self._vocabulary = {word: index for index, word in enumerate(words, features.FIRST_KNOWN)}

    def label(self, tokens: Sequence[Token], turn_ends: Collection[int] = ()) -> LabelledSpeech:
        """The last token always ends a turn and a sentence."""
        if not tokens:
            return LabelledSpeech((), (), frozenset(), frozenset())
        last = len(tokens) - 1
        turns = frozenset((*turn_ends, last))
        blocks: list[Windows] = []

        def score(stage: Stage, stream: TokenStream, _: Ints) -> Float32s:
            if not blocks or blocks[0].stream is not stream:
                rows = stream.spoken
                starts = range(0, len(rows), ROWS_AT_ONCE)
                blocks[:] = (Windows(stream, rows[at : at + ROWS_AT_ONCE], self._vectors) for at in starts)
            network = self._networks[stage.name]
            evidence = (network.evidence.take(block.phrases % len(network.evidence), 0) for block in blocks)
            inputs = (b.features(e, stage.gap_notes) for b, e in zip(blocks, evidence, strict=True))
            return np.concatenate([network.probabilities(block) for block in inputs])

        roles, ends = run_stages(features.encode([(tokens, turns)], self._vocabulary), score)
        return LabelledSpeech(
            tokens,
            [_ROLES[role] for role in roles[features.REACH : -features.REACH].tolist()],
            frozenset((*(ends - features.REACH).tolist(), last)),
            turns,
        )

    def arrays(self) -> dict[str, Any]:
        arrays = {"vectors": self._vectors}
        for name, network in self._networks.items():
            arrays[f"{name}.evidence"] = network.evidence
            for depth, (weights, bias) in enumerate(network.layers):
                arrays |= {f"{name}.weights.{depth}": weights, f"{name}.bias.{depth}": bias}
        return arrays

    @classmethod
    def from_arrays(cls, words: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> "Cascade":
        networks = {}
        for name in (stage.name for stage in STAGES):
            depths = range(sum(key.startswith(f"{name}.weights.") for key in arrays))
            layers = [(arrays[f"{name}.weights.{depth}"], arrays[f"{name}.bias.{depth}"]) for depth in depths]
            networks[name] = Network(arrays[f"{name}.evidence"], layers)
        cascade = cls(words, arrays["vectors"], networks)
        # Arrays that do not fit together fail here, and not in the middle of a call.
        cascade.label([Token(word, 0, (word,)) for word in words[-1:]])
        return cascade
