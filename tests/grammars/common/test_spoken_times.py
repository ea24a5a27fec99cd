import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.slu.times import read_periods, resolve_times
from callframe.slu.values import ImpossibleValue


@pytest.fixture(scope="session")
def windows(found, library):
    periods = read_periods(library.folder)
    return lambda text: resolve_times([fields for _, fields in found("time", text)], periods, " or " in text)


def brief(alternatives):
    """A question mark stands for a guess at a.m. or p.m."""
    return " ".join(f"{each['from']}-{each['to']}{'?' * each.get('assumed', 0)}" for each in alternatives)


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "5pm": "1700-1700", "9:30 a.m.": "930-930", "12am": "0-0", "twelve noon": "1200-1200",
        "midnight": "0-0", "eight o'clock in the morning": "800-800", "seventeen hundred hours": "1700-1700",
        "at 0800": "800-800", "at 1505": "1505-1505", "at 17:00": "1700-1700", "at 05:30": "530-530",
        "at two thirty": "1430-1430?", "at nine": "900-900?", "quarter to five": "1645-1645?",
        "quarter to one p m": "1245-1245", "quarter to noon": "1145-1145", "quarter to midnight": "2345-2345",
        "half past nine at night": "2130-2130", "quarter to twelve at night": "2345-2345",
        "at ten to five": "1650-1650?", "two at night": "200-200", "twelve thirty in the morning": "30-30",
        "eleven in the evening": "2300-2300", "before noon": "0-1159", "by 6pm": "0-1800",
        "no later than 6pm": "0-1800", "after 6pm": "1801-2359", "6pm or later": "1800-2359",
        "at 6pm or earlier": "0-1800", "on or before 9am": "0-900", "not before 9am": "900-2359",
        "after five": "1701-2359?", "before eight": "0-759?", "after midnight": "1-600",
        "before midnight": "0-2359", "around noon": "1130-1230", "around midnight": "2330-30",
        "fiveish": "1630-1730?", "about 7pm": "1830-1930", "between 4 and 5pm": "1600-1700",
        "between 11 and 2pm": "1100-1400", "from nine to five": "900-1700?", "between 10pm and 2": "2200-200",
        "between 6 and 8 in the morning": "600-800", "2 to 5 pm": "1400-1700",
        "between noon and midnight": "1200-0", "between 1300 and 1500": "1300-1500", "morning": "0-1200",
        "in the afternoon": "1200-1800", "evenings": "1800-2200", "at night": "1800-559",
        "tonight": "1800-559", "early in the morning": "0-800", "late afternoon": "1600-1800",
        "midday": "1000-1400", "late": "2000-300", "lunch time": "1100-1400", "after lunch": "1401-2359",
        "by dinnertime": "0-1700", "before midday": "0-1159", "early on monday morning": "0-800",
        "late tonight": "2200-300", "after seven on monday evening": "1901-2200",
        "monday morning after seven": "701-1200", "monday night before eleven": "1800-2259",
        "monday night after 8pm": "2001-2359", "monday evening after 11pm": "2301-2359",
        "monday morning before noon": "0-1159", "early in the morning around eight": "730-830",
        "monday evening between seven and nine": "1900-2100", "after 10 but before 2 p m": "1001-1359",
        "after 10pm and before 2am": "2201-159", "before 2am but after 10pm": "2201-159",
        "after two and before five": "1401-1659?", "morning and evening": "0-1200 1800-2200",
        "before 8am or after 6pm": "0-759 1801-2359", "morning or after 6pm": "0-1200 1801-2359",
        "seven or eight p m": "1900-1900 2000-2000",
        "monday evening at seven or eight": "1900-1900 2000-2000", "at 5pm and at 6pm": "1700-1700 1800-1800",
        "monday night in the evening": "1800-2200", "evening or night": "1800-2200 1800-559",
        "the one in the morning": "0-1200", "at one in the morning": "100-100", "pm flights": "1200-2359",
        "morning or afternoon or evening": "0-1200 1200-1800 1800-2200",
    }.items(),
)  # fmt: skip
def test_phrase_names_its_windows(windows, text, expected):
    assert brief(windows(text)) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("before noon", [{"relation": "before", "clock": 1200}]),
        ("early on monday morning", [{"period": "early_morning"}]),
        ("between 4 and 5pm", [{"relation": "between", "clock": 1600, "until": 1700}]),
        ("evening after seven", [{"period": "evening"}, {"relation": "after", "clock": 1900}]),
        ("after seven in the evening", [{"relation": "after", "clock": 1900}]),
    ],
)
def test_what_is_read_back_is_what_was_applied(windows, text, said):
    assert [window["said"] for window in windows(text)] == [said]


@pytest.mark.parametrize(
    ("text", "reason"),
    {
        "twenty five o'clock": "no_such_time", "five seventy p m": "no_such_time", "17 am": "no_such_time",
        "at 25:00": "no_such_time", "at 24:30": "no_such_time", "at 5:75 pm": "no_such_time",
        "after 5pm and before 3pm": "contradictory_times", "monday morning at 5pm": "contradictory_times",
        "5pm in the morning": "contradictory_times",
    }.items(),
)  # fmt: skip
def test_what_cannot_be_is_refused(windows, text, reason):
    with pytest.raises(ImpossibleValue) as refusal:
        windows(text)
    assert refusal.value.reason == reason


@pytest.mark.parametrize("text", ["tonight", "this morning", "this afternoon", "this evening"])
def test_a_part_of_today_is_a_date_and_a_time(value, text):
    assert value("date", text) == {"days": 0}
    assert "period" in value("time", text)


def test_a_bare_clock_is_a_time_only_when_asked_for(value):
    assert value("bare_clock", "five thirty") == {"hour": 5, "minute": 30}
    assert value("time", "five thirty") is None


@given(st.times())
def test_any_typed_clock_is_itself(windows, time):
    clock = time.hour * 100 + time.minute
    assert brief(windows(f"{time:%I:%M %p}".lstrip("0"))) == f"{clock}-{clock}"
    assert brief(windows(f"{time:%I:%M %p}")) == f"{clock}-{clock}"
    assert brief(windows(f"{time:%H%M} hours")).rstrip("?") == f"{clock}-{clock}"


def test_any_mix_of_times_resolves_or_is_refused(library):
    rng, periods = random.Random(0), read_periods(library.folder)
    for _ in range(400):
        mentions = [
            library.spans(library.sample("time", rng))[0].meanings["time"] for _ in range(rng.randint(1, 4))
        ]
        try:
            alternatives = resolve_times(mentions, periods, rng.random() < 0.3)
        except ImpossibleValue:
            continue
        assert alternatives
        for window in alternatives:
            assert window["said"]
            assert all(0 <= window[edge] < 2400 and window[edge] % 100 < 60 for edge in ("from", "to"))
