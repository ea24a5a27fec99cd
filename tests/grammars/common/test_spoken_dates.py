import random
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from callframe.slu.dates.resolution import resolve_dates
from callframe.slu.values import ImpossibleValue

TODAY = date(2025, 7, 16)  # a Wednesday
OUTBOUND = date(2025, 7, 22)  # a Tuesday


@pytest.fixture(scope="session")
def days(found):
    """Month and day of each alternative, with any other year in front; a recurring day is its number."""

    def resolve(text, today=TODAY, anchor=None):
        mentions = [fields for _, fields in found("date", text)]
        alternatives = resolve_dates(mentions, today, anchor, either=" or " in text)
        return " ".join(str(day.get("date", day["weekday"])).removeprefix("2025-") for day in alternatives)

    return resolve


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "today": "07-16", "tonight": "07-16", "this afternoon": "07-16", "tomorrow": "07-17",
        "the day after tomorrow": "07-18", "in three days": "07-19", "in two weeks": "07-30",
        "ten days from now": "07-26", "a week from today": "07-23", "a week from monday": "07-28",
        "the day before july 20th": "07-19", "two days before august 1st": "07-30",
        "the day following next friday": "07-19", "the friday after next": "07-25",
        "friday": "07-18", "wednesday": "07-23", "next wednesday": "07-23", "this wednesday": "07-16",
        "this coming monday": "07-21", "friday of next week": "07-25", "next week on friday": "07-25",
        "next week on monday or friday": "07-21 07-25", "saturday this week": "07-19",
        "mondays": "1", "every friday": "5", "on a sunday": "7", "weekdays": "1 2 3 4 5", "weekends": "6 7",
        "this weekend": "07-19 07-20", "this week": "07-16 07-17 07-18 07-19 07-20",
        "a weekday next week": "07-21 07-22 07-23 07-24 07-25",
        "mondays in august": "08-04 08-11 08-18 08-25", "july 23rd": "07-23", "july twenty three": "07-23",
        "the 23rd of July": "07-23", "23 July": "07-23", "july the sixteenth": "07-16",
        "july fifteenth": "2026-07-15", "may first": "2026-05-01", "July 20, 2026": "2026-07-20",
        "july 4 1991": "1991-07-04", "Wed, Sept. 3": "09-03", "february 29th": "2028-02-29",
        "the 23rd": "07-23", "the 3rd": "08-03", "the first of next month": "08-01",
        "20th of this month": "07-20", "wednesday july 23rd": "07-23",
        "wednesday morning on july 23rd": "07-23", "friday the 25th": "07-25",
        "tomorrow which is thursday": "07-17", "in august on the 20th": "08-20",
        "monday and tuesday": "07-21 07-22", "monday or july 23rd": "07-21 07-23",
        "august first or second": "08-01 08-02", "the 20th or 21st of august": "08-20 08-21",
        "august 20th and the 25th": "08-20 08-25", "monday through wednesday": "1 2 3",
        "friday to monday": "5 6 7 1", "between august 3rd and 5th": "08-03 08-04 08-05",
        "august 3 through 5": "08-03 08-04 08-05", "from july 31st to the 1st": "07-31 08-01",
        "the 20th to the 21st of august": "08-20 08-21", "december 31st to january 1st": "12-31 2026-01-01",
        "tomorrow through saturday": "07-17 07-18 07-19", "7/23": "07-23", "7/23/26": "2026-07-23",
        "2026-07-23": "2026-07-23", "the same day": "",
    }.items(),
)  # fmt: skip
def test_phrase_names_its_days(days, text, expected):
    assert days(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "the following day": "07-23", "the same day": "07-22", "a week later": "07-29", "friday": "07-25",
        "tuesday": "07-22", "the following tuesday": "07-29", "the 20th": "08-20", "july 20th": "07-20",
    }.items(),
)  # fmt: skip
def test_a_return_counts_from_the_outbound_day(days, text, expected):
    assert days(text, anchor=OUTBOUND) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "labor day": "09-01", "thanksgiving day": "11-27", "cyber monday": "12-01", "mlk day": "2026-01-19",
        "easter monday": "2026-04-06", "palm sunday": "2026-03-29", "mother's day 2027": "2027-05-09",
        "independence day": "2026-07-04", "canadian thanksgiving": "10-13", "hanukkah": "12-15",
        "labor day weekend": "08-30 08-31 09-01", "the friday of labor day weekend": "08-29",
        "the tuesday before thanksgiving": "11-25", "the thursday before thanksgiving": "11-20",
        "the second monday after august 4th": "08-18", "three days after halloween": "11-03",
        "the weekend after august 2nd": "08-09 08-10", "the weekend before august 3rd": "07-26 07-27",
        "the day before or after labor day": "08-31 09-02", "a month from july 31st": "08-31",
        "from good friday to easter": "2026-04-03 2026-04-04 2026-04-05",
        "monday or the day after": "07-21 07-22", "the 25th or the monday before": "07-25 07-21",
        "monday or the day before or the day after": "07-21 07-20 07-22",
        "next week on friday or the next day": "07-25 07-26",
        "in the next two days": "07-16 07-17 07-18", "in the next 48 hours": "07-16 07-17 07-18",
        "the week before labor day, on tuesday": "08-26", "wednesday, the day before thanksgiving": "11-26",
        "the friday right before labor day": "08-29", "august 9th give or take a day": "08-08 08-09 08-10",
        "a monday in the next two weeks": "07-21 07-28",
    }.items(),
)  # fmt: skip
def test_holidays_and_counted_days(days, text, expected):
    assert days(text) == expected


