"""Carries slot spans between the words that a user wrote and the words that normalisation makes of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import words_of
from callframe.slu.tagging.tagger import BEGIN, INSIDE, OUTSIDE, TaggedSpan, spans_of, word_places

_CLITIC = r"'[^\W\d]+(?: |$)"
_BEFORE_CLITIC, _BETWEEN_WORDS = re.compile(f" (?={_CLITIC})"), re.compile(f" (?!{_CLITIC})")


def join_clitics(text: str) -> str:
    """Tagged corpora set what follows an apostrophe apart as a word of its own. This joins it again."""
    return _BEFORE_CLITIC.sub("", text)


class Alignment:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        words = lexicon.words(join_clitics(text))
        self.tokens = lexicon.tokens(lexicon.spans(words))
        self.words = words_of(self.tokens)
        # Normalising word by word shows where each word came from, and nearly agrees with the whole sentence.
        alone = [(word, places) for said, places in _said_words(text) for word in lexicon.words(said)]
        matcher = SequenceMatcher(None, [word for word, _ in alone], words, autojunk=False)
        self._sources: list[range] = []  # for each normalised word, the written ones that it came from
        for _, first, last, start, end in matcher.get_opcodes():
            nearest = alone[first:last] or alone[max(first - 1, 0) :][:1] or [("", range(1))]
            for offset in range(end - start):
                low, high = (len(nearest) * share // (end - start) for share in (offset, offset + 1))
                self._sources.append(range(nearest[low][1].start, nearest[max(high - 1, low)][1].stop))

    def normalised_tags(self, tags: Sequence[str]) -> list[str]:
        """One for each word of the tokens."""
        span_at = {place: span for span in spans_of(tags) for place in range(span.start, span.end)}
        spans = [span_at.get(self._sources[place][0]) for place in word_places(self.tokens)]
        return [
            OUTSIDE if span is None else (INSIDE if span == previous else BEGIN) + span.label
            for previous, span in zip([None, *spans], spans, strict=False)
        ]

    def written_spans(self, spans: Sequence[TaggedSpan]) -> list[TaggedSpan]:
        """A written word belongs to the first span that takes any of it."""
        written: list[TaggedSpan] = []
        for span in spans:
            start = max(self._sources[span.start][0], written[-1].end if written else 0)
            end = self._sources[span.end - 1][-1] + 1
            if start < end:
                written.append(replace(span, start=start, end=end))
        return written


def _said_words(text: str) -> Iterator[tuple[str, range]]:
    place = 0
    for written in _BETWEEN_WORDS.split(text):
        count = len(written.split())
        yield join_clitics(written), range(place, place + count)
        place += count
