from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.grammar.jsgf import (
    NULL,
    Alternatives,
    Reference,
    Repeat,
    Series,
    Tagged,
    WordSequence,
    parse_grammar,
)
from callframe.errors import DomainError

PATH = Path("shop.jsgf")


def test_a_whole_grammar_is_read():
    grammar = parse_grammar(
        PATH,
        """#JSGF V1.0 UTF-8 en;
        grammar com.example.shop; import <numbers.*>;
        /* a comment;
           of two lines */
        // share: 2.5
        // and a remark
        public <order(tea)> = /3/ "earl grey" public <cup>+ {n=$} | / .5 / [tea];  // <not> = a rule;
        <cup> = cup;""",
    )
    order, cup = grammar.rules["order(tea)"], grammar.rules["cup"]
    assert grammar.imports == (Reference("numbers.*", 2),)
    assert (order.public, order.line, order.share, cup.public, cup.share) == (True, 7, 2.5, False, 1)
    first = Series((WordSequence(("earl", "grey", "public")), Tagged(Repeat(Reference("cup", 7)), "n=$", 7)))
    second = Alternatives((Alternatives((WordSequence(("tea",)),), (1,)), NULL), (1, 1))
    assert order.body == Alternatives((first, second), (3, 0.5))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("<a> = x\n<b> = y;", "is a `;`"),
        ("\n<a> = (x;", "bracket"),
        ("\n<a> = x", "ends in the middle"),
        ("\n<a> = x | ;", "unexpected ';'"),
        ("\n<a> = x {y;", "not well formed"),
        ("\n<a> = /-1/ x;", "not well formed"),
        ("\n<a> = x {y\\};", "not well formed"),
        ("<a> = x;\n<a> = y;", "already defined on line 1"),
        ("\n// share: lots\npublic <a> = x;", "a share is a number"),
    ],
)
def test_a_mistake_names_its_line(text, problem):
    with pytest.raises(DomainError, match=f"shop.jsgf:2: .*{problem}"):
        parse_grammar(PATH, text)


PARTS = st.sampled_from(
    [*'()[]|*+;={}/"\n<>', "public", "<a>", "x", "{$}", "/2/", "//", "/*", "*/", "import"]
)


@given(st.text() | st.lists(PARTS).map(lambda parts: f"<r> = {' '.join(parts)};"))
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        parse_grammar(PATH, text)
    except DomainError as error:
        assert "\n" not in str(error)
