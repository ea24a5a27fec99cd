"""Rasa's format, in each form that its documentation gives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.learn.exchange.rasa import read_rasa
from callframe.learn.exchange.rasa_markup import marked, unmarked

FILE = """\
version: "3.1"
nlu:
- intent: no
  examples: |
    - not that one
    - [Denver](city) # not a comment
- synonym: Denver
  examples: |
    - mile high city
- intent: fare+flight
  metadata: {mood: calm}
  examples:
  - text: |
      fares and flights
    metadata:
      sentiment: neutral
  - text: both please
responses: {}
"""


def read(folder, text):
    (path := folder / "nlu.yml").write_text(text, encoding="utf-8", errors="replace")
    notes = []
    return [sentence.line for sentence in read_rasa(path, notes)], notes


@pytest.mark.parametrize(
    ("example", "text", "tags"),
    [
        ("to [New York](city)", "to New York", "O B-city I-city"),
        ("to [NYC](city:New York)?", "to NYC?", "O B-city"),
        ('[NYC]{"entity": "city", "role": "to", "value": "New York", "group": 1}', "NYC", "B-to.city"),
        ('my [trip][{"entity": "topic"}, {"entity": "thing", "role": "r"}]', "my trip", "O B-topic"),
        ("[Boston](from)-[Denver](to)", "Boston- Denver", "B-from B-to"),
        ("[Boston](city) [Denver](city)'s", "Boston Denver's", "B-city B-city"),
        ("a [unk] (noise) [b](home town)", "a [unk] (noise) b", "O O O B-home_town"),
    ],
)
def test_entities(example, text, tags):
    assert unmarked(example, set()) == (text, tags.split())


def test_entities_are_written_with_their_roles():
    example = marked("[unk] New York coach", ["O", "B-toloc.city_name", "I-toloc.city_name", "B-cabin"])
    assert example == '(unk) [New York]{"entity": "city_name", "role": "toloc"} [coach](cabin)'


def test_a_file_and_what_is_left_out_of_it(tmp_path):
    lines, notes = read(tmp_path, FILE)
    assert [(line.where.rpartition(":")[2], line.text, line.intents, line.tags[0]) for line in lines] == [
        ("5", "not that one", ("no",), "O"),
        ("6", "Denver # not a comment", ("no",), "B-city"),
        ("13", "fares and flights", ("fare", "flight"), "O"),
        ("17", "both please", ("fare", "flight"), "O"),
    ]
    assert notes == ["Left out: `responses`, metadata, synonyms."]


def test_a_file_without_entities_says_nothing_of_slots(tmp_path):
    lines, _ = read(
        tmp_path, "nlu:\n- intent: a\n  examples: &same |\n    - b\n- {intent: c, examples: *same}"
    )
    assert [(line.text, line.tags) for line in lines] == [("b", None)] * 2


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("- not that one", "not that one", "5: expected an example that starts with `- `"),
        ("(city)", "(city", "6: an entity is not marked as"),
        ("(city)", "{entity: city}", r"6: the mark after \[Denver\] is not JSON"),
        ("(city)", '{"role": "to"}', "6: .* names no entity"),
        ("intent: no", "intent: " + "+" * 100_000, "5: the list of intents is over the limit"),
        ("intent: no", "intents: no", "3: expected `intent` with a name"),
        ("examples: |\n    - not", "examples: >\n    - not", "4: expected `examples: |`"),
        ("- text: both please", "- both please", "17: expected `- text:`"),
        ("  metadata: {mood: calm}", "  intent: again", "11: expected each key once"),
        ("  metadata: {", "\tmetadata: {", "11: not YAML"),
        ("both", "bo\1th", "17: not YAML: control characters"),
        ("{mood: calm}", "[" * 40 + "]" * 40, "11: the file is over the limit of 30 levels"),
        ("{mood: calm}", "[" * 100_000, "11: "),
        ("{mood: calm}", "&loop [*loop]", "11: the file is over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, problem):
    with pytest.raises(CallframeError, match=f"nlu.yml:{problem}"):
        read(tmp_path, FILE.replace(old, new))


def test_aliases_cannot_make_a_small_file_huge(tmp_path):
    levels = [f"k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(12)]
    with pytest.raises(CallframeError, match="with aliases written out"):
        read(tmp_path, "\n".join(["k0: &a0 x", *levels]))


PIECES = [
    *"[](){}:-|>&*!#\"'\n\t ",
    "callframe: ",
    "{callframe: {nbest: [1]}}",
    "!!python/object:x ",
    "---\n",
]


@given(st.lists(st.tuples(st.integers(0, len(FILE)), st.integers(0, 9), st.sampled_from(PIECES)), max_size=4))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, edits):
    text = FILE
    for place, cut, piece in edits:
        text = text[:place] + piece + text[place + cut :]
    try:
        lines, _ = read(tmp_path_factory.getbasetemp(), text)
    except CallframeError as error:
        assert "nlu.yml" in str(error) and "\n" not in str(error)
    else:
        assert all(line.tags is None or len(line.tags) == len(line.text.split()) for line in lines)


def test_an_intent_in_full_width_letters_is_the_same_intent(tmp_path):
    (line,), _ = read(tmp_path, "nlu:\n- intent: \uff4e\uff4f\n  examples: |\n    - not that one\n")
    assert line.intents == ("no",)
