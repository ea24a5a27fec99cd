"""The flights domain in French: it has all that English has, and a French speech model can spell it."""

import math
import re
from contextlib import closing
from datetime import date

import pynini
import pytest
import yaml

from callframe.agent import Agent, open_lexicon
from callframe.asr.language_model.model import LanguageModel
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.asr.vosk.graph import write_graph
from callframe.dialog.context.state import Context
from callframe.domain.folder import SHIPPED
from callframe.nbest import Hypothesis
from callframe.settings import Settings

FOLDERS = ["common", "flights"]
# The lines that `callframe new` writes are English.
ENGLISH_ONLY = {"tables.jsgf", "departments.yaml", "identity.yaml"}
OWN_PARTS = {"phrasing.jsgf"}  # only the language's own examples use them
ENGLISH_NUMBER_PARTS = {
    "mixed",
    "nought",
    "rounded",
    "scale",
    "share",
    "tens_and_unit",
    "third_to_ninth",
    "ordinal_unit",
    "ordinal_teen",
    "ordinal_under_100",
}
FOR_TABLES = ("one_answer", "answer_in_doubt", "rows_in_doubt", "as_listed")  # which are in English only
# Keys below these are words of the language, not names that the engine or the frames use.
OWN_WORDS = ("normalise.yaml", "dictation.yaml", "contacts.yaml", "cues.jsgf")
FREE_KEYS = {
    "pronounce",
    "whisper_writes",
    "sounds_like",
    "contractions",
    "synonyms",
    "readings",
    "lists",
    "variants",
    "tables",
    "examples",
}

TWINS = {
    "un vol d'Atlanta à Saint-Louis le 1er mai après 17h30": (
        "a flight from Atlanta to Saint Louis on May 1st after 5:30 pm"
    ),
    "le vol le moins cher de La Nouvelle-Orléans à Philadelphie": (
        "the cheapest flight from New Orleans to Philadelphia"
    ),
    "jveux aller de montreal a toronto demain aprem": "Montreal to Toronto tomorrow afternoon",
    "vous n'auriez pas un vol de Boston à Denver avec une escale": "Boston to Denver with one stop",
    "Boston Denver avec une escale à Chicago, sauf Delta": "Boston to Denver via Chicago, not on Delta",
    "de l'aéroport de La Guardia à SFO": "from La Guardia airport to SFO",
    "les tarifs pour Boston-Denver à moins de deux cent septante dollars": (
        "fares from Boston to Denver under 270 dollars"
    ),
    "le vol Delta 323": "Delta flight 323",
    "arriver à Denver le plus tôt depuis Boston": "the earliest arriving flight from Boston to Denver",
    "le vol de Boston à Denver dure combien de temps": "how long is the flight from Boston to Denver",
    "les deux vols les moins chers de Boston à Denver": "the two cheapest flights from Boston to Denver",
    "est-ce que Delta ou United vole de Boston à Denver": "does Delta or United fly from Boston to Denver",
    "où s'arrête le vol Delta 378": "how many stops does Delta flight 378 make",
    "quels sont les aéroports de Floride": "which airports are in Florida",
    "combien de sièges dans le 737": "how many seats does a 737 have",
}


@pytest.fixture(scope="module")
def french():
    with closing(Agent(Settings(language="fr", today=date(2027, 3, 1)))) as agent:
        yield agent


