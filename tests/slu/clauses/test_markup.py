import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.slu.clauses import Role, clauses_of, read_markup
from callframe.slu.clauses.markup import MAX_DEPTH


def words(tokens):
    return " ".join(token.text for token in tokens)


def with_role(speech, role):
    return words(token for token, its in zip(speech.tokens, speech.roles, strict=True) if its is role)


def test_each_mark_gives_its_role():
    speech = read_markup(
        "{D Well, } [ to Rome, + {F uh, } {E no } to Oslo ] <cough> {A if you can } / {C and } soon. /"
    )
    assert with_role(speech, Role.WORD) == "to oslo if you can soon"
    assert with_role(speech, Role.REPAIRED) == "to rome"
    assert with_role(speech, Role.FILLED_PAUSE) == "uh"
    assert with_role(speech, Role.DISCOURSE_MARKER) == "well"
    assert with_role(speech, Role.EDITING_TERM) == "no"
    assert with_role(speech, Role.CONJUNCTION) == "and"
    assert speech.sentence_ends == {9, 11}


def test_a_nested_repair_takes_words_and_conjunctions_but_not_fillers():
    speech = read_markup("[ [ {C and } we, + {F um } we go-, ] + they went ] home")
    assert with_role(speech, Role.REPAIRED) == "and we we go"
    assert with_role(speech, Role.FILLED_PAUSE) == "um"


def test_a_sentence_can_run_past_a_turn():
    speech = read_markup("we went --\n-- home -/\nyes")
    assert (speech.turn_ends, speech.sentence_ends) == ({1, 2, 3}, {2, 3})


def test_a_slash_in_a_date_ends_nothing():
    speech = read_markup("on 3/4 / at 5/ please", str.split)
    assert [words(clause.tokens) for clause in clauses_of(speech)] == ["on 3/4", "at 5", "please"]


def test_clauses_say_what_was_removed_and_what_joined_them():
    first, second = clauses_of(read_markup("[ a + b ] c {C and then } {F uh } d / {C so } -/"))
    assert (words(first.tokens), words(first.conjunction)) == ("b c", "")
    assert (words(second.tokens), words(second.conjunction)) == ("d", "and then")
    assert [(removed.token.text, removed.why) for removed in first.removed + second.removed] == [
        ("a", "repaired"),
        ("uh", "filled pause"),
        ("so", "conjunction"),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a [ b + c", "never closed"),
        ("{E a", "never closed"),
        ("a + b", "after word 1: `\\+` has no opening"),
        ("a ]", "no opening"),
        ("a }", "no opening"),
        ("[ a ]", "no `\\+`"),
        ("{X a }", "none of"),
        ("[" * (MAX_DEPTH + 1), "limit of 32"),
    ],
)
def test_mistakes_are_named(text, problem):
    with pytest.raises(CallframeError, match=problem):
        read_markup(text)


def test_when_lenient_an_open_bracket_lapses_with_its_sentence():
    speech = read_markup("[ a {D b / c + d ]", strict=False)
    assert with_role(speech, Role.WORD) == "a c d"


@given(st.lists(st.sampled_from([*"[]+}/\n<>-é1", "{F", "{C", "{", "a", " "]), max_size=30), st.booleans())
def test_any_text_is_refused_or_has_each_word_in_one_clause(parts, strict):
    try:
        speech = read_markup("".join(parts), strict=strict)
    except CallframeError:
        assert strict
        return
    clauses = clauses_of(speech)
    placed = [t for c in clauses for t in (*c.tokens, *c.conjunction, *(r.token for r in c.removed))]
    assert sorted(placed, key=lambda token: token.start) == (
        speech.tokens if Role.WORD in speech.roles else []
    )
