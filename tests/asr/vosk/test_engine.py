"""Models of other shapes, made from the test model's parts."""

import shutil
from contextlib import closing, suppress

import numpy as np
import pynini
import pytest
import pywrapfst
from hypothesis import given
from hypothesis import strategies as st

from callframe.asr.language_model.vocabulary import read_vocabulary
from callframe.asr.recogniser import Recogniser
from callframe.asr.vosk.model import find_model
from callframe.errors import CallframeError
from callframe.settings import Settings

QUESTION = "show me the first boat from boston to seattle"


@pytest.fixture
def model(vosk_model, tmp_path):
    """Links, so a test must unlink a file before it writes one."""
    folder = tmp_path / "my model"
    for place, path in find_model(vosk_model).files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).symlink_to(path)
    return folder


@pytest.fixture(scope="module")
def ids(vosk_model):
    return find_model(vosk_model).vocabulary().ids


@pytest.fixture
def hear(ferries, say):
    def hear(folder, speak=say, lexicon=ferries):
        with closing(Recogniser(Settings(model=folder), lexicon, speak)) as recogniser:
            return recogniser.transcribe(*say(QUESTION))[0].text

    return hear


def replace(path, content):
    path.unlink(missing_ok=True)
    path.write_bytes(content)


def word_loop(labels):
    loop = pynini.Fst()
    loop.set_start(loop.add_state()).set_final(0)
    for label in labels:
        loop.add_arc(0, pynini.Arc(label, label, 3, 0))
    return loop.arcsort()


def write_word_list(model, ids):
    replace(model / "graph/words.txt", "".join(f"{word} {label}\n" for word, label in ids.items()).encode())


def must_not_speak(text):
    pytest.fail("the check ran when it should not")


def test_the_first_start_names_lacking_words_and_later_ones_are_quiet(model, hear, notes):
    before = sorted(model.rglob("*"))
    assert hear(model) == QUESTION
    (line,) = notes()
    assert "lacks these words: quixhaven" in line
    assert "zorbville" not in line
    assert hear(model, must_not_speak) == QUESTION
    assert notes() == []
    assert sorted(model.rglob("*")) == before


def test_a_graph_that_fails_its_check_is_not_used(model, hear, notes):
    assert "boston" in hear(model, lambda text: (np.zeros(8000, np.int16), 8000))
    notes()
    assert "boston" in hear(model, must_not_speak)
    (line,) = notes()
    assert "failed its check" in line


def test_the_check_forgives_a_wrong_word_and_waits_for_a_voice(model, hear, say, notes):
    def no_voice(text):
        raise CallframeError("no voice")

    assert hear(model, no_voice) == QUESTION
    assert "unchecked: no voice" in notes()[-1]
    spoken = []
    assert hear(model, lambda text: spoken.append(text) or say(text.replace("boat", "giraffe"))) == QUESTION
    assert (len(spoken), notes()) == (1, [])


def test_a_word_list_with_no_unknown_word_rescorers_and_another_rate(model, ids, hear, notes):
    known = {word: label for word, label in ids.items() if word != "[unk]" and len(word) < 9}
    write_word_list(model, {"<eps>": 0} | known)
    replace(model / "graph/Gr.fst", word_loop([ids["yes"]]).write_to_string())
    (model / "rescore").mkdir()
    replace(model / "rescore/G.carpa", b"fits only the model's own graph")
    features = (model / "conf/mfcc.conf").read_text()
    replace(model / "conf/mfcc.conf", f"{features}\n--sample-frequency=32000 # hertz\n".encode())
    assert find_model(model).rate == 32000
    assert hear(model) == QUESTION
    assert not any("check" in line for line in notes())


def test_the_old_flat_layout(model, hear):
    for part in ("am", "conf", "graph"):
        for path in (model / part).rglob("*.*"):
            path.rename(model / path.name)
        shutil.rmtree(model / part)
    (model / "model.conf").unlink()
    assert hear(model) == QUESTION


def test_a_fixed_graph_works_without_the_domain_model(model, ids, hear):
    lookahead = (model / "graph/HCLr.fst").read_bytes()
    inner = pywrapfst.Fst.read_from_string(lookahead[lookahead.index(lookahead[:4], 4) :])
    sounds = pynini.Fst.from_pywrapfst(pywrapfst.convert(inner, "vector"))
    graph = pynini.compose(sounds, word_loop({ids[word] for word in QUESTION.split()}))
    marks = (model / "graph/disambig_tid.int").read_text().split()
    graph.relabel_pairs(ipairs=[(int(mark), 0) for mark in marks]).write(str(model / "graph/HCLG.fst"))
    write_word_list(model, {"<eps>": 0} | ids)
    for name in ("Gr.fst", "HCLr.fst"):
        (model / "graph" / name).unlink()
    assert hear(model, must_not_speak) == QUESTION


def test_a_domain_with_no_examples_keeps_the_general_model(model, hear, make_lexicon, notes):
    assert "boston" in hear(model, must_not_speak, make_lexicon(examples=None))
    assert any("examples.jsgf" in line for line in notes())


@pytest.mark.parametrize(
    ("place", "content", "cause"),
    [
        ("am/final.mdl", None, "is not a Vosk model: it has no am/final.mdl"),
        ("graph/Gr.fst", None, "is not a Vosk model: it has no graph/Gr.fst"),
        ("graph/Gr.fst", b"not a graph", "not an OpenFst file"),
        ("am/final.mdl", b"not a network", "cannot load the Vosk model .*my model: ERROR"),
    ],
)
def test_a_broken_model_is_one_line_and_no_fallback(model, hear, notes, place, content, cause):
    (model / place).unlink()
    if content:
        replace(model / place, content)
    with pytest.raises(CallframeError, match=f"^.*{cause}.*$"):
        hear(model)
    assert not any("ERROR" in line or "Whisper is listening" in line for line in notes())


def test_a_missing_model_and_a_zip(hear, tmp_path):
    with pytest.raises(CallframeError, match="no such folder"):
        hear(tmp_path / "model.zip")
    (tmp_path / "model.zip").touch()
    with pytest.raises(CallframeError, match="unpack it"):
        hear(tmp_path / "model.zip")


def test_the_vocabulary_has_the_general_models_probabilities(vosk_model):
    costs = find_model(vosk_model).vocabulary().costs
    assert costs["the"] < costs["water"] < costs["umbrella"]
    assert 0.7 < np.exp(-np.array(list(costs.values()))).sum() <= 1


def test_a_damaged_graph_is_read_or_refused(tmp_path):
    symbols = pynini.SymbolTable()
    for word in ("<eps>", "yes", "no"):
        symbols.add_symbol(word)
    plain = word_loop([1, 2] * 9).set_output_symbols(symbols).write_to_string()
    whole = plain.replace(b"\x06\0\0\0vector", b"\x05\0\0\0ngram")

    @given(st.dictionaries(st.integers(0, 200), st.integers(0, 255), max_size=4), st.integers(0, len(whole)))
    def check(changes, length):
        replace(tmp_path / "Gr.fst", bytes(changes.get(at, byte) for at, byte in enumerate(whole[:length])))
        with suppress(CallframeError):
            assert len(read_vocabulary(tmp_path / "Gr.fst", tmp_path / "words.txt").ids) <= 3

    check()
