"""Changing line.yaml's values, and nothing else in it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.studio.line.keys import put, read_keys, write_keys
from callframe.studio.line.yaml_text import load, rewritten

TEXT = """# Ours. c1
name:   "Café #1"   # c2
greeting: >
  Hello there.
tables:
    # c3
    menu:
        from: menu.csv  # c4
        columns:
            Fee: money  # c5
            2027: hidden
            # c6
    staff: {from: staff.csv,  # c7
            open: false}
    drinks: drinks.csv
timezone:
embed:
- https://a.example  # c8
# c9
book: {hours: Mon-Fri 9-5, closed: [2027-12-25]}  # c10"""
PLACES = [
    ("name",), ("greeting",), ("timezone",), ("embed",), ("book",), ("book", "hours"), ("new",), ("tables",),
    ("tables", "menu"), ("tables", "menu", "columns", "Fee"), ("tables", "menu", "columns", "2027"),
    ("tables", "menu", "columns", "New: #1"), ("tables", "staff", "open"), ("tables", "other", "from"),
]  # fmt: skip
WORDS = st.text("ab #:\"'{[,-é\n1", min_size=1, max_size=70)
VALUES = st.none() | WORDS | st.lists(WORDS, max_size=3) | st.dictionaries(WORDS, WORDS, max_size=3)


@given(st.lists(st.tuples(st.sampled_from(PLACES), VALUES), max_size=4))
def test_any_changes_read_back_and_keep_every_comment(changes):
    data = load(TEXT)
    for keys, value in sorted(changes, key=lambda change: -len(change[0])):
        put(data, keys, value)
    text = rewritten(TEXT, data)
    assert load(text) == data
    assert sorted(re.findall(r"c\d+", text)) == sorted(re.findall(r"c\d+", TEXT))


def test_only_the_changed_lines_differ():
    data = read_keys(TEXT)
    put(data, ("tables", "menu", "columns", "Fee", "also"), ["cost"])
    put(data, ("tables", "drinks", "columns", "Cost", "kind"), "hidden")
    expected = TEXT.replace("Fee: money", "Fee: {kind: money, also: [cost]}").replace(
        "drinks: drinks.csv", "drinks: {from: drinks.csv, columns: {Cost: hidden}}"
    )
    assert write_keys(TEXT, data) == expected + "\n"


def test_a_renamed_key_keeps_its_place():
    text = rewritten("transfer:\n  a: x\n  b: y\n  c: z\n", {"transfer": {"a": "x", "d": "y", "c": "z"}})
    assert text == "transfer:\n  a: x\n  d: y\n  c: z\n"


def test_a_change_that_an_anchor_would_spread_is_refused():
    with pytest.raises(CallframeError, match="by hand"):
        rewritten("a: &same\n  b: 1\nc: *same\n", {"a": {"b": 2}, "c": {"b": 1}})
