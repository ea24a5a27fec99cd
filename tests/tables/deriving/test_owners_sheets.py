"""Headers and cells as owners write them, asked as callers ask. The table and sentences are model-written."""

from contextlib import closing

import pytest

from tests.tables.conftest import open_line

SERVICES = """Service,Animal,Price (weekday),Price (weekend),Appointment needed?,GF?,Miles to town,Ages,Notes
Nail trim,All,$18,$25,No,N,1,All ages,Bring a towel
Spay,Dog,$380,$400,Yes,N,2,1-8,
Spay,Cat,$220,$260,Yes,N,2,1-8,
Vaccination,Dog,$85,$95,Yes,Y,0.5,Under 3,Bring a towel
Massage table,Rabbit,$30,$35,No,N,4,9+,
"""


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("services"), SERVICES)) as line:
        yield line


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("do I need an appointment for a nail trim", "No. Nail trim does not need an appointment."),
        ("is the vaccination gluten free", "Yes. Vaccination is gluten free."),
        ("what is the weekend price of a nail trim", "The weekend price for Nail trim is $25."),
        ("how far is the vaccination from town", "Vaccination is 0.5 miles from the town."),
        ("what is the weekday price to get a cat spayed", "The weekday price for Spay is $220."),
        ("what is the weekday price to spay a dog|and a cat", "The weekday price for Spay is $220."),
    ],
)
def test_replies(line, said, reply):
    turn = line(*said.split("|"))
    assert (turn.act, turn.shown) == ("answer", reply)


def test_an_allergen_is_never_guessed_at(line):
    assert "no exact match" not in line("is anything wheat free or dairy free").reply


@pytest.mark.parametrize(
    ("text", "services"),
    [
        ("what do you have for cats", ["Nail trim", "Spay"]),
        ("what can I get without an appointment", ["Nail trim", "Massage table"]),
        ("which services are gluten free", ["Vaccination"]),
        ("what is there for a nine year old", ["Nail trim", "Massage table"]),
        ("services for age 3", ["Nail trim", "Spay", "Spay"]),
        ("services for ages over 8", ["Nail trim", "Massage table"]),
        ("I need a table for a rabbit", ["Massage table"]),
    ],
)
def test_rows(line, text, services):
    turn = line(text)
    assert turn.act == "answer" and [row["service"] for row in turn.rows] == services
    assert "can't tell" not in turn.reply


def test_a_filler_after_a_superlative_may_be_a_word_of_a_name(line):
    turn = line("what is your most expensive table", "yes")
    assert [row["service"] for row in turn.rows] == ["Massage table"]
