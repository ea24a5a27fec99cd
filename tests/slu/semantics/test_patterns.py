import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.spans import Span
from callframe.slu.semantics.patterns import MAX_GAP, parse_pattern

GROUPS = {"place": ["city", "airport"]}
BARRIERS = {"arrive": ["depart"]}


def heads(pattern, concepts):
    """The positions where the pattern fits. `order=earliest` is a concept with its value."""
    spans = [Span(at, (name,), dict([name.partition("=")[::2]])) for at, name in enumerate(concepts.split())]
    parsed = parse_pattern(pattern, GROUPS, BARRIERS)
    return [
        at
        for at, span in enumerate(spans)
        if parsed.head.concept_in(span) and parsed.markers_at(spans, at) is not None
    ]


@pytest.mark.parametrize(
    ("pattern", "concepts", "expected"),
    [
        ("from <place>", "from city to airport", [1]),
        ("from <place>", "from article airport", [2]),
        ("from <place>", "from filler city", []),
        ("<place> stop", "city stop city", [0]),
        ("arrive at? <city>", "arrive city arrive at city", [1, 4]),
        ("arrive ... <time>", "arrive city filler time", [3]),
        ("arrive ... <time>", "arrive city depart time", []),
        ("<time> ... arrive", "time city arrive time", [0]),
        ("!from <city>", "from city to city", [3]),
        ("<city> ... !to", "city filler to city", [3]),
        ("^ <city> $", "filler city filler", [1]),
        ("^ <city> $", "to city", []),
        ("<order=earliest>", "order=latest order=earliest", [1]),
        ("flight number", "number flight number", [1]),
    ],
)
def test_where_a_pattern_fits(pattern, concepts, expected):
    assert heads(pattern, concepts) == expected


def test_a_distant_marker_has_a_limited_reach():
    assert heads("arrive ... <time>", "arrive " + "filler " * (MAX_GAP - 1) + "time") == [MAX_GAP]
    assert heads("arrive ... <time>", "arrive " + "filler " * MAX_GAP + "time") == []


@pytest.mark.parametrize("pattern", ["", "<a> <b>", "<a", "... <a>", "<a>?", "!a", "a b(c)", "a " * 13])
def test_a_malformed_pattern_is_refused(pattern):
    with pytest.raises(ValueError, match=r"head|cannot read|must lead|at most"):
        parse_pattern(pattern, {}, {})


@given(
    st.lists(
        st.sampled_from(["a", "<a>", "<a|b>", "!b", "b?", "...", "^", "$", "<", "|", "@a", "a=1"]), max_size=8
    )
)
def test_any_pattern_is_refused_or_matches_only_at_its_head(pieces):
    with contextlib.suppress(ValueError):
        assert set(heads(" ".join(pieces), "a b c a article b")) <= {0, 1, 3, 5}
