"""What the classifiers see of a sentence: n-grams with entities as classes, and what the rules make of it."""

from collections.abc import Sequence
from itertools import pairwise

from callframe.domain.spans import Token
from callframe.slu.intents.prior import END, START, RulePrior

GUESS = "guess:"  # followed by an intent that the rules chose
OPENING_WORDS = 4


def sentence_words(tokens: Sequence[Token]) -> list[str]:
    return [START, *(token.text for token in tokens), END]


def sentence_features(tokens: Sequence[Token], prior: RulePrior) -> set[str]:
    words = sentence_words(tokens)
    features = {*words[1:-1], *(f"{first} {second}" for first, second in pairwise(words))}
    features.update(f"opening:{word}" for word in words[1:-1][:OPENING_WORDS])
    guess = prior.guess(words)
    features.update(GUESS + intent for intent in guess.intents or ("",))
    features.update(f"topic:{topic.intent}" for topic in guess.topics)
    if guess.rule:
        features.add(f"rule:{guess.rule.pattern}")
    elif guess.topics:
        head = guess.topics[0]
        features.add(f"head:{' '.join(words[head.start : head.end])}")
        features.update(f"after {head.intent}:{word}" for word in words[head.end : head.end + 1])
    return features
