"""Sentences and the frames that they must give. The sentences are model-written."""

import pytest

TUESDAY = {"date": "2027-03-02", "weekday": 2}
ROUTE = {"origin": "BOSTON", "destination": "DENVER"}

FRAMES = {
    "flights from Boston to Denver": ("request(flight)", ROUTE),
    "Get me to Denver, out of Boston.": ("request(flight)", ROUTE),
    "boston denver tomorrow": ("request(flight)", ROUTE | {"date": TUESDAY}),
    "between Boston Massachusetts and Denver Colorado": ("request(flight)", ROUTE),
    "from Dallas, no, from from Boston to Denver": ("request(flight)", ROUTE),
    "boston to denver arriving tuesday": ("request(flight)", ROUTE | {"arrive_date": TUESDAY}),
    "boston to denver with a Chicago layover": ("request(flight)", ROUTE | {"via": "CHICAGO"}),
    "from Boston to Denver or St. Louis": (
        "request(flight)",
        {"origin": "BOSTON", "destination": ["DENVER", "ST. LOUIS"]},
    ),
    "boston to denver on any airline but Delta": ("request(flight)", ROUTE | {"airline": {"not": "DL"}}),
    "boston to denver, neither Delta nor United": (
        "request(flight)",
        ROUTE | {"airline": [{"not": "DL"}, {"not": "UA"}]},
    ),
    "boston to denver and I don't want any stops": (
        "request(flight)",
        ROUTE | {"routing": {"not": "stopping"}},
    ),
    "boston to denver with at most one stop": ("request(flight)", ROUTE | {"stops": {"at_most": 1}}),
    "red eyes from boston to denver": ("request(flight)", ROUTE | {"schedule": "overnight"}),
    "where does Delta flight 378 stop": ("request(stops)", {"airline": "DL", "flight_number": 378}),
    "UA 1168": ("request(flight)", {"airline": "UA", "flight_number": 1168}),
    "fares from boston to denver for $200 or less": ("request(fare)", ROUTE | {"price": {"at_most": 200}}),
    "fares from boston to denver between 200 and 300 dollars": (
        "request(fare)",
        ROUTE | {"price": [{"at_least": 200}, {"at_most": 300}]},
    ),
    "lowest first class fare from boston to denver": (
        "request(fare)",
        ROUTE | {"order": "cheapest", "cabin": "FIRST"},
    ),
    "who flies from boston to denver": ("request(airline)", ROUTE),
    "how many flights go from boston to denver": ("request(quantity)", ROUTE | {"count": "rows"}),
    "what do they serve to eat from boston to denver": ("request(meal)", ROUTE),
    "how many seats has a Boeing 757": ("request(capacity)", {"aircraft": "757"}),
    "how far is Logan from downtown": ("request(distance)", {"airport": "BOS"}),
    "taxi rates in Denver": ("request(ground_fare)", {"transport": "TAXI", "city": "DENVER"}),
    "airports in Texas": ("request(airport)", {"airport": "TX"}),
    "what does fare code QX stand for": ("explain(code)", {"fare_code": "QX"}),
    "which airline is AS": ("explain(code)", {"airline": "AS"}),
}


@pytest.mark.parametrize("text", FRAMES)
def test_frame(ask, text):
    turn = ask(text)
    assert (*turn.intents, turn.slots) == FRAMES[text]
    assert not turn.readings[0]["frames"][0]["leftovers"]


@pytest.mark.parametrize(
    ("text", "slot", "window"),
    [
        ("leave boston after 9:30 a.m. for denver", "depart_time", (931, 2359)),
        ("boston to denver around noon", "depart_time", (1130, 1230)),
        ("leave boston and land in denver by quarter to five", "arrive_time", (0, 1645)),
        ("an evening arrival from boston to denver", "arrive_time", (1800, 2200)),
        ("boston to denver tomorrow, coming back in the morning", "return_time", (0, 1200)),
    ],
)
def test_a_marker_at_a_distance_chooses_the_time_slot(ask, text, slot, window):
    value = ask(text).slots[slot]
    assert (value["from"], value["to"]) == window


def test_two_requests_in_one_breath_give_two_frames(ask):
    turn = ask("show me flights from Boston to Denver and what ground transportation is there in Denver")
    assert turn.intents == ["request(flight)", "request(ground_service)"]


@pytest.mark.parametrize(
    ("text", "unfinished"),
    [
        ("from Boston to", True),
        ("flights from Boston to Denver and", True),
        ("flights from Boston to Denver", False),
    ],
)
def test_dangling_words_are_unfinished(ask, text, unfinished):
    assert ask(text).unfinished == unfinished


def test_a_refusal_amends_the_search_whatever_its_words_are_about(ask):
    turn = ask("flights from Boston to Denver", "not a Boeing")
    assert (turn.intents, turn.slots) == (["request(flight)"], {"manufacturer": {"not": "BOEING"}})


def test_only_a_statement_that_it_is_too_expensive_rules_a_value_out(ask):
    search = "flights from Boston to Denver"
    assert ask(search, "Delta is too expensive").slots["airline"] == {"not": "DL"}
    assert ask(search, "is Delta too expensive").slots["airline"] == "DL"
    assert ask(search, "the flight on Friday is too expensive").slots["date"]["weekday"] == 5
