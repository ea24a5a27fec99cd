import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

TABLE = {
    "number": {
        "zero": 0, "twenty one": 21, "a hundred and five": 105, "twelve hundred": 1200, "a thousand": 1000,
        "nineteen hundred and five": 1905, "seven thirty seven": 737, "twelve ninety one": 1291,
        "one oh two": 102, "two nine six": 296, "twenty one fifty": 2150, "sixty oh four": 6004,
        "three zero zero nine": 3009, "2,500,000": 2_500_000, "two one": None, "oh": None,
    },
    "cardinal": {"ninety nine": 99, "seven thirty seven": None},
    "ordinal": {"first": 1, "23rd": 23, "hundredth": 100, "one hundred and first": 101},
    "decimal": {"four": 4, "four point five": 4.5, "point two five": 0.25, "six and a half": 6.5,
        "4.05": 4.05},
    "digits": {
        "oh seven": "07", "double four": "44", "triple zero nine": "0009", "twenty one forty": "2140",
        "eight hundred": "800", "one hundred twenty three": "123", "five twenty two hundred": "52200",
        "20 1": "201", "007": "007",
    },
    "phone": {
        "five five five oh one double two": "5550122",
        "one eight hundred five five five oh one hundred": "18005550100",
        "area code two oh two five five five zero one nine nine": "2025550199",
        "(202) 555-0120": "2025550120", "five five five twenty one thirty": "5552130",
        "plus four four two oh seven": "+44207", "five": None,
    },
    "card": {"4111 1111 1111 1111": "4111111111111111", "3782 822463 10005": "378282246310005",
        "four one": None},
    "account": {"oh oh four two one": "00421", "g b eight two w e s t one two": "GB82WEST12"},
    "code": {
        "b as in boy seven k": "B7K", "alpha bravo nine": "AB9", "double l four": "LL4", "x ray zulu": "XZ",
        "q for queen twenty one": "Q21", "k oh o": "K0O", "one thousand five hundred b": "1500B",
        "delta": None, "a": None,
    },
    "letters": {"h a double l": "HALL", "m like mary o e": "MOE", "z": "Z"},
    "duration": {
        "forty five minutes": 45, "an hour": 60, "half an hour": 30, "an hour and a half": 90,
        "two and a half hours": 150, "two hours and ten minutes": 130, "a quarter of an hour": 15,
        "120 minutes": 120, "around three hours": 180, "two days": 2880, "a second": None, "a day": None,
    },
    "money": {
        "$200": 200, "932 dollars": 932, "a thousand dollars": 1000, "fifty bucks": 50, "two grand": 2000,
        "$12.50": 12.5, "nine dollars and five cents": 9.05, "fifty cents": 0.5, "a dollar": 1,
        "twelve point five dollars": 12.5, "$1,100": 1100, "two hundred": None,
        "2.5k": 2500, "$1.25k": 1250, "a grand and a half": 1500, "a couple thousand bucks": 2000,
        "half a million dollars": 500_000, "two and a half thousand dollars": 2500,
    },
    "price_range": {
        "around $350": {"relation": "around", "amount": 350},
        "between 200 and 300 dollars": {"relation": "between", "amount": 200, "until": 300},
    },
}  # fmt: skip


@pytest.mark.parametrize(("rule", "text", "expected"), [(r, *row) for r in TABLE for row in TABLE[r].items()])
def test_phrase_has_its_value(value, rule, text, expected):
    assert value(rule, text) == expected


@given(st.integers(0, 2_000) | st.integers(0, 999_999_999), st.booleans())
def test_cardinals_agree_with_num2words(value, number, with_and):
    text = num2words(number).replace(",", "")
    assert value("number", text if with_and else text.replace(" and ", " ")) == number


@given(st.integers(0, 9_999) | st.integers(0, 999_999_999))
def test_a_typed_number_is_itself(value, number):
    assert value("number", f"{number:,}") == number
    assert value("number", str(number)) == number


@given(st.integers(1, 1_000))
def test_ordinals_agree_with_num2words(value, number):
    assert value("ordinal", num2words(number, to="ordinal")) == number


@given(st.integers(1_000, 9_999))
def test_numbers_read_in_pairs_agree_with_num2words(value, number):
    assert value("number", num2words(number, to="year")) == number


@given(st.text("0123456789", min_size=1, max_size=19))
def test_digits_keep_every_digit(value, digits):
    assert value("digits", " ".join(num2words(digit) for digit in digits)) == digits
    assert value("digits", digits) == digits


@given(st.integers(1, 500_000))
def test_money_agrees_with_num2words(value, cents):
    amount = Decimal(cents) / 100
    said = num2words(amount, to="currency", currency="USD").replace(",", "").removesuffix(" zero cents")
    assert value("money", said) == float(amount)
    assert value("money", f"${amount:.2f}") == float(amount)


def test_what_a_rule_generates_it_also_matches(library):
    rng = random.Random(0)
    for rule in library.entities:
        for _ in range(40):
            words = library.sample(rule, rng)
            assert [rule in span.meanings for span in library.spans(words)] == [True], (rule, words)


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("flight two ninety six to denver", "number", ["two ninety six"]),
        ("flight two ninety six to denver", "time", []),
        ("two one way tickets", "number", ["two", "one"]),
        ("flight ten after five p m", "time", ["after five p m"]),
        ("from two to denver", "time", []),
        ("ten to boston", "time", []),
        ("at least one stop", "time", []),
        ("how about two passengers", "time", []),
        ("around three fifty dollars", "time", []),
        ("around two hours", "time", []),
        ("between two hundred and three hundred dollars", "time", []),
        ("is lunch served", "time", []),
        ("the first flight", "date", []),
        ("on monday the first flight", "date", ["monday"]),
        ("wait a second", "date", []),
        ("may i see the second", "date", []),
        ("in july first class", "date", ["in july"]),
        ("in july one way", "date", ["in july"]),
        ("july 20 5pm", "date", ["july twenty"]),
        ("july fifth twenty dollars", "date", ["july fifth"]),
    ],
)
def test_a_match_takes_no_more_than_its_own_words(found, text, rule, words):
    assert [said for said, _ in found(rule, text)] == words


@pytest.mark.parametrize(
    ("text", "amount"),
    [("around three fifty dollars", 350), ("at two hundred and ten bucks", 210), ("at $5", 5)],
)
def test_an_amount_is_no_time_in_a_domain_with_no_price_ranges(times_and_money, text, amount):
    spans = times_and_money.spans(times_and_money.words(text))
    assert [item for span in spans for item in span.meanings.items() if item[0] in ("time", "money")] == [
        ("money", amount)
    ]
