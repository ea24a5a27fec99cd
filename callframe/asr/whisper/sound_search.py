"""Finds the words of a list in a string of sounds, wherever they begin and end."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from callframe.domain.sounds import VOWELS, distance, gap

COST_A_WORD, COST_A_SOUND = 0.35, 0.22  # make up the most that is accepted
ELIDED_COST = 0.05

# A cell of the search holds a cost in hundredths, and below it the place where the word began.
MAX_SOUNDS = 1000


@dataclass(frozen=True, slots=True)
class Found:
    word: str
    start: int
    end: int
    cost: float  # an edit distance, in which quite another sound costs 1


class SoundSearch:
    def __init__(self, sounds: Mapping[str, Sequence[str]]) -> None:
        ways = [(word, way) for word, own in sounds.items() for way in own if way]
        self._alphabet = sorted({sound for _, way in ways for sound in way})
        numbers = {sound: number for number, sound in enumerate(self._alphabet)}
        self._dropped = np.array([_cell(gap(sound)) for sound in self._alphabet], np.int32)
        by_length = defaultdict(list)
        for word, way in ways:
            by_length[len(way)].append((word, [numbers[sound] for sound in way]))
        self._groups = [
            ([word for word, _ in group], np.array([way for _, way in group])) for group in by_length.values()
        ]

    def find(self, heard: str) -> Iterator[Found]:
        """For each word and each place where it could end, its best start. `heard` is under MAX_SOUNDS."""
        changed = np.array([[_cell(distance(own, one)) for one in heard] for own in self._alphabet], np.int32)
        added = np.array([_cell(cost) for cost in gaps(heard)], np.int32)
        for words, table in self._groups:
            cells = np.tile(np.arange(len(heard) + 1, dtype=np.int32), (len(words), 1))
            for sounds in table.T:  # one step for a sound of every word, at every place
                before, cells = cells, cells + self._dropped[sounds, None]
                np.minimum(cells[:, 1:], before[:, :-1] + changed[sounds], out=cells[:, 1:])
                np.minimum(cells[:, 1:], cells[:, :-1] + added, out=cells[:, 1:])
            limit = _cell(COST_A_WORD + COST_A_SOUND * table.shape[1]) + MAX_SOUNDS
            for row, end in np.argwhere(cells < limit).tolist():
                hundredths, start = divmod(int(cells[row, end]), MAX_SOUNDS)
                yield Found(words[row], start, end, hundredths / 100)


def gaps(heard: str) -> list[float]:
    """The cost of leaving out each sound. A schwa before a vowel may have been elided."""
    pairs = zip(heard, heard[1:] + " ", strict=False)
    return [ELIDED_COST if sound == "ə" and after in VOWELS else gap(sound) for sound, after in pairs]


def _cell(cost: float) -> int:
    return round(100 * cost) * MAX_SOUNDS
