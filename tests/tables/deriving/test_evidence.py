"""No yes or no comes from a cell that does not say. The tables and sentences are model-written."""

import re
from contextlib import closing

import pytest

from tests.tables.conftest import open_line

DELI = """Dish,Price,Allergens,May contain,Dietary,Halal,Contains alcohol
Pea Broth,4,none,none,"vegan, gluten free",yes,no
Leek Bake,6,celery,,vegan,,no
Pad Thai,9,"peanuts, soy",,vegan,yes,yes
Pecan Slice,5,"Nuts, eggs",,vegetarian,yes,
Rocky Road,3,"may contain nuts, soy",,vegetarian,no,no
Daily Roast,12,check with the kitchen,,,,
Bean Chilli,,,,vegan,yes,no
Rarebit,7,"dairy, wheat",,vegetarian,yes,yes
Pasta Verde,8,"gluten, pesto",,vegetarian,yes,no
Rice Bowl,8,soy,nuts,vegan,yes,no
Omelette,6,"contains egg, milk",,"vegetarian, gluten free",yes,no
"""
BAKERY = """Cake,Price,Peanuts,Tree nuts,Egg,Gluten free,Description
Fudge Square,3,yes,no,no,no,Rich and dark with a soft middle
Flapjack,2,no,no,no,yes,Chewy bar baked with golden syrup
Rock Bun,2,no,no,no,,"Made by hand each day, may contain nuts"
Scone,4,no,no,yes,no,Served warm with jam on the side
Macaroon,5,,yes,,yes,A light and chewy bite with cherry
"""


@pytest.fixture(scope="module")
def deli(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("deli"), DELI)) as line:
        yield line


@pytest.fixture(scope="module")
def bakery(tmp_path_factory):
    with closing(open_line(tmp_path_factory.mktemp("bakery"), BAKERY)) as line:
        yield line


def verdict(turn):
    found = re.match(r"(Yes|No)\.", turn.reply)
    return found and found[1]


@pytest.mark.parametrize(
    ("said", "answer", "told"),
    [
        (["is the leek bake nut free"], "Yes", "celery"),
        (["is the pea broth free of gluten"], "Yes", "none"),
        (["is the pecan slice nut free"], "No", "Nuts"),
        (["does the pecan slice contain nuts"], "Yes", "Nuts"),
        (["does the omelette have eggs"], "Yes", "egg"),
        (["is the rocky road nut free"], None, "may contain nuts"),
        (["does the rocky road contain nuts"], None, "may contain nuts"),
        (["does the rocky road contain soy"], None, "may contain soy"),
        (["is the road free of milk"], None, "may contain nuts"),
        (["is the daily roast nut free"], None, "check with the kitchen"),
        (["does the chilli contain gluten"], None, "I don't know the allergens"),
        (["does the pad thai contain nuts"], None, "peanuts"),
        (["is the rarebit gluten free"], None, "vegetarian"),
        (["is there milk in the rarebit"], None, "dairy"),
        (["is the pasta verde nut free"], None, "pesto"),
        (["is the rice bowl nut free"], None, "may contain, my list says: nuts"),
        (["what allergens does the rice bowl have"], None, "may contain, my list says: nuts"),
        (["is the leek bake sesame free"], None, "celery"),
        (["how much is the rocky road", "is it nut free"], None, "may contain nuts"),
        (["dishes under 5", "is the second one nut free"], None, "may contain nuts"),
        (["is the leek bake halal"], None, "I don't know"),
        (["is the bean chilli under 5 dollars"], None, "I don't know the price"),
        (["is the daily roast vegan"], None, "I don't know"),
        (["is the rarebit alcohol free"], "No", "does contain alcohol"),
        (["is the pecan slice alcohol free"], None, "I don't know"),
    ],
)
def test_a_yes_or_no_needs_a_cell_that_says_so(deli, said, answer, told):
    turn = deli(*said)
    assert (verdict(turn), turn.act) == (answer, "answer")
    assert told in turn.reply


@pytest.mark.parametrize(
    ("text", "dishes"),
    [
        ("nut free dishes", {"Pea Broth", "Leek Bake", "Rarebit", "Omelette"}),
        ("I am allergic to peanuts", {"Pea Broth", "Leek Bake", "Rarebit", "Omelette"}),
        ("dishes for someone with a nut allergy", {"Pea Broth", "Leek Bake", "Rarebit", "Omelette"}),
        ("milk and nut free dishes", {"Pea Broth", "Leek Bake"}),
        ("anything without lactose", {"Pea Broth", "Leek Bake", "Pad Thai", "Pecan Slice", "Rice Bowl"}),
        ("gluten free dishes", {"Pea Broth", "Omelette"}),
        ("dishes with no allergens", {"Pea Broth"}),
        ("which dishes have nuts", {"Pecan Slice"}),
        ("dishes that are not halal", {"Rocky Road"}),
        ("which dishes are free", set()),
    ],
)
def test_a_search_gives_only_what_is_certain_and_says_so(deli, text, dishes):
    turn = deli(text)
    assert {row["dish"] for row in turn.rows} == dishes
    assert "I can't tell for" in turn.reply and "there are no" not in turn.reply.lower()


def test_doubt_is_counted_and_comes_before_the_question(deli):
    assert deli("how many dishes are nut free").reply.endswith("I can't tell for 6 others.")
    assert deli("dishes without lactose").reply.endswith("others. Would you like to hear more?")
    assert "For Pad Thai, under allergens, my list says: peanuts" in deli("dishes with nuts").reply


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("is the scone egg free", "No"),
        ("is the flapjack egg free", "Yes"),
        ("does the flapjack contain gluten", "No"),
        ("does the scone contain gluten", "Yes"),
        ("is the macaroon egg free", None),
        ("is the fudge square nut free", None),
        ("is the rock bun nut free", None),
        ("does the flapjack have jam", None),
    ],
)
def test_a_column_for_each_allergen(bakery, text, answer):
    assert verdict(bakery(text)) == answer


@pytest.mark.parametrize(
    ("text", "cakes"),
    [
        ("nut free cakes", {"Flapjack", "Scone"}),
        ("egg and nut free cakes", {"Flapjack"}),
        ("egg and gluten free cakes", {"Flapjack"}),
        ("cakes without jam", set()),
        ("cakes that are egg free or over 4 dollars", {"Fudge Square", "Flapjack", "Rock Bun", "Macaroon"}),
    ],
)
def test_searches_of_such_columns(bakery, text, cakes):
    assert {row["cake"] for row in bakery(text).rows} == cakes
