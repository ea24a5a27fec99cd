import math
from itertools import product

import pynini
import pytest

from callframe.asr.language_model import model
from callframe.asr.language_model.model import LanguageModel
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.asr.vosk import graph

DOMAIN_WORDS = """i would like show me what is the first last boat from to on please boston denver san diego
    séattle miami monday friday day after tomorrow upper deck orange hill"""
OTHER_WORDS = "i'd uh lisbon weather"


@pytest.fixture
def compile_costs(tmp_path, monkeypatch):
    monkeypatch.setattr(model, "SENTENCES", 2000)

    def compile_costs(lexicon, more_words=()):
        words = [*DOMAIN_WORDS.split(), *OTHER_WORDS.split(), *more_words]
        ids = {word: 7 * number for number, word in enumerate(reversed(words), start=1)}
        model = LanguageModel(
            lexicon, AsrVocabulary(ids, dict.fromkeys(ids, 5.0)), {"zorbville": ("orange", "hill")}
        )
        graph.write_graph(model, tmp_path / "Gr.fst")
        fst = pynini.Fst.read(str(tmp_path / "Gr.fst"))
        assert fst.properties(pynini.I_LABEL_SORTED, True) == pynini.I_LABEL_SORTED

        def cost(text):
            paths = pynini.compose(pynini.accep(text, token_type=fst.output_symbols()), fst)
            return float(pynini.shortestdistance(paths, reverse=True)[0]) if paths.num_states() else math.inf

        cost.arcs = sum(fst.num_arcs(state) for state in fst.states())
        return cost

    return compile_costs


def test_likelier_sentences_cost_less_and_none_is_impossible(compile_costs, ferries):
    cost = compile_costs(ferries)
    asked = "show me the first boat from boston to"
    assert (
        cost(f"{asked} denver")
        < cost(f"{asked} lisbon")
        < cost("boat lisbon me to the boston first from show")
    )
    assert cost(f"{asked} denver on monday") < cost(f"{asked} denver on friday")
    assert cost(f"{asked} denver on the day after tomorrow") < cost(f"{asked} denver on monday") + 5
    assert cost(f"{asked} uh denver") == pytest.approx(cost(f"{asked} denver") + graph.PAUSE_COST, abs=3)
    assert cost("upper deck") < cost("deck upper") < math.inf
    assert cost("what is the weather like") < math.inf


def test_the_models_own_spellings_cost_about_what_the_domains_do(compile_costs, ferries):
    cost = compile_costs(ferries)
    plain = cost("i would like the last boat from miami to denver")
    for start, port in [("i'd", "miami"), ("i would", "séattle"), ("i would", "orange hill")]:
        assert cost(f"{start} like the last boat from {port} to denver") == pytest.approx(plain, abs=1)


def test_a_long_list_of_names_is_all_there_but_not_copied_for_every_history(
    compile_costs, make_lexicon, monkeypatch
):
    monkeypatch.setattr(graph, "MAX_CLASS_ARCS", 10_000)
    names = ["".join(letters) for letters in product("bdkz", "aeiou", "lmnprstvxz", "aeiou", "bdkz")]
    examples = f"public <go> = ({' | '.join(DOMAIN_WORDS.split()[:12])}) <entities.port>;"
    cost = compile_costs(make_lexicon(ports=names, examples=examples), names)
    assert max(cost(f"from {name}") for name in names[::97]) < 14
    assert cost.arcs < 5 * len(names)
