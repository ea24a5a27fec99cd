"""The spellings are model-written."""

import random
from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.hours.parser import read_schedule

MONDAY, JULY_MONDAY = date(2027, 3, 1), date(2027, 7, 5)


def week(text, monday=MONDAY):
    """Each day's hours, with x for closed and ? for not known."""

    def clock(minutes):
        return f"{minutes // 60}" + f":{minutes % 60:02}" * bool(minutes % 60)

    days = (read_schedule(text).on(monday + timedelta(ahead)).spans for ahead in range(7))
    return " ".join(
        "?" if spans is None else ",".join(f"{clock(a)}-{clock(b)}" for a, b in spans) or "x"
        for spans in days
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mon-Fri 9-5, Sat 10-2",
        "Monday to Friday: 9am to 5pm; Saturday: 10am to 2pm; Sunday: Closed",
        "Mo-Fr 09:00-17:00; Sa 10:00-14:00; Su off; PH off",
        "M-F 9a-5p Sat 10a-2p",
        "9am–5pm Mon–Fri, 10am–2pm Sat",
        "9-5 weekdays 10-2 Saturdays",
        "9:00 AM - 5:00 PM (Mon-Fri), 10:00 AM - 2:00 PM (Sat)",
        "Sun., Closed; Mon. - Thu. & Fri., 9-5; Sat., 10-2",
        "Closed Sundays, Mon-Fri 9 a.m.-5 p.m., Sat 10 a.m.-2 p.m.",
        "Open weekdays from 9 until 5 and Saturdays from 10 until 2. Closed on bank holidays.",
        "Daily 9-5, Sat 10-2, closed Sun",
        "Mon-Sat 0900-1700 except Sat 1000-1400",
        "MTWRF 9.00-17.00 | Sat 10.00-14.00",
        "Mon, Tue, Wed, Thu, Fri 9-5 / Sat 10-2",
        "lundi au vendredi 9h-17h, samedi 10h-14h",
        "9-5 Mon-Fri, Sat 10-2",
    ],
)
def test_one_week_in_many_spellings(text):
    assert week(text) == "9-17 9-17 9-17 9-17 9-17 10-14 x"


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("Tue 11:30-2, 5-10", "x 11:30-14,17-22 x x x x x"),
        ("Lunch Mon 12-2pm; Dinner Mon-Tue 6-10pm", "12-14,18-22 18-22 x x x x x"),
        ("Mon 9-5 (closed 12-1)", "9-12,13-17 x x x x x x"),
        ("Mon 11:30-14:00; 17:00-22:00", "11:30-14,17-22 x x x x x x"),
        ("Fri-Sat 10pm-3am", "x x x x 22-27 22-27 x"),
        ("Sun 11am-midnight, Mon noon-8", "12-20 x x x x x 11-24"),
        ("Open 24/7", "0-24 0-24 0-24 0-24 0-24 0-24 0-24"),
        ("Sat-Mon 24 hrs", "0-24 x x x x 0-24 0-24"),
        ("Daily except Tue 1-5", "13-17 x 13-17 13-17 13-17 13-17 13-17"),
        ("8-6, closed Mon & Tue", "x x 8-18 8-18 8-18 8-18 8-18"),
        ("Closed Mon. Tue-Wed 11-7; Bank Holidays: 10-4", "x 11-19 11-19 x x x x"),
        ("Closed for Construction", "x x x x x x x"),
        ("Mon 9-5; Sat by appointment", "9-17 x x x x ? x"),
        ("Mon 9-5; Fri. & Sat., 9-5l", "9-17 x x x ? ? x"),
        ("Mon 7-11; Tue 5pm-late", "? ? x x x x x"),
        ("Mon\t9-5\nTue\t\nWed\tClosed\nThu\task Pat\n", "9-17 ? x ? x x x"),
    ],
)
def test_weeks(text, hours):
    assert week(text) == hours


