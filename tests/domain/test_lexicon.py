import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.domain.folder import Folder
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import ExamplePiece, Name, Span, Token
from callframe.errors import CallframeError, DomainError

TOWNS = [
    Name("ST. IVES", "IVE"),
    Name("Ives", "IVE"),
    Name("Saint Ives", "other"),
    Name("Ives/West End", 7),
    Name("Route 20 5", "R"),
    Name("?", "nothing"),
]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """A language with no common library, unless one is asked for."""

    def build(entities, language="en_IN", **grammars):
        folder = Folder(tmp_path_factory.mktemp("domain"), language)
        folder.spoken.mkdir()
        if language != "en":
            rules = "{fillers: [um], contractions: {i'd: i would}, synonyms: {st: saint, non stop: nonstop}}"
            (folder.spoken / "normalise.yaml").write_text(rules)
        for name, text in {"entities": entities, **grammars}.items():
            (folder.spoken / f"{name}.jsgf").write_text(text)
        return Lexicon(folder, {"town": TOWNS, "none": []})

    return build


def found(lexicon, text):
    return [(" ".join(span.words), span.meanings) for span in lexicon.spans(lexicon.words(text))]


@pytest.mark.parametrize(
    ("body", "text", "value"),
    [
        ("a b", "a b", "a b"),
        ("a {1} | a {2}", "a", 1),
        ("<one> | a {2}", "a", 1),
        ("/1/ a {2} | /9/ <one>", "a", 2),
        ("[a {&x}] [a {&y}]", "a", "x"),
        ("(a {&x})+ (a {&y})*", "a a a", "xxx"),
        ("<one> <plain>", "a b c", 1),
        ("<plain> d", "b c d", "b c d"),
        ("<plain> {said=$} d {last=$}", "b c d", {"said": "b c", "last": "d"}),
        ("<one> {x=$} {y=$}", "a", {"x": 1, "y": 1}),
        ("<hour> {kind=k}", "a", {"kind": "k"}),
        ("<hour> b {minute=5} <hour>", "a b a", {"hour": 1, "minute": 5}),
        ("b {20} (a {+1} | c {+2}) {+$}", "b c", 22),
        ("b {20} (a {+1} | c {+2}) {*2}", "b c", 44),
        ("b {20} [<one>] {+$}", "b", 20),
        ("b <NULL> {0} | <VOID>", "b", 0),
        ("([a]*)+ b", "a a b", "a a b"),
        ("I'd go um non stop {1}", "i would go nonstop", 1),
        ("<db.town>", "St Ives", "IVE"),
        ("<db.town>", "ives west end", 7),
        ("<db.town>", "route 20 5", "R"),
        ("<db.town>", "route twenty five", "R"),
        ("<db.none> {1} a | a {2}", "a", 2),
    ],
)
def test_values(build, body, text, value):
    lexicon = build(f"public <x> = {body}; <one> = a {{1}}; <plain> = b c; <hour> = <one> {{hour=$}};")
    assert [meanings for _, meanings in found(lexicon, text)] == [{"x": value}]


def test_longest_matches_cover_every_word_with_all_their_meanings(build):
    lexicon = build(
        "public <town> = <db.town>; public <stop> = ives {1} | end; public <empty> = [never];",
        cues="public <finish> = end | west end now;",
    )
    spans = lexicon.spans(["to", "ives", "west", "end", "now", "ives", "west", "end", "ives", "end"])
    assert (lexicon.entities, lexicon.cues) == (("town", "stop", "empty"), ("finish",))
    assert spans[:3] == [
        Span(0, ("to",), {}),
        Span(1, ("ives", "west", "end"), {"town": 7}),
        Span(4, ("now",), {}),
    ]
    assert [span.meanings for span in spans[4:]] == [
        {"town": "IVE", "stop": 1},
        {"stop": "end", "finish": "end"},
    ]
    assert [token.text for token in lexicon.tokens(spans)] == ["to", "$town", "now", "$town", "$town", "end"]
    assert lexicon.tokens(spans)[1] == Token("$town", 1, ("ives", "west", "end"))


