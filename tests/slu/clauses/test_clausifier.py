import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.agent import open_lexicon
from callframe.domain.folder import Folder
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Name
from callframe.errors import CallframeError, DomainError
from callframe.settings import Settings
from callframe.slu.clauses import (
    Clausifier,
    Role,
    building,
    domain_clausifier,
    read_markup,
    shipped_clausifier,
    train_clausifier,
)


@pytest.fixture(scope="module")
def lexicon():
    return open_lexicon(Settings())


@pytest.fixture(scope="module")
def clausifier(lexicon):
    return shipped_clausifier(lexicon)


def tokenise(lexicon, text):
    return lexicon.tokens(lexicon.spans(lexicon.words(text)))


def said(tokens):
    return " ".join(word for token in tokens for word in token.words)


def read(clausifier, lexicon, text):
    return " | ".join(said(clause.tokens) for clause in clausifier.split(tokenise(lexicon, text)))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("From Boston, no, from from Dallas.", "from dallas"),
        ("to denver i mean dallas", "to dallas"),
        ("on monday sorry tuesday", "on tuesday"),
        ("to boston no wait make that denver", "to denver"),
        ("to denver no to dallas no to miami", "to miami"),
        ("from boston to denver no dallas", "from boston to dallas"),
        ("from boston to denver no from dallas", "to denver from dallas"),
        ("leave on sunday and return on monday no on friday", "leave on sunday and return on friday"),
        ("to boston no from boston", "from boston"),
        ("on monday morning no tuesday morning", "on tuesday morning"),
        ("a round trip i mean one way ticket", "a one way ticket"),
        ("flight one one two no one one three", "flight one one three"),
        ("i want to i need a flight", "i need a flight"),
        ("well show me the the flights to denver", "show me the flights to denver"),
        (
            "show me flights to denver and what ground transportation is there in denver",
            "show me flights to denver | what ground transportation is there in denver",
        ),
    ],
)
def test_repairs_and_clauses(clausifier, lexicon, text, meant):
    assert read(clausifier, lexicon, text) == meant


@pytest.mark.parametrize(
    "text",
    [
        "from boston and denver",
        "monday or tuesday",
        "from boston to denver no stops",
        "from boston to denver no stops in dallas",
        "from boston to denver to dallas",
        "from boston to denver and from denver to dallas",
        "from boston sorry to denver",
        "flights to denver i mean the cheapest one",
        "show flights and fares from boston to denver",
        "coach as well as first class",
        "can you tell me which flights go to denver",
        "nonstop no connections",
        "with a meal sorry no meal",
        "no i said dallas",
        "not boston dallas",
        "boston denver",
        "flight one one two",
        "no",
        "no no",
        "well",
        "",
    ],
)
def test_what_only_looks_disfluent_stays_whole(clausifier, lexicon, text):
    assert read(clausifier, lexicon, text) == text


def test_a_clause_explains_itself(clausifier, lexicon):
    text = "show me flights to denver i mean dallas and what is the fare"
    first, second = clausifier.split(tokenise(lexicon, text))
    assert [(said([removed.token]), removed.why) for removed in first.removed] == [
        ("denver", "repaired"),
        ("i", "editing term"),
        ("mean", "editing term"),
    ]
    assert (said(second.conjunction), said(second.tokens)) == ("and", "what is the fare")


def test_a_ramble_longer_than_one_block_is_repaired_throughout(clausifier, lexicon):
    heard = read(clausifier, lexicon, "show me the flights from boston no from dallas to denver " * 200)
    assert ("boston" in heard, heard.count("from dallas to denver")) == (False, 200)


PIECES = "from,to,on,no,i mean,sorry,and,or,not,well,boston,denver,monday,united,one,coach,zyx,i want"


@given(st.lists(st.sampled_from(PIECES.split(",")), max_size=25))
def test_every_token_is_placed_once_and_the_last_city_survives(clausifier, lexicon, pieces):
    tokens = tokenise(lexicon, " ".join(pieces))
    clauses = clausifier.split(tokens)
    kept = [token for clause in clauses for token in clause.tokens]
    rest = [t for clause in clauses for t in (*clause.conjunction, *(r.token for r in clause.removed))]
    assert sorted(kept + rest, key=lambda token: token.start) == tokens
    assert kept == [token for token in tokens if token in kept]
    cities = [token for token in tokens if token.text == "$city"]
    assert not cities or cities[-1] in kept
    if not {"no", "i mean", "sorry"} & set(pieces):
        assert {city.words for city in cities} <= {token.words for token in kept}


