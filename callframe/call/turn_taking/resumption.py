"""Speech that goes on after a pause is decoded from shortly before it, and joined to what was heard."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import product
from math import log

from callframe.domain.lexicon import Lexicon
from callframe.nbest import Hypothesis, TimedWord, with_posteriors

REHEARD_SPANS = 1  # the last words were heard as ending a sentence, and may be half a name
MIN_SAVING_SECONDS = 0.6
MAX_HYPOTHESES = 50
MIN_POSTERIOR = 1e-6


@dataclass(frozen=True)
class Resumption:
    """Times are seconds into the turn's audio."""

    before: Sequence[Hypothesis] = ()
    start: float = 0  # of what is decoded again
    seam: float = 0  # words before it are taken from `before`

    def join(self, latest: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
        """The hypotheses for the whole turn, given those for its audio from `start`."""
        if not self.start:
            return latest
        if not latest:
            return self.before
        heads = _parts(self.before, 0, lambda middle: middle < self.seam)
        tails = _parts(latest, self.start, lambda middle: middle >= self.seam)
        likeliest = nlargest(MAX_HYPOTHESES, product(heads, tails), key=lambda pair: pair[0][1] * pair[1][1])
        return with_posteriors(
            Hypothesis(" ".join(word.text for word in head + tail), log(first * second), words=head + tail)
            for (head, first), (tail, second) in likeliest
        )

    def join_partial(self, latest: str) -> str:
        words = self.before[0].words if self.start else ()
        return " ".join([*(word.text for word in words if word.start < self.start), *latest.split()])


def resume(before: Sequence[Hypothesis], lexicon: Lexicon) -> Resumption:
    """A name or a number is never divided. Without the words' times, all is decoded again."""
    words = before[0].words if before else ()
    starts = [words[span.start].start for span in lexicon.spans([word.text for word in words])]
    if len(starts) <= REHEARD_SPANS + 1 or starts[-REHEARD_SPANS - 1] < MIN_SAVING_SECONDS:
        return Resumption()
    # One span more is decoded than is taken, since the first is heard as if it began a sentence.
    return Resumption(before, starts[-REHEARD_SPANS - 1], starts[-REHEARD_SPANS])


def _parts(
    hypotheses: Sequence[Hypothesis], offset: float, keeps: Callable[[float], bool]
) -> list[tuple[tuple[TimedWord, ...], float]]:
    """The different wordings of one side of the seam, with their probabilities."""
    first: dict[str, tuple[TimedWord, ...]] = {}
    mass: defaultdict[str, float] = defaultdict(float)
    for hypothesis in hypotheses:
        moved = (TimedWord(word.text, word.start + offset, word.end + offset) for word in hypothesis.words)
        words = tuple(word for word in moved if keeps((word.start + word.end) / 2))
        text = " ".join(word.text for word in words)
        first.setdefault(text, words)
        mass[text] += hypothesis.posterior
    return [(first[text], posterior) for text, posterior in mass.items() if posterior > MIN_POSTERIOR]
