import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.agent import open_lexicon
from callframe.domain.spans import Token
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.default import default_intents
from callframe.slu.intents.prior import END, START, RulePrior
from callframe.slu.intents.rules import read_prior
from callframe.slu.intents.training import LEARNERS, Sample, TrainingSet, generated_samples, tokens_of

SHOP = RulePrior(topics={"bread": "order(bread)", "cake": "order(cake)", "bun": "order(cake)"})


@pytest.fixture(scope="module")
def lexicon():
    return open_lexicon(Settings())


@pytest.fixture(scope="module")
def shipped(lexicon):
    return default_intents(lexicon)


def words(text):
    return [Token(word, place, (word,)) for place, word in enumerate(text.split())]


def orders(item, *intents):
    openings = ("one", "two", "i want", "bring me", "a fresh", "please some", "any", "more")
    return [Sample(words(f"{opening} {item}"), frozenset(intents)) for opening in openings]


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("I have to be in Denver on Friday, leaving from Boston", {"request(flight)"}),
        ("What would I pay in fares to Dallas?", {"request(fare)"}),
        ("flights and their prices from Boston to Denver", {"request(flight)", "request(fare)"}),
        ("how much would a cab be in Atlanta", {"request(ground_fare)"}),
        ("how many passengers will a Boeing 737 take", {"request(capacity)"}),
        ("my suitcase never came to Denver", set()),
        ("yes please", set()),
        ("purple monkey dishwasher", set()),
        ("", set()),
    ],
)
def test_the_shipped_classifier_needs_no_labels(lexicon, shipped, text, intents):
    assert set(shipped.predict(tokens_of(lexicon, text))) == intents


def test_scores_are_calibrated_on_fresh_examples(lexicon, shipped):
    gaps = []
    for example in lexicon.examples(400, seed=7):
        scores = shipped.scores(tokens_of(lexicon, example.text))
        best = max(scores, key=scores.get)
        gaps.append(scores[best] - (best == example.intent))
    assert abs(np.mean(gaps)) < 0.04


def test_the_flights_rules_speak_of_real_entities_and_intents(lexicon):
    prior = read_prior(lexicon.folder)
    parts = [part for rule in prior.rules + prior.fallbacks for part in rule.parts]
    used = {word for part in [*parts, prior.topics] for phrase in part for word in phrase.split()}
    assert {word[1:] for word in used if word.startswith("$")} <= set(lexicon.entities)
    assert [w for w in used - {START, END} if not w.startswith("$") and lexicon.words(w) != (w,)] == []
    assert prior.intents <= {example.intent for example in lexicon.examples(2000)}


@given(
    st.lists(st.sampled_from(["flights", "$city", "and", "fares", "^", "zzz", "how", "much"]), max_size=30)
)
def test_scores_are_probabilities(shipped, said):
    assert all(0 <= score <= 1 for score in shipped.scores(words(" ".join(said))).values())


@pytest.mark.parametrize("learner", LEARNERS)
def test_rules_alone_make_a_classifier(learner):
    classifier = TrainingSet([], SHOP, ["other"], learner).classifier()
    assert classifier.predict(words("a bun")) == ["order(cake)"]
    assert classifier.predict(words("a hat")) == []


@pytest.mark.parametrize("learner", LEARNERS)
def test_labels_overrule_rules_and_add_intents(learner):
    labelled = orders("bun", "order(bread)") + orders("cake", "order(cake)") + orders("tea", "order(tea)")
    labelled += orders("breakfast", "order(tea)", "order(bread)")
    classifier = TrainingSet(labelled, SHOP, ["other"], learner).classifier()
    assert classifier.predict(words("that bun")) == ["order(bread)"]
    assert classifier.predict(words("that cake")) == ["order(cake)"]
    assert classifier.predict(words("that tea")) == ["order(tea)"]
    assert set(classifier.predict(words("that breakfast"))) == {"order(tea)", "order(bread)"}


def test_examples_give_way_to_labels_that_disagree(lexicon):
    tokens = tokens_of(lexicon, "how long is the trip")
    labelled = [Sample(tokens, frozenset(["request(distance)"]))] * 2
    samples = generated_samples(lexicon, read_prior(lexicon.folder), labelled)
    importance = {intent: sample.importance for sample in samples for intent in sample.intents}
    assert "request(duration)" not in importance
    assert importance["request(distance)"] < importance["other"]


def test_a_saved_classifier_predicts_without_training_libraries(lexicon, shipped, tmp_path):
    shipped.save(tmp_path)
    program = """
import pathlib, sys
from callframe.slu.intents.classifier import IntentClassifier
from callframe.domain.spans import Token
print(IntentClassifier.load(pathlib.Path(sys.argv[1])).predict([Token("fares", 0, ("fares",))]))
print({"sklearn", "scipy"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True)
    assert printed.splitlines() == ["['request(fare)']", "set()"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "intents.npz").write_bytes(b"PK\x03\x04 cut short"),
        lambda folder: (folder / "intents.json").write_text("[]"),
        lambda folder: (folder / "intents.json").unlink(),
        lambda folder: np.savez(folder / "intents.npz", weights=np.array([object()])),
        lambda folder: np.savez(folder / "intents.npz", weights=np.zeros(1)),
    ],
)
def test_a_damaged_model_is_one_line(tmp_path, damage):
    TrainingSet([], SHOP, ["other"]).classifier().save(tmp_path)
    damage(tmp_path)
    with pytest.raises(CallframeError, match=r"^the model .* is damaged .*; train it again$"):
        IntentClassifier.load(tmp_path)
