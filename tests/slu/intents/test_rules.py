from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.folder import Folder
from callframe.errors import DomainError
from callframe.slu.intents.prior import END, START, RulePrior
from callframe.slu.intents.rules import expand, read_prior

SHOP = """\
lists:
  loaf: [loaf, loaves]
rules:
  - ask(price):
      - how much ... <loaf>
  - ask(hours):
      - <start> when
topics:
  order(bread): [bread | <loaf>]
  order(cake): [cake, bread pudding]
joiners: ["and [some]"]
fallbacks:
  - order(bread): [hungry]
"""


def prior_of(root, text):
    (root / "en").mkdir()
    (root / "en" / "intents.yaml").write_text(text)
    return read_prior(Folder(root, "en"))


@pytest.mark.parametrize(
    ("sentence", "intents"),
    [
        ("cake or how much is a loaf", ("ask(price)",)),
        ("a loaf how much", ("order(bread)",)),
        ("when is the bread ready", ("ask(hours)",)),
        ("bread when it is ready", ("order(bread)",)),
        ("cake with bread", ("order(cake)",)),
        ("bread pudding", ("order(cake)",)),
        ("cake and some loaves", ("order(cake)", "order(bread)")),
        ("hungry for cake", ("order(cake)",)),
        ("so hungry", ("order(bread)",)),
        ("hello", ()),
    ],
)
def test_rules_then_the_first_topic_then_fallbacks(tmp_path, sentence, intents):
    prior = RulePrior.from_json(asdict(prior_of(tmp_path, SHOP)))
    assert prior.guess([START, *sentence.split(), END]).intents == intents


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [
        ("<bun>", "no list named 'bun'"),
        ("(bread", "out of place"),
        ("bread ...", "no words at all"),
        ("<loop>", "holds itself"),
        ("(a | b | c | d) " * 12, "too many phrases"),
    ],
)
def test_a_bad_pattern_is_reported_at_its_line(tmp_path, pattern, problem):
    text = f"lists:\n  loop: [x <loop>]\nrules:\n  - order(bread):\n      - fine\n      - {pattern}\n"
    with pytest.raises(DomainError, match=rf"intents\.yaml:6: .*{problem}"):
        prior_of(tmp_path, text)


def test_groups_nest():
    assert expand("a [b (c | <d>)] | e", {"d": "(f g)"}) == ["a", "a b c", "a b f g", "e"]


@given(st.text("ab ()[]|<>.", max_size=14))
def test_any_pattern_gives_plain_phrases_or_a_reason(pattern):
    try:
        phrases = expand(pattern, {"a": "(b | b b)"})
    except ValueError:
        return
    assert phrases
    assert all(phrase and set(phrase) <= set("ab .") for phrase in phrases)
