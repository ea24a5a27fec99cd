"""Model-written answers, weighed against one value on file."""

import random
import re
from datetime import date, timedelta

import pytest

from callframe.domain.folder import find_folder
from callframe.nbest import from_scores
from callframe.slu.identity.kinds import open_fact
from callframe.slu.identity.records import CallerRecord, FactSpec
from callframe.slu.identity.verdict import judge
from callframe.slu.identity.words import AnswerReader

TODAY = date(2027, 3, 1)
KINDS = ("date", "name", "postcode", "phone", "number", "code", "email", "text")


@pytest.fixture(scope="module")
def reader():
    return AnswerReader(find_folder("restaurants", "en"))


@pytest.fixture(scope="module")
def weigh(reader):
    """A try is keys that end in a hash, or hypotheses with a bar between them."""

    def weigh(kind, *tries, **spec):
        fact = open_fact(FactSpec(column=kind, kind=kind, **spec), reader)
        heard = [
            fact.keyed(one[:-1], TODAY)
            if one.endswith("#")
            else fact.hear(
                from_scores((text, -0.1 * rank) for rank, text in enumerate(one.split("|"))), TODAY
            )
            for one in tries
        ]
        return fact, fact.weigh(heard)

    return weigh


@pytest.fixture(scope="module")
def fits(weigh):
    def fits(kind, cell, *tries, **spec):
        fact, weighing = weigh(kind, *tries, **spec)
        value = fact.on_file(cell)
        is_fit = weighing.cost(value) is not None
        assert not is_fit or weighing.anchors & fact.anchors(value), "the record would not be found"
        return is_fit

    return fits


@pytest.mark.parametrize(
    ("kind", "cell", "tries"),
    [
        ("date", "1984-03-07", ["the seventh of march nineteen eighty four"]),
        ("date", "1984-03-07", ["I was born on March 7th, 1984"]),
        ("date", "1984-03-07", ["7 March 1980 4"]),
        ("date", "1984-03-07", ["1984-03-07"]),
        ("date", "1984-03-07", ["07031984#"]),
        ("date", "2005-11-21", ["twenty first of the eleventh two thousand and five"]),
        ("date", "1984-03-07", ["7 March 1948", "7 March 1984"]),
        ("name", "Nadia Okafor", ["my name is Nadia Okafor"]),
        ("name", "Okafor, Dr Nadia M.", ["Nadia Okafor"]),
        ("name", "Stephen O'Neill", ["Steven O'Neil"]),
        ("name", "Zoë Müller", ["zoe muller"]),
        ("name", "Nadia Okafor", ["Nadia oak of four|Nadine Okafor"]),
        ("name", "Nadia Okafor", ["Nadia [unk]", "o k a f for freddie o r"]),
        ("name", "Nadia Okafor", ["62342652367#"]),
        ("postcode", "LS6 2QT", ["it's l s six two q t"]),
        ("postcode", "LS6 2QT", ["lima sierra 6 to quebec tango"]),
        ("postcode", "LS6 2QT", ["l f 6 2 q t", "l s 6 2 q p"]),
        ("postcode", "LS6 2QT", ["576278#"]),
        ("postcode", "02139-4307", ["oh two one three nine"]),
        ("postcode", "2139", ["02139#"]),
        ("phone", "+44 (0)113 496 0123", ["oh one one three four nine six oh one two three"]),
        ("phone", "(303) 555-0142 x12", ["13035550142#"]),
        ("number", "4400", ["double four double oh"]),
        ("number", "11018", ["eleven thousand and eighteen"]),
        ("code", "ALFKI", ["a l f k i"]),
        ("code", "ALFKI", ["ALFKI"]),
        ("email", "n.okafor@example.org", ["n dot okafor at example dot org"]),
        ("text", "Rose Cottage", ["it's rose cottage"]),
        ("text", "Great Barn", ["great barn"]),
    ],
)
def test_a_fact_can_be_said_spelled_keyed_or_pieced_together(fits, kind, cell, tries):
    assert fits(kind, cell, *tries)


@pytest.mark.parametrize(
    ("kind", "cell", "tries"),
    [
        ("date", "1984-03-07", ["7 March"]),
        ("date", "1984-03-07", ["March 1984"]),
        ("date", "1984-03-07", ["3 July 1984"]),
        ("date", "1984-03-07", ["7 March 1985", "8 March 1984", "7 May 1984"]),
        ("date", "1984-03-07", ["6 March 1984 or 7 March 1984 or 8 March 1984"]),
        ("name", "Nadia Okafor", ["Okafor"]),
        ("name", "Nadia Okafor", ["Peter Okafor"]),
        ("name", "Nadia Okafor", ["652367#"]),
        ("postcode", "LS6 2QT", ["LS6"]),
        ("postcode", "LS6 2QT", ["LS6 2QP"] * 3),
        ("postcode", "LS6 2QT", ["LS6 3QT", "LS7 3QT"]),
        ("postcode", "02139", ["02138", "02149"]),
        ("phone", "303 555 0142", ["0142"]),
        ("phone", "303 555 0142", ["720 555 0142"]),
        ("number", "4400", ["440"]),
        ("code", "ALFKI", ["a l f k"]),
    ],
)
def test_part_of_a_fact_or_its_neighbour_does_not_fit(fits, kind, cell, tries):
    assert not fits(kind, cell, *tries)


def test_digits_are_read_in_the_lines_order(fits):
    assert fits("date", "1984-03-07", "07 03 1984", order="dmy")
    assert not fits("date", "1984-03-07", "03 07 1984", order="dmy")
    assert fits("date", "1984-03-07", "03071984#", order="mdy")


def test_a_date_that_is_said_plainly_fits_no_other(weigh):
    rng = random.Random(1)
    for _ in range(200):
        born = date(1930, 1, 1) + timedelta(days=rng.randrange(30_000))
        said = born.strftime(rng.choice(["%-d %B %Y", "%B %-d %Y", "%d/%m/%Y", "%d %m %Y", "%Y-%m-%d"]))
        assert weigh("date", said, order="dmy")[1].anchors == {born.isoformat()}, said


def test_noise_fits_nothing(fits):
    rng = random.Random(2)
    words = [*re.split("/", "double/for/as in/hundred/thousand/of/0/20/²/٣/may/x/[unk]/'/=/"), "9" * 5000]
    for _ in range(300):
        said = " ".join(rng.choices(words, k=rng.randrange(12)))
        assert not fits(rng.choice(KINDS), "Quill 5550142", said, rng.choice(["*#", "0#", said + " x"]))


def test_two_records_that_fit_alike_identify_nobody(weigh):
    twins = [CallerRecord(name, name, (name, "1984-03-07")) for name in ("jon smith", "john smith")]

    def chosen(said):
        return judge([weigh("name", said)[1], weigh("date", "7 March 1984")[1]], twins).record

    assert chosen("john smith|jon smith") is None
    assert chosen("mary smith") is None


def test_a_fact_that_nobody_asked_for_is_cut_from_a_question(reader):
    said = "this is nadia okafor my postcode is l s six two q t where is my order"
    assert reader.without_facts(said) == "where is my order"
    assert reader.without_facts("Has order 10248 shipped?") == "Has order 10248 shipped?"
