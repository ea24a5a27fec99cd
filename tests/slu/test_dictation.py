import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.slu.dictation import dictation
from callframe.slu.patterns import Part
from callframe.slu.spans import Span

HEAD = Part((("unknown", None), ("letter", None)))
MEANINGS = {"as in": {"letter": "initial"}, "okay": {"letter": "OK", "filler": ""}, "it": {"filler": ""}}


def taken(*phrases):
    spans = []
    for place, phrase in enumerate(phrases):
        is_letter = len(phrase.split()[0]) == 1
        meanings = MEANINGS.get(phrase) or (
            {"letter": phrase[0].upper()} if is_letter else {"unknown": phrase}
        )
        spans.append(Span(place, tuple(phrase.split()), meanings))
    found = dictation(spans, HEAD, None)
    return found and found[1]


@pytest.mark.parametrize(
    ("phrases", "name"),
    [
        (["it", "smith"], "smith"),
        (["smith", "s", "m", "y", "t", "h"], "smyth"),
        (["l as in lion", "z as in edward", "x as in x ray"], "lex"),
        (["m as in mary", "as in", "apple", "y as in yellow"], "may"),
        (["r as in robert", "c", "o as in oscar", "y as in yellow"], "roy"),
        (["s", "m as in mary", "i", "t", "h"], "smith"),
        (["c", "o", "okay"], "cook"),
        (["okay", "smith"], "smith"),
        (["it"], None),
    ],
)
def test_names(phrases, name):
    assert taken(*phrases) == name


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*MEANINGS, "a", "b as in boy", "lee"]), max_size=9))
def test_any_mixture_gives_letters_or_nothing(phrases):
    name = taken(*phrases)
    assert name is None or name.replace(" ", "").isalpha()
