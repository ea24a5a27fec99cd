"""A price list with rough prices and goods that cannot be had. The table and sentences are model-written."""

from contextlib import closing

import pytest

from callframe.tables.reading.numbers import is_inexact
from tests.tables.conftest import open_line

PLANTS = """Product,Price per tray,Stock,Reorder level,Discontinued,Delivery,Occasion,Min order,Rebate,\
Min age,Max weight (kg)
Red Roses,$30,5,10,no,yes,"anniversary, birthday",2,$5,12,10
White Lilies,from $110,8,2,no,yes,"sympathy, wedding",1,,16,20
Tulips,$12,9,4,yes,no,birthday,1,,18,5
Orchids,call for price,3,1,no,no,wedding,1,,18,30
Daisies,$9,0,5,no,yes,birthday,3,$1,18,5
X-Large Ferns,$20+,4,1,no,no,birthday,1,,18,5
"""


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("plants"), PLANTS)) as line:
        yield line


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("how much are the white lilies", "White Lilies costs from $110 per tray."),
        ("how much are the x-large ferns", "X-Large Ferns costs $20+ per tray."),
        ("how much are orchids", "For Orchids, under price per tray, my list says: call for price."),
        (
            "are the white lilies under 200 dollars",
            "For White Lilies, under price per tray, my list says: from $110.",
        ),
        ("are tulips still available", "Tulips has 9 in stock and is discontinued."),
        ("are the red roses still available", "Yes. Red Roses has 5 in stock."),
        ("what is the weight limit of the orchids", "Orchids carries up to 30 kilograms."),
        ("are the red roses for a 14 year old", "Yes. Red Roses is for ages 12 and up."),
        ("what is the minimum order for daisies", "The minimum order for Daisies is 3."),
    ],
)
def test_replies(line, said, reply):
    turn = line(said)
    assert (turn.act, turn.shown) == ("answer", reply)


def test_a_list_says_what_cannot_be_had(line):
    shown = line("what do you have for a birthday").shown
    assert "Tulips, for $12 per tray, which is discontinued" in shown
    assert "Daisies, for $9 per tray, out of stock" in shown


def test_a_ranking_owns_up_to_the_rows_with_no_exact_figure(line):
    turn = line("what is the most expensive product")
    assert [row["product"] for row in turn.rows] == ["Red Roses"]
    assert turn.shown.endswith("I can't tell for three others.")


@pytest.mark.parametrize(
    ("said", "count"),
    [
        ("products with delivery under 20 dollars", 1),
        ("products with delivery under 20 dollars|take the price off", 3),
        ("products with delivery under 20 dollars|the price doesn't matter", 3),
        ("products with delivery under 20 dollars|any price", 3),
        ("which products have a rebate", 2),
        ("what can a 16 year old buy", 2),
        ("products for 15 kilos", 2),
    ],
)
def test_rows(line, said, count):
    turn = line(*said.split("|"))
    assert (turn.act, len(turn.rows)) == ("answer", count)


@pytest.mark.parametrize(
    "said",
    [
        "which products are below their reorder level",
        "how many products have less stock than the reorder level",
        "which products are cheaper than average",
        "how much is delivery",
        "what is the delivery fee",
    ],
)
def test_what_the_cells_do_not_answer_is_declined(line, said):
    turn = line(said)
    assert (turn.act, turn.rules[-1]) == ("reject", "beyond")


@pytest.mark.parametrize(
    "said",
    ["how much would three trays of red roses be", "I want the roses 4", "I need products for a funeral"],
)
def test_a_part_of_the_request_is_not_lost(line, said):
    assert line(said).act in ("confirm", "reject")


def test_only_a_whole_cell_is_a_rough_figure():
    assert all(map(is_inexact, ["From £9.50", "$40 - $60", "1-2 hrs", "POA", "starting at $5", "$5 and up"]))
    assert not any(map(is_inexact, ["$110", "-5", "18+", "ask Bob, who owes us", "2027-03-01"]))


def test_a_whole_question_drops_what_awaits_a_yes(line):
    assert line("I want the roses 4", "what is the cheapest product").rows[0]["product"] == "Daisies"