def test_a_break_is_crossed_only_where_the_grammar_says(build):
    lexicon = build(
        "public <sum> = twenty [five]; public <pair> = <BREAK> ten <BREAK> [two];",
        cues="public <cue> = six <BREAK> six;",
    )
    assert [(span.start, span.words) for span in lexicon.spans(lexicon.words("20 5 10 3"))] == [
        (0, ("twenty",)),
        (2, ("five",)),
        (4, ("ten",)),
        (6, ("three",)),
    ]
    assert found(lexicon, "10 2") == [("ten | two", {"pair": "ten two"})]
    assert found(lexicon, "ten two") == [("ten two", {"pair": "ten two"})]
    assert [token.start for token in lexicon.tokens(lexicon.spans(lexicon.words("6 6")))] == [0, 2]
    assert lexicon.sample("cue", Random(0)) == ("six", "six")
    assert sentences(lexicon.acceptor("pair")) == {"ten", "ten two"}


def sentences(acceptor):
    return set(acceptor.paths(output_token_type=acceptor.output_symbols()).ostrings())


def test_an_acceptor_holds_one_concept(build):
    lexicon = build("public <a> = [to] (x {1} | y); public <b> = x z; public <c> = <db.none>;")
    assert sentences(lexicon.acceptor("a")) == {"x", "y", "to x", "to y"}
    assert lexicon.acceptor("c").num_states() == 0
    with pytest.raises(CallframeError, match="'d' is no public rule"):
        lexicon.acceptor("d")
    with pytest.raises(DomainError, match="<c> makes no sentence"):
        lexicon.sample("c", Random(0))


def test_a_domain_with_no_concepts_or_examples_still_reads(build):
    lexicon = build("")
    assert found(lexicon, "hello") == [("hello", {})]
    assert lexicon.spans([]) == lexicon.examples(5) == []


def test_a_domain_builds_on_the_common_library(build):
    lexicon = build(
        "import <numbers.cardinal>; import <mine.*>; public <size> = size <cardinal> <unit>;",
        language="en",
        mine="public <unit> = wide;",
        cues="public <filler> = prithee;",
    )
    assert found(lexicon, "Size 42 wide") == [("size forty two wide", {"size": 42})]
    assert all("filler" in meanings for _, meanings in found(lexicon, "prithee please"))


CHAIN = "".join(f"<r{n}> = <r{n + 1}>;" for n in range(300)) + "<r300> = a;"
WIDE = "".join(f"<r{n}> = <r{n + 1}> a | <r{n + 1}> b;" for n in range(30)) + "<r30> = a;"
LONG = "".join(f"<r{n}> = <r{n + 1}> <r{n + 1}>;" for n in range(30)) + "<r30> = a;"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("public <x> = <y>;", "<y> is not defined"),
        ("<unused> = <nowhere.y>;", "there is no nowhere.jsgf"),
        ("import <cues.y>;", "there is no <y> in cues.jsgf"),
        ("public <x> = <cues.hidden>;", "private"),
        ("public <x> = <db.city>;", "no names 'city': it has town, none"),
        ("public <x> = a <y>; <y> = b [<x>];", "<x> > <y> > <x>"),
        ("public <cue> = a;", "also a cue"),
        ("import <cues.*>; import <more.*>; public <x> = <cue>;", "several grammars"),
        pytest.param(f"public <x> = {'(' * 5000} a {')' * 5000};", "200 levels", id="brackets"),
        pytest.param(CHAIN, "200 levels", id="chain"),
        pytest.param(f"public <x> = <r0>; {WIDE}", "5,000,000 arcs", id="wide"),
        pytest.param(LONG, "5,000 items", id="long"),
        pytest.param(f"public <x> = (a | b)* a {'(a | b) ' * 30};", "too ambiguous", id="ambiguous"),
    ],
)
def test_a_mistake_names_its_file_and_line(build, text, problem):
    with pytest.raises(DomainError, match=f"entities.jsgf:2: .*{problem}"):
        build(f"\n{text}", cues="public <cue> = c; <hidden> = h;", more="public <cue> = m;")


