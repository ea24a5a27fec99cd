"""Searches in callers' own words, over several turns. The tables and sentences are model-written."""

from itertools import combinations, permutations

import pytest

from callframe.slu import understanding
from callframe.tables.deriving.places import other_names
from callframe.tables.deriving.vocabulary import read_vocabulary
from tests.tables.conftest import open_line

DINERS = """Restaurant,City,Cuisine,Phone,Dogs allowed,Tables
Thai Restaurant Lotus,Chicago,Thai,555-010-0001,yes,4
Bangkok Corner,Chicago,Thai,555-010-0002,no,6
Kyoto House,Chicago,Japanese,555-010-0003,no,8
Good Health,Los Angeles,Japanese,555-010-0004,yes,3
Marconi Pasta,Los Angeles,Italian,555-010-0005,yes,9
Trattoria A1,Los Angeles,Italian,555-010-0006,no,1
Chicago Grill,Portland,American,555-010-0007,yes,5
Zuni,Seattle,American,555-010-0008,no,7
"""
LOTUS, BANGKOK, KYOTO, HEALTH, MARCONI, TRATTORIA, GRILL, ZUNI = (
    line.partition(",")[0] for line in DINERS.splitlines()[1:]
)
VANS = "Class,From,To,Pickup date,Return date\n" + "".join(
    f"{sort},{start},{end},2027-03-0{first},2027-03-0{last}\n"
    for sort in ("Economy", "Premium")
    for start, end in permutations(["Leeds", "York", "Hull"], 2)
    for first, last in combinations(range(2, 6), 2)
)


def typed_line(scratch, content):
    with (
        pytest.MonkeyPatch.context() as patch
    ):  # typed words need no confidence model, which is slow to train
        patch.setattr(understanding, "default_confidence", lambda parser: None)
        line = open_line(scratch, content)
    yield line
    line.close()


@pytest.fixture(scope="module")
def diners(tmp_path_factory):
    yield from typed_line(tmp_path_factory.mktemp("diners"), DINERS)


@pytest.fixture(scope="module")
def vans(tmp_path_factory):
    yield from typed_line(tmp_path_factory.mktemp("vans"), VANS)


@pytest.mark.parametrize(
    ("said", "names"),
    [
        # A whole value beats the words of a name.
        (["I want a Thai restaurant"], {LOTUS, BANGKOK}),
        (["restaurants in Chicago"], {LOTUS, BANGKOK, KYOTO}),
        (["I want a 1 table restaurant"], {TRATTORIA}),
        (["tell me about Marconi"], {MARCONI}),
        (["what is the phone number of Health"], {HEALTH}),
        (["the Chicago Grill"], {GRILL}),
        # Conditions build up, until a whole new question.
        (["I need a restaurant in Chicago", "I would like a Japanese restaurant"], {KYOTO}),
        (
            ["find me a restaurant in Chicago", "are there any Thai restaurants", "it should allow dogs"],
            {LOTUS},
        ),
        (["restaurants in Chicago with pelicans", "I want a Thai restaurant"], {LOTUS, BANGKOK}),
        (["restaurants in Chicago", "which restaurants are Japanese"], {KYOTO}),
        (["Thai restaurants in Chicago", "which restaurants are Japanese"], {KYOTO, HEALTH}),
        (["restaurants in Chicago", "are there any Italian restaurants"], {MARCONI, TRATTORIA}),
        (["restaurants in Chicago", "I want an Italian restaurant"], set()),
        # Other names for towns.
        (["Italian restaurants in LA"], {MARCONI, TRATTORIA}),
        (["Japanese restaurants near LAX"], {HEALTH}),
        (["Japanese restaurants in Chi-town"], {KYOTO}),
        (["restaurants in Portland, OR that allow dogs"], {GRILL}),
        (["restaurants in Portland or Seattle"], {GRILL, ZUNI}),
    ],
)
def test_rows(diners, said, names):
    turn = diners(*said)
    assert (turn.act, {row["restaurant"] for row in turn.rows}) == ("answer", names)


@pytest.mark.parametrize(
    ("said", "names"),
    [
        (["I want sushi in Chicago"], {KYOTO}),
        (["I want some pasta"], {MARCONI, TRATTORIA}),
        (["I want sushi", "in Los Angeles"], {HEALTH}),
        (["Thai restaurants for puppies"], {LOTUS}),
    ],
)
def test_a_guess_is_put_to_the_caller_until_it_gets_a_yes(diners, said, names):
    guessed, agreed = diners(*said), diners(*said, "yes")
    assert (guessed.act, agreed.act) == ("confirm", "answer")
    assert {row["restaurant"] for row in agreed.rows} == names


def test_a_guess_says_what_it_is_for_and_a_no_drops_it(diners):
    assert diners("I want sushi").reply == (
        'I have no exact match for "sushi". Shall I look up Japanese restaurants?'
    )
    assert len(diners("I want sushi", "no", "restaurants in Chicago").rows) == 3


def test_an_everyday_word_is_not_taken_for_a_name(diners):
    assert {row["restaurant"] for row in diners("for my health I want a Japanese restaurant").rows} == {
        KYOTO,
        HEALTH,
    }


@pytest.mark.parametrize(
    "said",
    [
        ["from Leeds to York, from March 2nd to March 4th"],
        ["I'm leaving Leeds on the 2nd", "York", "until the 4th"],
        ["I'm visiting York", "Leeds", "March 2nd", "March 4th"],
    ],
)
def test_each_value_goes_to_the_end_that_is_open(vans, said):
    found = {(row["from"], row["to"], row["pickup date"], row["return date"]) for row in vans(*said).rows}
    assert found == {("Leeds", "York", "2027-03-02", "2027-03-04")}


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("I don't want anything on March 2nd", {"03", "04"}),
        ("I'm not doing anything on March 2nd", {"02"}),
    ],
)
def test_a_not_denies_a_day_only_in_a_wish(vans, text, days):
    assert {row["pickup date"][-2:] for row in vans(text).rows} == days


def test_a_number_of_people_is_no_value_of_another_column(diners):
    turn = diners("a restaurant in Chicago for 4 people")
    assert (turn.act, len(turn.rows)) == ("confirm", 3)


def test_a_journey_with_no_name_is_called_by_its_ends(vans):
    assert "Hull to York" in vans("premium from Hull to York from March 2nd to March 3rd").reply


@pytest.mark.parametrize(
    ("name", "content", "noun", "expected"),
    [
        ("trains.csv", "Class,Fare\nFirst,9\nFirst,8\nSecond,5", None, "train"),
        ("branches.csv", "Name,Floors\nNorth,1\nSouth,2", "library", "library"),
        ("stock.csv", "Product,Price\nSaw,9\nAxe,8", "models", "model"),
        ("timetable.csv", "Class,Room\nYoga,A\nYoga,B\nSpin,A", None, "class"),
    ],
)
def test_the_noun_for_a_row(make, name, content, noun, expected):
    assert make(content, name, noun=noun)[1].nouns[0] == expected


def test_a_towns_other_names_are_no_other_towns_and_no_plain_words():
    names = other_names(["San Diego", "San Francisco", "Washington", "Seattle"], read_vocabulary("en"))
    assert {"SF", "S F", "SFO", "San Fran", "San Francisco, CA"} <= set(names["San Francisco"])
    assert {"SAN", "SEA", "WAS"}.isdisjoint(name for own in names.values() for name in own)
