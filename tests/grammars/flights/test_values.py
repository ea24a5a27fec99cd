"""Amounts, days and parties in whole sentences, which are model-written. Today is Monday 1 March 2027."""

import random

import pytest

ROUTE = "flights from Dallas to Atlanta"


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("between four and five hundred", 400, 500),
        ("for three to six hundred bucks", 300, 600),
        ("at two or three hundred dollars", 200, 300),
        ("between sixty and four hundred dollars", 60, 400),
        ("between $3 and $400", 3, 400),
        ("between one and one and a half thousand dollars", 1000, 1500),
        ("that cost between 150 and 450", 150, 450),
        ("for $150-450", 150, 450),
        ("for $900 - $1,000", 900, 1000),
        ("for $1-2k", 1000, 2000),
        ("for 300-450", 300, 450),
    ],
)
def test_a_range_of_prices(ask, text, low, high):
    turn = ask(f"{ROUTE} {text}")
    assert (turn.act, turn.slots["price"]) == ("answer", [{"at_least": low}, {"at_most": high}])


def test_a_bound_on_a_range_takes_its_wider_end(ask):
    assert ask(f"{ROUTE} under four or five hundred").slots["price"] == {"under": 500}
    assert ask(f"{ROUTE} over four or five hundred").slots["price"] == {"over": 400}


def test_two_bounds_share_their_hundreds(ask):
    turn = ask(f"{ROUTE} over three but under five hundred dollars")
    assert turn.slots["price"] == [{"over": 300}, {"under": 500}]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("below a few hundred bucks", "under 300 dollars"),
        ("between one and eight hundred dollars", "at least 100 dollars"),
        ("under 300 euros", "euros"),
        ("april ninth twenty forty", "April 9th at 8:40 PM"),
        ("april twenty three ten a m", "April 23rd at 10 AM"),
        ("in the next two hours", "today"),
    ],
)
def test_words_with_two_readings_are_put_to_the_caller(ask, text, offered):
    turn = ask(f"{ROUTE} {text}")
    assert turn.act == "confirm"
    assert offered in turn.reply


@pytest.mark.parametrize(
    ("text", "day", "start"),
    [
        ("April 9 20:40", "2027-04-09", 2040),
        ("April 9 8:40", "2027-04-09", 840),
        ("april twenty four fifteen p m", "2027-04-20", 1615),
        ("the night before Easter", "2027-03-27", 1800),
    ],
)
def test_a_day_and_its_time(ask, text, day, start):
    slots = ask(f"{ROUTE} {text}").slots
    assert (slots["date"]["date"], slots["depart_time"]["from"]) == (day, start)


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        ([f"{ROUTE} on Tuesday", "Thursday or the next day"], ["04", "05"]),
        ([f"{ROUTE} on March 17th", "the weekend before"], ["13", "14"]),
        ([f"{ROUTE} within three days"], ["01", "02", "03", "04"]),
        ([f"{ROUTE} between now and Wednesday"], ["01", "02", "03"]),
    ],
)
def test_days_of_march(ask, texts, days):
    assert [day["date"].removeprefix("2027-03-") for day in ask(*texts).slots["date"]] == days


def test_a_holiday_with_no_date_is_asked_for(ask):
    turn = ask(f"{ROUTE} on Super Bowl Sunday")
    assert "date" not in turn.slots
    assert "Which day" in turn.reply


@pytest.mark.parametrize(
    ("text", "count"),
    {
        "with my parents": 3, "for the three of us and a baby": 4, "for just me and my son": 2,
        "for four passengers, three adults and a child": 4, "for 2 adults 2 children": 4, "me plus two": 3,
        "for me, my sister and her 2 kids aged 4 and 9": 4, "to see my aunt and my uncle": None,
        "for my family of six": 6, "for me and both my kids": 3, "for me and a child under two": 2,
    }.items(),
)  # fmt: skip
def test_a_party(ask, text, count):
    assert ask(f"{ROUTE} {text}").slots.get("passengers") == count


def test_any_list_of_people_adds_up(ask):
    people = {"my husband": 1, "my son": 1, "my mother": 1, "a baby": 1, "one child": 1, "one infant": 1}
    people |= {"our two kids": 2, "my parents": 2, "two friends": 2, "3 children": 3}
    rng = random.Random(0)
    for _ in range(150):
        party = [*rng.sample(sorted(people), rng.randint(1, 3)), "me"]
        rng.shuffle(party)
        text = f"{ROUTE} for {rng.choice([', ', ' and ']).join(party[:-1])} and {party[-1]}"
        assert ask(text).slots["passengers"] == sum(people.get(member, 1) for member in party), text


@pytest.mark.parametrize(
    "text", ["for me and the kids", "for us and a baby", "for two adults, me and my son"]
)
def test_a_party_of_no_clear_size_is_asked_for(ask, text):
    turn = ask(f"{ROUTE} {text}")
    assert "passengers" not in turn.slots
    assert "How many" in turn.reply
