from contextlib import closing

import numpy as np
import pytest

from callframe.asr.answers import Answers
from callframe.asr.language_model.model import LanguageModel
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.asr.recogniser import Recogniser
from callframe.domain.lexicon import Lexicon
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis
from callframe.settings import Engine, Settings

DIGITS, NAME = Expectation("digits"), Expectation("name")
PORT = Expectation("value", ("port",), commands=("agent",))
CODE = "four zero seven one nine three"


@pytest.fixture(scope="module")
def vosk(vosk_model, ferries, say):
    with closing(Recogniser(Settings(model=vosk_model, engine=Engine.VOSK), ferries, say)) as recogniser:
        yield recogniser


@pytest.mark.parametrize(
    ("text", "expected", "fits"),
    [
        ("from boston please", PORT, True),
        ("lisbon", PORT, True),
        ("agent", PORT, True),
        ("monday", PORT, False),
        ("boston on monday", PORT, False),
        ("it's four oh seven", DIGITS, True),
        ("four fix seven", DIGITS, False),
        ("", DIGITS, False),
        ("s m i t h", NAME, True),
    ],
)
def test_an_answer_or_a_command_fits_and_nothing_more_does(ferries, text, expected, fits):
    assert Answers(ferries).fits(text, expected) is fits


def test_a_code_fits_only_at_its_length(flights):
    answers, code = Answers(flights.lexicon), Expectation("digits", ("reference",), 6)
    assert answers.fits(CODE, code)
    assert not answers.fits(CODE.removesuffix(" three"), code)


@pytest.mark.parametrize(("text", "expected"), [(CODE, DIGITS), ("h, u, r, s, y", NAME)])
def test_an_answer_is_heard_once_it_is_asked_for(vosk, say, text, expected):
    """The ferries' own language model has no digits or letters."""
    words, unasked = text.replace(",", ""), vosk.transcribe(*say(text))
    asked = vosk.transcribe(*say(text), expected)
    assert asked[0].text == words
    assert asked[0].posterior > sum(one.posterior for one in unasked if one.text == words)
    assert [word.text for word in asked[0].words] == words.split()


@pytest.mark.parametrize("expected", [DIGITS, NAME, PORT])
def test_a_change_of_subject_is_still_heard(vosk, say, expected):
    question = "show me the first boat from boston to san diego on monday"
    assert vosk.transcribe(*say(question), expected)[0].text == question


def test_other_sentences_are_not_searched_again(ferries):
    answers = Answers(ferries)
    assert answers.may_be_garbled([Hypothesis("seven fix to zero nine a")], DIGITS)
    assert not answers.may_be_garbled([Hypothesis("oh sorry could you make it business class")], NAME)


def test_a_slow_search_is_left_and_the_first_hypotheses_stand(vosk, say, monkeypatch):
    worker = vosk._engine.worker
    before = worker.pid
    monkeypatch.setattr("callframe.asr.engine.SEARCH_PATIENCE_SECONDS", 0)
    assert vosk.transcribe(*say("h, u, r, s, y"), NAME)
    assert worker.pid == before


def test_a_question_puts_no_words_into_noise(vosk):
    noise = np.random.default_rng(0).normal(0, 300, 16000).astype(np.int16)
    assert vosk.transcribe(noise, 16000, DIGITS) == ()


def test_a_domain_adds_its_own_answers(make_lexicon):
    folder = make_lexicon().folder
    (folder.spoken / "answers.jsgf").write_text("public <digits> = berth one two;")
    said = Lexicon(folder, {"port": [], "vessel": []}).answers(100)["digits"]
    assert ("berth", "one", "two") in said and len(set(said)) > 20


def test_french_has_the_same_kinds_of_answer_in_the_models_own_spelling(make_lexicon, ferries):
    french = make_lexicon("fr")
    assert french.answers(1).keys() == ferries.answers(1).keys()
    words = ["zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"]
    vocabulary = AsrVocabulary({word: label for label, word in enumerate(words, 1)}, {})
    written = LanguageModel(french, vocabulary, {}).answers("digits")
    assert {word for phrase in written for word in phrase.split()} == set(words)
