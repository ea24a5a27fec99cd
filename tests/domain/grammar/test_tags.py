import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.grammar.tags import apply_tag, pass_up


@pytest.mark.parametrize(
    ("tag", "before", "item", "after"),
    [
        ("morning", None, None, "morning"),
        (" new york ", 3, None, "new york"),
        ("20", None, None, 20),
        ("-1", None, None, -1),
        ("1.5", None, None, 1.5),
        ('"07"', None, None, "07"),
        ('"a, b=$"', None, None, "a, b=$"),
        ("$", 1, 0, 0),
        ("+20", None, None, 20),
        ("*10, +$", 4, 2, 42),
        ("+$", 1, "07", 8),
        ("*0.01", 35, None, 0.35),
        ("*1.5", 2, None, 3),
        ("&07", None, None, "07"),
        ('&".", &$', 12, 5, "12.5"),
        ("hour=12, minute=0", None, None, {"hour": 12, "minute": 0}),
        ("minute+=15", {"hour": 1, "minute": 30}, None, {"hour": 1, "minute": 45}),
        ("until=$", 7, {"hour": 1}, {"until": {"hour": 1}}),
        ("+$, *2", 4, None, 8),
        ("+$", {"a": 1, "b": 1}, {"b": 2, "c": 3}, {"a": 1, "b": 3, "c": 3}),
    ],
)
def test_a_tag_builds_on_the_value_so_far(tag, before, item, after):
    assert repr(apply_tag(tag, before, item)) == repr(after)


@pytest.mark.parametrize("tag", ["a=", "=1", "a,", "a,,b", "+x", "*", "$$", "$x", 'a"b', "a=b=c", "1=2"])
def test_a_tag_that_is_no_action_is_text(tag):
    assert apply_tag(f" {tag} ", None, 7) == tag


def test_passing_up_merges_fields_and_replaces_anything_else():
    assert pass_up({"a": 1, "b": 1}, {"b": 2}) == {"a": 1, "b": 2}
    assert pass_up({"a": 1}, 0) == 0
    assert pass_up(5, None) == 5


@given(st.text('ab1 ,=+*&$".-', max_size=10), st.sampled_from([None, 2, "x", {"a": 1}]))
def test_any_tag_works_or_raises_value_error(tag, value):
    with contextlib.suppress(ValueError):
        apply_tag(tag, value, value)
