"""Precision, recall and their kin, over sets of intents or of slot spans."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from callframe.domain.lexicon import Lexicon
from callframe.learn.data.alignment import Alignment
from callframe.learn.data.labelled import LabelledLine
from callframe.slu.tagging.tagger import SlotTagger, spans_of

SlotSpan = tuple[str, int, int]  # label, and the written words that it covers


@dataclass(frozen=True)
class MatchCounts:
    right: int
    wanted: int
    found: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.wanted + self.found, 1)


class Score:
    """Counts by label, and how many sentences were wholly right."""

    def __init__(self) -> None:
        self.sentences = self.exact = 0
        self._right, self._wanted, self._found = Counter[str](), Counter[str](), Counter[str]()

    def add_intents(self, wanted: Set[str], found: Set[str]) -> None:
        self._add(wanted & found, wanted, found, wanted == found)

    def add_slots(self, wanted: Set[SlotSpan], found: Set[SlotSpan]) -> None:
        right, wanted_labels, found_labels = (
            [slot[0] for slot in slots] for slots in (wanted & found, wanted, found)
        )
        self._add(right, wanted_labels, found_labels, wanted == found)

    @property
    def accuracy(self) -> float:
        return self.exact / max(self.sentences, 1)

    @property
    def overall(self) -> MatchCounts:
        return MatchCounts(self._right.total(), self._wanted.total(), self._found.total())

    def by_label(self) -> dict[str, MatchCounts]:
        """The commonest label first."""
        labels = sorted(self._wanted | self._found, key=lambda label: (-self._wanted[label], label))
        return {
            label: MatchCounts(self._right[label], self._wanted[label], self._found[label])
            for label in labels
        }

    def _add(self, right: Iterable[str], wanted: Iterable[str], found: Iterable[str], exact: bool) -> None:
        self._right.update(right)
        self._wanted.update(wanted)
        self._found.update(found)
        self.sentences += 1
        self.exact += exact


def score_slots(lexicon: Lexicon, tagger: SlotTagger, lines: Sequence[LabelledLine]) -> Score:
    """Over exact spans of the words as written, with their labels."""
    score = Score()
    for line in lines:
        if line.tags:
            words = Alignment(line.text, lexicon)
            wanted, found = (
                {(span.label, span.start, span.end) for span in spans}
                for spans in (spans_of(line.tags), words.written_spans(tagger.tag(words.tokens)))
            )
            score.add_slots(wanted, found)
    return score
