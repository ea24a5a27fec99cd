"""Cuts a turn wherever talk may begin or end. These cuts are finer than the clausifier's."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from callframe.domain.spans import Span, Words
from callframe.domain.text.tokeniser import without_breaks
from callframe.slu.talk.phrases import TalkPhrases
from callframe.slu.talk.placement import Placement

_PUNCTUATION = re.compile(r"(?<=[,;:.!?]) | [-\u2013] |[\u2014()]")


class SaidWords:
    """A turn's words without breaks, and the span that each is in."""

    def __init__(self, spans: Sequence[Span]) -> None:
        placed = [(word, at) for at, span in enumerate(spans) for word in without_breaks(span.words)]
        self.words = tuple(word for word, _ in placed)
        self.span_of = [at for _, at in placed]

    def spans_in(self, places: range) -> set[int]:
        return {self.span_of[place] for place in places}


def punctuated(text: str, said: SaidWords, normalise: Callable[[str], Words]) -> set[int]:
    """The places of words that typed punctuation sets off from those before."""
    parts = [without_breaks(normalise(part)) for part in _PUNCTUATION.split(text)]
    is_aligned = sum(map(len, parts)) == len(said.words)
    return set(accumulate(map(len, parts))) if is_aligned else set()


def segments(
    said: SaidWords, pauses: set[int], placement: Placement, phrases: TalkPhrases
) -> Iterator[range]:
    """No cut falls inside a span."""
    words, span_of = said.words, said.span_of
    cuts = _starts(phrases.find("openers", words))
    cuts -= {place for found in phrases.find("unbroken", words) for place in found[1:]}
    cuts |= pauses | _starts(phrases.find("requests", words))
    cuts |= {edge for found in phrases.find("interjections", words) for edge in (found.start, found.stop)}
    orders = _starts(phrases.find("orders", words))
    cuts |= orders | {start - 1 for start in orders if start and span_of[start - 1] in placement.loose}
    # A request may also begin with a value, as "Boston to Denver" does.
    cuts |= {
        span_of.index(topic.start)
        for topic in placement.topics
        if topic[1:] and topic.start in placement.values and topic.start - 1 in placement.loose
    }
    inner = (cut for cut in sorted(cuts) if 0 < cut < len(words) and span_of[cut - 1] != span_of[cut])
    return (range(start, end) for start, end in pairwise([0, *inner, len(words)]))


def _starts(found: Sequence[range]) -> set[int]:
    """Of matches that overlap, the first counts: "and I" is cut before "and"."""
    return {places.start for places in found} - {place for places in found for place in places[1:]}
