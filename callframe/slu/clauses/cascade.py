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
from callframe.slu.clauses.network import Network, neighbours_in_one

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
            hidden = [
                network.hidden(block.features(own, stage.gap_notes), block.words)
                for block, own in zip(blocks, evidence, strict=True)
            ]
            around = neighbours_in_one(len(stream.spoken), len(network.convolutions))
            return network.probabilities(np.concatenate(hidden) if hidden[1:] else hidden[0], around)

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
            arrays |= network.arrays(name)
        return arrays

    @classmethod
    def from_arrays(cls, words: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> "Cascade":
        networks = {stage.name: Network.from_arrays(stage.name, arrays) for stage in STAGES}
        cascade = cls(words, arrays["vectors"], networks)
        # Arrays that do not fit together fail here, and not in the middle of a call.
        cascade.label([Token(word, 0, (word,)) for word in words[-1:]])
        return cascade