def test_a_saved_one_predicts_without_scikit_learn(clausifier, tmp_path):
    clausifier.save(tmp_path)
    program = """
import sys, pathlib
from callframe.slu.clauses import Clausifier, read_markup
clause, = Clausifier.load(pathlib.Path(sys.argv[1])).split(read_markup("show me the the flights").tokens)
print(*(token.text for token in clause.tokens), "sklearn" in sys.modules, "scipy" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program, os.fspath(tmp_path)], text=True)
    assert printed == "show me the flights False False\n"


def without_last_word_vector(folder):
    with np.load(folder / "clausifier.npz") as saved:
        arrays = dict(saved)
    np.savez(folder / "clausifier.npz", **arrays | {"vectors": arrays["vectors"][:-1]})


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        without_last_word_vector,
        lambda folder: (folder / "clausifier.json").write_text("[]"),
        lambda folder: (folder / "clausifier.npz").write_bytes(b""),
        lambda folder: np.savez(folder / "clausifier.npz", vectors=np.array([print], object)),
    ],
)
def test_a_damaged_folder_is_refused(clausifier, tmp_path, damage):
    clausifier.save(tmp_path / "saved")
    damage(tmp_path / "saved")
    with pytest.raises(CallframeError, match="cannot load the clausifier"):
        Clausifier.load(tmp_path / "saved")


def test_labelled_speech_alone_teaches_repeats_of_unseen_words():
    markups = [f"we saw [ cat{n} + cat{n} ] / {{C and }} they ran" for n in range(1000)]
    markups += [f"we saw dog{n} hen{n} / {{C and }} they ran" for n in range(1000)]
    trained = train_clausifier([read_markup(markup) for markup in markups])
    for text, first in [("we saw yaks yaks", "we saw yaks"), ("we saw yaks newts", "we saw yaks newts")]:
        clauses = trained.split(read_markup(f"{text} and they ran").tokens)
        assert [said(clause.tokens) for clause in clauses] == [first, "they ran"]


def test_nothing_to_train_on():
    with pytest.raises(CallframeError, match="no labelled speech"):
        train_clausifier([read_markup("<cough>")])


@pytest.fixture
def pizzeria(tmp_path):
    folder = Folder(tmp_path, "en")
    folder.spoken.mkdir()
    (folder.spoken / "entities.jsgf").write_text("public <topping> = <db.topping>;")
    (folder.spoken / "examples.jsgf").write_text(
        "public <order(pizza)> = (i want | can i get) a [large] pizza with <entities.topping> [please];"
    )
    return Lexicon(folder, {"topping": [Name(name, name) for name in ("ham", "black olives", "blue cheese")]})


def test_another_domain_learns_a_new_editing_term_from_labels(pizzeria, monkeypatch):
    monkeypatch.setattr(building, "GENERATED_COUNT", 3000)
    markups = [
        "a pizza with [ Black Olives, + {E my bad } ham ] /",
        "i want a pizza with [ ham + {E my bad } blue cheese ] please /",
        "can i get a pizza [ with blue cheese + {E my bad } with ham ] /",
    ]
    trained = domain_clausifier(pizzeria, markups)
    assert read(trained, pizzeria, "a pizza with ham my bad black olives") == "a pizza with black olives"
    assert read(trained, pizzeria, "with blue cheese no ham") == "with ham"
    assert set(trained.label(tokenise(pizzeria, "with blue cheese and ham")).roles) == {Role.WORD}


def test_an_unknown_entity_in_the_word_lists_is_reported_with_its_line(pizzeria):
    (pizzeria.folder.spoken / "disfluencies.yaml").write_text("same_kind:\n  - [topping, sauce]\n")
    with pytest.raises(DomainError, match=r"disfluencies.yaml:2: 'sauce' is no public rule"):
        shipped_clausifier(pizzeria)