def names_in(path):
    """A grammar's public rules, or the paths of a YAML file's keys."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".jsgf":
        return set() if path.name in OWN_PARTS else set(re.findall(r"^public <(.+?)>", text, re.MULTILINE))
    return set(keys_of(yaml.safe_load(text), 3 if path.name == "wording.yaml" else 2))


def keys_of(node, depth):
    for key, inner in node.items() if depth and isinstance(node, dict) else ():
        name = str(key).partition("(")[0] if isinstance(inner, str) and depth > 1 else str(key)
        yield (name,)
        below = 1 if key == "tables" else 0 if key in FREE_KEYS else depth - 1
        yield from ((name, *more) for more in keys_of(inner, below))


@pytest.mark.parametrize("folder", FOLDERS)
def test_french_has_every_file_rule_phrase_and_word_list_of_english(folder):
    english, french = SHIPPED / folder / "en", SHIPPED / folder / "fr"
    files = [path.relative_to(english) for path in english.rglob("*.*") if path.name not in ENGLISH_ONLY]
    assert [file for file in files if not (french / file).is_file()] == []
    lacking = {
        (file.name, name)
        for file in files
        if file.suffix in (".jsgf", ".yaml") and file.name not in OWN_WORDS
        for name in names_in(english / file) - names_in(french / file) - ENGLISH_NUMBER_PARTS
    }
    assert lacking - {("wording.yaml", ("phrases", name)) for name in FOR_TABLES} == set()


def test_french_has_every_concept_of_english(french, flights):
    assert set(flights.lexicon.entities) <= set(french.lexicon.entities)
    assert set(flights.lexicon.cues) <= set(french.lexicon.cues)


@pytest.mark.parametrize("text", TWINS)
def test_twins_get_the_same_rows(french, flights, text):
    turns = [
        agent.respond(Context(), [Hypothesis(said)])[1]
        for agent, said in ((french, text), (flights, TWINS[text]))
    ]
    assert turns[0].act != "confirm"
    assert (turns[0].intents, turns[0].rows) == (turns[1].intents, turns[1].rows)
    assert turns[0].rows


@pytest.mark.parametrize(
    ("sentence", "slot"),
    [
        ("les vols de {} demain", "origin"),
        ("je veux aller à {} la semaine prochaine", "destination"),
        ("les vols avec une escale à {}", "via"),
        ("un taxi à {}", "city"),
    ],
)
def test_every_city_is_understood_as_the_line_says_it(french, sentence, slot):
    """Small words such as "à" and "la" must not join with the start of a name."""
    _, turn = french.respond(Context(), [Hypothesis("la liste des villes")])
    assert len(turn.rows) > 50
    say = yaml.safe_load((french.lexicon.folder.spoken / "names.yaml").read_bytes())["names"]["city"]["say"]
    for city in (row["city_name"] for row in turn.rows):
        said = say.get(city, city)
        (frame,) = french.explain(Context(), sentence.format(said)).frames
        assert [fill.value for fill in frame.fills if fill.slot == slot] == [city]
        assert not frame.leftovers


def test_an_unknown_word_after_a_small_preposition_is_not_taken_for_a_place(french):
    context, _ = french.respond(Context(), [Hypothesis("de Boston à Denver")])
    _, turn = french.respond(context, [Hypothesis("demain, pour une histoire de plomberie")])
    assert turn.act == "confirm"
    assert "de Boston à Denver demain" in turn.reply


def test_the_speech_graph_takes_words_as_a_french_model_spells_them(tmp_path, monkeypatch):
    """The made-up model has accents, hyphens and elisions, and none of their normalised forms."""
    monkeypatch.setattr("callframe.asr.language_model.model.SENTENCES", 3000)
    words = """je voudrais j'aimerais un vol de d' l' à atlanta montréal détroit nouvelle-orléans
        l'aéroport logan après-demain l'après-midi vers dix-sept heures trente est-ce qu'il y a
        s'il vous plaît euh pomme chaise""".split()  # noqa: SIM905
    ids = {word: label for label, word in enumerate(words, start=1)}
    model = LanguageModel(
        open_lexicon(Settings(language="fr")), AsrVocabulary(ids, dict.fromkeys(ids, 5.0)), {}
    )
    write_graph(model, tmp_path / "Gr.fst")
    graph = pynini.Fst.read(str(tmp_path / "Gr.fst"))

    def cost(text):
        paths = pynini.compose(pynini.accep(text, token_type=graph.output_symbols()), graph)
        return float(pynini.shortestdistance(paths, reverse=True)[0]) if paths.num_states() else math.inf

    assert model.spellings.pauses == ["euh"]
    for sentence in [
        "j'aimerais un vol d' atlanta à montréal après-demain vers dix-sept heures trente",
        "est-ce qu'il y a un vol de détroit à nouvelle-orléans l'après-midi s'il vous plaît",
        "je voudrais un vol de l'aéroport logan à détroit",
    ]:
        assert cost(sentence) + 15 < cost(" ".join(sorted(sentence.split()))) < math.inf
