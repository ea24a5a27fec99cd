"""What a stage sees of each token: its neighbours, the copies among them, and what earlier stages found."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from callframe.domain.spans import Token
from callframe.slu.clauses.labels import is_value

Float32s = NDArray[np.float32]
Ints = NDArray[np.int64]

EDGE, UNKNOWN, FIRST_KNOWN = 0, 1, 2
REACH = 12  # tokens seen on either side, and so the padding between utterances

# The columns of `TokenStream.notes`. Each stage writes its probabilities there for the later ones.
TURN_END, SENTENCE_END, FILLED_PAUSE, DISCOURSE_MARKER, EDITING_TERM, REPAIRED, INTERRUPTED = range(7)
CONJUNCTION, NOTE_COUNT = 7, 8
FILLERS = slice(FILLED_PAUSE, EDITING_TERM + 1)
INTERRUPTIONS = slice(INTERRUPTED, INTERRUPTED + 1)  # the last word of a slip

_WINDOW = np.arange(-REACH, REACH + 1)
_NEAR = slice(REACH - 3, REACH + 5)
_NOTED = slice(REACH - 3, REACH + 7)
_COMPARED = slice(REACH - 4, REACH + 9)
_LEFT, _RIGHT = REACH + np.array([(a, b) for a in range(-6, 3) for b in range(a + 1, a + 11) if b >= -1]).T
_FIRST_THREE = np.arange(1, 4)
_GAP_REACH = REACH - len(_FIRST_THREE)
_BETWEEN = (np.arange(1, _GAP_REACH) <= np.arange(_GAP_REACH)[:, None])[:, :, None, None]  # for each gap
# Phrases whose labels are counted, as (first, last) offsets, each with its own odd multipliers for hashing.
_PHRASES = [(0, 0), (1, 1), (-1, 0), (0, 1), (1, 2), (-2, 0), (-1, 1), (0, 2), (1, 3), (-1, 2)]
_PHRASES += [(-1, -1), (2, 2), (-2, -1), (2, 3), (3, 4)]
COUNTED = len(_PHRASES)
# What would be said if the token were cut out with some neighbours. These are looked up as phrases, since
# a true repair leaves a familiar one.
_SPLICES = [(-1, 1), (-1, 2), (-1, 3), (-1, 4), (-2, 1), (-3, 1)]
_SPLICES_OF_THREE = [(-2, -1, 1), (-1, 1, 2), (-2, 1, 2), (-1, 2, 3), (-3, 1, 2), (-1, 3, 4)]


def _multipliers(first: int, offsets: Sequence[int]) -> list[int]:
    """They hash the words at these offsets like the phrase of as many words that starts at `first`."""
    phrase = _PHRASES.index((first, first + len(offsets) - 1))
    own = {
        at: pow(1_000_003, 31 * phrase + place + REACH + 1, 2**40) for place, at in enumerate(offsets, first)
    }
    return [own.get(at, 0) for at in range(-3, 5)]


_HASHES = np.array(
    [_multipliers(first, range(first, last + 1)) for first, last in _PHRASES]
    + [_multipliers(0, offsets) for offsets in (*_SPLICES, *_SPLICES_OF_THREE)]
).T


@dataclass(frozen=True)
class TokenStream:
    """Utterances end to end, padded apart."""

    words: Ints  # indexes into the vocabulary
    copies: NDArray[np.int32]  # two columns, equal where tokens are the same, and where they sound alike
    notes: Float32s

    @cached_property
    def spoken(self) -> Ints:
        """The rows that are not padding."""
        return self.words.nonzero()[0]

    def without(self, skipped: NDArray[np.bool_]) -> tuple["TokenStream", Ints]:
        """Closes up over some rows, whose notes pass to the row before. Also gives the rows that are left."""
        left = (~skipped).nonzero()[0]
        notes = np.minimum(np.add.reduceat(self.notes, left), 1)
        return TokenStream(self.words[left], self.copies[left], notes), left


def encode(
    utterances: Sequence[tuple[Sequence[Token], Collection[int]]], vocabulary: dict[str, int]
) -> TokenStream:
    """Each utterance is its tokens and its turn ends. Even unknown words can be seen to be copies."""
    seen: dict[object, int] = {}
    padding = [EDGE] * (3 * REACH)
    cells = list(padding)
    turn_ends: list[int] = []
    for tokens, ends in utterances:
        turn_ends += (len(cells) // 3 + end for end in ends)
        for token in tokens:
            sound = token.words if is_value(token) else token.text.partition("'")[0][:2]
            cells += (
                vocabulary.get(token.text, UNKNOWN),
                seen.setdefault(token.text, len(seen) + 1),
                seen.setdefault(sound, len(seen) + 1),
            )
        cells += padding
    table = np.array(cells, np.int32).reshape(-1, 3)
    notes = np.zeros((len(table), NOTE_COUNT), np.float32)
    notes[turn_ends, TURN_END] = 1
    return TokenStream(table[:, 0].astype(np.int64), table[:, 1:].copy(), notes)


class Windows:
    """The surroundings of some rows of a stream. Only the notes differ from stage to stage."""

    def __init__(self, stream: TokenStream, rows: Ints, vectors: Float32s) -> None:
        self.stream, self.rows = stream, rows
        self._around = rows[:, None] + _WINDOW
        words = stream.words.take(self._around)
        self.words: Ints = words[:, REACH]
        self.phrases: Ints = _phrase_hashes(words[:, _NEAR])
        self._copies = stream.copies.take(self._around, 0)
        compared = vectors.take(words[:, _COMPARED], 0)
        fixed = (
            compared[:, 1:9],
            compared @ compared[:, 4, :, None] / np.float32(vectors.shape[1]),
            self._copies.take(_LEFT, 1) == self._copies.take(_RIGHT, 1),
        )
        self._fixed = [part.reshape(len(rows), -1) for part in fixed]

    def features(self, evidence: Float32s, gap_notes: slice | None) -> Float32s:
        notes = self.stream.notes.take(self._around, 0)
        parts: list[NDArray[np.generic]] = [notes[:, _NOTED], evidence[:, :COUNTED]]
        if gap_notes:
            parts += self._across_gap(notes[:, REACH : REACH + _GAP_REACH, gap_notes])
            parts.append(evidence[:, COUNTED:])
        flat = [part.reshape(len(notes), -1) for part in parts]
        return np.concatenate(self._fixed + flat, 1, dtype=np.float32)

    def _across_gap(self, ahead: Float32s) -> list[NDArray[np.generic]]:
        """Which words up to the next interruption come again just after it, however far off that is."""
        interrupted = ahead.sum(2) > 0.25
        gap = interrupted.argmax(1)
        found = interrupted.any(1)[:, None, None]
        after = self.stream.copies.take((self.rows + gap)[:, None] + _FIRST_THREE, 0)
        same = self._copies[:, REACH - 2 : REACH + _GAP_REACH, None] == after[:, None]
        between = _BETWEEN.take(gap, 0)
        return [
            same[:, :5] & found[..., None],
            (same[:, 3:] & between).any(1),
            ahead[np.arange(len(gap)), gap] * found[:, 0],
        ]


def _phrase_hashes(near: Ints) -> Ints:
    hashes: Ints = near @ _HASHES
    return hashes >> 16


def phrases_at(stream: TokenStream, rows: Ints) -> Ints:
    return _phrase_hashes(stream.words.take(rows[:, None] + _WINDOW[_NEAR]))
