"""The table, the FAQ and the callers' words are model-written."""

from contextlib import closing

import pytest

from callframe.agent import Agent
from tests.tables.conftest import TOURS, Line, open_line

FAQ = """question,answer
Can I bring my dog?,Dogs on leads are welcome.
How much is parking?,Parking is $3 a day.
Where do we meet?,At the station.
What are your office hours?,The office is open from 9 to 5.
Is there a discount for children?,Children pay half price.
"""


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    """With the FAQ, and without."""
    scratch = tmp_path_factory.mktemp("beside")
    with closing(open_line(scratch, TOURS)) as without:
        (scratch / "line" / "faq.csv").write_text(FAQ, encoding="utf-8")
        with closing(Line(Agent(without.agent.settings))) as line:
            yield line, without


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("are dogs allowed", "Dogs on leads are welcome."),
        ("how much does parking cost", "Parking is $3 a day."),
        ("what is the price for children", "Children pay half price."),
        ("when is the office open", "The office is open from 9 to 5."),
    ],
)
def test_the_faq_gets_its_questions_though_they_name_a_column(lines, question, answer):
    assert lines[0](question).reply == answer


@pytest.mark.parametrize(
    "question",
    ["how much is the ghost walk", "which tours are free", "where does the castle walk go", "how much is it"],
)
def test_the_table_keeps_its_own(lines, question):
    beside, without = (line(question) for line in lines)
    assert beside.rows and (beside.reply, beside.rows) == (without.reply, without.rows)


def test_the_search_in_hand_survives(lines):
    line, without = lines
    turn = line("walking tours", "is there parking", "which is the cheapest")
    assert turn.rows == without("walking tours", "which is the cheapest").rows and "Ghost Walk" in turn.reply


def test_one_shared_word_does_not_bring_the_answer_of_a_lone_wording(lines):
    assert lines[0]("do you board dogs overnight").act != "answer"
