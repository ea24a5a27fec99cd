"""Numbers that only look like a column's value. The table and the sentences are model-written."""

from contextlib import closing

import pytest

from tests.tables.conftest import open_line

HOTELS = """Hotel,Address,Price per night,Rooms,Hours,Allergens,May contain
Seaview,400 S. State St.,$60,3,Daily 9-5,milk,nuts
Parkside,12 Elm Rd,$90,20,Daily 9-9,nuts,
Hilltop,3401 W. Foster Ave.,$3,45,Daily 7-3,eggs,
"""


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("hotels"), HOTELS)) as line:
        yield line


@pytest.mark.parametrize("stay", ["three nights", "more than three nights", "three days", "three adults"])
def test_a_count_of_what_is_paid_for_is_no_price(line, stay):
    text = f"how much is the Seaview for {stay}"
    turn = line(text)
    assert turn.act == "confirm" and "three" in turn.reply
    assert line(text, "yes").reply.startswith("Seaview costs 60 dollars per night.")


@pytest.mark.parametrize(
    ("text", "hotels"),
    [
        ("hotels over 70 a night", ["Parkside"]),
        ("which one is at 400 South State Street", ["Seaview"]),
        ("which one is at 400 State Street", ["Seaview"]),
        ("which hotel is at 3401 West Foster Avenue", ["Hilltop"]),
        ("which hotel is at 12 Elm Road", ["Parkside"]),
        ("which hotels are open at 8 pm", ["Parkside"]),
    ],
)
def test_rows(line, text, hotels):
    turn = line(text)
    assert turn.act == "answer" and [row["hotel"] for row in turn.rows] == hotels


def test_each_of_two_rows_is_told_with_its_warnings(line):
    reply = line("is the Seaview or the Hilltop nut free").reply
    assert all(word in reply for word in ("Seaview", "Hilltop", "milk", "eggs", "nuts"))
