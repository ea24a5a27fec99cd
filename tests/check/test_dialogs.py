import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from callframe.agent import Agent
from callframe.check.dialogs import run_dialogs
from callframe.domain.folder import TRANSACTING
from callframe.settings import Settings

# Scripts have no way to bring these about; tests/test_agent.py, tests/dialog and tests/call cover them.
NEED_SETTINGS = {"too_long", "no_database", "hand_over", "silent_hand_over", "transfer"}
NEED_SETTINGS |= {"fault", "no_transfer", "recording_notice", "back_at"}
NEED_SETTINGS |= {"wizard_again", "wizard_cannot", "wizard_more", "wizard_wait"}
NEVER_SAID = {"answer_any_days"}  # the line asks for the route first
FOR_TABLES = {"one_answer", "answer_in_doubt", "rows_in_doubt", "as_listed"}  # tests/tables covers them
# The flights line has no FAQ; tests/slu/faq covers these.
FOR_FAQS = {"faq_answer", "faq_offer", "faq_next_offer", "faq_refused", "faq_unknown", "faq_dropped"}


@pytest.fixture(scope="module")
def report(flights):
    return run_dialogs(flights)


def test_the_flights_scripts_pass_and_reach_every_rule_and_phrase(report):
    assert [str(failure) for failure in report.failures] == []
    # The flights line has no form; tests/dialog/transactions covers the rest of that layer.
    gaps = [str(gap) for gap in report.unreached if not str(gap).startswith(str(TRANSACTING))]
    assert {gap.split()[-1] for gap in gaps} <= NEED_SETTINGS | FOR_TABLES | FOR_FAQS | NEVER_SAID


def test_the_french_ones_pass_and_reach_what_the_english_ones_do(flights, report):
    with closing(Agent(replace(flights.settings, language="fr"))) as agent:
        french = run_dialogs(agent)
    assert french.failures == []

    def unreached(report):
        return {str(mistake).split()[-1] for mistake in report.unreached}

    assert unreached(french) <= unreached(report)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("< no such words", "should hold 'no such words'"),
        ("! leaving from", "should not hold"),
        ("act: answer", "expected answer, got ask"),
        ("state: destination = BOSTON", "expected BOSTON, got DENVER"),
        ("rows: none", "expected none"),
        ("mood: happy", "cannot check"),
        ("just some words", "a line starts with"),
    ],
)
def test_a_failing_script_names_its_line(flights_copy, line, cause):
    dialogs = flights_copy / "en" / "dialogs"
    shutil.rmtree(dialogs)
    dialogs.mkdir()
    (dialogs / "one.txt").write_text(f"# A comment\n> flights to Denver\n{line}\n")
    report = run_dialogs(Agent(Settings(domain=str(flights_copy))))
    (failure,) = map(str, report.failures)
    assert failure.startswith(f"{dialogs / 'one.txt'}:3: ")
    assert cause in failure
    assert any(str(gap).endswith("the rule read_back") for gap in report.unreached)
