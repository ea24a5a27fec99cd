import pytest

from callframe.agent import open_lexicon
from callframe.settings import Settings
from callframe.slu.clauses import Role, shipped_clausifier
from callframe.slu.clauses.disfluencies import read_disfluencies
from callframe.slu.clauses.signs import DisfluencySigns


@pytest.fixture(scope="module")
def lexicon():
    return open_lexicon(Settings())


@pytest.fixture(scope="module")
def signs(lexicon):
    return DisfluencySigns(read_disfluencies(lexicon.folder, lexicon.entities))


def tokenise(lexicon, text):
    return lexicon.tokens(lexicon.spans(lexicon.words(text)))


@pytest.mark.parametrize(
    ("text", "edit", "cut"),
    [
        ("flights from boston to denver", False, False),
        ("no thank you", False, False),
        ("flight one one two", False, False),
        ("well flights to denver", True, False),
        ("to boston no denver", True, False),
        ("flights to to denver", True, False),
        ("to boston to boston", True, False),
        ("i want to show me flights", True, True),
        ("flights to denver and what is the fare", False, True),
    ],
)
def test_each_kind_of_sign_is_seen(lexicon, signs, text, edit, cut):
    tokens = tokenise(lexicon, text)
    assert (signs.of_edit(tokens), signs.of_cut(tokens)) == (edit, cut)


def test_the_clausifier_leaves_alone_what_shows_no_sign(lexicon, signs):
    clausifier, plain = shipped_clausifier(lexicon), 0
    for example in lexicon.examples(300, seed=5):
        tokens = tokenise(lexicon, example.text)
        if tokens and not signs.of_edit(tokens) and not signs.of_cut(tokens):
            labelled, plain = clausifier.label(tokens), plain + 1
            assert (set(labelled.roles), len(labelled.sentence_ends)) == ({Role.WORD}, 1), example.text
    assert plain > 100
