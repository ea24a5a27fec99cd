import pytest

from callframe.learn.data.labelled import LabelledLine
from callframe.learn.data.stored import is_held_out
from callframe.learn.evaluation.comparison import changed, compared, objections
from callframe.learn.evaluation.measuring import Measurement, Measurer

UNCHANGED = {"turns": 5, "fixed": 0, "broken": 0}


def figures(**changes):
    return {"measures": {}, "held_out": UNCHANGED, "all": UNCHANGED, "dialogs": {"broken": 0}} | changes


@pytest.mark.parametrize(
    ("name", "before", "after", "count", "worse"),
    [
        ("intents", 0.9, 0.85, 100, True),
        ("intents", 0.9, 0.85, 20, False),
        ("intents", 0.9, 0.89, 100, False),
        ("word_error", 0.1, 0.2, 100, True),
        ("word_error", 0.2, 0.1, 100, False),
        ("perplexity", 20, 21, 100, False),
        ("perplexity", 20, 23, 100, True),
    ],
)
def test_a_figure_counts_against_a_version_only_beyond_chance(name, before, after, count, worse):
    measures = compared({name: Measurement(before, count)}, {name: Measurement(after, count)})
    assert bool(objections(figures(measures=measures))) == worse


def test_broken_turns_and_dialog_tests_count_however_few():
    assert objections(figures(held_out={"turns": 5, "fixed": 1, "broken": 1})) == []
    assert objections(figures(held_out={"turns": 1000, "fixed": 3, "broken": 4})) == []
    assert objections(figures(held_out=UNCHANGED | {"broken": 1}, dialogs={"broken": 2})) == [
        "It breaks more held-out turns than it fixes: 1 against 0.",
        "It fails 2 of the domain's dialog tests that passed before.",
    ]


def test_a_fifth_of_calls_are_held_out():
    assert 170 < sum(is_held_out(f"{number:032x}") for number in range(1000)) < 230


def test_a_name_that_the_line_lacks_is_not_understood_however_it_is_labelled(flights):
    tags = ("O", "O", "B-fromloc.city_name", "O", "B-toloc.city_name")
    lines = [
        LabelledLine("1", "flights from motown to miami", ("flight",), tags),
        LabelledLine("2", "flights from motown to miami", ("flight",)),
        LabelledLine("3", "flights from motown to miami", None, paraphrase="flights from narnia to miami"),
    ]
    measurer = Measurer(flights)
    reads = measurer.read(lines)
    assert [(read.is_understood, read.unknown_names) for read in reads] == [(False, ["motown"])] * 3
    figures = measurer.figures(reads)
    assert (figures["understood"].value, figures["rejected"].value) == (0, 1)
    known = measurer.read([LabelledLine("1", "flights from detroit to miami", ("flight",), tags)])
    assert changed(reads, known) == (known, [])


def test_figures_are_of_what_the_whole_line_understands(flights):
    route = ("O", "B-fromloc.city_name", "O", "B-toloc.city_name")
    lines = [
        LabelledLine("1", "flights from boston to denver", ("flight",), ("O", *route)),
        LabelledLine("2", "damage from boston to denver", ("airfare",), ("O", *route)),
        LabelledLine("3", "fares to boston from denver", ("airfare",), ("O", *route)),
        LabelledLine("4", "tell me a joke", ("other",)),
        LabelledLine("5", "flights to miami", ("other",)),
    ]
    measurer = Measurer(flights)
    assert measurer.figures(measurer.read(lines)) == {
        "understood": Measurement(2 / 5, 5),
        "intents": Measurement(3 / 5, 5),
        "slots": Measurement(2 / 3, 3),
        "rejected": Measurement(1 / 3, 3),
        "answered": Measurement(1 / 2, 2),
    }