def test_a_tag_is_any_text_and_one_that_looks_like_a_slip_is_named(build, capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path))
    lexicon = build(r"""public <x> = <y> {} | b { out.drink = "tea"; } | c {1\}2\\} | d { };
        <y> = a {7}; public <z> = e {hour=};""")
    values = [found(lexicon, word)[0][1] for word in "abcde"]
    assert values == [{"x": 7}, {"x": 'out.drink = "tea";'}, {"x": "1}2\\"}, {"x": "d"}, {"z": "hour="}]
    assert "entities.jsgf:2: the tag {hour=} is no action" in capfd.readouterr().err


def test_arithmetic_on_words_names_the_tag(build):
    with pytest.raises(DomainError, match=r"entities.jsgf:2: .*'a' is not a number"):
        build("public <x> =\n a {+$};").spans(["a"])


@pytest.mark.parametrize("body", ["(nine {*10, +9})+", "(nine {&9})+ <NULL> {*1}"])
def test_a_number_that_is_too_large_is_left_as_unknown_words(build, body):
    lexicon = build(f"public <x> = {body};")
    assert found(lexicon, "nine " * 100)[0][1] == {"x": 10**100 - 1}
    assert found(lexicon, "nine " * 101) == [("nine", {})] * 101


def test_the_cache_is_used_until_something_changes(build, capsys):
    first = build("public <x> = <db.town> cached;")
    capsys.readouterr()
    assert Lexicon(first.folder, {"none": [], "town": TOWNS}).key == first.key
    assert not capsys.readouterr().err
    renamed = Lexicon(first.folder, {"none": [], "town": [Name("Ely", "ELY")]})
    assert found(renamed, "ely cached") == [("ely cached", {"x": "ELY"})]
    assert build("public <x> = <db.town> cached;", examples="public <a> = b;").key != first.key


def test_changing_a_value_does_not_change_later_matches(build):
    lexicon = build("public <x> = a {n=1};")
    lexicon.spans(["a"])[0].meanings["x"]["n"] = 2
    assert found(lexicon, "a") == [("a", {"x": {"n": 1}})]


def test_long_runs_are_matched_whole_or_given_up_once(build):
    lexicon = build("public <count> = (a {+1})+; public <ended> = b+ end;")
    assert [span.meanings for span in lexicon.spans(["a"] * 5000)] == [{"count": 5000}]
    assert len(lexicon.spans(["b"] * 50_000)) == 50_000


def test_a_long_list_of_names_is_not_taken_for_ambiguity(build, monkeypatch):
    monkeypatch.setattr("callframe.domain.grammar.compiler.MAX_EXTRA_STATES", 100)
    folder = build("public <x> = <db.town>; public <number> = (one | two)+;").folder
    codes = [Name(" ".join(f"{code:08}"), code) for code in Random(0).sample(range(10**8), 500)]
    lexicon = Lexicon(folder, {"town": codes})
    said = [word for word in lexicon.words(codes[-1].spoken) if word != "|"]
    assert lexicon.spans(said)[0].meanings == {"x": codes[-1].value}


def test_threads_agree(build):
    lexicon = build("public <x> = (a {&1} | b {&2})+;", examples="public <i> = <entities.x>;")

    def read(seed):
        [example] = lexicon.examples(1, seed)
        return example.text, found(lexicon, f"um {example.text}")[0][1]["x"]

    with ThreadPoolExecutor(8) as pool:
        for text, value in pool.map(read, range(200)):
            assert value == text.translate(str.maketrans("ab", "12", " "))


