"""The hearing report, with a voice that says the wrong thing on purpose."""

from functools import cache

import onnxruntime
import pytest

from callframe.check.hearing import HearingCheck, SpokenName
from callframe.cli.check import hearing_lines
from callframe.domain.language import read_language
from callframe.settings import Settings
from callframe.tts.voice import Voice

DENVER = SpokenName("city", "DENVER", "Denver")


@pytest.fixture(scope="module")
def checking(services):
    onnxruntime.set_seed(0)
    speak = cache(Voice(Settings(), read_language(services.agent.lexicon.folder)).speak)
    return lambda change: HearingCheck(services.agent, services.recogniser, lambda text: speak(change(text)))


def test_examples_count_only_when_they_are_understood_as_typed(checking):
    assert checking(str).report(3, 0).quiet.right >= 2
    report = checking(lambda _: "show me flights from Tampa to Seattle").report(2, 0)
    assert (report.quiet.right, report.quiet.wrong_unconfirmed) == (0, 2)
    told = "\n".join(hearing_lines(report))
    assert "synthetic" in told
    assert "in quiet: 0 of 2 (0%)" in told


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("Denver", None),
        ("Philadelphia", "'Denver' was heard as another name, 'philadelphia'"),
    ],
)
def test_a_misheard_name_is_reported_with_what_was_heard(checking, said, advice):
    found = checking(lambda text: text.replace("Denver", said)).mishearing(DENVER)
    assert found.startswith(advice) if advice else found is None
