from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.agent import open_lexicon
from callframe.learn.data.alignment import Alignment
from callframe.settings import Settings
from callframe.slu.tagging.tagger import TaggedSpan, spans_of


@pytest.fixture(scope="module")
def lexicon():
    return open_lexicon(Settings())


@pytest.mark.parametrize(
    ("text", "tags", "spoken"),
    [
        ("uh at 645 am", "O O B-time I-time", {"time": "six forty five a m"}),
        (
            "I 'd pay $200 to St. Louis",
            "O O O B-sum O B-to I-to",
            {"sum": "two hundred dollars", "to": "saint louis"},
        ),
        ("united 's non stop", "B-by I-by B-how I-how", {"by": "united", "how": "nonstop"}),
    ],
)
def test_tags_go_to_the_normalised_words_and_back(lexicon, text, tags, spoken):
    alignment = Alignment(text, lexicon)
    spans = spans_of(alignment.normalised_tags(tags.split()))
    assert {span.label: " ".join(alignment.words[span.start : span.end]) for span in spans} == spoken
    assert alignment.written_spans(spans) == spans_of(tags.split())


WRITTEN = [
    "uh",
    "huh",
    "i",
    "'d",
    "9:30",
    "am",
    "$5",
    "dollars",
    "non",
    "stop",
    "?",
    ",",
    "o",
    "'clock",
    "no.",
]


@given(st.lists(st.sampled_from(WRITTEN), min_size=1, max_size=8))
def test_written_spans_stay_in_order_and_in_bounds(lexicon, written):
    alignment = Alignment(" ".join(written), lexicon)
    assert (
        alignment.normalised_tags(["B-x"] + ["I-x"] * len(written[1:]))
        == ["B-x", *["I-x"] * 40][: len(alignment.words)]
    )
    spans = alignment.written_spans([TaggedSpan("x", at, at + 1) for at in range(len(alignment.words))])
    assert all(0 <= span.start < span.end <= len(written) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
