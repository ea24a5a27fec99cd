"""Sentences of the flights domain, for the learners."""

from hypothesis import strategies as st

from callframe.slu.intents.training import Sample, tokens_of

FLIGHT, FARE = "request(flight)", "request(fare)"
OPENINGS = ("show me", "list", "i need", "give me", "please find", "could you look up", "tell me about")
FLIGHTS = [f"{opening} flights from boston to denver" for opening in OPENINGS]
FARES = [f"{opening} the fares from dallas to atlanta" for opening in OPENINGS]
LUGGAGE = [
    "my suitcase is lost",
    "where is my suitcase",
    "you broke both suitcases",
    "a suitcase went missing",
]
REFUNDS = ["i want a refund", "when will the refund come", "refund my ticket to boston"]
TEXTS = st.lists(
    st.sampled_from([*FLIGHTS[:2], "", "?", "Boston", "boston!", *LUGGAGE]) | st.text(), max_size=12
)


def samples(lexicon, texts, *intents):
    return [Sample(tokens_of(lexicon, text), frozenset(intents)) for text in texts]