def test_a_day_counted_from_a_holiday_that_has_just_gone_by(days):
    assert days("the saturday after thanksgiving", date(2025, 11, 28)) == "11-29"
    assert days("the day before thanksgiving", date(2025, 11, 27)) == "2026-11-25"


@given(st.integers(8, 350), st.integers(0, 6), st.sampled_from([("before", -1), ("after", 1)]))
def test_a_weekday_beside_a_date_is_the_nearest_on_that_side(days, ahead, gap, side):
    base = TODAY + timedelta(ahead)
    wanted = base + timedelta(side[1] * (gap + 1))
    assert days(f"the {wanted:%A} {side[0]} {base:%B} {base.day}") == str(wanted).removeprefix("2025-")


@pytest.mark.parametrize(
    ("text", "day", "time"),
    [
        ("august twenty four fifteen p m", "august twenty", "four fifteen p m"),
        ("august thirty nine a m", "august thirty", "nine a m"),
        ("august twenty four six p m", "august twenty four", "six p m"),
        ("Aug 9 19:40", "aug nine", "nineteen forty hours"),
        ("the monday before noon", "monday", "before noon"),
    ],
)
def test_a_date_leaves_a_time_its_words(found, text, day, time):
    assert [words for rule in ("date", "time") for words, _ in found(rule, text)] == [day, time]


def test_a_month_is_the_days_left_in_it(days):
    assert days("in july").split() == [f"07-{day}" for day in range(16, 32)]
    assert days("in may").split() == [f"2026-05-{day:02}" for day in range(1, 32)]


@pytest.mark.parametrize(
    ("text", "reason"),
    {
        "february thirtieth": "no_such_date", "june thirty first": "no_such_date", "july 32": "no_such_date",
        "july 45th": "no_such_date", "february 29th 2027": "no_such_date", "the 32nd": "no_such_date",
        "thursday july 23rd": "weekday_mismatch", "monday at noon on july 23rd": "weekday_mismatch",
        "the following day": "no_earlier_date", "august 5th through august 3rd": "backward_range",
        "monday, the day before thanksgiving": "weekday_mismatch",
        "super bowl sunday": "undated_holiday", "the monday before": "no_earlier_date",
    }.items(),
)  # fmt: skip
def test_what_cannot_be_is_refused(days, text, reason):
    with pytest.raises(ImpossibleValue) as refusal:
        days(text)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "four nine eighty two": "1982-04-09", "oh four oh nine eight two": "1982-04-09",
        "one zero three one eight two": "1982-10-31", "april ninth eighty two": "1982-04-09",
        "a p r nine one nine eight two": "1982-04-09", "twelve twenty oh five": "2005-12-20",
        "twenty five twelve eighty two": "1982-12-25", "seven twenty three": "2025-07-23",
        "the first": "2025-08-01",
    }.items(),
)  # fmt: skip
def test_numeric_dates(value, text, expected):
    assert [day["date"] for day in resolve_dates([value("numeric_date", text)], TODAY)] == [expected]


@given(st.dates(date(1901, 1, 1), date(2099, 12, 31)))
def test_any_full_date_is_read_in_each_order(days, day):
    ordinal, year = num2words(day.day, to="ordinal"), num2words(day.year, to="year")
    for text in (
        f"{day:%B} {ordinal} {year}",
        f"{day:%A} the {ordinal} of {day:%B} {year}",
        f"{day:%B %d, %Y}",
    ):
        assert days(text) == day.isoformat().removeprefix("2025-")


@given(st.dates(date(1990, 1, 1), date(2024, 1, 1)), st.integers(0, 364))
def test_a_day_with_no_year_is_within_the_coming_year(days, today, ahead):
    day = today + timedelta(ahead)
    assert days(f"{day:%B} {day.day}", today) == day.isoformat()


def test_any_mix_of_dates_resolves_or_is_refused(library):
    rng = random.Random(0)
    for _ in range(400):
        rules = rng.choices(["date", "numeric_date"], [9, 1], k=rng.randint(1, 3))
        mentions = [library.spans(library.sample(rule, rng))[0].meanings[rule] for rule in rules]
        try:
            alternatives = resolve_dates(mentions, TODAY, rng.choice([None, OUTBOUND]), rng.random() < 0.3)
        except ImpossibleValue:
            continue
        assert alternatives or all(mention == {"shift": 0} for mention in mentions)
        for day in alternatives:
            assert "date" not in day or date.fromisoformat(day["date"]).isoweekday() == day["weekday"]
