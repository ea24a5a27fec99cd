import pytest
from benchmarks import _span_meanings as meanings
from benchmarks.reservations import NOW, figures


@pytest.mark.parametrize(
    ("span", "days"),
    [("Tue, 5 Jun 2018", {"2018-06-05"}), ("the ninth of January", {"2019-01-09"}),
     ("in eleven days", {"2018-04-13"}), ("Monday", {"2018-04-09"}), ("some day soon", set())],
)  # fmt: skip
def test_dates(span, days):
    assert meanings.dates(span, NOW) == days


def test_a_time_takes_its_half_of_the_day_from_the_words_after_it():
    assert meanings.minutes("quarter to nine", " p.m., please", NOW) == {20 * 60 + 45}
    assert meanings.minutes("9.10", ", amigo", NOW) == {550, 1270}


@pytest.mark.parametrize(
    ("span", "counts"),
    [("me, my twins and 3 of my aunts", {6}), ("four couples", {8}), ("me and the kids", set())],
)
def test_head_counts(span, counts):
    assert meanings.head_counts(span) == counts


def test_a_wrong_value_and_a_span_that_cannot_be_read_both_count_against_the_line():
    class Line:
        def values(self, text, asked):
            return {"people": [4]}

    turns = [
        {"text": span, "asked": [], "spans": {"people": span}} for span in ("four", "five", "a few", "4")
    ]
    assert figures(Line(), turns, "test") == {
        "turns": 4,
        "slot_f1": 0.5,
        "people_f1": 0.5,
        "unreadable_spans": 1,
    }