def test_examples_follow_shares_and_weights(build):
    lexicon = build(
        "public <town> = <db.town>; public <none> = <db.none>;",
        parts="public <wish> = um I'd;",
        examples="""// share: 3
            public <go(town)> = <parts.wish> go <entities.town>;
            public <greet> = /4/ hello | /1/ hi+ | /0/ never | /9/ <entities.none>;
            public <impossible> = a <VOID>;""",
    )
    examples = lexicon.examples(8000, seed=1)
    assert examples == lexicon.examples(8000, seed=1) != lexicon.examples(8000, seed=2)
    assert {example.intent for example in examples} == {"go(town)", "greet"}
    counts = Counter(example.text for example in examples)
    expected = {"hello": 1600, "hi": 200, "hi hi": 100, "never": 0}
    towns = {"saint ives": 1333, "ives": 667, "ives west end": 2000, "route twenty five": 2000}
    expected |= {f"um i'd go {town}": count for town, count in towns.items()}
    assert {text: counts[text] for text in expected} == pytest.approx(expected, rel=0.2)
    pieces = next(example.pieces for example in examples if example.text.endswith("saint ives"))
    assert pieces == (
        ExamplePiece(("um",)),
        ExamplePiece(("i'd",)),
        ExamplePiece(("go",)),
        ExamplePiece(("saint", "ives"), "town"),
    )


# The same expression as JSGF and for `re`.
EXPRESSIONS = st.recursive(
    st.sampled_from([("a", "a"), ("b", "b"), ("<NULL>", "")]),
    lambda inner: st.builds(
        lambda forms, left, right: tuple(
            form.format(*pair) for form, *pair in zip(forms, left, right, strict=True)
        ),
        st.sampled_from(
            [
                ("{} {}", "{}{}"),
                ("({} | {})", "(?:{}|{})"),
                ("[{}] {}", "(?:{})?{}"),
                ("({})* {}", "(?:{})*{}"),
                ("{} ({})+", "{}(?:{})+"),
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)


@settings(max_examples=40)
@given(EXPRESSIONS)
def test_matching_and_sampling_agree_with_a_regular_expression(build, expression):
    lexicon, pattern = build(f"public <x> = {expression[0]};"), re.compile(expression[1])
    assert pattern.fullmatch("".join(lexicon.sample("x", Random(0))))
    for words in product("ab", repeat=5):
        spans = lexicon.spans(words)
        assert tuple(word for span in spans for word in span.words) == words
        for span in spans:
            ends = [
                end for end in range(span.start + 1, 6) if pattern.fullmatch("".join(words[span.start : end]))
            ]
            assert (span.end, "x" in span.meanings) == (max(ends, default=span.start + 1), bool(ends))


def test_other_names_compile_nothing_and_have_the_same_stand_ins(build, capsys):
    first = build("public <x> = to <db.town>;", examples="public <i> = go <entities.x>;")
    capsys.readouterr()
    renamed = Lexicon(first.folder, {"none": [], "town": [Name("Ely", "ELY")]})
    assert not capsys.readouterr().err
    assert renamed.key != first.key
    assert renamed.with_stand_ins.key == first.with_stand_ins.key
    assert renamed.with_stand_ins.examples(5) == first.with_stand_ins.examples(5)
    [example] = renamed.with_stand_ins.examples(1)
    assert found(renamed.with_stand_ins, example.text)[1][1].keys() == {"x"}
    assert found(renamed, "to ely") == [("to ely", {"x": "ELY"})]


def test_names_match_as_if_they_were_written_into_the_grammar(build):
    rng = Random(0)
    names = sorted({" ".join(rng.choices("abc", k=rng.randint(1, 3))) for _ in range(12)})
    rules = "public <x> = [a] <n> [b c]; public <y> = <n> c <n>; public <z> = b b a;"
    written = build(f"<n> = {' | '.join(names)}; {rules}")
    folder = build(f"<n> = <db.town>; {rules}").folder
    listed = Lexicon(folder, {"town": [Name(name, name) for name in names]})
    for _ in range(300):
        words = rng.choices("abcd", k=8)
        one, other = ([(s.words, set(s.meanings)) for s in each.spans(words)] for each in (written, listed))
        assert one == other
    assert sentences(listed.acceptor("y")) == sentences(written.acceptor("y"))
