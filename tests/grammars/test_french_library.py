"""French numbers, times, dates and elision, in the common library."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from callframe.domain.folder import Folder
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.slu.dates.resolution import resolve_dates
from callframe.slu.masking import masked
from callframe.slu.times import read_periods, resolve_times
from callframe.slu.values import ImpossibleValue
from callframe.tts.respelling import Respeller

RULES = """
    dates.date dates.numeric_date times.time money.money money.price_range durations.duration numbers.number
    numbers.ordinal numbers.decimal digits.digits digits.phone digits.card digits.account spelling.code
""".split()  # noqa: SIM905
MONDAY = date(2027, 3, 1)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    root = tmp_path_factory.mktemp("french")
    (root / "fr").mkdir()
    rules = "".join(f"public <{rule.split('.')[1]}> = <{rule}>;\n" for rule in RULES)
    (root / "fr" / "entities.jsgf").write_text(rules)
    return Lexicon(Folder(root, "fr"), {})


def value(library, rule, text):
    (span,) = library.spans(library.words(text))
    return span.meanings[rule]


def window(library, *texts):
    mentions = [value(library, "time", text) for text in texts]
    (found,) = resolve_times(mentions, read_periods(library.folder))
    return found["from"], found["to"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d'Atlanta", "de atlanta"),
        ("d’Orlando", "de orlando"),
        ("l' après-midi", "le apres midi"),
        ("Qu'est-ce qu'il y a ?", "que est ce que il y a"),
        ("s'il s'arrête", "si il se arrete"),
        ("jusqu'à aujourd'hui", "jusque a aujourd'hui"),
        ("quelqu'un, O'Hare", "quelqu'un o'hare"),
        ("jaimerais, euh, jusqu a", "je aimerais jusque a"),
        ("le 20, un vol", "le vingt | un vol"),
    ],
)
def test_words(library, text, words):
    assert " ".join(library.words(text)) == words


@given(st.text("0123456789 h:/.,-'’$€dlsqué", max_size=30))
def test_any_typing_becomes_words_without_digits(library, text):
    assert not any(char.isdigit() for word in library.words(text) for char in word)


@given(st.integers(0, 2000) | st.integers(0, 999_999_999))
def test_every_number_is_read_back(library, number):
    assert value(library, "number", num2words(number, lang="fr")) == number


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("number", "soixante-dix", 70),
        ("number", "soixante et onze", 71),
        ("number", "quatre-vingts", 80),
        ("number", "quatre-vingt-dix-sept", 97),
        ("number", "septante-cinq", 75),
        ("number", "huitante et un", 81),
        ("number", "nonante-neuf", 99),
        ("number", "onze cent soixante-huit", 1168),
        ("number", "onze soixante-huit", 1168),
        ("number", "deux neuf six", 296),
        ("ordinal", "21e", 21),
        ("decimal", "3,05", 3.05),
        ("money", "1 200,50 $", 1200.5),
        ("money", "deux cents piastres", 200),
        ("price_range", "entre 200 et 300 €", {"relation": "between", "amount": 200, "until": 300}),
        ("duration", "2h30", 150),
        ("duration", "une heure et demie", 90),
        ("phone", "zéro six douze quatre-vingt-dix soixante et onze trente", "0612907130"),
        ("phone", "06 12 90 71 30", "0612907130"),
        ("code", "b comme Bernard sept double v i grec", "B7WY"),
        ("numeric_date", "trois six soixante-huit", {"day": 3, "month": 6, "year": 68}),
    ],
)
def test_values(library, rule, text, expected):
    assert value(library, rule, text) == expected


@given(st.integers(5, 23), st.integers(0, 59), st.sampled_from(["{}h{:02}", "{} h {:02}", "{:02}:{:02}"]))
def test_typed_times_are_on_the_24_hour_clock(library, hour, minute, form):
    assert window(library, form.format(hour, minute)) == (100 * hour + minute,) * 2


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["dix-sept heures trente"], (1730, 1730)),
        (["midi et quart"], (1215, 1215)),
        (["midi moins le quart"], (1145, 1145)),
        (["minuit moins dix"], (2350, 2350)),
        (["vingt et une heures"], (2100, 2100)),
        (["après 7 h"], (701, 2359)),
        (["avant six heures"], (0, 559)),
        (["vers trois heures"], (1430, 1530)),
        (["à trois heures du matin"], (300, 300)),
        (["le soir", "vers huit heures"], (1930, 2030)),
        (["entre 7h et 20h"], (700, 2000)),
        (["entre cinq et sept heures du soir"], (1700, 1900)),
        (["8h-10h"], (800, 1000)),
        (["en fin d'après-midi"], (1600, 1800)),
    ],
)
def test_times(library, texts, expected):
    assert window(library, *texts) == expected


def test_a_time_that_does_not_exist_is_refused(library):
    with pytest.raises(ImpossibleValue):
        window(library, "à 25h")


def day(library, text):
    (found,) = resolve_dates([value(library, "date", text)], MONDAY)
    return date.fromisoformat(found["date"])


@given(st.integers(0, 364), st.sampled_from(["%d/%m", "%d/%m/%Y", "%d.%m.%y", "%Y-%m-%d"]))
def test_typed_dates_are_day_first(library, ahead, form):
    wanted = MONDAY + timedelta(ahead)
    assert day(library, wanted.strftime(form)) == wanted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("le 1er mai", "2027-05-01"),
        ("le trente et un août", "2027-08-31"),
        ("après-demain", "2027-03-03"),
        ("jeudi 11", "2027-03-11"),
        ("mardi en huit", "2027-03-09"),
        ("vendredi de la semaine prochaine", "2027-03-12"),
        ("dans deux semaines", "2027-03-15"),
        ("le lundi de Pentecôte", "2027-05-17"),
        ("le Vendredi saint", "2027-03-26"),
        ("la veille de l'Ascension", "2027-05-05"),
        ("le mardi avant le 20 mars", "2027-03-16"),
        ("trois jours après Noël", "2027-12-28"),
    ],
)
def test_dates(library, text, expected):
    assert day(library, text).isoformat() == expected


@given(st.lists(st.integers(11, 99).filter(lambda pair: pair % 10), min_size=8, max_size=8))
def test_a_card_number_read_in_pairs_is_masked(library, pairs):
    said = " ".join(num2words(pair, lang="fr") for pair in pairs)
    assert masked(f"ma carte {said}", library) == "ma carte ****"


@pytest.mark.parametrize(
    "text", ["le vol 1997 à 17h45", "le 27 mars 2027 à 17h45", "entre 197 et 299 dollars"]
)
def test_long_french_numbers_are_no_card(library, text):
    assert masked(text, library) is None


def test_the_voice_says_hours_in_the_feminine(library):
    respell = Respeller(None, read_language(library.folder).pronounce)
    assert respell("le 1er mai, de 1 h 05 à 21 h") == "le premier mai, de une heure 5 à vingt et une heures"