@pytest.mark.parametrize(
    ("text", "march", "july"),
    [
        ("Apr-Oct: Mon 9-6, Tue 9-1; Nov-Mar: Mon 10-4", "10-16 x", "9-18 9-13"),
        ("9-6 (May 1 - Sep 30), 10-4 (Oct 1 - Apr 30)", "10-16 10-16", "9-18 9-18"),
        ("Summer (Jun-Aug) 8am-8pm; Winter (Sep-May) 9-5", "9-17 9-17", "8-20 8-20"),
        ("Nov 1-Mar 31: closed; Apr 1-Oct 31: 8am-8pm daily", "x x", "8-20 8-20"),
        ("Daily 10-5, 1 June to 31 August", "x x", "10-17 10-17"),
        ("Daily 9-5; closed March 2nd and July", "9-17 x", "x x"),
        ("Daily 9-5; Jul-Aug Tue 9-1", "9-17 9-17", "? 9-13"),
    ],
)
def test_seasons(text, march, july):
    assert [week(text, monday).rsplit(" ", 5)[0] for monday in (MONDAY, JULY_MONDAY)] == [march, july]


@pytest.mark.parametrize(
    "text",
    [
        "Summer 9-6, winter 10-4",
        "Mon-Fri 9-5, term time only",
        "First Saturday of the month 10-2",
        "Every other Tuesday 9-5",
        "Mon-Fri 9-5; Sat 10-2 (Apr-Oct)",
        "Closed Sun, Mon, Tue-Sat 9-5",
        "Mon-Fri 9-5; 10-2 Sat; Sun closed",
        "Dec 1-15",
        "Closed for lunch",
        "Closed Mondays",
        "5-2",
        "Call for hours",
    ],
)
def test_what_is_not_plain_opens_on_no_day_and_closes_on_few(text):
    assert set(week(text).split()[1:]) == {"?"}


@pytest.mark.parametrize("seed", range(5))
def test_any_week_reads_back_however_it_is_written(seed):
    chance = random.Random(seed)
    names = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    clocks = [
        lambda hour: f"{hour % 24:02}:00",
        lambda hour: f"{(hour - 1) % 12 + 1}{'ap'[hour % 24 >= 12]}m",
        lambda hour: f"{(hour - 1) % 12 + 1}:00 {'AP'[hour % 24 >= 12]}.M.",
    ]
    for _ in range(200):
        clock, length = chance.choice(clocks), chance.choice([2, 3, 9])
        dash, between = chance.choice(["-", " – ", " to "]), chance.choice(["; ", ", ", " ", " | "])
        form = chance.choice(["{} {}", "{}: {}", "{}, {}", "{1} {0}", "{1} ({0})"])
        cuts = [0, *sorted(chance.sample(range(1, 7), chance.randrange(4))), 7]
        parts, days = [], []
        for first, end in pairwise(cuts):
            edges = sorted(chance.sample(range(5, 24), chance.choice([0, 2, 2, 4]) if parts else 2))
            edges[-1:] = [edge + chance.choice([0, 4]) for edge in edges[-1:]]
            spans = list(zip(edges[::2], edges[1::2], strict=True))
            hours = ", ".join(clock(a) + dash + clock(b) for a, b in spans) or "closed"
            label = dash.join(dict.fromkeys(names[day][:length] for day in (first, end - 1)))
            parts.append(form.format(label, hours))
            days += [",".join(f"{a}-{b}" for a, b in spans) or "x"] * (end - first)
        assert week(between.join(parts)) == " ".join(days), between.join(parts)


PIECES = "Mon Fri daily Apr Dec 25 9 5 17:30 pm noon 24 hours closed except to late - , ; ( ) / x \t \n ² ٣"


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_sound_hours_or_none(text):
    for opens, closes in read_schedule(text).on(MONDAY).spans or ():
        assert 0 <= opens < closes <= 3 * 24 * 60
