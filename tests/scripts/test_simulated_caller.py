from datetime import date
from pathlib import Path
from types import SimpleNamespace

import benchmarks
import pytest
import yaml
from benchmarks._caller import Caller
from benchmarks._trips import Trip

WORDING = yaml.safe_load(Path(benchmarks.__file__).with_name("data").joinpath("callers.yaml").read_text())
NAMES = {
    "city": {"BOSTON": "Boston", "DENVER": "Denver", "DALLAS": "Dallas"},
    "airline": {"UA": "United", "AS": "Alaska Airlines"},
}
TRIP = Trip("BOSTON", "DENVER", date(2027, 3, 19), None, "morning", None, None, None, 2, "ECONOMY", "Marsh")
READ_BACK = (
    "That's two passengers, one way, in economy. United flight 20 from Boston to Denver, Friday, March 19th,"
    " at 6:25 AM. The name is Marsh, spelled M A R S H. The total is 400 dollars. Shall I book it?"
)


@pytest.fixture
def caller():
    timetable = SimpleNamespace(draw=lambda *_: TRIP, second_thought=lambda *_: None)
    return Caller(0, {kind: ways[:1] for kind, ways in WORDING["tuning"].items()}, timetable, NAMES)


@pytest.mark.parametrize(
    "reply",
    [
        READ_BACK,
        "That's now to Denver. " + READ_BACK,
        "I have Alaska Airlines 20 on March 19 at 9 AM, from Boston to Denver, in economy for 2 people."
        " Marsh is spelled M A R S H. In total, 400 dollars one way. May I reserve that?",
        "Do you mean to Denver, in place of Dallas?",
    ],
)
def test_it_agrees_to_its_own_trip_however_that_is_worded(caller, reply):
    assert caller.reply(reply) == "yes"


@pytest.mark.parametrize(
    ("right", "wrong", "objection"),
    [
        ("to Denver", "to Dallas", "to Denver"),
        ("from Boston to Denver", "from Denver to Boston", "from Boston to Denver"),
        ("19th", "9th", "19th"),
        ("6:25 AM", "6:25 PM", "morning"),
        ("two passengers", "three passengers", "two people"),
        ("economy", "first class", "economy"),
        ("M A R S H", "M A R C H", "name"),
        ("The name", "Coming back on United flight 21, Monday, March 22nd, at 9 AM. The name", "one way"),
    ],
)
def test_it_objects_to_what_the_read_back_has_wrong(caller, right, wrong, objection):
    said = caller.reply(READ_BACK.replace(right, wrong))
    assert said.startswith("no")
    assert objection in said


def test_it_corrects_only_what_it_is_told(caller):
    assert caller.reply("That's now to Dallas. Which day would you like to fly?") == "no, to Denver"
    assert "19th" in caller.reply("Which day would you like to fly?")
