"""Listening for what was asked: which hypotheses the line's question makes likelier.

The domain's language model is the same at every turn, so this corrects its scores by the odds of an answer.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter

from callframe.asr.language_model.model import ANSWER_SAMPLES
from callframe.asr.signs import prior
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis
from callframe.util.cache import cached_json, code_key, content_key

ANSWER_LOG_ODDS = 3.0  # what the question adds to an answer, and to a command
WORD_LOG_ODDS = 1.2  # each numeral costs so much that "eight two" would be heard as "eighty"
MAX_ANSWER_WORDS = 40
FEW_WORDS, GARBLED_SHARE, MOST_EXAMINED = 3, 1 / 3, 5
PADDING = "padding"  # the rule for words that may go with any answer

# A name that the data lacks is an answer too, or it would be taken for one that the data has.
_OPEN = ("value", "name")
_NUMERALS = ("digits", "phone", "number", "date")


class Answers:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        key = content_key(lexicon.key, code_key("asr/answers.py"))
        saved = cached_json("answer-words", key, self._words_of_answers)
        self._words = {kind: frozenset(words) for kind, words in saved.items()}

    def favoured(self, hypotheses: Sequence[Hypothesis], expected: Expectation) -> list[Hypothesis]:
        answers = {one.text for one in hypotheses if self.fits(one.text, expected)}
        best = max((one for one in hypotheses if one.text in answers), key=attrgetter("score"), default=None)
        return [
            replace(one, score=one.score + _log_odds(one.text, best.text, expected))
            if best and one.text in answers
            else one
            for one in hypotheses
        ]

    def fits(self, text: str, expected: Expectation) -> bool:
        """Whether the words are an answer or a command, and nothing more."""
        if not text or text.count(" ") >= MAX_ANSWER_WORDS:
            return False
        spans = self._lexicon.spans(self._lexicon.words(text))
        return bool(spans) and all(self._may_be_part(span, expected) for span in spans)

    def may_be_garbled(self, hypotheses: Sequence[Hypothesis], expected: Expectation) -> bool:
        """Whether one of the likeliest is short, or has enough of an answer's words to be one, misheard."""
        telling = self._words.get(expected.kind, frozenset()) - self._words.get(PADDING, frozenset())
        return any(
            len(words) <= FEW_WORDS or sum(word in telling for word in words) >= GARBLED_SHARE * len(words)
            for words in (self._lexicon.words(one.text) for one in hypotheses[:MOST_EXAMINED])
        )

    def _may_be_part(self, span: Span, expected: Expectation) -> bool:
        if not span.meanings.keys().isdisjoint((*expected.answers, *expected.commands)):
            return True
        if not span.meanings and expected.kind in _OPEN:
            return True
        rules = (PADDING,) if expected.length else (PADDING, expected.kind)  # only its concept counts digits
        return all(any(word in self._words.get(rule, ()) for rule in rules) for word in span.words)

    def _words_of_answers(self) -> dict[str, list[str]]:
        samples = self._lexicon.answers(ANSWER_SAMPLES)
        return {kind: sorted({word for one in said for word in one}) for kind, said in samples.items()}


def _log_odds(text: str, best: str, expected: Expectation) -> float:
    """Length counts beside the `best` answer's, so that it gives answers no more against other words."""
    words = text.split()
    if expected.kind in _NUMERALS:
        return ANSWER_LOG_ODDS + WORD_LOG_ODDS * (len(words) - len(best.split()))
    letters = "".join(takewhile(lambda word: len(word) == 1, reversed(words)))[::-1]
    return ANSWER_LOG_ODDS + (prior(letters, expected) if letters and expected.kind == "name" else 0)
