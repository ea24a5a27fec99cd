"""The words of a line's likely replies, said ahead and kept on disk in parts, each usable as it comes."""

import heapq
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from callframe.util.cache import cache_root, cached_folder, content_key, finished_folder

if TYPE_CHECKING:
    from callframe.tts.piper.splicer import PhonemeUnit
    from callframe.tts.piper.synthesiser import Synthesiser

PART_SECONDS = (30, 60, 90, 120, 150, 150, 150)  # of speech; together they leave the splicer room to learn
RUN_UNITS = 8  # what a run of the network costs besides the units that it says


class Rehearsal:
    """A line has one, which is replaced when its key changes."""

    def __init__(self, line: str, key: str) -> None:
        self.key = content_key(line, key)
        self._kind = f"rehearsals/{line}"
        self._heard = 0

    @property
    def is_over(self) -> bool:
        """Whether `catch_up` has had every part."""
        return self._heard == len(PART_SECONDS)

    def catch_up(self, synthesiser: "Synthesiser") -> None:
        """Gives it the parts that have been made since the last time, by any process."""
        while not self.is_over and (folder := finished_folder(self._kind, self._name)):
            synthesiser.splicer.restore(folder)
            self._heard += 1

    def make_part(self, synthesiser: "Synthesiser", phrases: Callable[[int], Mapping[str, int]]) -> None:
        """`phrases` gives, for the part's number, how often each is said. No call may have used the voice."""

        def build(folder: Path) -> None:
            for phrase in _most_useful_first(synthesiser, phrases(self._heard)):
                synthesiser.splice(phrase)
                if synthesiser.splicer.unsaved_seconds >= PART_SECONDS[self._heard]:
                    break
            synthesiser.splicer.save(folder)

        cached_folder(self._kind, self._name, build)
        synthesiser.splicer.drop_unsaved()
        self.catch_up(synthesiser)
        for path in (cache_root() / self._kind).iterdir():
            if not path.name.startswith(self.key):
                shutil.rmtree(path, ignore_errors=True)

    @property
    def _name(self) -> str:
        return f"{self.key}-{self._heard}"


def _most_useful_first(synthesiser: "Synthesiser", phrases: Mapping[str, int]) -> Iterator[str]:
    """Each is the one whose lacking units are the commonest, once those before it have been spliced."""
    units = {phrase: synthesiser.units(phrase) for phrase in phrases}
    counts: Counter[PhonemeUnit] = Counter()
    for phrase, times in phrases.items():
        counts.update(dict.fromkeys(units[phrase], times))

    def worth(phrase: str) -> float:
        lacking = synthesiser.splicer.lacking(units[phrase])
        return sum(counts[unit] for unit in lacking) / (RUN_UNITS + len(lacking))

    # A phrase's worth only falls, so its last one is a bound.
    queue = [(-worth(phrase), phrase) for phrase in phrases]
    heapq.heapify(queue)
    while queue:
        phrase = heapq.heappop(queue)[1]
        if (now := worth(phrase)) and queue and now < -queue[0][0]:
            heapq.heappush(queue, (-now, phrase))
        elif now:
            yield phrase
